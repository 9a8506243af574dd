/* What a debugger asks about the picture, answered by the renderer's own stages. */
#include "video/scene.h"

/* Fills in all but the colour. False if the thing leaves pixel (x, y) alone. */
static bool find_hit(const struct scene *scene, struct drawable it, int x, int y,
                     struct video_hit *hit) {
    const struct koma *koma = scene->koma;
    struct pen pen;
    if (it.sprite) {
        struct span span = sprite_span(it.sprite, y);
        if (x < span.left || x >= span.right || it.rank >= scene->sprites.first_dropped[y])
            return false;
        uint32_t table = get_address(REGISTERS(koma, video, VIDEO)->sprites);
        hit->source = SOURCE_SPRITE;
        hit->number = it.sprite->number;
        hit->depth = it.sprite->depth;
        hit->record = (table + hit->number * sizeof(struct sprite)) & BUS_MASK;
        hit->pixel = sprite_pixel_address(it.sprite, x, y);
        pen = it.sprite->pen;
    } else {
        hit->number = it.band->number;
        hit->depth = it.band->layer.depth;
        hit->record = RAM_START + LAYER0 + hit->number * sizeof(struct layer);
        if (!layer_locate(koma, it.band, x, y, hit)) return false;
        pen = make_pen(it.band->layer.control, 0);
    }
    hit->palette = pen_palette(pen);
    hit->blend = pen_blend(pen);
    hit->index = pen_marks(pen, x, y, load_16(bus_at(koma, hit->pixel)))[0];
    return hit->index;
}

uint32_t video_hits(const struct koma *koma, uint32_t x, uint32_t y, struct video_hit *hits) {
    if (x >= SCREEN_WIDTH || y >= SCREEN_HEIGHT) return 0;
    struct scene scene;
    struct depth_order order;
    scene_begin(&scene, koma, SHOW_ALL);
    for (uint32_t line = 0; line <= y; line++) {
        if (line % STRIP_LINES == 0) order_begin(&order, &scene, (int)line);
        lines_change_colours(&scene, (int)line);
    }
    for (uint32_t count = 0;;) {
        struct video_hit *hit = &hits[count];
        struct drawable it = order_next(&order, &scene.sprites);
        if (!it.sprite && !it.band) {
            *hit = (struct video_hit){.source = SOURCE_BACKDROP,
                                      .record = RAM_START + VIDEO,
                                      .pixel = RAM_START + VIDEO_BACKDROP};
            __builtin_memcpy(hit->colour, scene.colours.screen.backdrop, 3);
            return count + 1;
        }
        if (!find_hit(&scene, it, (int)x, (int)y, hit)) continue;
        int number = hit->palette * PALETTE_COLOURS + hit->index;
        __builtin_memcpy(hit->colour, scene.colours.rgb + 3 * number, 3);
        count++;
        if (!translucent(hit->blend)) return count;
    }
}

void video_dropped(const struct koma *koma, uint8_t *dropped) {
    struct sprite_list list;
    sprites_place(&list, koma, true);
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        for (int rank = list.first_dropped[y]; rank < MAX_SPRITES; rank++) {
            if (!(list.ranks_in_strip[y / STRIP_LINES][rank / 64] >> rank % 64 & 1)) continue;
            const struct placed_sprite *sprite = &list.placed[list.by_rank[rank]];
            struct span span = sprite_span(sprite, y);
            dropped[y * MAX_SPRITES + sprite->number] = span.left < span.right;
        }
    }
}

void video_layer_by_line(const struct koma *koma, uint32_t layer, uint8_t *registers) {
    struct scene scene;
    scene_begin(&scene, koma, 0);
    for (int y = 0; y < SCREEN_HEIGHT; y++, registers += sizeof(struct layer)) {
        lines_change_layers(&scene, y);
        __builtin_memcpy(registers, &scene.layers[layer % LAYERS], sizeof(struct layer));
    }
}

void video_render_map(const struct koma *koma, uint8_t *pixels, uint32_t layer, int16_t left,
                      int16_t top, uint8_t lines) {
    struct scene scene;
    layer %= LAYERS;
    scene_begin(&scene, koma, 0);
    for (int y = 0; y < least(lines, SCREEN_HEIGHT); y++) lines_change_layers(&scene, y);
    lines_clear(&scene.lines);
    struct layer *flat = &scene.layers[layer];
    flat->control &= LAYER_KIND | LAYER_PALETTE;
    flat->scroll_x = left, flat->scroll_y = top;
    flat->origin_x = flat->origin_y = flat->pixel_step_y = flat->line_step_x = 0;
    flat->pixel_step_x = flat->line_step_y = 1 << 16;
    flat->clip_left = flat->clip_top = 0;
    flat->clip_right = SCREEN_WIDTH, flat->clip_bottom = SCREEN_HEIGHT;
    scene_draw(&scene, pixels, 1u << layer);
}
