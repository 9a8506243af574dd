/* The math unit: arithmetic, angles and rotate/scale set-up. Its searches are in math/search.c. */
#include "math/search.h"

enum {
    MULTIPLY_T_STATES = 8,
    DIVIDE_T_STATES = 16,
    TURN_T_STATES = 12,
    MEASURE_T_STATES = 24,
    SET_UP_T_STATES = 64,
    SUBJECT_T_STATES = 4,
};

/* A quotient that does not fit, as after dividing by zero, is the nearest that does. */
static void divide(struct math *math, int64_t value, int64_t divisor, int64_t low, int64_t high) {
    int64_t quotient = divisor ? value / divisor : sign(value) * INT64_MAX;
    math->quotient = (int32_t)clamp(quotient, low, high);
    math->remainder = divisor ? (int16_t)(value % divisor) : 0;
}

static uint16_t fine_angle(const struct math *math, bool fine) {
    return math->angle << 8 | (fine ? math->angle_fraction : 0);
}

static void turn(struct math *math, int64_t x, int64_t y, bool fine) {
    int32_t sin = fine_sine(fine_angle(math, fine)), cos = fine_cosine(fine_angle(math, fine));
    math->x = clamp_to_word(round_off(x * cos - y * sin, TRIG_BITS));
    math->y = clamp_to_word(round_off(x * sin + y * cos, TRIG_BITS));
}

static void measure(struct math *math, int64_t x, int64_t y, bool fine) {
    uint16_t angle = fine_angle_of(x, y);
    math->angle = (uint8_t)((fine ? angle : angle + 128) >> 8);
    if (fine) math->angle_fraction = (uint8_t)angle;
    math->distance = (square_root(4 * (x * x + y * y)) + 1) / 2;
}

/* Laid out as in a layer's registers and the blitter's. */
struct OVERLAY mapping {
    int32_t origin_x, origin_y, pixel_step_x, pixel_step_y, line_step_x, line_step_y;
};

/* Undoes the turn and then the scale, starting from the centre of the pixel (left, top). */
static struct mapping mapping_from(const struct math *math, bool fine, int left, int top) {
    int64_t sin = fine_sine(fine_angle(math, fine)), cos = fine_cosine(fine_angle(math, fine));
    int64_t scale_x = larger(math->scale_x, 1), scale_y = larger(math->scale_y, 1);
    struct mapping m = {
        .pixel_step_x = nearest_quotient(cos * SCALE_ONE, scale_x),
        .line_step_x = nearest_quotient(sin * SCALE_ONE, scale_x),
        .pixel_step_y = nearest_quotient(-sin * SCALE_ONE, scale_y),
        .line_step_y = nearest_quotient(cos * SCALE_ONE, scale_y),
    };
    int64_t halves_x = 2 * (left - math->x) + 1, halves_y = 2 * (top - math->y) + 1;
    m.origin_x = (int32_t)(math->pivot_x * TRIG_ONE +
                           ((halves_x * m.pixel_step_x + halves_y * m.line_step_x) >> 1));
    m.origin_y = (int32_t)(math->pivot_y * TRIG_ONE +
                           ((halves_x * m.pixel_step_y + halves_y * m.line_step_y) >> 1));
    return m;
}

static void set_layer(struct koma *koma, const struct math *math, bool fine) {
    struct mapping mapping = mapping_from(math, fine, 0, 0);
    uint16_t address = math->layer + offsetof(struct layer, origin_x);
    for (size_t n = 0; n < sizeof mapping; n++)
        bus_write(koma, koma_bus_address(koma, address + n), ((const uint8_t *)&mapping)[n]);
}

