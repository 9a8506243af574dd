"""The window, and the keyboard, gamepads and sound card that it is joined to."""
