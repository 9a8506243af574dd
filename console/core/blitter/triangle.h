/* Which pixels a triangle covers, row by row. The blitter and the geometry unit share this rule.
 *
 * A pixel is covered when its centre is inside, or on a top or left edge. Edges are followed in
 * exact integers, so triangles that share an edge leave no gap and no overlap.
 */
#ifndef KOMA_BLITTER_TRIANGLE_H
#define KOMA_BLITTER_TRIANGLE_H

#include "integers.h"

enum { SUBPIXELS = 256 };

/* In 256ths of a pixel, within 2^24 either way. Pixel (0, 0) has its centre at (128, 128). */
struct corner {
    int32_t x, y;
};

/* On this row, `x` is the first pixel whose centre is not left of the edge. */
struct edge {
    int64_t x, error, x_step, error_step, divisor;
};

struct rows {
    int32_t y, left, right; /* the row just found: pixels from left up to, not including, right */
    int32_t middle_y, end_y, width;
    bool long_on_left;
    struct corner middle, bottom;
    struct edge long_edge, short_edge;
};

/* Twice the area; positive when the corners run clockwise on the screen. */
static inline int64_t triangle_area(struct corner a, struct corner b, struct corner c) {
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
}

static inline int32_t first_row_from(int32_t y) { return (y + SUBPIXELS / 2 - 1) >> 8; }

static inline struct edge edge_on_row(struct corner top, struct corner bottom, int32_t row) {
    int64_t dx = bottom.x - top.x, dy = bottom.y - top.y, divisor = dy * SUBPIXELS;
    int64_t below_top = row * SUBPIXELS + SUBPIXELS / 2 - top.y;
    int64_t crossing = (top.x - SUBPIXELS / 2) * dy + below_top * dx + divisor - 1;
    int64_t x = floor_divide(crossing, divisor), x_step = floor_divide(dx, dy);
    int64_t error_step = (dx - x_step * dy) * SUBPIXELS;
    return (struct edge){x, crossing - x * divisor, x_step, error_step, divisor};
}

static inline void edge_step(struct edge *edge) {
    edge->error += edge->error_step;
    bool carry = edge->error >= edge->divisor;
    edge->x += edge->x_step + carry;
    edge->error -= carry ? edge->divisor : 0;
}

static inline void order_corners(struct corner *upper, struct corner *lower) {
    if (upper->y > lower->y) {
        struct corner was_upper = *upper;
        *upper = *lower;
        *lower = was_upper;
    }
}

/* Starts on the part of a triangle that lies in a bitmap of this size. */
static inline struct rows triangle_rows(struct corner a, struct corner b, struct corner c,
                                        int width, int height) {
    order_corners(&a, &b);
    order_corners(&b, &c);
    order_corners(&a, &b);
    int32_t first = clamp(first_row_from(a.y), 0, height);
    struct rows rows = {
        .y = first - 1,
        .middle_y = clamp(first_row_from(b.y), 0, height),
        .end_y = clamp(first_row_from(c.y), 0, height),
        .width = width,
        .long_on_left = triangle_area(a, b, c) > 0,
        .middle = b,
        .bottom = c,
    };
    if (first < rows.end_y) rows.long_edge = edge_on_row(a, c, first);
    if (first < rows.middle_y) rows.short_edge = edge_on_row(a, b, first);
    return rows;
}

/* Moves to the next row, which may be empty; false after the last. */
static inline bool triangle_next_row(struct rows *rows) {
    if (++rows->y >= rows->end_y) return false;
    if (rows->y == rows->middle_y)
        rows->short_edge = edge_on_row(rows->middle, rows->bottom, rows->y);
    int64_t along = rows->long_edge.x, across = rows->short_edge.x;
    rows->left = clamp(rows->long_on_left ? along : across, 0, rows->width);
    rows->right = clamp(rows->long_on_left ? across : along, rows->left, rows->width);
    edge_step(&rows->long_edge);
    edge_step(&rows->short_edge);
    return true;
}

#endif
