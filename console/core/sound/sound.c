/* The voices from frame to frame: keys, envelopes, pitch, and where each wave has got to. */
#include "bus.h"
#include "integers.h"
#include "sound_pitch_tables.h"

#define FULL 65535u
#define HIGHEST_PITCH 0x7FFF
#define FINE_VIBRATO 128 /* depths above this go in larger steps */

/* A pulse, saw or sine is one point long. Noise has no cycle, but its rate follows the note. */
static const uint8_t POINTS_A_CYCLE[INSTRUMENT_WAVE + 1] = {
    [INSTRUMENT_WAVE_PULSE] = 1,   [INSTRUMENT_WAVE_SAW] = 1,
    [INSTRUMENT_WAVE_SINE] = 1,    [INSTRUMENT_WAVE_TRIANGLE] = 4,
    [INSTRUMENT_WAVE_NOISE] = 16,  [INSTRUMENT_WAVE_METAL] = 16,
    [INSTRUMENT_WAVE_RUMBLE] = 16, [INSTRUMENT_WAVE_TABLE] = WAVE_TABLE_SIZE,
};

static const struct instrument SQUARE_WAVE = {.duty = 128, .sustain = 255};

const struct voice_state *sound_voice(const struct koma *koma, uint32_t number) {
    return &koma->chips.sound.voices[number % VOICE_COUNT];
}

void sound_out(struct koma *koma, uint8_t port, uint8_t value) {
    struct sound *sound = &koma->chips.sound;
    if (port == PORT_KEY_ON) {
        sound->keyed_on |= value;
        sound->keyed_off &= (uint8_t)~value;
    }
    if (port == PORT_KEY_OFF) sound->keyed_off |= value;
    if (port == PORT_VOICE_PAUSE) sound->paused = value;
}

static int16_t clamp_pitch(int32_t pitch) { return (int16_t)clamp(pitch, 0, HIGHEST_PITCH); }

static int64_t speed_at(int16_t pitch, uint64_t speed_at_middle_c) {
    const uint64_t most = (uint64_t)MAX_POINTS_A_SAMPLE << 32;
    pitch = clamp_pitch(pitch);
    uint64_t ratio = (uint64_t)SEMITONE_RATIOS[pitch >> 8] * FINE_RATIOS[pitch & 255] >> 24;
    uint64_t speed = speed_at_middle_c * ratio >> 24;
    return (int64_t)(speed < 1 ? 1 : speed > most ? most : speed);
}

struct speed tone_speed(const struct koma *koma, const struct tone *tone) {
    uint64_t base = (uint64_t)MIDDLE_C_SPEED * POINTS_A_CYCLE[tone->wave & INSTRUMENT_WAVE];
    if (tone->wave == INSTRUMENT_WAVE_SAMPLE) {
        const struct sample_header *header = (const void *)bus_at(koma, tone->source);
        base = ((uint64_t)header->rate << 32) / SAMPLE_RATE;
    }
    int64_t first = speed_at(tone->pitch_from, base);
    if (tone->pitch_to == tone->pitch_from) return (struct speed){first, 0};
    return (struct speed){first, (speed_at(tone->pitch_to, base) - first) / SOUND_BLOCKS};
}

uint32_t sample_offset(const struct sample_header *header, uint32_t index) {
    uint32_t length = get_address(header->length), loop = get_address(header->loop_length);
    if (index < length || loop == 0 || loop > length) return index;
    return length - loop + (index - length) % loop;
}

