"""The assembler beside pyz80. Each cold figure comes from a new process, with no cache warm."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.assembler_sources import varied
from tests.benchmarks.harness import Row, koma_cost

LINES = 20_000

# Each prints the CPU time of the assembly alone, without start-up or imports.
OURS = """
import sys, time
from pathlib import Path
from asm.assembler import assemble
start = time.thread_time()
Path(sys.argv[2]).write_bytes(assemble(Path(sys.argv[1])).image)
print(time.thread_time() - start)
"""
PYZ80 = """
import importlib.util, sys, time
code = importlib.util.find_spec("pyz80.pyz80").loader.get_code("pyz80.pyz80")
sys.argv[1:] = ["--obj", sys.argv[2], sys.argv[1]]
start = time.thread_time()
exec(code, {"__name__": "pyz80.pyz80"})
print(time.thread_time() - start)
"""


def lines_a_second(script, source, output, rounds):
    command = [sys.executable, "-c", script, str(source), str(output)]
    times = [float(subprocess.check_output(command).split()[-1]) for _ in range(rounds)]
    return source.read_text().count("\n") / min(times)


def rows():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source, ours_output, peer_output = (folder / n for n in ("a.asm", "ours.bin", "peer.bin"))
        source.write_text(varied(LINES))
        ours = lines_a_second(OURS, source, ours_output, 5)
        peer = lines_a_second(PYZ80, source, peer_output, 3)
        assert ours_output.read_bytes() == peer_output.read_bytes()
        yield Row(f"Assembling {LINES:,} lines", "lines/s", ours, "pyz80", peer, 5, True)

        source.write_text(varied(LINES * 10))
        large = lines_a_second(OURS, source, ours_output, 2)
        yield Row(f"Assembling {LINES * 10:,} lines", "lines/s", large)
        yield koma_cost("asm", source, "-o", ours_output, rounds=1).row("the same, by `koma asm`")
