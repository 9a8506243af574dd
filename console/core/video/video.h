/* The picture, and questions about it. Each is a function of the state. */
#ifndef KOMA_VIDEO_H
#define KOMA_VIDEO_H

#include <stdint.h>

struct koma;

/* python: begin */
/* Draw 320 x 240 RGBA pixels. */
void video_render(const struct koma *koma, uint8_t *pixels);
/* The same, at three bytes a pixel. */
void video_render_rgb(const struct koma *koma, uint8_t *pixels);

/* Layer n is bit n. Without the backdrop, what nothing covers is transparent and nothing fades. */
enum video_show { SHOW_LAYERS = 15, SHOW_SPRITES = 16, SHOW_BACKDROP = 32, SHOW_ALL = 63 };
void video_render_only(const struct koma *koma, uint8_t *pixels, uint32_t show);

/* Draw a screenful of a layer's whole map, as it is stored, from the layer's pixel (left, top),
 * with its registers as they are once the line list has been played for so many `lines`. */
void video_render_map(const struct koma *koma, uint8_t *pixels, uint32_t layer, int16_t left,
                      int16_t top, uint8_t lines);

/* A struct layer for each line of the screen: the registers that it is drawn with. */
void video_layer_by_line(const struct koma *koma, uint32_t layer, uint8_t *registers);

enum video_source { SOURCE_BACKDROP, SOURCE_TILE, SOURCE_BITMAP, SOURCE_SPRITE };

/* One thing's part in a pixel. */
struct video_hit {
    uint32_t record; /* bus address of the sprite, the cell, or else the registers */
    uint32_t pixel;  /* bus address of the source pixel */
    uint16_t number; /* of the sprite or layer */
    uint8_t source, depth, blend, palette, index;
    uint8_t colour[3]; /* before blending and fading */
};

/* What made a pixel of the screen, front to back, down to the first thing that is not
 * translucent. Returns how many: at most MAX_SPRITES + 5. */
uint32_t video_hits(const struct koma *koma, uint32_t x, uint32_t y, struct video_hit *hits);

/* Sets dropped[line * MAX_SPRITES + sprite] to 1 where the line's budget left a sprite out. */
void video_dropped(const struct koma *koma, uint8_t *dropped);

/* Where the image's top left, top right, bottom right and bottom left fall on the screen, as x
 * and y in 256ths of a pixel. Returns 0, and writes nothing, for a hidden sprite. */
uint32_t video_sprite_corners(const struct koma *koma, uint32_t number, int64_t corners[8]);
/* python: end */

#endif
