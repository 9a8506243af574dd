"""What a cart's source declares of its own tables, so that tools can show and check them.

    declaration := "; view:" kind name "=" expression {"," name "=" expression}

A line that ends in a comma goes on in the next. docs/guide/debugger.md lists the kinds.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from asm.diagnostics import Failure
from asm.expression import Expression
from cart.cart import Cart

MAX_VIEWS = 32
_DECLARATION = re.compile(r"^; view: (\w+) ((?:.*,\n;){0,8}.*)", re.MULTILINE)
_LIBRARY = re.compile(r"--library=(\w+)")
_NAMES = {
    "pool": {"at", "size", "count", "used", "kind", "bank", "alive", "alive_mask", "free", "next"},
    "boxes": {"list"},
    "solid": {"layer", "mask"},
}


class DeclaredView(NamedTuple):
    kind: str
    values: Mapping[str, int]


def views(
    cart: Cart, kind: str, read: Callable[[int, int], int] = lambda *_: 0
) -> list[DeclaredView]:
    """`read` gives the number at a CPU address, by its size.

    One that names what the build has left out, or is not well formed, is not among them.
    """
    return [view for view, _ in zip(_views(cart, kind, read), range(MAX_VIEWS), strict=False)]


def _views(cart: Cart, kind: str, read: Callable[[int, int], int]) -> Iterator[DeclaredView]:
    if not (debug := cart.debug):
        return
    for file, text in debug.sources.items():
        for found in _DECLARATION.finditer(text) if f"; view: {kind} " in text else ():
            items = [item.partition("=") for item in found[2].replace("\n;", "").split(",")]
            if found[1] == kind and {name.strip() for name, _, _ in items} == _NAMES[kind]:
                lookup = _lookup(cart, file)
                with suppress(Failure):
                    values = {n.strip(): Expression(e).evaluate(lookup, read) for n, _, e in items}
                    yield DeclaredView(kind, values)


def _lookup(cart: Cart, file: str) -> Callable[[str], int | None]:
    """A library's name has its prefix where the game has defined the name too."""
    assert cart.debug
    symbols, sources, files = cart.debug.symbols, cart.debug.sources, cart.debug.library_files
    stated = (_LIBRARY.search(sources.get(each, "")) for each in files if file in files)
    prefix = next((f"{found[1]}." for found in stated if found), "")
    variables = cart.debug.variables

    def lookup(name: str) -> int | None:
        whole = name.removesuffix(".bytes")
        own = prefix + whole if prefix + whole in symbols else whole
        if whole == name:
            return symbols.get(own)
        return variables[own].size if own in variables else None

    return lookup
