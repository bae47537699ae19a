#pragma once

#include <cstdint>

/// Says that no turn of the next loop reads what another writes. Clang checks that for itself.
#ifdef __clang__
#define POSDB_INDEPENDENT
#else
#define POSDB_INDEPENDENT _Pragma("GCC ivdep")
#endif

namespace posdb {

/// `word` or 0, without a branch.
constexpr std::uint64_t only_if(bool condition, std::uint64_t word) {
  return word & -static_cast<std::uint64_t>(condition);
}

#ifdef __x86_64__
template <class Loop>
[[gnu::target("avx2,bmi2"), gnu::flatten]] void with_avx2(Loop loop) {
  loop();
}
template <class Loop>
[[gnu::target("avx512f,avx512dq,avx512vl,avx512vpopcntdq,bmi,bmi2"), gnu::flatten]] void
with_avx512(Loop loop) {
  loop();
}
#endif

/// Runs `loop` as compiled for vectors that can compare 64-bit numbers, which the first x86-64
/// processors lacked. For the compiler to use them, it should capture by value and have no branch.
template <class Loop>
void vectorised(Loop loop) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return with_avx2(loop);
#endif
  loop();
}

/// The same, with the widest vectors, for a loop that gains enough to be compiled a third time.
template <class Loop>
void widely_vectorised(Loop loop) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512vl"))
    return with_avx512(loop);
#endif
  vectorised(loop);
}

}  // namespace posdb
