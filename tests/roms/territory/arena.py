"""A stage with only the player and a boss that tests place, beside a flood fill that checks it."""

from functools import cache
from itertools import pairwise

import numpy as np

from console import Pad
from roms.territory.replays.driver import Game, State

COLUMNS, ROWS = 160, 120
LEFT, TOP, RIGHT, BOTTOM = 2, 10, 158, 118
FIELD = np.zeros((ROWS, COLUMNS), bool)
FIELD[TOP:BOTTOM, LEFT:RIGHT] = True
FAR = (10, 20)  # a cell for the boss, away from where tests draw
LOADS = {"a": b"\x3e", "de": b"\x11", "hl": b"\x21", "ix": b"\xdd\x21"}
BUTTONS = {"R": Pad.RIGHT, "D": Pad.DOWN, "L": Pad.LEFT, "U": Pad.UP}


def as_bits(cells):
    return int.from_bytes(np.packbits(cells, bitorder="little").tobytes(), "little")


def flood(cells, line, seed):
    """The cells that can be reached from the seed without crossing the line."""
    from_left, from_above = cells & np.roll(cells, 1, 1), cells & np.roll(cells, 1, 0)
    for a, b in pairwise(line):
        (x0, y0), (x1, y1) = sorted((a, b))
        from_left[y0:y1, x0] = from_above[y0, x0:x1] = False
    from_left[:, 0] = from_above[0] = False
    ways = (as_bits(from_left), 1), (as_bits(from_above), COLUMNS)
    filled, before = 1 << seed[1] * COLUMNS + seed[0], 0
    while filled != before:
        before = filled
        for joined, stride in ways:
            for _ in range(8):  # runs of 1, 2, 4 ... 128 cells
                filled |= filled << stride & joined | (filled & joined) >> stride
                joined, stride = joined & joined << stride, stride * 2
    data = np.frombuffer(filled.to_bytes(cells.size // 8, "little"), np.uint8)
    return np.unpackbits(data, bitorder="little").reshape(cells.shape).view(bool)


def pixels(cells):
    return (cells.astype(np.uint16) * 0x101).repeat(2, axis=0).view(bool)


class Arena(Game):
    def begin(self, outward):
        self.machine.load_state(emptied_stage(outward))
        self.open = FIELD.copy()
        if outward:
            self.open[:] = True
            self.open[54:74, 66:94] = False
        self.boss = self.read("boss", 2)
        return self

    def field(self, actor, name):
        return actor + self.names[f"Actor.{name}"]

    def actors(self, kind=None):
        size = self.names["Actor"]
        slots = [self.names["actors"] + n * size for n in range(self.read("pool.boxes.count", 2))]
        living = [actor for actor in slots if self.read(self.field(actor, "state"))]
        return [
            a for a in living if not kind or self.read(self.field(a, "kind"), 2) == self.names[kind]
        ]

    def put(self, actor, x, y):
        self.write(self.field(actor, "x"), x, 2)
        self.write(self.field(actor, "y"), y, 2)

    def where(self, actor):
        return self.read(self.field(actor, "x"), 2), self.read(self.field(actor, "y"), 2)

    def call(self, routine, at=None, **registers):
        """Run a routine before the next frame's work, with the boss `at` a place. Gives iy."""
        cpu, stub, trap = self.machine.cpu, 0xFE02, self.names["frame_hold.sleep"]
        if at:
            self.put(self.boss, *at)
        code = bytearray()
        for name, value in registers.items():
            value = self.names.get(value, value)
            code += LOADS[name] + value.to_bytes(min(len(name), 2), "little")
        code += b"\xcd" + self.names[routine].to_bytes(2, "little")
        code += b"\xfd\x22" + (stub - 2).to_bytes(2, "little")  # ld (nn),iy
        code += b"\xc3" + trap.to_bytes(2, "little")
        self.memory[stub : stub + len(code)] = code
        cpu.pc, cpu.halted = stub, False
        self.run(1)
        self.put(self.boss, 0, 0)
        return self.read(stub - 2, 2)

    def bitmap(self, label):
        start = self.machine.bus_address(label)
        return np.frombuffer(self.machine.bus[start : start + 76800], np.uint8).reshape(240, 320)

    def go(self, moves, holding=Pad.A):
        """Hold directions for so many frames, as in "U10 R3". A frame is a step."""
        for move in moves.split():
            self.run(int(move[1:]), BUTTONS[move[0]] | holding)

    def claim(self, boss_cell):
        """Finish the claim of a closed line with the boss in that cell, and check all of it."""
        assert self.state == State.CLOSED
        line = self.points("line")
        self.put(self.boss, 2 * boss_cell[0] + 1, 2 * boss_cell[1] + 1)
        assert self.open[boss_cell[::-1]]
        before, began = self.open, self.machine.frame
        self.open = flood(self.open, line, boss_cell)
        assert self.open.sum() < before.sum()
        while self.state == State.CLOSED:
            self.run(1)
            assert self.machine.frame < began + 600
        self.put(self.boss, 0, 0)
        self.check()
        assert self.at == line[-1]
        return self.machine.frame - began

    def check(self):
        claimed = FIELD & ~self.open
        assert np.array_equal(self.bitmap("canvas") != 0, pixels(claimed))
        cells = np.count_nonzero(claimed)
        assert self.read("claimed_pixels", 3) == 4 * cells
        assert self.share == 1000 * cells // FIELD.sum()
        assert self.read("ring_inside_open") == (not self.open[0, 0])
        self.check_edge()
        assert self.machine.overruns == 0

    def check_edge(self):
        """The ring is the open cells' outline, once round, open on its right, and is drawn so."""
        ring = self.points("ring")
        assert len(ring) == self.read("ring_count", 2) <= self.names["CORNER_LIMIT"]
        across, down = np.zeros((2, ROWS, COLUMNS), np.int8)
        drawn = np.zeros((ROWS, COLUMNS), bool)
        for (x0, y0), (x1, y1), (x2, y2) in zip(
            ring, ring[1:] + ring, ring[2:] + ring, strict=False
        ):
            assert (x0 == x1) != (y0 == y1) and x0 != x2 and y0 != y2
            if y0 == y1:
                across[y0, min(x0, x1) : max(x0, x1)] += 1 if x1 > x0 else -1
            else:
                down[min(y0, y1) : max(y0, y1), x0] += 1 if y1 > y0 else -1
            drawn[min(y0, y1) : max(y0, y1) + 1, min(x0, x1) : max(x0, x1) + 1] = True
        cells = self.open.view(np.int8)
        assert np.array_equal(across, cells - np.roll(cells, 1, 0))
        assert np.array_equal(down, np.roll(cells, 1, 1) - cells)
        assert np.count_nonzero(drawn) == np.count_nonzero(across) + np.count_nonzero(down)
        threads = self.bitmap("threads")[:-1, :-1]
        assert np.array_equal(threads >= self.names["THREAD_EDGE"], pixels(drawn)[1:, 1:])
        assert threads.max() < self.names["THREAD_LINE"]


@cache
def opened_stage(outward=False, stage=0):
    """The state in a stage's first frame of play."""
    game = Game()
    game.choose_mode(outward)
    while game.read("lives") == 0:
        game.run(1)
    if stage:
        game.run(20)
        game.write("stage_number", stage)
        game.machine.cpu.pc = game.names["scene_start"]
        game.machine.cpu.hl = game.names["play"]
        game.machine.cpu.halted = False
    game.wait_for_stage()
    return game.machine.save_state()


@cache
def emptied_stage(outward):
    arena = Arena()
    arena.machine.load_state(opened_stage(outward))
    boss = arena.read("boss", 2)
    for actor in set(arena.actors()) - {boss, arena.read("player_actor", 2)}:
        arena.write(arena.field(actor, "state"), 0)
    for name in ("half_width", "box.half_width", "script.wait", "path.wait"):
        arena.write(arena.field(boss, name), 0)
    arena.put(boss, 0, 0)
    arena.write("frozen", 60_000, 2)  # which stops the clock too
    arena.write("goal", 1001, 2)
    arena.run(1)
    return arena.machine.save_state()
