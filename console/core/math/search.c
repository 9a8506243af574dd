/* The math unit's searches: the box that overlaps another, and what a layer holds at a point. */
#include "math/search.h"

enum { SEARCH_T_STATES = 16, ENTRY_T_STATES = 4, POINT_T_STATES = 24 };

static struct box box_of(const struct koma *koma, uint16_t entry, uint8_t offset) {
    struct box box = {.groups = 0xFF};
    if (offset) cpu_read(koma, entry + offset, &box, sizeof box);
    return box;
}

/* An entry starts as a sprite does; only the position may be read. */
static struct sprite position_of(const struct koma *koma, uint16_t entry) {
    struct sprite position = {0};
    cpu_read(koma, entry, &position, offsetof(struct sprite, image));
    return position;
}

void math_load_subject(const struct koma *koma, struct math *math) {
    struct sprite position = position_of(koma, math->subject);
    math->x = position.x;
    math->y = position.y;
    if (!math->subject_box) return;
    struct box box = box_of(koma, math->subject, math->subject_box);
    math->half_width = box.half_width;
    math->half_height = box.half_height;
}

/* Positions wrap, so distance is measured the shorter way round. */
static bool within(int16_t a, int16_t b, int32_t reach) {
    return magnitude((int16_t)(a - b)) < reach;
}

static bool overlaps(const struct koma *koma, const struct math *math,
                     const struct box_list *list, uint16_t entry) {
    struct box box = box_of(koma, entry, list->box);
    if (list->box && !(box.groups & math->groups)) return false;
    struct sprite position = position_of(koma, entry);
    return within(position.x, math->x, math->half_width + box.half_width + list->margin_x) &&
           within(position.y, math->y, math->half_height + box.half_height + list->margin_y) &&
           (!list->live || cpu_word(koma, entry + list->live));
}

uint32_t math_find_box(const struct koma *koma, struct math *math, uint32_t from, bool of_subject) {
    struct box_list list;
    cpu_read(koma, math->list, &list, sizeof list);
    uint32_t count = smaller(list.count, MAX_BOXES), cost = SEARCH_T_STATES;
    math->hit = 0;
    math->found = 0;
    math->index = count;
    for (uint32_t index = from; index < count; index++) {
        uint16_t entry = list.first + index * list.stride;
        cost += ENTRY_T_STATES;
        if (overlaps(koma, math, &list, entry) && !(of_subject && entry == math->subject)) {
            math->hit = 1;
            math->found = entry;
            math->index = index;
            break;
        }
    }
    return cost;
}

/* A bitmap is a map whose cells are single pixels. */
static int cell_bits(const struct layer *layer) {
    uint8_t kind = layer->control & LAYER_KIND;
    return kind == LAYER_KIND_TILES_8 ? 3 : kind == LAYER_KIND_TILES_16 ? 4 : 0;
}

/* Brings a cell's column or row into the map, if the layer wraps; false if it lies outside. */
static bool place_on_axis(int32_t *cell, int32_t cells, bool wraps) {
    if (wraps && cells) *cell -= floor_divide(*cell, cells) * cells;
    return *cell >= 0 && *cell < cells;
}

static uint8_t tile_pixel(const struct koma *koma, const struct layer *layer, uint16_t cell,
                          int32_t x, int32_t y) {
    int bits = cell_bits(layer);
    uint32_t last = (1u << bits) - 1, tile = cell & CELL_TILE;
    uint32_t u = (cell & CELL_FLIP_X ? ~x : x) & last, v = (cell & CELL_FLIP_Y ? ~y : y) & last;
    uint32_t offset = cell & CELL_FLIP_DIAGONAL ? u << bits | v : v << bits | u;
    return tile ? *bus_at(koma, get_address(layer->tiles) + (tile << 2 * bits) + offset) : 0;
}

static void report_outside(struct math *math) {
    math->cell = math->attribute = math->pixel = 0;
    set_address(math->cell_address, 0);
}

