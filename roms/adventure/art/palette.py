"""The game's ramps, darkest first. The light comes from the upper left."""

from roms.art_kit import hex_ramp

INK = "#140c20"
GRASS = hex_ramp("16302e 204a38 2e6240 3c7646 528c4c 78a85a")
LEAF = hex_ramp("0c1c24 123430 1a4e3a 2a6c42 4a9048 86b858")
EARTH = hex_ramp("34242c 584038 7c5c44 987850 b09460 ccb47c")
WATER = hex_ramp("14244c 1a3868 205084 2c6c9c 58a0c0 b0e0e8")
STONE = hex_ramp("1c1c34 343850 50586c 707c88 98a4a4 ccd0c0")
VAULT = hex_ramp("0e0a1c 1c1834 2a2848 3a3a5c 525678 787e9c")
WOOD = hex_ramp("281820 482828 6c4030 94603c bc8850 e0b878")
RED = hex_ramp("380c2c 701830 b02838 e04c40 f88858 ffd0a0")
GOLD = hex_ramp("48241c 844818 c07c20 ecb030 fce068 fffcd0")
STEEL = hex_ramp("242c54 485888 7890b8 acc4e0 dcecf8 ffffff")
JELLY = hex_ramp("281858 482890 7040c8 a068e8 d0a0f8 f8e8ff")
FIRE = hex_ramp("581830 b03028 f06820 ffb030 fff088 ffffff")
SPIRIT = hex_ramp("182860 2058b0 28a0e0 68e0f0 c0fff8 ffffff")
PLASTER = hex_ramp("483c50 786870 a89488 ccb8a0 e8dcc0 fcf4e0")
