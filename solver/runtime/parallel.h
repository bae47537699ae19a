#pragma once

#include <cstddef>
#include <functional>

namespace posdb {

// The solvers' door to TBB, which is slow to compile. A loop either does all its turns, or throws.

/// Runs a job so that the loops below use exactly its number of threads, even past the core count.
using Arena = std::function<void(const std::function<void()>& job)>;

/// For many short jobs, one after another. Making it takes longer than a small search.
Arena make_arena(int threads);

inline void with_threads(int threads, const std::function<void()>& job) {
  make_arena(threads)(job);
}

/// The threads of the current job, and which of them this is.
int thread_count();
int thread_index();

/// Calls `body(begin, end)`, in parallel, on ranges that cover [0, size). None is much shorter
/// than `grain` unless the whole is. The first exception ends the loop and is thrown again here.
void parallel_ranges(std::size_t size, std::size_t grain,
                     const std::function<void(std::size_t, std::size_t)>& body);

/// Calls `body(i)` for each i in [0, size). Threads take the next i as they fall idle.
void parallel_each(std::size_t size, const std::function<void(std::size_t)>& body);

/// Calls `work(i)` for each i in [0, size), in parallel. Each returns a last step, and those are
/// run one at a time and in order. Only a few are ever waiting.
void parallel_in_order(std::size_t size,
                       const std::function<std::function<void()>(std::size_t)>& work);

}  // namespace posdb
