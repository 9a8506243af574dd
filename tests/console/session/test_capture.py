import io

import numpy
from PIL import Image, ImageSequence

from console.session.capture import GifRecorder


def through_gif(pictures):
    """What a viewer shows in each fiftieth of a second."""
    recorder = GifRecorder()
    for picture in pictures:
        recorder.add(picture)
    return [
        numpy.asarray(frame.convert("RGBA"))
        for frame in ImageSequence.Iterator(Image.open(io.BytesIO(recorder.to_bytes())))
        for _ in range(frame.info["duration"] // 20)
    ]


def test_a_gif_shows_five_frames_in_six_exactly():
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
    assert numpy.array_equal(through_gif(pictures), wanted)


def test_a_picture_of_many_colours_comes_out_close():
    y, x = numpy.mgrid[:240, :320]
    picture = numpy.dstack([x * 255 // 319, y, y // 2, y * 0 + 255]).astype(numpy.uint8)
    (shown,) = through_gif([picture])
    assert numpy.abs(shown.astype(int) - picture).mean() < 4
