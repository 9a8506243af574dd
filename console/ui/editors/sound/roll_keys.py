"""What the computer's keyboard does in the piano roll."""

from collections.abc import Callable

from cart.assets.audio.editing.sheet import Sheet
from console.documents.sound.composer import Composer
from console.ui.editors.sound.controls import played_key
from console.ui.editors.sound.roll import Roll
from console.ui.editors.sound.studio import Studio
from console.ui.editors.tools import pressed


def work_keys(
    studio: Studio, sheet: Sheet, composer: Composer, roll: Roll, is_typing: bool
) -> None:
    cursor, selection = composer.cursor, composer.selection
    if (pitch := played_key(studio)) is not None:
        played = pitch % 12 if roll.view.is_kit else pitch
        roll.sound(sheet, played, composer.cursor)
        roll.view.show_pitch(played)
        if is_typing:
            studio.edit("Type a note", lambda: composer.type_note(sheet, played))
    for keys, (label, change) in _changes(sheet, composer, is_typing).items():
        if pressed(keys, repeat=True):
            studio.edit(label, change)
            if label == "Transpose" and composer.selection not in (selection, set()):
                first = min(composer.selection, key=lambda note: note.start)
                roll.sound(sheet, first.pitch, first.start)
                roll.view.show_pitch(first.pitch)
            break
    _move_about(sheet, composer)
    if composer.cursor != cursor:
        roll.view.show_time(composer.cursor)


def _changes(
    sheet: Sheet, composer: Composer, is_typing: bool
) -> dict[str, tuple[str, Callable[[], Sheet]]]:
    def cut() -> Sheet:
        composer.copy()
        return composer.erase(sheet, composer.selection)

    grid = composer.grid
    typing: dict[str, tuple[str, Callable[[], Sheet]]] = {
        "-": ("Hold a note", lambda: composer.type_tie(sheet)),
        "Backspace": ("Erase", lambda: composer.type_back(sheet)),
    }
    return {
        "Delete": ("Erase", lambda: composer.erase(sheet, composer.selection)),
        "Backspace": ("Erase", lambda: composer.erase(sheet, composer.selection)),
        "Up": ("Transpose", lambda: composer.move(sheet, rows=1)),
        "Down": ("Transpose", lambda: composer.move(sheet, rows=-1)),
        "Shift+Up": ("Transpose", lambda: composer.move(sheet, rows=12)),
        "Shift+Down": ("Transpose", lambda: composer.move(sheet, rows=-12)),
        "Ctrl+Left": ("Move notes", lambda: composer.move(sheet, ticks=-grid)),
        "Ctrl+Right": ("Move notes", lambda: composer.move(sheet, ticks=grid)),
        "Shift+Left": ("Resize notes", lambda: composer.move(sheet, longer=-grid)),
        "Shift+Right": ("Resize notes", lambda: composer.move(sheet, longer=grid)),
        "Ctrl+X": ("Cut", cut),
        "Ctrl+V": ("Paste", lambda: composer.paste(sheet)),
        "Ctrl+D": ("Duplicate", lambda: composer.duplicate(sheet)),
    } | (typing if is_typing else {})


def _move_about(sheet: Sheet, composer: Composer) -> None:
    if steps := pressed("Right", repeat=True) - pressed("Left", repeat=True):
        composer.step_cursor(sheet, steps)
    if pressed("End"):
        composer.cursor = sheet.end
    if turn := pressed("Tab") - pressed("Shift+Tab"):
        composer.choose_track((composer.track + turn) % len(sheet.lanes))
    if pressed("Ctrl+A"):
        composer.selection = set(composer.lane(sheet).notes)
    if pressed("Esc"):
        composer.selection = set()
    if pressed("Ctrl+C"):
        composer.copy()
