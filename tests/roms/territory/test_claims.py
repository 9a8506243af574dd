"""The cases that break this kind of game. `claim` checks each against a flood fill."""

from itertools import product

import numpy as np
import pytest

from roms.territory.replays.driver import State
from tests.roms.territory.arena import FAR, Arena


def cut(arena, moves, boss=FAR):
    arena.go(moves)
    return arena.claim(boss)


def with_the_boss_in_each(arena, cells):
    """Claim the closed line again and again, and give the sizes that the open ground came to."""
    state, before, sizes = arena.machine.save_state(), arena.open, set()
    for cell in cells:
        if before[cell[::-1]]:
            arena.machine.load_state(state)
            arena.open = before
            arena.claim(cell)
            sizes.add(arena.open.sum())
    return sizes


def test_a_box_claims_its_area_and_shows_the_picture_there(inward):
    cut(inward, "U20 R30 D20")
    assert set(inward.points("ring")) >= {(80, 118), (80, 98), (110, 98), (110, 118)}
    assert (inward.read("claimed_pixels", 3), inward.share) == (60 * 40, 35)
    box = np.s_[196:236, 160:220]
    assert np.array_equal(inward.bitmap("canvas")[box], inward.bitmap("bitmap_crane")[box])


def test_the_boss_level_with_a_vertex_or_in_line_with_an_edge(inward):
    cut(inward, "U20 R10 D8 R10 U8 R10 D20")
    inward.go("R10", holding=0)
    inward.go("U12 R10 U8 R10 D20")
    cells = product((40, 79, 95, 119, 120, 125, 130, 135, 139, 140, 150), (97, 98, 105, 106))
    assert len(with_the_boss_in_each(inward, cells)) == 2


def test_two_vertices_at_one_height_with_no_edge_between(inward):
    inward.go("U30 R10 D10 R20 U10 R10 D30")
    cells = product((70, 85, 100, 115, 130), (87, 88))
    assert len(with_the_boss_in_each(inward, cells)) == 2


def test_a_bay_is_closed_off_from_either_side(inward):
    cut(inward, "U30 R10 D20 R20 U20 R10 D30")
    inward.go("U30 L10 D5", holding=0)
    inward.go("L20")
    assert 20 * 15 in with_the_boss_in_each(inward, [(100, 100), (100, 90), FAR])


@pytest.mark.parametrize("mode", ["inward", "outward"])
def test_a_spiral_splits_the_field_in_two(mode, request):
    arena = request.getfixturevalue(mode)
    out, back = ("U", "D") if mode == "inward" else ("D", "U")
    arena.go(f"{out}36 R36 {back}28 L24 {out}16 R12 {back}4 L8 {back}8 R16 {out}20 L28 {back}32")
    row = 99 if mode == "inward" else 92
    assert len(with_the_boss_in_each(arena, [(x, row) for x in range(78, 120, 2)])) == 2


def test_a_corridor_one_step_wide_and_the_shortest_line_across_it(inward):
    cut(inward, "U20 R10 D20")
    inward.go("R1", holding=0)
    cut(inward, "U20 R10 D20")
    inward.go("U20 L10 D19", holding=0)
    before = inward.open.sum()
    inward.go("L1")
    assert inward.points("line") == [(91, 117), (90, 117)]
    assert with_the_boss_in_each(inward, [FAR, (90, 117), (90, 116)]) == {before - 1, 1}


def test_a_claimed_strip_one_step_wide(inward):
    cut(inward, "U40 R1 D40")
    assert inward.read("claimed_pixels", 3) == 4 * 40


def test_a_line_that_ends_on_the_edge_that_it_began_from_either_way_round(inward):
    cut(inward, "U1 L1 D1")
    inward.go("L5", holding=0)
    cut(inward, "U1 R1 D1")
    assert inward.read("claimed_pixels", 3) == 2 * 4


@pytest.mark.parametrize("moves", ["U20 L10", "U30 L10 D10", "U30 L20 D10", "U30 L30 D10 R10"])
def test_a_line_that_ends_on_a_corner(inward, moves):
    cut(inward, "U20 R10 D20")
    inward.go("R10", holding=0)
    inward.go(moves)
    assert inward.at in inward.points("ring")
    assert len(with_the_boss_in_each(inward, [FAR, (95, 110)])) == 2


