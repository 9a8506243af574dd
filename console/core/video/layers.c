/* Layers. One that only scrolls is copied a row at a time; any other is sampled pixel by pixel. */
#include "video/scene.h"

#define ONE 0x10000
#define MAX_TILE_SIZE 16
/* A narrower bitmap repeats too often along a line to be worth copying. */
#define MIN_COPIED_WIDTH 64

/* Of a layer, u runs across and v down. As 16.16 at screen pixel (x, y), each is
 * origin + x * pixel_step + y * line_step, plus the scroll. */
struct axis {
    int64_t origin, pixel_step, line_step;
    int size; /* in pixels */
    bool wraps;
};

/* A band's registers, ready to use. */
struct view {
    struct axis u, v;
    struct span columns, lines;
    uint32_t map, tiles, stride; /* the stride is in bytes, for cells too */
    int shift;                   /* a tile is 1 << shift pixels wide; 0 for a bitmap */
    struct pen pen;
    const struct band *band;
};

/* False if there is nothing to draw. */
HOT bool read_view(const struct band *band, struct view *view) {
    const struct layer *layer = &band->layer;
    int kind = layer->control & LAYER_KIND;
    int shift = kind == LAYER_KIND_BITMAP ? 0 : kind == LAYER_KIND_TILES_8 ? 3 : 4;
    *view = (struct view){
        .u = {layer->origin_x, layer->pixel_step_x, layer->line_step_x,
              least(layer->width << shift, MAX_LAYER_SIZE), layer->control & LAYER_WRAP_X},
        .v = {layer->origin_y, layer->pixel_step_y, layer->line_step_y,
              least(layer->height << shift, MAX_LAYER_SIZE), layer->control & LAYER_WRAP_Y},
        .columns = {layer->clip_left, least(layer->clip_right, SCREEN_WIDTH)},
        .lines = {most(layer->clip_top, band->top), least(layer->clip_bottom, band->bottom)},
        .map = get_address(layer->map),
        .tiles = get_address(layer->tiles),
        .stride = shift ? layer->width * (uint32_t)sizeof(struct cell) : layer->stride,
        .shift = shift,
        .pen = make_pen(layer->control, 0),
        .band = band,
    };
    return view->u.size && view->v.size && view->columns.left < view->columns.right &&
           view->lines.left < view->lines.right;
}

/* A 16.16 place or step, brought inside the layer. */
HOT uint32_t wrapped(const struct axis *axis, int64_t place) {
    int64_t size = axis->size * (int64_t)ONE;
    if (place < 0 || place >= size) place -= floor_divide(place, size) * size;
    return (uint32_t)place;
}

/* Some columns of a line, and the layer's 16.16 point under the first. */
struct run {
    struct span span;
    uint32_t u, v;
};

/* The part of `span` that shows the layer on line y. */
HOT struct run find_run(const struct view *view, struct span span, int y) {
    const struct axis *axes[2] = {&view->u, &view->v};
    const int64_t scrolls[2] = {view->band->scroll_x[y & (STRIP_LINES - 1)],
                                view->band->layer.scroll_y};
    int64_t starts[2];
    UNROLLED for (int n = 0; n < 2; n++) {
        starts[n] = axes[n]->origin + scrolls[n] * ONE + y * axes[n]->line_step;
        if (!axes[n]->wraps)
            span = span_inside(span, starts[n], axes[n]->pixel_step, axes[n]->size * (int64_t)ONE);
    }
    return (struct run){span, wrapped(&view->u, starts[0] + span.left * view->u.pixel_step),
                        wrapped(&view->v, starts[1] + span.left * view->v.pixel_step)};
}

/* Scrolled layers ---------------------------------------------------------------------------- */

/* Rows of one tile, as the screen shows them. */
struct rows {
    const uint8_t *first;
    int stride;
};

