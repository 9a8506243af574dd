/* What the renderer works out from the registers, and the stages that share it. */
#ifndef KOMA_VIDEO_SCENE_H
#define KOMA_VIDEO_SCENE_H

#include "video/video.h"
#include "video/strip.h"

#define PALETTES 4
#define PALETTE_COLOURS 256
#define SPRITE_WORDS (MAX_SPRITES / 64)

/* Of a sprite's image, u runs across and v down. As 16.16 at the centre of screen pixel (x, y),
 * each is start + x * pixel_step + y * line_step. */
struct sprite_axis {
    uint32_t start;
    int32_t pixel_step, line_step;
    /* The columns of line y in which it is inside the image: left + y * slope up to
     * right + y * slope, as 32.32. */
    int64_t left, right, slope;
};

/* A sprite that may touch the screen. */
struct placed_sprite {
    struct sprite_axis u, v; /* only `start` and the steps, if `plain` */
    uint32_t pixels;
    struct pen pen;
    int16_t left, right, top, bottom; /* a box round it, on the screen; exact if `plain` */
    uint16_t number, width;
    uint8_t depth;
    bool plain; /* neither turned nor scaled */
};

/* A sprite's rank is its place from the front. */
struct sprite_list {
    struct placed_sprite placed[MAX_SPRITES];
    uint16_t by_rank[MAX_SPRITES];
    uint64_t ranks_in_strip[STRIPS][SPRITE_WORDS];
    uint16_t first_dropped[SCREEN_HEIGHT]; /* a rank, or MAX_SPRITES */
    bool overloaded[STRIPS];               /* some line of it drops sprites */
};

/* Lines of one strip over which a layer's registers stay the same, but for `scroll_x`. */
struct band {
    struct layer layer;
    int16_t scroll_x[STRIP_LINES]; /* on each line of the strip */
    bool scrolls_by_line;
    uint8_t number, top, bottom;
};

/* The part of a line entry that falls in one of the line list's private copies. */
struct line_write {
    const uint8_t *value; /* for the entry's first line */
    uint16_t offset;      /* into the copy */
    uint8_t size, first_line, stride;
};

/* For each line, a bit for each entry of the line list that writes then. */
struct line_list {
    uint64_t to_layers[SCREEN_HEIGHT], to_colours[SCREEN_HEIGHT];
    bool changes_colours; /* on any line */
    struct entry_writes {
        struct line_write layers, screen, rgb;
    } writes[MAX_LINE_ENTRIES];
};

/* The line list's private copy of the colours. */
struct colours {
    uint32_t rgba[PALETTES * PALETTE_COLOURS]; /* colour 0 of each is 0 */
    uint8_t rgb[PALETTES * PALETTE_COLOURS * 3 + 1];
    struct OVERLAY {
        uint8_t backdrop[3], fade_colour[3], fade;
    } screen;
    /* `rgba` with the fade done, which is worth having only if the colours never change. */
    uint32_t faded[PALETTES * PALETTE_COLOURS];
    bool has_faded;
};

struct scene {
    const struct koma *koma;
    struct line_list lines;
    struct layer layers[LAYERS]; /* the line list's private copy */
    struct colours colours;
    struct sprite_list sprites;
};

/* One strip's bands and sprites, taken from front to back. */
struct depth_order {
    struct band bands[LAYERS * STRIP_LINES];
    uint8_t sorted[LAYERS * STRIP_LINES];
    int band_count, bands_taken, word;
    const uint64_t *words;
    uint64_t ranks;
};

/* Either a band, or a sprite with its rank. Neither, after the last. */
struct drawable {
    const struct band *band;
    const struct placed_sprite *sprite;
    int rank;
};

/* A bit for each layer whose `scroll_x` alone was written, and for each that had more. */
struct layer_changes {
    unsigned scrolled, changed;
};

/* video/lines.c. Strips and lines are taken in order, from the top. */
void lines_begin(struct scene *scene);
void lines_clear(struct line_list *list);
int lines_cut_bands(struct scene *scene, int top, struct band *bands);
struct layer_changes lines_change_layers(struct scene *scene, int y);
void lines_change_colours(struct scene *scene, int y);

/* video/layers.c */
void layer_draw(struct strip *strip, const struct koma *koma, const struct band *band);
/* Fills in `source`, `record` for a tile, and `pixel`. False outside the layer or on tile 0. */
bool layer_locate(const struct koma *koma, const struct band *band, int x, int y,
                  struct video_hit *hit);

/* video/sprites.c */
void sprites_place(struct sprite_list *list, const struct koma *koma, bool shown);
struct span sprite_span(const struct placed_sprite *sprite, int y);
void sprite_draw(struct strip *strip, const struct koma *koma, const struct placed_sprite *sprite,
                 int top, int bottom);
uint32_t sprite_pixel_address(const struct placed_sprite *sprite, int x, int y);

/* video/colours.c */
void colours_load(struct colours *colours, const struct koma *koma);
void colours_fade(struct colours *colours);
void colours_convert(struct colours *colours, int first, int end);
void colours_paint_line(struct colours *colours, struct strip *strip, int line, bool backdrop,
                        uint8_t *pixels);

/* video/video.c */
void scene_begin(struct scene *scene, const struct koma *koma, uint32_t show);
enum { SHOW_AS_RGB = 1 << 16 }; /* beside those of enum video_show */
void scene_draw(struct scene *scene, uint8_t *pixels, uint32_t show);
void order_begin(struct depth_order *order, struct scene *scene, int top);

HOT struct drawable order_next(struct depth_order *order, const struct sprite_list *sprites) {
    struct drawable next = {0};
    while (!order->ranks && order->word < SPRITE_WORDS - 1)
        order->ranks = order->words[++order->word];
    if (order->ranks) {
        next.rank = order->word * 64 + __builtin_ctzll(order->ranks);
        next.sprite = &sprites->placed[sprites->by_rank[next.rank]];
    }
    if (order->bands_taken < order->band_count) {
        const struct band *band = &order->bands[order->sorted[order->bands_taken]];
        if (!next.sprite || band->layer.depth < next.sprite->depth) {
            order->bands_taken++;
            return (struct drawable){.band = band};
        }
    }
    order->ranks &= order->ranks - 1;
    return next;
}

#endif
