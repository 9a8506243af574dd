"""Which key or gamepad button does what: the defaults, and the user's keys.toml over them."""

import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from asm.diagnostics import Location, did_you_mean, failure
from cart.files import read_limited
from console.session.hints import Keys, key_title

# The letters are those that QWERTY, QWERTZ and AZERTY keyboards all have in the same place.
# After them come A, B and Y, for a player who takes a game's "A FIRE" at its word.
DEFAULTS: Mapping[str, Mapping[str, tuple[str, ...]]] = {
    "pad1": {
        "up": ("up",),
        "down": ("down",),
        "left": ("left",),
        "right": ("right",),
        "a": ("x", "space", "a"),
        "b": ("c", "b"),
        "x": ("s",),
        "y": ("d", "y"),
        "start": ("enter",),
        "select": ("backspace",),
    },
    "pad2": {
        "up": ("i",),
        "down": ("k",),
        "left": ("j",),
        "right": ("l",),
        "a": ("g",),
        "b": ("h",),
        "x": ("t",),
        "y": ("u",),
        "start": ("o",),
        "select": ("v",),
    },
    "player": {
        "help": ("f1",),
        "pause": ("p",),
        "frame_step": ("n",),
        "fast_forward": ("tab",),
        "rewind": ("r",),
        "save_state": ("f2",),
        "load_state": ("f4",),
        "screenshot": ("f6",),
        "gif": ("f7",),
        "reset": ("f8",),
        "restore_save": ("f9",),
        "switch_reload": ("e",),
        "full_screen": ("f11",),
        "debugger": ("f12",),
        "leave": ("escape",),
    },
}
_GAMEPAD_DEFAULTS: Mapping[str, tuple[str, ...]] = {
    **dict.fromkeys(DEFAULTS["player"], ()),
    **{button: (button,) for button in DEFAULTS["pad1"]},
    "select": ("back",),
    "rewind": ("leftshoulder",),
    "fast_forward": ("rightshoulder",),
    "leave": ("guide",),
}
GAMEPAD_BUTTONS = (
    *("up", "down", "left", "right", "a", "b", "x", "y", "start", "back", "guide"),
    *("leftshoulder", "rightshoulder", "lefttrigger", "righttrigger", "leftstick", "rightstick"),
)
SHOWN_KEYS = 2
_TABLES = {**DEFAULTS, "gamepad": _GAMEPAD_DEFAULTS}
_OTHER_SPELLINGS = {"return": "enter", "esc": "escape", "del": "delete", "shift": "lshift"}


@dataclass(frozen=True, eq=False)
class Bindings:
    keys: Mapping[str, tuple[str, str]]  # key -> (table, action)
    gamepad: Mapping[str, str]  # button -> action

    def keys_for(self, table: str, action: str) -> str:
        """As shown to the player: "X / Space"."""
        return " / ".join(map(key_title, self._names(table, action)[:SHOWN_KEYS]))

    def pads(self) -> list[Keys]:
        tables = ("pad1", "pad2")
        return [{button: self._names(pad, button) for button in DEFAULTS[pad]} for pad in tables]

    def _names(self, table: str, action: str) -> list[str]:
        return [key for key, use in self.keys.items() if use == (table, action)]


def config_folder() -> Path:
    import platformdirs

    return platformdirs.user_config_path("koma80", appauthor=False)


def read_bindings(path: Path, key_names: Collection[str]) -> Bindings:
    """The defaults, changed by the file if there is one. A key given a new use loses its old."""
    chosen = _read_choices(path, key_names) if path.exists() else {}
    keys: dict[str, tuple[str, str]] = {}
    gamepad: dict[str, tuple[str, str]] = {}
    for (table, action), names in chosen.items():
        taken = gamepad if table == "gamepad" else keys
        for name in names:
            if taken.setdefault(name, (table, action)) != (table, action):
                raise failure(
                    f"{name} is bound twice: to {'.'.join(taken[name])} and to {table}.{action}",
                    Location(str(path)),
                )
    for table, actions in _TABLES.items():
        for action, names in actions.items():
            for name in () if (table, action) in chosen else names:
                (gamepad if table == "gamepad" else keys).setdefault(name, (table, action))
    return Bindings(keys, {name: action for name, (_, action) in gamepad.items()})


def _read_choices(path: Path, key_names: Collection[str]) -> dict[tuple[str, str], tuple[str, ...]]:
    where = Location(str(path))

    def known(word: str, choices: Collection[str], kind: str) -> str:
        name = "_".join(word.lower().replace("-", " ").split())
        name = _OTHER_SPELLINGS.get(name, name)
        if name not in choices:
            raise failure(f"unknown {kind} {word!r}", where, help=did_you_mean(name, choices))
        return name

    try:
        document = tomllib.loads(read_limited(path, 1 << 16, "key file").decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise failure("key file is not UTF-8 text", where, help="save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise failure(f"key file is not valid TOML: {error}", where) from None
    chosen = {}
    for heading, entries in document.items():
        if not isinstance(entries, dict):
            raise failure(f"{heading} must stand under a heading such as [pad1]", where)
        table = known(heading, _TABLES, "table")
        choices, kind = (GAMEPAD_BUTTONS, "button") if table == "gamepad" else (key_names, "key")
        for entry, value in entries.items():
            action = known(entry, _TABLES[table], f"[{table}] entry")
            words = value if isinstance(value, list) else [value]
            chosen[table, action] = tuple(known(str(word), choices, kind) for word in words)
    return chosen