/* Rows `row` and on of the cell's tile. If they need turning over, that is done in `spare`. */
HOT struct rows tile_rows(const struct koma *koma, uint32_t tiles, unsigned cell, int size, int row,
                          int count, uint8_t *spare) {
    static const uint8_t empty[MAX_TILE_SIZE * MAX_TILE_SIZE];
    const uint8_t *tile = bus_at(koma, tiles + (cell & CELL_TILE) * size * size);
    if (!(cell & CELL_TILE)) tile = empty;
    if (__builtin_expect(cell <= CELL_TILE, 1)) return (struct rows){tile + row * size, size};

    int down = cell & CELL_FLIP_Y ? -1 : 1;
    if (cell & CELL_FLIP_Y) row = size - 1 - row;
    if (cell & CELL_FLIP_DIAGONAL) {
        int last = cell & CELL_FLIP_X ? size - 1 : 0;
        for (int n = 0; n < count; n++, row += down)
            UNROLLED for (int x = 0; x < size; x++)
                spare[n * size + x] = tile[(x ^ last) * size + row];
    } else if (cell & CELL_FLIP_X) {
        for (int n = 0; n < count; n++, row += down)
            UNROLLED for (int x = 0; x < size; x += 8)
                store_8(spare + n * size + x,
                        __builtin_bswap64(load_8(tile + row * size + size - 8 - x)));
    } else {
        return (struct rows){tile + row * size, -size};
    }
    return (struct rows){spare, size};
}

/* Sixteen columns: of one large tile, or of two small ones. */
HOT void put_tiles(struct strip *strip, struct pen pen, int size, struct rows left,
                   struct rows right, u8x16 inside, int x, int line, int lines) {
    uint8_t *at = strip_at(strip, x, line);
    const uint8_t *a = left.first, *b = right.first;
    for (int end = line + lines; line < end; line++, at += STRIP_PITCH) {
        u8x16 pixels = size == LANES ? load_16(a) : (u8x16)(u64x2){load_8(a), load_8(b)};
        put_at(strip, pen, at, x, line, pixels & inside);
        a += left.stride, b += right.stride;
    }
}

/* `lines` lines that lie in one row of cells, from the layer's pixel (u, v). */
HOT void copy_tiles(struct strip *strip, struct pen pen, const struct koma *koma,
                    const struct view *view, int size, struct span span, int line, int lines,
                    unsigned u, unsigned v) {
    const struct cell *cells =
        (const struct cell *)bus_at(koma, view->map + v / size * view->stride);
    const unsigned columns = view->u.size / size, tiles = view->tiles;
    const unsigned in_row = tiles + v % size * size;
    const int at_once = LANES / size;
    unsigned column = u / size;
    u8x16 from_left = ~lanes_before(u % size);
    for (int x = span.left - u % size; x < span.right; x += LANES) {
        u8x16 inside = from_left & lanes_before(span.right - x);
        from_left = ~(u8x16){0};
        unsigned cell[2] = {0, 0};
        UNROLLED for (int n = 0; n < at_once; n++) {
            cell[n] = cells[column].value;
            column = column + 1 < columns ? column + 1 : 0;
        }
        if (!((cell[0] | cell[1]) & CELL_TILE)) continue;

        if (cell[0] - 1 < CELL_TILE && cell[at_once - 1] - 1 < CELL_TILE) { /* all, and unflipped */
            struct rows left = {bus_at(koma, in_row + cell[0] * size * size), size};
            struct rows right = {bus_at(koma, in_row + cell[1] * size * size), size};
            put_tiles(strip, pen, size, left, right, inside, x, line, lines);
            continue;
        }
        uint8_t spare[2][STRIP_LINES * MAX_TILE_SIZE];
        struct rows left = tile_rows(koma, tiles, cell[0], size, v % size, lines, spare[0]);
        struct rows right = tile_rows(koma, tiles, cell[1], size, v % size, lines, spare[1]);
        put_tiles(strip, pen, size, left, right, inside, x, line, lines);
    }
}

/* The strip is written at multiples of sixteen columns, which is much quicker for long rows. */
HOT void copy_bitmap(struct strip *strip, struct pen pen, const struct koma *koma,
                     const struct view *view, struct span span, int line, int lines, unsigned u,
                     unsigned v) {
    const uint32_t stride = view->stride;
    for (int right; span.left < span.right; span.left = right, u = 0) {
        right = least(span.right, span.left + view->u.size - u);
        const int first = span.left & -LANES, last = (right - 1) & -LANES;
        const u8x16 to_right = lanes_before(right - last);
        u8x16 from_left = ~lanes_before(span.left - first);
        if (first == last) from_left &= to_right;
        uint32_t address = view->map + v * stride + u - (span.left - first);
        for (int n = line; n < line + lines; n++, address += stride) {
            const uint8_t *from = bus_at(koma, address);
            uint8_t *at = strip_at(strip, first, n);
            put_at(strip, pen, at, first, n, load_16(from) & from_left);
            if (first == last) continue;
            int x = first + LANES;
            from += LANES, at += LANES;
            while (x + 3 * LANES < last) {
                u8x16 pixels[4];
                UNROLLED for (int k = 0; k < 4; k++, from += LANES) pixels[k] = load_16(from);
                UNROLLED for (int k = 0; k < 4; k++, x += LANES, at += LANES)
                    put_at(strip, pen, at, x, n, pixels[k]);
            }
            for (; x < last; x += LANES, from += LANES, at += LANES)
                put_at(strip, pen, at, x, n, load_16(from));
            put_at(strip, pen, at, last, n, load_16(from) & to_right);
        }
    }
}

