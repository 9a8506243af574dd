"""Commands that change a sheet's frames, and its entry in cart.toml with them."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from statistics import mode
from typing import TypeVar

import numpy as np

from asm.diagnostics import Failure, failure
from cart.assets.entry import Entry
from cart.assets.images.frames import Frames, check_frames
from cart.assets.images.image_files import MAX_PIXELS
from cart.assets.images.pictures import Artwork
from cart.assets.images.sheets import SheetLayout
from cart.assets.images.sprites import pivots_of
from console.documents.document import TextDocument
from console.documents.pictures.png import PngWriter
from console.documents.pictures.raster import Ink, Raster
from console.documents.pictures.shapes import Box, Point
from console.documents.pictures.sheet import PictureSheet, laid_out, read_sheets
from console.documents.project import AssetName, Project

T = TypeVar("T")
_PLACING_KEYS = ("area", "margin", "spacing")
_NEW = {  # for each table, a new picture's size and its entry's keys
    "sprites": ((16, 16), {}),
    "animations": ((16, 16), {"size": 16, "hold": 10}),
    "tiles": ((128, 64), {"size": 16}),
    "bitmaps": ((320, 240), {}),
}


def new_picture(kind: str, project: Project, name: str) -> AssetName:
    (width, height), keys = _NEW[kind]
    project.manifest.check_new_name(kind, name)
    png = PngWriter().write(Raster(np.zeros((height, width), "<u4")))
    project.manifest.add(kind, name, file=project.create(f"art/{name}.png", png), **keys)
    return AssetName(kind, name)


def set_holds(project: Project, sheet: PictureSheet, holds: Sequence[int]) -> None:
    project.manifest.set(*sheet.asset, "Hold", hold=_one_or_all(holds))


def set_pivot(project: Project, sheet: PictureSheet, frame: int, pivot: Point) -> None:
    """Of every frame if they share one, and otherwise of this frame."""
    is_shared = len({*sheet.pivots}) == 1
    pivots = [pivot if is_shared or n == frame else old for n, old in enumerate(sheet.pivots)]
    if pivots != [*sheet.pivots]:
        project.manifest.set(*sheet.asset, "Pivot", pivot=_points(pivots))


def add_row(sheet: PictureSheet) -> None:
    """Of empty tiles, under the others, whose numbers stay as they are."""
    raster, layout = sheet.raster, sheet.layout
    height = raster.box.height + layout.height + layout.spacing
    if raster.box.width * height > MAX_PIXELS:
        raise failure(f"a picture has at most {MAX_PIXELS:,} pixels")
    sheet.document.edit(raster.resized(raster.box.width, height, Ink(sheet.key)), "Add a row")


def copy_sheet(project: Project, sheet: PictureSheet) -> str:
    """Gives a read-only asset a PNG of its own, and returns the file's name."""
    if sheet.asset.kind == "maps":
        return _copy_tiles(project, sheet)
    if not sheet.composed:
        return project.edit_a_copy(sheet.document, sheet.asset)
    name = _own_file(project, sheet, sheet.composed)
    keys = _cutting(sheet.layout) | _of_frames(project, sheet, range(sheet.layout.used))
    keys |= {"file": name, "pivot": _points(sheet.pivots)}
    project.manifest.set(*sheet.asset, "Edit a copy", **keys)
    return name


def arrange(
    project: Project,
    sheet: PictureSheet,
    order: Sequence[int | None],
    label: str,
    size: Point | None = None,
) -> None:
    """Makes the frames these of the present ones, where None is an empty one, and of this size.

    A new size leaves the pixels where they are about the pivot. Nothing else in the picture is
    moved or covered: frames that have outgrown their part of a shared picture, or whose pixels
    another asset shows, go to a file of their own.
    """
    layout, entry = sheet.layout, project.entry(sheet.asset)
    width, height = size = size or (layout.width, layout.height)
    check_frames(entry, len(order), width, height)
    sheet.document.check_editable()
    raster, blank = sheet.raster.with_ink(Ink(sheet.key))
    frames = np.full((len(order), height, width), blank, raster.pixels.dtype)
    shift = _pivot_shift(entry, sheet, size)
    kept = Box.at(shift, layout.width, layout.height).within(Box(0, 0, *size))
    for frame, number in zip(frames, order, strict=True):
        if kept and number is not None:
            old = raster.pixels[sheet.box(number).slices]
            frame[kept.slices] = old[kept.moved(-shift[0], -shift[1]).slices]
    keys = _of_frames(project, sheet, order)
    places, sharers = layout.columns * layout.rows, _sharers(project, sheet)
    is_shared = bool(sharers)
    drawn = [n for n in range(layout.used, places) if sheet.shown(n).any()]
    changed = [new for new, old in enumerate(order) if new != old]
    fills_picture = sheet.box(places - 1)[2:] == raster.box[2:] and not any(layout[:2])
    if fills_picture and not (drawn or is_shared or layout.spacing):
        pixels, new = laid_out(frames, blank, layout.columns if layout.rows > 1 else 0)
        sheet.document.edit(replace(raster, pixels=pixels), label)
        keys |= _cutting(new)
    elif (
        size == (layout.width, layout.height)
        and len(order) <= (layout.used if is_shared else min(drawn, default=places))
        and not any(_shows_any(project, each, [*map(sheet.box, changed)]) for each in sharers)
    ):
        pixels = raster.pixels.copy()
        for number in range(len(order) if is_shared else max(len(order), layout.used)):
            pixels[sheet.box(number).slices] = frames[number] if number < len(order) else blank
        sheet.document.edit(replace(raster, pixels=pixels), label)
        keys["count"] = len(order) if len(order) < places else None
    else:
        pixels, new = laid_out(frames, blank)
        keys |= _cutting(new) | {"file": _own_file(project, sheet, replace(raster, pixels=pixels))}
    project.manifest.set(*sheet.asset, label, **keys)


