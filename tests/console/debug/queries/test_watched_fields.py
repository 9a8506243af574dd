"""How a STRUCT's fields are watched."""

import pytest

from asm.debuginfo import DebugInfo
from tests.console.debug.toy import START, debug

SOURCE = f"""{START}
    ld hl, $0201 : ld (hero.pack), hl : ld (hero.gold), hl : ld (party + Hero.pack + 1), hl
    jr $
    struct Bag
slots   block 2
    ends
    struct Hero
pack    block 3
gold    word
flag    block 1
bag     Bag
    ends
    section ram
hero:   Hero
party:  ds Hero * 2
"""


@pytest.fixture(scope="module")
def debugger():
    return debug(SOURCE, 1)


def test_a_short_block_is_its_bytes_however_it_is_reached(debugger):
    watches = [debugger.watch("hero")["pack"], debugger.watch("hero.pack")]
    assert [(each.value, each.summary()) for each in watches] == [(None, "[1, 2, 0]")] * 2
    assert debugger.watch("party[0].pack").summary() == "[0, 1, 2]"
    assert debugger.watch("party[0].pack[2]").value == 2
    assert debugger.watch("hero")["bag.slots"].length == 2
    assert debugger.evaluate("hero.pack[1]") == 2


def test_a_word_and_a_block_of_one_byte_are_numbers(debugger):
    hero = debugger.watch("hero")
    assert (hero["gold"].value, hero["gold"].children, hero["flag"].value) == (513, (), 0)


def test_a_stored_cart_keeps_which_fields_are_blocks(debugger):
    stored = DebugInfo.from_bytes(debugger.machine.cart.debug.to_bytes())
    assert [each.is_list for each in stored.structs["Hero"].fields] == [True, False, False, True]


def test_a_closed_watch_shows_its_values_if_they_fit(debugger):
    pack = debugger.watch("hero.pack")
    assert (pack.brief(5), pack.brief(4), debugger.watch("party").brief(20)) == ("1 2 0", "", "")
