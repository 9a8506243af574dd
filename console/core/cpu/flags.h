/* The F register, worked out only when something reads it.

   An instruction leaves three words that cost it next to nothing:

   result    bits 0-7  zero if Z is set
             bit 7 or 15  S
             bit 8     the carry out of the sum, for overflow
   operands  After a sum, left ^ right; after a difference, ~(left ^ right), so bit 31 is N.
             XORed with `result` that gives the carry into each bit, and so H and overflow.
             After logic, PARITY, and H in its own place.
   carry     bits 3, 5 X and Y
             bit 8     C
             bit 10    GIVEN: bits 9 and 12 are N and H, whatever `operands` says */
#ifndef KOMA_CPU_FLAGS_H
#define KOMA_CPU_FLAGS_H

#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))

enum {
    FLAG_C = 0x01,
    FLAG_N = 0x02,
    FLAG_PV = 0x04,
    FLAG_X = 0x08,
    FLAG_H = 0x10,
    FLAG_Y = 0x20,
    FLAG_Z = 0x40,
    FLAG_S = 0x80,
    FLAGS_XY = FLAG_X | FLAG_Y,

    PARITY = 0x200,

    CARRY = FLAG_C << 8,
    GIVEN = 0x400,
    GIVEN_N = FLAG_N << 8,
    GIVEN_H = FLAG_H << 8,
};

struct flags {
    uint32_t result, operands, carry;
};

/* FLAG_PV if an even number of the low 8 bits are set. */
INLINE uint32_t parity(uint32_t value) {
    return (0x9669u << 2 >> ((value ^ value >> 4) & 15)) & FLAG_PV;
}

INLINE int flag_z(struct flags f) { return (f.result & 0xFF) == 0; }
INLINE int flag_s(struct flags f) { return (f.result & 0x8080) != 0; }
INLINE uint32_t flag_c(struct flags f) { return f.carry >> 8 & 1; }
INLINE int after_logic(struct flags f) { return f.operands >> 9 == PARITY >> 9; }

INLINE uint32_t flag_pv(struct flags f) {
    uint32_t carries = f.operands ^ f.result;
    return after_logic(f) ? parity(f.result) : (carries >> 5 ^ carries >> 6) & FLAG_PV;
}

INLINE uint32_t flags_hn(struct flags f) {
    uint32_t negated = -(f.operands >> 31) & (FLAG_H | FLAG_N);
    uint32_t implied = after_logic(f) ? f.operands : ((f.operands ^ f.result) & FLAG_H) ^ negated;
    return (f.carry & GIVEN ? f.carry >> 8 : implied) & (FLAG_H | FLAG_N);
}

INLINE uint32_t pack_flags(struct flags f) {
    return ((f.result | f.result >> 8) & FLAG_S) | (flag_z(f) ? FLAG_Z : 0) |
           (f.carry & FLAGS_XY) | flags_hn(f) | flag_pv(f) | flag_c(f);
}

/* From the low 8 bits. */
INLINE struct flags unpack_flags(uint32_t f) {
    return (struct flags){
        .result = (~f & FLAG_Z) | (f & FLAG_S) << 8,
        .operands = (f & FLAG_PV) << 5,
        .carry = (f & FLAGS_XY) | (f & (FLAG_H | FLAG_N | FLAG_C)) << 8 | GIVEN,
    };
}

/* S, Z, X, Y and parity of an 8-bit value. `half` is 0 or FLAG_H; `carry` is 0 or CARRY. */
INLINE struct flags logic_flags(uint32_t value, uint32_t half, uint32_t carry) {
    return (struct flags){value, PARITY | half, value | carry};
}

#endif
