import io
import json
import zipfile
from contextlib import suppress
from dataclasses import replace

import pytest

from asm.diagnostics import Failure
from cart.cart import LABEL_SIZE, MAX_TEXT_LENGTH, Asset, Cart
from cart.koma_file import cart_from_bytes, cart_to_bytes
from tests.cart.projects import RED, art, built, mutations, png

CART = Cart(b"\0\1", "Comète", "id", "Me", png([[RED]]), None, (Asset("a", "data", "a", 0, 2),))
MANIFEST = {"version": 1, "title": "", "id": "", "author": "", "assets": []}


def zipped(members=(), compression=zipfile.ZIP_DEFLATED, **manifest):
    output = io.BytesIO()
    members = {"manifest.json": json.dumps(MANIFEST | manifest), "rom.bin": b"\0", **dict(members)}
    with zipfile.ZipFile(output, "w", compression) as archive:
        for name, data in members.items():
            if data is not None:
                archive.writestr(name, data)
    return output.getvalue()


def test_a_cart_comes_back_from_its_bytes():
    assert cart_from_bytes(cart_to_bytes(CART), "x.koma") == CART


def test_a_cart_at_every_limit_comes_back_whole_and_a_larger_one_is_not_written():
    label = png(art(*LABEL_SIZE))
    cart = replace(CART, rom=bytes(4 << 20), title="a" * MAX_TEXT_LENGTH, label=label)
    assert cart_from_bytes(cart_to_bytes(cart), "x.koma") == cart
    with pytest.raises(Failure, match=r"label\.png is 1,048,577 bytes"):
        cart_to_bytes(replace(CART, label=bytes((1 << 20) + 1)))


def test_the_same_sources_give_the_same_bytes_wherever_they_lie(tmp_path):
    manifest = 'title = "t"\nid = "i"\nlabel = "a.png"\n[sprites]\na = "a.png"'
    files = {"a.png": png(art(40, 40, 900)), "main.asm": '    include "lib.asm"\nmain = 0\n'}
    first, second = (built(tmp_path / name, manifest, files).cart for name in ("a", "b/c"))
    assert cart_to_bytes(first) == cart_to_bytes(second)
    assert tmp_path.name.encode() not in first.debug_bytes


BAD_CARTS = {
    "a newer version": (zipped(version=2), "cart is version 2"),
    "too large a ROM": (zipped({"rom.bin": bytes((4 << 20) + 1)}), "too large: rom.bin"),
    "a label that is no PNG": (zipped({"label.png": b"GIF89a" * 9}), "damaged"),
    "too wide a label": (zipped({"label.png": png(art(321, 1))}), "damaged"),
    "another compression": (zipped(compression=zipfile.ZIP_BZIP2), "damaged"),
    "too long a title": (zipped(title="a" * (MAX_TEXT_LENGTH + 1)), "damaged"),
    "a lone surrogate": (zipped(title="\ud800"), "damaged"),
    "an asset that is no list": (zipped(assets=[1]), "damaged"),
    "sources that are no table": (zipped(sources=[]), "damaged"),
    "deep nesting": (zipped({"manifest.json": "[" * 100_000}), "damaged"),
    "cut short": (zipped()[:-9], "damaged"),
    "no ROM": (zipped({"rom.bin": None}), "damaged"),
    "empty": (b"", "not a Koma-80 cart"),
}


@pytest.mark.parametrize("name", BAD_CARTS)
def test_a_bad_cart_is_refused_by_name(name):
    data, words = BAD_CARTS[name]
    with pytest.raises(Failure, match=f"x.koma: error: .*{words}"):
        cart_from_bytes(data, "x.koma")


def test_damage_never_gives_another_rom_or_a_traceback():
    for damaged in mutations(cart_to_bytes(CART), 2000):
        with suppress(Failure):
            assert cart_from_bytes(damaged, "x.koma").rom == CART.rom
