/* What the blitter's files share. */
#ifndef KOMA_BLITTER_H
#define KOMA_BLITTER_H

#include "coprocessors_units.h"

enum { BLIT_START_T_STATES = 16, BLIT_COMMAND_BITS = 0x0F /* the rest are options */ };

/* The part of the rectangle that is on the target, and how much was cut from its left and top. */
struct area {
    uint8_t *pixels;
    int32_t stride, width, height, cut_x, cut_y;
};

static inline struct area blitter_area(struct koma *koma, const struct blit *blit) {
    struct target target = blitter_target(koma, blit);
    int32_t left = larger(blit->x, 0), right = smaller(blit->x + blit->width, target.width);
    int32_t top = larger(blit->y, 0), bottom = smaller(blit->y + blit->height, target.height);
    if (left >= right || top >= bottom) return (struct area){.pixels = target.pixels};
    return (struct area){target.pixels + top * target.stride + left, target.stride, right - left,
                         bottom - top, left - blit->x, top - blit->y};
}

static inline uint32_t area_t_states(struct area area, uint32_t t_states_a_row) {
    return area.height * t_states_a_row + pixel_t_states(area.width * area.height);
}

uint32_t blitter_image(struct koma *koma, const struct blit *blit, uint8_t options);
uint32_t blitter_rotated(struct koma *koma, const struct blit *blit, uint8_t options);

#endif
