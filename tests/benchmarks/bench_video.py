"""Drawing a frame, beside Pyxel drawing the same scene. A quarter of every texture is clear."""

import math

import numpy as np

from tests.benchmarks.harness import FRAME_MS, Row, seconds
from tests.console.core.video.reference import N
from tests.console.core.video.stage import Stage

ONE = 0x10000
WRAP = N.LAYER_WRAP_X | N.LAYER_WRAP_Y
CELLS = 128  # across and down each map
SCROLLS = [(3, 5), (45, 18), (100, 71), (230, 132)]
TURNS = [(10, 1.0), (35, 1.25), (130, 0.8), (250, 1.5)]  # degrees, scale

random = np.random.default_rng(1)


def texture(*shape):
    """Noise with its corners clear.

    Pyxel branches on each pixel, so clear ones scattered at random, as they are in no real art,
    would nearly treble its time.
    """
    down, across = (np.linspace(-1, 1, size) for size in shape[-2:])
    distance = np.hypot(down[:, None], across) + random.random(shape[-2:]) / 1000  # no ties
    solid = distance <= np.quantile(distance, 0.75)
    return (random.integers(1, 16, shape) * solid).astype(np.uint8)


TILES = texture(256, 8, 8)
MAPS = random.integers(1, 256, (4, CELLS, CELLS))
IMAGES = texture(8, 32, 32)
SPRITES = [  # image, x, y, angle, scale
    (n % 8, *random.integers((16, 16, 0), (304, 224, 256)).tolist(), random.uniform(0.5, 2))
    for n in range(256)
]


def four_layers():
    stage = Stage()
    tiles = stage.store(TILES)
    for n, cells in enumerate(MAPS):
        stage.layer(n, control=N.LAYER_KIND_TILES_8 | WRAP, depth=n, tiles=tiles)
        stage.layer(n, map=stage.store(cells, "<u2"), width=CELLS, height=CELLS)
    return stage


def scrolled_scene():
    stage = four_layers()
    for n, (x, y) in enumerate(SCROLLS):
        stage.layer(n, scroll_x=x, scroll_y=y)
    return stage


def turn_layer(stage, number, degrees, scale):
    """About the middle of the map and of the screen."""
    cos, sin = (ONE * f(math.radians(degrees)) / scale for f in (math.cos, math.sin))
    middle = CELLS * 4 * ONE
    stage.layer(number, pixel_step_x=cos, pixel_step_y=-sin, line_step_x=sin, line_step_y=cos)
    stage.layer(number, origin_x=middle - 159.5 * cos - 119.5 * sin)
    stage.layer(number, origin_y=middle + 159.5 * sin - 119.5 * cos)


def rotated_scene():
    stage = four_layers()
    for n, (degrees, scale) in enumerate(TURNS):
        turn_layer(stage, n, degrees, scale)
    images = [stage.image(image, pivot_x=16, pivot_y=16) for image in IMAGES]
    for image, x, y, angle, scale in SPRITES:
        stage.sprite(images[image], x, y, angle=angle, scale_x=scale * 256, scale_y=scale * 256)
    return stage


def shooter_scene():
    """A sky gradient, parallax bands, flipped tiles, a text layer and 200 small sprites."""
    stage = scrolled_scene()
    text, terrain = np.zeros((2, CELLS, CELLS), int)
    text[:3] = MAPS[0, :3]
    for rows in (slice(0, 5), slice(11, 17)):
        terrain[rows] = MAPS[1, rows] % 63 + 1 | random.choice([0, 0, 0x4000, 0x8000], CELLS)
    stage.layer(0, map=stage.store(text, "<u2"))
    stage.layer(1, map=stage.store(terrain, "<u2"), control=N.LAYER_KIND_TILES_16 | WRAP)
    stage.bitmap(3, texture(240, 512), WRAP | N.LAYER_PALETTE_1)
    stage.line_entry(lines=240, size=3, target=N.VIDEO_BACKDROP, data=stage.store(texture(240, 3)))
    for line in range(20, 240, 30):
        stage.line_entry(line=line, size=2, target=N.LAYER3_SCROLL_X, data=line * 7)
    images = [stage.image(texture(size, size)) for size in (8, 8, 16, 16, 32)]
    for n, (_, x, y, angle, _) in enumerate(SPRITES[:200]):
        flags = N.SPRITE_BLEND_ADD * (n % 16 == 1) | N.SPRITE_FLIP_X * (n % 3 == 0)
        stage.sprite(images[n % 5], x, y, angle=angle * (n % 12 == 0), flags=flags, depth=n % 2)
    return stage