def _copy_tiles(project: Project, sheet: PictureSheet) -> str:
    """Whichever file names the picture is pointed at the copy."""
    if not sheet.named_in:
        name = project.copy_of(sheet.document)
        project.manifest.set(*sheet.asset, "Edit a copy", tiles=name)
        return name
    holder, spelt = project.open(sheet.named_in[0], TextDocument), sheet.named_in[1]
    quoted = next(
        (each for each in (spelt, spelt.replace("/", "\\/")) if f'"{each}"' in holder.value), None
    )
    if quoted is None or holder.read_only:
        help = f"export it as a PNG, and name that in {holder.buffer.name}"
        raise failure(f"{sheet.document.buffer.name} cannot be swapped for a copy here", help=help)
    name = project.copy_of(sheet.document)
    path = Path(os.path.relpath(project.folder / name, holder.buffer.path.parent)).as_posix()
    holder.edit(holder.value.replace(f'"{quoted}"', f'"{path}"'), "Edit a copy")
    return name


def _pivot_shift(entry: Entry, sheet: PictureSheet, size: Point) -> Point:
    """How far a new size moves a pivot that is named, such as the centre."""
    if not sheet.pivots:
        return 0, 0
    blank = np.broadcast_to(0, (len(sheet.pivots), *size[::-1]))
    (x, y), (old_x, old_y) = pivots_of(entry, Frames(Artwork(blank)))[0], sheet.pivots[0]
    return x - old_x, y - old_y


def _shows_any(project: Project, entry: Entry, boxes: Sequence[Box]) -> bool:
    """Whether an entry uses any of these parts of its picture. One that is not a sheet may."""
    try:
        sheets = read_sheets(project, entry)
    except Failure:
        return True
    frames = (sheet.box(number) for sheet in sheets for number in range(sheet.layout.used))
    return any(frame.within(box) for frame in frames for box in boxes)


def _sharers(project: Project, sheet: PictureSheet) -> list[Entry]:
    """The other entries of cart.toml that name its picture."""
    own = project.entry(sheet.asset).path()
    others = (project.entry(asset) for asset in project.assets() if asset != sheet.asset)
    named = (each for each in others if isinstance(each.table.get("file"), str))
    return [each for each in named if str(each.path()).casefold() == str(own).casefold()]


def _own_file(project: Project, sheet: PictureSheet, raster: Raster) -> str:
    folder = PurePosixPath(sheet.document.buffer.name).parent
    name = f"{'art' if '..' in folder.parts else folder}/{sheet.asset.name}.png"
    return project.create(name, PngWriter().write(raster))


def _cutting(layout: SheetLayout) -> dict[str, object]:
    """The keys for a picture that holds just these frames."""
    return {
        **dict.fromkeys(_PLACING_KEYS),
        "size": _one_or_all((layout.width, layout.height)),
        "count": layout.used if layout.used < layout.columns * layout.rows else None,
    }


def _of_frames(
    project: Project, sheet: PictureSheet, order: Sequence[int | None]
) -> dict[str, object]:
    """The keys that say something of each frame, for a new order. An empty one is like most."""

    def ordered(values: Sequence[T]) -> list[T]:
        return [mode(values) if n is None else values[n] for n in order]

    keys: dict[str, object] = {}
    if isinstance(project.entry(sheet.asset).table.get("pivot"), list):
        keys["pivot"] = _points(ordered(sheet.pivots))
    if sheet.holds:
        keys["hold"] = _one_or_all(ordered(sheet.holds))
    if sheet.tags:
        places = defaultdict(list)
        for new, old in enumerate(order):
            places[old].append(new)
        usual = project.entry(sheet.asset).flag("loop", True)
        tags: dict[str, object] = {}
        for word, (images, loops) in sheet.tags.items():
            if not (run := [new for old in images for new in places[old]]):
                raise failure(f"tag {word} would have no frames", help="remove it in cart.toml")
            tags[word] = run if loops == usual else {"frames": run, "loop": loops}
        keys["tags"] = tags
    return keys


def _points(pivots: Sequence[Point]) -> object:
    return list(pivots[0]) if len({*pivots}) == 1 else [*map(list, pivots)]


def _one_or_all(numbers: Sequence[int]) -> int | list[int]:
    return numbers[0] if len({*numbers}) == 1 else list(numbers)
