import numpy as np
import pytest

from cart.assets.images.aseprite.blend import blend
from cart.assets.images.image_files import open_still
from console.session.file_watcher import FileWatcher
from tests.cart.assets.images.aseprite.files import (
    BACKGROUND,
    REFERENCE,
    VISIBLE,
    aseprite,
    busy,
    cel,
    layer,
    link,
    old_palette,
    palette,
    pivot_slice,
    tags,
    tile_cel,
    tileset,
)
from tests.cart.projects import (
    BLUE,
    CLEAR,
    GREEN,
    RED,
    Rom,
    art,
    assert_damage_is_refused,
    built,
    png,
    project,
    refusal,
    write,
)

ANIMATION = '[animations]\na = "a.aseprite"'


def row(*chunks, width=3, **header):
    image = open_still(aseprite((width, 1), chunks, **header)).convert("RGBA")
    return [tuple(pixel) for pixel in np.asarray(image)[0].tolist()]


def test_layers_are_stacked_and_cut_to_the_canvas():
    cels = cel(0, [[RED] * 5], -1), cel(1, [[GREEN, CLEAR]], raw=True), cel(2, [[BLUE] * 3], 2)
    assert row(*[layer()] * 4, *cels, cel(3, [[RED]], 9, -9)) == [GREEN, RED, BLUE]


def test_hidden_layers_hidden_groups_and_references_are_left_out():
    layers = [layer(0), layer(0, group=True), layer(level=1, group=True), layer(level=2)]
    layers += [layer(VISIBLE | REFERENCE), layer(group=True), layer(level=1)]
    cels = [cel(n, [[RED] * 3]) for n in (0, 3, 4)]
    assert row(*layers, *cels, cel(6, [[GREEN]])) == [GREEN, CLEAR, CLEAR]


def test_a_z_index_moves_a_cel_through_the_layers():
    assert row(layer(), layer(), cel(0, [[RED]], z=1), cel(1, [[BLUE]]), width=1) == [RED]


def test_the_opacities_of_layer_and_cel_multiply():
    chunks = layer(), layer(opacity=102), cel(0, [[RED]]), cel(1, [[BLUE] * 2], opacity=128)
    assert row(*chunks) == [(204, 0, 51, 255), (0, 0, 255, 51), CLEAR]
    assert row(*chunks, flags=0)[0] == (127, 0, 128, 255)  # an old file's layers have none


@pytest.mark.parametrize(("flags", "wanted"), [(1, BLUE), (3, (204, 0, 51, 255))])
def test_a_group_has_its_own_opacity_if_the_file_says_so(flags, wanted):
    layers = layer(), layer(group=True, opacity=51), layer(level=1), layer(level=1)
    cels = cel(0, [[RED]]), cel(2, [[GREEN]]), cel(3, [[BLUE]])
    assert row(*layers, *cels, flags=flags)[0] == wanted


@pytest.mark.parametrize(
    ("mode", "wanted"),
    [
        (1, (41, 61, 20)),  # multiply
        (2, (214, 194, 133)),  # screen
        (3, (173, 122, 41)),  # overlay
        (4, (51, 102, 51)),  # darken
        (5, (204, 153, 102)),  # lighten
        (6, (255, 255, 85)),  # dodge
        (7, (0, 0, 0)),  # burn
        (8, (82, 133, 41)),  # hard light
        (9, (180, 114, 43)),  # soft light
        (10, (153, 51, 51)),  # difference
        (11, (173, 133, 112)),  # exclusion
        (12, (28, 181, 105)),  # hue
        (13, (178, 110, 76)),  # saturation
        (14, (61, 163, 112)),  # colour
        (15, (194, 92, 41)),  # luminosity
        (16, (255, 255, 153)),  # addition
        (17, (153, 0, 0)),  # subtract
        (18, (255, 170, 128)),  # divide
    ],
)
def test_a_blend_mode_acts_only_where_something_lies_under_it(mode, wanted):
    over = (51, 153, 102, 255)
    chunks = layer(), layer(mode=mode), cel(0, [[(204, 102, 51, 255)]]), cel(1, [[over] * 2])
    assert row(*chunks) == [(*wanted, 255), over, CLEAR]


