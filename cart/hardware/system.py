"""Memory, pads, the pointer, the frame and the debug ports."""

from cart.hardware.schema import (
    U8,
    U16,
    U32,
    Bits,
    Constant,
    Device,
    Field,
    Port,
    Record,
    RegisterBlock,
)

BUTTONS = ("up", "down", "left", "right", "a", "b", "x", "y", "start", "select")
POINTER_BUTTONS = ("left", "right", "middle")

PAD = Record(
    "pad",
    "One pad, latched at each frame's start.",
    (
        Field(
            "buttons",
            U16,
            "Set while held.",
            bits=tuple(Bits(name, n, "") for n, name in enumerate(BUTTONS)),
        ),
    ),
)

POINTER = Record(
    "pointer",
    "The mouse, or a finger. Latched at each frame's start, once `PORT_POINTER` switches it on.",
    (
        Field("x", U16, "On the screen. It keeps its value while the pointer is not present."),
        Field("y", U16, "Likewise."),
        Field(
            "buttons",
            U8,
            "Set while held. A finger is the left button.",
            bits=(
                *(Bits(name, n, "") for n, name in enumerate(POINTER_BUTTONS)),
                Bits("present", 7, "The pointer is over the picture, or dragging from it."),
            ),
        ),
    ),
)

POINTER_MODES = (
    Constant("POINTER_OFF", 0, "As at power-on: the pointer's registers are left alone."),
    Constant("POINTER_ON", 1, "Latch the pointer."),
    Constant("POINTER_OWN_CURSOR", 2, "The same, and hide the host's cursor over the picture."),
)

SYSTEM = Record(
    "system",
    "Written at each frame's start.",
    (Field("frame", U32, "Frames since power-on."),),
)

DEVICE = Device(
    "system",
    blocks=(
        RegisterBlock(PAD, 0xA030, count=2, first=1),
        RegisterBlock(SYSTEM, 0xA034),
        RegisterBlock(POINTER, 0xA038),
    ),
    ports=(
        Port("PORT_BANK", 0x00, "The ROM bank at 4000-7FFF. Can be read."),
        Port("PORT_WINDOW_HIGH", 0x01, "Bits 23-16 of the bus page at 8000-9FFF. Can be read."),
        Port(
            "PORT_WINDOW_LOW",
            0x02,
            "Bits 15-8 of that page's address; the low five are dropped. Can be read.",
        ),
        Port("PORT_POINTER", 0x03, "Switch the pointer on or off.", POINTER_MODES),
        Port("PORT_PRINT", 0xF0, "Print one byte of UTF-8 text."),
        Port("PORT_FAIL", 0xF1, "Fail an assertion. An unfinished printed line is its message."),
        Port("PORT_EXIT", 0xF2, "Stop the machine, with this exit code."),
    ),
    constants=(
        Constant("FRAME_T_STATES", 262_144, "T-states in a frame."),
        Constant("FRAMES_PER_SECOND", 60, "Frames in a second."),
        Constant("ROM_SIZE", 0x400000, "The largest ROM. It starts at bus address 0."),
        Constant("RAM_START", 0x400000, "Bus address of RAM; add a work RAM address to it."),
        Constant("RAM_SIZE", 0x80000, "Bytes of RAM."),
        Constant("SAVE_START", 0x480000, "Bus address of save RAM."),
        Constant("SAVE_SIZE", 0x2000, "Bytes of save RAM."),
        Constant("BUS_SIZE", 0x1000000, "Bus addresses wrap here."),
        Constant("BANK_START", 0x4000, "CPU address of the switched ROM bank."),
        Constant("BANK_SIZE", 0x4000, "Bytes in a ROM bank."),
        Constant("WINDOW_START", 0x8000, "CPU address of the window."),
        Constant("WINDOW_SIZE", 0x2000, "Bytes in the window."),
        Constant("REGISTERS_START", 0xA000, "CPU address of the registers."),
        Constant("REGISTERS_SIZE", 0x400, "Bytes of registers. Work RAM follows them."),
    ),
)
