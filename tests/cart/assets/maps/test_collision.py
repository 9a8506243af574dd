"""Where a map is solid, as the library's terrain finds it."""

import numpy as np
import pytest

from console import Machine
from tests.cart.assets.maps.tiled_files import Viewer, layer, properties, tile_set, tmx
from tests.cart.projects import art, png, write

SOLID, DEADLY = 1, 2
FLIP_X, FLIP_DIAGONAL = 1 << 31, 1 << 29
Y, X = np.mgrid[:64, :64]
CHEQUER = [1, 2, 3, 1, 0, 1, 2, 0]
KINDS = '<tile id="0" type="solid"/><tile id="1" type="deadly"/>'


def shaped(number, *objects, inner=""):
    return f'<tile id="{number}">{inner}<objectgroup>{"".join(objects)}</objectgroup></tile>'


SHAPES = (
    shaped(0, '<object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object>')
    + shaped(1, '<object y="10" width="16" height="6"/>', inner=properties(deadly=True))
    + shaped(
        2,
        '<object x="0.2" y="-0.1" width="15.7" height="3.8"/>',
        '<object type="deadly" x="4" y="6" width="8" height="8"><ellipse/></object>',
    )
    + shaped(3, '<object width="16" height="16"/>', inner=properties(solid=False))
)
WALLS = """<objectgroup name="Collision" visible="0"><object x="3" y="5" width="20" height="7"/>
    <object x="40" y="4" width="9" height="3" rotation="90"/></objectgroup>
    <objectgroup name="Things"><object type="deadly" x="1" y="20" width="5" height="5"/>
    <object type="bat" x="9" y="20" width="5" height="5"/><object gid="1" x="45" y="30"/>
    </objectgroup>"""
MAPS = {
    "eighteens": tmx(tile_set((18, 18), KINDS), layer(CHEQUER), size=(18, 18)),
    "shifted": tmx(
        tile_set((16, 18), KINDS + '<tileoffset x="-5" y="3"/>'), layer(CHEQUER), size=(16, 16)
    ),
    "shapes": tmx(
        tile_set((16, 16), SHAPES),
        layer([1, 1 | FLIP_X, 2, 2 | FLIP_DIAGONAL, 3, 4, 0, 0]),
        size=(16, 16),
    ),
    "layers": tmx(
        tile_set((16, 16), KINDS),
        layer([3] * 8),
        layer([1, 0, 0, 0] * 2, attributes='visible="0"'),
        layer([2, 2, 0, 0] * 2),
        layer([0, 0, 3, 0] * 2).replace("<data", properties(solid=True) + "<data"),
        layer([1] * 8, attributes='parallaxx="0.5"'),
        size=(16, 16),
    ),
    "walls": tmx(tile_set((16, 16), KINDS), layer([3] * 8), WALLS, size=(16, 16)),
}


@pytest.fixture(scope="module")
def viewer(tmp_path_factory):
    files = {f"{name}.tmx": each["m.tmx"] for name, each in MAPS.items()}
    manifest = 'tile_attributes = ["solid", "deadly"]\n[maps]\n'
    manifest += "".join(f'{name} = "{name}.tmx"\n' for name in MAPS)
    return Viewer(
        tmp_path_factory.mktemp("maps"), manifest, files | {"t.png": png(art(36, 36))}, MAPS
    )


def test_a_small_bullet_passes_through_the_open_part_of_a_tile(tmp_path):
    main = """
    include "lib.asm"
    section home
main:
    show_map map_m_whole
    create gun, 3, 3
    create gun, 13, 13
    call bullets_hit_terrain
    jr $
gun: actor 0, 0
    fire pellet, 0
    stop
pellet: bullet 0, 0, 2, 1
"""
    manifest = 'tile_attributes = ["solid", "deadly"]\n[maps]\nm = "m.tmx"\n'
    files = {"cart.toml": manifest, "main.asm": main, "t.png": png(art(36, 36))}
    machine = Machine(write(tmp_path, files | MAPS["shapes"]))
    machine.run_frames(5)
    count, x = (machine.symbols[name] for name in ("bullets.count", "bullet_table"))
    assert (machine.memory[count], machine.memory[x + machine.symbols["Sprite.x"]]) == (1, 3)


