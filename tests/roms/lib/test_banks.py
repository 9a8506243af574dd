"""A label in a bank that is switched out works, or stops the game with the bank's number."""

import re

import pytest

from cart.build.check import findings
from console import Failure, Machine, Pad
from console.machine import CartAssertion
from tests.cart.projects import art, png, project
from tests.manual import examples
from tests.roms.lib.games import machine_of
from tests.roms.playing import value

FAR = "\n    section banked, bank 13\nfar: actor 0, 0 : stop\n"
IN_A_SCRIPT = "    create kind, 0, 0\n    jr $\nkind: actor 0, 0 : {} : stop"
TAKE_A_LABEL = [
    "spawn kind, far",
    "follow far",
    "perform far",
    "each_frame far",
    "on_touch 1, far",
    "health 1, far",
    "animate far",
    "keep_animating far",
    "use_facings far",
    "fire far, 1",
    "wave kind, 1, far",
    "show_layer LAYER0, far, 0, 0",
    "show_lines far, far",
    "create_objects far, 6",
    "use_objects far, 6",
]


def test_a_label_in_another_bank_does_not_build(tmp_path):
    lines = [*TAKE_A_LABEL, "on_meet 1, far", "end_frames far", 'item "A", far']
    source = "kind: jr $\n    section banked, bank 2\n    " + "\n    ".join(lines) + FAR
    with pytest.raises(Failure) as caught:
        machine_of(tmp_path, source)
    errors = [each for each in caught.value.diagnostics if "is used in bank 2" in each.message]
    assert {each.where.text.strip() for each in errors} == set(lines)
    assert all("in bank 13" in each.message for each in errors)


def test_a_label_that_the_cpu_cannot_see_does_not_build(tmp_path):
    lines = [
        *TAKE_A_LABEL,
        "end_frames far",
        "use_room far, 6",
        "create far, 0, 0",
        "next_scene far",
    ]
    source = "kind:\n    " + "\n    ".join(lines) + "\n    section data\n    ds $8000\nfar: nop"
    with pytest.raises(Failure) as caught:
        machine_of(tmp_path, source)
    errors = [each for each in caught.value.diagnostics if "data section, in bank " in each.message]
    assert {each.where.text.strip() for each in errors} == set(lines)


def test_a_kind_and_its_path_share_a_bank(tmp_path):
    source = f"    spawn far, path{FAR}    section banked, bank 2\npath: stop"
    with pytest.raises(Failure, match="in bank 2, but is used in bank 13"):
        machine_of(tmp_path, source)


@pytest.mark.parametrize("line", [line for line in TAKE_A_LABEL if line != "perform far"])
def test_home_code_cannot_use_a_label_whose_bank_is_switched_out(tmp_path, line):
    machine = machine_of(tmp_path, IN_A_SCRIPT.format(line) + FAR)
    with pytest.raises(CartAssertion, match=r"main.asm:7.* in bank 13, but .*bank 1\b"):
        machine.run_frames(2)


def test_a_part_whose_bank_is_switched_out_does_not_build(tmp_path):
    with pytest.raises(Failure, match=r"main.asm:7.* in bank 13, but bank 1\b"):
        machine_of(tmp_path, IN_A_SCRIPT.format("perform far") + FAR)


def test_a_routine_in_a_bank_cannot_give_its_labels_to_an_actor_of_another(tmp_path):
    source = IN_A_SCRIPT.format("farcall set_up") + FAR + "set_up: each_frame far : ret"
    with pytest.raises(CartAssertion, match="in bank 13, but the actor runs in bank 1:"):
        machine_of(tmp_path, source).run_frames(2)


def test_an_animation_at_home_cannot_go_on_in_a_bank_that_is_out(tmp_path):
    source = f"    ld hl, steps : call actor_play\nsteps: end_frames far{FAR}"
    with pytest.raises(CartAssertion, match="in bank 13, but bank 1 is switched in"):
        machine_of(tmp_path, source).run_frames(2)


def test_a_menu_at_home_cannot_give_a_label_whose_bank_is_out(tmp_path):
    source = f"""    ld hl, choices : call menu_open
.frame: call frame_wait : call menu_update : jr .frame
choices: menu 5, 5 : item "GO", far : end_menu{FAR}"""
    machine = machine_of(tmp_path, source)
    machine.run_frames(5)
    with pytest.raises(CartAssertion, match="in bank 13, but bank 1 is switched in"):
        machine.run_frames(2, Pad.A)


def test_a_routine_that_finds_no_kind_says_which_bank_it_looked_in(tmp_path):
    source = f"    ld hl, (kinds) : call actor_create\nkinds: dw far{FAR}"
    with pytest.raises(CartAssertion, match="no kind of actor in bank 1, which is switched in"):
        machine_of(tmp_path, source).run_frames(2)