/* Move past the last frame's part of the wave. False once a sample has played out. */
static bool move_position(const struct koma *koma, struct tone *tone) {
    struct speed speed = tone_speed(koma, tone);
    int64_t sum = SOUND_BLOCKS * speed.first + SOUND_BLOCKS * (SOUND_BLOCKS - 1) / 2 * speed.change;
    uint64_t position = (tone->position & POSITION_MASK) + (uint64_t)sum * SOUND_BLOCK;
    if (tone->wave == INSTRUMENT_WAVE_SAMPLE) {
        const struct sample_header *header = (const void *)bus_at(koma, tone->source);
        /* The filter looks back a little, so a loop is gone round only when well past its end. */
        const uint32_t history = 16 * MAX_POINTS_A_SAMPLE;
        uint32_t index = (uint32_t)(position >> 32), length = get_address(header->length);
        if (index >= length + history) {
            uint32_t offset = sample_offset(header, index - history);
            if (offset >= length) return false;
            position = (uint64_t)(offset + history) << 32 | (uint32_t)position;
        }
    }
    tone->position = position & POSITION_MASK;
    return true;
}

/* Make the end of the last frame the start of this one. False once a sample has played out. */
static bool carry_on(const struct koma *koma, struct voice_state *voice) {
    struct tone *tone = &voice->tone;
    if (!voice->was_paused && !move_position(koma, tone)) return false;
    tone->pitch_from = tone->pitch_to;
    tone->gain_from[0] = tone->gain_to[0];
    tone->gain_from[1] = tone->gain_to[1];
    tone->fades_in = 0;
    return true;
}

/* What is left of `level` after `age` of `frames`. A square law, which is heard as even. */
static uint32_t fallen(uint32_t level, uint32_t age, uint32_t frames) {
    return age >= frames ? 0 : level * (frames - age) * (frames - age) / (frames * frames);
}

/* The envelope's level `age` frames after key-on. */
static uint16_t held_level(const struct instrument *instrument, uint32_t age) {
    if (age < instrument->attack) return (uint16_t)(FULL * age / instrument->attack);
    uint32_t sustain = instrument->sustain * (FULL / 255);
    age -= instrument->attack;
    return (uint16_t)(sustain + fallen(FULL - sustain, age, instrument->decay));
}

static void set_gains(uint16_t gains[2], const struct voice *registers, uint32_t level) {
    uint32_t gain = level * registers->volume * (255u - registers->fade) / (255 * 255);
    int pan = registers->pan < -127 ? -127 : registers->pan;
    gains[0] = (uint16_t)(pan > 0 ? gain * (uint32_t)(127 - pan) / 127 : gain);
    gains[1] = (uint16_t)(pan < 0 ? gain * (uint32_t)(127 + pan) / 127 : gain);
}

static void start_tone(struct voice_state *voice, const struct voice *registers,
                       const struct instrument *instrument, int number) {
    voice->ousted = voice->tone;
    voice->tone = (struct tone){
        .source = get_address(instrument->source),
        .wave = instrument->wave,
        .fades_in = 1,
        .sounding = 1,
    };
    /* Or two voices of noise would be one, twice as loud. */
    if (instrument->wave == INSTRUMENT_WAVE_NOISE || instrument->wave == INSTRUMENT_WAVE_RUMBLE)
        voice->tone.position = (uint64_t)number << 52;
    set_gains(voice->tone.gain_from, registers, voice->level);
}

static void key_on(struct voice_state *voice, const struct voice *registers,
                   const struct instrument *instrument) {
    voice->stage = ENVELOPE_HELD;
    voice->age = 0;
    voice->level = held_level(instrument, 0);
    voice->goal = registers->pitch;
    voice->glide_left = registers->glide;
    voice->pitch = clamp_pitch(registers->pitch + (registers->glide ? registers->bend : 0));
    voice->vibrato = 0;
}

static int16_t vibrato(const struct instrument *instrument, uint32_t age) {
    int32_t depth = instrument->vibrato_depth;
    if (depth == 0 || age <= instrument->vibrato_delay) return 0;
    if (depth > FINE_VIBRATO) depth = FINE_VIBRATO + (depth - FINE_VIBRATO) * 256 / 11;
    uint8_t angle = (uint8_t)((age - instrument->vibrato_delay) * instrument->vibrato_rate);
    return (int16_t)(depth * VIBRATO_SINE[angle] / 127);
}

