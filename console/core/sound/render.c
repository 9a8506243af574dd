/* Tones to samples.
 *
 * Each wave is first drawn as if the sample rate had no limit. Then every jump and corner in it is
 * rounded by adding what a low-pass filter would have changed there, so nothing aliases. The filter
 * reaches past a block's ends, where the wave is taken to go on as it was. */
#include "bus.h"
#include "sound_filter_tables.h"
#include "vectors.h"

#define REACH (FILTER_TAPS / 2)
#define SPAN (SOUND_BLOCK + FILTER_TAPS) /* the samples whose jumps and corners touch a block */
#define ONE_POINT (INT64_C(1) << 32)
#define SMOOTH_PEAK 8192
#define BRIGHT_PEAK 5120 /* a pulse or saw of this size is about as loud */
#define METAL_PERIOD 93
#define FADE_OUT_BLOCKS 3
/* The mix is exact up to the knee, and then bends over to reach full scale at CEILING. */
#define KNEE 24576
#define CEILING (KNEE + 2 * (32767 - KNEE))

#define LANES ((i32x4){0, 1, 2, 3})
#define UNROLLED _Pragma("GCC unroll 20")

/* One block of one tone. `wave` has room for the filter on both sides. */
struct block {
    int32_t *wave;
    uint64_t position, speed;
};

/* When the wave is `distance` points past the span's start, in filter phases. Rounding up makes
 * this agree exactly with the drawn wave on which sample comes first after a jump. */
static inline uint32_t time_at(struct block block, uint64_t distance) {
    return (uint32_t)((distance * FILTER_PHASES + block.speed - 1) / block.speed);
}

/* Add `size` times the filter's correction for something at `time`. */
static inline void correct(struct block block, uint32_t time, int32_t size,
                           const int32_t table[FILTER_PHASES][FILTER_TAPS]) {
    const int32_t *taps = table[-time % FILTER_PHASES];
    int32_t *wave = block.wave - FILTER_TAPS + (time + FILTER_PHASES - 1) / FILTER_PHASES;
    UNROLLED for (int i = 0; i < FILTER_TAPS; i += 4)
        AT(i32x4, wave + i) += (AT(const i32x4, taps + i) * size + FILTER_ONE / 2) >> FILTER_BITS;
}

/* Round the jump that comes at `phase` of every cycle. */
static void round_jumps(struct block block, uint32_t phase, int32_t size) {
    uint64_t distance = (uint32_t)(phase - (block.position - REACH * block.speed));
    for (; distance < SPAN * block.speed; distance += ONE_POINT)
        correct(block, time_at(block, distance), size, JUMP_CORRECTIONS);
}

/* The first four values of something that grows by `step` each sample. */
static inline u32x4 ramp(uint32_t first, uint32_t step) { return first + step * (u32x4)LANES; }

static void draw_pulse(struct block block, uint8_t duty) {
    uint32_t fall = (uint32_t)duty << 24;
    int32_t mean = 2 * BRIGHT_PEAK * duty / 256;
    u32x4 phase = ramp(block.position, block.speed);
    UNROLLED for (int i = 0; i < SOUND_BLOCK; i += 4, phase += 4 * (uint32_t)block.speed)
        AT(i32x4, block.wave + i) = ((i32x4)(phase < fall) & 2 * BRIGHT_PEAK) - mean;
    round_jumps(block, 0, 2 * BRIGHT_PEAK);
    round_jumps(block, fall, -2 * BRIGHT_PEAK);
}

static void draw_saw(struct block block) {
    u32x4 phase = ramp(block.position, block.speed);
    UNROLLED for (int i = 0; i < SOUND_BLOCK; i += 4, phase += 4 * (uint32_t)block.speed)
        AT(i32x4, block.wave + i) = ((i32x4)phase >> 16) * BRIGHT_PEAK >> 15;
    round_jumps(block, 1u << 31, -2 * BRIGHT_PEAK);
}

/* An odd polynomial of a triangle wave, within 0.02% of a sine. */
static void draw_sine(struct block block) {
    u32x4 phase = ramp(block.position, block.speed);
    for (int i = 0; i < SOUND_BLOCK; i += 4, phase += 4 * (uint32_t)block.speed) {
        i32x4 turn = (i32x4)(phase + (1u << 30)) >> 15;
        i32x4 x = (turn ^ (turn >> 31)) - 32768; /* 1.15 */
        i32x4 square = x * x >> 15;
        i32x4 factor = 51456 - ((21041 - (2355 * square >> 15)) * square >> 15);
        AT(i32x4, block.wave + i) = x * factor / (32768 * (32768 / SMOOTH_PEAK));
    }
}

/* A hash rather than a shift register, so that any point can be had without those before it. */
static inline i32x4 random_levels(u32x4 index) {
    index = (index & (uint32_t)(POSITION_MASK >> 32)) * 0x9E3779B1u;
    index = (index ^ index >> 15) * 0x85EBCA77u;
    index = (index ^ index >> 13) * 0xC2B2AE3Du;
    return (i32x4)index / (INT32_MAX / SMOOTH_PEAK + 1);
}

