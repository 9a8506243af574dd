"""The hardware's registers and tables, decoded by the register table. Nothing here draws."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cart.hardware import NAMES, video
from cart.hardware.schema import ADDRESS, COLOUR, Field, Record
from console.machine import Machine
from console.picture import Hit
from console.ui.host.theme import Picture

Values = dict[str, int]
LARGEST_IMAGE = 256


def read_bus(machine: Machine, address: int, size: int) -> bytes:
    """Wraps at the end of the bus, as the hardware does."""
    address %= len(machine.bus)
    data = machine.bus[address : address + size]
    return data + machine.bus[: size - len(data)] if len(data) < size else data


def decode(record: Record, data: bytes) -> Values:
    """Each field, and each group of bits within one, by name."""
    values = record.unpack(data)
    return values | {
        bits.name: (values[field.name] & bits.mask) >> bits.low
        for field in record.fields
        for bits in field.bits
    }


def read_record(machine: Machine, record: Record, table: int, index: int = 0) -> Values:
    return decode(record, read_bus(machine, table + index * record.size, record.size))


def register_address(name: str) -> int:
    """On the bus."""
    return int(NAMES["RAM_START"] + NAMES[name])


def video_registers(machine: Machine) -> Values:
    return read_record(machine, video.VIDEO, register_address("VIDEO"))


def layer_registers(machine: Machine, layer: int) -> Values:
    return read_record(machine, video.LAYER, register_address(f"LAYER{layer}"))


def field_text(field: Field, value: int) -> str:
    """As the assembler would take it."""
    if field.type in (ADDRESS, COLOUR) or field.bits:
        return f"${value:0{2 * field.type.size}X}"
    if field.type.fraction_bits:
        return f"{value / (1 << field.type.fraction_bits):.4f}".rstrip("0").rstrip(".")
    return str(value)


def bits_text(field: Field, value: int) -> str:
    """The flags that are set, and the choices made: "bitmap, palette 2, wrap_x"."""
    words = []
    for bits in field.bits:
        number = (value & bits.mask) >> bits.low
        if number < len(bits.values) and not bits.values[number].isdigit():
            words.append(bits.values[number])
        elif number:
            words.append(bits.name if bits.width == 1 else f"{bits.name} {number}")
    return ", ".join(words)


@dataclass(frozen=True)
class Transform:
    """A layer's steps, as the angle and scales at which it appears."""

    angle: float  # 256 steps a turn, clockwise
    scale_x: float
    scale_y: float  # negative when mirrored
    sheared: bool


def transform_of(layer: Values) -> Transform | None:
    """None when the steps flatten the layer to a line."""
    (a, c), (b, d) = (
        (layer[f"{step}_x"] / video.ONE, layer[f"{step}_y"] / video.ONE)
        for step in ("pixel_step", "line_step")
    )
    if not (area := a * d - b * c):
        return None
    # The inverse of the steps gives where the layer's own axes point on the screen.
    across, down = complex(d, -c) / area, complex(-b, a) / area
    skew = (down / across).real * abs(across) / abs(down)
    angle = math.atan2(across.imag, across.real) * 256 / math.tau % 256
    return Transform(angle, abs(across), math.copysign(abs(down), area), abs(skew) > 0.01)


def hit_name(hit: Hit) -> str:
    return {"backdrop": "backdrop", "sprite": f"sprite {hit.number}"}.get(
        hit.source, f"layer {hit.number} {hit.source}"
    )


def palette(machine: Machine, number: int) -> NDArray[np.uint8]:
    """(256, RGBA), with colour 0 transparent."""
    data = read_bus(machine, video_registers(machine)[f"palette_{number}"], 256 * 3)
    colours = np.full((256, 4), 255, np.uint8)
    colours[:, :3] = np.frombuffer(data, np.uint8).reshape(256, 3)
    colours[0, 3] = 0
    return colours


def shown_sprites(machine: Machine) -> list[int]:
    """The numbers of those that have an image."""
    registers = video_registers(machine)
    count, size = min(registers["sprite_count"], NAMES["MAX_SPRITES"]), video.SPRITE.size
    table = read_bus(machine, registers["sprites"], count * size)
    start = video.SPRITE.offset("image")
    pairs = zip(table[start::size], table[start + 1 :: size], strict=True)
    return [number for number, pair in enumerate(pairs) if any(pair)]


def sprite_picture(machine: Machine, sprite: Values, image: Values) -> Picture:
    """Its image as stored, in its palette."""
    width, height = (min(image[side], LARGEST_IMAGE) for side in ("width", "height"))
    if not (width and height):
        return np.zeros((1, 1, 4), np.uint8)
    indices = np.frombuffer(read_bus(machine, image["pixels"], width * height), np.uint8)
    return palette(machine, sprite["palette"])[indices.reshape(height, width)]
