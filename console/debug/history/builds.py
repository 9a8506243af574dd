"""The carts that a history has run under, kept small when there are many."""

import pickle
import zlib
from dataclasses import replace
from threading import Thread

from asm.debuginfo import DebugInfo
from cart.cart import Cart

PAGE_BYTES = 4096


class _Debug:
    """Debug info that several builds may share."""

    def __init__(self, source: bytes | DebugInfo | None) -> None:
        self._source = source

    def pack(self) -> None:
        """On a thread, since it takes several frames and an editor's stroke may ask at each one."""
        if isinstance(self._source, DebugInfo):
            Thread(target=self._pack, args=[self._source], daemon=True).start()

    def _pack(self, debug: DebugInfo) -> None:
        self._source = _Packed(zlib.compress(debug.to_bytes(), 1))

    @property
    def source(self) -> bytes | DebugInfo | None:
        source = self._source
        return zlib.decompress(source) if isinstance(source, _Packed) else source


class _Packed(bytes):
    """Deflated."""


class KeptBuild:
    """Once packed, it holds only the pages of ROM that differ from the build before."""

    def __init__(self, cart: Cart, before: "KeptBuild | None" = None) -> None:
        self._cart = cart
        is_shared = before and before._cart.debug_source is cart.debug_source
        self._debug: _Debug = before._debug if before and is_shared else _Debug(cart.debug_source)
        self._pages: tuple[bytes, ...] = ()  # only once packed
        self._changes = b""  # likewise, if it has any `debug_changes`

    @property
    def cart(self) -> Cart:
        cart, pages = self._cart, self._pages
        if not pages:
            return cart
        changes = pickle.loads(zlib.decompress(self._changes)) if self._changes else None
        rom, debug = b"".join(pages), self._debug.source
        return replace(cart, rom=rom, debug_source=debug, debug_changes=changes)

    def pack(self, before: "KeptBuild | None", after: "KeptBuild") -> None:
        if self._debug is not after._debug:
            self._debug.pack()
        rom, known = self.cart.rom, before._pages if before else ()
        pages = [rom[start : start + PAGE_BYTES] for start in range(0, len(rom), PAGE_BYTES)]
        shared = [old if old == new else new for old, new in zip(known, pages, strict=False)]
        if (changes := self._cart.debug_changes) and not self._changes:
            self._changes = zlib.compress(pickle.dumps(changes), 1)
            if changes is after._cart.debug_changes:
                after._changes = self._changes
        self._pages = (*shared, *pages[len(shared) :])
        self._cart = replace(self._cart, rom=b"", debug_source=None, debug_changes=None)
