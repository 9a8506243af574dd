"""[animations]: a sprite's frames, with a table of how long each is shown."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, islice, pairwise
from typing import Any

import numpy as np
from PIL import Image, ImageSequence

from cart.assets.entry import Entry, as_word
from cart.assets.images.animated import Patch, painted, patches
from cart.assets.images.image_files import frame_count, open_still, opened, to_rgba
from cart.assets.images.pictures import (
    Array,
    Artwork,
    colour_key,
    decode,
    in_order,
    indices_of,
    own_palette,
    packed,
    read_picture,
)
from cart.assets.images.sheets import SHEET_KEYS, cut_sheet
from cart.assets.images.sprites import SPRITE_KEYS, check_frames, sprite
from cart.assets.imported import SECTIONS, Imported, Part, Rgb, RomBlock
from cart.hardware import NAMES

DEFAULT_MILLISECONDS = 100  # what browsers give a frame that has no delay
MAX_HOLD = 3600  # frames
MAX_FRAMES = 4096


@dataclass(frozen=True)
class Film:
    frames: Array
    picture: Artwork
    milliseconds: Sequence[float]
    tags: Mapping[str, Sequence[int]] = field(default_factory=dict)  # frames, in order of play
    pivot: tuple[int, int] | None = None


def import_animation(entry: Entry) -> Imported:
    entry.allow(*SPRITE_KEYS, "hold", "loop", "section")
    film = _read_aseprite(entry) if entry.path().suffix.lower() == ".json" else _read_frames(entry)
    imported = sprite(entry, film.frames, film.picture, film.pivot)
    holds = _holds(entry, film)
    name = f"anim_{entry.name}"
    runs = {name: range(len(holds)), **{f"{name}_{tag}": run for tag, run in film.tags.items()}}
    tables = [_steps(entry, label, run, holds) for label, run in runs.items()]
    lengths = {f"{label}_frames": sum(holds[n] for n in run) for label, run in runs.items()}
    return replace(
        imported, blocks=[*imported.blocks, *tables], constants={**imported.constants, **lengths}
    )


def _holds(entry: Entry, film: Film) -> list[int]:
    """How many of the machine's frames each image lasts."""
    count = len(film.frames)
    if "hold" not in entry:  # round the running time, so that errors do not add up
        rate = NAMES["FRAMES_PER_SECOND"]
        ends = [round(time * rate / 1000) for time in accumulate(film.milliseconds, initial=0)]
        return [min(max(end - start, 1), MAX_HOLD) for start, end in pairwise(ends)]
    if not isinstance(entry.table["hold"], list):
        return [entry.integer("hold", 1, MAX_HOLD)] * count
    holds = entry.integers("hold", 1, MAX_HOLD)
    if len(holds) != count:
        message = f"hold lists {len(holds)} times, but {entry.shown()} has {count} frames"
        raise entry.error(message, "hold")
    return holds


def _steps(entry: Entry, label: str, run: Sequence[int], holds: Sequence[int]) -> RomBlock:
    parts: list[Part] = []
    for frame in run:
        for left in range(holds[frame], 0, -255):
            parts += [f"db {min(left, 255)}", f"dw img_{entry.name} + {frame}"]
    parts += ["db 0", f"dw {label if entry.flag('loop', True) else 0}"]
    return RomBlock(label, parts, entry.choice("section", SECTIONS[:2], "home"))


def _read_frames(entry: Entry) -> Film:
    """A GIF, an APNG or a WebP, or else a still sheet."""
    with opened(entry) as image:
        count = frame_count(image)
        if count == 1:
            picture = decode(entry, image)
            frames = cut_sheet(entry, picture.pixels)
            _check_count(entry, len(frames))
            return Film(frames, picture, [DEFAULT_MILLISECONDS] * len(frames))
        _check_whole_frames(entry, count, *image.size)
        if image.format == "WEBP":
            shown = [
                (decode(entry, frame).pixels, frame.info["duration"])
                for frame in ImageSequence.Iterator(image)
            ]
            picture = Artwork(np.stack([pixels for pixels, _ in shown]))
            times = [time for _, time in shown]
        else:
            film = list(islice(patches(entry.read()), count))
            if len(film) < count - image.info.get("default_image", 0):
                raise ValueError("some of its frames are missing")
            picture, times = _assembled(entry, image.size, film), [x.milliseconds for x in film]
        return Film(picture.pixels, picture, [time or DEFAULT_MILLISECONDS for time in times])


def _assembled(entry: Entry, size: tuple[int, int], film: Sequence[Patch]) -> Artwork:
    """All the frames, as one picture (count, height, width)."""
    if any(patch.box[2] > size[0] or patch.box[3] > size[1] for patch in film):
        raise ValueError("a frame lies outside the picture")
    stills, key = [open_still(patch.still) for patch in film], colour_key(entry)
    pictures = [to_rgba(still) for still in stills]
    pixels = np.stack([packed(frame, key) for frame in painted(size, film, pictures)])
    if not entry.flag("keep_order"):
        return Artwork(pixels)
    colours: dict[int, Rgb] = {}
    greys = []  # indices are painted as levels of grey
    for still, picture in zip(stills, pictures, strict=True):
        alpha = np.uint8(255) * (packed(picture) != 0)
        greys.append(Image.fromarray(np.dstack([*[indices_of(entry, still)] * 3, alpha])))
        if any(colours.setdefault(n, own) != own for n, own in own_palette(still).items()):
            message = f"the frames of {entry.shown()} have different palettes"
            raise entry.error(message, "keep_order")
    indices = np.stack([np.asarray(frame)[..., 0] for frame in painted(size, film, greys)])
    return in_order(entry, pixels, indices, colours)


