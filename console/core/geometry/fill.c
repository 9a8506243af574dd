/* Pixels, through the depth buffer.
 *
 * A depth is nearness as a tiny floating-point number: four bits of exponent over twelve of
 * fraction. Greater is nearer and 0 is empty. Two surfaces are told apart at one part in 4,096 of
 * their distance, however far off they are.
 */
#include "geometry/scene.h"
#include "vectors.h"

enum {
    LANES = 8,
    FINE_BITS = 20,                    /* of nearness, while it is stepped across a triangle */
    LOWEST_EXPONENT = 15 + FINE_BITS,  /* of the nearness of the farthest point */
    DEPTH_BITS = 12,                   /* in an octave of depth */
    STEP_BITS = 15,                    /* of depth, while it is stepped along a row */
    DECAL_LEAD = 12,                   /* by which a decal wins */
    TRIANGLE_T_STATES = 12,
    ROW_T_STATES = 1,
};

typedef uint16_t depth __attribute__((aligned(1), may_alias));

/* A row, and how to draw on it. */
struct pen {
    uint8_t *pixels;
    depth *depths;
    bool keeps_depth;
    uint32_t lead;
    uint8_t gaps; /* pixel x is left out if bit x % 2 is set */
};

static struct pen pen_on_row(const struct scene *scene, int32_t y, uint8_t flags) {
    static const uint16_t empty[LARGEST_VIEW];
    int32_t start = y * scene->target.stride;
    return (struct pen){
        .pixels = scene->target.pixels + start,
        .depths = scene->depths ? (depth *)scene->depths + start : (depth *)empty,
        .keeps_depth = scene->depths && !(flags & INSTANCE_DECAL),
        .lead = flags & INSTANCE_DECAL ? DECAL_LEAD << STEP_BITS : 0,
        .gaps = flags & INSTANCE_MESH ? 2 >> (y & 1) : 0,
    };
}

static int exponent_of(int64_t nearness) { return 63 - __builtin_clzll(nearness); }

static uint32_t fine_depth(int64_t nearness) {
    int exponent = exponent_of(nearness);
    uint32_t octaves = (uint32_t)(exponent - LOWEST_EXPONENT - 1) << (DEPTH_BITS + STEP_BITS);
    return octaves + (uint32_t)(nearness >> (exponent - DEPTH_BITS - STEP_BITS));
}

static inline void put(struct pen pen, int32_t x, uint8_t colour, uint16_t here) {
    if (here < pen.depths[x] || pen.gaps >> (x & 1) & 1) return;
    pen.pixels[x] = colour;
    if (pen.keeps_depth) pen.depths[x] = here;
}

static inline void fill_run(struct pen pen, int32_t x, int32_t end, uint8_t colour, uint32_t at,
                            uint32_t step) {
    if (x + LANES <= end) {
        u32x8 lanes = at + (u32x8){0, 1, 2, 3, 4, 5, 6, 7} * step;
        uint16_t gaps = pen.gaps * 5 >> (x & 1);
        u16x8 drawn = (u16x8)(((u16x8){1, 2, 1, 2, 1, 2, 1, 2} & gaps) == 0);
        for (; x + LANES <= end; x += LANES, lanes += LANES * step, at += LANES * step) {
            u16x8 here = __builtin_convertvector(lanes >> STEP_BITS, u16x8);
            u16x8 there = AT(u16x8, pen.depths + x), wins = (u16x8)(here >= there) & drawn;
            u8x8 under = AT(u8x8, pen.pixels + x), covers = __builtin_convertvector(wins, u8x8);
            if (pen.keeps_depth) AT(u16x8, pen.depths + x) = there ^ ((there ^ here) & wins);
            AT(u8x8, pen.pixels + x) = under ^ ((under ^ colour) & covers);
        }
    }
    for (; x < end; x++, at += step) put(pen, x, colour, at >> STEP_BITS);
}

/* Within an octave depth changes evenly, so a span is filled an octave at a time. */
static void fill_span(struct pen pen, int32_t x, int32_t end, uint8_t colour, int64_t nearness,
                      int64_t slope) {
    while (x < end) {
        nearness = larger(nearness, (int64_t)1 << LOWEST_EXPONENT);
        int exponent = exponent_of(nearness);
        int64_t octave = (int64_t)1 << exponent, count = end - x;
        int64_t room = slope < 0 ? nearness - octave : 2 * octave - 1 - nearness;
        if (magnitude(slope) * (count - 1) > room) count = room / magnitude(slope) + 1;
        uint32_t step = (uint32_t)(slope >> (exponent - DEPTH_BITS - STEP_BITS));
        /* The step is rounded down, so start high enough that no row can fall below 0. */
        fill_run(pen, x, x + count, colour, fine_depth(nearness) + pen.lead + LARGEST_VIEW, step);
        x += count;
        nearness += slope * count;
    }
}

/* With FINE_BITS of fraction. A sliver's may wrap, and the sums it goes into still come right. */
static uint64_t gradient(int64_t rise, int64_t area) {
    return ((uint64_t)(rise / area) << FINE_BITS) + rise % area * (1 << FINE_BITS) / area;
}

void geometry_fill_triangle(struct scene *scene, struct spot a, struct spot b, struct spot c,
                            uint8_t colour, uint8_t flags) {
    int64_t area = triangle_area(a.at, b.at, c.at);
    int64_t to_b = b.nearness - a.nearness, to_c = c.nearness - a.nearness;
    uint64_t across = gradient(to_b * (c.at.y - a.at.y) - to_c * (b.at.y - a.at.y), area);
    uint64_t down = gradient(to_c * (b.at.x - a.at.x) - to_b * (c.at.x - a.at.x), area);
    uint64_t at_first_pixel = ((uint64_t)a.nearness << FINE_BITS) +
                              across * (SUBPIXELS / 2 - a.at.x) + down * (SUBPIXELS / 2 - a.at.y);
    /* No span of two pixels or more is steeper than this. */
    int64_t steepest = (int64_t)1 << (30 + FINE_BITS);
    int64_t slope = clamp((int64_t)(across * SUBPIXELS), -steepest, steepest);
    struct rows rows = triangle_rows(a.at, b.at, c.at, scene->target.width, scene->target.height);
    scene->t_states += TRIANGLE_T_STATES;
    while (triangle_next_row(&rows)) {
        uint64_t nearness = at_first_pixel + (across * rows.left + down * rows.y) * SUBPIXELS;
        fill_span(pen_on_row(scene, rows.y, flags), rows.left, rows.right, colour,
                  (int64_t)nearness, slope);
        scene->t_states += ROW_T_STATES;
        scene->pixels += rows.right - rows.left;
    }
}

void geometry_fill_row(struct scene *scene, int32_t left, int32_t y, const uint8_t *colours,
                       int32_t count, int32_t nearness, uint8_t flags) {
    struct pen pen = pen_on_row(scene, y, flags);
    uint16_t here = (fine_depth((int64_t)nearness << FINE_BITS) + pen.lead) >> STEP_BITS;
    for (int32_t n = 0; n < count; n++)
        if (colours[n]) put(pen, left + n, colours[n], here);
    scene->t_states += ROW_T_STATES;
    scene->pixels += 2 * count;
}
