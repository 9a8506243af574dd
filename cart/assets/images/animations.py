"""[animations]: a sprite's frames, with a table of how long each is shown."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageSequence

from cart.assets.entry import Entry
from cart.assets.images.animated import Subframe, painted, subframes
from cart.assets.images.aseprite_frames import aseprite_frames
from cart.assets.images.frames import (
    DEFAULT_MILLISECONDS,
    Frames,
    check_count,
    check_frames,
    check_own_frames,
)
from cart.assets.images.image_files import frame_count, open_still, opened, to_rgba
from cart.assets.images.pictures import (
    Artwork,
    add_fixed_colours,
    colour_key,
    decode,
    in_order,
    indices_of,
    own_palette,
    packed,
)
from cart.assets.images.sprites import SPRITE_KEYS, sheet_frames, sprite
from cart.assets.imported import SECTIONS, Imported, Part, Rgb, RomBlock
from cart.assets.names import distinct_words, latin_word
from cart.assets.timing import holds_for

MAX_HOLD = 3600  # frames
MAX_STEPS = 1 << 16  # in all the tags of a file
SPARE_BYTES = 3 * 8  # for the steps that an editor may add without moving a table


class ImageRun(NamedTuple):
    images: list[int]  # in order of play
    loops: bool


def import_animation(entry: Entry) -> Imported:
    entry.allow(*SPRITE_KEYS, "hold", "loop", "section", "tags")
    frames = aseprite_frames(entry) or read_frames(entry)
    imported, holds = sprite(entry, frames), holds_of(entry, frames)
    whole = ImageRun(list(range(len(holds))), entry.flag("loop", True))
    runs = {f"anim_{entry.name}": whole}
    runs |= {f"anim_{entry.name}_{word}": run for word, run in tags_of(entry, frames).items()}
    tables = [_steps(entry, label, *run, holds) for label, run in runs.items()]
    lengths = {f"{label}_frames": sum(holds[n] for n in run) for label, (run, _) in runs.items()}
    return replace(
        imported, blocks=[*imported.blocks, *tables], constants={**imported.constants, **lengths}
    )


def tags_of(entry: Entry, frames: Frames) -> dict[str, ImageRun]:
    """By the word that ends each one's symbols. Those in cart.toml win over the file's own."""
    runs, left = {}, MAX_STEPS
    words = distinct_words([latin_word(tag.name) or "tag" for tag in frames.tags], "_frames")
    for word, tag in zip(words, frames.tags, strict=True):
        loops = entry.flag("loop", not tag.repeat)
        runs[word] = ImageRun(list(islice(tag.played(loops), left + 1)), loops)
        if (left := left - len(runs[word].images)) < 0:
            raise entry.error(f"the tags of {entry.shown()} play more than {MAX_STEPS:,} frames")
    listed = entry.value("tags", {}, (dict,), "a table such as { walk = [0, 1, 2] }")
    runs |= {word: _listed_tag(entry, word, listed[word], frames) for word in listed}
    if sum(len(run.images) for run in runs.values()) > MAX_STEPS:
        raise entry.error(f"its tags play more than {MAX_STEPS:,} frames", "tags")
    return runs


def _listed_tag(entry: Entry, word: str, value: object, frames: Frames) -> ImageRun:
    entry.symbol(f"anim_{entry.name}_{word}", "tags")
    keys = value if isinstance(value, dict) else {"frames": value}
    own = replace(entry, table={f"{key} of tag {word}": keys[key] for key in keys})
    images, loop = f"frames of tag {word}", f"loop of tag {word}"
    own.allow(images, loop)
    run = own.integers(images, 0, len(frames.picture.pixels) - 1)
    if not run:
        raise entry.error(f"tag {word} has no frames", "tags")
    return ImageRun(run, own.flag(loop, entry.flag("loop", True)))


def holds_of(entry: Entry, frames: Frames) -> list[int]:
    """How many of the machine's frames each image lasts."""
    count = len(frames.picture.pixels)
    if "hold" not in entry:
        return holds_for(frames.milliseconds or [DEFAULT_MILLISECONDS] * count, MAX_HOLD)
    if not isinstance(entry.table["hold"], list):
        return [entry.integer("hold", 1, MAX_HOLD)] * count
    holds = entry.integers("hold", 1, MAX_HOLD)
    if len(holds) != count:
        message = f"hold lists {len(holds)} times, but {entry.shown()} has {count} frames"
        raise entry.error(message, "hold")
    return holds


def _steps(
    entry: Entry, label: str, run: Sequence[int], loops: bool, holds: Sequence[int]
) -> RomBlock:
    parts: list[Part] = []
    for frame in run:
        for left in range(holds[frame], 0, -255):
            parts += [f"db {min(left, 255)}", f"dw img_{entry.name} + {frame}"]
    parts += ["db 0", f"dw {label if loops else 0}"]
    return RomBlock(
        label, parts, entry.choice("section", SECTIONS[:2], "home"), spare_bytes=SPARE_BYTES
    )


def read_frames(entry: Entry) -> Frames:
    """A GIF, an APNG or a WebP, or else a still sheet."""
    with opened(entry) as image:
        count = frame_count(image)
        if count == 1 or image.format is None:
            sheet = sheet_frames(entry)
            check_count(entry, len(sheet.picture.pixels))
            return sheet
        check_own_frames(entry, count)
        check_frames(entry, count, *image.size)
        if image.format == "WEBP":
            shown = [
                (decode(entry, frame).pixels, frame.info["duration"])
                for frame in ImageSequence.Iterator(image)
            ]
            picture = Artwork(np.stack([pixels for pixels, _ in shown]))
            times = [time for _, time in shown]
        else:
            parts = list(islice(subframes(entry.read()), count))
            if len(parts) < count - image.info.get("default_image", 0):
                raise ValueError("some of its frames are missing")
            picture, times = _assembled(entry, image.size, parts), [x.milliseconds for x in parts]
        return Frames(picture, [time or DEFAULT_MILLISECONDS for time in times])


def _assembled(entry: Entry, size: tuple[int, int], parts: Sequence[Subframe]) -> Artwork:
    """All the frames, as one picture (count, height, width)."""
    if any(part.box[2] > size[0] or part.box[3] > size[1] for part in parts):
        raise ValueError("a frame lies outside the picture")
    stills, key = [open_still(part.still) for part in parts], colour_key(entry)
    pictures = [to_rgba(still) for still in stills]
    pixels = np.stack([packed(frame, key) for frame in painted(size, parts, pictures)])
    if not entry.flag("keep_order"):
        return Artwork(pixels)
    colours: dict[int, Rgb] = {}
    greys = []  # indices are painted as levels of grey
    for still, picture in zip(stills, pictures, strict=True):
        alpha = np.uint8(255) * (packed(picture) != 0)
        greys.append(Image.fromarray(np.dstack([*[indices_of(entry, still)] * 3, alpha])))
        add_fixed_colours(entry, colours, own_palette(still))
    indices = np.stack([np.asarray(frame)[..., 0] for frame in painted(size, parts, greys)])
    return in_order(entry, pixels, indices, colours)
