"""Rooms from real Tiled maps, and hunters in mazes."""

import random

import numpy as np
import pytest

from console import Failure, Machine
from tests.cart.projects import art, png, project
from tests.roms.playing import FRAME_T_STATES, t_states_spent, value

OPEN = np.zeros((15, 20), int)
START = """
    show_layer LAYER0, map_{0}_layer, 0, 200
    use_terrain LAYER0, tile_solid
    use_room map_{0}_things, map_{0}_object_size
"""


def tiled(walls, objects):
    """Each object is an id, a class, a column, a row and properties."""
    cells = ",".join(map(str, walls.ravel()))
    things = "".join(
        f'<object id="{number}" type="{kind}" x="{16 * column + 8}" y="{16 * row + 8}"><properties>'
        + "".join(f'<property name="{name}" value="{text}"/>' for name, text in fields.items())
        + "</properties></object>"
        for number, kind, column, row, fields in objects
    )
    size = f'width="{walls.shape[1]}" height="{walls.shape[0]}"'
    return f"""<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">
    <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a.png"/>
    <tile id="0" type="solid"/></tileset>
    <layer name="walls" {size}><data encoding="csv">{cells}</data></layer>
    <objectgroup name="things">{things}</objectgroup></map>"""


def game(folder, source, fields="[]", above="", **maps):
    entries = "".join(
        f'{name} = {{ file = "{name}.tmx", spawn = "*", fields = {fields} }}\n' for name in maps
    )
    files = {f"{name}.tmx": text for name, text in maps.items()}
    main = f'{above}\n    include "lib.asm"\n    section home\n{source}'
    files |= {"a.png": png(art(16, 16)), "main.asm": main}
    return Machine(project(folder, f"[maps]\n{entries}", files))


def maze(seed):
    """A tree of corridors, with a few walls knocked through. Passages are on odd squares."""
    chance, walls, trail = random.Random(seed), np.ones((15, 20), int), [(1, 1)]
    walls[1, 1] = 0
    while trail:
        row, column = trail[-1]
        ways = [(row + 2, column), (row - 2, column), (row, column + 2), (row, column - 2)]
        if ways := [(y, x) for y, x in ways if 0 < y < 14 and 0 < x < 19 and walls[y, x]]:
            y, x = chance.choice(ways)
            walls[y, x] = walls[(y + row) // 2, (x + column) // 2] = 0
            trail.append((y, x))
        else:
            trail.pop()
    for _ in range(8):
        walls[chance.randrange(1, 14, 2), chance.randrange(2, 17, 2)] = 0
    return walls


@pytest.mark.parametrize(("seed", "size", "speed"), [(1, 12, 1.5), (2, 16, 2), (3, 6, 3)])
def test_a_dozen_hunters_cross_a_maze_in_two_thirds_of_each_frame(tmp_path, seed, size, speed):
    walls = maze(seed)
    prey, *dens = random.Random(seed).sample(np.argwhere(walls == 0).tolist(), 13)
    objects = [(n, "hunter", column, row, {}) for n, (row, column) in enumerate(dens, 1)]
    source = f"""
main: {START.format("maze")}
    create prey, {16 * prey[1] + 8}, {16 * prey[0] + 8}
.frame:
    call frame_wait
    call actors_update
    call room_update
    out (PORT_FAIL), a      ; stops the machine, so that the test can read the clock
    jr .frame
prey: actor 0, 0 : box 2, 2, 0 : on_meet 1, .met : jp actor_be_target
.met: ld hl, arrived : inc (hl) : ld (iy + Actor.box.groups), 0 : ret
hunter: actor 1, 0 : box {size}, {size}, 1 : top_down 0
.on: hunt 255, {speed} : jr .on
    section ram
arrived: ds 1
"""
    machine, costs = game(tmp_path, source, maze=tiled(walls, objects)), []
    while value(machine, "arrived") < 12 and len(costs) < 1200:
        with pytest.raises(Failure):
            machine.run_frames(9)
        costs.append(t_states_spent(machine))
    assert value(machine, "arrived") == 12
    assert max(costs) < FRAME_T_STATES * 2 // 3


DOORS = f"""
main: set_byte room_gate, 1
yard: {START.format("yard")}
play: create hero, 0, 0
.frame: call actors_update : call room_update : call frame_wait : jr .frame
hero: actor 0, 0 : box 8, 8, 1 : move ANGLE_RIGHT, 2 : jp room_arrive
door: actor 1, 0 : box 8, 8, 0 : doorway 1 : stop
coin: actor 1, 0 : box 8, 8, 0 : on_touch 1, .take : stop
.take: print "coin " : call actor_take : vanish
post: actor 1, 0 : stop
    section banked, bank 5
cellar: print "cellar " {START.format("cellar")} jp play
"""
FIELDS = '["to", "gate"]'


def yard_and_cellar(folder, to="cellar", gate=2, fields=FIELDS, **keys):
    """Walk right, over a coin and through a door, in each map in turn. The coins share an id."""
    yard = [(1, "post", 1, 1, {"gate": 1}), (2, "coin", 2, 1, {})]
    cellar = [(1, "post", 4, 9, {"gate": 2}), (2, "coin", 5, 9, {})]
    yard.append((3, "door", 3, 1, {"to": to, "gate": gate}))
    cellar.append((3, "door", 6, 9, {"to": "yard", "gate": 1}))
    maps = {"yard": tiled(OPEN, yard), "cellar": tiled(OPEN, cellar)}
    machine = game(folder, DOORS, fields, **keys, **maps)
    machine.run_frames(115)
    return machine


def test_doors_lead_to_any_bank_and_each_map_keeps_its_own_taken(tmp_path):
    machine = yard_and_cellar(tmp_path)
    assert machine.output == "coin cellar coin cellar "


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"gate": 3}, "no object in this room has gate 3"),
        ({"gate": 258}, "a gate is 1 to 255"),
        ({"to": ""}, "this door leads nowhere"),
        ({"fields": '["to"]'}, r'fields = \["to", "gate"\]'),
        ({"above": "    define ROOM_OBJECTS 2"}, "raise ROOM_OBJECTS"),
        ({"above": "    define TAKEN_LIMIT 1"}, "raise TAKEN_LIMIT"),
    ],
)
def test_a_mistake_in_a_room_is_named(tmp_path, keys, message):
    with pytest.raises(Failure, match=message):
        yard_and_cellar(tmp_path, **keys)