/* What aliases from noise is noise, so its jumps are left sharp. */
static void draw_noise(struct block block, bool metal) {
    uint32_t first = (uint32_t)(block.position >> 32);
    uint32_t step = (uint32_t)(block.speed >> 12); /* 12.20 */
    u32x4 fine = ramp((uint32_t)block.position >> 12, step);
    for (int i = 0; i < SOUND_BLOCK; i += 4, fine += 4 * step) {
        u32x4 index = first + (fine >> 20);
        AT(i32x4, block.wave + i) =
            metal ? ((random_levels(index % METAL_PERIOD) > 0) & 2 * BRIGHT_PEAK) - BRIGHT_PEAK
                  : random_levels(index);
    }
}

static void fetch_points(const struct koma *koma, const struct tone *tone, int32_t first, int count,
                         int32_t *points) {
    const int32_t byte_size = SMOOTH_PEAK / 128;
    const uint8_t *source = bus_at(koma, tone->source);
    if (tone->wave == INSTRUMENT_WAVE_TRIANGLE) {
        static const int32_t triangle[4] = {0, SMOOTH_PEAK, 0, -SMOOTH_PEAK};
        for (int i = 0; i < count; i++) points[i] = triangle[(first + i) & 3];
    } else if (tone->wave == INSTRUMENT_WAVE_TABLE) {
        for (int i = 0; i < count; i++)
            points[i] = (int8_t)source[(first + i) & (WAVE_TABLE_SIZE - 1)] * byte_size;
    } else if (tone->wave == INSTRUMENT_WAVE_RUMBLE) {
        for (int i = 0; i < count; i += 4)
            AT(i32x4, points + i) = random_levels((u32x4)(LANES + first + i));
    } else {
        const struct sample_header *header = (const void *)source;
        uint32_t length = get_address(header->length), start = tone->source + sizeof *header;
        for (int i = 0; i < count; i++) {
            uint32_t offset = (uint32_t)(first + i);
            if (offset >= length && first + i >= 0) offset = sample_offset(header, offset);
            points[i] = offset < length ? (int8_t)*bus_at(koma, start + offset) * byte_size : 0;
        }
    }
}

static inline void round_corner(struct block block, uint64_t distance, int32_t size) {
    if (block.speed <= ONE_POINT) {
        correct(block, time_at(block, distance), size, CORNER_CORRECTIONS);
        return;
    }
    /* Corners this sharp need finer timing, so each is shared between the two nearest phases. */
    uint32_t time = time_at(block, distance * 256) + 128;
    int32_t later = size * (int32_t)(time % 256) / 256;
    correct(block, time / 256, size - later, CORNER_CORRECTIONS);
    correct(block, time / 256 + 1, later, CORNER_CORRECTIONS);
}

/* Straight lines from point to point. */
static void draw_lines(const struct koma *koma, const struct tone *tone, struct block block) {
    int32_t points[SPAN * MAX_POINTS_A_SAMPLE + 8];
    int64_t start = (int64_t)block.position - REACH * (int64_t)block.speed;
    uint64_t offset = (uint32_t)start; /* of the span, from points[0] */
    int count = (int)((offset + SPAN * block.speed) >> 32) + 2;
    fetch_points(koma, tone, (int32_t)(start >> 32), count, points);

    uint64_t at = offset + REACH * block.speed;
    if (block.speed == ONE_POINT && offset == 0) { /* a sample at the machine's own rate */
        __builtin_memcpy(block.wave, points + REACH, SOUND_BLOCK * sizeof *points);
        return;
    }
    u32x4 fraction = ramp(at, block.speed);
    for (int i = 0; i < SOUND_BLOCK; i += 4, fraction += 4 * (uint32_t)block.speed) {
        uint64_t pairs[4]; /* the points on either side of each sample */
        UNROLLED for (int n = 0; n < 4; n++, at += block.speed)
            pairs[n] = AT(uint64_t, points + (at >> 32));
        u64x2 first = {pairs[0], pairs[1]}, second = {pairs[2], pairs[3]};
        i32x4 before = SHUFFLE(i32x4, first, second, 0, 2, 4, 6);
        i32x4 after = SHUFFLE(i32x4, first, second, 1, 3, 5, 7);
        AT(i32x4, block.wave + i) = before + ((after - before) * (i32x4)(fraction >> 17) >> 15);
    }
    if (tone->wave == INSTRUMENT_WAVE_RUMBLE) return;
    for (int i = 1; i < count - 1; i++) {
        int64_t bend = points[i - 1] - 2 * points[i] + points[i + 1];
        int32_t size = (int32_t)((bend * (int64_t)block.speed + ONE_POINT / 2) >> 32);
        if (size) round_corner(block, (uint64_t)i * ONE_POINT - offset, size);
    }
}

