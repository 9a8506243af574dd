"""A small file cannot ask for much memory."""

from dataclasses import replace

import pytest
from PIL import Image

from asm.debuginfo import DebugInfo, Frame, LineTable, Span
from asm.diagnostics import Failure
from cart.cart import Cart
from cart.koma_file import cart_from_bytes, cart_to_bytes
from cart.load import cart_cover
from tests.cart.projects import encoded, project


@pytest.mark.parametrize(("item", "count"), [(b"[],", 2), (b"{},", 1), (b'"ab",', 2), (b"1e1,", 7)])
def test_a_cart_plays_without_debug_info_that_is_out_of_proportion(item, count):
    packed = cart_to_bytes(Cart(b"\0", debug_source=b"[" + item * (count << 20) + b"0]"))
    cart = cart_from_bytes(packed, "cart")
    assert (cart.rom, cart.debug) == (b"\0", None)
    assert "debug info is left out" in cart.notes[0].message


def test_a_manifest_that_is_out_of_proportion_is_damage():
    cart = replace(Cart(b"\0"), stated_sources={"x": [[]] * 1_900_000})
    with pytest.raises(Failure, match="damaged"):
        cart_from_bytes(cart_to_bytes(cart), "cart")


def test_many_statements_in_the_deepest_macros_are_damage():
    frames = [(Frame("a", 1, "m"), n - 1) for n in range(257)]
    table = LineTable([Span(0, 1, 0, 256, 4, 4)] * 70_000, frames)
    with pytest.raises(Failure, match="damaged"):
        DebugInfo.from_bytes(DebugInfo({}, {}, {}, {}, (), {}, lambda: table).to_bytes())


def test_the_shelf_does_not_decode_a_huge_label(tmp_path):
    label = encoded(Image.new("1", (5000, 5000)))
    project(tmp_path, 'title = "Huge"\nlabel = "a.png"', {"a.png": label})
    assert cart_cover(tmp_path) == ("Huge", "", None)
