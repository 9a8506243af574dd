"""Feeds pyglet's gamepads to the controls as they come and go."""

import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from console.ui.host.controls import Controls

_CROSS = ("dpleft", "dpright", "dpdown", "dpup")
_UNMAPPED = re.compile(r"GUID: (\w+)\) has no controller mappings")


class Gamepads:
    """pyglet calls the on_* methods. `announce` is told of each arrival and departure."""

    def __init__(self, controls: Controls, announce: Callable[[str], None]) -> None:
        self._controls = controls
        self._announce = announce
        self._manager: Any = None
        self._opened: list[Any] = []

    def listen(self) -> None:
        self._announce_unmapped()
        try:
            import pyglet.input

            self._manager = pyglet.input.ControllerManager()
            present = self._manager.get_controllers()
        except FileNotFoundError:  # no /dev/input, as in a container
            return
        except Exception as error:  # each back end fails in its own way, and the keys still work
            self._announce(f"Gamepads cannot be used: {error}")
            return
        self._manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
        for gamepad in present:
            self.on_connect(gamepad)

    def _announce_unmapped(self) -> None:
        """pyglet tells of a gamepad that it does not know only by a warning. On Linux it copes."""
        show = warnings.showwarning

        def hear(message: Warning | str, *where: Any) -> None:
            if not (found := _UNMAPPED.search(str(message))):
                show(message, *where)
            elif "Auto-detecting" not in str(message):
                self._announce(f"Gamepad {found[1]} is unknown: map it in SDL_GAMECONTROLLERCONFIG")

        warnings.showwarning = hear  # type: ignore[assignment]

    def on_connect(self, gamepad: Any) -> None:
        from pyglet.input import DeviceException

        if gamepad in self._opened:
            return
        try:
            gamepad.open()
        except (DeviceException, OSError):
            self._announce(f"Cannot open {gamepad.name}")
            return
        self._opened.append(gamepad)
        gamepad.push_handlers(self)
        self._announce(f"{gamepad.name} is pad {self._controls.connect(gamepad)}")

    def on_disconnect(self, gamepad: Any) -> None:
        """Windows hands back the same object next time, which will not open unless closed."""
        if gamepad not in self._opened:
            return
        self._opened.remove(gamepad)
        gamepad.remove_handlers(self)
        with suppress(OSError):
            gamepad.close()
        self._controls.disconnect(gamepad)
        self._announce(f"{gamepad.name} is unplugged")

    def on_button_press(self, gamepad: Any, button: str) -> None:
        self._controls.button(gamepad, button, True)

    def on_button_release(self, gamepad: Any, button: str) -> None:
        self._controls.button(gamepad, button, False)

    def on_trigger_motion(self, gamepad: Any, trigger: str, pull: float) -> None:
        self._controls.button(gamepad, trigger, pull > 0.5)

    def on_dpad_motion(self, gamepad: Any, vector: Any) -> None:
        """Of four buttons pyglet reports only the last to change, so a release hides a press."""
        x, y = vector.x, vector.y
        if buttons := _cross_buttons(gamepad):
            left, right, down, up = (bool(button.value) for button in buttons)
            x, y = right - left, up - down
        self._controls.direction(gamepad, "cross", x, y)

    def on_stick_motion(self, gamepad: Any, stick: str, vector: Any) -> None:
        if stick == "leftstick":
            self._controls.direction(gamepad, stick, vector.x, vector.y)


def _cross_buttons(gamepad: Any) -> list[Any]:
    """Empty if the cross is a hat or two axes."""
    if gamepad.guid == "XINPUTCONTROLLER":
        return [gamepad.device.controls[name] for name in _CROSS]
    relations = [gamepad._mapping.get(name) for name in _CROSS]
    buttons = gamepad._button_controls
    if all(r and r.control_type == "button" and r.index < len(buttons) for r in relations):
        return [buttons[relation.index] for relation in relations]
    return []