def test_main_may_lie_in_any_bank(tmp_path):
    source = '    include "lib.asm"\n    section banked, bank 3\nmain: exit_with 7\n'
    (tmp_path / "main.asm").write_text(source)
    machine = Machine(tmp_path / "main.asm")
    machine.run_frames(2)
    assert machine.exit_code == 7


def test_the_manuals_large_game_runs_with_100_kb_of_code(tmp_path):
    """Its forest is copied until there are eight, each with 13 KB more that is all run."""
    (source,) = (text for text in examples("library", "z80") if "forest:" in text)
    top, forest, rest = source.split("    section banked")
    work = "    dup 1900\n    ld hl, (steps) : inc hl : ld (steps), hl\n    edup\n    call reward"
    parts = [
        re.sub(r"\b(forest|owl)\b", rf"\g<1>{n or ''}", forest)
        .replace("    call reward", work)
        .replace("next_scene main", f"next_scene forest{n + 1}" if n < 7 else "exit_with 0")
        for n in range(8)
    ]
    ram = "    section ram\nsteps: ds 2\n"
    (tmp_path / "main.asm").write_text("    section banked".join([top, *parts, rest]) + ram)
    machine = Machine(tmp_path / "main.asm")
    machine.run_frames(900)
    sections = machine.cart.debug.sections
    assert sum(each.size for each in sections if each.name.startswith("forest")) > 100 * 1024
    assert (machine.exit_code, machine.overruns, [*findings(machine.cart)]) == (0, 0, [])
    assert [value(machine, name) for name in ("steps", "score", "days")] == [8 * 1900, 800, 8]


CREATE = "create_objects map_cave_things, map_cave_object_size"
BRING_IN = "use_objects map_cave_things, map_cave_object_size : call objects_update"
AS_A_ROOM = "use_room map_cave_things, map_cave_object_size : call room_update"
HOME, DATA = "home", "data"


def cave(folder, make, sign, text, owl=HOME, table=HOME):
    """A sign, an owl and another sign, placed in Tiled. A sign prints the text that it names."""
    say = '<properties><property name="say" value="greeting"/></properties>'
    tiled = f"""<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="a.png"/></tileset>
    <objectgroup name="things"><object id="1" type="sign" x="1">{say}</object>
    <object id="2" type="owl" x="2"/><object id="3" type="sign" x="3">{say}</object>
    </objectgroup></map>"""
    main = f"""    include "lib.asm"
    section home
main: {make} : call actors_update : exit_with 0
    section {sign}
sign: actor 0, 0 : wait 1 : ld hl, (ix + Actor.variables) : jp debug_print
    section {owl}
owl: actor 0, 0 : wait 1 : print "hoot " : stop
    section {text}
greeting: dz "hello "
"""
    keys = f'file = "cave.tmx", spawn = "*", fields = ["say"], section = "{table}"'
    files = {"cave.tmx": tiled, "a.png": png(art(8, 8)), "main.asm": main}
    machine = Machine(project(folder, f"[maps]\ncave = {{ {keys} }}", files))
    machine.run_frames(3)
    return machine


def bank(number):
    return f"banked, bank {number}"


@pytest.mark.parametrize("make", [CREATE, BRING_IN, AS_A_ROOM])
@pytest.mark.parametrize(
    "sections",
    [
        (bank(2), bank(2), bank(3)),
        (bank(2), HOME, HOME, "banked"),
        (HOME, bank(1), bank(3)),
        (HOME, bank(2), bank(3), "banked"),
    ],
)
def test_a_tiled_object_is_made_in_the_bank_of_its_kind(tmp_path, make, sections):
    assert cave(tmp_path, make, *sections).output == "hello hoot hello "


def test_a_rooms_objects_may_lie_in_another_bank_than_its_scene(tmp_path):
    make = f"""farcall scene
    section banked, bank 9
scene: {AS_A_ROOM} : ret
    endsection
    nop"""
    assert cave(tmp_path, make, HOME, HOME, bank(3), "banked").output == "hello hoot hello "


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ((bank(3), bank(2)), "object . names greeting in bank 2 beside a label in bank 3"),
        ((HOME, DATA), "object . names greeting, which is in a data section, in bank 0"),
        ((HOME, HOME, HOME, DATA), "in a data section, in bank 0"),
    ],
)
def test_a_tiled_object_cannot_name_what_its_actor_would_not_see(tmp_path, sections, message):
    with pytest.raises(Failure, match=message):
        cave(tmp_path, CREATE, *sections)
