from itertools import product

import numpy as np
import pytest

from cart.assets.maps.model import TILE_MASK, flipped
from console.documents.maps import drawing, terrains
from console.documents.maps.brushes import Brush, BrushMode
from console.documents.pictures.shapes import Box
from tests.console.documents.maps.tiled_projects import CELLS, Edited

CORNERS, EDGES = [(0, 0), (2, 0), (0, 2), (2, 2)], [(1, 0), (0, 1), (2, 1), (1, 2)]


@pytest.fixture
def edited(tmp_path):
    edited = Edited(tmp_path)
    edited.document.set_cells(edited.layer(), 0 * CELLS, "Clear")
    return edited


def holding(mode, stamp=((1,),)):
    brush = Brush()
    brush.mode, brush.stamp = mode, np.array(stamp, np.uint32)
    return brush


def stroke(edited, brush, *points, layer="ground", **press):
    brush.press(edited.document, edited.layer(layer), points[0], **press)
    for point in points:
        brush.drag(edited.document, edited.layer(layer), point)
    brush.release(edited.document, edited.layer(layer))
    return ["".join(f"{gid:x}" if gid else "." for gid in row) for row in edited.cells(layer)]


def test_a_dragged_stamp_lies_side_by_side_and_its_gaps_paint_nothing(edited):
    stroke(edited, holding(BrushMode.STAMP, [[9]]), (1, 1))
    rows = stroke(edited, holding(BrushMode.STAMP, [[1, 2], [3, 0]]), (1, 1), (2, 1), (9, 1))
    assert rows == ["121212", "393.3.", "......", "......"]


def test_shift_joins_a_click_to_the_last(edited):
    stroke(edited, brush := holding(BrushMode.STAMP), (0, 0))
    assert stroke(edited, brush, (3, 3), joins=True) == ["1.....", ".1....", "..1...", "...1.."]


def test_a_fill_stops_at_other_tiles_and_at_the_selection(edited):
    stroke(edited, holding(BrushMode.RECTANGLE), (2, -5), (2, 9))
    brush = holding(BrushMode.FILL, [[2, 3]])
    brush.selection = Box(0, 0, 6, 3)
    assert stroke(edited, brush, (3, 0)) == ["..1232", "..1232", "..1232", "..1..."]


def test_the_right_button_picks_a_stamp_but_erases_with_the_eraser(edited):
    stroke(edited, brush := holding(BrushMode.STAMP), (1, 1), (2, 2), layer="top", button=1)
    assert (brush.stamp == CELLS[1:3, 1:3]).all()
    rows = stroke(edited, holding(BrushMode.ERASER), (0, 0), (5, 2), layer="top", button=1)
    assert rows[:3] == ["......"] * 3
    assert (edited.cells("top")[3] == CELLS[3]).all()


def test_cut_cells_become_the_stamp(edited):
    stroke(edited, brush := holding(BrushMode.SELECT), (0, 0), (1, 1))
    brush.copy(edited.document, edited.layer("top"))
    brush.clear(edited.document, edited.layer("top"))
    brush.paste()
    stroke(edited, brush, (5, 3))
    assert not edited.cells("top")[:2, :2].any()
    assert (edited.cells()[2:, 4:] == CELLS[:2, :2]).all()


def test_random_mode_uses_each_of_the_stamps_tiles(edited):
    brush = holding(BrushMode.RECTANGLE, [[1, 0, 2, 3]])
    brush.is_random = True
    rows = stroke(edited, brush, (0, 0), (5, 3))
    assert {*"".join(rows)} == {*"123"}
    assert len({*rows}) > 2


def test_flips_and_turns_do_to_a_stamp_what_they_do_to_its_picture(edited):
    painter = drawing.TilePainter(drawing.picture_look(edited.tile_sets), (8, 8))
    brush = holding(BrushMode.STAMP, [[1 | n << 29 for n in range(8)], [0, *range(1, 8)]])

    def picture():
        return painter.draw(brush.stamp, Box(0, 0, *brush.stamp.shape[::-1]))

    for command, way, change in (
        (brush.flip, True, np.fliplr),
        (brush.flip, False, np.flipud),
        (brush.rotate, True, lambda pixels: np.rot90(pixels, -1)),
        (brush.rotate, False, np.rot90),
    ):
        wanted = change(picture())
        command(way)
        assert (picture() == wanted).all()


def terrain_brush(edited, kind, spots, gids=range(1, 16)):
    """A tile's gid has a bit for each of its spots that is marked."""
    terrains.add_terrains(edited.tile_sets.sets[0], kind)
    chosen = terrains.terrains_of(edited.tile_sets.sets[0])[0]
    for gid, (bit, spot) in product(gids, enumerate(spots)):
        chosen.mark(gid, spot, gid >> bit & 1)
    brush = holding(BrushMode.TERRAIN)
    brush.terrain = terrains.terrains_of(edited.tile_sets.sets[0])[0], 1
    return brush


def test_a_corner_terrain_chooses_edges_and_corners_and_the_right_button_erases(edited):
    brush = terrain_brush(edited, "corner", CORNERS)
    assert stroke(edited, brush, (1, 1), (3, 1), (3, 2)) == ["8cc4..", "23b5..", "..21..", "......"]
    assert stroke(edited, brush, (3, 1), (3, 2), button=1) == [
        "8c4...",
        "231...",
        "......",
        "......",
    ]


def test_an_edge_terrain_joins_roads(edited):
    brush = terrain_brush(edited, "edge", EDGES)
    stroke(edited, brush, (1, 1.5), (3, 1.5))
    assert stroke(edited, brush, (1.5, 2)) == ["......", "4e62..", ".1....", "......"]


def test_a_set_that_lacks_some_tiles_changes_neighbours_until_all_sides_meet(edited):
    brush = terrain_brush(edited, "corner", CORNERS, {*range(1, 16)} - {6, 9})
    stroke(edited, brush, (2, 1))
    stroke(edited, brush, (3, 2))
    marks = {0: np.zeros((3, 3), int)} | brush.terrain[0].marks
    grid = np.array(
        [[flipped(marks[gid & TILE_MASK], gid) for gid in row] for row in edited.cells().tolist()]
    )
    assert (grid[:, :-1, :, 2] == grid[:, 1:, :, 0]).all()
    assert (grid[:-1, :, 2] == grid[1:, :, 0]).all()
    assert grid[1, 2, 0, 0] == grid[2, 3, 0, 0] == 1
