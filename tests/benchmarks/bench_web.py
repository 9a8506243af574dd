"""`koma export`, and its pages in headless Chromium. The browser's figures are elapsed time."""

import gzip
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from cart.load import load_cart
from console.replay.format import read_replay
from tests.benchmarks import carts
from tests.benchmarks.harness import FRAME_MS, Row, koma_cost
from tests.programs import program

FRAMES = 3600

# The player asks for its first animation frame once it is ready, and is never given one.
STILL = "window.requestAnimationFrame = () => (window.readyMs = performance.now())"
PLAY = """(pads) => {
    const { machine, canvas, picture } = player, start = performance.now();
    for (const held of JSON.parse(pads)) {
        machine.runFrames(1, ...held);
        machine.audio();
        machine.render();
        canvas.putImageData(picture, 0, 0);
    }
    return (performance.now() - start) / machine.frame;
}"""


def rows():
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        os.environ.pop("KOMA_OBJECTS", None)  # under `make`, the core's files are compiled already
        projects = {**carts.games(), "full": carts.full(folder / "full", lines=0, pictures=1140)}
        added, pages = {}, {game: folder / f"{game}.html" for game in projects}
        for game, project in projects.items():
            packed = gzip.compress(load_cart(project).rom, 6)
            cost = koma_cost("export", project, "-o", pages[game], rounds=1)
            if not added:
                yield cost.row("The first `koma export`, which compiles the core")
            added[game] = (pages[game].stat().st_size - len(packed) * 4 / 3) / 1000
        yield cost.row("`koma export` of a full ROM")
        work = "What a page adds to its compressed ROM in base64"
        full = added.pop("full")
        yield Row(f"{work}, the most of any game", "KB", max(added.values()), target=200)
        yield Row(f"the same, for a full ROM that packs to {len(packed) / 1e6:.1f} MB", "KB", full)

        chromium = program("chromium", "chromium-browser")
        browser = playwright.chromium.launch(executable_path=chromium)
        for game in ("shooter", "full"):
            ready = min(visit(browser, pages[game], "() => readyMs") for _ in range(3))
            yield Row(f"Loading the page of `{game}`", "ms", ready)
        for game, project in carts.games().items():
            replay = read_replay(carts.longest_replay(project))
            pads = str([list(replay.inputs(frame)[:2]) for frame in range(FRAMES)])
            frame = visit(browser, pages[game], PLAY, pads)
            yield Row(f"A frame of `{game}` in its page", "ms", frame, target=FRAME_MS)


def visit(browser, path, *script):
    with browser.new_page() as tab:
        tab.add_init_script(STILL)
        tab.goto(path.as_uri())
        tab.wait_for_function("() => window.player", polling=20)
        return tab.evaluate(*script)
