"""Feeds pyglet's gamepads to the controls as they come and go."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from console.ui.host.controls import Controls


class Gamepads:
    """pyglet calls the on_* methods. `announce` is told of each arrival and departure."""

    def __init__(self, controls: Controls, announce: Callable[[str], None]) -> None:
        self._controls = controls
        self._announce = announce
        self._manager: Any = None
        self._opened: list[Any] = []

    def listen(self) -> None:
        import pyglet.input

        try:
            self._manager = pyglet.input.ControllerManager()
        except OSError:  # no /dev/input, as in a container
            return
        self._manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
        for gamepad in self._manager.get_controllers():
            self.on_connect(gamepad)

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
        self._controls.direction(gamepad, "cross", vector.x, vector.y)

    def on_stick_motion(self, gamepad: Any, stick: str, vector: Any) -> None:
        if stick == "leftstick":
            self._controls.direction(gamepad, stick, vector.x, vector.y)