static void draw(const struct koma *koma, const struct tone *tone, struct block block) {
    switch (tone->wave) {
    case INSTRUMENT_WAVE_PULSE: draw_pulse(block, tone->duty); break;
    case INSTRUMENT_WAVE_SAW: draw_saw(block); break;
    case INSTRUMENT_WAVE_SINE: draw_sine(block); break;
    case INSTRUMENT_WAVE_NOISE: draw_noise(block, false); break;
    case INSTRUMENT_WAVE_METAL: draw_noise(block, true); break;
    default: draw_lines(koma, tone, block);
    }
}

/* What is as loud on the left as on the right is mixed once, in the centre. */
enum side { LEFT, RIGHT, CENTRE, SIDES };

/* Add a block to one side of the mix, its gain going from `from` to `to`. */
static inline void mix_in(i32x4 *restrict mix, const i32x4 *restrict wave, int32_t from,
                          int32_t to) {
    int32_t change = (to - from) * 256 / SOUND_BLOCK;
    i32x4 gain = from * 256 + LANES * change;
    UNROLLED for (int i = 0; i < SOUND_BLOCK / 4; i++, gain += 4 * change)
        mix[i] += wave[i] * (gain >> 10) >> 14;
}

/* The gain at the start of block `number`. */
static int32_t gain_at(const struct tone *tone, int side, int number, bool ousted) {
    int32_t from = tone->gain_from[side], to = tone->gain_to[side];
    if (ousted) return from * (FADE_OUT_BLOCKS - number) / FADE_OUT_BLOCKS;
    return tone->fades_in && number == 0 ? 0 : from + (to - from) * number / SOUND_BLOCKS;
}

static void play(const struct koma *koma, const struct tone *tone, bool ousted,
                 i32x4 mix[SIDES][FRAME_SAMPLES / 4]) {
    if (!tone->sounding || tone->wave > INSTRUMENT_WAVE_SAMPLE) return;
    bool centred = tone->gain_from[LEFT] == tone->gain_from[RIGHT] &&
                   tone->gain_to[LEFT] == tone->gain_to[RIGHT];
    struct speed speed = tone_speed(koma, tone);
    _Alignas(16) int32_t room[FILTER_TAPS + SPAN + 1];
    int32_t *wave = room + FILTER_TAPS;
    struct block block = {wave, tone->position & POSITION_MASK, (uint64_t)speed.first};
    for (int number = 0; number < (ousted ? FADE_OUT_BLOCKS : SOUND_BLOCKS); number++) {
        __builtin_memset(room, 0, FILTER_TAPS * sizeof *room);
        __builtin_memset(wave + SOUND_BLOCK, 0, (FILTER_TAPS + 1) * sizeof *room);
        draw(koma, tone, block);
        for (int side = LEFT; side <= (centred ? LEFT : RIGHT); side++)
            mix_in(mix[centred ? CENTRE : side] + number * SOUND_BLOCK / 4, (i32x4 *)wave,
                   gain_at(tone, side, number, ousted), gain_at(tone, side, number + 1, ousted));
        block.position += SOUND_BLOCK * block.speed;
        block.speed += (uint64_t)speed.change;
    }
}

static inline i32x4 limit(i32x4 mix) {
    i32x4 sign = mix >> 31, size = (mix ^ sign) - sign;
    size -= (size - CEILING) & (size > CEILING);
    i32x4 over = (size - KNEE) & (size > KNEE);
    size -= (over * over + 32767) >> 15;
    return (size ^ sign) - sign;
}

/* Returns whether any sample is past the knee, and so needs to be `limited`. */
static inline bool write_samples(i32x4 mix[SIDES][FRAME_SAMPLES / 4], int16_t *samples,
                                 bool limited) {
    i32x4 loud = {0};
    for (int i = 0; i < FRAME_SAMPLES / 4; i++) {
        i32x4 left = mix[LEFT][i] + mix[CENTRE][i], right = mix[RIGHT][i] + mix[CENTRE][i];
        loud |= ((u32x4)left + KNEE > 2 * KNEE) | ((u32x4)right + KNEE > 2 * KNEE);
        if (limited) left = limit(left), right = limit(right);
        AT(u16x8, samples + 8 * i) = SHUFFLE(u16x8, left, right, 0, 8, 2, 10, 4, 12, 6, 14);
    }
    return loud[0] | loud[1] | loud[2] | loud[3];
}

void sound_render(const struct koma *koma, int16_t *samples) {
    i32x4 mix[SIDES][FRAME_SAMPLES / 4];
    __builtin_memset(mix, 0, sizeof mix);
    for (int number = 0; number < VOICE_COUNT; number++) {
        play(koma, &koma->chips.sound.voices[number].tone, false, mix);
        play(koma, &koma->chips.sound.voices[number].ousted, true, mix);
    }
    if (write_samples(mix, samples, false)) write_samples(mix, samples, true);
}
