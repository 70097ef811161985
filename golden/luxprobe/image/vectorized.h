#pragma once

// Compiles a function twice, and lets the loader choose: with AVX2 and FMA, or for any x86-64. Elsewhere the baseline
// (NEON on Arm) is used as it is. Such a function must not throw, and what its loops call must be LUX_INLINE.
#if defined(__x86_64__) && defined(__linux__)
#define LUX_VECTORIZED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define LUX_VECTORIZED
#endif

// The width of the vector types that GCC and Clang offer, or 0 for plain loops. A type that is wider than the
// registers of NEON or SSE2 would be kept in memory.
#ifndef LUX_VECTOR_BYTES
#if !defined(__GNUC__)
#define LUX_VECTOR_BYTES 0
#elif defined(__x86_64__) && defined(__linux__)
#define LUX_VECTOR_BYTES 32
#else
#define LUX_VECTOR_BYTES 16
#endif
#endif

#ifdef __GNUC__
#define LUX_INLINE_LAMBDA __attribute__((always_inline))
#else
#define LUX_INLINE_LAMBDA
#endif
#define LUX_INLINE inline LUX_INLINE_LAMBDA
