"""Redraws the pictures and maps: `python -m roms.adventure.art`. It overwrites them."""

from roms.adventure.art import creatures, people, things, title, world
from roms.art_kit import save_beside

save_beside(
    __file__,
    *(people.hero, people.keeper, creatures.slime, creatures.beetle, creatures.gloam),
    *(things.sword, things.key, things.hearts, things.shrine, things.sign, things.bars),
    *(things.puff, things.spark, things.ember, title.night, title.dawn, title.label),
)
world.write_maps()
