"""The colours, icons and names that the sound panels share."""

from imgui_bundle import imgui

from console.ui.debugger import style
from console.ui.host import theme

TRACK_COLOURS = (
    *(theme.GOLD, theme.BLUE, theme.RED, theme.GREEN, theme.VIOLET, theme.CYAN),
    *((255, 154, 92), (240, 140, 208)),
)
LANE = style.packed((26, 28, 43))
BLACK_LANE = style.packed((20, 21, 33))
STEP_LINE, BEAT_LINE, BAR_LINE = (style.packed(theme.TEXT, alpha) for alpha in (9, 22, 60))
IVORY, EBONY = style.packed((214, 218, 232)), style.packed((22, 23, 36))

PRESET_ICONS = {
    "coin": "\uf51e",
    "jump": "\uf102",
    "hit": "\uf6de",
    "explosion": "\uf1e2",
    "laser": "\uf05b",
    "power_up": "\uf005",
}

_NAMES = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")


def pitch_name(pitch: int) -> str:
    return f"{_NAMES[pitch % 12]}{pitch // 12 - 1}"


def is_black(pitch: int) -> bool:
    return "#" in _NAMES[pitch % 12]


def track_colour(track: int, alpha: int = 255, white: float = 0) -> int:
    red, green, blue = (round(c + (255 - c) * white) for c in TRACK_COLOURS[track])
    return style.packed((red, green, blue), alpha)


def dimmed(colour: int) -> int:
    """Fainter, where the controls are disabled."""
    return colour & 0xFFFFFF | round((colour >> 24) * imgui.get_style().alpha) << 24
