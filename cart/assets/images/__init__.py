"""Pictures, and the sprites, tiles, fonts and palettes that are made from them."""
