/* Sixteen pixels at a time, in operations that SSE2, NEON and WebAssembly all have. */
#ifndef KOMA_VIDEO_VECTOR_H
#define KOMA_VIDEO_VECTOR_H

#include <stdbool.h>

#include "vectors.h"

#define HOT static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")
#define LANES 16

HOT int least(int a, int b) { return a < b ? a : b; }
HOT int most(int a, int b) { return a > b ? a : b; }

HOT uint64_t load_8(const void *from) {
    uint64_t bytes;
    __builtin_memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

HOT u8x16 load_16(const void *from) {
    u8x16 bytes;
    __builtin_memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

HOT void store_8(void *to, uint64_t bytes) { __builtin_memcpy(to, &bytes, sizeof bytes); }
HOT void store_16(void *to, u8x16 bytes) { __builtin_memcpy(to, &bytes, sizeof bytes); }

HOT u8x16 load_16_reversed(const uint8_t *from) {
    return (u8x16)(u64x2){__builtin_bswap64(load_8(from + 8)), __builtin_bswap64(load_8(from))};
}

HOT bool any(u8x16 bytes) { return (((u64x2)bytes)[0] | ((u64x2)bytes)[1]) != 0; }

HOT u8x16 choose(u8x16 mask, u8x16 ones, u8x16 zeros) { return (ones & mask) | (zeros & ~mask); }

/* All ones in the lanes before `end`, which is 0 or more. */
HOT u8x16 lanes_before(int end) {
    static const uint64_t edge[4] = {~0ull, ~0ull, 0, 0};
    return load_16((const uint8_t *)edge + LANES - least(end, LANES));
}

/* The whole parts of eight 16.16 numbers. */
HOT u16x8 whole_parts(u32x4 a, u32x4 b) {
    return SHUFFLE(u16x8, a, b, 1, 3, 5, 7, 9, 11, 13, 15);
}

HOT u8x16 low_bytes(u16x8 a, u16x8 b) {
    return SHUFFLE(u8x16, a, b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
}

/* Four 32-bit numbers from the first or second `half` of their low and high words. */
HOT u32x4 join_words(u16x8 low, u16x8 high, int half) {
    return (u32x4)(half ? SHUFFLE(u16x8, low, high, 4, 12, 5, 13, 6, 14, 7, 15)
                        : SHUFFLE(u16x8, low, high, 0, 8, 1, 9, 2, 10, 3, 11));
}

HOT u8x16 join_bytes(u8x16 low, u8x16 high, int half) {
    return half ? SHUFFLE(u8x16, low, high, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30,
                          15, 31)
                : SHUFFLE(u8x16, low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

/* Makes the compiler read an array's lanes back from memory, which is quicker than moving them
 * one by one out of vector registers. */
#define THROUGH_MEMORY(array) __asm__("" : "+m"(array))

/* The bytes at sixteen offsets from `base`. */
#define GATHER(base, offsets)                                                                      \
    ({                                                                                             \
        uint64_t halves_[2] = {0, 0};                                                              \
        UNROLLED for (int n_ = 0; n_ < LANES; n_++)                                                \
            halves_[n_ / 8] |= (uint64_t)(base)[(offsets)[n_]] << n_ % 8 * 8;                      \
        (u8x16)(u64x2){halves_[0], halves_[1]};                                                    \
    })

#endif
