"""Small Tiled files, what Tiled draws for them, and a cart that shows them."""

import os
import subprocess

import numpy as np
from PIL import Image

from console import Machine
from tests.cart.projects import art, built, png
from tests.programs import program

MANIFEST = '[maps]\nm = "m.tmx"'
FLIPPED = [n % 4 + 1 | n << 29 for n in range(8)]  # every flip, in two rows of four


def run_tiled(name, *arguments):
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run([program(name), *arguments], env=environment, check=True, capture_output=True)


def rasterised(path, *hidden, milliseconds=0):
    """As Tiled itself draws the map."""
    output = path.with_suffix(".out.png")
    command = ["tmxrasterizer", "--no-smoothing", *(f"--hide-layer={n}" for n in hidden)]
    run_tiled(*command, f"--advance-animations={milliseconds}", path, output)
    return np.asarray(Image.open(output).convert("RGBA"))


def layer(gids, name="Ground", attributes=""):
    data = f'<data encoding="csv">{",".join(map(str, gids))}</data>'
    return f'<layer name="{name}" width="4" height="2" {attributes}>{data}</layer>'


def tile_set(size=(8, 8), inner="", attributes="", image="", first=1):
    return (
        f'<tileset firstgid="{first}" name="t" tilewidth="{size[0]}" tileheight="{size[1]}" '
        f'{attributes}><image source="t.png" {image}/>{inner}</tileset>'
    )


def tmx(*parts, size=(8, 8), attributes='orientation="orthogonal"'):
    head = f'<map {attributes} width="4" height="2" tilewidth="{size[0]}" tileheight="{size[1]}">'
    return {"m.tmx": f"{head}{''.join(parts)}</map>", "t.png": png(art(2 * size[0], 2 * size[1]))}


def properties(**values):
    kinds = {bool: "bool", int: "int", str: "string"}
    rows = (
        f'<property name="{name}" type="{kinds[type(value)]}" value="{str(value).lower()}"/>'
        for name, value in values.items()
    )
    return f"<properties>{''.join(rows)}</properties>"


VIEWER = """
    include "lib.asm"
    section ram
chosen:     ds 2
task:       ds 2
scan:       ds 8            ; x, y, width, height
answers:    ds 64 * 64
    section home
main:
    call frame_wait
    ld hl, (task)
    ld a, h
    or l
    call nz, frame_load
    call call_if_set
    set_word task, 0
    call camera_update
    jr main
show:
    show_map (chosen)
    set_byte terrain.solid, $ff
    ret
survey:
    ld iy, answers
    ld hl, 0
.row:
    ld de, 0
.point:
    push hl
    call terrain_at
    pop hl
    ldi (iy), a
    inc e
    bit 6, e
    jr z, .point
    inc l
    bit 6, l
    jr z, .row
    ret
look:
    ld de, (scan)
    ld hl, (scan + 2)
    call terrain_point
    set_word MATH_WIDTH, (scan + 4)
    set_word MATH_HEIGHT, (scan + 6)
    call terrain_scan
    ld (answers), a
    set_word answers + 1, (MATH_MAP_X)
    set_word answers + 3, (MATH_MAP_Y)
    ret
put:
    ld de, (scan)
    ld hl, (scan + 2)
    ld bc, (scan + 4)
    jp terrain_set
    dw show, survey, look, put
"""


class Viewer:
    """A cart on the library, which shows any of its maps with `show_map`."""

    def __init__(self, folder, manifest, files, names):
        main = VIEWER + "".join(f"    dw map_{name}_whole\n" for name in names)
        self.rom = built(folder, manifest, {**files, "main.asm": main})
        self.machine = Machine(self.rom.cart)
        self.machine.run_frames(40)  # past the fade

    def poke(self, symbol, *words):
        for at, byte in enumerate(np.array(words).astype("<u2").tobytes(), self.rom[symbol]):
            self.machine.memory[at] = byte

    def peek(self, symbol, count):
        return bytes(self.machine.memory[self.rom[symbol] : self.rom[symbol] + count])

    def do(self, task):
        self.poke("task", self.rom[task])
        limit = self.machine.frame + 600
        while any(self.peek("task", 2)):
            assert self.machine.frame < limit, f"{task} does not return"
            self.machine.run_frames(1)

    def show(self, name):
        self.poke("chosen", self.rom[f"map_{name}_whole"])
        self.poke("camera", 0, 0)
        self.do("show")

    def screen(self, x=0, y=0):
        self.poke("camera", x, y)
        self.machine.run_frames(2)
        return self.machine.render()[..., :3].astype(int)

    def attributes(self):
        """What `terrain_at` finds in the map's first 64 x 64 pixels."""
        self.do("survey")
        return np.frombuffer(self.peek("answers", 64 * 64), np.uint8).reshape(64, 64)

    def put(self, x, y, tile):
        self.poke("scan", x, y, tile)
        self.do("put")

    def scan(self, *rectangle):
        """The point that `terrain_scan` finds, or None."""
        self.poke("scan", *rectangle)
        self.do("look")
        answer = self.peek("answers", 5)
        return tuple(np.frombuffer(answer[1:], "<i2").tolist()) if answer[0] else None


def on_black(rgba):
    return (rgba[..., :3].astype(int) * rgba[..., 3:] + 127) // 255
