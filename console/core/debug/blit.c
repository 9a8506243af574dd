/* Where a byte that the blitter writes comes from. */
#include "blitter/blitter.h"
#include "debug/debug.h"

int32_t debug_blit_source(struct koma *koma, uint8_t command, uint32_t address) {
    const struct blit *blit = REGISTERS(koma, blit, BLIT);
    uint32_t offset = (address - get_address(blit->to)) & BUS_MASK;
    if (command <= BLIT_FILL_WORDS) {
        if (offset >= get_address(blit->count)) return -1;
        if (command == BLIT_COPY) return (int32_t)((get_address(blit->from) + offset) & BUS_MASK);
        return RAM_START + BLIT_VALUE + (command == BLIT_FILL_WORDS ? offset & 1 : 0);
    }

    struct area area = blitter_area(koma, blit);
    if (!area.width || !area.stride || bus_at(koma, address) < area.pixels) return -1;
    offset = (uint32_t)(bus_at(koma, address) - area.pixels);
    uint32_t x = offset % area.stride, y = offset / area.stride;
    if (x >= (uint32_t)area.width || y >= (uint32_t)area.height) return -1;
    if (command == BLIT_RECTANGLE) return RAM_START + BLIT_COLOUR;
    if ((command & ~(BLIT_KEYED | BLIT_IN_PLACE)) != BLIT_IMAGE) return -1;

    x += area.cut_x + (command & BLIT_IN_PLACE ? blit->x : blit->source_x);
    y += area.cut_y + (command & BLIT_IN_PLACE ? blit->y : blit->source_y);
    uint32_t source = (get_address(blit->source) + y * blit->source_stride + x) & BUS_MASK;
    return command & BLIT_KEYED && !koma->bus[source] ? -1 : (int32_t)source;
}
