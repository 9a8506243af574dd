"""Whatever a stroke does not touch stays as it was, in every kind of PNG."""

import io
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from asm.diagnostics import Failure
from console.documents.pictures import png, shapes
from console.documents.pictures.document import PictureDocument
from console.documents.pictures.raster import Ink
from console.documents.project import Project
from tests.cart.projects import encoded

PRIVATE = [(b"tEXt", b"Author\0me"), (b"prIv", b"\1\2\3")]
KINDS = [  # Pillow's mode, and how it is saved
    *[(mode, {}) for mode in ("RGBA", "RGB", "L", "LA", "1")],
    ("RGB", {"transparency": (0, 0, 0)}),
    ("L", {"transparency": 0}),
    *[("P", {"bits": bits}) for bits in (1, 2, 4)],
    ("P", {"bits": 4, "transparency": 2}),
    ("P", {"bits": 4, "transparency": b"\0\x80\xff\x10"}),
]


def make_png(mode, options, size, seed):
    chance, count = np.random.default_rng(seed), 1 << options.get("bits", 8)
    if mode == "P":
        image = Image.frombytes("P", size, chance.integers(count, size=size, dtype="u1").tobytes())
        image.putpalette(chance.choice([0, 255], 3 * count).astype("u1").tobytes())  # with repeats
    else:
        pixels = chance.choice([0, 100, 255], (*size[::-1], 4)).astype("u1")
        image = Image.fromarray(pixels).convert(mode)
    data = encoded(image, **options)
    first, last = (png._chunk(*each) for each in PRIVATE)
    return data[:33] + first + data[33:-12] + last + data[-12:]


def opened(folder, data, name="a.png"):
    (folder / "cart.toml").write_text("")
    (folder / name).write_bytes(data)
    project = Project(folder)
    return project, project.open(folder / name, PictureDocument)


def inflated(data):
    """zlib checks the sum that Pillow passes over."""
    at, stream = 8, b""
    while at < len(data):
        size, name = struct.unpack_from(">I4s", data, at)
        stream += data[at + 8 : at + 8 + size] * (name == b"IDAT")
        at += size + 12
    return zlib.decompress(stream)


POINTS = st.tuples(st.integers(0, 20), st.integers(0, 20))
INKS = st.sampled_from([0, 0xFF000000, 0xFF808080, 0xFF1020F0, 0xFFFFFFFF])


@pytest.mark.parametrize(("mode", "options"), KINDS)
@settings(max_examples=12)
@given(
    size=st.tuples(st.integers(1, 19), st.integers(1, 19)),
    strokes=st.lists(st.tuples(POINTS, POINTS, INKS), max_size=4),
)
def test_strokes_change_only_their_own_pixels(tmp_path_factory, mode, options, size, strokes):
    data = make_png(mode, options, size, seed=len(strokes))
    project, document = opened(tmp_path_factory.mktemp("png"), data)
    before = Image.open(io.BytesIO(data))
    wanted = np.array(before.convert("RGBA")).view("<u4")[..., 0]
    touched = np.zeros(wanted.shape, bool)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(png, "BAND_PIXELS", 40)
        for start, end, colour in strokes:
            if mask := shapes.line(start, end).within(document.value.box):
                document.edit(document.value.painted([mask], Ink(colour)), "Line")
                wanted[mask.box.slices][mask.covers] = colour
                touched[mask.box.slices] |= mask.covers
    written = document.buffer.data
    after = Image.open(io.BytesIO(written))
    found = np.array(after.convert("RGBA")).view("<u4")[..., 0]
    assert (found[~touched] == wanted[~touched]).all()
    assert (found * (found >> 24 > 0) == wanted * (wanted >> 24 > 0)).all()
    assert [each for each in png.chunks(written) if each in PRIVATE] == PRIVATE
    assert inflated(written)
    if mode == "P":
        assert (np.asarray(after)[~touched] == np.asarray(before)[~touched]).all()
        assert after.getpalette()[: len(before.getpalette())] == before.getpalette()
    elif mode == "RGB" and not options and all(colour for *_, colour in strokes):
        assert after.mode == "RGB"
    project.undo()
    assert document.buffer.data == data


def test_a_full_palette_refuses_a_new_colour_but_a_padded_one_takes_it(tmp_path):
    image, dot = Image.new("P", (2, 2)), [shapes.line((0, 0), (0, 0))]
    image.putpalette(bytes(n // 3 for n in range(768)))
    with pytest.raises(Failure, match="palette is full"):
        opened(tmp_path, encoded(image))[1].value.painted(dot, Ink(0xFF0000FF))
    image.putpalette(bytes([9, 9, 9, 8, 8, 8]).ljust(768, b"\0"))
    painted = opened(tmp_path, encoded(image))[1].value.painted(dot, Ink(0xFF0000FF))
    assert painted.palette[:4] == (0xFF090909, 0xFF080808, 0xFF000000, 0xFF0000FF)


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(Image.new("RGB", (4, 2), "red"), exif=exif)


RED, BLUE = (Image.new("RGB", (4, 4), name) for name in ("red", "blue"))


@pytest.mark.parametrize(
    "data",
    [
        encoded(RED, "JPEG"),
        encoded(RED, "GIF"),
        encoded(RED, save_all=True, append_images=[BLUE]),
        encoded(Image.new("I;16", (4, 4), 300)),
        turned(),
    ],
    ids=["JPEG", "GIF", "APNG", "16 bits", "turned"],
)
def test_what_cannot_be_written_whole_is_read_only_and_has_a_copy(tmp_path, data):
    _, document = opened(tmp_path, data)
    with pytest.raises(Failure, match="read-only"):
        document.edit(document.value.resized(1, 1, Ink(0)), "Size")
    _, copy = opened(tmp_path, document.editable_copy(tmp_path)[1], "copy.png")
    assert not copy.read_only
    assert (copy.value.colours() == document.value.colours()).all()


@pytest.mark.parametrize("data", [b"hello", encoded(RED)[:20], encoded(RED)[:50]])
def test_a_damaged_picture_is_named(tmp_path, data):
    with pytest.raises(Failure, match=r"a\.png cannot be opened"):
        _ = opened(tmp_path, data)[1].value