HOT void draw_scrolled(struct strip *strip, struct pen pen, const struct koma *koma,
                       const struct view *view) {
    bool upright =
        view->u.line_step == 0 && view->v.line_step == ONE && !view->band->scrolls_by_line;
    for (int y = view->lines.left, lines; y < view->lines.right; y += lines) {
        lines = 1;
        const struct run run = find_run(view, view->columns, y);
        const struct span span = run.span;
        if (span.left >= span.right) continue;
        unsigned u = run.u >> 16, v = run.v >> 16;
        int size = 1 << view->shift, line = y & (STRIP_LINES - 1);
        int rows_left = view->shift ? size - (v & (size - 1)) : view->v.size - v;
        if (upright) lines = least(view->lines.right - y, rows_left);
        if (size == 8) copy_tiles(strip, pen, koma, view, 8, span, line, lines, u, v);
        else if (size == 16) copy_tiles(strip, pen, koma, view, 16, span, line, lines, u, v);
        else copy_bitmap(strip, pen, koma, view, span, line, lines, u, v);
    }
}

/* Turned and scaled layers ------------------------------------------------------------------- */

/* An axis's steps, wrapped, so that adding one to a place goes less than a size past the end. */
struct stepper {
    u32x4 to_lane[4];
    uint32_t past_lanes, size; /* 16.16 */
};

HOT uint32_t step(const struct stepper *stepper, uint32_t place, uint32_t by) {
    return place + by >= stepper->size ? place + by - stepper->size : place + by;
}

HOT struct stepper make_stepper(const struct axis *axis) {
    struct stepper stepper = {.size = (uint32_t)axis->size * ONE};
    uint32_t by = wrapped(axis, axis->pixel_step);
    UNROLLED for (int n = 0; n < LANES; n++) {
        stepper.to_lane[n / 4][n % 4] = stepper.past_lanes;
        stepper.past_lanes = step(&stepper, stepper.past_lanes, by);
    }
    return stepper;
}

/* The whole coordinates of the first or second eight pixels from `place`. */
HOT u16x8 coordinates(const struct stepper *stepper, uint32_t place, int half) {
    const u32x4 *to_lane = stepper->to_lane + 2 * half;
    u16x8 whole = whole_parts(to_lane[0] + place, to_lane[1] + place);
    uint16_t size = (uint16_t)(stepper->size >> 16);
    return whole - ((u16x8)(whole >= size) & size);
}

/* Store the addresses of eight things in rows. */
HOT void store_addresses(uint32_t *addresses, const struct view *view, u16x8 row, u16x8 offset) {
    UNROLLED for (int half = 0; half < 2; half++) {
        u32x4 address = join_words(row, (u16x8){0}, half) * view->stride +
                        join_words(offset, (u16x8){0}, half) + view->map;
        store_16(addresses + 4 * half, (u8x16)(address & BUS_MASK));
    }
}

/* Where sixteen pixels come from. */
struct sources {
    uint32_t cells[LANES], pixels[LANES]; /* bus addresses */
    u8x16 present;                        /* 0 on tile 0 */
};

