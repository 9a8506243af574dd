"""An asset given to the wrong macro of the library, and the library's help for errors."""

import pytest

from asm.diagnostics import Failure
from cart.build.check import check_of
from cart.load import load_cart
from cart.sources import ROMS
from tests.asm.analysis.checking import PRELUDE, findings


def platformer_with(*lines):
    main = ROMS / "platformer" / "main.asm"
    routine = "\n    ".join(["\n    section home\nslips:", *lines, "ret\n"])
    return load_cart(str(main.parent), unsaved={main: main.read_bytes() + routine.encode()})


def test_each_asset_that_does_not_suit_its_macro_is_found():
    cart = platformer_with(
        "show_map map_meadow_layer", "sound music_meadow", "create img_heart, 1, 1"
    )
    assert [(each.code, each.help) for each in check_of(cart).findings()] == [
        ("bad-argument", "write map_meadow_whole"),
        ("bad-argument", "music_meadow is for `tune`"),
        ("bad-argument", "img_heart is for `picture`"),
    ]


def test_an_asset_that_does_not_suit_its_routine_is_found():
    calls = [
        f"ld hl, {asset} : call {routine}"
        for asset in ("music_meadow", "sfx_jump")
        for routine in ("music_play", "sfx_stop")
    ]
    assert [each.message for each in check_of(platformer_with(*calls)).findings()] == [
        "sfx_stop takes an effect, and music_meadow is not that",
        "music_play takes a tune, and sfx_jump is not that",
    ]


def test_a_maps_cells_in_place_of_its_record_name_the_record():
    with pytest.raises(Failure, match="help: write map_meadow_whole"):
        platformer_with("show_map map_meadow")


@pytest.mark.parametrize(
    ("line", "help"),
    [
        ("text 1, 1, INK_RED, (lives)", "for a number, use write_byte or write_word"),
        ("nop : print lives", "for a number, use print_byte or print_word"),
        ('centred 300, INK_RED, "A"', "keep only the low byte"),
        ("mul a, 6", "call the library's multiply"),
    ],
)
def test_an_error_names_what_the_library_has_for_the_job(line, help):
    (error,) = findings(f"{PRELUDE}main: {line}\n    jr $\n")
    assert help in error.help


def test_the_librarys_assertion_does_not_show_its_working():
    (error,) = findings(f"{PRELUDE}main: save_block lives, total, 1\n    jr $\n")
    assert (error.code, error.detail) == ("assertion", "")


@pytest.mark.parametrize(
    ("size", "lines", "codes"),
    [
        (4, "ld hl, score : ld de, 10 : call score_add", []),
        (2, "ld hl, (score) : ld de, 10 : call score_add", []),  # a pointer to a score
        (2, "ld hl, score : ld de, 10 : call score_add", ["store-overrun"]),
        (3, "ld hl, score : call score_write", ["load-overrun"]),
        (4, "ld hl, (score) : call scores_note", ["bad-argument"]),
        (4, "ld a, 3 : call random_below : jr z, main", ["unset-flag"]),
        (4, "ld a, 3 : call random_below : or a : jr z, main", []),
    ],
)
def test_a_routine_of_the_library_is_held_to_its_entry(size, lines, codes):
    variables = f"    section ram\nscore: ds {size}\nlevel: ds 2\n"
    found = findings(f"{PRELUDE}main: {lines}\n    jr $\n{variables}")
    assert [each.code for each in found] == codes


def test_each_refused_argument_is_one_error_that_names_the_remedy():
    found = findings(f"{PRELUDE}main: speed (total) : move 0, de\n    jr $\n")
    remedies = sorted(each.message.rpartition(": ")[2].partition(",")[0] for each in found)
    assert remedies == ["call actor_move", "call actor_set_speed"]


@pytest.mark.parametrize(
    ("script", "codes"),
    [
        ("actor 0, 0 : on_touch 1, .hit : stop\n.hit: ret", []),
        ("actor 0, 0 : on_touch 1, .hit : stop\n.hit: wait 3 : ret", ["wait-outside-script"]),
        ("actor 0, 0 : on_meet 1, hit : stop\nhit: wait 3 : ret", ["wait-outside-script"]),
        ("actor 0, 0 : each_frame .go : stop\n.go: wait 1 : ret", ["wait-outside-script"]),
        ("move 0, 1 : stop", ["bad-argument"]),
    ],
)
def test_a_kind_begins_with_actor_and_only_its_script_waits(script, codes):
    found = findings(f"{PRELUDE}main: create ball, 0, 0 : jr $\nball: {script}\n")
    assert [each.code for each in found] == codes


def test_a_load_that_is_not_tested_is_blamed_before_the_call_above_it():
    lines = "pressed PAD_A : call nz, rest : ld a, (lives) : jr z, main : jr $"
    (found,) = findings(f"{PRELUDE}main: {lines}\nrest: jp music_resume\n")
    assert "`ld` sets no flags" in found.help
