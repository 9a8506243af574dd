"""`python -m tests.benchmarks.explore_targets [NAME ...]` times `koma explore` on its targets.

Each starts from nothing, on every core. They are too slow for `make bench`.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

CARTS = Path(__file__).parents[1] / "console" / "testing" / "explore"
TARGETS = {
    **{
        path.stem: (path, 60, "--until", "won")
        for path in sorted(CARTS.glob("*/*.asm"))
        if path.stem != "faulty"
    },
    "adventure": ("adventure", 300, "--until", "scene_running == ending"),
    "platformer": ("platformer", 300, "--until", "scene_running == ending"),
    "shooter": (
        *("shooter", 600, "--until", "VIDEO_PALETTE_1 == palette_ending"),
        *("--maximise", "score"),
    ),
}


def main(names):
    for name in names or TARGETS:
        cart, seconds, *options = TARGETS[name]
        with TemporaryDirectory() as folder:
            command = [sys.executable, "-m", "console.cli", "explore", str(cart), "--fresh"]
            command += ["--seconds", str(seconds), "-o", folder, *options]
            output = subprocess.run(command, capture_output=True, text=True).stdout
            is_reached = Path(folder, "until.replay").exists()
        print(f"{name}: {'reached' if is_reached else 'missed'}, {output.splitlines()[-1]}")
        for line in output.splitlines():
            if "error:" in line:
                print(f"    {line}")


if __name__ == "__main__":
    main(sys.argv[1:])
