/* The blitter's image copies: straight, or rotated and scaled. */
#include "blitter/blitter.h"
#include "vectors.h"

enum { LANES = 16, CHUNK = 512, TILE_WIDTH = 64, TILE_HEIGHT = 64, ROTATED_ROW_T_STATES = 8 };
#define CHOOSY (BLIT_KEYED | BLIT_MASKED | BLIT_INK)

/* Writes those of `count` source pixels that the options let through. */
static void merge(uint8_t *to, const uint8_t *from, const uint8_t *mask, int32_t count,
                  uint8_t options, uint8_t colour) {
    uint8_t keyed = options & BLIT_KEYED ? 0xFF : 0, masked = options & BLIT_MASKED ? 0xFF : 0;
    uint8_t inked = options & BLIT_INK ? 0xFF : 0;
    int32_t n = 0;
    for (; n + LANES <= count; n += LANES) {
        u8x16 pixels = AT(u8x16, from + n), clear = (u8x16)(pixels == 0);
        u8x16 skip = (clear & keyed) | ((u8x16)(AT(u8x16, mask + n) == 0) & masked);
        pixels ^= (pixels ^ colour) & ~clear & inked;
        AT(u8x16, to + n) = (AT(u8x16, to + n) & skip) | (pixels & ~skip);
    }
    for (; n < count; n++) {
        uint8_t pixel = from[n], clear = -(pixel == 0);
        uint8_t skip = (clear & keyed) | (-(mask[n] == 0) & masked);
        pixel ^= (pixel ^ colour) & ~clear & inked;
        to[n] = (to[n] & skip) | (pixel & ~skip);
    }
}

/* Like memmove, it works backward when the target follows the source, so a bitmap can scroll. */
uint32_t blitter_image(struct koma *koma, const struct blit *blit, uint8_t options) {
    struct area area = blitter_area(koma, blit);
    uint32_t x = area.cut_x + (options & BLIT_IN_PLACE ? blit->x : blit->source_x);
    uint32_t y = area.cut_y + (options & BLIT_IN_PLACE ? blit->y : blit->source_y);
    uint32_t source = get_address(blit->source) + y * blit->source_stride + x;
    uint32_t mask = get_address(blit->mask) + y * blit->mask_stride + x;
    bool backward = area.pixels > bus_at(koma, source);
    for (int32_t n = 0; n < area.height; n++) {
        uint32_t row = backward ? area.height - 1 - n : n;
        uint8_t *to = area.pixels + row * area.stride;
        const uint8_t *from = bus_at(koma, source + row * blit->source_stride);
        if (!(options & CHOOSY)) {
            __builtin_memmove(to, from, area.width);
            continue;
        }
        const uint8_t *over = bus_at(koma, mask + row * blit->mask_stride);
        if (from >= to || from + area.width <= to) {
            merge(to, from, over, area.width, options, blit->colour);
            continue;
        }
        uint8_t held[CHUNK];
        for (int32_t end = area.width; end > 0; end -= CHUNK) {
            int32_t start = larger(end - CHUNK, 0);
            __builtin_memcpy(held, from + start, end - start);
            merge(to + start, held, over + start, end - start, options, blit->colour);
        }
    }
    return area_t_states(area, 2);
}

/* Narrows the pixels [*first, *end) to those whose 16.16 `start + n * step` is in [0, size). */
static void keep_inside(int64_t start, int64_t step, int64_t size, int32_t *first, int32_t *end) {
    int64_t most = size * TRIG_ONE - 1;
    int64_t at_first = start + *first * step, at_last = start + (*end - 1) * step;
    if (smaller(at_first, at_last) >= 0 && larger(at_first, at_last) <= most) return;
    if (step < 0) start = most - start, step = -step;
    if (!step) {
        *end = *first;
        return;
    }
    *first = clamp(-floor_divide(start, step), *first, *end);
    *end = clamp(floor_divide(most - start, step) + 1, *first, *end);
}

/* A straight path over a bitmap, in 16.16. */
struct path {
    uint32_t u, v, u_step, v_step;
};

