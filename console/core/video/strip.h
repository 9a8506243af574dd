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
    uint16_t pen; /* its bits */
};

struct strip {
    _Alignas(16) uint8_t indices[STRIP_LINES * STRIP_PITCH]; /* 0 where nothing is drawn yet */
    uint8_t palettes[STRIP_LINES * STRIP_PITCH];
    uint8_t main_palette; /* what `palettes` starts as, so that things in it need not write there */
    bool many_palettes[STRIP_LINES]; /* otherwise that line has only the main one */
    struct veil *next_veil[STRIP_LINES];
    struct veil veils[STRIP_LINES][MAX_VEILS];
};

/* How one sprite or layer is drawn. It is one word so that it stays in a register. */
struct pen {
    uint32_t bits;
};

#define PLAIN_PEN ((struct pen){0}) /* opaque, in the main palette, without ink */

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
/* The pen for drawing on this strip: its palette is kept as an XOR with the main one. */
HOT struct pen take_pen(const struct strip *strip, struct pen pen) {
    return (struct pen){pen.bits ^ strip->main_palette << LAYER_PALETTE_SHIFT};
}
HOT bool translucent(uint8_t blend) { return blend == BLEND_HALF || blend == BLEND_ADD; }

/* The columns from `left` up to `right`. It is empty unless left < right. */
struct span {
    int left, right;
};

/* `line` counts from the strip's top. */
HOT uint8_t *strip_at(struct strip *strip, int x, int line) {
    return strip->indices + line * STRIP_PITCH + LANES + x;
}

/* The palettes of the pixels whose indices are `at`. */
HOT uint8_t *palettes_at(struct strip *strip, const uint8_t *at) {
    return strip->palettes + (at - strip->indices);
}

/* All ones where nothing opaque has been drawn. */
HOT u8x16 uncovered(const uint8_t *at) { return (u8x16)(load_16(at) == 0); }

/* What a pen leaves of sixteen source pixels. */
HOT u8x16 pen_marks(struct pen pen, int x, int line, u8x16 pixels) {
    if (pen_ink(pen)) pixels = (u8x16)(pixels != 0) & pen_ink(pen);
    if (pen_blend(pen) == BLEND_MESH)
        pixels &= (u8x16)((u16x8){0} + (uint16_t)((x + line) & 1 ? 0xFF00 : 0x00FF));
    return pixels;
}

/* Draw sixteen pixels behind all that is there. `at` is `strip_at(strip, x, line)`. */
HOT void put_at(struct strip *strip, struct pen pen, uint8_t *at, int x, int line, u8x16 pixels) {
    const u8x16 front = load_16(at), open = (u8x16)(front == 0);
    if (pen.bits) {
        pixels = pen_marks(pen, x, line, pixels & open);
        if (translucent(pen_blend(pen))) {
            struct veil *veil = strip->next_veil[line];
            strip->next_veil[line] = veil + any(pixels);
            store_16(veil->indices, pixels);
            veil->x = (int16_t)x, veil->pen = (uint16_t)pen.bits;
            return;
        }
        uint8_t *palettes = palettes_at(strip, at);
        store_16(palettes, load_16(palettes) ^ ((u8x16)(pixels != 0) & pen_palette(pen)));
        strip->many_palettes[line] = true;
        store_16(at, front | pixels);
    } else {
        store_16(at, choose(open, pixels, front));
    }
}

HOT void put(struct strip *strip, struct pen pen, int x, int line, u8x16 pixels) {
    put_at(strip, pen, strip_at(strip, x, line), x, line, pixels);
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
