#pragma once

// Compiles a function twice, and lets the loader choose: with AVX2 and FMA, or for any x86-64. Elsewhere the baseline
// (NEON on Arm) is used as it is. Such a function must not throw, and what its loops call must be LUX_INLINE.
#if defined(__x86_64__) && defined(__linux__)
#define LUX_VECTORIZED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define LUX_VECTORIZED
#endif

#define LUX_INLINE inline __attribute__((always_inline))
