"""The game's ramps, darkest first. The light comes from the upper left."""

from roms.art_kit import ramp

INK = "#1c1028"
FUR = ramp("#6a1c2c", "#a8341c", "#e0601c", "#f89030", "#ffc060")
CREAM = ramp("#8c6078", "#c8a098", "#f0d8b8", "#fffbe8")
TEAL = ramp("#102c58", "#14588c", "#1c94b0", "#48d0d0", "#b8fff0")
GOLD = ramp("#6c2c20", "#b05c18", "#e89c18", "#ffd840", "#fffcc0")
RED = ramp("#48102c", "#8c1838", "#d43040", "#ff7060", "#ffc0a0")
PLUM = ramp("#241440", "#48247c", "#7c3cb4", "#b86ce0", "#f0c0ff")
WOOD = ramp("#341c28", "#5c3028", "#8c5430", "#bc8444", "#e4b870")
STEEL = ramp("#282840", "#4c5474", "#8490ac", "#c0cce0", "#ffffff")

GRASS = ramp("#143c3c", "#1c6440", "#349040", "#68bc40", "#b0e058", "#e8f890")
EARTH = ramp("#281828", "#40242c", "#5c3430", "#7c4c38", "#a06c48", "#c89860")
SKY = ramp("#4878c8", "#68a0e0", "#98c8ec", "#c8e4ec", "#f4ecd0", steps=12)
CLOUD = ramp("#98b4e0", "#b8ccec", "#dce4f4", "#fffcf4")
PEAK = ramp("#7088c0", "#8098c8", "#94acd4", "#b0c4e0")
FOREST = ramp("#305c74", "#3c7080", "#4c8888", "#64a090", "#84b89c")
WATER = ramp("#183878", "#2058a8", "#3888d0", "#78c0f0", "#e0f8ff")

MOSS = ramp("#102440", "#144860", "#187880", "#30ac98", "#78e0b0", "#d0ffd8")
SLATE = ramp("#140c24", "#28203c", "#403458", "#5c4c78", "#847098", "#b4a0bc")
GLOOM = ramp("#08061a", "#100c28", "#181838", "#1c2848", "#203c58", "#285868", steps=10)
COLUMN = ramp("#0c0a20", "#14122c", "#1c1c3c", "#28284c", "#343860")
CRYSTAL = ramp("#141430", "#1c2450", "#283c70", "#38608c", "#6094b0")
LAVA = ramp("#701020", "#b82818", "#f06018", "#ffa828", "#fff0a0")
