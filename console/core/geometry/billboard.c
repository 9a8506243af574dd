/* Pictures that face the camera: an image, or a figure drawn beforehand from several sides. */
#include "geometry/scene.h"

enum { PICTURE_T_STATES = 48, MATERIAL_T_STATES = 4 };

/* Where a picture falls along one axis: at least one pixel, so that a far ball still shows. */
struct extent {
    int64_t start, size;
    int32_t first, end; /* the part on the target */
    uint32_t step;      /* through the picture, 16.16 */
};

/* `at` and `pixel` are as in `struct seen`: the pivot's place and the size of a picture's pixel. */
static struct extent extent_of(int32_t centre, int64_t at, int64_t pixel, int64_t z, int32_t pivot,
                               int32_t pixels, int32_t limit) {
    int64_t size = larger(nearest_quotient(pixels * pixel, z), 1);
    int64_t twice_middle = 2 * at + (pixels - 2 * pivot) * pixel;
    int64_t start = centre + floor_divide(twice_middle - size * z + z, 2 * z);
    return (struct extent){start, size, clamp(start, 0, limit), clamp(start + size, 0, limit),
                           (int64_t)pixels * TRIG_ONE / size};
}

static uint32_t sampled(struct extent extent, int32_t at) {
    return ((at - extent.start) * extent.step + extent.step / 2) >> TRIG_BITS;
}

/* The picture's pixels are `wide` by `tall` in the world, and `colours` says what each becomes. */
static void draw_picture(struct scene *scene, const struct subject *subject, struct image image,
                         int64_t wide, int64_t tall, const uint8_t colours[256]) {
    struct seen p = see(scene, origin_of(&subject->matrix));
    int32_t width = smaller(image.width, MAX_IMAGE_SIZE);
    int32_t height = smaller(image.height, MAX_IMAGE_SIZE);
    scene->t_states += PICTURE_T_STATES;
    if (p.z < scene->near || !width || !height || subject->instance.flags & INSTANCE_SHADOW) return;
    struct extent across = extent_of(scene->centre_x, p.x, wide * scene->focal, p.z, image.pivot_x,
                                     width, scene->target.width);
    struct extent down = extent_of(scene->centre_y, p.y, tall * scene->focal, p.z, image.pivot_y,
                                   height, scene->target.height);
    int32_t count = across.end - across.first, nearness = nearness_at(p.z);
    for (int32_t y = down.first; y < down.end && count; y++) {
        const uint8_t *pixels =
            bus_at(scene->koma, get_address(image.pixels) + sampled(down, y) * width);
        uint8_t row[LARGEST_VIEW];
        for (int32_t n = 0; n < count; n++)
            row[n] = colours[pixels[sampled(across, across.first + n)]];
        geometry_fill_row(scene, across.first, y, row, count, nearness, subject->instance.flags);
    }
}

void geometry_draw_image(struct scene *scene, const struct subject *subject, struct image image) {
    uint8_t colours[256], tint = subject->instance.tint;
    for (int n = 0; n < 256; n++) colours[n] = n && tint ? tint : n;
    int64_t pixel = stretched(&subject->matrix, UNIT);
    draw_picture(scene, subject, image, pixel, pixel, colours);
}

/* The pictures of the instance's motion, or else of the rest pose. */
static struct model_run run_for(struct scene *scene, const struct subject *subject,
                                const struct model_run *runs, int count) {
    scene->t_states += count;
    for (int n = 1; n < count; n++)
        if (get_address(runs[n].motion) == get_address(subject->instance.motion)) return runs[n];
    return runs[0];
}

/* A loop's last pose comes a step before its end; any other motion's is at its end. */
static uint32_t nearest_pose(struct progress progress, uint32_t poses) {
    if (!progress.length || !poses) return 0;
    int64_t gaps = progress.loops ? poses : poses - 1;
    return nearest_quotient(progress.time * gaps, progress.length) % poses;
}

static uint32_t nearest_direction(const struct scene *scene, const struct matrix *matrix,
                                  uint32_t directions) {
    struct point viewer = along_axes(matrix, minus(origin_of(&scene->camera), origin_of(matrix)));
    return round_off(fine_angle_of(viewer.z, viewer.x) * directions, 16) % directions;
}

/* Lights each material for each way that it may face, as the figure itself would be lit. */
static void choose_colours(struct scene *scene, const struct subject *subject,
                           const struct model_normal *normals, uint8_t colours[256]) {
    struct point viewer = minus(origin_of(&scene->camera), origin_of(&subject->matrix));
    struct matrix facing = IDENTITY;
    rotate(&facing, fine_angle_of(viewer.z, viewer.x), 0, 0);
    struct point light =
        along_axes(&facing, direction_of(scene->light.x, scene->light.y, scene->light.z));
    int count = smaller(subject->model.materials, 255 / SHEET_NORMALS);
    for (int way = 0; way < SHEET_NORMALS; way++) {
        struct point normal = {normals[way].x, normals[way].y, normals[way].z};
        int64_t lit = dot(normal, light) * (1 << NORMAL_BITS) / INT8_MAX;
        for (int n = 0; n < count; n++) {
            struct model_material material = subject->materials[n];
            colours[1 + SHEET_NORMALS * n + way] =
                ramp_of(&subject->instance, material) + shade_for(lit, material.shades);
        }
    }
    scene->t_states += count * MATERIAL_T_STATES;
}

void geometry_draw_billboard(struct scene *scene, const struct subject *subject) {
    const struct model_sheet *sheet = (const struct model_sheet *)subject->parts;
    const struct model_normal *normals = (const struct model_normal *)(sheet + 1);
    const struct model_run *runs = (const struct model_run *)(normals + SHEET_NORMALS);
    struct model_run run = run_for(scene, subject, runs, sheet->runs);
    uint32_t directions = larger(sheet->directions, 1);
    uint32_t pose = nearest_pose(geometry_progress(scene->koma, &subject->instance), run.poses);
    uint32_t number = pose * directions + nearest_direction(scene, &subject->matrix, directions);
    uint32_t base = (const uint8_t *)runs - scene->koma->bus;
    uint32_t address = base + get_address(run.images) + number * sizeof(struct image);
    struct image image = *(const struct image *)bus_at(scene->koma, address);
    set_address(image.pixels, base + get_address(image.pixels));

    uint8_t colours[256] = {0};
    choose_colours(scene, subject, normals, colours);
    /* From above, a figure looks shorter; so must its picture, or it would jump at the change. */
    int64_t wide = stretched(&subject->matrix, sheet->pixel_size);
    struct point up = along_axes(&scene->camera, (struct point){0, TRIG_ONE, 0});
    int64_t upright = larger(length_of((struct point){up.x, up.y, 0}), TRIG_ONE / 2);
    draw_picture(scene, subject, image, wide, round_off(wide * upright, TRIG_BITS), colours);
}
