"""Redraws the pictures and maps: `python -m roms.shooter.art [SCRIPT ...]`.

It overwrites them, so leave out the script of any that you have changed by other means.
"""

import sys
from importlib import import_module
from pathlib import Path

from roms.art_kit import save

SCRIPTS = ("ship", "hud", "fire", "shoal", "hunters", "bosses", "backdrops", "terrain", "title")

for script in sys.argv[1:] or SCRIPTS:
    for name, picture in import_module(f"roms.shooter.art.{script}").pictures().items():
        save(picture, Path(__file__).parent / f"{name}.png")
