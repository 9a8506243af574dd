"""The checker's findings in a cart that was built here from source."""

import json
import os
from dataclasses import asdict
from hashlib import sha256
from typing import TYPE_CHECKING

from asm.diagnostics import Diagnostic
from cart.build.cache import DiskCache, diagnostic_from
from cart.build.prebuilt import FOLDER
from cart.cart import Cart
from cart.sources import ROMS

if TYPE_CHECKING:
    from asm.analysis.check import Check


def check_of(cart: Cart) -> "Check | None":
    """None for a cart with no debug info."""
    from asm.analysis.check import Check, shown_path
    from cart.memory_map import MEMORY_MAP

    def path_of(name: str) -> str:
        return shown_path(cart.source_path(name), name)

    return Check(cart.rom, cart.debug, MEMORY_MAP, path_of=path_of) if cart.debug else None


def findings(cart: Cart) -> list[Diagnostic]:
    """Kept on disk, so that an unchanged cart is checked once."""

    def find() -> bytes:
        check = check_of(cart)
        return json.dumps([asdict(each) for each in (check.findings() if check else ())]).encode()

    debug = sha256(cart.debug_bytes or b"").digest()
    key = "findings", cart.rom_digest, debug, cart.source_paths, os.getcwd()
    return [*map(diagnostic_from, json.loads(DiskCache().memo(key, find)))]


def warnings_for_author(cart: Cart) -> list[Diagnostic]:
    """There are none for someone who only plays: a cart's file, or an installed bundled game."""
    is_installed = cart.origin and cart.origin.parent == ROMS and (ROMS / FOLDER).is_dir()
    return findings(cart) if cart.source_paths and not is_installed else []
