"""The frames, tags and pivots of an .aseprite file, or of a sheet that is exported with JSON."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from asm.diagnostics import Diagnostic, Failure
from cart.assets.entry import Entry
from cart.assets.images.aseprite.document import is_aseprite, read_document
from cart.assets.images.aseprite.render import Renderer
from cart.assets.images.aseprite.tags import PivotKey, pivot_at
from cart.assets.images.aseprite.timelines import (
    ListedTag,
    TagPlacement,
    Unclear,
    frame_order,
    place_tags,
)
from cart.assets.images.frames import (
    DEFAULT_MILLISECONDS,
    Artboard,
    Frames,
    check_frames,
    check_own_frames,
    trimmed,
    untrimmed,
)
from cart.assets.images.image_files import decoding
from cart.assets.images.pictures import Array, Artwork, add_fixed_colours, decode, read_picture
from cart.assets.images.sheets import SHEET_KEYS
from cart.assets.imported import Rgb

MAX_TAGS = 1024
MAX_TAGGED_FRAMES = 1 << 16  # in all the tags of an export
MAX_CANVAS_SIZE = 65535
MAX_EXPORTED_PIXELS = 1 << 28  # frames may share their place in the sheet


def aseprite_frames(entry: Entry) -> Frames | None:
    """None for any other file, and for an .aseprite file that is to be cut as a sheet."""
    if entry.path().suffix.lower() == ".json":
        return _exported(entry)
    is_sheet = any(key in entry for key in SHEET_KEYS)
    return _native(entry) if is_aseprite(entry.read()) and not is_sheet else None


def _native(entry: Entry) -> Frames:
    with decoding(entry):
        document = read_document(entry.read())
        count, renderer = len(document.frames), Renderer(document)
        check_own_frames(entry, count)
        renderer.check_length()
        pieces, notes = [], list[Diagnostic]()
        colours: dict[int, Rgb] = {}
        for number, frame in enumerate(document.frames):
            picture = decode(entry, renderer.render(frame))
            add_fixed_colours(entry, colours, picture.fixed_colours)
            pivot = pivot_at(document.pivots, number) if document.pivots else None
            ink, canvas = trimmed(picture.pixels, Artboard(*document.size, pivot))
            check_frames(entry, count, *ink.shape[::-1])
            pieces.append((ink, canvas))
            notes += picture.notes
    _check_tag_count(entry, len(document.tags))
    tags = [
        replace(tag, frames=range(tag.frames[0], min(tag.frames[-1] + 1, count)))
        for tag in document.tags
        if tag.frames and tag.frames[0] < count
    ]
    pixels, canvases = untrimmed(entry, pieces)
    times = [frame.milliseconds for frame in document.frames]
    picture = Artwork(pixels, colours, tuple(notes[:1]))
    return Frames(picture, times, tags, canvases)


def _exported(entry: Entry) -> Frames:
    with entry.reading("a sprite sheet's JSON, as Aseprite exports it"):
        document = json.loads(entry.read_text(), object_pairs_hook=_Object)
        meta, listed = document["meta"], document["frames"]
        if not listed:
            raise ValueError("it has no frames")
        if isinstance(listed, _Object):
            names, cels = zip(*listed.pairs, strict=True)
            names, cels = zip(*((names[n], cels[n]) for n in frame_order(names)), strict=True)
        else:
            names, cels = zip(*((cel.get("filename", ""), cel) for cel in listed), strict=True)
        check_own_frames(entry, len(cels))
        times = [float(cel.get("duration", DEFAULT_MILLISECONDS)) for cel in cels]
        if not all(0 <= time < 1e9 for time in times):
            raise ValueError("a duration is out of range")
        sheet, placement = _sheet(entry, meta), _placement(entry, names, meta)
        pivots = _pivots(meta, placement, len(cels))
        pieces = [_piece(cel, sheet.pixels, pivot) for cel, pivot in zip(cels, pivots, strict=True)]
    if sum(ink.size for ink, _ in pieces) > MAX_EXPORTED_PIXELS:
        raise entry.error(f"{entry.shown()} has more than {MAX_EXPORTED_PIXELS:,} pixels in all")
    pixels, canvases = untrimmed(entry, pieces)
    notes = sheet.notes
    if remarks := placement.remarks:
        more = f"; and {len(remarks) - 4} more" if remarks[4:] else ""
        message = f"{entry.shown()}: {'; '.join(remarks[:4])}{more}"
        notes += (entry.note(message, help="the .aseprite file itself has every frame and tag"),)
    return Frames(Artwork(pixels, sheet.fixed_colours, notes), times, placement.tags, canvases)


class _Object(dict[str, Any]):
    """Frames may share a name, which a plain dict would lose."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def _sheet(entry: Entry, meta: Any) -> Artwork:
    """The picture that it names, or else the one with its own name: both may have been renamed."""
    folder, name = entry.path().parent, meta.get("image", "").replace("\\", "/")
    paths: list[Path] = [folder / name] if name and name[0] != "/" and ":" not in name else []
    paths += [folder / name.rpartition("/")[2]] if name else []  # a path on the artist's computer
    paths += [entry.path().with_suffix(".png")]
    wanted = (int(size["h"]), int(size["w"])) if (size := meta.get("size")) else None
    present = [path for path in dict.fromkeys(paths) if entry.has_file(path)] or paths
    for path in present:
        with suppress(Failure):
            return _sheet_at(entry, path, wanted)
    return _sheet_at(entry, present[0], wanted)  # for its error


