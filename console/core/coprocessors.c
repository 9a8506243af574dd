/* The commands that stall the CPU: math, blitter and geometry. */
#include "coprocessors.h"

#include "coprocessors_units.h"

uint32_t coprocessor_out(struct koma *koma, uint8_t port, uint8_t value) {
    switch (port) {
    case PORT_MATH: return math_command(koma, value);
    case PORT_BLIT: return blitter_command(koma, value);
    case PORT_GEOMETRY: return geometry_command(koma, value);
    default: return 0;
    }
}
