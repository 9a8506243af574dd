/* Eight voices. */
#ifndef KOMA_SOUND_H
#define KOMA_SOUND_H

#include <stdint.h>

struct koma;

struct sound {
    uint32_t unused;
};

/* A write to one of the sound ports. */
void sound_out(struct koma *koma, uint8_t port, uint8_t value);
/* At each frame's end: read the registers and advance the voices, without making samples. */
void sound_end_frame(struct koma *koma);

/* python: begin */
/* The last finished frame's 800 stereo samples. A function of the state. */
void sound_render(const struct koma *koma, int16_t *samples);
/* python: end */

#endif
