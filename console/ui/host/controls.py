"""Keys, gamepads and the mouse, turned into the two pads, the pointer and the player's commands."""

from collections.abc import Callable, Hashable

from console.board.pad import Pad
from console.board.pointer import Pointer
from console.session.feel import STICK_OFF, STICK_ON
from console.ui.host.bindings import Bindings
from console.ui.host.mouse import Mouse

_OPPOSITES = (Pad.LEFT | Pad.RIGHT, Pad.UP | Pad.DOWN)

Use = tuple[str, str]  # (table, action), as in Bindings


class Controls:
    """`on_press(table, action)` hears of each bound key or button as it goes down."""

    def __init__(self, bindings: Bindings, on_press: Callable[[str, str], None]) -> None:
        self.bindings = bindings
        self.mouse = Mouse()
        self._on_press = on_press
        self._held: dict[tuple[Hashable, str], Use] = {}  # by (device, control), oldest first
        self._tapped: list[Use] = []  # pressed since the last frame, even if let go again
        self._latched: set[Use] = set()  # what the last frame saw
        self._gamepads: list[Hashable | None] = []  # by seat; even seats are pad 1

    def key(self, name: str, down: bool) -> None:
        self._set("keyboard", name, self.bindings.keys.get(name), down)

    def connect(self, gamepad: Hashable) -> int:
        """Seats a gamepad in the first free place, and returns its pad: 1 or 2."""
        if gamepad not in self._gamepads:
            if None not in self._gamepads:
                self._gamepads.append(None)
            self._gamepads[self._gamepads.index(None)] = gamepad
        return self._gamepads.index(gamepad) % 2 + 1

    def disconnect(self, gamepad: Hashable) -> None:
        self._gamepads = [None if seated == gamepad else seated for seated in self._gamepads]
        self._held = {source: use for source, use in self._held.items() if source[0] != gamepad}

    def button(self, gamepad: Hashable, name: str, down: bool, part: str = "") -> None:
        if action := self.bindings.gamepad.get(name):
            table = f"pad{self.connect(gamepad)}" if action.upper() in Pad.__members__ else "player"
            self._set(gamepad, part + name, (table, action), down)

    def direction(self, gamepad: Hashable, part: str, x: float, y: float) -> None:
        """A stick or cross has moved. x is positive to the right, and y upwards."""
        for name, reach in (("right", x), ("left", -x), ("up", y), ("down", -y)):
            threshold = STICK_OFF if (gamepad, part + name) in self._held else STICK_ON
            self.button(gamepad, name, reach > threshold, part)

    def release_all(self) -> None:
        """For when key-ups will go elsewhere, or the keys were meant for another view."""
        self.mouse.release_all()
        self._held.clear()
        self._tapped.clear()

    def forget_taps(self) -> None:
        self.mouse.forget_clicks()
        self._tapped.clear()

    def holding(self, command: str) -> bool:
        return ("player", command) in self._held.values()

    def latch(self) -> tuple[Pad, Pad]:
        """The pads for one frame. Of two opposite directions, the later one wins."""
        # A button let go and pressed again between two frames is up for one, so both taps count.
        again = [use for use in self._tapped if use in self._latched]
        down = [use for use in (*self._held.values(), *self._tapped) if use not in again]
        self._tapped, self._latched = again, set(down)
        pads = {"pad1": Pad(0), "pad2": Pad(0)}
        for table, action in down:
            if table in pads:
                button = Pad[action.upper()]
                axis = next((pair for pair in _OPPOSITES if button in pair), button)
                pads[table] = pads[table] & ~axis | button
        return pads["pad1"], pads["pad2"]

    def latch_pointer(self) -> Pointer | None:
        return self.mouse.latch()

    def _set(self, device: Hashable, control: str, use: Use | None, down: bool) -> None:
        if not down:
            self._held.pop((device, control), None)
        elif use and (device, control) not in self._held:
            if use not in self._held.values() and use not in self._tapped:
                self._tapped.append(use)
            self._held[device, control] = use
            self._on_press(*use)
