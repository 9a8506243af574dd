/* The picture. */
#ifndef KOMA_VIDEO_H
#define KOMA_VIDEO_H

#include <stdint.h>

struct koma;

/* python: begin */
/* Draw 320 x 240 RGBA pixels. A function of the state. */
void video_render(const struct koma *koma, uint8_t *pixels);
/* python: end */

#endif
