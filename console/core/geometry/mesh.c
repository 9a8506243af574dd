/* Meshes and figures: transformed, clipped, culled and lit. */
#include "geometry/scene.h"

enum { VERTEX_T_STATES = 24, FACE_T_STATES = 12, CLIP_T_STATES = 48 };

/* Only what passes this many pixels from the centre is cut; the rest is left to the rows. */
#define GUARD 2048
#define PLANES 5
#define MAX_CORNERS 20 /* a cut adds at most half as many again, even after rounding */
#define CUT_BITS 24

/* Low bits: outside a plane that cuts. High bits: off one side of the screen. */
enum { NEEDS_CUTTING = (1 << PLANES) - 1 };

struct vertex {
    struct point world;
    struct spot spot; /* unless it needs cutting */
    uint16_t outside;
};

/* A face on its way to the screen. It is lit when a part of it first turns out to be seen. */
struct face {
    const struct vertex *corners[4];
    uint8_t ramp, shades, flags;
    int8_t lit_side;
    uint8_t colour;
};

static int64_t height_above(const struct scene *scene, int plane, struct seen p) {
    switch (plane) {
    case 0: return p.z - scene->near;
    case 1: return GUARD * p.z - p.x;
    case 2: return GUARD * p.z + p.x;
    case 3: return GUARD * p.z - p.y;
    default: return GUARD * p.z + p.y;
    }
}

static uint16_t sides_outside(const struct scene *scene, struct seen p) {
    int64_t x = p.x + scene->centre_x * p.z, y = p.y + scene->centre_y * p.z;
    int64_t right = scene->width * p.z, bottom = scene->height * p.z;
    uint16_t outside = ((x < 0) | (x > right) << 1 | (y < 0) << 2 | (y > bottom) << 3) << PLANES;
    for (int plane = 0; plane < PLANES; plane++)
        outside |= (height_above(scene, plane, p) < 0) << plane;
    return outside;
}

static int32_t on_screen(int32_t centre, int64_t across, int64_t z) {
    int64_t limit = GUARD * SUBPIXELS;
    return centre * SUBPIXELS + clamp(nearest_quotient(across * SUBPIXELS, z), -limit, limit);
}

static struct spot project(const struct scene *scene, struct seen p) {
    struct corner at = {on_screen(scene->centre_x, p.x, p.z), on_screen(scene->centre_y, p.y, p.z)};
    return (struct spot){at, nearness_at(p.z)};
}

static struct point shadow_of(const struct scene *scene, struct point p) {
    struct point light = scene->light.y > 0 ? scene->light : (struct point){0, 1, 0};
    int64_t height = p.y - scene->ground;
    return (struct point){bounded(p.x - height * light.x / light.y), scene->ground,
                          bounded(p.z - height * light.z / light.y)};
}

/* The normal is taken in the world, so a shade never depends on the camera. */
static uint8_t shade_of(struct point light, const struct face *face, int side) {
    struct point u = minus(face->corners[2]->world, face->corners[0]->world);
    struct point v = minus(face->corners[3]->world, face->corners[1]->world);
    struct point normal = direction_of((int64_t)u.y * v.z - (int64_t)u.z * v.y,
                                       (int64_t)u.z * v.x - (int64_t)u.x * v.z,
                                       (int64_t)u.x * v.y - (int64_t)u.y * v.x);
    return shade_for(side * dot(normal, light), face->shades);
}

static void fill(struct scene *scene, struct face *face, struct spot a, struct spot b,
                 struct spot c) {
    int side = -sign(triangle_area(a.at, b.at, c.at));
    if (!side || (side < 0 && !(face->flags & MODEL_MATERIAL_TWO_SIDED))) return;
    if (face->lit_side != side) {
        face->colour = face->ramp + (face->shades > 1 ? shade_of(scene->light, face, side) : 0);
        face->lit_side = side;
    }
    geometry_fill_triangle(scene, a, b, c, face->colour, face->flags);
}

/* Always measured from the inside point, so faces that share an edge cut it at the same place. */
static struct seen crossing(struct seen in, struct seen out, int64_t above, int64_t below) {
    int64_t share = above * (1 << CUT_BITS) / (above - below);
    return (struct seen){in.x + round_off((out.x - in.x) * share, CUT_BITS),
                         in.y + round_off((out.y - in.y) * share, CUT_BITS),
                         in.z + round_off((out.z - in.z) * share, CUT_BITS)};
}