def _sheet_at(entry: Entry, path: Path, shape: tuple[int, int] | None) -> Artwork:
    picture = read_picture(entry, path)
    if shape and shape != (found := picture.pixels.shape):
        raise entry.error(
            f"{entry.shown()} describes a sheet of {shape[1]} x {shape[0]}, "
            f"but {entry.shown(path)} is {found[1]} x {found[0]}",
            help="export both again",
        )
    return picture


def _piece(cel: Any, sheet: Array, pivot: tuple[int, int] | None) -> tuple[Array, Artboard]:
    if cel.get("rotated"):
        raise ValueError("a frame is packed on its side")
    x, y, outer_width, outer_height = (int(cel["frame"][key]) for key in "xywh")
    place, (width, height) = cel["spriteSourceSize"], (int(cel["sourceSize"][k]) for k in "wh")
    # Inner Padding makes a frame larger than what was trimmed, by as much on every side.
    padding = max(outer_width - int(place.get("w", outer_width)), 0) // 2
    x, y, w, h = x + padding, y + padding, outer_width - 2 * padding, outer_height - 2 * padding
    # Split Grid gives a cell's place in the file, though the cell is its own canvas.
    left, top = (0, 0) if (w, h) == (width, height) else (int(place["x"]), int(place["y"]))
    ink = sheet[y : y + h, x : x + w]
    if min(x, y) < 0 or ink.shape != (h, w):
        raise ValueError("a frame lies outside the sheet")
    if min(left, top, width - left - w, height - top - h, width - 1, height - 1) < 0:
        raise ValueError("a frame lies outside its canvas")
    if max(width, height) > MAX_CANVAS_SIZE:
        raise ValueError("a canvas is too large")
    return ink, Artboard(width, height, pivot, left, top)


def _placement(entry: Entry, names: Sequence[str], meta: Any) -> TagPlacement:
    listed = meta.get("frameTags", ())
    _check_tag_count(entry, len(listed))
    tags = [
        ListedTag(
            tag["name"].strip(),
            range(int(tag["from"]), int(tag["to"]) + 1),
            tag.get("direction", "forward").lower(),
            max(int(tag.get("repeat", 0)), 0),
        )
        for tag in listed
    ]
    if sum(len(tag.frames) for tag in tags) > MAX_TAGGED_FRAMES:
        raise ValueError("its tags are too long")
    layers = {layer["name"] for layer in meta.get("layers", ())}
    try:
        return place_tags(names, tags, layers, str(meta.get("version", "")))
    except Unclear as error:
        return TagPlacement(remarks=[f"its tags are left out, since {error}"])


def _pivots(meta: Any, placement: TagPlacement, count: int) -> list[tuple[int, int] | None]:
    """From the first slice that has one; or each file's own, if there is one for each."""
    slices = [
        sorted(
            PivotKey(
                int(key.get("frame", 0)),
                *(int(key["bounds"][axis] + key["pivot"][axis]) for axis in "xy"),
            )
            for key in piece["keys"]
            if "pivot" in key
        )
        for piece in meta.get("slices", ())
    ]
    if not (slices := [keys for keys in slices if keys]):
        return [None] * count
    origins = [placement.origins.get(index, (0, index)) for index in range(count)]
    has_one_each = len(slices) == 1 + max(file for file, _ in origins)
    return [pivot_at(slices[file if has_one_each else 0], frame) for file, frame in origins]


def _check_tag_count(entry: Entry, count: int) -> None:
    if count > MAX_TAGS:
        raise entry.error(f"{entry.shown()} has {count:,} tags; the limit is {MAX_TAGS:,}")
