"""`python -m console.packaging.wheels [TAG ...]` writes a wheel for each platform to dist/."""

import os
import sys
from pathlib import Path

from console.core.codegen.library import PLATFORMS
from console.packaging.backend import build_wheel

if __name__ == "__main__":
    os.environ.setdefault("KOMA_CACHE", "build/cache")  # so the games are built once for all
    for platform in sys.argv[1:] or PLATFORMS:
        print(Path("dist", build_wheel("dist", {"platform": platform})), flush=True)
