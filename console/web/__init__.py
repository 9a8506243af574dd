"""The page that `koma export` fills in: the C core as WebAssembly, and a player round it."""
