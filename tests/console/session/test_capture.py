import tracemalloc
import wave

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from asm.diagnostics import Failure
from console.session import capture
from console.session.capture import GifRecorder, WavRecorder


def through_gif(pictures, folder):
    """What a viewer shows in each fiftieth of a second."""
    recorder = GifRecorder(folder / "a.gif")
    for picture in pictures:
        recorder.add(picture)
    recorder.finish()
    with Image.open(folder / "a.gif") as image:
        return [
            numpy.asarray(frame.convert("RGBA"))
            for frame in ImageSequence.Iterator(image)
            for _ in range(frame.info["duration"] // 20)
        ]


def test_a_gif_shows_five_frames_in_six_exactly(tmp_path):
    chance = numpy.random.default_rng(1)
    picture = numpy.full((240, 320, 4), 255, numpy.uint8)
    pictures = []
    for n in range(18):
        if n % 4:  # some frames stand still
            colours = chance.integers(0, 256, (120, 3))
            picture[n * 9 : n * 9 + 30 : 2, n : n + 50, :3] = colours[
                chance.integers(0, 120, (15, 50))
            ]
        pictures.append(picture.copy())
    wanted = [picture for n, picture in enumerate(pictures) if n % 6 != 5]
    assert numpy.array_equal(through_gif(pictures, tmp_path), wanted)


@settings(max_examples=60)
@given(st.integers(1, 255), st.integers(1, 320), st.integers(1, 240), st.floats(0, 1))
def test_any_change_of_up_to_255_colours_is_exact(tmp_path_factory, count, width, height, density):
    chance = numpy.random.default_rng(count)
    colours = numpy.insert(chance.integers(0, 256, (count, 3), numpy.uint8), 3, 255, axis=1)
    colours[0, :3] = 0
    first = colours[chance.integers(0, count, (240, 320))]
    second = first.copy()
    changed = chance.random((height, width)) < density
    second[-height:, -width:][changed] = colours[chance.integers(0, count, changed.sum())]
    shown = through_gif([first, second], tmp_path_factory.mktemp("gif"))
    assert numpy.array_equal(shown, [first, second])


def test_a_still_picture_may_outlast_the_longest_delay(tmp_path, monkeypatch):
    monkeypatch.setattr(capture, "MAX_GIF_DELAY_MS", 40)
    still = [numpy.full((240, 320, 4), 255, numpy.uint8)] * 5
    assert numpy.array_equal(through_gif(still, tmp_path), still)


def test_a_picture_of_many_colours_comes_out_close(tmp_path):
    y, x = numpy.mgrid[:240, :320]
    picture = numpy.dstack([x * 255 // 319, y, y // 2, y * 0 + 255]).astype(numpy.uint8)
    (shown,) = through_gif([picture], tmp_path)
    assert numpy.abs(shown.astype(int) - picture).mean() < 4


@pytest.mark.parametrize(("count", "levels"), [(256, 256), (400, 9), (700, 256), (5000, 40)])
def test_a_change_of_more_colours_gets_the_palette_of_pillows_median_cut(tmp_path, count, levels):
    chance = numpy.random.default_rng(count)
    first = numpy.full((240, 320, 4), 255, numpy.uint8)
    second, changed = first.copy(), numpy.zeros((240, 320), bool)
    changed[50:, 30:200] = chance.random((190, 170)) < 0.6
    colours = chance.integers(0, levels, (count, 3)) * (255 // levels or 1)
    second[changed, :3] = colours[(chance.random(changed.sum()) ** 3 * count).astype(int)]
    reduced = Image.fromarray(second[None, changed, :3]).quantize(255, Image.Quantize.MEDIANCUT)
    _, shown = through_gif([first, second], tmp_path)
    assert numpy.array_equal(shown[changed, :3], numpy.asarray(reduced.convert("RGB"))[0])
    assert (shown[~changed] == 255).all()


def test_a_picture_with_no_two_pixels_alike_is_as_close_as_pillows(tmp_path):
    numbers = numpy.random.default_rng(1).choice(1 << 24, (240, 320), replace=False)
    picture = (numbers | 0xFF000000).astype("<u4")[..., None].view(numpy.uint8)
    (shown,) = through_gif([picture], tmp_path)
    reduced = Image.fromarray(picture[..., :3]).quantize(255, Image.Quantize.MEDIANCUT)
    luma = (0.30, 0.59, 0.11, 0)
    ours, pillows = (
        (numpy.abs(numpy.asarray(each, int) - picture) @ luma).mean()
        for each in (shown, reduced.convert("RGBA"))
    )
    assert ours < pillows


def test_a_frame_that_is_left_out_is_not_drawn(tmp_path):
    recorder, pictures = GifRecorder(tmp_path / "a.gif"), [numpy.ones((240, 320, 4), "B")] * 12
    for _ in range(12):
        recorder.add_lazily(pictures.pop)
    assert len(pictures) == 2


SAMPLES = numpy.arange(1600, dtype=numpy.int16).reshape(800, 2)


def test_a_wav_takes_constant_memory_and_appears_when_finished(tmp_path):
    recorder = WavRecorder(path := tmp_path / "a.wav")
    tracemalloc.start()
    for _ in range(1000):
        recorder.add(SAMPLES)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000 and not path.exists()
    recorder.finish()
    with wave.open(str(path)) as file:
        assert file.getparams()[:4] == (2, 2, 48_000, 800_000)
        assert file.readframes(800_000) == SAMPLES.tobytes() * 1000
    assert [*tmp_path.iterdir()] == [path]


def test_a_wav_at_its_limit_keeps_what_it_has(tmp_path, monkeypatch):
    monkeypatch.setattr(capture, "MAX_WAV_BYTES", SAMPLES.nbytes)
    recorder = WavRecorder(tmp_path / "a.wav")
    recorder.add(SAMPLES)
    with pytest.raises(Failure, match="at most"):
        recorder.add(SAMPLES)
    recorder.finish()
    assert (tmp_path / "a.wav").read_bytes()[44:] == SAMPLES.tobytes()


def test_running_out_of_room_leaves_the_old_file_and_no_other(tmp_path):
    resource = pytest.importorskip("resource")  # not on Windows
    (path := tmp_path / "a.wav").write_bytes(b"old")
    recorder, limits = WavRecorder(path), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, limits[1]))
    try:
        with pytest.raises(Failure, match="cannot write"):
            for _ in range(100):
                recorder.add(SAMPLES)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    with pytest.raises(Failure, match="cannot write"):
        recorder.finish()
    assert ([*tmp_path.iterdir()], path.read_bytes()) == ([path], b"old")
