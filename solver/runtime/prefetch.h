#pragma once

#include <algorithm>
#include <cstddef>

namespace posdb {

/// How far a prefetch runs ahead of its use. Much further, and the TLB has forgotten the page.
inline constexpr std::size_t kPrefetchDistance = 48;
/// A prefetch that misses the TLB holds up the instructions behind it. Those of a burst wait
/// together, so what fetches should do little else.
inline constexpr std::size_t kPrefetchBurst = 8;

/// Calls `use(i)` for each i in [0, count), and `fetch(i)` a little before it.
template <class Fetch, class Use>
[[gnu::always_inline]] inline void prefetching(std::size_t count, Fetch fetch, Use use) {
  for (std::size_t used = 0, fetched = 0; used < count;) {
    const std::size_t end = std::min(count, used + kPrefetchBurst);
    for (; fetched < std::min(count, end + kPrefetchDistance); ++fetched) fetch(fetched);
    for (; used < end; ++used) use(used);
  }
}

/// The same, where what `fetch` brings tells `follow` what to fetch next.
template <class Fetch, class Follow, class Use>
[[gnu::always_inline]] inline void prefetching(std::size_t count, Fetch fetch, Follow follow,
                                               Use use) {
  for (std::size_t used = 0, followed = 0, fetched = 0; used < count;) {
    const std::size_t end = std::min(count, used + kPrefetchBurst);
    for (; fetched < std::min(count, end + 2 * kPrefetchDistance); ++fetched) fetch(fetched);
    for (; followed < std::min(count, end + kPrefetchDistance); ++followed) follow(followed);
    for (; used < end; ++used) use(used);
  }
}

/// GCC takes a function that only prefetches for one without effect, and drops the call.
inline void prefetch(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");
}

/// Also takes the line from any other core that has read it, which a write would have to wait for.
inline void prefetch_to_write(const void* address) {
#ifdef __x86_64__  // GCC would give a plain one, unless it is told the processor.
  asm volatile("prefetchw (%0)" : : "r"(address));
#else
  __builtin_prefetch(address, 1);
  asm volatile("");
#endif
}

}  // namespace posdb