/* Reads `count` pixels. Their addresses are worked out four at a time. */
static inline __attribute__((always_inline)) void
gather(uint8_t *to, const uint8_t *bus, uint32_t bitmap, uint32_t stride, struct path path,
       int32_t count) {
    u32x4 lane = {0, 1, 2, 3}, u = path.u + lane * path.u_step, v = path.v + lane * path.v_step;
    int32_t n = 0;
    for (; n + 8 <= count; n += 8) {
        uint64_t eight = 0;
#pragma GCC unroll 2
        for (int half = 0; half < 2; half++) {
            u64x2 at = (u64x2)((bitmap + (v >> 16) * stride + (u >> 16)) & BUS_MASK);
            uint32_t four = bus[(uint32_t)at[0]] | bus[at[0] >> 32] << 8 |
                            bus[(uint32_t)at[1]] << 16 | (uint32_t)bus[at[1] >> 32] << 24;
            eight |= (uint64_t)four << 32 * half;
            u += 4 * path.u_step;
            v += 4 * path.v_step;
        }
        __builtin_memcpy(to + n, &eight, sizeof eight);
    }
    for (path.u = u[0], path.v = v[0]; n < count; path.u += path.u_step, path.v += path.v_step)
        to[n++] = bus[(bitmap + (path.v >> 16) * stride + (path.u >> 16)) & BUS_MASK];
}

/* The pixels of one row that fall inside the source, and the source's point at its left end. */
struct span {
    int32_t first, end;
    uint32_t u, v;
};

static struct span span_on_row(const struct blit *blit, struct area area, int32_t row) {
    int64_t x = area.cut_x, y = area.cut_y + row;
    int64_t u = blit->origin_x + x * blit->pixel_step_x + y * blit->line_step_x;
    int64_t v = blit->origin_y + x * blit->pixel_step_y + y * blit->line_step_y;
    struct span span = {0, area.width, u, v};
    keep_inside(u, blit->pixel_step_x, blit->source_width, &span.first, &span.end);
    keep_inside(v, blit->pixel_step_y, blit->source_height, &span.first, &span.end);
    return span;
}

/* Draws the part of each span that lies in the tile whose top left is `to[left]`. */
static void draw_tile(const uint8_t *bus, const struct blit *blit, uint8_t options, uint8_t *to,
                      const struct span *spans, int32_t rows, int32_t left) {
    uint32_t source = get_address(blit->source), stride = blit->source_stride;
    uint32_t u_step = blit->pixel_step_x, v_step = blit->pixel_step_y;
    for (const struct span *span = spans; span < spans + rows; span++, to += blit->target_stride) {
        int32_t x = larger(span->first, left), count = smaller(span->end, left + TILE_WIDTH) - x;
        if (count <= 0) continue;
        struct path path = {span->u + x * u_step, span->v + x * v_step, u_step, v_step};
        uint8_t pixels[TILE_WIDTH], over[TILE_WIDTH];
        gather(options & CHOOSY ? pixels : to + x, bus, source, stride, path, count);
        if (!(options & CHOOSY)) continue;
        if (options & BLIT_MASKED)
            gather(over, bus, get_address(blit->mask), blit->mask_stride, path, count);
        merge(to + x, pixels, options & BLIT_MASKED ? over : pixels, count, options, blit->colour);
    }
}

/* A row of the target crosses many rows of the source, so small tiles keep them in the cache. */
uint32_t blitter_rotated(struct koma *koma, const struct blit *blit, uint8_t options) {
    struct area area = blitter_area(koma, blit);
    for (int32_t top = 0; top < area.height; top += TILE_HEIGHT) {
        struct span spans[TILE_HEIGHT];
        int32_t rows = smaller(area.height - top, TILE_HEIGHT);
        for (int32_t row = 0; row < rows; row++) spans[row] = span_on_row(blit, area, top + row);
        for (int32_t left = 0; left < area.width; left += TILE_WIDTH)
            draw_tile(koma->bus, blit, options, area.pixels + top * area.stride, spans, rows, left);
    }
    return area_t_states(area, ROTATED_ROW_T_STATES) * (options & BLIT_MASKED ? 2 : 1);
}
