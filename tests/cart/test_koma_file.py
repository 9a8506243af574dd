import io
import json
import zipfile
from contextlib import suppress

import pytest

from asm.diagnostics import Failure
from cart.cart import Asset, Cart
from cart.koma_file import cart_from_bytes, cart_to_bytes
from tests.cart.projects import RED, art, built, mutations, png

CART = Cart(b"\0\1", "Comète", "id", "Me", png([[RED]]), None, (Asset("a", "data", "a", 0, 2),))
MANIFEST = {"version": 1, "title": "", "id": "", "author": "", "assets": []}


def zipped(members=(), compression=zipfile.ZIP_DEFLATED, **manifest):
    output = io.BytesIO()
    members = {"manifest.json": json.dumps(MANIFEST | manifest), "rom.bin": b"\0", **dict(members)}
    with zipfile.ZipFile(output, "w", compression) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return output.getvalue()


def test_a_cart_comes_back_from_its_bytes():
    assert cart_from_bytes(cart_to_bytes(CART), "x.koma") == CART


def test_the_same_sources_give_the_same_bytes_wherever_they_lie(tmp_path):
    manifest = 'title = "t"\nid = "i"\nlabel = "a.png"\n[sprites]\na = "a.png"'
    files = {"a.png": png(art(40, 40, 900)), "main.asm": '    include "lib.asm"\nmain = 0\n'}
    first, second = (built(tmp_path / name, manifest, files).cart for name in ("a", "b/c"))
    assert cart_to_bytes(first) == cart_to_bytes(second)
    assert tmp_path.name.encode() not in first.debug_bytes


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (zipped(version=2), "cart is version 2"),
        (zipped({"rom.bin": bytes((4 << 20) + 1)}), "too large: rom.bin"),
        (zipped({"label.png": b"GIF89a" * 9}), "damaged"),
        (zipped({"label.png": png(art(321, 1))}), "damaged"),
        (zipped(compression=zipfile.ZIP_BZIP2), "damaged"),
        (zipped(title="\ud800"), "damaged"),
        (zipped(assets=[1]), "damaged"),
        (zipped(sources=[]), "damaged"),
        (zipped({"manifest.json": "[" * 100_000}), "damaged"),
        (zipped()[:-9], "damaged"),
        (b"", "not a Koma-80 cart"),
    ],
    ids=range(11),
)
def test_a_bad_cart_is_refused_by_name(data, words):
    with pytest.raises(Failure, match=f"x.koma: error: .*{words}"):
        cart_from_bytes(data, "x.koma")


def test_damage_never_gives_another_rom_or_a_traceback():
    for damaged in mutations(cart_to_bytes(CART), 2000):
        with suppress(Failure):
            assert cart_from_bytes(damaged, "x.koma").rom == CART.rom