static int32_t arpeggio(const struct instrument *instrument, uint32_t age) {
    if (instrument->arpeggio_frames == 0) return 0;
    uint32_t note = age / instrument->arpeggio_frames % 3;
    return 256 * (note == 0 ? 0 : note == 1 ? instrument->arpeggio_1 : instrument->arpeggio_2);
}

static void move_pitch(struct voice_state *voice, const struct voice *registers,
                       const struct instrument *instrument) {
    if (registers->pitch != voice->goal) {
        voice->goal = registers->pitch;
        voice->glide_left = registers->glide;
        if (registers->glide == 0) voice->pitch = voice->goal;
    }
    int32_t offset = arpeggio(instrument, voice->age);
    voice->tone.pitch_from = clamp_pitch(voice->pitch + voice->vibrato + offset);
    if (voice->glide_left)
        voice->pitch = (int16_t)(voice->pitch + (voice->goal - voice->pitch) / voice->glide_left--);
    voice->vibrato = vibrato(instrument, voice->age + 1);
    voice->tone.pitch_to = clamp_pitch(voice->pitch + voice->vibrato + offset);
}

static uint8_t swept_duty(const struct instrument *instrument, uint32_t age) {
    uint32_t duty = (instrument->duty + (uint32_t)instrument->duty_sweep * age) % 512;
    return (uint8_t)(duty < 256 ? duty : 511 - duty);
}

static void key_off(struct voice_state *voice) {
    if (voice->stage != ENVELOPE_HELD) return;
    voice->stage = ENVELOPE_RELEASED;
    voice->released_level = voice->level;
    voice->released_age = 0;
}

/* What was sounding fades over one frame. A note that starts now waits unheard. */
static void stand_still(struct tone *tone) {
    tone->gain_to[0] = tone->gain_to[1] = 0;
    if (tone->fades_in) tone->gain_from[0] = tone->gain_from[1] = 0;
}

static void advance(struct voice_state *voice, const struct voice *registers,
                    const struct instrument *instrument) {
    move_pitch(voice, registers, instrument);
    voice->tone.duty = swept_duty(instrument, voice->age++);
    bool over;
    if (voice->stage == ENVELOPE_HELD) {
        voice->level = held_level(instrument, voice->age);
        over = voice->level == 0 && instrument->sustain == 0;
    } else {
        voice->level =
            (uint16_t)fallen(voice->released_level, ++voice->released_age, instrument->release);
        over = voice->level == 0;
    }
    set_gains(voice->tone.gain_to, registers, voice->level);
    if (over) voice->stage = ENVELOPE_SILENT;
}

void sound_end_frame(struct koma *koma) {
    struct sound *sound = &koma->chips.sound;
    for (int number = 0; number < VOICE_COUNT; number++) {
        struct voice_state *voice = &sound->voices[number];
        const struct voice *registers = REGISTERS(koma, voice, VOICE0) + number;
        uint32_t address = get_address(registers->instrument);
        const struct instrument *instrument = &SQUARE_WAVE;
        if (address) instrument = (const void *)bus_at(koma, address);
        struct tone *tone = &voice->tone;
        voice->ousted.sounding = 0;
        if (voice->stage == ENVELOPE_SILENT || !carry_on(koma, voice)) {
            voice->stage = ENVELOPE_SILENT;
            voice->level = 0;
            tone->sounding = 0;
        }
        if (sound->keyed_on >> number & 1) {
            key_on(voice, registers, instrument);
            start_tone(voice, registers, instrument, number);
        } else if (voice->stage == ENVELOPE_SILENT) {
            continue;
        } else if (tone->wave != instrument->wave ||
                   tone->source != get_address(instrument->source)) {
            start_tone(voice, registers, instrument, number);
        }
        if (sound->keyed_off >> number & 1) key_off(voice);
        voice->was_paused = sound->paused >> number & 1;
        if (voice->was_paused)
            stand_still(tone);
        else
            advance(voice, registers, instrument);
    }
    sound->keyed_on = sound->keyed_off = 0;
}
