#pragma once

#include <algorithm>
#include <cstddef>

namespace posdb {

/// How far a prefetch runs ahead of its use. Much further, and the TLB has forgotten the page.
inline constexpr std::size_t kPrefetchDistance = 24;

/// Calls `use(i)` for each i in [0, count), and `fetch(i)` a little before it.
template <class Fetch, class Use>
[[gnu::always_inline]] inline void prefetching(std::size_t count, Fetch fetch, Use use) {
  const std::size_t lead = std::min(count, kPrefetchDistance);
  for (std::size_t i = 0; i < lead; ++i) fetch(i);
  for (std::size_t i = 0; i < count; ++i) {
    if (i + lead < count) fetch(i + lead);
    use(i);
  }
}

/// The same, where what `fetch` brings tells `follow` what to fetch next.
template <class Fetch, class Follow, class Use>
[[gnu::always_inline]] inline void prefetching(std::size_t count, Fetch fetch, Follow follow,
                                               Use use) {
  const std::size_t lead = std::min(count, kPrefetchDistance);
  for (std::size_t i = 0; i < lead; ++i) fetch(i);
  prefetching(
      count,
      [&](std::size_t i) {
        if (i + lead < count) fetch(i + lead);
        follow(i);
      },
      use);
}

/// GCC takes a function that only prefetches for one without effect, and drops the call.
inline void prefetch(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");
}

}  // namespace posdb
