"""States beside PyBoy, and two machines on two threads."""

import io
import time
from concurrent.futures import ThreadPoolExecutor

from console import Machine, Pad
from tests.benchmarks.harness import Row, seconds
from tests.benchmarks.pyboy_peer import minimal_pyboy


def rows():
    machine = Machine("spin")
    machine.run_frames(60)
    with minimal_pyboy() as peer:

        def peer_round_trip():
            file = io.BytesIO()
            peer.save_state(file)
            file.seek(0)
            peer.load_state(file)

        ours = seconds(lambda: machine.load_state(machine.save_state()), calls=50)
        theirs = seconds(peer_round_trip)
    yield Row("Save and load a state", "ms", ours * 1e3, "PyBoy", theirs * 1e3, target=100)

    def play(machine):
        picture = machine.render()
        for _ in range(1000):
            machine.run_frames(1, Pad.A)
            machine.render(out=picture)

    def frames_per_second(threads):
        machines = [Machine("shooter") for _ in range(threads)]
        for machine in machines:
            machine.play(machine.cart.origin / "replays/clear.replay", 1800)
        with ThreadPoolExecutor(threads) as pool:
            taken = seconds(lambda: list(pool.map(play, machines)), 1, 3, time.perf_counter)
        return threads * 1000 / taken

    two, one = frames_per_second(2), frames_per_second(1)
    yield Row("Two machines on two threads, drawn", "frames/s", two, "one", one, 1.8, True)
