/* The picture is drawn eight lines at a time, front to back, as colour indices.
 *
 * A pixel is written once, by the nearest opaque thing there, so what is covered need not be
 * sampled. Translucent pixels that show are put aside, and blended back to front once the indices
 * have become colours. */
#ifndef KOMA_VIDEO_STRIP_H
#define KOMA_VIDEO_STRIP_H

#include "bus.h"
#include "integers.h"
#include "video/vector.h"

#define STRIP_LINES 8
#define STRIPS (SCREEN_HEIGHT / STRIP_LINES)
#define LAYERS 4
/* Sixteen pixels may overhang either side of the screen. */
#define STRIP_PITCH (SCREEN_WIDTH + 2 * LANES)
/* A sprite's span takes one veil more than its length fills, and a layer's line at most 32. */
#define MAX_VEILS (MAX_LINE_PIXELS / LANES + MAX_SPRITES + LAYERS * 32)

enum blend { BLEND_OPAQUE, BLEND_HALF, BLEND_ADD, BLEND_MESH };

/* Sixteen translucent pixels. */
struct veil {
    uint8_t indices[LANES];
    int16_t x;
    uint8_t palette, blend;
};

struct strip {
    _Alignas(16) uint8_t indices[STRIP_LINES * STRIP_PITCH]; /* 0 where nothing is drawn yet */
    uint8_t palettes[STRIP_LINES * STRIP_PITCH];
    bool many_palettes; /* otherwise `palettes` is all 0 */
    uint32_t veil_count[STRIP_LINES];
    struct veil veils[STRIP_LINES][MAX_VEILS];
};

/* How one sprite or layer is drawn. It is one word so that it stays in a register. */
struct pen {
    uint32_t bits;
};

#define PLAIN_PEN ((struct pen){0}) /* opaque, in palette 0, without ink: the quickest */

/* From a layer's `control` or a sprite's `flags`, which agree on these bits. */
HOT struct pen make_pen(uint8_t flags, uint8_t ink) {
    return (struct pen){(flags & (LAYER_PALETTE | LAYER_BLEND)) | ink << 8};
}

HOT uint8_t pen_palette(struct pen pen) {
    return (pen.bits & LAYER_PALETTE) >> LAYER_PALETTE_SHIFT;
}
HOT uint8_t pen_blend(struct pen pen) { return (pen.bits & LAYER_BLEND) >> LAYER_BLEND_SHIFT; }
HOT uint8_t pen_ink(struct pen pen) { return (uint8_t)(pen.bits >> 8); }
/* The same pen, if it is opaque and without ink, in a form that lets the compiler see as much. */
HOT struct pen palette_only(struct pen pen) { return (struct pen){pen.bits & LAYER_PALETTE}; }
HOT bool translucent(uint8_t blend) { return blend == BLEND_HALF || blend == BLEND_ADD; }

/* The columns from `left` up to `right`. It is empty unless left < right. */
struct span {
    int left, right;
};

HOT uint8_t *strip_at(struct strip *strip, int x, int line) {
    return strip->indices + line * STRIP_PITCH + LANES + x;
}

/* All ones where nothing opaque has been drawn. `line` counts from the strip's top. */
HOT u8x16 uncovered(struct strip *strip, int x, int line) {
    return (u8x16)(load_16(strip_at(strip, x, line)) == 0);
}

/* What a pen leaves of sixteen source pixels. */
HOT u8x16 pen_marks(struct pen pen, int x, int line, u8x16 pixels) {
    if (pen_ink(pen)) pixels = (u8x16)(pixels != 0) & pen_ink(pen);
    if (pen_blend(pen) == BLEND_MESH)
        pixels &= (u8x16)((u16x8){0} + (uint16_t)((x + line) & 1 ? 0xFF00 : 0x00FF));
    return pixels;
}

/* Draw sixteen pixels behind all that is there. */
HOT void put(struct strip *strip, struct pen pen, int x, int line, u8x16 pixels) {
    uint8_t *at = strip_at(strip, x, line);
    u8x16 front = load_16(at);
    pixels &= (u8x16)(front == 0);
    if (pen.bits) {
        pixels = pen_marks(pen, x, line, pixels);
        if (translucent(pen_blend(pen))) {
            struct veil *veil = &strip->veils[line][strip->veil_count[line]];
            strip->veil_count[line] += any(pixels);
            store_16(veil->indices, pixels);
            veil->x = (int16_t)x;
            veil->palette = pen_palette(pen), veil->blend = pen_blend(pen);
            return;
        }
        uint8_t *palettes = strip->palettes + (at - strip->indices);
        store_16(palettes, load_16(palettes) | ((u8x16)(pixels != 0) & pen_palette(pen)));
    }
    store_16(at, front | pixels);
}

/* Draw `lines` rows of `span`, unscaled, from the picture whose pixel for the span's first column
 * is at `address`. A `mirrored` row is read backwards. The span is not empty. */
HOT void put_rectangle(struct strip *strip, struct pen pen, const struct koma *koma,
                       struct span span, int line, int lines, uint32_t address, int32_t stride,
                       bool mirrored) {
    const int before_last = (span.right - span.left - 1) & -LANES, last = span.left + before_last;
    const u8x16 inside = lanes_before(span.right - last);
    const int back = mirrored ? before_last : 0, step = mirrored ? -LANES : LANES;
    if (mirrored) address -= back + LANES - 1; /* the lowest that is read */
    for (int n = line; n < line + lines; n++, address += stride) {
        const uint8_t *from = bus_at(koma, address) + back;
        for (int x = span.left; x < last; x += LANES, from += step)
            put(strip, pen, x, n, mirrored ? load_16_reversed(from) : load_16(from));
        put(strip, pen, last, n, inside & (mirrored ? load_16_reversed(from) : load_16(from)));
    }
}

/* The part of `span` in which 0 <= start + n * step < size. */
static inline struct span span_inside(struct span span, int64_t start, int64_t step, int64_t size) {
    if (step < 0) start = size - 1 - start, step = -step;
    if (step == 0) return start >= 0 && start < size ? span : (struct span){0, 0};
    int64_t left = floor_divide(step - 1 - start, step);
    int64_t right = floor_divide(step - 1 - start + size, step);
    if (left >= span.right || right <= span.left) return (struct span){0, 0};
    return (struct span){left > span.left ? (int)left : span.left,
                         right < span.right ? (int)right : span.right};
}

#endif