def test_a_colour_that_is_too_bright_for_its_hue_goes_grey():
    assert blend(np.array([[255] * 4]), np.array([BLUE]), 14, 255).tolist() == [[255] * 4]


def test_grey_has_its_alpha():
    assert row(layer(), cel(0, [[(9, 255), (7, 0)]]), depth=16) == [(9, 9, 9, 255), CLEAR, CLEAR]


@pytest.mark.parametrize("colours", [palette, old_palette])
@pytest.mark.parametrize(("flags", "hole"), [(VISIBLE, CLEAR), (VISIBLE | BACKGROUND, GREEN)])
def test_the_transparent_index_shows_only_on_a_background(colours, flags, hole):
    chunks = (
        colours(RED, GREEN, BLUE),
        layer(flags),
        layer(),
        cel(0, [[0, 1, 0]]),
        cel(1, [[1, 1, 2]]),
    )
    assert row(*chunks, depth=8, transparent=1) == [RED, hole, BLUE]


def test_a_tilemap_is_flipped_as_its_cells_say():
    tile = art(2, 2, seed=1)
    cells = [[1, 1 | 1 << 31, 1 | 1 << 30], [1 | 1 << 29, 1 | 5 << 29, 7]]
    data = aseprite((6, 4), [tileset(5, [0 * tile, tile]), layer(tileset=5), tile_cel(0, cells)])
    turned = tile.swapaxes(0, 1)
    rows = [tile, tile[:, ::-1], tile[::-1]], [turned, turned[:, ::-1], 0 * tile]
    assert np.array_equal(open_still(data), np.vstack([np.hstack(each) for each in rows]))


def test_an_indexed_file_keeps_its_order_and_gives_its_palette(tmp_path):
    data = aseprite(
        (3, 1), [palette(CLEAR, BLUE, RED, GREEN), layer(), cel(0, [[2, 0, 1]])], depth=8
    )
    manifest = '[palettes]\n1 = "a.ase"\n[sprites]\na = { file = "a.ase", keep_order = true }'
    rom = built(tmp_path, manifest, {"a.ase": data})
    assert rom.bytes("img_a_pixels", 3) == bytes([2, 0, 1])
    assert np.array_equal(rom.colours(1)[1:4], [BLUE, RED, GREEN])


def test_it_serves_wherever_a_png_does(tmp_path):
    pixels = art(16, 16)
    manifest = """label = "a.X"
        sprites.a = "a.X"
        sprites.b = { file = "a.X", size = 4 }
        animations.c = { file = "a.X", size = 8 }
        bitmaps.a = { file = "a.X", fit = 32 }
        tiles.a = "a.X"
        fonts.a = "a.X"
        palettes.1 = "a.X"
    """
    files = {"a.png": png(pixels), "a.aseprite": aseprite((16, 16), [layer(), cel(0, pixels)])}
    one, other = (
        built(tmp_path / end, manifest.replace("X", end), files).cart for end in ("png", "aseprite")
    )
    assert (one.rom, one.label) == (other.rom, other.label)


@pytest.mark.parametrize("kind", ["sprites", "animations"])
def test_frames_have_their_linked_cels_and_the_pivot_of_their_time(tmp_path, kind):
    first = [layer(), pivot_slice((0, 1, 0, 1, 1), (2, 0, 0, -3, 0)), cel(0, [[RED]])]
    data = aseprite((2, 1), first, [], [link(0, 0, 1)])
    rom = built(tmp_path, f'[{kind}]\na = "a.aseprite"', {"a.aseprite": data})
    pictures, pivots = zip(*(rom.image(1 + n) for n in range(rom["img_a_count"])), strict=True)
    assert np.array_equal(pictures, [[[RED, CLEAR]], [[CLEAR, CLEAR]], [[CLEAR, RED]]])
    assert (pivots, rom.notes) == (((2, 1), (2, 1), (-3, 0)), "")


