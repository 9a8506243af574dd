"""Each game's folder of saves, and how a game that has moved finds its old one."""

import hashlib
import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from asm.diagnostics import Failure
from cart.cart import Cart
from cart.files import write_atomically
from console.session.saves.backups import Cause, back_up
from console.session.saves.format import encode_save, read_bytes, read_save

SAVE_NAME = "game.sav"
BUILD_NAME = "game.build"  # names the build that wrote the save
ABOUT_NAME = "game.json"
ABOUT_VERSION = 1


class About(NamedTuple):
    """The cart that was last played with a folder."""

    id: str
    title: str
    place: str
    build: str

    @staticmethod
    def of(cart: Cart) -> "About":
        place = str(cart.origin.resolve()) if cart.origin else ""
        return About(cart.id, cart.title, place, cart.build_name)


def games_folder() -> Path:
    import platformdirs

    return platformdirs.user_data_path("koma80", appauthor=False) / "games"


def game_folder(game_id: str, origin: Path | None) -> Path:
    """Where a game's save, backups and state live.

    The hash of the cart's place keeps an untrusted cart from writing over another's save.
    """
    place = os.fsencode(origin.resolve()) if origin else b""
    key = hashlib.sha256(ascii(game_id).encode() + b"\0" + place).hexdigest()[:16]
    return games_folder() / f"{_slug(game_id) or 'cart'}-{key}"


def saved_progress(folder: Path) -> bytes | None:
    """None before any save."""
    path = folder / SAVE_NAME
    return read_save(path) if path.exists() else None


def read_about(folder: Path) -> About | None:
    """None for a folder that version 1 left, which says only which build wrote its save."""
    with suppress(Failure, ValueError, LookupError, TypeError):
        facts = json.loads(read_bytes(folder / ABOUT_NAME) or b"")
        return About(*(str(facts[name]) for name in About._fields))
    return None


def write_about(folder: Path, cart: Cart) -> None:
    if read_about(folder) != (about := About.of(cart)):
        facts = {"version": ABOUT_VERSION, **about._asdict()}
        write_atomically(folder / ABOUT_NAME, json.dumps(facts, indent=1).encode())


def replace_save(folder: Path, save_ram: bytes) -> None:
    """The save that is there becomes a backup, even if it is damaged."""
    data, old = encode_save(save_ram), read_bytes(folder / SAVE_NAME)
    if old not in (None, data):
        back_up(folder, old or b"", Cause.RESTORE)
    write_atomically(folder / SAVE_NAME, data)


def folder_to_adopt(cart: Cart) -> Path | None:
    """Another folder of the same game, whose save this cart should start from a copy of.

    A cart with no save takes the newest. One with a save gives it up only for a newer one, from
    a place that is now empty, and only if the cart is the one from there or is new here.
    """
    own = game_folder(cart.id, cart.origin)
    saves = {path.parent: _written(path) for path in own.parent.glob(f"*/{SAVE_NAME}")}
    for folder in sorted(saves, key=lambda folder: (saves[folder], folder == own), reverse=True):
        if folder == own:
            break
        if _is_same_game(cart, folder) and (own not in saves or _has_moved(cart, folder, own)):
            with suppress(Failure):
                saved_progress(folder)
                return folder
    return None


def adopt(source: Path, folder: Path) -> None:
    """Copies a save with its date, and the saved state if there is none here."""
    replace_save(folder, read_save(source / SAVE_NAME))
    written = _written(source / SAVE_NAME)
    os.utime(folder / SAVE_NAME, ns=(written, written))
    states = [] if any(folder.glob("quick.*")) else source.glob("quick.*")
    for path in (*source.glob(BUILD_NAME), *states):
        write_atomically(folder / path.name, path.read_bytes())


def _is_same_game(cart: Cart, folder: Path) -> bool:
    about, place = read_about(folder), Path(About.of(cart).place)
    if about:
        has_same_names = _names(about.id, about.title) == _names(cart.id, cart.title)
    else:
        has_same_names = folder.name.rpartition("-")[0] == _slug(cart.id)
    if cart.id not in (place.stem, place.name):
        return has_same_names
    # The id is only the name of the cart's file or folder, so it changes with that.
    has_same_rom = _last_build(folder) == cart.build_name
    if place.is_dir() or place.suffix.lower() == ".koma":
        return has_same_names or has_same_rom
    if not about:
        return has_same_rom
    # And many a loose file is called main.asm.
    is_related = Path(about.place).parent == place.parent or not os.path.exists(about.place)
    return is_related and (has_same_names or has_same_rom)


def _has_moved(cart: Cart, folder: Path, own: Path) -> bool:
    about = read_about(folder)
    if about is None or os.path.exists(about.place):
        return False
    return about.build == cart.build_name or _last_build(own) != cart.build_name


def _last_build(folder: Path) -> str:
    if about := read_about(folder):
        return about.build
    with suppress(Failure):
        return (read_bytes(folder / BUILD_NAME) or b"").decode(errors="replace")
    return ""


def _names(*names: str) -> list[str]:
    """Less the " (1)" that a browser adds to a second download."""
    return [re.sub(r" ?\(\d+\)$", "", name) for name in names]


def _slug(game_id: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", game_id.lower())[:40].strip("-")


def _written(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0
