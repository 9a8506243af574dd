import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
from PIL import Image

from cart.hardware import NAMES
from cart.load import load_cart
from console.session.saves.folders import game_folder
from console.session.saves.format import read_save
from console.ui.host.bindings import config_folder
from console.ui.host.theme import GOLD, NIGHT
from tests.carts import edit_file, write_source
from tests.console.ui.desktop import ROOT, Desktop
from tests.waiting import PATIENCE_SECONDS, eventually

X_KEY_CODE = 53

# ROM as a bitmap and a palette: a picture in which neighbouring pixels differ.
STATIC = """
    ld a,LAYER_KIND_BITMAP | LAYER_WRAP_X | LAYER_WRAP_Y
    ld (LAYER0_CONTROL),a
    ld hl,31
    ld (LAYER0_WIDTH),hl
    ld (LAYER0_HEIGHT),hl
    ld (LAYER0_STRIDE),hl
    halt
    dup 1000
    db $ * 37 & 255
    edup
"""


def test_with_no_display_the_headless_form_is_shown(source):
    environment = {**os.environ, "DISPLAY": "", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "console.cli", "run", "main.asm"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert "no display" in result.stderr and "koma run main.asm --headless" in result.stderr


def test_pixels_are_square_and_sharp_at_every_size(desktop, tmp_path):
    desktop.start("run", write_source(tmp_path, STATIC), cwd=tmp_path)
    desktop.focus()
    eventually(lambda: len(np.unique(desktop.picture()[0], axis=0)) > 20)
    desktop.keys("F6")
    eventually((tmp_path / "main-001.png").exists)
    picture = np.asarray(Image.open(tmp_path / "main-001.png"))

    def shows(left, top, zoom):
        wanted = picture[:180].repeat(zoom, 0).repeat(zoom, 1)  # above the notices
        seen = desktop.picture()[top : top + 180 * zoom, left : left + 320 * zoom]
        return np.array_equal(seen, wanted)

    eventually(lambda: shows(0, 0, 3))
    eventually(lambda: (desktop.picture()[:720, 960:1200] == GOLD).all(axis=2).any())  # the legend
    desktop.xdotool("windowsize", desktop.window(), 800, 500)
    eventually(lambda: shows(0, 10, 2))
    desktop.keys("F11")
    eventually(lambda: shows(53, 40, 3))


def test_from_the_shelf_a_rebound_tap_is_saved_and_survives_a_kill(desktop, source, monkeypatch):
    folder = source.parent
    (folder / "cart.toml").write_text('title = "Scorer"\nid = "scorer"')
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder))
    Path("koma80").mkdir()
    Path("koma80/keys.toml").write_text('[pad1]\na = "Num 0"\nb = "1"\nup = "q"')
    desktop.start("run", cwd=folder)
    desktop.focus()
    eventually(lambda: desktop.picture()[300, 300].any())
    desktop.click(300, 300)
    eventually(lambda: desktop.title() == "Scorer - Koma-80")
    eventually(lambda: desktop.picture()[100, 100].tolist() == [0, 0, 200])
    desktop.xdotool("key", "--delay", 0, "KP_0")
    path = game_folder("scorer", folder) / "game.sav"
    eventually(path.exists)
    desktop.end_program()
    assert read_save(path)[0] >= 1


def test_one_key_opens_the_debugger_which_steps_back_and_keeps_its_layout(desktop, source):
    layout = config_folder() / "debugger.ini"
    edit_file(source, "inc (hl)", "inc (hl) : ret nz : dec (hl)")  # however long a key is held
    desktop.start("run", source, "--record", "out.replay", cwd=source.parent)
    desktop.focus()
    eventually(lambda: desktop.picture()[100, 100].tolist() == [0, 0, 200])
    desktop.xdotool("keydown", "Right")
    eventually(lambda: desktop.picture()[100, 100, 1] > 20)
    desktop.xdotool("keyup", "Right", "key", "F12")
    eventually(lambda: tuple(desktop.picture()[2, 1270]) == NIGHT)

    def walked():
        def game_pixel():
            pixel = desktop.picture()[200, 200].tolist()
            return pixel[2] == 200 and pixel

        return eventually(game_pixel)[1]

    most = walked()
    desktop.keys("F1")
    eventually(lambda: desktop.picture()[200, 300, 2] != 200)
    desktop.keys("Escape")
    eventually(lambda: desktop.picture()[200, 300, 2] == 200)
    desktop.keys("ctrl+F5")
    eventually(lambda: desktop.picture()[200, 200, 2] == 0)  # as at power-on
    desktop.keys(*"nnn")
    assert walked() < most
    splitter = desktop.picture()[280, 495].tolist()
    desktop.xdotool("mousemove", 495, 300)
    eventually(lambda: desktop.picture()[280, 495].tolist() != splitter)
    splitter = desktop.picture()[280, 495].tolist()
    desktop.xdotool("mousedown", 1)
    eventually(lambda: desktop.picture()[280, 495].tolist() != splitter)
    desktop.xdotool("mousemove", 300, 300)
    eventually(lambda: desktop.picture()[150, 400, 2] != 200)
    desktop.xdotool("mouseup", 1, "mousemove", 0, 0)
    desktop.process.terminate()
    assert desktop.process.wait() == 0 and " right\n" in Path("out.replay").read_text()

    desktop.start("debug", source, "--input", "out.replay", cwd=source.parent)
    desktop.focus()
    eventually(lambda: desktop.picture()[150, 150].tolist() == [0, most, 200])
    eventually(lambda: desktop.picture()[150, 400, 2] != 200)
    assert layout.exists()


