"""From an editor's unsaved change to the running game's picture. There is no peer.

Each row is the median of its changes, in elapsed time.
"""

import io
import re
import statistics
import time

from PIL import Image

from cart.load import find_cart
from console.session.builds import Builds
from console.session.events import Failed, Reloaded
from console.session.options import RunOptions
from console.session.session import Session
from tests.benchmarks.harness import FRAME_MS, Row

MINUTE_FRAMES = 3600
STROKES = 20


def pixel_strokes(path):
    image = Image.open(path).convert("RGBA")
    for number in range(STROKES):
        image.putpixel((number % image.width, 5), (250, number, 3, 255))
        image.save(file := io.BytesIO(), "PNG")
        yield {path: file.getvalue()}


def note_strokes(path):
    """Each changes a note's pitch."""
    text = path.read_text()
    at = re.search(r"track.*?\s([a-g])\d*\s", text, re.DOTALL).start(1)
    for number in range(STROKES):
        yield {path: (text[:at] + "cdefgab"[number % 7] + text[at + 1 :]).encode()}


def growing_strokes(path):
    """The first adds a track, and each of the others a note."""
    text = path.read_text()
    for number in range(1, 6):
        yield {path: f"{text}\ntrack more {{ {'c' * number} }}\n".encode()}


def stroke_ms(game, strokes, minutes):
    options, heard = RunOptions(watch=True, is_edited=True, keeps_saves=False), []
    builds = Builds(game, options)
    builds.deliver(lambda cart: None, heard.append)
    session = Session(builds.latest, options, heard.append, builds)
    session.tick(minutes * MINUTE_FRAMES + 200)
    times = []
    for unsaved in strokes:
        heard.clear()
        began = time.perf_counter()
        builds.request(unsaved)
        while not any(isinstance(event, Reloaded | Failed) for event in heard):
            session.tick(0)
        session.machine.render()
        times.append(time.perf_counter() - began)
        assert not builds.error, builds.error
        session.tick(1)
    session.close()
    return statistics.median(times) * 1e3


def cases():
    starter, shooter = find_cart("starter"), find_cart("shooter")
    yield "A pixel in the starter", starter, pixel_strokes(starter / "art/sprites.png"), 0
    yield "A pixel in the shooter", shooter, pixel_strokes(shooter / "art/ship.png"), 0
    yield "The same, ten minutes in", shooter, pixel_strokes(shooter / "art/ship.png"), 10
    yield "A note in the shooter", shooter, note_strokes(shooter / "music/title.mml"), 0
    yield "A longer tune in the shooter", shooter, growing_strokes(shooter / "music/title.mml"), 0


def rows():
    for name, *case in cases():
        yield Row(f"{name}, to the running game", "ms", stroke_ms(*case), target=2 * FRAME_MS)
