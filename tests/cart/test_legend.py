"""cart.toml's [controls]."""

import dataclasses

import pytest

from asm.diagnostics import Failure
from cart.koma_file import cart_from_bytes, cart_to_bytes
from cart.legend import Legend
from cart.load import load_cart


def cart_with(folder, table):
    (folder / "main.asm").write_text(" nop")
    (folder / "cart.toml").write_text(table)
    return load_cart(folder)


def test_the_table_reaches_the_cart_its_cache_and_its_file(tmp_path):
    cart = cart_with(tmp_path, '[controls]\na = " Fire "\ncross = "Déplacer"\npads = 2')
    assert cart.legend == Legend(2, (("cross", "Déplacer"), ("a", "Fire")))
    assert load_cart(tmp_path).legend == cart.legend
    assert cart_from_bytes(cart_to_bytes(cart), "a.koma").legend == cart.legend


def test_a_cart_need_not_say(tmp_path):
    assert cart_from_bytes(cart_to_bytes(cart_with(tmp_path, "")), "a.koma").legend is None


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ('[control]\na = "Fire"', "1:2: .*did you mean controls?"),
        ("controls = 1", "must be a table"),
        ('[controls]\nstrat = "Go"', "2:1: .*did you mean start?"),
        ('[controls]\nA = "Go"', "2:1: .*unknown key A"),
        ("[controls]\npads = 3", "from 0 to 2"),
        ("[controls]\na = true", "must be text"),
        ('[controls]\na = ""', "1 to 24 characters"),
        (f'[controls]\na = "{"x" * 25}"', "1 to 24 characters"),
        ('[controls]\npads = 0\na = "Go"', "3:1: .*pads is 0"),
    ],
)
def test_a_mistake_is_named(tmp_path, table, words):
    with pytest.raises(Failure, match="(?s)" + words):
        cart_with(tmp_path, table)


@pytest.mark.parametrize(
    "legend", [Legend(9), Legend(1, (("a", 1),)), Legend(1, (("a", "x" * 99),))]
)
def test_a_damaged_legend_in_a_file_is_refused(tmp_path, legend):
    cart = dataclasses.replace(cart_with(tmp_path, ""), legend=legend)
    with pytest.raises(Failure, match="damaged"):
        cart_from_bytes(cart_to_bytes(cart), "a.koma")
