/* What the geometry unit keeps between commands. */
#ifndef KOMA_GEOMETRY_H
#define KOMA_GEOMETRY_H

#include <stdint.h>

#include "registers.h"

/* A ring of matrices. Each is stored as its difference from the identity, so zeros are the
 * identity. */
struct geometry_stack {
    int32_t matrices[MAX_MATRICES][3][4];
    uint32_t top;
};

#endif
