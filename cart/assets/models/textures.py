"""The one colour that a face takes from its material's texture, such as a sheet of swatches."""

import re
from dataclasses import dataclass
from math import floor
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from asm.diagnostics import Failure
from cart.assets.entry import Entry
from cart.assets.imported import Rgb
from cart.assets.models.obj import Uv
from cart.assets.models.text import NUMBER, Line

if TYPE_CHECKING:
    from PIL.Image import Image

FLAT = 48  # samples that differ by more than this in a channel are detail, which a face loses
_NUMBER_OPTIONS = ("-o", "-s", "-t", "-mm")  # each other option of map_Kd takes one word


@dataclass(frozen=True)
class ModelTexture:
    picture: "Image"
    offset: Uv
    scale: Uv
    is_clamped: bool

    def colour_of(self, corners: tuple[Uv, ...]) -> tuple[Rgb, bool]:
        """The most typical of a few texels inside the face, and whether the rest are like it."""
        u, v = map(fmean, zip(*corners, strict=True))
        points = [(u, v), *(((u + x) / 2, (v + y) / 2) for x, y in corners)]
        samples = [self._texel(point) for point in points]

        def distances(one: Rgb) -> list[int]:
            return [abs(a - b) for other in samples for a, b in zip(one, other, strict=True)]

        colour = min(samples, key=lambda sample: sum(distances(sample)))
        return colour, max(distances(colour)) <= FLAT

    def _texel(self, point: Uv) -> Rgb:
        places = []
        for at, offset, scale, size in zip(
            point, self.offset, self.scale, self.picture.size, strict=True
        ):
            at = at * scale + offset
            at = min(max(at, 0), 1) if self.is_clamped or at == 1 else at % 1
            places.append(min(floor(at * size), size - 1))
        x, y = places[0], self.picture.height - 1 - places[1]  # v runs upward
        red, green, blue, _ = self.picture.crop((x, y, x + 1, y + 1)).tobytes()
        return red, green, blue


def read_texture(entry: Entry, line: Line) -> ModelTexture | str:
    """That of a `map_Kd [-OPTION VALUE ...] FILE` line, or else why it cannot be used."""
    from cart.assets.images.image_files import opened, to_rgba

    words, options = list(line.words[1:]), {}
    while len(words) > 2 and re.fullmatch(r"-[a-zA-Z]+", words[0]):
        option, *words = words
        count = 1
        while option in _NUMBER_OPTIONS and count < 3 and words[count + 1 :]:
            if not NUMBER.fullmatch(words[count]):
                break
            count += 1
        options[option.lower()], words = words[:count], words[count:]
    # Exporters often write the path that it had on the artist's computer.
    folder, name = Path(line.file).parent, " ".join(words).strip('"').replace("\\", "/")
    file = name.rpartition("/")[2]
    paths = (folder / name, folder / file, folder / "textures" / file)
    if not (path := next(filter(entry.has_file, paths), None)):
        return f"the project has no {file}"
    try:
        with opened(entry, path) as image:
            picture = to_rgba(image)
    except Failure as error:
        return error.diagnostics[0].message.partition(": ")[2]
    offset, scale = _pair(options.get("-o", []), 0), _pair(options.get("-s", []), 1)
    return ModelTexture(picture, offset, scale, options.get("-clamp") == ["on"])


def _pair(words: list[str], default: float) -> Uv:
    numbers = [float(word) for word in words if NUMBER.fullmatch(word) and abs(float(word)) < 1e6]
    u, v, *_ = [*numbers, default, default]
    return u, v
