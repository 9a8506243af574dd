/* Devices that are not built yet. */
#include "bus.h"
#define ABSENT __attribute__((weak))
#pragma GCC diagnostic ignored "-Wunused-parameter"
ABSENT void sound_out(struct koma *koma, uint8_t port, uint8_t value) {}
ABSENT void sound_end_frame(struct koma *koma) {}
ABSENT void sound_render(const struct koma *koma, int16_t *samples) {}
ABSENT void video_render(const struct koma *koma, uint8_t *pixels) {}
ABSENT uint32_t coprocessor_out(struct koma *koma, uint8_t port, uint8_t value) { return 0; }