def worst_scene():
    """Everything translucent and turned, thin sprites filling every line, a full line list."""
    stage = rotated_scene()
    stage.sprite_count = 0
    thin = stage.image(texture(256, 8), pivot_x=4, pivot_y=128)
    for n in range(N.MAX_SPRITES):
        stage.sprite(thin, 8 + n % 300, 120, angle=1, flags=N.SPRITE_BLEND_HALF)
    for n in range(4):
        stage.layer(n, control=N.LAYER_KIND_TILES_8 | WRAP | N.LAYER_BLEND_HALF)
        stage.line_entry(lines=240, size=1, target=N.LAYER0_SCROLL_X + n * 64)
    while stage.line_count < N.MAX_LINE_ENTRIES:
        stage.line_entry(lines=240, size=64, target=N.LINE_COLOURS + stage.line_count * 40)
    stage.video(fade=9)
    return stage


def start_pyxel():
    import pyxel

    pyxel.init(320, 240, headless=True)
    bank = np.zeros((256, 256), np.uint8)
    bank[:64] = TILES.reshape(8, 32, 8, 8).swapaxes(1, 2).reshape(64, 256)
    bank[64:96] = np.hstack(IMAGES)
    np.ctypeslib.as_array(pyxel.images[0].data_ptr())[:] = bank.ravel()
    for n, cells in enumerate(MAPS):
        for (y, x), tile in np.ndenumerate(cells):
            pyxel.tilemaps[n].pset(x, y, (int(tile) % 32, int(tile) // 32))
    return pyxel


def pyxel_scrolled(pyxel):
    pyxel.cls(0)
    for n, (x, y) in reversed(list(enumerate(SCROLLS))):
        pyxel.bltm(0, 0, n, x, y, 320, 240, 0)


def pyxel_rotated(pyxel):
    pyxel.cls(0)
    for n, (degrees, scale) in reversed(list(enumerate(TURNS))):
        pyxel.bltm(160 - 256, 120 - 256, n, 256, 256, 512, 512, 0, rotate=degrees, scale=scale)
    for image, x, y, angle, scale in reversed(SPRITES):
        pyxel.blt(x - 16, y - 16, 0, image * 32, 64, 32, 32, 0, angle * 360 / 256, scale)


def milliseconds(stage):
    out = stage.machine.render()
    return 1000 * seconds(lambda: stage.machine.render(out), calls=10, rounds=30)


def rows():
    pyxel = start_pyxel()
    for work, stage, peer, target in [
        ("4 scrolled layers, to RGBA", scrolled_scene(), pyxel_scrolled, 5),
        ("4 rotated layers and 256 rotated sprites", rotated_scene(), pyxel_rotated, 4),
    ]:
        theirs = 1000 * seconds(lambda peer=peer: peer(pyxel), calls=5, rounds=20)
        alike = (np.ctypeslib.as_array(pyxel.screen.data_ptr()) == stage.indices().ravel()).mean()
        assert alike > 0.9, f"only {alike:.0%} of the pixels are as Pyxel draws them"
        yield Row(work, "ms", milliseconds(stage), "Pyxel", theirs, target)
    yield Row("A busy shooter's picture", "ms", milliseconds(shooter_scene()))
    yield Row("The costliest picture", "ms", milliseconds(worst_scene()), target=FRAME_MS)
