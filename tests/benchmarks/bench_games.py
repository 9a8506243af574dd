"""The games in play, a frame to a call from Python. The peer is PyBoy on a minimal ROM."""

from functools import partial

from console import Machine
from console.replay.format import read_replay
from tests.benchmarks.carts import games, longest_replay
from tests.benchmarks.harness import Row, seconds
from tests.benchmarks.pyboy_peer import minimal_pyboy


def frames_a_second(folder, drawn, rounds=3):
    machine, replay = Machine(folder), read_replay(longest_replay(folder))
    pads = [replay.inputs(frame) for frame in range(replay.last_frame)]
    power_on, picture = machine.save_state(), machine.render()

    def play():
        machine.load_state(power_on)
        for inputs in pads:
            machine.run_frames(1, *inputs)
            if drawn:
                machine.render(out=picture)
                _ = machine.audio

    return len(pads) / seconds(play, rounds=rounds)


def peer_frames_a_second(drawn, **options):
    with minimal_pyboy(**options) as peer:
        return 1 / seconds(partial(peer.tick, 1, drawn, drawn), calls=3000, rounds=5)


def rows():
    others = games()
    shooter = others.pop("shooter")
    drawn, undrawn = frames_a_second(shooter, True), frames_a_second(shooter, False)
    # Undrawn, both keep their sound chips running and make no samples. PyBoy can also drop its.
    for work, ours, peer, target in (
        ("The whole shooter, drawn with sound", drawn, peer_frames_a_second(True), 1.3),
        ("The whole shooter, undrawn", undrawn, peer_frames_a_second(False), 1.5),
        (
            "the same, beside PyBoy with no sound chip",
            undrawn,
            peer_frames_a_second(False, sound_emulated=False),
            None,
        ),
    ):
        yield Row(work, "frames/s", ours, "PyBoy", peer, target, higher_is_better=True)
    for name, folder in others.items():
        yield Row(f"`{name}`, drawn with sound", "frames/s", frames_a_second(folder, True, 1))
