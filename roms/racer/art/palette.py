"""The game's ramps: an island at sunset, with violet shadows and amber lights."""

from roms.art_kit import hue_ramp, ramp

INK = "#1c1030"
SKY = ramp("#ffe8a0", "#ffb868", "#f87c60", "#d0507c", "#8c3c90", "#503088", "#2c2468", steps=19)
CLOUD = ramp("#5c3080", "#8c3c84", "#c85078", "#f88068", "#ffc080", "#fff0c0")
HILL = ramp("#442868", "#5c3078", "#7c3c80", "#a84c7c", "#d86c74", "#f89870")
SEA = ramp("#202c70", "#243c84", "#285098", "#2c6ca8", "#3890b4", "#68c0c4", "#e0f4e0")
SAND = ramp("#8c5858", "#b87c60", "#d8a070", "#e8b87c", "#f8d498")
GRASS = ramp("#142c3c", "#1c4844", "#286448", "#38784c", "#4c8c4c", "#78a850", "#b8cc60", "#f0e888")
ROAD = ramp("#302844", "#403854", "#484060", "#544868", "#605470")
WHITE = ramp("#585080", "#8880a8", "#b8b0c8", "#e8dcdc", "#fff8e8")
TYRE = ramp("#1c1030", "#282040", "#383050", "#504868", "#787090")
BARK = ramp("#381c38", "#5c3040", "#884c44", "#b87450", "#e8a868")
RED = ramp("#501040", "#901848", "#d02840", "#f85038", "#ff9860", "#ffe0b0")
BLUE = ramp("#202068", "#2840b0", "#2870e8", "#40a8ff", "#90e0ff", "#f0ffff")
GOLD = ramp("#703038", "#b85c28", "#f09820", "#ffc830", "#ffec78", "#ffffe0")
MINT = ramp("#104050", "#107868", "#18b080", "#50e098", "#a8f8b0", "#f0ffe0")
PINK = hue_ramp("#f070b8", 5, dark=0.55)
FOX = hue_ramp("#f08030", 5, dark=0.55)

# The game turns these rings of colours. They are also in cart.toml, which keeps each in a row.
GLINTS = ramp("#244088", "#2c58a0", "#e89890", "#3868a8")
ARROWS = ramp("#e03820", "#ff8820", "#ffe040", "#fffff0")
