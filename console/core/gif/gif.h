/* The work per pixel in recording a GIF. Pillow with numpy takes three times as long over it. */
#ifndef KOMA_GIF_H
#define KOMA_GIF_H

#include <stdint.h>

/* python: begin */
/* The part of a picture that differs from the one before. */
struct gif_change {
    uint16_t left, top, width, height;
    uint32_t colour_count; /* with the transparent one; above 256 if they did not all fit */
    uint32_t colours[256];
};

/* Compare a screen of pixels with `shown`, and bring that up to date. `indices` gets the changed
 * rectangle row by row, with 0 for a pixel that stayed. Returns whether any changed. */
int gif_find_change(const uint32_t *pixels, uint32_t *shown, struct gif_change *change,
                    uint8_t *indices);

/* For a change with too many colours: chooses 255, and gives each changed pixel the nearest.
 * `histogram` is room to work in, of the size given. */
struct gif_histogram;
uint32_t gif_histogram_size(void);
void gif_reduce_colours(const uint32_t *pixels, struct gif_change *change, uint8_t *indices,
                        struct gif_histogram *histogram);

/* Write `count` indices of `bits` bits, at least one, as LZW in sub-blocks with their final zero.
 * `output` needs 2 * count + 8 bytes. Returns how many it got. */
uint32_t gif_compress(const uint8_t *indices, uint32_t count, uint32_t bits, uint8_t *output);
/* python: end */

static inline uint32_t gif_hash(uint32_t key, int bits) { return key * 0x9e3779b1u >> (32 - bits); }

#endif
