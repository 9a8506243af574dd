import contextlib
import random
import string

import pytest

from asm.diagnostics import Failure
from console.ui.host.bindings import DEFAULTS, read_bindings
from tests.manual import example, page

DEFAULT_KEYS = [key for table in DEFAULTS.values() for keys in table.values() for key in keys]
KEYS = {*DEFAULT_KEYS, *string.ascii_lowercase, "num_0", "lshift", "1"}


@pytest.fixture
def read(tmp_path):
    def read(text):
        path = tmp_path / "keys.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_bindings(path, KEYS)

    return read


def test_first_letters_lie_in_one_place_on_qwerty_qwertz_and_azerty():
    layouts = [
        "qwertyuiop asdfghjkl; zxcvbnm",
        "qwertzuiop asdfghjklö yxcvbnm",
        "azertyuiop qsdfghjklm wxcvbn,",
    ]
    firsts = [keys[0] for table in DEFAULTS.values() for keys in table.values()]
    for letter in (key for key in firsts if len(key) == 1):
        assert len({layout.index(letter) for layout in layouts}) == 1, letter
    assert len(set(DEFAULT_KEYS)) == len(DEFAULT_KEYS)


def test_a_key_given_a_new_use_loses_its_old(read):
    bindings = read('[pad1]\na = ["p", 1]')
    assert bindings.keys_for("pad1", "a") == "P / 1"
    assert bindings.keys_for("player", "pause") == ""
    assert "x" not in bindings.keys and bindings.keys["c"] == ("pad1", "b")


def test_gamepad_buttons_can_be_swapped(read):
    gamepad = read('[gamepad]\na = "b"\nb = "a"').gamepad
    assert (gamepad["a"], gamepad["b"], gamepad["back"]) == ("b", "a", "select")


def test_the_file_may_be_typed_and_saved_any_usual_way(read):
    typed = read('\ufeff[Player]\r\n\r\nFast-Forward = [" Num 0", "Return"]\r\n')
    assert typed.keys == read('[player]\nfast_forward = ["num_0", "enter"]').keys


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[pad1]\na = "spce"', "did you mean space"),
        ('[pad1]\nstrat = "z"', "did you mean start"),
        ('[pads]\na = "z"', "unknown table 'pads'"),
        ('a = "z"', "under a heading"),
        ('[pad1]\na = "z"\n[pad2]\nb = "z"', "z is bound twice: to pad1.a and to pad2.b"),
        ("[pad1]\na = z", "line 2"),
        ("[pad1]".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_mistake_is_named(read, text, message):
    with pytest.raises(Failure, match=message):
        read(text)


def test_a_mangled_file_gives_bindings_or_a_failure(read):
    chance = random.Random(1)
    for _ in range(300):
        data = bytearray(b'[pad1]\na = ["z", 1]\nb = {c = 2.5}\n[gamepad]\nrewind = "x"\n')
        start = chance.randrange(len(data))
        data[start : start + chance.randrange(16)] = chance.choice([b"", b"[", b'"', b"\xff", b"="])
        with contextlib.suppress(Failure):
            assert read(bytes(data)).keys["f1"] == ("player", "help")


def test_the_manuals_example_works_and_its_tables_name_every_action(read):
    manual = page("player")
    bindings = read(example("player", "toml"))
    assert (bindings.keys["s"], bindings.gamepad["righttrigger"]) == (("pad1", "down"), "pause")
    assert all(f"`{action}`" in manual for table in DEFAULTS.values() for action in table)
