"""A cart's source files and lines, as the client names them."""

import os
from pathlib import Path, PurePosixPath

from asm.debuginfo import Frame
from asm.diagnostics import failure
from cart.cart import Cart
from console.ide.framing import Message


class ClientSources:
    """One that is on no disk, as in a .koma file, is sent to the client by a reference."""

    def __init__(self) -> None:
        self.first_line = self.first_column = 1  # as the client counts
        self._references: dict[str, int] = {}

    def describe(self, cart: Cart, name: str) -> Message:
        source: Message = {"name": PurePosixPath(name).name}
        if path := cart.source_path(name):
            return source | {"path": str(path)}
        reference = self._references.setdefault(name, len(self._references) + 1)
        return source | {"path": name, "sourceReference": reference}

    def place(self, cart: Cart, line: Frame) -> Message:
        return {
            "source": self.describe(cart, line.file),
            "line": line.line - 1 + self.first_line,
            "column": self.first_column,
        }

    def name_in(self, cart: Cart, source: Message) -> str:
        """The file's name in the debug info."""
        path, texts = source.get("path") or "", cart.debug.sources if cart.debug else {}
        if reference := source.get("sourceReference"):
            names = [name for name, number in self._references.items() if number == reference]
        elif cart.source_paths:
            names = [name for name, own in cart.source_paths.items() if _is_same_file(own, path)]
        else:  # the cart was built elsewhere, so the longest ending that fits will have to do
            whole = "/" + Path(path).as_posix()
            names = [name for name, own in cart.sources.items() if whole.endswith("/" + own.path)]
        if name := max((name for name in names if name in texts), key=len, default=""):
            return name
        raise failure("this file is not part of the cart")


def _is_same_file(one: Path, other: str) -> bool:
    try:
        return os.path.samefile(one, other)
    except OSError:  # an editor may be saving it this moment
        return os.path.realpath(one) == os.path.realpath(other)
