"""Random pictures that favour the edges of every register's range."""

import random
from functools import cache

import numpy as np

from cart.hardware.video import LAYER
from tests.console.core.video.reference import N
from tests.console.core.video.stage import RAM, Stage

ONE = 0x10000
NOISE_SIZE = 0x300000


@cache
def noisy_stage():
    generator = np.random.default_rng(0)
    noise = generator.integers(0, 256, NOISE_SIZE, np.uint8)
    noise[generator.integers(0, 3, NOISE_SIZE, np.uint8) == 0] = 0
    return Stage(noise.tobytes())


class Dice(random.Random):
    def one_of(self, *choices):
        """A pair stands for any number in that range."""
        choice = self.choice(choices)
        return self.randint(*choice) if isinstance(choice, tuple) else choice

    def rarely(self, usual, *choices):
        return self.one_of(*choices) if self.random() < 0.15 else self.one_of(usual)

    def address(self):
        return self.rarely((0, 0xFFFFF), (0, 9), (0xFFFF00, 0xFFFFFF), (0xFFFFF0, 0xFFFFFF))

    def word(self, usual):
        return self.rarely(usual, 0, 1, 0x7FFF, 0x8000, 0xFFFF, (0, 0xFFFF))

    def fixed(self, usual):
        return self.rarely(usual, 0, 1, -1, ONE, -ONE, 2**31 - 1, -(2**31), (0, 2**32))


def add_layer(stage, dice, number):
    stage.layer(
        number,
        control=dice.randrange(256) & dice.one_of(0xFF, 0xC3),
        depth=dice.one_of((0, 3), (0, 255)),
        map=dice.address(),
        tiles=dice.address(),
        width=dice.word(dice.choice([(1, 50), (60, 400)])),
        height=dice.word((1, 300)),
        stride=dice.word((0, 400)),
        scroll_x=dice.word((-40, 40)),
        scroll_y=dice.word((-40, 40)),
    )
    steps = ("line_step_x", "line_step_y", "pixel_step_x", "pixel_step_y")
    for name in ("origin_x", "origin_y", *steps)[: dice.one_of(0, 2, 4, 6, 6)]:
        stage.layer(number, **{name: dice.fixed((-2 * ONE, 2 * ONE))})
    if dice.random() < 0.4:
        stage.layer(number, clip_left=dice.word((0, 100)), clip_right=dice.word((90, 330)))
        stage.layer(number, clip_top=dice.word((0, 100)), clip_bottom=dice.word((90, 250)))


def add_sprite(stage, dice, crowded):
    image = stage.image(
        pixels=dice.address(),
        width=dice.word((200, 256) if crowded else (1, 70)),
        height=dice.word((1, 70)),
        pivot_x=dice.word((-10, 70)),
        pivot_y=dice.word((-10, 70)),
    )
    pose = {
        "angle": dice.one_of(0, 64, 128, 192, 1, 255, (0, 255), (0, 255), (0, 255)),
        "scale_x": dice.word(dice.choice([256, (64, 800)])),
        "scale_y": dice.word(dice.choice([256, (64, 800)])),
    }
    stage.sprite(
        dice.word(image),
        dice.word((0, 120) if crowded else (-40, 360)),
        dice.word((90, 110) if crowded else (-40, 280)),
        flags=dice.randrange(256),
        depth=dice.one_of((0, 3), (0, 255)),
        ink=dice.rarely(0, (1, 255)),
        x_fraction=dice.randrange(256),
        **(pose if dice.random() < (0.3 if crowded else 0.7) else {}),
    )


def add_line_entry(stage, dice):
    layer = N.LAYER0 + dice.randrange(4) * LAYER.size
    stage.line_entry(
        line=dice.randrange(256),
        lines=dice.one_of(0, 0, (1, 30), (1, 255)),
        size=dice.rarely((1, 3), 0, 64, (0, 255)),
        target=dice.one_of(
            (layer, layer + 1),
            layer + N.LAYER0_SCROLL_X - N.LAYER0,
            (N.VIDEO, N.LAYER3 + 70),
            (N.VIDEO_BACKDROP - 2, N.VIDEO_FADE),
            (N.LINE_COLOURS - 3, N.LINE_COLOURS + 6),
            (N.LINE_COLOURS, N.LINE_COLOURS + 3080),
        ),
        data=dice.address(),
    )


def random_machine(seed):
    dice, stage = Dice(seed), noisy_stage()
    stage.clear()
    if seed % 16 == 15:  # every register is noise
        stage.write(RAM + N.VIDEO, dice.randbytes(N.LAYER3 + LAYER.size - N.VIDEO))
        stage.video(sprites=dice.address(), images=dice.address(), sprite_count=40)
        return stage.machine
    stage.video(**{f"palette_{n}": dice.address() for n in range(4)})
    stage.video(camera_x=dice.word((-9, 9)), camera_y=dice.word((-9, 9)))
    stage.video(backdrop=dice.getrandbits(24), fade_colour=dice.getrandbits(24))
    stage.video(fade=dice.rarely(0, (1, 254)))
    for number in dice.sample(range(4), dice.randint(1, 4)):
        add_layer(stage, dice, number)
    crowded = seed % 8 == 0
    for _ in range(70 if crowded else dice.randrange(20)):
        add_sprite(stage, dice, crowded)
    for _ in range(dice.one_of(0, (1, 10), (1, 10))):
        add_line_entry(stage, dice)
    return stage.machine
