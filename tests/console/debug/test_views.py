"""What the debugger shows of a game on the library: contracts, actors and solid tiles."""

from console.debug.queries.actors import collision_boxes, list_actors, solid_pixels
from tests.console.debug.toy import stopped_at_here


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
