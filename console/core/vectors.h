/* The vector types of every device, named for their lanes. SSE2, NEON and WebAssembly have them. */
#ifndef KOMA_VECTORS_H
#define KOMA_VECTORS_H

#include <stdint.h>

typedef uint8_t u8x8 __attribute__((vector_size(8)));
typedef uint8_t u8x16 __attribute__((vector_size(16)));
typedef uint16_t u16x8 __attribute__((vector_size(16)));
typedef int32_t i32x4 __attribute__((vector_size(16)));
typedef uint32_t u32x4 __attribute__((vector_size(16)));
typedef uint32_t u32x8 __attribute__((vector_size(32)));
typedef uint64_t u64x2 __attribute__((vector_size(16)));

/* The `type` at any address, however it is aligned and declared, to read or to assign. */
#define AT(type, address)                                                                          \
    (((struct __attribute__((packed, may_alias)) { type value; } *)(address))->value)

/* A `type` of the listed lanes, which count through `a` and then through `b`. */
#ifdef __clang__
#define SHUFFLE(type, a, b, ...) __builtin_shufflevector((type)(a), (type)(b), __VA_ARGS__)
#else /* GCC has that only from version 12. */
#define SHUFFLE(type, a, b, ...) __builtin_shuffle((type)(a), (type)(b), (type){__VA_ARGS__})
#endif

#endif
