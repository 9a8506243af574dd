"""`python -m tests.benchmarks [NAME ...]` prints a Markdown table of the benchmarks."""

import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.user_folders import use_private_folders

FIRST = ("cpu", "video", "blitter", "games", "machine", "start", "assembler", "commands", "api")
HEADING = "| Work | Koma-80 | Peer | Ratio | Target |\n| --- | --- | --- | --- | --- |"


def figure(value, unit):
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def cells(row):
    ours, peer, ratio, target = figure(row.ours, row.unit), "", "", ""
    if row.mebibytes:
        ours += f", {row.mebibytes:.0f} MiB"
    if row.peer is not None:
        peer = f"{row.peer_name}, {figure(row.peer, row.unit)}"
        ratio = figure(row.times_better_than(row.peer), "x").replace(" ", "")
    if goal := row.limit or row.target:
        target = f"{goal:.3g}x" if peer and not row.limit else figure(goal, row.unit)
        target += "" if row.met else " **missed**"
    return [row.work[0].upper() + row.work[1:], ours, peer, ratio, target]


def all_names():
    files = sorted(Path(__file__).parent.glob("bench_*.py"))
    return list(dict.fromkeys([*FIRST, *(path.stem.removeprefix("bench_") for path in files)]))


def print_rows(name):
    with TemporaryDirectory() as folder:  # the user's own cache and saves play no part
        use_private_folders(folder)
        os.environ["KOMA_CACHE"] = f"{folder}/cache"
        try:
            for row in import_module(f"tests.benchmarks.bench_{name}").rows():
                print("|", " | ".join(cells(row)), "|", flush=True)
        except pytest.skip.Exception as reason:
            sys.exit(f"The rest of bench_{name}.py is left out: {reason}.")


def run_apart(name):
    """In a process of its own, so that one peer's libraries and threads cannot slow the next."""
    command = [sys.executable, "-m", "tests.benchmarks", "--rows", name]
    result = subprocess.run(command, capture_output=True, text=True)
    for line in result.stdout.splitlines():
        if line.startswith("|"):  # the rest is the peers' chatter
            print(line, flush=True)
    if result.returncode:
        print(result.stderr, file=sys.stderr)
    return abs(result.returncode)


def main(names):
    if len(names) == 2 and names[0] == "--rows":
        return print_rows(names[1])
    print(HEADING, flush=True)
    return max(map(run_apart, names or all_names()))


sys.exit(main(sys.argv[1:]))
