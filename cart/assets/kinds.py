"""The tables that cart.toml may hold, and the importer of each."""

from collections.abc import Callable
from importlib import import_module

from cart.assets.entry import Entry
from cart.assets.imported import Imported

# Named rather than imported, so that a build loads only the libraries that its assets need.
KINDS = {
    "palettes": "cart.assets.palettes:import_palette",
    "colors": "cart.assets.palettes:import_color",
    "sprites": "cart.assets.sprites:import_sprite",
    "animations": "cart.assets.animations:import_animation",
    "bitmaps": "cart.assets.bitmaps:import_bitmap",
    "tiles": "cart.assets.tiles:import_tiles",
    "fonts": "cart.assets.fonts:import_font",
    "maps": "cart.assets.maps:import_map",
    "data": "cart.assets.raw:import_data",
    "music": "cart.audio.importers:import_music",
    "effects": "cart.audio.importers:import_effect",
    "samples": "cart.audio.importers:import_sample",
    "meshes": "cart.models.importers:import_mesh",
    "skeletons": "cart.models.importers:import_skeleton",
    "figures": "cart.models.importers:import_figure",
    "motions": "cart.models.importers:import_motion",
    "ramps": "cart.models.importers:import_ramp",
}


def importer(kind: str) -> Callable[[Entry], Imported]:
    module, function = KINDS[kind].split(":")
    found: Callable[[Entry], Imported] = getattr(import_module(module), function)
    return found