/* Also makes the blitter's rectangle the part of its target that the turned source can touch. */
static void set_blitter(struct koma *koma, const struct math *math, bool fine) {
    struct blit *blit = REGISTERS(koma, blit, BLIT);
    int64_t sin = fine_sine(fine_angle(math, fine)), cos = fine_cosine(fine_angle(math, fine));
    int64_t left = INT64_MAX, top = INT64_MAX, right = INT64_MIN, bottom = INT64_MIN;
    for (int corner = 0; corner < 4; corner++) {
        int64_t u = (corner & 1 ? blit->source_width : 0) - math->pivot_x;
        int64_t v = (corner & 2 ? blit->source_height : 0) - math->pivot_y;
        u *= math->scale_x, v *= math->scale_y;
        int64_t x = math->x + round_off(u * cos - v * sin, TRIG_BITS + 8);
        int64_t y = math->y + round_off(u * sin + v * cos, TRIG_BITS + 8);
        left = smaller(left, x), right = larger(right, x);
        top = smaller(top, y), bottom = larger(bottom, y);
    }
    struct target target = blitter_target(koma, blit);
    blit->x = clamp(left, 0, target.width);
    blit->y = clamp(top, 0, target.height);
    blit->width = clamp(right, 0, target.width) - blit->x;
    blit->height = clamp(bottom, 0, target.height) - blit->y;
    *REGISTERS(koma, mapping, BLIT_ORIGIN_X) = mapping_from(math, fine, blit->x, blit->y);
}

static uint32_t run(struct koma *koma, struct math *math, uint8_t command) {
    bool fine = command & MATH_FINE, of_subject = command & MATH_OF_SUBJECT;
    switch (command & ~(MATH_FINE | MATH_OF_SUBJECT)) {
    case MATH_MULTIPLY:
        math->product = (int32_t)((uint32_t)(uint16_t)math->a * (uint16_t)math->b);
        return MULTIPLY_T_STATES;
    case MATH_MULTIPLY_SIGNED:
        math->product = math->a * math->b;
        return MULTIPLY_T_STATES;
    case MATH_DIVIDE:
        divide(math, (uint32_t)math->product, (uint16_t)math->divisor, 0, UINT32_MAX);
        return DIVIDE_T_STATES;
    case MATH_DIVIDE_SIGNED:
        divide(math, math->product, math->divisor, INT32_MIN, INT32_MAX);
        return DIVIDE_T_STATES;
    case MATH_SQUARE_ROOT:
        math->root = square_root((uint32_t)math->product);
        return DIVIDE_T_STATES;
    case MATH_FROM_POLAR:
        turn(math, math->length, 0, fine);
        return TURN_T_STATES;
    case MATH_TO_POLAR:
        measure(math, math->x, math->y, fine);
        return MEASURE_T_STATES;
    case MATH_ROTATE:
        turn(math, math->x, math->y, fine);
        return TURN_T_STATES;
    case MATH_AIM:
        measure(math, (int16_t)(math->target_x - math->x), (int16_t)(math->target_y - math->y),
                fine);
        turn(math, math->length, 0, fine);
        return MEASURE_T_STATES + TURN_T_STATES;
    case MATH_SET_LAYER:
        set_layer(koma, math, fine);
        return SET_UP_T_STATES;
    case MATH_SET_BLITTER:
        set_blitter(koma, math, fine);
        return SET_UP_T_STATES;
    case MATH_FIND_BOX: return math_find_box(koma, math, 0, of_subject);
    case MATH_FIND_NEXT: return math_find_box(koma, math, math->index + 1, of_subject);
    case MATH_MAP_POINT: return math_look_at_point(koma, math, false);
    case MATH_SCREEN_POINT: return math_look_at_point(koma, math, true);
    case MATH_SCAN_MAP: return math_scan_map(koma, math);
    default: return 0;
    }
}

uint32_t math_command(struct koma *koma, uint8_t command) {
    struct math *math = REGISTERS(koma, math, MATH);
    if (!(command & MATH_OF_SUBJECT)) return run(koma, math, command);
    math_load_subject(koma, math);
    return SUBJECT_T_STATES + run(koma, math, command);
}
