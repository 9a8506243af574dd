"""One HTML file holding the player, the core and a cart."""

import base64
import gzip
import html
import json
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from string import Template

from asm.diagnostics import printable
from cart.cart import Cart
from cart.files import RECOGNISED_BYTES
from cart.hardware import NAMES
from cart.hardware.system import BUTTONS
from cart.legend import Legend
from cart.zip_file import zipped
from console.session import feel
from console.session.hints import Hint, Keys, hints

WEB = Path(__file__).resolve().parent
SCRIPTS = (
    *("machine.js", "pads.js", "touch.js", "pointer.js", "layout.js", "pacer.js"),
    *("speaker.js", "tab.js", "save.js", "player.js"),
)
CONSTANTS = (
    *("SCREEN_WIDTH", "SCREEN_HEIGHT", "FRAMES_PER_SECOND", "SAMPLE_RATE", "FRAME_SAMPLES"),
    *("SAVE_START", "SAVE_SIZE", "POINTER_PRESENT", "POINTER_OWN_CURSOR"),
)
ZIP_MEMBER = "index.html"
MARK = b'<script id="rom"'  # which every exported page has


def page(cart: Cart, gzipped_core: bytes, pads: Sequence[Keys]) -> bytes:
    bits = {button: NAMES[f"PAD_{button.upper()}"] for button in BUTTONS}
    data = {
        "constants": {name: NAMES[name] for name in CONSTANTS},
        "feel": {name: value for name, value in vars(feel).items() if name.isupper()},
        "buttons": bits,
        "keys": {
            key: [number, bits[button]]
            for number, pad in enumerate(pads)
            for button, keys in pad.items()
            for key in keys
        },
        "pads": (cart.legend or Legend()).pads,
        "id": cart.id,
        "title": cart.title,
        "build": cart.build_name,
    }
    text = Template(_read("page.html")).substitute(
        title=_text(cart.title),
        author=_text(cart.author),
        hints=_hint_items(cart.legend, pads),
        all_hints=_hint_items(cart.legend or Legend(pads=len(pads)), pads),
        style=_read("page.css"),
        data=json.dumps(data).replace("<", "\\u003c"),  # so that no text can end its element
        core=_element("core", gzipped_core),
        rom=_element("rom", gzip.compress(cart.rom, 6, mtime=0)),
        script="\n".join(map(_read, SCRIPTS)),
    )
    return text.encode("utf-8-sig")  # the mark outranks a wrong charset from the page's host


def zipped_page(page: bytes) -> bytes:
    """As itch.io and its like take a game."""
    return zipped({ZIP_MEMBER: page})


def is_zipped_page(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive, archive.open(ZIP_MEMBER) as member:
            return archive.namelist() == [ZIP_MEMBER] and MARK in member.read(RECOGNISED_BYTES)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError):
        return False


def _element(name: str, data: bytes) -> str:
    return f'<script id="{name}" type="text/plain">{base64.b64encode(data).decode()}</script>'


def _read(name: str) -> str:
    return (WEB / name).read_text("utf-8")


def _hint_items(legend: Legend | None, pads: Sequence[Keys]) -> str:
    def item(hint: Hint) -> str:
        button = f"<b>{hint.button}</b>" if hint.button else '<b class="for-fingers">TAP</b>'
        caps = "".join(
            f"<small>{word}</small>" * bool(word) + f"<kbd>{key}</kbd>" for word, key in hint.caps
        )
        return f'<li><span>{button}{_text(hint.use)}</span><span class="for-keys">{caps}</span>'

    return "\n".join(map(item, hints(legend, pads)))


def _text(words: str) -> str:
    return html.escape(printable(words))
