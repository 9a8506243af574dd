/* Eight voices. sound/sound.c turns each frame's registers into tones; sound/render.c plays them. */
#ifndef KOMA_SOUND_H
#define KOMA_SOUND_H

#include <stdint.h>

#include "registers.h"

struct koma;

/* python: begin */
/* One frame of one wave: all that is needed to make its samples. */
struct tone {
    uint64_t position;             /* at the frame's start, in points of the wave, 24.32 */
    int16_t pitch_from, pitch_to;  /* semitones, 8.8 */
    uint16_t gain_from[2], gain_to[2]; /* left and right; 65535 is full */
    uint32_t source;
    uint8_t wave, duty;
    uint8_t fades_in; /* it began with this frame */
    uint8_t sounding;
    uint8_t padding[4];
};

enum envelope_stage { ENVELOPE_SILENT, ENVELOPE_HELD, ENVELOPE_RELEASED };

struct voice_state {
    struct tone tone;
    struct tone ousted; /* what `tone` cut short, fading out under it */
    uint32_t age;       /* frames since key-on */
    int16_t pitch;      /* on its way to `goal`, before vibrato and arpeggio */
    int16_t goal;
    int16_t vibrato;    /* its offset at the frame's end */
    uint16_t level;     /* the envelope's; 65535 is full */
    uint16_t released_level;
    uint16_t released_age;
    uint8_t stage;
    uint8_t glide_left;
    uint8_t was_paused; /* in the last frame, which therefore does not count */
    uint8_t padding[5];
};

/* The last finished frame's 800 stereo samples. A function of the state. */
void sound_render(const struct koma *koma, int16_t *samples);
const struct voice_state *sound_voice(const struct koma *koma, uint32_t number);
/* python: end */

struct sound {
    struct voice_state voices[VOICE_COUNT];
    uint8_t keyed_on, keyed_off; /* in this frame; an off follows the on */
    uint8_t paused;              /* PORT_VOICE_PAUSE */
    uint8_t padding[5];
};

/* A write to one of the sound ports. */
void sound_out(struct koma *koma, uint8_t port, uint8_t value);
/* At each frame's end: read the registers and advance the voices, without making samples. */
void sound_end_frame(struct koma *koma);

/* A tone's speed is steady for a block of samples, then changes by `change`. */
#define SOUND_BLOCK 80
#define SOUND_BLOCKS (FRAME_SAMPLES / SOUND_BLOCK)
#define POSITION_MASK ((UINT64_C(1) << 56) - 1)
/* Points of the wave a sample, 32.32. */
struct speed {
    int64_t first, change;
};
#define MAX_POINTS_A_SAMPLE 9
struct speed tone_speed(const struct koma *koma, const struct tone *tone);
/* Which of a sample's bytes is point `index`; `length` or more for silence. */
uint32_t sample_offset(const struct sample_header *header, uint32_t index);

#endif
