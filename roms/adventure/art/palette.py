"""The game's ramps, darkest first. The light comes from the upper left."""

from roms.art_kit import Ramp, ramp


def colours(text: str) -> Ramp:
    return ramp(*(f"#{colour}" for colour in text.split()))


INK = "#140c20"
GRASS = colours("16302e 204a38 2e6240 3c7646 528c4c 78a85a")
LEAF = colours("0c1c24 123430 1a4e3a 2a6c42 4a9048 86b858")
EARTH = colours("34242c 584038 7c5c44 987850 b09460 ccb47c")
WATER = colours("14244c 1a3868 205084 2c6c9c 58a0c0 b0e0e8")
STONE = colours("1c1c34 343850 50586c 707c88 98a4a4 ccd0c0")
VAULT = colours("0e0a1c 1c1834 2a2848 3a3a5c 525678 787e9c")
WOOD = colours("281820 482828 6c4030 94603c bc8850 e0b878")
RED = colours("380c2c 701830 b02838 e04c40 f88858 ffd0a0")
GOLD = colours("48241c 844818 c07c20 ecb030 fce068 fffcd0")
STEEL = colours("242c54 485888 7890b8 acc4e0 dcecf8 ffffff")
JELLY = colours("281858 482890 7040c8 a068e8 d0a0f8 f8e8ff")
FIRE = colours("581830 b03028 f06820 ffb030 fff088 ffffff")
SPIRIT = colours("182860 2058b0 28a0e0 68e0f0 c0fff8 ffffff")
PLASTER = colours("483c50 786870 a89488 ccb8a0 e8dcc0 fcf4e0")