static int cut(const struct scene *scene, int plane, struct seen *corners, int count) {
    struct seen kept[MAX_CORNERS];
    int total = 0;
    for (int n = 0; n < count; n++) {
        struct seen a = corners[n], b = corners[n + 1 < count ? n + 1 : 0];
        int64_t from = height_above(scene, plane, a), to = height_above(scene, plane, b);
        if (from >= 0) kept[total++] = a;
        if ((from < 0) != (to < 0))
            kept[total++] = from < 0 ? crossing(b, a, to, from) : crossing(a, b, from, to);
    }
    __builtin_memcpy(corners, kept, total * sizeof *kept);
    return total;
}

static void draw_triangle(struct scene *scene, struct face *face, const struct vertex *a,
                          const struct vertex *b, const struct vertex *c) {
    if (a->outside & b->outside & c->outside) return;
    if (!((a->outside | b->outside | c->outside) & NEEDS_CUTTING)) {
        fill(scene, face, a->spot, b->spot, c->spot);
        return;
    }
    scene->t_states += CLIP_T_STATES;
    struct seen corners[MAX_CORNERS] = {see(scene, a->world), see(scene, b->world),
                                         see(scene, c->world)};
    int count = 3;
    for (int plane = 0; plane < PLANES; plane++) count = cut(scene, plane, corners, count);
    struct spot spots[MAX_CORNERS];
    for (int n = 0; n < count; n++) {
        spots[n] = project(scene, corners[n]);
        if (n >= 2) fill(scene, face, spots[0], spots[n - 1], spots[n]);
    }
}

static void place_vertices(struct scene *scene, const struct subject *subject,
                           const struct model_vertex *stored, struct vertex *vertices) {
    struct matrix joints[MAX_JOINTS];
    int joint_count = geometry_pose(scene, subject, joints);
    for (int n = 0; n < subject->model.vertices; n++) {
        struct model_vertex v = stored[n];
        struct point world = transform(&joints[v.joint < joint_count ? v.joint : 0],
                                       model_point(&subject->model, v.x, v.y, v.z));
        if (subject->instance.flags & INSTANCE_SHADOW) world = shadow_of(scene, world);
        struct seen seen = see(scene, world);
        vertices[n] = (struct vertex){.world = world, .outside = sides_outside(scene, seen)};
        if (!(vertices[n].outside & NEEDS_CUTTING)) vertices[n].spot = project(scene, seen);
    }
    scene->t_states += subject->model.vertices * VERTEX_T_STATES;
}

static void draw_face(struct scene *scene, const struct subject *subject, struct model_face stored,
                      const struct vertex *vertices) {
    if (larger(larger(stored.a, stored.b), larger(stored.c, stored.d)) >= subject->model.vertices)
        return;
    struct model_material material = subject->materials[stored.material];
    uint8_t flags = subject->instance.flags & (INSTANCE_MESH | INSTANCE_DECAL);
    struct face face = {
        .corners = {&vertices[stored.a], &vertices[stored.b], &vertices[stored.c],
                    &vertices[stored.d]},
        .ramp = ramp_of(&subject->instance, material),
        .shades = material.shades,
        .flags = material.flags | flags,
    };
    if (subject->instance.flags & INSTANCE_SHADOW) {
        face.ramp = scene->shadow_colour;
        face.shades = 1;
        face.flags |= INSTANCE_DECAL;
    }
    draw_triangle(scene, &face, face.corners[0], face.corners[1], face.corners[2]);
    if (stored.c != stored.d)
        draw_triangle(scene, &face, face.corners[0], face.corners[2], face.corners[3]);
}

void geometry_draw_mesh(struct scene *scene, const struct subject *subject) {
    const struct model *model = &subject->model;
    const struct model_vertex *stored =
        (const struct model_vertex *)(subject->parts + model->joints * sizeof(struct model_joint));
    const struct model_face *faces = (const struct model_face *)(stored + model->vertices);
    struct vertex vertices[MAX_VERTICES];
    place_vertices(scene, subject, stored, vertices);
    scene->light = direction_of(scene->light.x, scene->light.y, scene->light.z);
    for (int n = 0; n < model->faces; n++) {
        if (scene->t_states + pixel_t_states(scene->pixels) > FRAME_T_STATES) break;
        scene->t_states += FACE_T_STATES;
        draw_face(scene, subject, faces[n], vertices);
    }
}
