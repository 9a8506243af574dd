"""The shooter in play beside PyBoy with its default settings, a frame to a call from Python."""

from console import Machine
from console.replay import read_replay
from tests.benchmarks.harness import Row, seconds
from tests.benchmarks.pyboy_peer import minimal_pyboy

PEER_FRAMES = 3000


def rows():
    machine = Machine("shooter")
    replay = read_replay(machine.cart.origin / "replays" / "clear.replay")
    pads = [replay.pads(frame)[0] for frame in range(replay.last_frame)]
    power_on, picture = machine.save_state(), machine.render()

    def undrawn():
        machine.load_state(power_on)
        for buttons in pads:
            machine.run_frames(1, buttons)

    def drawn():
        machine.load_state(power_on)
        for buttons in pads:
            machine.run_frames(1, buttons)
            machine.render(out=picture)
            _ = machine.audio

    for work, play, draws, target in (
        ("The whole shooter, drawn with sound", drawn, True, 1),
        ("The whole shooter, undrawn", undrawn, False, 1.5),
    ):
        ours = len(pads) / seconds(play, rounds=3)
        with minimal_pyboy() as peer:
            theirs = 1 / seconds(lambda on=draws, peer=peer: peer.tick(1, on, on), PEER_FRAMES, 3)
        yield Row(work, "frames/s", ours, "PyBoy", theirs, target, higher_is_better=True)
