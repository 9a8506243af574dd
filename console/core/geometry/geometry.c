/* The geometry unit's commands: the matrix stack, the camera, and what is in view. */
#include "geometry/scene.h"

enum { START_T_STATES = 48, LONGEST_FOCAL = 4095, NEAREST = 4 };

static struct matrix current_matrix(const struct geometry_stack *stack) {
    const int32_t(*stored)[4] = stack->matrices[stack->top % MAX_MATRICES];
    struct matrix m = IDENTITY;
    for (int row = 0; row < 3; row++)
        for (int n = 0; n < 4; n++) {
            int64_t part = (int64_t)m.rows[row][n] + stored[row][n];
            m.rows[row][n] = n < 3 ? bounded_factor(part) : bounded(part);
        }
    return m;
}

static void keep_matrix(struct geometry_stack *stack, const struct matrix *m) {
    stack->top %= MAX_MATRICES;
    for (int row = 0; row < 3; row++)
        for (int n = 0; n < 4; n++)
            stack->matrices[stack->top][row][n] = m->rows[row][n] - IDENTITY.rows[row][n];
}

static void enter_place(struct matrix *m, const struct place *place) {
    translate(m, position_in(place));
    rotate(m, place->yaw, place->pitch, place->roll);
}

static void set_position(struct place *place, struct point p) {
    const int32_t parts[] = {p.x, p.y, p.z};
    for (int n = 0; n < 3; n++)
        set_address(place->position[n], clamp(parts[n], INT16_MIN * UNIT, INT16_MAX * UNIT));
}

static struct scene scene_from(struct koma *koma, const struct geometry *registers) {
    struct scene scene = {
        .koma = koma,
        .camera = IDENTITY,
        .width = smaller(registers->width, LARGEST_VIEW),
        .height = smaller(registers->height, LARGEST_VIEW),
        .centre_x = clamp(registers->centre_x, -LARGEST_VIEW, LARGEST_VIEW),
        .centre_y = clamp(registers->centre_y, -LARGEST_VIEW, LARGEST_VIEW),
        .focal = clamp(registers->focal, 1, LONGEST_FOCAL),
        .near = larger(registers->near, NEAREST) * UNIT,
        .ground = registers->ground * UNIT,
        .light = {registers->light_x, registers->light_y, registers->light_z},
        .shadow_colour = registers->shadow_colour,
        .t_states = START_T_STATES,
    };
    enter_place(&scene.camera, REGISTERS(koma, place, GEOMETRY_CAMERA_X_FRACTION));
    scene.target = target_at(koma, get_address(registers->target), registers->stride, scene.width,
                             scene.height);
    if (get_address(registers->depths)) {
        struct target depths = target_at(koma, get_address(registers->depths),
                                         2 * registers->stride, 2 * scene.width, scene.height);
        scene.depths = depths.pixels;
        scene.target.height = smaller(scene.target.height, depths.height);
    }
    return scene;
}

static struct subject subject_from(const struct koma *koma, uint16_t address, struct matrix outer) {
    struct subject subject = {.matrix = outer};
    cpu_read(koma, address, &subject.instance, sizeof subject.instance);
    enter_place(&subject.matrix, (const struct place *)&subject.instance);
    for (int axis = 0; axis < 3 && subject.instance.scale; axis++)
        stretch_axis(&subject.matrix, axis, subject.instance.scale);
    if (!get_address(subject.instance.model)) return subject;

    const struct model *stored =
        (const struct model *)bus_at(koma, get_address(subject.instance.model));
    struct model *model = &subject.model;
    *model = *stored;
    model->joints = smaller(model->joints, MAX_JOINTS);
    model->vertices = smaller(model->vertices, MAX_VERTICES);
    model->faces = smaller(model->faces, MAX_FACES);
    subject.materials = (const struct model_material *)(stored + 1);
    subject.parts = (const uint8_t *)(subject.materials + model->materials);
    return subject;
}

static void clear(struct scene *scene, uint8_t colour) {
    struct target target = scene->target;
    for (int32_t y = 0; y < target.height; y++) {
        __builtin_memset(target.pixels + y * target.stride, colour, target.width);
        if (scene->depths)
            __builtin_memset(scene->depths + 2 * y * target.stride, 0, 2 * target.width);
    }
    scene->t_states += target.height;
    scene->pixels += target.width * target.height;
}

struct sphere {
    struct seen centre;
    int64_t radius;
};

static struct sphere sphere_round(struct koma *koma, const struct scene *scene,
                                  const struct subject *subject) {
    const struct model *model = &subject->model;
    struct point centre = {model->x * UNIT, model->y * UNIT, model->z * UNIT};
    int64_t radius = model->radius;
    if (!subject->materials) {
        const struct image *image = image_numbered(koma, subject->instance.image);
        int32_t across = larger(image->pivot_x, image->width - image->pivot_x);
        int32_t down = larger(image->pivot_y, image->height - image->pivot_y);
        radius = length_of((struct point){across, down, 0});
    } else if (model->joints || model->kind & MODEL_BILLBOARD) {
        struct point move = geometry_root_move(koma, &subject->instance);
        centre = (struct point){centre.x + move.x, centre.y + move.y, centre.z + move.z};
    }
    return (struct sphere){see(scene, transform(&subject->matrix, centre)),
                           stretched(&subject->matrix, radius * UNIT)};
}

