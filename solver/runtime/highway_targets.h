#pragma once

#include <array>
#include <vector>

// Which instruction sets Highway builds a kernel for, and which of them this processor has. Include
// it before Highway's own headers.

#define HWY_IS_DEBUG_BUILD 0  // Its assertions need its library, and we take only its headers.
#ifdef __x86_64__
#define HWY_WANT_AVX3_DL
#else
#define HWY_COMPILE_ONLY_STATIC  // Elsewhere we take the vectors that every such processor has.
#endif
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

/// What `make` gives in each set that the processor has, the fastest first. Highway's own dispatch
/// keeps its choice in a global.
#define POSDB_SUPPORTED_KERNELS(make) \
  ::posdb::supported_kernels(         \
      HWY_STATIC_DISPATCH(make),      \
      {HWY_CHOOSE_AVX3_DL(make), HWY_CHOOSE_AVX3(make), HWY_CHOOSE_AVX2(make)})

namespace posdb {

template <class Kernel>
std::vector<Kernel> supported_kernels(Kernel (*plain)(),
                                      [[maybe_unused]] std::array<Kernel (*)(), 3> wider) {
  std::vector<Kernel> kernels;
#ifdef __x86_64__
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  const bool popcount = avx512 && __builtin_cpu_supports("avx512vpopcntdq") &&
                        __builtin_cpu_supports("avx512vbmi2") &&
                        __builtin_cpu_supports("avx512bitalg");
  for (std::size_t i = 0; const bool supported : {popcount, avx512, avx2}) {
    if (const auto make = wider[i++]; supported && make != nullptr) kernels.push_back(make());
  }
#endif
  kernels.push_back(plain());
  return kernels;
}

}  // namespace posdb
