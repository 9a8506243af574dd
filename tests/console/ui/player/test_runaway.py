"""The note for a main loop that never waits for a frame."""

import shutil
from dataclasses import replace

import pytest

from cart.koma_file import cart_to_bytes
from cart.load import find_cart, load_cart
from tests.carts import edit_file, write_source

START = "    ld sp,0\n    im 1\n    jp main\n    org $38\n    ei\n    ret\nmain:\n"
WORK = """
    ld bc,0 : ld d,{}
.work:
    dec bc : ld a,b : or c : jr nz,.work
    dec d : jr nz,.work
"""
SLOW = WORK.format(5) + "    ei : halt : di : jr main"  # 32 frames a turn, and it never sleeps
LOADING = WORK.format(30) + ".idle:\n    ei : halt : jr .idle"  # 195 frames
POLLING = """
    ld hl,SYSTEM_FRAME
    ld a,(hl)
.wait:
    cp (hl) : jr z,.wait
    jr main
"""


def notices(stage, cart):
    game = stage.play(cart)
    for _ in range(2):
        game.tick(400)
        stage.tap("f8")
    return [notice for notice in stage.notices if notice != "Reset"]


def test_the_starter_without_its_wait_is_told_once_at_its_own_loop(stage, tmp_path):
    main = shutil.copytree(find_cart("starter"), tmp_path / "game") / "main.asm"
    edit_file(main, "call frame_wait", "")
    [notice] = notices(stage, main.parent)
    assert "not waiting for frames" in notice and "main.frame" in notice
    assert "(main.asm:" in notice and "call frame_wait" in notice


@pytest.mark.parametrize(
    ("code", "count"),
    [("    ei : jr main", 1), (SLOW, 0), (LOADING, 0), (POLLING, 0), ("    halt", 0)],
    ids=["runaway", "slow", "loading", "polling", "stopped"],
)
def test_only_a_loop_that_does_not_wait_is_told(stage, tmp_path, code, count):
    assert len(notices(stage, write_source(tmp_path, START + code))) == count


def test_a_name_from_the_cart_reaches_the_terminal_as_text(stage, tmp_path, capsys):
    cart = load_cart(write_source(tmp_path, START + "    ei : jr main"))
    debug = cart.debug_bytes.replace(b'"main"', b'"\\u001b[2J"')
    (tmp_path / "odd.koma").write_bytes(cart_to_bytes(replace(cart, debug_source=debug)))
    notices(stage, tmp_path / "odd.koma")
    assert "\ufffd[2J" in capsys.readouterr().err
