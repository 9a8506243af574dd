"""koma.h: the register table for carts written in C, with sdcc's names for ports and registers."""

from cart.hardware import DEVICES
from cart.hardware.emit import c_header

HELPERS = """
/* Sleep until the next frame starts. */
#define wait_frame() __asm__("ei\\n halt")

/* The bus address of something in the first 32 KiB of ROM, or in RAM. */
#define bus_address(pointer) \\
    ((uint16_t)(pointer) + ((uint16_t)(pointer) < WINDOW_START ? 0ul : RAM_START))

/* Store a bus address in a three-byte field. */
static inline void set_address(volatile uint8_t *field, uint32_t address) {
    field[0] = address;
    field[1] = address >> 8;
    field[2] = address >> 16;
}
"""


def koma_h() -> str:
    lines = [c_header(), "#if defined(__SDCC) && !defined(KOMA_H)", "#define KOMA_H"]
    for device in DEVICES:
        lines += [f"__sfr __at({port.name}) {port.name.lower()};" for port in device.ports]
        lines += [
            f"#define {name.lower()}_registers (*(volatile struct {block.record.name} *){name})"
            for block in device.blocks
            for name, _ in block.instances()
        ]
    return "\n".join([*lines, HELPERS, "#endif", ""])
