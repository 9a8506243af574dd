"""Where a register's value came from, a routine's contract, and the views that source declares."""

import pytest

from console import Failure, Machine
from console.debug import Debugger
from console.debug.queries.actors import collision_boxes, list_actors, solid_pixels
from tests.asm.analysis.checking import PRELUDE, build


def stopped_at_here(source):
    debugger = Debugger(Machine(build(f"{PRELUDE}main:\n{source}\n")))
    debugger.add_breakpoint("here")
    assert debugger.run(10).reason == "breakpoint"
    return debugger


def story(debugger, register):
    def text(step):
        line = debugger.names.line(step.pc) if step.pc else None
        return line and debugger.machine.cart.debug.source_line(*line[:2]).strip()

    return [(step.register, step.how, text(step)) for step in debugger.register_origin(register)]


def test_a_value_is_followed_through_moves_the_stack_and_frames():
    lines = ["ld bc, 7", "push bc", "call frame_wait", "pop de", "ex de, hl", "exx", "exx"]
    debugger = stopped_at_here("".join(f"    {line}\n" for line in lines) + "here: jr $")
    position = debugger.position
    assert story(debugger, "hl") == [
        ("hl", "moved", "exx"),
        ("hl'", "moved", "exx"),
        ("hl", "moved", "ex de, hl"),
        ("de", "popped", "pop de"),
        ("bc", "pushed", "push bc"),
        ("bc", "made", "ld bc, 7"),
    ]
    assert debugger.position == position


def test_the_halves_of_a_pair_go_their_own_ways():
    debugger = stopped_at_here("    ld a, (coins)\n    ld l, a\n    ld h, 0\nhere: jr $")
    assert story(debugger, "HL") == [
        ("h", "made", "ld h, 0"),
        ("l", "moved", "ld l, a"),
        ("a", "loaded", "ld a, (coins)"),
    ]
    assert debugger.register_origin("l")[-1].address == debugger.machine.bus_address("coins")


def test_a_flag_is_followed_through_the_stack():
    lines = "    scf\n    push af\n    xor a\n    pop af\n    inc a\nhere: jr $"
    assert [text for _, _, text in story(stopped_at_here(lines), "carry")] == [
        "pop af",
        "push af",
        "scf",
    ]


def test_an_edit_or_the_start_of_the_history_ends_the_story():
    debugger = stopped_at_here("here: jr $")
    assert story(debugger, "de_") == [("de'", "unknown", None)]
    debugger.set_register("bc", 5)
    assert story(debugger, "c") == [("c", "edited", None)]
    with pytest.raises(Failure, match="no register"):
        debugger.register_origin("pc")


def test_a_contract_is_stated_or_inferred():
    source = (
        "ld hl, row : call f : ld (lives), a\nhere: jp frame_wait\nf: ld b, (hl) : ld a, b : ret"
    )
    names = stopped_at_here(f"    {source}").names
    assert names.contract("f") == "in:  hl\nout: a\nuses: b"
    assert names.contract("frame_wait").endswith("\nuses: bc, de, hl")
    assert "Uses hl" in names.contract("set_word")
    assert names.contract("lives") == ""


def test_actors_and_their_boxes_are_found_though_the_game_has_the_librarys_names():
    debugger = stopped_at_here("""
    create rock, 50, 60 : create gem, 9, 9 : create rock, 70, 80 : create gone, 0, 0
    call actors_update
here: jr $
pool: db 0
rock: actor 0, 0 : box 20, 10, %10 : stop
gone: actor 0, 0 : box 2, 2, 1 : vanish
    section banked, bank 2
gem: actor 0, 0 : stop""")
    actors = list_actors(debugger.machine, debugger.names)
    assert [(each.kind, each.x, each.y) for each in actors] == [
        ("gem", 9, 9),
        ("rock", 50, 60),
        ("rock", 70, 80),
    ]
    boxes = collision_boxes(debugger.machine)
    assert [box[1:] for box in boxes] == [(40, 55, 60, 65, 2), (60, 75, 80, 85, 2)]


def test_a_game_declares_its_own_solid_tiles():
    debugger = stopped_at_here("""
    set_byte LAYER1_CONTROL, LAYER_KIND_TILES_8
    set_address LAYER1_MAP, cells
    set_address LAYER1_ATTRIBUTES, attributes
    set_word LAYER1_WIDTH, 3
    set_word LAYER1_HEIGHT, 1
    set_word LAYER1_SCROLL_X, 2
here: jr $
cells: dw 0, 1, 2
attributes: db 0, 4, 1
; view: solid layer = LAYER1,
;   mask = 4
; view: solid layer = nothing, mask = 1
; view: solid layer = LAYER1, mask =""")
    rows, columns = solid_pixels(debugger.machine).nonzero()
    assert (set(rows), set(columns)) == (set(range(8)), set(range(6, 14)))