def _check_whole_frames(entry: Entry, count: int, width: int, height: int) -> None:
    for key in SHEET_KEYS:
        if key in entry:
            raise entry.error(f"{entry.shown()} has frames of its own, so it takes no {key}", key)
    _check_count(entry, count)
    check_frames(entry, count, width, height)


def _check_count(entry: Entry, count: int) -> None:
    if count > MAX_FRAMES:
        raise entry.error(f"{entry.shown()} has {count:,} frames; the limit is {MAX_FRAMES:,}")


def _read_aseprite(entry: Entry) -> Film:
    with entry.reading("a sprite sheet's JSON, as Aseprite exports it"):
        document = json.loads(entry.read_text())
        meta, cels = document["meta"], document["frames"]
        cels = _in_order(cels) if isinstance(cels, dict) else list(cels)
        # Aseprite may write the picture's full path, on the artist's computer.
        sheet_name = meta["image"].replace("\\", "/")
        if sheet_name.startswith("/") or ":" in sheet_name:
            sheet_name = sheet_name.rpartition("/")[2]
        sheet_path = entry.path().parent / sheet_name
        picture = read_picture(entry, sheet_path)
        height, width = picture.pixels.shape
        if (size := meta.get("size")) and (int(size["w"]), int(size["h"])) != (width, height):
            raise entry.error(
                f"{entry.shown()} describes a sheet of {size['w']} x {size['h']}, "
                f"but {entry.shown(sheet_path)} is {width} x {height}",
                help="export both again",
            )
        times = [float(cel.get("duration", DEFAULT_MILLISECONDS)) for cel in cels]
        if not all(0 <= time < 1e9 for time in times):
            raise ValueError("a duration is out of range")
        tags = _tags(entry, meta.get("frameTags", ()), len(cels))
        return Film(_untrimmed(entry, cels, picture.pixels), picture, times, tags, _pivot(meta))


def _in_order(cels: dict[str, Any]) -> list[Any]:
    """By number, if named as "ship 10.ase" is: a tool may have sorted the keys as text."""
    names = [match for name in cels if (match := re.fullmatch(r"(.*?)(\d{1,9})(\D*)", name[-300:]))]
    if len(names) < len(cels) or len({(name[1], name[3]) for name in names}) > 1:
        return list(cels.values())
    numbered = zip((int(name[2]) for name in names), cels.values(), strict=True)
    return [cel for _, cel in sorted(numbered, key=lambda pair: pair[0])]


def _untrimmed(entry: Entry, cels: list[Any], sheet: Array) -> Array:
    width, height = (max(int(cel["sourceSize"][side]) for cel in cels) for side in "wh")
    _check_whole_frames(entry, len(cels), width, height)
    frames = np.zeros((len(cels), height, width), sheet.dtype)
    for frame, cel in zip(frames, cels, strict=True):
        x, y, w, h = (int(cel["frame"][key]) for key in "xywh")
        left, top = (int(cel["spriteSourceSize"][key]) for key in "xy")
        source, target = sheet[y : y + h, x : x + w], frame[top : top + h, left : left + w]
        if cel.get("rotated"):
            raise ValueError("a frame is packed on its side")
        if min(x, y, left, top) < 0 or not source.shape == target.shape == (h, w):
            raise ValueError("a frame lies outside the sheet")
        target[:] = source
    return frames


def _tags(entry: Entry, tags: Sequence[Any], count: int) -> dict[str, list[int]]:
    runs: dict[str, list[int]] = {}
    for tag in tags:
        name, direction = as_word(tag["name"]), tag.get("direction", "forward")
        first, last = int(tag["from"]), int(tag["to"])
        if not 0 <= first <= last < count:
            raise entry.error(f"tag {tag['name']} of {entry.shown()} runs past its {count} frames")
        if name in runs:
            raise entry.error(f"{entry.shown()} has two tags named {name}")
        run = list(range(first, last + 1))
        if direction.endswith("reverse"):
            run.reverse()
        runs[name] = run + run[-2:0:-1] if direction.startswith("pingpong") else run
        if len(runs) * count > 16 * MAX_FRAMES:
            raise entry.error(f"{entry.shown()} has too many tags")
    return runs


def _pivot(meta: Any) -> tuple[int, int] | None:
    """The first pivot that a slice has."""
    for piece in meta.get("slices", ()):
        for key in piece["keys"]:
            if "pivot" in key:
                x, y = (int(key["bounds"][axis] + key["pivot"][axis]) for axis in "xy")
                if max(abs(x), abs(y)) > 4096:
                    raise ValueError("the pivot is out of range")
                return x, y
    return None
