/* Points and matrices. Space is right-handed, with y up. */
#ifndef KOMA_GEOMETRY_SPACE_H
#define KOMA_GEOMETRY_SPACE_H

#include "coprocessors_units.h"

#define UNIT 256
#define NORMAL_BITS 14
/* Every result is held within these, so that no product can overflow. */
#define FARTHEST ((1 << 25) - 1)
#define LARGEST_FACTOR (1 << 28)

/* In 256ths of a unit. */
struct point {
    int32_t x, y, z;
};

/* Three columns of 16.16 factors, and a fourth that is a point. */
struct matrix {
    int32_t rows[3][4];
};

#define IDENTITY ((struct matrix){{{TRIG_ONE, 0, 0, 0}, {0, TRIG_ONE, 0, 0}, {0, 0, TRIG_ONE, 0}}})

/* How an instance, the camera and the point all start. */
struct OVERLAY place {
    uint8_t position[3][3];
    uint16_t yaw, pitch, roll;
};

static inline int32_t bounded(int64_t coordinate) { return clamp(coordinate, -FARTHEST, FARTHEST); }

static inline struct point position_in(const struct place *place) {
    int32_t parts[3];
    for (int n = 0; n < 3; n++) parts[n] = (int32_t)(get_address(place->position[n]) << 8) >> 8;
    return (struct point){parts[0], parts[1], parts[2]};
}

static inline struct point minus(struct point a, struct point b) {
    return (struct point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline struct point column_of(const struct matrix *m, int n) {
    return (struct point){m->rows[0][n], m->rows[1][n], m->rows[2][n]};
}

static inline struct point origin_of(const struct matrix *m) { return column_of(m, 3); }

static inline int64_t dot(struct point a, struct point b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y + (int64_t)a.z * b.z;
}

static inline int64_t length_of(struct point p) { return square_root(dot(p, p)); }

/* Of length 2^NORMAL_BITS, or nothing. */
static inline struct point direction_of(int64_t x, int64_t y, int64_t z) {
    uint64_t bits = magnitude(x) | magnitude(y) | magnitude(z);
    if (!bits) return (struct point){0, 0, 0};
    int64_t up = (int64_t)1 << (__builtin_clzll(bits) - 2);
    struct point p = {x * up >> 42, y * up >> 42, z * up >> 42};
    int64_t length = length_of(p), one = 1 << NORMAL_BITS;
    return (struct point){p.x * one / length, p.y * one / length, p.z * one / length};
}

static inline int64_t row_times(const int32_t row[4], struct point p) {
    return round_off(dot((struct point){row[0], row[1], row[2]}, p), TRIG_BITS);
}

static inline struct point transform(const struct matrix *m, struct point p) {
    return (struct point){bounded(row_times(m->rows[0], p) + m->rows[0][3]),
                          bounded(row_times(m->rows[1], p) + m->rows[1][3]),
                          bounded(row_times(m->rows[2], p) + m->rows[2][3])};
}

/* A world direction along the matrix's own axes. */
static inline struct point along_axes(const struct matrix *m, struct point p) {
    return (struct point){bounded(round_off(dot(column_of(m, 0), p), TRIG_BITS)),
                          bounded(round_off(dot(column_of(m, 1), p), TRIG_BITS)),
                          bounded(round_off(dot(column_of(m, 2), p), TRIG_BITS))};
}

static inline void translate(struct matrix *m, struct point by) {
    struct point origin = transform(m, by);
    m->rows[0][3] = origin.x, m->rows[1][3] = origin.y, m->rows[2][3] = origin.z;
}

static inline int32_t bounded_factor(int64_t factor) {
    return clamp(factor, -LARGEST_FACTOR, LARGEST_FACTOR);
}

/* Turns axis `from` toward axis `to`. */
static inline void turn_axes(struct matrix *m, int from, int to, uint16_t angle) {
    if (!angle) return;
    int64_t sin = fine_sine(angle), cos = fine_cosine(angle);
    for (int n = 0; n < 3; n++) {
        int64_t a = m->rows[n][from], b = m->rows[n][to];
        m->rows[n][from] = bounded_factor(round_off(a * cos + b * sin, TRIG_BITS));
        m->rows[n][to] = bounded_factor(round_off(b * cos - a * sin, TRIG_BITS));
    }
}

static inline void rotate(struct matrix *m, uint16_t yaw, uint16_t pitch, uint16_t roll) {
    turn_axes(m, 2, 0, yaw);
    turn_axes(m, 1, 2, pitch);
    turn_axes(m, 0, 1, roll);
}

static inline void stretch_axis(struct matrix *m, int axis, int64_t scale) {
    for (int n = 0; n < 3; n++)
        m->rows[n][axis] = bounded_factor(round_off(m->rows[n][axis] * scale, 8));
}

/* A length as the matrix's most stretched axis makes it. */
static inline int32_t stretched(const struct matrix *m, int64_t length) {
    int64_t most = 0;
    for (int n = 0; n < 3; n++) most = larger(most, dot(column_of(m, n), column_of(m, n)));
    return bounded(round_off(length * square_root(most), TRIG_BITS));
}

#endif
