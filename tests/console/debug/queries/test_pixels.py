"""The answer for a pixel agrees with the picture, and with the history, in every bundled cart."""

import random

import numpy
import pytest

from cart.load import bundled_carts
from console import Machine, Pad
from console.board.memory import WRITABLE
from console.debug import Debugger, Position
from console.picture import sprite_corners


def check_write(debugger, origin):
    """Just after that write, the subject is as it is now."""
    now, subject = debugger.position, slice(origin.subject.start, origin.subject.stop)
    contents = debugger.machine.bus[subject]
    write = origin.write
    debugger.go_to(write.position if write else debugger.history.start)
    if write:
        assert (debugger.pc, debugger.machine.bus[write.address]) == (write.pc, write.before)
        assert write.line.file in debugger.machine.cart.debug.sources
        debugger.go_to(Position(write.position.frame, write.position.t_state + 1))
    assert debugger.machine.bus[subject] == contents
    debugger.go_to(now)


@pytest.mark.parametrize("name", bundled_carts())
def test_a_pixels_makers_explain_its_colour(name):
    rng, debugger, compared, writes = random.Random(1), Debugger(Machine(name)), 0, 0
    for pad in (0, Pad.START, 0, Pad.RIGHT | Pad.A):
        assert debugger.run(50, pad) is None
        picture = debugger.machine.render()
        boxes = filter(None, (sprite_corners(debugger.machine, number) for number in range(6)))
        middles = [numpy.mean(box, axis=0).astype(int) % (320, 240) for box in boxes]
        for x, y in [*middles, *((rng.randrange(320), rng.randrange(240)) for _ in range(6))]:
            origins = debugger.explain_pixel(x, y)
            hit, asset = origins[0].hit, origins[0].asset
            if len(origins) == 1 and not debugger.evaluate("VIDEO_FADE"):
                assert hit.colour == tuple(picture[y, x, :3])
                compared += 1
            if hit.source != "backdrop" and hit.pixel not in WRITABLE:
                assert asset.start <= hit.pixel < asset.end
            for origin in origins:
                check_write(debugger, origin)
                writes += origin.write is not None
    assert compared and writes
