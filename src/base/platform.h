/* Compiler settings that keep floating point identical everywhere, and run-time choice of vector width. */
#ifndef CUESTA_BASE_PLATFORM_H
#define CUESTA_BASE_PLATFORM_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST)
#error "Cuesta gives the same bits everywhere only without fast-math: remove -ffast-math, -Ofast or /fp:fast."
#endif
#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "x87 arithmetic rounds differently: compile Cuesta with -msse2 -mfpmath=sse."
#endif
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Cuesta's hashes and files assume a little-endian machine."
#endif

/* A fused multiply-add rounds once where the others round twice. This guards builds that lack our flags. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#elif defined(__GNUC__) && !defined(CUESTA_CONTRACTION_IS_OFF)
#pragma GCC optimize("fp-contract=off")
#endif

#if defined(__GNUC__)
#define INLINE static inline __attribute__((always_inline))
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define INLINE static __forceinline
#define PRINTF_LIKE(format_at)
#endif

/* Promises that the next loop's iterations do not feed each other, which spares it run-time overlap checks. */
#if defined(__clang__)
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#pragma clang diagnostic ignored "-Wpass-failed"
#elif defined(__GNUC__)
#define INDEPENDENT _Pragma("GCC ivdep")
#else
#define INDEPENDENT
#endif

/* Writes out the next loop, of at most nine turns, so that the loop round it can use vectors. */
#if defined(__GNUC__)
#define UNROLLED _Pragma("GCC unroll 16")
#else
#define UNROLLED
#endif

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define CUESTA_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define CUESTA_SANITIZED
#endif
#endif

/* A sanitizer's checks stop loops from vectorising, so a second copy of each would only double the build's time. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(CUESTA_SANITIZED)
#define WIDE_TARGET __attribute__((target("avx2")))
#define CPU_IS_WIDE() (__builtin_cpu_supports("avx2") != 0)
#else
#define CPU_IS_WIDE() false
#endif

/* What holds by construction: the static analyser trusts it, and the sanitized tests check it. */
#if defined(__clang_analyzer__)
#define ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())
#elif defined(CUESTA_SANITIZED)
#define ASSUME(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define ASSUME(condition) ((void)0)
#endif

#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

#endif
