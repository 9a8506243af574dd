/* The math unit's searches of lists and layers. */
#ifndef KOMA_MATH_SEARCH_H
#define KOMA_MATH_SEARCH_H

#include "coprocessors_units.h"

void math_load_subject(const struct koma *koma, struct math *math);
uint32_t math_find_box(const struct koma *koma, struct math *math, uint32_t from, bool of_subject);
uint32_t math_look_at_point(const struct koma *koma, struct math *math, bool on_screen);
uint32_t math_scan_map(const struct koma *koma, struct math *math);

#endif
