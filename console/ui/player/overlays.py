"""What the player shows over a game: the list of keys, short notices, and errors."""

import textwrap
from functools import lru_cache
from typing import Any

from console.session.build_thread import BuildThread
from console.ui.host.bindings import DEFAULTS, Bindings
from console.ui.host.lettering import TextSheet, point_size
from console.ui.host.theme import BLUE, DIM, GOLD, NIGHT, RAISED, RED, TEXT, Colour, Placed, Size

_COMMANDS = {
    "help": "This list",
    "pause": "Pause",
    "frame_step": "Step one frame",
    "fast_forward": "Fast forward (hold)",
    "rewind": "Rewind (hold)",
    "save_state": "Save state",
    "load_state": "Load state",
    "screenshot": "Screenshot",
    "gif": "Start or end a GIF",
    "reset": "Reset",
    "restore_save": "Undo a save's rollback",
    "switch_reload": "Reload the other way",
    "full_screen": "Full screen",
    "debugger": "Debugger",
    "leave": "Leave",
}
_ERROR_COLUMNS, _ERROR_LINES = 100, 22


class Overlays:
    """Keeps the latest of each kind, which is asked for in every frame that it shows."""

    def __init__(self) -> None:
        latest = lru_cache(maxsize=1)
        self.key_list, self.notice, self.badge = latest(_key_list), latest(_notice), latest(_badge)
        self.question_card, self.error_card = latest(_question_card), latest(_error_card)
        self._progress_card = latest(_progress_card)

    def progress_card(
        self, heading: str, advice: str, job: BuildThread[Any], window: Size
    ) -> Placed:
        """A glint runs along the bar, which shows life even while the bar stands still."""
        part, tenths = round(job.part_done, 2), int(job.seconds * 10)
        return self._progress_card(heading, advice, part, tenths, window)


def _centred(sheet: TextSheet, window: Size, y: int | None = None) -> Placed:
    width, height = sheet.image.size
    top = (window[1] - height) // 2 if y is None else y
    return Placed(sheet.picture(), (window[0] - width) // 2, top)


def _key_list(bindings: Bindings, config: str, window: Size) -> Placed:
    sheet = TextSheet(820, 560, point_size(window))
    sheet.box((0, 0, 819, 559), NIGHT, 242, radius=14)
    for x, heading, align in ((250, "PAD 1", "r"), (370, "PAD 2", "r"), (450, "PLAYER", "l")):
        sheet.text((x, 42), heading, 16, GOLD, "bold", align)
    for row, button in enumerate(DEFAULTS["pad1"]):
        y = 82 + row * 31
        sheet.text((44, y), button.title(), 18)
        for right, table in ((250, "pad1"), (370, "pad2")):
            if keys := bindings.keys_for(table, button):
                sheet.key_cap(right, y, keys, RAISED, 96)
    for row, (command, label) in enumerate(_COMMANDS.items()):
        y = 82 + row * 31
        sheet.text((450, y), label, 18)
        if keys := bindings.keys_for("player", command):
            sheet.key_cap(776, y, keys, RAISED, 130)
    sheet.text((44, 434), "Gamepads can be plugged in at any time.", 16, DIM)
    sheet.text((44, 522), f"To change keys: {config}", 16, DIM, room=732)
    return _centred(sheet, window)


def _notice(text: str, window: Size) -> Placed:
    """A few words at the foot of the window."""
    scale = point_size(window)
    ruler = TextSheet(0, 0, scale)
    lines = ruler.wrap(text, 19, 860)[:4] or [""]
    width = min(max(ruler.width(line, 19) for line in lines), 860) + 36
    height = 14 + 26 * len(lines)
    sheet = TextSheet(width + 1, height + 1, scale)
    sheet.box((0, 0, width, height), NIGHT, 230, radius=10)
    for row, line in enumerate(lines):
        sheet.text((width / 2, 20 + 26 * row), line, 19, align="m", room=861)
    return _centred(sheet, window, window[1] - sheet.px(height + 20))


def _badge(text: str, colour: Colour, window: Size) -> Placed:
    """The player's mode, in the top right corner."""
    scale = point_size(window)
    width = TextSheet(0, 0, scale).width(text, 17, "bold") + 28
    sheet = TextSheet(width + 1, 33, scale)
    sheet.box((0, 0, width, 32), NIGHT, 220, radius=8)
    sheet.text((width / 2, 16), text, 17, colour, "bold", "m")
    return Placed(sheet.picture(), window[0] - sheet.px(width + 14), sheet.px(14))


def _progress_card(heading: str, advice: str, part: float, tenths: int, window: Size) -> Placed:
    height, length = 132 if advice else 100, 472
    sheet = TextSheet(521, height + 1, point_size(window))
    sheet.box((0, 0, 520, height), NIGHT, 244, radius=12)
    sheet.text((24, 34), heading, 24, TEXT, "bold", room=length)
    sheet.box((24, 64, length, 12), RAISED, radius=6)
    sheet.box((24, 64, max(length * part, 12), 12), GOLD, radius=6)
    sheet.box((24 + (length - 40) * (tenths % 15) / 14, 68, 40, 4), TEXT, radius=2)
    sheet.text((24, 104), advice, 17, DIM, room=length)
    return _centred(sheet, window)


def _question_card(heading: str, advice: str, window: Size) -> Placed:
    """It stays until the player has answered."""
    sheet = TextSheet(621, 109, point_size(window))
    sheet.box((0, 0, 620, 108), NIGHT, 244, radius=12)
    sheet.text((310, 36), heading, 24, GOLD, "bold", "m", room=572)
    sheet.text((310, 76), advice, 18, TEXT, align="m", room=572)
    return _centred(sheet, window)


def _error_card(heading: str, text: str, advice: str, window: Size) -> Placed:
    lines = [
        (part, _line_colour(line))
        for line in text.splitlines()[: _ERROR_LINES + 1]
        for part in textwrap.wrap(line[:1000], _ERROR_COLUMNS, subsequent_indent="    ")
    ]
    if len(lines) > _ERROR_LINES:
        lines[_ERROR_LINES - 1 :] = [("The rest is on the terminal.", DIM)]
    height = 124 + 23 * len(lines)
    sheet = TextSheet(921, height + 1, point_size(window))
    sheet.box((0, 0, 920, height), NIGHT, 244, radius=12)
    sheet.box((0, 22, 4, 28), RED)
    sheet.text((24, 36), heading, 24, RED, "bold", room=870)
    for row, (line, colour) in enumerate(lines):
        sheet.text((24, 80 + 23 * row), line, 17, colour, "mono")
    sheet.text((24, height - 26), advice, 17, DIM, room=870)
    return _centred(sheet, window)


def _line_colour(line: str) -> Colour:
    gutter, bar, quoted = line.partition("|")
    if bar and not gutter.strip() and quoted.lstrip().startswith("^"):
        return RED
    if line.startswith(("  help:", "  note:")):
        return BLUE
    return GOLD if ": error: " in line else TEXT
