"""`python -m tests.benchmarks [NAME ...]` prints a Markdown table of the benchmarks."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path


def figure(value, unit):
    return f"{value:,.0f} {unit}" if value >= 1000 else f"{value:.3g} {unit}"


def cells(row):
    peer = ratio = target = ""
    if row.peer is not None:
        peer = f"{row.peer_name}, {figure(row.peer, row.unit)}"
        ratio = figure(row.times_better_than(row.peer), "x").replace(" ", "")
    if row.target is not None:
        target = f"{row.target:g}x" if peer else figure(row.target, row.unit)
        target += "" if row.met else " **missed**"
    return [row.work, figure(row.ours, row.unit), peer, ratio, target]


def main(names):
    if len(names) == 2 and names[0] == "--rows":
        for row in import_module(f"tests.benchmarks.bench_{names[1]}").rows():
            print("|", " | ".join(cells(row)), "|", flush=True)
        return 0
    files = sorted(Path(__file__).parent.glob("bench_*.py"))
    print("| Work | Koma-80 | Peer | Ratio | Target |\n| --- | --- | --- | --- | --- |", flush=True)
    # A process each, so that one peer's libraries and threads cannot slow the next.
    return max(
        subprocess.run([sys.executable, "-m", "tests.benchmarks", "--rows", name]).returncode
        for name in names or [path.stem.removeprefix("bench_") for path in files]
    )


sys.exit(main(sys.argv[1:]))
