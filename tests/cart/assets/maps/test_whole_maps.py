"""`show_map` on the machine, beside what Tiled draws."""

import numpy as np
import pytest

from tests.cart.assets.maps.tiled_files import (
    FLIPPED,
    Viewer,
    layer,
    on_black,
    rasterised,
    tile_set,
    tmx,
)
from tests.cart.projects import art, png

SOLID_SET = tile_set((16, 16), first=5).replace("t.png", "opaque.png")
FLOOR = layer([5, 6, 7, 8] * 2, "Floor")
SPARSE = [[1 + (n + k) % 4 if (n + k) % 3 == 0 else 0 for n in range(8)] for k in range(6)]
PICTURE = '<imagelayer name="Sky" {}><image source="sky.png"/></imagelayer>'
ACTORS = (
    '<objectgroup name="Foes" visible="0"><object id="1" type="bat" x="1" y="1"/></objectgroup>'
)
SCENERY = """<objectgroup name="Trees" offsetx="2">
    <object id="1" gid="1" x="3.5" y="24.5" width="16" height="16"/>
    <object id="2" gid="2147483650" x="9" y="19" width="16" height="16"/>
    <object id="3" gid="3" x="24" y="32" width="32" height="16"/>
    <object id="4" gid="1073741828" x="40" y="2" width="16" height="16" rotation="90"/>
    <object id="5" gid="1" x="0" y="16" width="16" height="16" visible="0"/></objectgroup>"""


def animated(number, *steps):
    frames = "".join(f'<frame tileid="{tile}" duration="{length}"/>' for tile, length in steps)
    return f'<tile id="{number}"><animation>{frames}</animation></tile>'


ANIMATIONS = animated(0, (0, 100), (2, 200), (3, 100)) + animated(1, (1, 300), (3, 300))


def sixteens(*parts, inner=""):
    return tmx(tile_set((16, 16), inner), SOLID_SET, *parts, size=(16, 16))["m.tmx"]


def odd(side, *parts, inner="", tile=None):
    return tmx(tile_set(tile or side, inner), *parts, size=side)["m.tmx"]


STILL = {
    "eighteens": odd((18, 18), layer(FLIPPED), layer(SPARSE[0])),
    "tiny": odd((5, 7), layer([1, 2, 3, 4] * 2)),
    "overhanging": odd((12, 12), layer(FLIPPED), tile=(13, 18), inner='<tileoffset x="-5" y="3"/>'),
    "six_layers": sixteens(*(layer(gids) for gids in SPARSE)),
    "hidden": sixteens(FLOOR, f'<group visible="0">{layer(FLIPPED)}</group>'),
    "offsets": sixteens(FLOOR, layer(SPARSE[0], "a", 'offsetx="5" offsety="3"')),
    "merged_offsets": sixteens(
        *(layer(gids, "a", f'offsetx="{n}"') for n, gids in enumerate(SPARSE))
    ),
    "tint": sixteens(
        f'<group tintcolor="#ff8040">{layer(FLIPPED, "a", """tintcolor="#80ffff" """)}</group>'
    ),
    "half": sixteens(FLOOR, layer(FLIPPED, "a", 'opacity="0.5"')),
    "shadow": sixteens(FLOOR, layer(SPARSE[0]), layer(FLIPPED, "a", 'opacity="0.3"')),
    "picture": sixteens(PICTURE.format('offsetx="3" offsety="2"'), layer(FLIPPED)),
    "repeating": sixteens(PICTURE.format('repeatx="1" repeaty="1"'), layer(SPARSE[0])),
    "merged_pictures": sixteens(
        *[PICTURE.format(f'offsetx="{n}"') for n in range(4)], layer(SPARSE[0])
    ),
    "scenery": sixteens(FLOOR, SCENERY),
    "roof": sixteens(FLOOR, *(layer(gids) for gids in SPARSE[:3]), ACTORS, layer(SPARSE[3])),
}
MOVING = {
    "animated": sixteens(layer(FLIPPED), inner=ANIMATIONS),
    "animated_together": odd((18, 18), layer(FLIPPED), inner=ANIMATIONS),
}
FAR = 'parallaxx="0.5" parallaxy="0.25" repeatx="1" repeaty="1"'
OTHERS = {
    "parallax": sixteens(PICTURE.format(FAR), layer([0] * 8)),
    "crowded": sixteens(
        *(PICTURE.format(FAR.replace("0.5", rate)) for rate in ("0.1", "0.5", "0.6")),
        layer(SPARSE[0], "Mist", 'opacity="0.3"'),
        FLOOR,
    ),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("maps")


@pytest.fixture(scope="module")
def viewer(folder):
    maps = STILL | MOVING | OTHERS
    files = {f"{name}.tmx": text for name, text in maps.items()}
    files |= {"t.png": png(art(36, 36, 4)), "sky.png": png(art(21, 13, 3, seed=1))}
    files["opaque.png"] = png(art(32, 32, 2, seed=2) | np.uint8([0, 0, 0, 255]))
    manifest = "[maps]\n" + "".join(f'{name} = "{name}.tmx"\n' for name in maps)
    return Viewer(folder, manifest, files, maps)


def assert_shows(screen, rgba, size):
    assert abs(screen - on_black(rgba)[: size[1], : size[0]]).max() <= 2


def size_of(viewer):
    width, height = np.frombuffer(viewer.peek("terrain.width", 4), "<u2").tolist()
    return width, height


@pytest.mark.parametrize("name", STILL)
def test_a_map_looks_as_it_does_in_tiled(viewer, folder, name):
    viewer.show(name)
    width, height = size = size_of(viewer)
    assert_shows(viewer.screen()[:height, :width], rasterised(folder / f"{name}.tmx"), size)
    assert f"{name}.tmx" not in viewer.rom.notes


@pytest.mark.parametrize("name", MOVING)
def test_tiles_animate_as_they_do_in_tiled(viewer, folder, name):
    viewer.show(name)
    width, height = size = size_of(viewer)
    start = viewer.machine.frame
    for milliseconds in (150, 350, 650, 1250):
        viewer.machine.run_frames(start + milliseconds * 60 // 1000 - viewer.machine.frame)
        wanted = rasterised(folder / f"{name}.tmx", milliseconds=milliseconds)
        assert_shows(viewer.machine.render()[:height, :width, :3], wanted, size)


def test_parallax_moves_nothing_while_the_view_is_centred_on_the_origin(viewer):
    viewer.show("parallax")
    sky = np.tile(art(21, 13, 3, seed=1)[..., :3], (30, 30, 1))
    assert np.array_equal(viewer.screen(-160, -120)[120:, 160:], sky[:120, :160])
    assert np.array_equal(viewer.screen(-140, -100)[120:, 160:], sky[5:125, 10:170])


def test_layers_above_the_objects_are_in_front_of_actors(viewer):
    viewer.show("roof")
    assert [viewer.peek(f"LAYER{n}_DEPTH", 1)[0] for n in range(3)] == [250, 249, 8]


def test_what_three_layers_cannot_show_is_noted(viewer):
    assert "layer Sky of crowded.tmx is shown with a parallax of" in viewer.rom.notes
    assert "parallax.tmx" not in viewer.rom.notes