/* Whether it is wholly past the side of the view that lies `edge` pixels from the centre. */
static bool beyond(const struct scene *scene, struct sphere sphere, int64_t across, int32_t edge) {
    int64_t slant = length_of((struct point){scene->focal, edge, 0}) + 1;
    return across - edge * sphere.centre.z > sphere.radius * slant;
}

static bool in_view(const struct scene *scene, struct sphere sphere) {
    struct seen p = sphere.centre;
    return p.z + sphere.radius >= scene->near && !beyond(scene, sphere, -p.x, scene->centre_x) &&
           !beyond(scene, sphere, p.x, scene->width - scene->centre_x) &&
           !beyond(scene, sphere, -p.y, scene->centre_y) &&
           !beyond(scene, sphere, p.y, scene->height - scene->centre_y);
}

static void report(const struct scene *scene, struct sphere sphere, struct geometry *registers) {
    int64_t z = larger(sphere.centre.z, scene->near);
    registers->visible = in_view(scene, sphere);
    registers->screen_x = clamp_to_word(scene->centre_x + floor_divide(sphere.centre.x, z));
    registers->screen_y = clamp_to_word(scene->centre_y + floor_divide(sphere.centre.y, z));
    registers->distance = clamp(sphere.centre.z / UNIT, 0, UINT16_MAX);
    int64_t size = sphere.radius * scene->focal * SCALE_ONE / z;
    registers->size = registers->visible ? smaller(size, UINT16_MAX) : 0;
}

static void draw(struct koma *koma, struct scene *scene, const struct subject *subject,
                 struct geometry *registers) {
    bool shadow = subject->instance.flags & INSTANCE_SHADOW;
    scene->t_states += START_T_STATES;
    if (!subject->materials && !subject->instance.image) return;
    if (!shadow && !in_view(scene, sphere_round(koma, scene, subject))) return;
    registers->vertices += subject->materials ? subject->model.vertices : 1;
    if (!subject->materials)
        geometry_draw_image(scene, subject, *image_numbered(koma, subject->instance.image));
    else if (subject->model.kind & MODEL_BILLBOARD)
        geometry_draw_billboard(scene, subject);
    else
        geometry_draw_mesh(scene, subject);
}

static void look_at(struct place *camera, struct point point) {
    struct point way = minus(point, position_in(camera));
    if (way.x || way.z) camera->yaw = fine_angle_of(way.z, way.x);
    camera->pitch = fine_angle_of(length_of((struct point){way.x, 0, way.z}), -way.y);
}

static void orbit(struct place *camera, struct point point, int32_t radius) {
    struct matrix m = IDENTITY;
    translate(&m, point);
    rotate(&m, camera->yaw, camera->pitch, 0);
    set_position(camera, transform(&m, (struct point){0, 0, -radius * UNIT}));
}

static struct matrix joint_matrix(struct scene *scene, const struct subject *subject, int joint) {
    struct matrix joints[MAX_JOINTS];
    return joint < geometry_pose(scene, subject, joints) ? joints[joint] : subject->matrix;
}

uint32_t geometry_command(struct koma *koma, uint8_t command) {
    struct geometry *registers = REGISTERS(koma, geometry, GEOMETRY);
    struct place *camera = REGISTERS(koma, place, GEOMETRY_CAMERA_X_FRACTION);
    struct place *given = REGISTERS(koma, place, GEOMETRY_X_FRACTION);
    struct geometry_stack *stack = &koma->chips.geometry;
    struct matrix matrix = current_matrix(stack);
    struct scene scene = scene_from(koma, registers);
    struct subject subject = subject_from(koma, registers->instance, matrix);
    struct point point = transform(&matrix, position_in(given));
    switch (command) {
    case GEOMETRY_CLEAR:
        registers->vertices = 0;
        clear(&scene, registers->clear_colour);
        break;
    case GEOMETRY_DRAW: draw(koma, &scene, &subject, registers); break;
    case GEOMETRY_TEST: report(&scene, sphere_round(koma, &scene, &subject), registers); break;
    case GEOMETRY_PROJECT: {
        struct sphere sphere = {see(&scene, point), stretched(&matrix, registers->radius * UNIT)};
        report(&scene, sphere, registers);
        break;
    }
    case GEOMETRY_LOOK_AT: look_at(camera, point); break;
    case GEOMETRY_ORBIT: orbit(camera, point, registers->radius); break;
    case GEOMETRY_IDENTITY: matrix = IDENTITY; break;
    case GEOMETRY_PUSH: stack->top++; break;
    case GEOMETRY_POP:
        stack->top--;
        matrix = current_matrix(stack);
        break;
    case GEOMETRY_TRANSLATE: translate(&matrix, position_in(given)); break;
    case GEOMETRY_ROTATE: rotate(&matrix, given->yaw, given->pitch, given->roll); break;
    case GEOMETRY_SCALE:
        stretch_axis(&matrix, 0, registers->scale_x);
        stretch_axis(&matrix, 1, registers->scale_y);
        stretch_axis(&matrix, 2, registers->scale_z);
        break;
    case GEOMETRY_ENTER: matrix = subject.matrix; break;
    case GEOMETRY_ENTER_JOINT: matrix = joint_matrix(&scene, &subject, registers->joint); break;
    case GEOMETRY_LOCATE: set_position(given, point); break;
    }
    keep_matrix(stack, &matrix);
    return scene.t_states + pixel_t_states(scene.pixels);
}