def test_under_a_russian_layout_letters_go_by_their_place(source):
    with closing(Desktop()) as desktop:
        subprocess.run(["setxkbmap", "ru"], env=desktop.environment, check=True)
        desktop.start("run", source, cwd=source.parent)
        desktop.focus()
        eventually(lambda: desktop.picture()[100, 100].tolist() == [0, 0, 200])
        desktop.keys(X_KEY_CODE)
        eventually(lambda: desktop.picture()[100, 100, 0] > 0)


# A drag enters the window, naming its one type of data in the message itself.
DRAGGER = """
from pyglet.libs.x11 import xlib
from console.ui.window import _open_window

window, event = _open_window(), xlib.XEvent()
atoms, event.xclient.display = window._xdnd_atoms, window._x_display
event.type, event.xclient.message_type = xlib.ClientMessage, atoms["XdndEnter"]
for offer in ("XdndAware", "text/uri-list"):
    event.xclient.data.l[:3] = 1, 5 << 24, atoms[offer]
    window.dispatch_platform_event(event)
    print(bool(window._xdnd_format))
"""


def test_a_drag_with_one_type_is_accepted_if_that_is_files(desktop):
    command = [sys.executable, "-c", DRAGGER]
    assert subprocess.check_output(command, env=desktop.environment) == b"False\nTrue\n"


# Drops each file in turn, the next when the last is refused. With none left, it closes the window.
DROPPER = """
import sys, pyglet
from console.session.options import RunOptions
from console.ui.launch import play

def drop():
    event = ("on_file_drop", 0, 0, [sys.argv.pop(1)]) if sys.argv[1:] else ("on_close",)
    window = next(iter(pyglet.app.windows))
    if event == ("on_close",):
        print(window.caption)
    window.dispatch_event(*event)

def complain(text, write=sys.stderr.write):
    if "error" in text:
        pyglet.clock.schedule_once(lambda _: drop(), 0)
    return write(text)

sys.stderr.write = complain
pyglet.clock.schedule_once(lambda _: drop(), 0)
sys.exit(play(RunOptions("main.asm", watch={watch})))
"""


def drop(desktop, *names, watch=False):
    Path("notes.txt").write_text("hello")
    command = [sys.executable, "-c", DROPPER.format(watch=watch), *names]
    return subprocess.run(
        command, env=desktop.environment, capture_output=True, text=True, timeout=PATIENCE_SECONDS
    )


def test_a_dropped_cart_runs_and_an_unknown_file_is_refused(desktop, source):
    Path("exits.bin").write_bytes(bytes([0x3E, 42, 0xD3, NAMES["PORT_EXIT"]]))
    result = drop(desktop, "notes.txt", "exits.bin")
    assert result.returncode == 42 and "notes.txt: error: this is not a kind" in result.stderr


def test_a_dropped_cart_with_a_damaged_save_does_not_take_the_games_place(desktop, source):
    Path("other.bin").write_bytes(bytes(2))
    cart = load_cart(Path("other.bin"))
    (folder := game_folder(cart.id, cart.origin)).mkdir(parents=True)
    (folder / "game.sav").write_bytes(b"broken")
    result = drop(desktop, "other.bin")
    assert "save file is damaged" in result.stderr and result.stdout == "main - Koma-80\n"


def test_under_watch_an_unknown_file_does_not_take_the_games_place(desktop, source):
    result = drop(desktop, "notes.txt", watch=True)
    assert result.returncode == 0 and "notes.txt: error: this is not a kind" in result.stderr
