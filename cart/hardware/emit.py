"""The register table as C and as Z80 source."""

from cart.hardware import DEVICES, NAMES
from cart.hardware.schema import Field, Record
from cart.hardware.sound_stream import PresetFlag, Stream

NOTICE = "Koma-80 registers and ports. Generated from the register table."
Z80_TYPES = {1: "byte", 2: "word", 3: "d24", 4: "dword"}

FAR_CALL = """
; Call a routine in any bank. The library's far_call does the switching.
    macro farcall target
    call far_call
    db bank(target)
    dw target
    endm
"""


def koma_inc() -> str:
    """What `include "koma.inc"` reads."""
    lines = [f"; {NOTICE}", "    ifndef KOMA_INC", "    define KOMA_INC"]
    lines.append("    opt --syntax=s --library=lib")
    for device in DEVICES:
        lines += [f"{name} equ ${value:x}" for name, value in device.names()]
        for record in device.all_records:
            lines.append(f"    struct {record.struct_name}")
            lines += [f"{field.name} {Z80_TYPES[field.type.size]}" for field in record.fields]
            if padding := record.size - record.used_size:
                lines.append(f"padding block {padding}")
            lines.append("    ends")
    lines += [f"STREAM_{code.name} equ ${code.value:x}" for code in (*Stream, *PresetFlag)]
    lines.append("    module koma : endmodule ; or a local label would join the last STRUCT")
    return "\n".join([*lines, FAR_CALL, "    endif", ""])


def c_header() -> str:
    """For the core, and for carts written in C: sdcc packs every struct as it is."""
    lines = [
        f"/* {NOTICE} */",
        "#ifndef KOMA_REGISTERS_H",
        "#define KOMA_REGISTERS_H",
        "#include <stdint.h>",
        "#ifdef __GNUC__",
        "#define OVERLAY __attribute__((packed, may_alias))",
        "#else",
        "#define OVERLAY",
        "#endif",
    ]
    for device in DEVICES:
        lines += [f"#define {name} 0x{value:x}" for name, value in device.names()]
        lines += map(_c_struct, device.all_records)
    resets = ", ".join(f"[{n}] = {byte}" for n, byte in enumerate(reset_values()) if byte)
    return "\n".join([*lines, f"#define REGISTERS_AT_RESET {{{resets}}}", "#endif", ""])


def reset_values() -> bytes:
    """The register page at power-on."""
    page = bytearray(NAMES["REGISTERS_SIZE"])
    for block in (block for device in DEVICES for block in device.blocks):
        for _, address in block.instances():
            for offset, field in block.record.layout():
                at, size = address + offset - NAMES["REGISTERS_START"], field.type.size
                page[at : at + size] = field.reset.to_bytes(size, "little", signed=field.reset < 0)
    return bytes(page)


def _c_struct(record: Record) -> str:
    members = [_c_member(field) for field in record.fields]
    if padding := record.size - record.used_size:
        members.append(f"uint8_t padding[{padding}]")
    return f"struct OVERLAY {record.name} {{\n" + "".join(f"    {m};\n" for m in members) + "};"


def _c_member(field: Field) -> str:
    if field.type.size == 3:
        return f"uint8_t {field.name}[3]"
    return f"{'' if field.type.signed else 'u'}int{8 * field.type.size}_t {field.name}"
