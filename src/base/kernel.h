/* Vector code is written once, with the compiler's vector extensions, in files named *_kernel.c.
 *
 * On x86-64 the build compiles each such file twice: as it stands, and for AVX2 with
 * LIF_BUILDING_AVX2 defined. The file exports one table of functions, named LIF_KERNEL(name), and
 * callers get the table that this processor can run from LIF_PICK_KERNEL(name). */
#ifndef LIF_BASE_KERNEL_H
#define LIF_BASE_KERNEL_H

/* For the pieces of an inner loop, which are fast only as one. */
#define LIF_INLINE static inline __attribute__((always_inline))

#define LIF_DECLARE_KERNEL(type, name) extern const type name##_baseline, name##_avx2

#ifdef LIF_BUILDING_AVX2
#define LIF_KERNEL(name) name##_avx2
#define LIF_VECTOR_SIZE 32
#else
#define LIF_KERNEL(name) name##_baseline
#define LIF_VECTOR_SIZE 16
#endif

#ifdef LIF_HAVE_AVX2
#define LIF_PICK_KERNEL(name)                                                                      \
    (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? &name##_avx2               \
                                                                      : &name##_baseline)
#else
#define LIF_PICK_KERNEL(name) (&name##_baseline)
#endif

#endif
