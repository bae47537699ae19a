#pragma once

#include <cstdint>
#include <vector>

#include "generator/encoding/hashing.h"
#include "solver/runtime/parallel.h"

namespace posdb::value {

/// Every thread works out the whole answer, each taking options in an order of its own. They share
/// a memo, so each soon finds most of its work done. To be called inside `with_threads`, if there
/// are several.
template <class Evaluate>
auto on_all_threads(int threads, int open_sites, Evaluate evaluate) {
  constexpr int kTooFewToShare = 12;
  if (threads == 1 || open_sites <= kTooFewToShare) return evaluate(0);
  std::vector<decltype(evaluate(0))> answers(threads);
  parallel_each(threads, [&](std::size_t thread) { answers[thread] = evaluate(thread); });
  return answers[0];
}

/// Where a thread starts among so many options of a position.
inline std::size_t first_option(std::size_t thread, std::uint64_t position_hash,
                                std::size_t options) {
  return thread == 0 || options == 0 ? 0
                                     : (((position_hash + thread) * kGoldenRatio) >> 40) % options;
}

}  // namespace posdb::value