def on_grid(rows, side):
    cells = np.kron(rows, np.ones((side, side), int))
    return np.pad(cells, (0, 64))[:64, :64]


def box(left, top, width, height):
    return (left <= X) & (left + width > X) & (top <= Y) & (top + height > Y)


@pytest.mark.parametrize(("name", "side"), [("eighteens", 18), ("shifted", 16)])
def test_collision_is_on_the_maps_own_grid(viewer, name, side):
    viewer.show(name)
    wanted = on_grid([[SOLID, DEADLY, 0, SOLID], [0, SOLID, DEADLY, 0]], side)
    assert np.array_equal(viewer.attributes(), wanted)


def test_shapes_are_exact_and_flip_with_their_tiles(viewer):
    viewer.show("shapes")
    hill = box(0, 0, 32, 16) & (X + Y >= 15) & (X - Y <= 16)
    ball = (X - 7.5) ** 2 + (Y - 25.5) ** 2 <= 16
    wanted = SOLID * (hill | box(0, 16, 16, 4))
    wanted += DEADLY * (box(32, 10, 16, 6) | box(58, 0, 6, 16) | ball)
    assert np.array_equal(viewer.attributes(), wanted)


def test_every_layer_that_moves_with_the_actors_collides(viewer):
    viewer.show("layers")
    assert np.array_equal(viewer.attributes(), on_grid([[SOLID | DEADLY, DEADLY, SOLID]] * 2, 16))


def test_shapes_and_scenery_on_object_layers_collide(viewer):
    viewer.show("walls")
    solid = box(3, 5, 20, 7) | box(37, 4, 3, 9) | box(45, 14, 16, 16)
    assert np.array_equal(viewer.attributes(), SOLID * solid + DEADLY * box(1, 20, 5, 5))


@pytest.mark.parametrize("name", ["eighteens", "shapes"])
def test_a_scan_finds_a_pixel_if_there_is_one_and_the_first_along_a_line(viewer, name):
    viewer.show(name)
    filled, chance = viewer.attributes() != 0, np.random.default_rng(0)
    for _ in range(300):
        x, y = chance.integers(0, [44, 40]).tolist()
        width, height = (
            chance.choice([1, 1, 2, 5, 11, 20], 2) * chance.choice([-1, 1], 2)
        ).tolist()
        points = [
            (column, row)
            for row in range(y, y + height, np.sign(height))
            for column in range(x, x + width, np.sign(width))
            if min(row, column) >= 0 and filled[row, column]
        ]
        candidates = points[:1] if 1 in (abs(width), abs(height)) else points
        assert viewer.scan(x, y, width, height) in (candidates or [None])


def changing_a_cell(tmp_path, side):
    source = """    include "lib.asm"
    section home
main: show_map map_m_whole
    ld de, 0 : ld hl, 0 : ld bc, 0 : call terrain_set
    ld de, 0 : ld hl, 0 : call terrain_at
    ensure z, "still solid"
    jr $
"""
    files = tmx(tile_set((side, side), KINDS), layer(CHEQUER), size=(side, side))
    files |= {"t.png": png(art(2 * side, 2 * side)), "main.asm": source}
    write(tmp_path, files | {"cart.toml": '[maps]\nm = "m.tmx"\n'})
    return Machine(tmp_path)


def test_terrain_set_changes_a_part_of_a_large_tile(tmp_path):
    machine = changing_a_cell(tmp_path, 24)
    machine.run_frames(3)
    assert machine.memory[machine.cpu.pc] == 0x18  # at the `jr $`
