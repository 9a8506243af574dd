"""Draws the picture that opens each hardware page: `python -m tests.figures`.

Screens and waves come from the machine itself, and addresses from the register table.
"""

import math
import shutil
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from cart.build.builder import ROMS
from cart.hardware import NAMES
from console import Machine
from console.picture import render_only
from tests.manual import DOCS, write_example

WIDTH, OVERSAMPLING = 960, 2
PAPER, PANEL, INK, DIM = "#171a2b", "#2a3050", "#f0f0f8", "#a0a8c8"
BLUE, GREEN, GOLD, RED = "#3d62b8", "#2f8462", "#f0b848", "#b04860"


class Figure:
    def __init__(self, height):
        self.image = Image.new("RGB", (WIDTH * OVERSAMPLING, height * OVERSAMPLING), PAPER)
        self.draw = ImageDraw.Draw(self.image)

    def text(self, x, y, words, colour=INK, anchor="mm"):
        font = ImageFont.load_default(16 * OVERSAMPLING)
        self.draw.text(scaled(x, y), words, colour, font, anchor, 10, "center")

    def box(self, x, y, width, height, words="", fill=PANEL, outline=PAPER):
        self.draw.rectangle(scaled(x, y, x + width, y + height), fill, outline, 2 * OVERSAMPLING)
        self.text(x + width / 2, y + height / 2, words)

    def line(self, points, colour=GOLD):
        self.draw.line([scaled(*each) for each in points], colour, 2 * OVERSAMPLING, "curve")

    def arrow(self, start, end, colour=GOLD):
        turn = math.atan2(start[1] - end[1], start[0] - end[0])
        left, right = (along(end, turn + side, 10) for side in (-0.45, 0.45))
        self.line([start, end, left, end, right], colour)

    def screen(self, x, y, pixels, caption, width=280):
        size = scaled(width, width * 3 // 4)
        picture = Image.fromarray(pixels).resize(size, Image.Resampling.NEAREST)
        self.box(x - 2, y - 2, width + 4, width * 3 // 4 + 4)
        self.image.paste(picture, scaled(x, y), picture)
        self.text(x + width / 2, y + width * 3 / 4 + 18, caption)


def scaled(*numbers):
    return tuple(round(each * OVERSAMPLING) for each in numbers)


def along(point, radians, length):
    return point[0] + length * math.cos(radians), point[1] + length * math.sin(radians)


def run(folder, source, frames=2):
    (folder / "main.asm").write_text(source)
    machine = Machine(folder / "main.asm")
    machine.run_frames(frames)
    return machine


def hardware(_):
    figure = Figure(350)
    work_ram = NAMES["REGISTERS_START"] + NAMES["REGISTERS_SIZE"]
    cpu = [
        (0, "Home bank", BLUE, 86),
        (NAMES["BANK_START"], "Switched bank", BLUE, 122),
        (NAMES["WINDOW_START"], "Window, onto any 8 KiB", PANEL, 190),
        (NAMES["REGISTERS_START"], "Registers", GREEN, 216),
        (work_ram, "Work RAM and the stack", GREEN, 240),
    ]
    for row, (address, name, colour, target) in enumerate(cpu):
        figure.box(70, 60 + 54 * row, 210, 54, name, colour)
        figure.text(62, 70 + 54 * row, f"{address:04X}", DIM, "rm")
        figure.arrow((284, 87 + 54 * row), (416, target))
    for address, name, colour, top, height in [
        (0, "ROM, up to 4 MiB", BLUE, 60, 116),
        (NAMES["RAM_START"], "RAM, 512 KiB", GREEN, 176, 86),
        (NAMES["SAVE_START"], "Save RAM, 8 KiB", RED, 262, 68),
    ]:
        figure.box(420, top, 210, height, name, colour)
        figure.text(428, top + 12, f"{address:06X}", INK, "lm")
    for row, name in enumerate(["Video", "Sound chip", "Math unit", "Blitter", "Geometry unit"]):
        figure.box(740, 60 + 54 * row, 180, 54, name)
        figure.arrow((736, 87 + 54 * row), (636, 87 + 54 * row))
    for x, title in [(175, "The CPU sees 64 KiB"), (525, "The bus"), (830, "These see all of it")]:
        figure.text(x, 32, title, GOLD)
    return figure


def cpu(_):
    figure = Figure(250)
    figure.text(WIDTH / 2, 28, f"A frame is {NAMES['FRAME_T_STATES']:,} T-states", GOLD)
    spans = [(170, True), (120, False), (220, True), (70, False)]
    x = 40
    for width, is_busy in spans:
        figure.box(
            x, 110, width, 56, "The game runs" if is_busy else "halt", BLUE if is_busy else PANEL
        )
        x += width
    figure.box(620, 110, 300, 56, "Still running at the end: an overrun", RED)
    for x in (40, 330, 620):
        figure.arrow((x, 62), (x, 106))
        figure.text(x + 10, 76, "Pads latched, interrupt raised", DIM, "lm")
        figure.arrow((x + 290, 170), (x + 290, 214))
        figure.text(x + 280, 200, "Picture and sound made", DIM, "rm")
    return figure


def video(_):
    figure, machine = Figure(400), Machine("shooter")
    machine.play(ROMS / "shooter/replays/clear.replay", until=1500)
    parts = [("Backdrop", render_only(machine, backdrop=True))]
    parts += [(f"Layer {number}", render_only(machine, [number])) for number in range(4)]
    parts += [("Sprites", render_only(machine, sprites=True))]
    for number, (name, pixels) in enumerate(parts):
        figure.screen(20 + number % 3 * 170, 40 + number // 3 * 170, pixels, name, 160)
    figure.arrow((530, 185), (570, 185))
    figure.screen(580, 50, machine.render(), "The screen: all of them, in order of depth", 360)
    return figure


def sound_chip(folder):
    def samples(instrument, pitch, frames, key_off=0):
        machine = run(
            folder,
            f"""    include "koma.inc"
            ld hl, {pitch} * 256 : ld (VOICE0_PITCH), hl
            ld hl, patch : ld (VOICE0_INSTRUMENT), hl
            ld a, 1 : out (PORT_KEY_ON), a
hold:       ld a, (SYSTEM_FRAME) : cp {key_off or 255} : jr nz, hold
            ld a, 1 : out (PORT_KEY_OFF), a
            halt
patch:      Instrument {instrument}""",
        )
        heard = []
        for _ in range(frames):
            machine.run_frames()
            heard.append(machine.audio[:, 0].astype(float))
        return np.array(heard) / np.abs(heard).max()

    figure = Figure(360)
    for number, wave in enumerate(["PULSE", "TRIANGLE", "SAW", "SINE", "NOISE", "RUMBLE"]):
        heard, x = samples(f"INSTRUMENT_WAVE_{wave}, 64, 0, 0, 255, 0", 57, 2)[1], 20 + 155 * number
        figure.box(x, 20, 145, 100)
        figure.line([(x + 6 + n / 4, 70 - 40 * each) for n, each in enumerate(heard[:532])])
        figure.text(x + 72, 136, wave)
    levels = np.abs(samples("INSTRUMENT_WAVE_SINE, 0, 20, 30, 128, 30", 81, 110, 80)).max(axis=1)
    figure.box(20, 170, 920, 140)
    figure.line([(30 + 8.2 * n, 300 - 120 * each) for n, each in enumerate(levels)])
    for frame, words in [
        (9, "Key on: attack"),
        (33, "Decay"),
        (63, "Sustain"),
        (94, "Key off: release"),
    ]:
        figure.text(30 + 8.2 * frame, 330, words)
    return figure


def math_unit(_):
    figure = Figure(290)
    for x, title in [
        (20, "Angles and aiming"),
        (335, "Overlapping boxes"),
        (650, "Scanning a map"),
    ]:
        figure.box(x, 20, 290, 225)
        figure.text(x + 145, 265, title)
    middle = (165, 132)
    for angle in (0, 64, 128, 192):
        figure.arrow(middle, along(middle, angle * math.tau / 256, 76), DIM)
        figure.text(*along(middle, angle * math.tau / 256, 96), str(angle), DIM)
    figure.arrow(middle, along(middle, 224 * math.tau / 256, 100))
    figure.text(258, 48, "224", GOLD)
    for x, y in [(355, 40), (545, 55), (550, 185), (360, 180)]:
        figure.box(x, y, 56, 40, fill=BLUE)
    figure.box(480, 130, 56, 40, "HIT", RED)
    figure.box(420, 90, 80, 56, fill=None, outline=GOLD)
    for row, cells in enumerate(["........", "......#.", "......#.", ".....##.", "########"]):
        for column, cell in enumerate(cells):
            figure.box(
                659 + 34 * column,
                48 + 34 * row,
                34,
                34,
                fill=GREEN if cell == "#" else PAPER,
                outline=PANEL,
            )
    figure.box(863, 116, 34, 34, "HIT", RED)
    figure.box(680, 120, 26, 26, fill=None, outline=GOLD)
    figure.arrow((710, 133), (861, 133))
    return figure


def blitter(folder):
    def words(unit, **registers):
        return [f"set_word {unit}_{name}, {value}" for name, value in registers.items()]

    def blit(command, colour="gold", **registers):
        colouring = f"set_byte BLIT_COLOUR, colour_{colour}"
        return " : ".join([*words("BLIT", **registers), colouring, f"blit {command}"])

    def drawn(*lines):
        (folder / "main.asm").write_text(f"""    include "lib.asm"
            section far_ram
canvas:     ds SCREEN_WIDTH * SCREEN_HEIGHT
            section home
shown:      screen_bitmap canvas
main:       show_layer LAYER0, shown, 0, 0
            set_address BLIT_TARGET, canvas
            {blit("BLIT_SELECT", IMAGE_NUMBER="img_ship")}
            {" : ".join(lines)}
.frame:     call frame_wait
            jr .frame""")
        machine = Machine(folder)
        machine.run_frames(40)
        return render_only(machine, [0])

    shutil.copytree(ROMS / "starter", folder, dirs_exist_ok=True)
    with (folder / "cart.toml").open("a") as manifest:
        manifest.write(f'[colours]\ngold = "{GOLD}"\nblue = "{BLUE}"\nred = "{RED}"\n')
    shapes = drawn(
        blit("BLIT_RECTANGLE", "blue", X=30, Y=40, WIDTH=150, HEIGHT=100),
        blit("BLIT_TRIANGLE", "red", X=200, Y=50, X2=290, Y2=200, X3=110, Y3=180),
        *(blit("BLIT_LINE", X=20, Y=220, X2=300, Y2=y) for y in (20, 120, 220)),
    )
    copies = drawn(
        *(
            blit(f"BLIT_IMAGE | BLIT_KEYED | {ink}", X=x, Y=32 + 48 * row)
            for row, ink in enumerate([0, 0, "BLIT_INK", 0])
            for x in range(24, 300, 48)
        )
    )
    turned = drawn(
        *words("MATH", X=160, Y=120, PIVOT_X=16, PIVOT_Y=16, SCALE_X=6 * 256, SCALE_Y=6 * 256),
        "set_byte MATH_ANGLE, 232 : math MATH_SET_BLITTER",
        blit("BLIT_ROTATED | BLIT_KEYED"),
    )
    figure = Figure(275)
    figure.screen(30, 20, shapes, "Rectangles, triangles and lines")
    figure.screen(340, 20, copies, "Copies, as they are or in one ink")
    figure.screen(650, 20, turned, "A rotated and scaled copy")
    return figure


def geometry(folder):
    figure = Figure(275)
    machine, park = Machine(write_example("geometry", folder)), Machine("ballpark")
    for x, frames, caption in [
        (30, 140, "The example on this page"),
        (340, 30, "Half a second later"),
    ]:
        machine.run_frames(frames)
        figure.screen(x, 20, machine.render(), caption)
    park.play(ROMS / "ballpark/replays/clear.replay", until=700)
    figure.screen(650, 20, park.render(), "Moonshot, the bundled 3D game")
    return figure


FIGURES = {
    "hardware": hardware,
    "cpu": cpu,
    "video": video,
    "sound-chip": sound_chip,
    "math": math_unit,
    "blitter": blitter,
    "geometry": geometry,
}

if __name__ == "__main__":
    for name, draw in FIGURES.items():
        with tempfile.TemporaryDirectory() as scratch:
            picture = draw(Path(scratch)).image.reduce(OVERSAMPLING)
        picture.save(DOCS / "hardware" / f"{name}.png", optimize=True)
