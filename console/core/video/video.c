/* A frame: strip by strip, everything in depth order, and then its colours. */
#include "video/scene.h"

_Static_assert(sizeof(struct scene) + sizeof(struct strip) < 240 << 10, "these go on the stack");

void scene_begin(struct scene *scene, const struct koma *koma, uint32_t show) {
    scene->koma = koma;
    __builtin_memcpy(scene->layers, REGISTERS(koma, layer, LAYER0), sizeof scene->layers);
    lines_begin(scene);
    colours_load(&scene->colours, koma);
    sprites_place(&scene->sprites, koma, show & SHOW_SPRITES);
}

static int band_key(const struct band *band) { return band->layer.depth * LAYERS + band->number; }

void order_begin(struct depth_order *order, struct scene *scene, int top) {
    order->band_count = lines_cut_bands(scene, top, order->bands);
    for (int n = 0; n < order->band_count; n++) {
        int place = n, key = band_key(&order->bands[n]);
        for (; place && band_key(&order->bands[order->sorted[place - 1]]) > key; place--)
            order->sorted[place] = order->sorted[place - 1];
        order->sorted[place] = (uint8_t)n;
    }
    order->bands_taken = order->word = 0;
    order->words = scene->sprites.ranks_in_strip[top / STRIP_LINES];
    order->ranks = order->words[0];
}

static void draw_sprite(struct strip *strip, const struct scene *scene, struct drawable it,
                        int strip_top) {
    int top = most(it.sprite->top, strip_top);
    int bottom = least(it.sprite->bottom, strip_top + STRIP_LINES);
    if (scene->sprites.overloaded[strip_top / STRIP_LINES]) {
        for (int y = top; y < bottom; y++) {
            if (it.rank < scene->sprites.first_dropped[y]) continue;
            if (top < y) sprite_draw(strip, scene->koma, it.sprite, top, y);
            top = y + 1;
        }
    }
    if (top < bottom) sprite_draw(strip, scene->koma, it.sprite, top, bottom);
}

static void drop_alpha(const uint8_t *rgba, uint8_t *rgb) {
    for (int x = 0; x < SCREEN_WIDTH; x += 4, rgba += 16, rgb += 12) {
        uint64_t a = AT(const uint64_t, rgba), b = AT(const uint64_t, rgba + 8);
        AT(uint64_t, rgb) = (a & 0xFFFFFF) | (a >> 8 & 0xFFFFFF000000) | b << 48;
        AT(uint32_t, rgb + 8) = (b >> 16 & 0xFF) | (b >> 24 & 0xFFFFFF00);
    }
}

/* The one that the layers use for the most lines. */
static uint8_t main_palette(const struct depth_order *order) {
    int lines[PALETTES] = {0};
    for (const struct band *band = order->bands; band < order->bands + order->band_count; band++)
        lines[pen_palette(make_pen(band->layer.control, 0))] += band->bottom - band->top;
    uint8_t best = 0;
    for (uint8_t n = 1; n < PALETTES; n++)
        if (lines[n] > lines[best]) best = n;
    return best;
}

static void clear_strip(struct strip *strip, uint8_t palette) {
    __builtin_memset(strip->indices, 0, sizeof strip->indices);
    if (strip->main_palette != palette || load_8(strip->many_palettes))
        __builtin_memset(strip->palettes, palette, sizeof strip->palettes);
    UNROLLED for (int n = 0; n < STRIP_LINES; n++) strip->next_veil[n] = strip->veils[n];
    __builtin_memset(strip->many_palettes, 0, sizeof strip->many_palettes);
    strip->main_palette = palette;
}

void scene_draw(struct scene *scene, uint8_t *pixels, uint32_t show) {
    uint8_t rgba[SCREEN_WIDTH * 4];
    int pixel_bytes = show & SHOW_AS_RGB ? 3 : 4;
    if (show & SHOW_BACKDROP && !scene->lines.changes_colours) colours_fade(&scene->colours);
    struct strip strip;
    strip.main_palette = PALETTES; /* none yet */
    for (int top = 0; top < SCREEN_HEIGHT; top += STRIP_LINES) {
        struct depth_order order;
        order_begin(&order, scene, top);
        clear_strip(&strip, main_palette(&order));
        for (;;) {
            struct drawable it = order_next(&order, &scene->sprites);
            if (it.sprite) draw_sprite(&strip, scene, it, top);
            else if (!it.band) break;
            else if (show >> it.band->number & 1) layer_draw(&strip, scene->koma, it.band);
        }
        for (int line = 0; line < STRIP_LINES; line++, pixels += SCREEN_WIDTH * pixel_bytes) {
            if (scene->lines.to_colours[top + line]) lines_change_colours(scene, top + line);
            uint8_t *painted = pixel_bytes == 4 ? pixels : rgba;
            colours_paint_line(&scene->colours, &strip, line, show & SHOW_BACKDROP, painted);
            if (painted == rgba) drop_alpha(rgba, pixels);
        }
    }
}

void video_render_only(const struct koma *koma, uint8_t *pixels, uint32_t show) {
    struct scene scene;
    scene_begin(&scene, koma, show);
    scene_draw(&scene, pixels, show);
}

void video_render(const struct koma *koma, uint8_t *pixels) {
    video_render_only(koma, pixels, SHOW_ALL);
}

void video_render_rgb(const struct koma *koma, uint8_t *pixels) {
    video_render_only(koma, pixels, SHOW_ALL | SHOW_AS_RGB);
}
