"""The manual's rules, followed plainly: every pixel of everything, back to front."""

import math
from types import SimpleNamespace

import numpy as np

from cart.hardware import NAMES
from cart.hardware.video import HEIGHT, IMAGE, LAYER, LINE_ENTRY, SPRITE, VIDEO, WIDTH

N = SimpleNamespace(**NAMES)
X = np.arange(WIDTH)


def fetch(bus, address):
    return bus[address % N.BUS_SIZE].astype(np.int64)


def unpack(record, data):
    data = bytes(data.astype(np.uint8))
    return SimpleNamespace(**{f.name: f.type.read(data[at:]) for at, f in record.layout()})


def read(bus, record, table, number=0):
    return unpack(record, fetch(bus, table + number * record.size + np.arange(record.size)))


def signed_word(value):
    return (value + 0x8000) % 0x10000 - 0x8000


def sprite_axis(across, down, x_part, y_part, scale, flipped, pivot):
    """The image's column or row under each screen pixel's centre."""
    pixel_step, line_step = (math.trunc(part * 256 / scale) for part in (x_part, y_part))
    twice = (2 * across + 1) * pixel_step + (2 * down + 1) * line_step
    return pivot + ((-twice if flipped else twice) >> 17)


def sprite_pixels(bus, video, sprite):
    """Which screen pixels lie in its image, and their colour indices."""
    image = read(bus, IMAGE, video.images, sprite.image)
    width, height = min(image.width, 256), min(image.height, 256)
    x, y = sprite.x, sprite.y
    if not sprite.flags & N.SPRITE_ON_SCREEN:
        x, y = signed_word(x - video.camera_x), signed_word(y - video.camera_y)
    cos, sin = (round(65536 * f(math.tau * sprite.angle / 256)) for f in (math.cos, math.sin))
    offsets = X - x, np.arange(HEIGHT)[:, None] - y
    flip_x, flip_y = sprite.flags & N.SPRITE_FLIP_X, sprite.flags & N.SPRITE_FLIP_Y
    u = sprite_axis(*offsets, cos, sin, sprite.scale_x, flip_x, image.pivot_x)
    v = sprite_axis(*offsets, -sin, cos, sprite.scale_y, flip_y, image.pivot_y)
    inside = (u >= 0) & (u < width) & (v >= 0) & (v < height)
    indices = np.zeros((HEIGHT, WIDTH), np.uint8)
    indices[inside] = fetch(bus, image.pixels + v[inside] * width + u[inside])
    if sprite.ink:
        indices[indices != 0] = sprite.ink
    return inside, indices


