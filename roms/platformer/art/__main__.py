"""`python -m roms.platformer.art` draws every picture and map again, over any edits."""

from pathlib import Path

from roms.art_kit import save_beside
from roms.platformer.art import backdrops, fox, things, title
from roms.platformer.art.layouts import CAVERN, MEADOW
from roms.platformer.art.levels import write_level

MAPS = Path(__file__).parents[1] / "maps"

save_beside(__file__, fox.hero, things.beetle, things.wasp, things.frog, title.logo, title.label)
save_beside(__file__, things.coin, things.sparkle, things.puff, things.heart, things.lift)
save_beside(__file__, things.arrow, title.digits)
save_beside(__file__, things.spring, things.sign, things.flag, things.goal)
save_beside(str(MAPS / "any"), backdrops.sky, backdrops.woods, backdrops.gloom, backdrops.columns)
for level in (MEADOW, CAVERN):
    write_level(MAPS, level)
