"""What a session tells its fronts. It prints and shows nothing itself."""

from collections.abc import Callable
from dataclasses import dataclass

from asm.diagnostics import Diagnostic, Failure
from cart.cart import Cart
from console.debug import Stop


@dataclass(frozen=True)
class Printed:
    """The cart's own text, once, when it is first printed."""

    text: str


@dataclass(frozen=True)
class Notice:
    """A sentence or two for the user."""

    text: str


@dataclass(frozen=True)
class Moved:
    """The machine has changed. `is_heard` means that its sound follows on from the last."""

    is_heard: bool = False


@dataclass(frozen=True)
class Played:
    """Follows `Moved` when the change was a frame of play, and not a jump or a step."""


@dataclass(frozen=True)
class Stopped:
    """A breakpoint or a write to ROM has paused the game."""

    stop: Stop


@dataclass(frozen=True)
class Failed:
    """A build, an assertion or a replay's expectation has failed."""

    error: Failure


@dataclass(frozen=True)
class Built:
    """A build of saved files has succeeded. Its warnings are the cart's `notes`."""

    cart: Cart


@dataclass(frozen=True)
class Checked:
    """The checker has found something in the latest build. It comes a little after Built."""

    findings: tuple[Diagnostic, ...]


@dataclass(frozen=True)
class Reloaded:
    """A new build is in the machine. `text` says how it got there."""

    text: str
    is_seamless: bool = False  # it was patched in, and there is nothing to tell


Event = Printed | Notice | Moved | Played | Stopped | Failed | Built | Checked | Reloaded
Listener = Callable[[Event], None]
