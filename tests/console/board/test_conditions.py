import pytest

from console import Failure, Machine
from console.board.conditions import Condition
from tests.carts import COUNTER, cart_of


@pytest.fixture(scope="module")
def cart():
    by_hand = "by_hand equ $c000\nother equ $c001\nspeed equ $c002"
    return cart_of(f"{COUNTER}\nSTART_LIVES equ 3\nBONUS equ 50000\n{by_hand}")


@pytest.mark.parametrize(
    "condition",
    [
        "lives == START_LIVES",
        "ticks == 300 && frame == 300",
        "ticks < u16(BONUS)",
        "frame > 1 && by_hand == 9 and other == 0",
        "signed(frame) == 300",
        "[other] < [by_hand]",
        "hl != by_hand && hl != table",
        "signed(LAYER0_SCROLL_X) == -1 && LAYER0_SCROLL_X < 0",
        "signed([LAYER0_SCROLL_X]) == -1 && signed({ship}) == $0201",
        "signed(speed) == -3 && speed == 253 && signed({speed}) == 253",
        "ship.x == $0201 && ship.fuel == 3",
        "[ship + 1] == 2 && {ship} == $0201",
        "[bus(lives)] == 3",
        "ship[0].x == $0201 && signed(ship[lives - 3].fuel) == 3 and[lives]",
        "table[39] == 0 && VIDEO_BACKDROP > table[lives]",
        "ship[table[lives]].fuel == 3 && table[START_LIVES] == 0",
        "by_hand == 9",
        "9 == by_hand",
        "VIDEO_BACKDROP == 300 % 256 && LAYER0_SCROLL_X == -1",
        "pc > loop && HL == (bus(total) & $ffff)",
    ],
)
def test_names_in_conditions(cart, condition):
    machine = Machine(cart)
    machine.run_frames(300)
    ship, scroll = machine.symbols["ship"], machine.symbols["LAYER0_SCROLL_X"]
    machine.memory[ship : ship + 3] = [1, 2, 3]
    machine.memory[scroll : scroll + 2] = [255, 255]
    machine.memory[0xC000:0xC004] = [9, 0, 253, 0]
    assert Condition(condition).value(machine)


@pytest.mark.parametrize(
    ("condition", "error"),
    [
        ("livs == 3", "did you mean lives"),
        ("table == 0", "40 bytes"),
        ("frame > 0 && table == 0", "40 bytes"),
        ("table[40] == 0", "items 0 to 39, not 40"),
        ("table[$28] == 0", "items 0 to 39, not 40"),
        ("table[START_LIVES - 4] == 0", "items 0 to 39, not -1"),
        ("table[table] == 0", "too long to be an index"),
        ("table[lives] < 0", r"write signed\(table\[lives\]\)"),
        pytest.param("table[" * 2000 + "0" + "]" * 2000, "error", id="deep"),
        ("ship[0].feul == 0", "did you mean fuel"),
        ("ship[0] == 0", "is 3 bytes"),
        ("by_hand[1] == 0", r"write \[by_hand \+ 1\]"),
        ("by_hand < other", r"write \[other\]"),
        ("ticks < BONUS", r"u16\(BONUS\)"),
        ("BONUS > ticks", r"u16\(BONUS\)"),
        ("lives >= 0", r"write signed\(lives\)"),
        ("frame > 1 && (0 > [ship + 1])", r"write signed\(\[ship \+ 1\]\)"),
        ("ship.x == -3", r"write signed\(ship.x\)"),
        ("signed(lives + 1)", "one variable"),
        ("signed(START_LIVES)", "constant"),
    ],
)
def test_a_condition_that_has_no_answer(cart, condition, error):
    with pytest.raises(Failure, match=error):
        Condition(condition).value(Machine(cart))


@pytest.mark.parametrize(
    ("text", "value", "explained"),
    [
        ("[far + 1]", 6, "[$8001] is 6"),
        ("[bus(far)]", 5, "[$8000] is 5"),
        ("{best}", 700, "{$480000} is 700"),
        ("bus(far)", 0x8000, ""),
    ],
)
def test_a_label_in_brackets_keeps_its_own_bank_or_page(text, value, explained):
    machine = Machine(cart_of(" section banked, bank 2\nfar: db 5, 6\n section save\nbest: ds 8"))
    machine.save_ram = (700).to_bytes(len(machine.save_ram), "little")
    condition = Condition(text)
    assert (condition.value(machine), condition.explain(machine)) == (value, explained)