HOT void find_sources(struct sources *sources, const struct koma *koma, const struct view *view,
                      int shift, const struct stepper steppers[2], uint32_t u, uint32_t v) {
    u16x8 across[2], down[2], present[2];
    UNROLLED for (int half = 0; half < 2; half++) {
        across[half] = coordinates(&steppers[0], u, half);
        down[half] = coordinates(&steppers[1], v, half);
        u16x8 row = down[half] >> shift, column = across[half] >> shift;
        if (shift) store_addresses(sources->cells + 8 * half, view, row, column * 2);
        else store_addresses(sources->pixels + 8 * half, view, row, column);
    }
    sources->present = ~(u8x16){0};
    if (!shift) return;

    THROUGH_MEMORY(sources->cells);
    UNROLLED for (int half = 0; half < 2; half++) {
        uint64_t words[2] = {0, 0};
        UNROLLED for (int n = 0; n < 8; n++) {
            const uint8_t *at = koma->bus + sources->cells[8 * half + n];
            words[n / 4] |= (uint64_t)((const struct cell *)at)->value << n % 4 * 16;
        }
        u16x8 cell = (u16x8)(u64x2){words[0], words[1]}, tile = cell & CELL_TILE;
        u16x8 x = across[half] ^ (u16x8)((cell & CELL_FLIP_X) != 0);
        u16x8 y = down[half] ^ (u16x8)((cell & CELL_FLIP_Y) != 0);
        u16x8 swap = (x ^ y) & (u16x8)((cell & CELL_FLIP_DIAGONAL) != 0);
        uint16_t last = (uint16_t)((1 << shift) - 1);
        u16x8 low = tile << 2 * shift | ((y ^ swap) & last) << shift | ((x ^ swap) & last);
        UNROLLED for (int n = 0; n < 2; n++) {
            u32x4 address = join_words(low, tile >> (16 - 2 * shift), n) + view->tiles;
            store_16(sources->pixels + 8 * half + 4 * n, (u8x16)(address & BUS_MASK));
        }
        present[half] = (u16x8)(tile != 0);
    }
    sources->present = low_bytes(present[0], present[1]);
}

HOT void draw_sampled(struct strip *strip, const struct koma *koma, const struct view *view,
                      int shift) {
    const struct stepper steppers[2] = {make_stepper(&view->u), make_stepper(&view->v)};
    for (int y = view->lines.left; y < view->lines.right; y++) {
        const struct run run = find_run(view, view->columns, y);
        const struct span span = run.span;
        int line = y & (STRIP_LINES - 1);
        uint32_t u = run.u, v = run.v;
        uint8_t *at = strip_at(strip, span.left, line);
        for (int x = span.left; x < span.right; x += LANES, at += LANES) {
            u8x16 wanted = uncovered(at) & lanes_before(span.right - x);
            if (any(wanted)) {
                struct sources sources;
                find_sources(&sources, koma, view, shift, steppers, u, v);
                wanted &= sources.present;
                THROUGH_MEMORY(sources.pixels);
                put_at(strip, view->pen, at, x, line, wanted & GATHER(koma->bus, sources.pixels));
            }
            u = step(&steppers[0], u, steppers[0].past_lanes);
            v = step(&steppers[1], v, steppers[1].past_lanes);
        }
    }
}

void layer_draw(struct strip *strip, const struct koma *koma, const struct band *band) {
    struct view view;
    if (!read_view(band, &view)) return;
    view.pen = take_pen(strip, view.pen);
    bool scrolled = view.u.pixel_step == ONE && view.v.pixel_step == 0 &&
                    (view.shift || !view.u.wraps || view.u.size >= MIN_COPIED_WIDTH);
    /* Each call with a constant is compiled apart. */
    if (scrolled && !view.pen.bits) draw_scrolled(strip, PLAIN_PEN, koma, &view);
    else if (scrolled && view.pen.bits == palette_only(view.pen).bits)
        draw_scrolled(strip, palette_only(view.pen), koma, &view);
    else if (scrolled) draw_scrolled(strip, view.pen, koma, &view);
    else if (view.shift == 3) draw_sampled(strip, koma, &view, 3);
    else if (view.shift == 4) draw_sampled(strip, koma, &view, 4);
    else draw_sampled(strip, koma, &view, 0);
}

bool layer_locate(const struct koma *koma, const struct band *band, int x, int y,
                  struct video_hit *hit) {
    struct view view;
    if (!read_view(band, &view) || y < view.lines.left || y >= view.lines.right) return false;
    struct span pixel = {most(x, view.columns.left), least(x + 1, view.columns.right)};
    const struct run run = find_run(&view, pixel, y);
    if (run.span.left >= run.span.right) return false;

    const struct stepper steppers[2] = {make_stepper(&view.u), make_stepper(&view.v)};
    struct sources sources = {0};
    find_sources(&sources, koma, &view, view.shift, steppers, run.u, run.v);
    hit->source = view.shift ? SOURCE_TILE : SOURCE_BITMAP;
    if (view.shift) hit->record = sources.cells[0];
    hit->pixel = sources.pixels[0];
    return sources.present[0];
}
