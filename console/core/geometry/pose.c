/* Where a figure's joints are: between two keys of a motion, and between two motions. */
#include "geometry/scene.h"

enum { JOINT_T_STATES = 24, KEY_STEP = 16 };

/* A moment of a motion: `share` is how far it is from one key to the next, of TRIG_ONE. */
struct moment {
    const struct model_key *before, *after;
    int32_t share, joints;
    struct progress progress;
};

static struct moment moment_of(const struct koma *koma, const uint8_t motion[3], uint8_t fraction,
                               uint16_t frame) {
    static const struct model_key rest;
    uint32_t address = get_address(motion), time = frame << 8 | fraction;
    struct model_motion head = *(const struct model_motion *)bus_at(koma, address);
    if (!address || !head.keys) return (struct moment){.before = &rest, .after = &rest};

    uint32_t size = sizeof(struct model_key) + head.joints * sizeof(struct model_turn);
#define KEY(n) ((const struct model_key *)bus_at(koma, address + sizeof head + (n) * size))
    uint32_t low = 0, high = head.keys - 1, length = KEY(high)->frame << 8;
    time = head.loops && length ? time % length : smaller(time, length);
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        if (KEY(middle)->frame <= time >> 8)
            low = middle;
        else
            high = middle;
    }
    struct moment moment = {KEY(low), KEY(high), 0, head.joints, {time, length, head.loops}};
#undef KEY
    int64_t since = (int64_t)time - (moment.before->frame << 8);
    int32_t frames = moment.after->frame - moment.before->frame;
    if (frames > 0) moment.share = clamp(since * (TRIG_ONE >> 8) / frames, 0, TRIG_ONE);
    return moment;
}

static struct moment first_moment(const struct koma *koma, const struct instance *instance) {
    return moment_of(koma, instance->motion, instance->time_fraction, instance->time);
}

static struct moment other_moment(const struct koma *koma, const struct instance *instance) {
    return moment_of(koma, instance->other_motion, instance->other_time_fraction,
                     instance->other_time);
}

static int32_t between(int32_t from, int32_t to, int64_t share) {
    return from + round_off((to - from) * share, TRIG_BITS);
}

/* Keys hold 16ths, of a unit or a step; this gives 256ths. */
static struct point tween(const struct moment *moment, struct point from, struct point to) {
    return (struct point){between(from.x * KEY_STEP, to.x * KEY_STEP, moment->share),
                          between(from.y * KEY_STEP, to.y * KEY_STEP, moment->share),
                          between(from.z * KEY_STEP, to.z * KEY_STEP, moment->share)};
}

static struct point move_at(const struct moment *moment) {
    const struct model_key *a = moment->before, *b = moment->after;
    return tween(moment, (struct point){a->x, a->y, a->z}, (struct point){b->x, b->y, b->z});
}

/* Fine angles about x, y and z. */
static struct point turn_at(const struct moment *moment, int joint) {
    if (joint >= moment->joints) return (struct point){0, 0, 0};
    struct model_turn a = ((const struct model_turn *)(moment->before + 1))[joint];
    struct model_turn b = ((const struct model_turn *)(moment->after + 1))[joint];
    return tween(moment, (struct point){a.pitch, a.yaw, a.roll},
                 (struct point){b.pitch, b.yaw, b.roll});
}

static uint16_t blend_angles(int32_t from, int32_t to, uint8_t blend) {
    return (uint16_t)between(from, from + (int16_t)(to - from), blend << 8);
}

static struct point blend_moves(const struct moment *first, const struct moment *other,
                                uint8_t blend) {
    struct point a = move_at(first), b = move_at(other);
    return (struct point){between(a.x, b.x, blend << 8), between(a.y, b.y, blend << 8),
                          between(a.z, b.z, blend << 8)};
}

struct progress geometry_progress(const struct koma *koma, const struct instance *instance) {
    return first_moment(koma, instance).progress;
}

struct point geometry_root_move(const struct koma *koma, const struct instance *instance) {
    struct moment first = first_moment(koma, instance), other = other_moment(koma, instance);
    return blend_moves(&first, &other, instance->blend);
}

int geometry_pose(struct scene *scene, const struct subject *subject,
                  struct matrix joints[MAX_JOINTS]) {
    int count = subject->model.joints;
    joints[0] = subject->matrix;
    if (!count) return 1;
    uint8_t blend = subject->instance.blend;
    struct moment first = first_moment(scene->koma, &subject->instance);
    struct moment other = other_moment(scene->koma, &subject->instance);
    translate(&joints[0], blend_moves(&first, &other, blend));
    for (int n = 0; n < count; n++) {
        struct model_joint joint = ((const struct model_joint *)subject->parts)[n];
        struct point a = turn_at(&first, n), b = blend ? turn_at(&other, n) : a;
        joints[n] = joints[joint.parent < n ? joint.parent : 0];
        translate(&joints[n], model_point(&subject->model, joint.x, joint.y, joint.z));
        rotate(&joints[n], blend_angles(a.y, b.y, blend), blend_angles(a.x, b.x, blend),
               blend_angles(a.z, b.z, blend));
    }
    scene->t_states += count * JOINT_T_STATES;
    return count;
}
