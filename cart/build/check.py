"""The checker's findings in a cart that was built here from source."""

import json
import os
from dataclasses import asdict
from functools import cached_property, partial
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

MAX_UNASKED_INSTRUCTIONS = 75_000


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


def findings(cart: Cart) -> list[Diagnostic]:
    return Checker().findings(cart)


class Checker:
    """Findings are kept on disk. Keep one to check several builds of a program in turn."""

    def findings(self, cart: Cart) -> list[Diagnostic]:
        def find() -> bytes:
            found = check.findings() if (check := check_of(cart, self._flows)) else []
            return json.dumps([asdict(each) for each in found]).encode()

        key = "findings", cart.rom_digest, _debug_digest(cart), cart.source_paths, os.getcwd()
        return [*map(diagnostic_from, json.loads(self._cache.memo(key, find)))]

    def warnings_for_author(self, cart: Cart) -> list[Diagnostic]:
        """None for someone who only plays: a cart's file, or an installed bundled game."""
        is_installed = cart.origin and cart.origin.parent == ROMS and (ROMS / FOLDER).is_dir()
        if is_installed or not cart.source_paths:
            return []
        key = "instructions", _debug_digest(cart)
        count = int(self._cache.memo(key, lambda: b"%d" % _instruction_count(cart)))
        if count <= MAX_UNASKED_INSTRUCTIONS:
            return self.findings(cart)
        message = f"this cart's {count:,} instructions are too many to check on every build"
        return [Diagnostic(message, help="run koma check", severity="note")]

    @cached_property
    def _cache(self) -> DiskCache:
        return DiskCache()

    @cached_property
    def _flows(self) -> "Flows":
        from asm.analysis.flow.routines import Flows

        return Flows()


def _debug_digest(cart: Cart) -> bytes:
    return sha256(cart.debug_bytes or b"").digest()


def _instruction_count(cart: Cart) -> int:
    return sum(span.t_states > 0 for span in cart.debug.line_table.spans) if cart.debug else 0
