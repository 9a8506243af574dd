"""Each source's root and path, in a build, the cache, a cart's file and a cart of version 1."""

import io
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from cart.build.builder import LIBRARY
from cart.koma_file import cart_from_bytes, cart_to_bytes
from cart.load import load_cart
from console import Failure, Machine
from console.debug import Debugger
from tests.cart.projects import write

MAIN = """    include "lib.asm"
    include "lib/lib.asm"
    include "shared.asm"
    section home
main:
    call mine
"""
FILES = {
    "game/cart.toml": "",
    "game/main.asm": MAIN,
    "game/lib/lib.asm": "    section home\nmine:\n    out (PORT_FAIL), a\n    ret",
    "common/shared.asm": "",
}


@pytest.fixture
def load(tmp_path):
    write(tmp_path, FILES)
    return lambda: load_cart(tmp_path / "game", [tmp_path / "common"])


def test_a_source_has_its_root_and_its_real_path_also_from_the_cache(load, tmp_path):
    for cart in (load(), load()):
        paths = {source: cart.source_path(name) for name, source in cart.sources.items()}
        assert paths["project", "lib/lib.asm"] == tmp_path / "game/lib/lib.asm"
        assert paths["library", "lib.asm"] == LIBRARY / "lib.asm"
        assert paths["include", "shared.asm"] == tmp_path / "common/shared.asm"
        assert paths["generated", "koma.inc"] is None


def test_a_cart_file_keeps_the_roots_and_no_path_of_this_machine(load, tmp_path):
    data = cart_to_bytes(load())
    assert cart_from_bytes(data, "cart").sources == load().sources
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        contents = b"".join(map(archive.read, archive.namelist()))
    assert bytes(tmp_path) not in contents
    assert bytes(LIBRARY) not in contents


def test_a_failure_in_the_projects_own_lib_folder_is_reported_there(load):
    for cart in (load(), cart_from_bytes(cart_to_bytes(load()), "cart")):
        with pytest.raises(Failure, match=r"^lib/lib\.asm:3:"):
            Machine(cart).run_frames(10)
        assert not Debugger(Machine(cart)).names.is_in_library(cart.debug.bus_addresses["mine"])


def test_a_cart_of_version_1_tells_the_library_from_a_projects_lib_folder():
    cart = load_cart(Path(__file__).parent / "own_lib_1.koma")
    assert not cart.stated_sources
    assert cart.sources["lib/mine.asm"] == ("project", "lib/mine.asm")
    own = {name for name in cart.sources if not cart.is_library(name)}
    assert own == {"<cart.toml>", "koma.inc", "main.asm", "lib/mine.asm"}


def test_a_path_that_leaves_its_root_is_damage(load):
    cart = replace(load(), stated_sources={"main.asm": ("library", "../../x")})
    with pytest.raises(Failure, match="damaged"):
        cart_from_bytes(cart_to_bytes(cart), "cart")
