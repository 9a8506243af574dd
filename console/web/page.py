"""One HTML file holding the player, the core and a cart."""

import base64
import gzip
import html
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import Template

from asm.diagnostics import printable
from cart.cart import Cart
from cart.hardware import NAMES
from cart.hardware.system import BUTTONS
from console.session import feel

WEB = Path(__file__).resolve().parent
SCRIPTS = ("machine.js", "pads.js", "speaker.js", "tab.js", "save.js", "player.js")
CONSTANTS = (
    *("SCREEN_WIDTH", "SCREEN_HEIGHT", "FRAMES_PER_SECOND", "SAMPLE_RATE", "FRAME_SAMPLES"),
    *("SAVE_START", "SAVE_SIZE"),
)
ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}

Keys = Mapping[str, Sequence[str]]  # one pad's keys, by button


def page(cart: Cart, gzipped_core: bytes, pads: Sequence[Keys]) -> bytes:
    bits = {button: NAMES[f"PAD_{button.upper()}"] for button in BUTTONS}
    data = {
        "constants": {name: NAMES[name] for name in CONSTANTS},
        "feel": {name: value for name, value in vars(feel).items() if name.isupper()},
        "buttons": bits,
        "keys": {
            _key_code(key): [number, bits[button]]
            for number, pad in enumerate(pads)
            for button, keys in pad.items()
            for key in keys
        },
        "id": cart.id,
        "title": cart.title,
        "build": cart.build_name,
    }
    text = Template(_read("page.html")).substitute(
        title=html.escape(printable(cart.title)),
        author=html.escape(printable(cart.author)),
        keys=_key_table(pads),
        style=_read("page.css"),
        data=json.dumps(data).replace("<", "\\u003c"),  # so that no text can end its element
        core=_element("core", gzipped_core),
        rom=_element("rom", gzip.compress(cart.rom, 6, mtime=0)),
        script="\n".join(map(_read, SCRIPTS)),
    )
    return text.encode("utf-8-sig")  # the mark outranks a wrong charset from the page's host


def _element(name: str, data: bytes) -> str:
    return f'<script id="{name}" type="text/plain">{base64.b64encode(data).decode()}</script>'


def _read(name: str) -> str:
    return (WEB / name).read_text("utf-8")


def _key_code(key: str) -> str:
    """As a browser's KeyboardEvent.code has it."""
    return ("Arrow" if key in ARROWS else "Key" if len(key) == 1 else "") + key.title()


def _key_table(pads: Sequence[Keys]) -> str:
    def cell(keys: Sequence[str]) -> str:
        return "<td>" + " ".join(f"<kbd>{ARROWS.get(key, key.title())}</kbd>" for key in keys)

    rows = ["<tr><td>" + "".join(f"<th>Player {n + 1}" for n in range(len(pads)))]
    rows += [f"<tr><th>{b.title()}" + "".join(cell(pad[b]) for pad in pads) for b in BUTTONS]
    return "\n".join(rows)
