/* Vector code is written once, with the compiler's vector extensions, in files named *_kernel.c.
 *
 * On x86-64 the build compiles each such file as it stands, and again with LIF_BUILD set to avx2
 * and to avx512, for vectors of 32 and of 64 bytes. The file exports one table of functions, named
 * LIF_KERNEL(name), and callers get the best table that this processor can run from
 * LIF_PICK_KERNEL(name). */
#ifndef LIF_BASE_KERNEL_H
#define LIF_BASE_KERNEL_H

/* For the pieces of an inner loop, which are fast only as one. */
#define LIF_INLINE static inline __attribute__((always_inline))

#define LIF_DECLARE_KERNEL(type, name) extern const type name##_baseline, name##_avx2, name##_avx512

#define LIF_WIDEST_VECTOR 64 /* bytes, in any build */

#ifdef LIF_BUILD
#define LIF_JOIN(name, build) name##_##build
#define LIF_NAME_IN(name, build) LIF_JOIN(name, build)
#define LIF_KERNEL(name) LIF_NAME_IN(name, LIF_BUILD)
#else
#define LIF_KERNEL(name) name##_baseline
#define LIF_FULL_VECTOR_SIZE 16
#endif

/* Text and keys come in pieces too short for the longest vectors. A file that can fill them defines
 * LIF_LONG_VECTORS before its first include. */
#if !defined LIF_LONG_VECTORS && LIF_FULL_VECTOR_SIZE > 32
#define LIF_VECTOR_SIZE 32
#else
#define LIF_VECTOR_SIZE LIF_FULL_VECTOR_SIZE
#endif

/* The first processors with AVX-512 slow their clocks to use it. They lack VBMI, and get AVX2. */
#ifdef LIF_HAVE_avx512
#define LIF_RUNS_AVX512                                                                            \
    (__builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vpopcntdq") &&          \
     __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq"))
#define LIF_WIDE_KERNEL(name) (LIF_RUNS_AVX512 ? &name##_avx512 : &name##_avx2)
#else
#define LIF_RUNS_AVX512 0
#define LIF_WIDE_KERNEL(name) (&name##_avx2)
#endif

#ifdef LIF_HAVE_avx2
#define LIF_RUNS_AVX2 (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
#define LIF_PICK_KERNEL(name) (LIF_RUNS_AVX2 ? LIF_WIDE_KERNEL(name) : &name##_baseline)
#define LIF_BEST_VECTOR_SIZE (!LIF_RUNS_AVX2 ? 16U : LIF_RUNS_AVX512 ? 64U : 32U)
#else
#define LIF_PICK_KERNEL(name) (&LIF_KERNEL(name))
#define LIF_BEST_VECTOR_SIZE LIF_FULL_VECTOR_SIZE
#endif

#endif