static void report_point(const struct koma *koma, struct math *math, const struct layer *layer,
                         int32_t x, int32_t y) {
    int bits = cell_bits(layer);
    int32_t column = x >> bits, row = y >> bits;
    math->map_x = (int16_t)x;
    math->map_y = (int16_t)y;
    if ((layer->control & LAYER_KIND) == LAYER_KIND_OFF ||
        !place_on_axis(&column, layer->width, layer->control & LAYER_WRAP_X) ||
        !place_on_axis(&row, layer->height, layer->control & LAYER_WRAP_Y)) {
        report_outside(math);
        return;
    }
    uint32_t address = get_address(layer->map), attributes = get_address(layer->attributes);
    if (bits) {
        address += ((uint32_t)row * layer->width + column) * sizeof(struct cell);
        math->cell = ((const struct cell *)bus_at(koma, address))->value;
        math->pixel = tile_pixel(koma, layer, math->cell, x, y);
    } else {
        address += (uint32_t)row * layer->stride + column;
        math->cell = math->pixel = *bus_at(koma, address);
    }
    set_address(math->cell_address, address);
    math->attribute = attributes ? *bus_at(koma, attributes + (math->cell & CELL_TILE)) : 0;
}

static int32_t sample(uint32_t origin, uint32_t pixel_step, uint32_t line_step, int x, int y) {
    return (int32_t)(origin + x * pixel_step + y * line_step) >> 16;
}

uint32_t math_look_at_point(const struct koma *koma, struct math *math, bool on_screen) {
    struct layer layer;
    cpu_read(koma, math->layer, &layer, sizeof layer);
    int32_t x = math->x, y = math->y;
    if (on_screen) {
        int32_t u = sample(layer.origin_x, layer.pixel_step_x, layer.line_step_x, x, y);
        int32_t v = sample(layer.origin_y, layer.pixel_step_y, layer.line_step_y, x, y);
        report_point(koma, math, &layer, u + layer.scroll_x, v + layer.scroll_y);
        if (x < layer.clip_left || x >= layer.clip_right || y < layer.clip_top ||
            y >= layer.clip_bottom)
            report_outside(math);
        math->hit = math->pixel != 0;
    } else {
        report_point(koma, math, &layer, x, y);
        math->hit = (math->attribute & math->attribute_mask) != 0;
    }
    return POINT_T_STATES;
}

/* How many cells a run of `size` pixels from `start` touches. */
static int32_t cells_along(int32_t start, int32_t size, int bits) {
    int32_t last = start + size - sign(size);
    return size ? smaller(magnitude((last >> bits) - (start >> bits)) + 1, MAX_SCAN_CELLS) : 0;
}

/* The first of that run's pixels in its cell number `n`. */
static int32_t entering(int32_t start, int32_t size, int bits, int32_t n) {
    int32_t side = 1 << bits, corner = ((start >> bits) + n * sign(size)) * side;
    return clamp(start, corner, corner + side - 1);
}

uint32_t math_scan_map(const struct koma *koma, struct math *math) {
    struct layer layer;
    cpu_read(koma, math->layer, &layer, sizeof layer);
    int bits = cell_bits(&layer);
    int32_t columns = cells_along(math->x, math->width, bits);
    int32_t rows = columns ? cells_along(math->y, math->height, bits) : 0;
    uint32_t cost = SEARCH_T_STATES;
    for (int32_t row = 0; row < rows; row++)
        for (int32_t column = 0; column < columns; column++) {
            report_point(koma, math, &layer, entering(math->x, math->width, bits, column),
                         entering(math->y, math->height, bits, row));
            cost += ENTRY_T_STATES;
            if (math->attribute & math->attribute_mask) {
                math->hit = 1;
                return cost;
            }
        }
    report_outside(math);
    math->hit = 0;
    return cost;
}
