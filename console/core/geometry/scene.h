/* What the geometry unit's files share during one command. */
#ifndef KOMA_GEOMETRY_SCENE_H
#define KOMA_GEOMETRY_SCENE_H

#include "blitter/triangle.h"
#include "geometry/space.h"

enum { LARGEST_VIEW = 1024 };

/* The registers, checked and copied, since a command may draw over them. */
struct scene {
    const struct koma *koma;
    struct target target;
    uint8_t *depths; /* null for none */
    struct matrix camera;
    int32_t width, height, centre_x, centre_y, focal;
    int32_t near, ground; /* in 256ths of a unit */
    struct point light;
    uint8_t shadow_colour;
    uint32_t t_states, pixels; /* the work so far */
};

/* A point before the camera. On the screen it lies (x / z, y / z) pixels from the centre. */
struct seen {
    int64_t x, y, z;
};

/* A point on the screen. Nearness, 2^40 / z, changes evenly across a triangle. */
struct spot {
    struct corner at;
    int32_t nearness;
};

/* An instance, its model, and the matrix from the model to the world. */
struct subject {
    struct instance instance;
    struct model model;
    const struct model_material *materials;
    const uint8_t *parts; /* what follows the materials */
    struct matrix matrix;
};

static inline struct seen see(const struct scene *scene, struct point world) {
    struct point p = along_axes(&scene->camera, minus(world, origin_of(&scene->camera)));
    return (struct seen){(int64_t)-p.x * scene->focal, (int64_t)-p.y * scene->focal, p.z};
}

static inline int32_t nearness_at(int64_t z) { return ((int64_t)1 << 40) / z; }

static inline struct point model_point(const struct model *model, int32_t x, int32_t y, int32_t z) {
    int32_t step = UNIT >> smaller(model->fraction_bits, 8);
    return (struct point){x * step, y * step, z * step};
}

static inline uint8_t ramp_of(const struct instance *instance, struct model_material material) {
    const uint8_t swaps[] = {0, instance->ramp_1, instance->ramp_2, instance->ramp_3,
                             instance->ramp_4};
    uint8_t swap = material.slot < sizeof swaps ? swaps[material.slot] : 0;
    return instance->tint ? instance->tint : swap ? swap : material.ramp;
}

/* `facing` is the dot product of two directions. Shades are spread evenly over its range. */
static inline uint8_t shade_for(int64_t facing, uint8_t shades) {
    int64_t one = (int64_t)1 << 2 * NORMAL_BITS;
    return shades ? clamp((facing + one) * shades / (2 * one), 0, shades - 1) : 0;
}

/* geometry/pose.c. Times are in 256ths of a frame. */
struct progress {
    uint32_t time, length;
    bool loops;
};
struct progress geometry_progress(const struct koma *koma, const struct instance *instance);
struct point geometry_root_move(const struct koma *koma, const struct instance *instance);
/* Fills in each joint's matrix and returns how many. A mesh has one: its own. */
int geometry_pose(struct scene *scene, const struct subject *subject,
                  struct matrix joints[MAX_JOINTS]);

/* geometry/mesh.c and geometry/billboard.c */
void geometry_draw_mesh(struct scene *scene, const struct subject *subject);
void geometry_draw_billboard(struct scene *scene, const struct subject *subject);
void geometry_draw_image(struct scene *scene, const struct subject *subject, struct image image);

/* geometry/fill.c. `flags` are an instance's. */
void geometry_fill_triangle(struct scene *scene, struct spot a, struct spot b, struct spot c,
                            uint8_t colour, uint8_t flags);
/* Part of a row, all at one depth. Colour 0 is not drawn. */
void geometry_fill_row(struct scene *scene, int32_t left, int32_t y, const uint8_t *colours,
                       int32_t count, int32_t nearness, uint8_t flags);

#endif