def test_a_large_canvas_keeps_only_the_ink_wherever_it_moves(tmp_path):
    data = aseprite((900, 400), [layer(), cel(0, [[RED, BLUE]], 10, 20)], [link(0, 0, 800, 300)])
    rom = built(tmp_path, ANIMATION, {"a.aseprite": data})
    assert [rom.image(n)[1] for n in (1, 2)] == [(440, 180), (-350, -100)]
    assert np.array_equal(rom.image(2)[0], [[RED, BLUE]])


@pytest.mark.parametrize(
    ("direction", "repeat", "played", "loops"),
    [
        (0, 0, "123", True),
        (1, 0, "321", True),
        (2, 0, "1232", True),
        (3, 0, "3212", True),
        (0, 2, "123123", False),
        (2, 1, "123", False),
        (2, 3, "1232123", False),
        (3, 2, "32123", False),
    ],
)
def test_a_tag_has_its_direction_and_repeat(tmp_path, direction, repeat, played, loops):
    data = aseprite((1, 1), [tags(("Go", 1, 3, direction, repeat))], [], [], [])
    rom = built(tmp_path, ANIMATION, {"a.aseprite": data}, ["anim_a_go"])
    wanted = [(3 * int(n) + 3, int(n) + 1) for n in played]
    assert rom.steps("anim_a_go") == (wanted, rom["anim_a_go"] * loops)


def test_every_tag_gets_a_symbol_of_its_own(tmp_path):
    names = ["Бег", "Été", "Idle", "idle", "Idle 2", "frames", "!", "idle frames"]
    words = ["beg", "ete", "idle", "idle_3", "idle_2", "frames_2", "tag", "idle_frames_2"]
    listed = tags(*((name, n, n, 0, 0) for n, name in enumerate(names)))
    labels = [f"anim_a_{word}" for word in words]
    rom = built(tmp_path, ANIMATION, {"a.aseprite": aseprite((1, 1), [listed], *[[]] * 7)}, labels)
    assert [rom.steps(label)[0][0][1] for label in labels] == list(range(1, 9))


def test_the_watcher_builds_again_when_the_file_is_saved(tmp_path):
    red, blue = (aseprite((1, 1), [layer(), cel(0, [[colour]])]) for colour in (RED, BLUE))
    watcher = FileWatcher(project(tmp_path, ANIMATION, {"a.aseprite": red}))
    assert np.array_equal(Rom(watcher.build()).image(1)[0], [[RED]])
    write(tmp_path, {"a.aseprite": blue + b"\0"})
    assert watcher.needs_build()
    assert np.array_equal(Rom(watcher.build()).image(1)[0], [[BLUE]])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (aseprite((65535, 65535), []), "has more than 16,777,216 pixels"),
        (aseprite((1, 1), *[[]] * 4097), "4,097 frames"),
        (aseprite((1, 1), [layer(level=65)]), "nested more than 64 deep"),
        (aseprite((1, 1), [tags(("a", 0, 1, 0, 65535))], []), "play more than 65,536 frames"),
        (aseprite((1, 1), [layer(), layer(mode=99), cel(1, [[RED]])]), "blend mode 99"),
        (aseprite((4096, 4096), *[[]] * 16), "pixels to compose"),
        (busy()[:-9], "is damaged: it is cut short"),
        (b"ASEF\0\1\0\0", "Adobe's swatches"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_used_is_refused_at_the_line_that_names_it(tmp_path, data, words):
    message = refusal(tmp_path, ANIMATION, {"a.aseprite": data})
    assert words in message and "cart.toml:2:" in message


@pytest.mark.parametrize("depth", [8, 32])
def test_damage_raises_only_failure(tmp_path, depth):
    assert built(tmp_path, ANIMATION, {"a.aseprite": busy(depth)})["img_a_count"] == 2
    assert_damage_is_refused(
        lambda damaged: built(tmp_path, ANIMATION, {"a.aseprite": damaged}), busy(depth), 20
    )
