"""From an OBJ's materials, and what cart.toml says of them, to ramps of colours."""

from dataclasses import dataclass, replace

from asm.diagnostics import Diagnostic, did_you_mean
from cart.assets.entry import Entry
from cart.assets.imported import Ramp, Rgb
from cart.assets.models.obj import Face, Obj, Surface, read_mtl
from cart.assets.models.text import plain_name
from cart.assets.models.tints import MAX_TINTS, WHITE, face_tints
from cart.hardware import NAMES

KEYS = ("colours", "shades", "srgb", "swap", "decal", "unlit", "two_sided", "palette")
MAX_SHADES = 16
MAX_MATERIALS = 255
SLOTS = 4
DEFAULT_SHADES = 6
# The deepest shade is richer by this power, keeps this much of its red, green and blue, and gains
# a little of the sky.
SHADE_POWER = 1.35
SHADE_KEEPS = (0.42, 0.42, 0.48)
SHADE_GAINS = (2, 4, 16)


@dataclass(frozen=True, slots=True)
class Material:
    ramp: Ramp
    slot: int
    flags: int


def ramp_to(colour: Rgb, shades: int) -> Ramp:
    """From a cool dark up to the colour itself."""
    colours = []
    for shade in range(shades):
        dark = (shades - 1 - shade) / max(shades - 1, 1)
        red, green, blue = (
            round(part + (255 * (part / 255) ** SHADE_POWER * keeps + gains - part) * dark)
            for part, keeps, gains in zip(colour, SHADE_KEEPS, SHADE_GAINS, strict=True)
        )
        colours.append((red, green, blue))
    return Ramp(tuple(colours))


def shades_of(entry: Entry) -> int:
    return entry.integer("shades", 1, MAX_SHADES, DEFAULT_SHADES)


def written_ramp(entry: Entry, key: str, value: object, shades: int) -> Ramp:
    """One colour to make a ramp up to, or the whole ramp as a list."""
    if isinstance(value, str):
        return ramp_to(entry.rgb(value, key), shades)
    if not isinstance(value, list) or not 1 <= len(value) <= MAX_SHADES:
        raise entry.error(f"give a colour, or a list of 1 to {MAX_SHADES} from dark to light", key)
    return Ramp(tuple(entry.rgb(str(text), key) for text in value))


def known_name(entry: Entry, key: str, text: str, names: list[str], what: str) -> str:
    if (name := plain_name(text)) not in names:
        help = did_you_mean(name, names) or f"it has {', '.join(filter(None, names)) or 'none'}"
        raise entry.error(f"{what} {text}", key, help=help)
    return name


def read_materials(
    entry: Entry, obj: Obj
) -> tuple[dict[str, Material], list[Face], list[Diagnostic]]:
    """Those in use, in order; the faces, which name them; and notes of colour that is lost.

    Each tint of a material is a material of its own.
    """
    names = list(dict.fromkeys(face.material for face in obj.faces))

    def material(key: str, text: str) -> str:
        return known_name(entry, key, text, names, f"{entry.shown()} has no material")

    def listed(key: str) -> list[str]:
        if entry.table.get(key) is True and key != "swap":
            return names
        return [material(key, text) if text else "-" for text in entry.texts(key, [])]

    swap, decal, unlit, two_sided = map(listed, ("swap", "decal", "unlit", "two_sided"))
    if len(swap) > SLOTS:
        raise entry.error(f"an instance can swap at most {SLOTS} ramps", "swap")
    table = entry.value("colours", {}, (dict,), 'a table such as { shirt = "#c02020" }')
    colours = {material("colours", text): value for text, value in table.items()}
    surfaces = _surfaces(entry, obj)
    shades, srgb = shades_of(entry), entry.flag("srgb")

    tints, reduced = face_tints(obj)
    looks = [
        (face.material, WHITE if face.material in colours else tint)
        for face, tint in zip(obj.faces, tints, strict=True)
    ]
    labels = {look: str(look) for look in looks}
    if len(labels) > MAX_MATERIALS:
        raise entry.error(f"the mesh has {len(labels)} materials; the limit is {MAX_MATERIALS}")
    is_tinted = any(tint != WHITE for tint in tints)
    plain = Surface((1, 1, 1)) if is_tinted else Surface()

    materials, lost = {}, []
    for (name, tint), label in labels.items():
        surface = surfaces.get(name, plain)
        only_glows = any(surface.emission) and not any(surface.diffuse) and name not in colours
        count = 1 if name in unlit or only_glows else shades
        if name in colours:
            ramp = written_ramp(entry, "colours", colours[name], count)
        elif name in surfaces or not name:
            ramp = ramp_to(_on_screen(surface, tint, srgb), count)
            lost += [f"more than {MAX_TINTS} of its vertex colours"] * reduced
            lost += [f"the texture of {name}"] * surface.has_texture
        else:
            help = did_you_mean(name, surfaces) or "export materials too, or give it in `colours`"
            raise obj.materials[name].error(f"no material library defines {name}", 1, help=help)
        flags = (
            NAMES["MODEL_MATERIAL_MESH"] * (surface.opacity < 1)
            | NAMES["MODEL_MATERIAL_DECAL"] * (name in decal)
            | NAMES["MODEL_MATERIAL_TWO_SIDED"] * (name in two_sided)
        )
        materials[label] = Material(ramp, swap.index(name) + 1 if name in swap else 0, flags)
    message = f"{entry.shown()} is stored without {', '.join(dict.fromkeys(lost))}"
    help = "give each material a plain base colour, or one in `colours`"
    faces = [
        replace(face, material=labels[look]) for face, look in zip(obj.faces, looks, strict=True)
    ]
    return materials, faces, [entry.note(message, help=help)] if lost else []


def _surfaces(entry: Entry, obj: Obj) -> dict[str, Surface]:
    surfaces: dict[str, Surface] = {}
    names = dict.fromkeys(line.rest.replace("\\", "/") for line in obj.libraries)
    for path in dict.fromkeys(entry.find(entry.path().parent / name)[0] for name in names):
        surfaces |= read_mtl(entry.read_text(path), str(path))
    return surfaces


def _on_screen(surface: Surface, tint: Rgb, srgb: bool) -> Rgb:
    """Blender writes linear light, and shows it in sRGB. It writes vertex colours in sRGB."""
    light = (min(sum(parts), 1) for parts in zip(surface.diffuse, surface.emission, strict=True))
    red, green, blue = (
        round(top * (c if srgb else 12.92 * c if c < 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055))
        for c, top in zip(light, tint, strict=True)
    )
    return red, green, blue
