/* The geometry unit. */
#ifndef KOMA_GEOMETRY_H
#define KOMA_GEOMETRY_H

#include <stdint.h>

struct geometry_stack {
    uint32_t unused;
};

#endif
