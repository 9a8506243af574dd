"""The ramps that the game's sprites share."""

from roms.art_kit import ramp

INK = "#100820"
GOLD = ramp("#58203c", "#b04828", "#f09028", "#ffd058", "#fff8c8", steps=7)
LIME = ramp("#145040", "#30a848", "#a0f048", "#f0ffa0", "#ffffff", steps=6)
RED = ramp("#38103c", "#901c48", "#e03848", "#ff8060", "#ffd8b0", steps=7)
PLUM = ramp("#24144c", "#58288c", "#a040c0", "#e878d8", "#ffd0f0", steps=7)
JADE = ramp("#102c48", "#146870", "#30b090", "#90e8b8", "#f0ffe0", steps=7)
ICE = ramp("#1c1c60", "#2850b0", "#40a0e8", "#a0e8ff", "#ffffff", steps=7)
BONE = ramp("#3c2c58", "#806c90", "#c8b0b0", "#f0e0d0", "#ffffff", steps=6)
SLATE = ramp("#100820", "#241c44", "#403868", "#686090", "#a8a0c8", steps=7)