def layer_line(bus, layer, y):
    kind = layer.control & N.LAYER_KIND
    size = {N.LAYER_KIND_TILES_8: 8, N.LAYER_KIND_TILES_16: 16}.get(kind, 1)
    width, height = (min(cells * size, N.MAX_LAYER_SIZE) for cells in (layer.width, layer.height))
    if not (kind and width and height and layer.clip_top <= y < layer.clip_bottom):
        return np.zeros(WIDTH, int)
    u = ((layer.origin_x + X * layer.pixel_step_x + y * layer.line_step_x) >> 16) + layer.scroll_x
    v = ((layer.origin_y + X * layer.pixel_step_y + y * layer.line_step_y) >> 16) + layer.scroll_y
    u = u % width if layer.control & N.LAYER_WRAP_X else u
    v = v % height if layer.control & N.LAYER_WRAP_Y else v
    shown = (u >= 0) & (u < width) & (v >= 0) & (v < height)
    shown &= (layer.clip_left <= X) & (layer.clip_right > X)
    if kind == N.LAYER_KIND_BITMAP:
        return fetch(bus, layer.map + v * layer.stride + u) * shown
    address = layer.map + 2 * (v // size * layer.width + u // size)
    cell = fetch(bus, address) + 256 * fetch(bus, address + 1)
    u = np.where(cell & N.CELL_FLIP_X, size - 1 - u % size, u % size)
    v = np.where(cell & N.CELL_FLIP_Y, size - 1 - v % size, v % size)
    offset = np.where(cell & N.CELL_FLIP_DIAGONAL, u * size + v, v * size + u)
    tile = cell & N.CELL_TILE
    return fetch(bus, layer.tiles + tile * size * size + offset) * (shown & (tile != 0))


def paint(line, y, indices, flags, colours):
    front = colours[(flags & N.LAYER_PALETTE) >> N.LAYER_PALETTE_SHIFT][indices]
    blend, solid = flags & N.LAYER_BLEND, indices != 0
    if blend == N.LAYER_BLEND_HALF:
        front = (front + line) // 2
    elif blend == N.LAYER_BLEND_ADD:
        front = np.minimum(front + line, 255)
    elif blend == N.LAYER_BLEND_MESH:
        solid &= (X + y) % 2 == 0
    line[solid] = front[solid]


def budgeted_sprites(bus, video):
    """The sprites that each line draws, and the numbers of those that it drops."""
    count = min(video.sprite_count, N.MAX_SPRITES)
    sprites = [(n, read(bus, SPRITE, video.sprites, n)) for n in range(count)]
    drawn, dropped, used = [[] for _ in range(HEIGHT)], {}, np.zeros(HEIGHT, int)
    for number, sprite in sorted(sprites, key=lambda pair: pair[1].depth):
        if sprite.image and sprite.scale_x and sprite.scale_y:
            inside, indices = sprite_pixels(bus, video, sprite)
            used += inside.sum(axis=1)
            for y in np.flatnonzero(inside.any(axis=1)).tolist():
                if used[y] <= N.MAX_LINE_PIXELS:
                    drawn[y].append(((sprite.depth, 0, number), indices[y], sprite.flags))
                else:
                    dropped.setdefault(y, []).append(number)
    return drawn, {y: sorted(numbers) for y, numbers in dropped.items()}


def draw(machine):
    """The RGB picture, and the sprites dropped from each line."""
    bus = np.frombuffer(machine._bus, np.uint8)
    video = read(bus, VIDEO, N.RAM_START + N.VIDEO)
    drawn, dropped = budgeted_sprites(bus, video)
    count = min(video.line_count, N.MAX_LINE_ENTRIES)
    entries = [read(bus, LINE_ENTRY, video.line_list, n) for n in range(count)]

    targets = fetch(bus, N.RAM_START + np.arange(0x10000 + 64))  # what the line list writes to
    colours = targets[N.LINE_COLOURS :][: 4 * 768].reshape(4, 256, 3)
    for n in range(4):
        colours[n].flat = fetch(bus, getattr(video, f"palette_{n}") + np.arange(768))

    picture = np.empty((HEIGHT, WIDTH, 3), int)
    for y, line in enumerate(picture):
        for entry in entries:
            if not entry.lines and y == entry.line:
                size = min(entry.size, 3)
                targets[entry.target :][:size] = list(entry.data.to_bytes(3, "little"))[:size]
            elif entry.line <= y < entry.line + entry.lines:
                size = min(entry.size, 64)
                row = entry.data + (y - entry.line) * size
                targets[entry.target :][:size] = fetch(bus, row + np.arange(size))
        things = drawn[y]
        for n in range(4):
            registers = targets[N.LAYER0 + n * LAYER.size :][: LAYER.size]
            if registers[0] & N.LAYER_KIND:
                layer = unpack(LAYER, registers)
                things.append(((layer.depth, 1, n), layer_line(bus, layer, y), layer.control))
        line[:] = targets[N.VIDEO_BACKDROP :][:3]
        for _, indices, flags in sorted(things, key=lambda thing: thing[0], reverse=True):
            paint(line, y, indices, flags, colours)
        weight = targets[N.VIDEO_FADE] + targets[N.VIDEO_FADE] // 128
        line[:] = (line * (256 - weight) + targets[N.VIDEO_FADE_COLOUR :][:3] * weight + 128) >> 8
    return picture, dropped
