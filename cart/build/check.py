"""The checker's findings in a cart that was built here from source."""

import json
import os
from dataclasses import asdict
from functools import partial
from hashlib import sha256
from typing import TYPE_CHECKING

from asm.diagnostics import Diagnostic
from cart.build.cache import DiskCache, diagnostic_from
from cart.build.prebuilt import FOLDER
from cart.cart import Cart
from cart.sources import ROMS

if TYPE_CHECKING:
    from asm.analysis.check import Check
    from asm.analysis.flow.routines import Flows

MAX_UNASKED_INSTRUCTIONS = 50_000


def check_of(cart: Cart, flows: "Flows | None" = None) -> "Check | None":
    """None for a cart with no debug info."""
    from asm.analysis.check import Check, shown_path
    from cart.build.library_findings import library_findings
    from cart.memory_map import MEMORY_MAP

    def path_of(name: str) -> str:
        return shown_path(cart.source_path(name), name)

    if not cart.debug:
        return None
    more = [partial(library_findings, cart)]
    return Check(cart.rom, cart.debug, MEMORY_MAP, 0, path_of, flows, more)


def findings(cart: Cart, most_instructions: int | None = None) -> list[Diagnostic]:
    """Kept on disk, so that an unchanged cart is checked once. A larger one gets only a note."""

    def find() -> bytes:
        if most_instructions and (count := _instruction_count(cart)) > most_instructions:
            message = f"this cart's {count:,} instructions are too many to check on every build"
            found = [Diagnostic(message, help="run koma check", severity="note")]
        else:
            found = check.findings() if (check := check_of(cart)) else []
        return json.dumps([asdict(each) for each in found]).encode()

    debug = sha256(cart.debug_bytes or b"").digest()
    key = "findings", cart.rom_digest, debug, cart.source_paths, os.getcwd(), most_instructions
    return [*map(diagnostic_from, json.loads(DiskCache().memo(key, find)))]


def warnings_for_author(cart: Cart) -> list[Diagnostic]:
    """There are none for someone who only plays: a cart's file, or an installed bundled game."""
    is_installed = cart.origin and cart.origin.parent == ROMS and (ROMS / FOLDER).is_dir()
    return (
        findings(cart, MAX_UNASKED_INSTRUCTIONS) if cart.source_paths and not is_installed else []
    )


def _instruction_count(cart: Cart) -> int:
    return sum(span.t_states > 0 for span in cart.debug.line_table.spans) if cart.debug else 0
