"""The tables that cart.toml may hold, and the importer of each."""

from collections.abc import Callable
from importlib import import_module

from cart.assets.audio import TUNE_SUFFIXES
from cart.assets.entry import Entry
from cart.assets.imported import Imported

# Named rather than imported, so that a build loads only the libraries that its assets need.
KINDS = {
    "palettes": "cart.assets.images.palettes:import_palette",
    "colours": "cart.assets.images.palettes:import_colour",
    "sprites": "cart.assets.images.sprites:import_sprite",
    "animations": "cart.assets.images.animations:import_animation",
    "bitmaps": "cart.assets.images.bitmaps:import_bitmap",
    "tiles": "cart.assets.images.tiles:import_tiles",
    "fonts": "cart.assets.images.fonts:import_font",
    "maps": "cart.assets.maps.importers:import_map",
    "data": "cart.assets.raw:import_data",
    "music": "cart.assets.audio.importers:import_music",
    "effects": "cart.assets.audio.importers:import_effect",
    "samples": "cart.assets.audio.importers:import_sample",
    "meshes": "cart.assets.models.importers:import_mesh",
    "skeletons": "cart.assets.models.importers:import_skeleton",
    "figures": "cart.assets.models.importers:import_figure",
    "motions": "cart.assets.models.importers:import_motion",
    "ramps": "cart.assets.models.importers:import_ramp",
}

SOUND_KINDS = ("music", "effects", "samples")
_PICTURES = ("sprites", "animations", "bitmaps", "tiles", "fonts", "palettes")
# The tables that take a file with each ending, the likeliest first. [data] takes any.
TABLES_OF_SUFFIX = {
    **dict.fromkeys((".png", ".gif", ".jpg", ".jpeg", ".bmp", ".webp"), _PICTURES),
    **dict.fromkeys((".ase", ".aseprite"), _PICTURES),
    **dict.fromkeys((".gpl", ".hex", ".pal"), ("palettes",)),
    **dict.fromkeys((".tmx", ".tmj"), ("maps",)),
    **dict.fromkeys(TUNE_SUFFIXES, ("music", "effects")),
    **dict.fromkeys(
        (".wav", ".aif", ".aiff", ".flac", ".mp3", ".ogg", ".oga", ".opus"), ("samples",)
    ),
    ".obj": ("meshes", "figures"),
}
REMEDY_OF_SUFFIX = {
    **dict.fromkeys((".m4a", ".aac", ".wma"), "export it as a WAV, for [samples]"),
    **dict.fromkeys((".mod", ".xm", ".it", ".s3m"), "export it as MIDI, for [music]"),
    **dict.fromkeys((".xcf", ".kra", ".svg", ".piskel"), "export it as a PNG"),
    **dict.fromkeys((".blend", ".fbx", ".glb", ".gltf", ".stl"), "export it as Wavefront OBJ"),
}


def check_suffix(entry: Entry) -> None:
    """Catch a line put under the wrong table, and a file in an editor's own format."""
    if entry.kind == "data" or not isinstance(entry.table.get("file"), str):
        return
    suffix = entry.path().suffix.lower()
    tables = TABLES_OF_SUFFIX.get(suffix, (entry.kind,))
    if suffix in REMEDY_OF_SUFFIX or entry.kind not in tables:
        help = REMEDY_OF_SUFFIX.get(suffix) or f"move this line under [{tables[0]}]"
        raise entry.error(f"[{entry.kind}] takes no {suffix} files", "file", help=help)


def importer(kind: str) -> Callable[[Entry], Imported]:
    module, function = KINDS[kind].split(":")
    found: Callable[[Entry], Imported] = getattr(import_module(module), function)

    def placing_errors(entry: Entry) -> Imported:
        with entry.named_at():
            return found(entry)

    return placing_errors