def test_a_line_from_corner_to_corner_that_carries_on_both_their_sides(inward):
    cut(inward, "U20 R10 D20")
    inward.go("R10", holding=0)
    cut(inward, "U20 R10 D20")
    inward.go("U20 L10", holding=0)
    cut(inward, "L10")
    assert len(inward.points("ring")) == 8


def test_the_boss_beside_the_line_as_it_closes(inward):
    inward.go("U6 R6 D6")
    assert len(with_the_boss_in_each(inward, product(range(79, 87), (111, 112, 117)))) == 2


def test_a_boss_shut_in_a_small_pocket_leaves_the_rest_claimed_and_stays_there(inward):
    cut(inward, "U3 R3 D3", boss=(81, 116))
    assert inward.share == 999
    inward.put(inward.boss, 163, 233)
    inward.write("frozen", 0, 2)
    for name, value in (("half_width", 15), ("velocity_x", 700), ("speed", 900), ("turn", 999)):
        inward.write(inward.field(inward.boss, name), value, 2)
    for _ in range(200):
        inward.run(1)
        x, y = inward.where(inward.boss)
        assert 160 < x < 165 and 230 < y < 235


def test_fencing_the_boss_in_from_the_island_turns_the_flag_over(outward):
    cut(outward, "D20 R10 U20", boss=(85, 80))
    assert outward.read("ring_inside_open") == 1
    assert set(outward.points("ring")) == {(80, 74), (90, 74), (90, 94), (80, 94)}


def test_a_line_right_round_the_island(outward):
    outward.go("D10 R30 U50 L60 D50 R25 U10")
    assert len(with_the_boss_in_each(outward, [FAR, (60, 60), (77, 80), (82, 80)])) == 2


def test_the_border_stops_the_player_but_is_no_edge(outward):
    outward.go("D60")
    assert (outward.at, outward.state) == ((80, 117), State.DRAWING)
    cut(outward, "R6 U43")
    outward.go("D43 L3", holding=0)
    outward.go("D3")
    assert (outward.at, outward.state) == ((83, 117), State.ON_EDGE)


def teeth(count, way):
    return f"U1 {way}1 D1 {way}1 " * count


@pytest.fixture(scope="module")
def crowded():
    """A closed line with a thousand corners."""
    arena = Arena().begin(outward=False)
    arena.go("L70", holding=0)
    arena.go("U4 R2 " + (teeth(62, "R") + "U4 L2 " + teeth(62, "L") + "U4 R2 ") * 2)
    arena.go("U1 L6 D21")
    return arena.machine.save_state()


@pytest.mark.parametrize("boss", [FAR, (8, 110)])
def test_a_thousand_corners_drop_no_frame(inward, crowded, boss):
    inward.machine.load_state(crowded)
    inward.claim(boss)
    assert len(inward.points("ring")) > 1000


def test_past_the_limit_the_line_cannot_turn_and_nothing_is_corrupted(inward, crowded):
    inward.machine.load_state(crowded)
    inward.claim(FAR)
    inward.go("U21 R3", holding=0)
    inward.go("U2 " + "R1 U1 " * 20)
    assert len(inward.points("ring")) + len(inward.points("line")) == inward.names["CORNER_LIMIT"]
    heading = "RDLU"[inward.read("player_heading")]
    while inward.state == State.DRAWING:
        inward.go(f"{heading}1")
    inward.claim((100, 90))


def test_a_cut_line_of_a_thousand_corners_goes_without_dropping_a_frame(inward, crowded):
    inward.machine.load_state(crowded)
    inward.write("player_state", State.DRAWING)
    inward.write("seconds", 1)
    inward.write("clock_frames", 59)
    inward.write("frozen", 0, 2)
    inward.run(200)
    assert (inward.read("lives"), inward.at) == (2, (10, 118))
    inward.check()


def test_a_large_claim_sweeps_in_over_several_frames(inward):
    inward.go("U108")
    inward.put(inward.boss, 300, 100)
    widths = []
    for _ in range(12):
        inward.run(1)
        widths.append(np.count_nonzero(inward.bitmap("canvas")[100]))
    assert widths == sorted(widths) and len(set(widths)) > 8 and widths[-1] == 156
