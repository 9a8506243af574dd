/* The blitter: bus copies and fills, shapes and traces. Image copies are in blitter/image.c. */
#include "blitter/blitter.h"

#include "blitter/triangle.h"

enum { TRIANGLE_T_STATES = 16, TRIANGLE_ROW_T_STATES = 2 };

/* The writable part of COUNT bytes at TO, which starts `skipped` bytes in. */
struct run {
    uint8_t *bytes;
    uint32_t skipped, count;
};

static uint32_t byte_count(const struct blit *blit) {
    return smaller(get_address(blit->count), WRITABLE_SIZE);
}

static struct run writable_run(struct koma *koma, const struct blit *blit) {
    int32_t to = get_address(blit->to), start = larger(to, RAM_START);
    int32_t end = smaller(to + byte_count(blit), RAM_START + WRITABLE_SIZE);
    return (struct run){koma->bus + start, start - to, larger(end - start, 0)};
}

static void copy(struct koma *koma, const struct blit *blit) {
    struct run run = writable_run(koma, blit);
    uint32_t from = (get_address(blit->from) + run.skipped) & BUS_MASK;
    uint32_t before_wrap = smaller(run.count, BUS_SIZE - from);
    __builtin_memmove(run.bytes, koma->bus + from, before_wrap);
    __builtin_memcpy(run.bytes + before_wrap, koma->bus, run.count - before_wrap);
}

static void fill(struct koma *koma, const struct blit *blit, uint8_t even, uint8_t odd) {
    struct run run = writable_run(koma, blit);
    for (uint32_t n = 0; n < run.count && n < 2; n++)
        run.bytes[n] = (run.skipped + n) % 2 ? odd : even;
    for (uint32_t done = 2; done < run.count; done *= 2)
        __builtin_memcpy(run.bytes + done, run.bytes, smaller(done, run.count - done));
}

static uint32_t rectangle(struct koma *koma, const struct blit *blit) {
    struct area area = blitter_area(koma, blit);
    for (int32_t y = 0; y < area.height; y++)
        __builtin_memset(area.pixels + y * area.stride, blit->colour, area.width);
    return area_t_states(area, 1);
}

/* Each step along the longer axis takes the nearest pixel. Drawing always runs the same way along
 * that axis, so a line is the same from either end. */
static uint32_t line(struct koma *koma, const struct blit *blit) {
    struct target target = blitter_target(koma, blit);
    int32_t dx = blit->x2 - blit->x, dy = blit->y2 - blit->y;
    bool steep = magnitude(dy) > magnitude(dx), backward = (steep ? dy : dx) < 0;
    int32_t x = backward ? blit->x2 : blit->x, y = backward ? blit->y2 : blit->y;
    int32_t steps = magnitude(steep ? dy : dx), drift = (steep ? dx : dy) * (backward ? -1 : 1);
    for (int32_t n = 0, error = steps; n <= steps; n++) {
        if (x >= 0 && x < target.width && y >= 0 && y < target.height)
            target.pixels[y * target.stride + x] = blit->colour;
        error += 2 * magnitude(drift);
        int32_t aside = error >= 2 * steps ? sign(drift) : 0;
        if (aside) error -= 2 * steps;
        x += steep ? aside : 1;
        y += steep ? 1 : aside;
    }
    return steps + 1;
}

static struct corner corner_at(int16_t x, int16_t y) {
    return (struct corner){x * SUBPIXELS, y * SUBPIXELS};
}

static uint32_t triangle(struct koma *koma, const struct blit *blit) {
    struct target target = blitter_target(koma, blit);
    struct rows rows = triangle_rows(corner_at(blit->x, blit->y), corner_at(blit->x2, blit->y2),
                                     corner_at(blit->x3, blit->y3), target.width, target.height);
    uint32_t cost = TRIANGLE_T_STATES, pixels = 0;
    while (triangle_next_row(&rows)) {
        uint8_t *start = target.pixels + rows.y * target.stride + rows.left;
        __builtin_memset(start, blit->colour, rows.right - rows.left);
        pixels += rows.right - rows.left;
        cost += TRIANGLE_ROW_T_STATES;
    }
    return cost + pixel_t_states(pixels);
}

/* Steps along one axis at a time, so that it cannot slip through a diagonal wall. */
static uint32_t trace(const struct koma *koma, struct blit *blit, bool until_set) {
    int32_t x = blit->x, y = blit->y, last_x = x, last_y = y;
    int32_t dx = blit->x2 - x, dy = blit->y2 - y, steps = 0;
    int32_t lead = magnitude(dx) - magnitude(dy); /* above 0 while a step across is due first */
    uint32_t source = get_address(blit->source);
    uint8_t pixel, result;
    for (;; steps++) {
        bool inside = x >= 0 && x < blit->source_width && y >= 0 && y < blit->source_height;
        pixel = inside ? *bus_at(koma, source + (uint32_t)y * blit->source_stride + x) : 0;
        result = inside ? TRACE_HIT : TRACE_OUTSIDE;
        if (!inside || ((pixel & blit->trace_bits) != 0) == until_set) break;
        last_x = x, last_y = y;
        result = TRACE_REACHED;
        if (x == blit->x2 && y == blit->y2) break;
        if (lead > 0)
            x += sign(dx), lead -= 2 * magnitude(dy);
        else
            y += sign(dy), lead += 2 * magnitude(dx);
    }
    blit->result = result;
    blit->hit_x = x, blit->hit_y = y, blit->hit_pixel = pixel;
    blit->last_x = last_x, blit->last_y = last_y;
    return steps + 1;
}

static void select_image(struct koma *koma, struct blit *blit) {
    struct image image = *image_numbered(koma, blit->image_number);
    set_address(blit->source, get_address(image.pixels));
    blit->source_stride = blit->source_width = blit->width = image.width;
    blit->source_height = blit->height = image.height;
    blit->source_x = blit->source_y = 0;
}

static uint32_t run(struct koma *koma, uint8_t command) {
    struct blit *registers = REGISTERS(koma, blit, BLIT);
    const struct blit blit = *registers; /* a command may draw over its own arguments */
    uint8_t low = (uint8_t)blit.value, high = blit.value >> 8;
    switch (command & BLIT_COMMAND_BITS) {
    case BLIT_COPY: copy(koma, &blit); return pixel_t_states(byte_count(&blit));
    case BLIT_FILL: fill(koma, &blit, low, low); return pixel_t_states(byte_count(&blit));
    case BLIT_FILL_WORDS: fill(koma, &blit, low, high); return pixel_t_states(byte_count(&blit));
    case BLIT_RECTANGLE: return rectangle(koma, &blit);
    case BLIT_IMAGE: return blitter_image(koma, &blit, command);
    case BLIT_ROTATED: return blitter_rotated(koma, &blit, command);
    case BLIT_LINE: return line(koma, &blit);
    case BLIT_TRIANGLE: return triangle(koma, &blit);
    case BLIT_TRACE: return trace(koma, registers, true);
    case BLIT_TRACE_CLEAR: return trace(koma, registers, false);
    case BLIT_SELECT: select_image(koma, registers); return 0;
    default: return 0;
    }
}

uint32_t blitter_command(struct koma *koma, uint8_t command) {
    return BLIT_START_T_STATES + run(koma, command);
}
