"""From an OBJ's materials, and what cart.toml says of them, to ramps of colours."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from asm.diagnostics import Diagnostic, did_you_mean
from cart.assets.entry import Entry
from cart.assets.imported import Ramp, Rgb
from cart.assets.models.obj import MAX_LIBRARIES, Face, Obj, ObjMaterial, read_mtl
from cart.assets.models.text import Line, plain_name
from cart.assets.models.textures import read_texture
from cart.assets.models.tints import (
    MAX_EXACT_TINTS,
    QUANTISED_TINTS,
    WHITE,
    multiplied,
    quantised,
    vertex_tints,
)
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
    surfaces = _surfaces(entry, obj, set(names) - {"", "default", *colours})
    shades, srgb = shades_of(entry), entry.flag("srgb")

    tints, textured, lost = _tints(entry, obj, surfaces, set(colours))
    looks = [
        (face.material, tint, n in textured)
        for n, (face, tint) in enumerate(zip(obj.faces, tints, strict=True))
    ]
    labels = {look: str(look) for look in looks}
    if len(labels) > MAX_MATERIALS:
        raise entry.error(f"the mesh has {len(labels)} materials; the limit is {MAX_MATERIALS}")
    is_tinted = any(tint != WHITE for tint in vertex_tints(obj))
    plain = ObjMaterial((1, 1, 1)) if is_tinted else ObjMaterial()

    materials = {}
    for (name, tint, is_textured), label in labels.items():
        surface = surfaces.get(name, plain)
        if is_textured:  # editors show the texture in place of Kd
            red, green, blue = (part / 255 if srgb else _linear(part / 255) for part in tint)
            surface, tint = replace(surface, diffuse=(red, green, blue)), WHITE
            if surface.has_emission_map and any(surface.emission):
                surface.emission = (0, 0, 0)  # it scales that map, and would wash out every face
                lost.append(f"the emission map of {name}")
        is_black = not (is_textured or any(surface.reflected))
        only_glows = any(surface.emission) and is_black and name not in colours
        count = 1 if name in unlit or only_glows else shades
        if name in colours:
            ramp = written_ramp(entry, "colours", colours[name], count)
            ramp = Ramp(ramp.colours[-1:]) if name in unlit else ramp
        elif name in surfaces or name in ("", "default"):
            ramp = ramp_to(_on_screen(surface, tint, srgb), count)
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
    help = "a face has one colour; give a material its own in `colours`"
    faces = [
        replace(face, material=labels[look]) for face, look in zip(obj.faces, looks, strict=True)
    ]
    return materials, faces, [entry.note(message, help=help)] if lost else []


def _surfaces(entry: Entry, obj: Obj, needed: set[str]) -> dict[str, ObjMaterial]:
    """A library may be missing, unless a material is then `needed` in vain."""
    named = {path: line for line in obj.libraries for path in _library_paths(entry, line)}
    if len(named) > MAX_LIBRARIES:
        raise obj.libraries[-1].error(f"the mesh has more than {MAX_LIBRARIES} material libraries")
    missing = [path for path in named if not entry.has_file(path)]
    paths = {entry.find(path)[0]: line for path, line in named.items() if path not in missing}
    if missing and entry.has_file(renamed := entry.path().with_suffix(".mtl")):
        paths = {entry.find(renamed)[0]: named[missing[0]]} | paths
    surfaces: dict[str, ObjMaterial] = {}
    for path, line in paths.items():
        with entry.named_at(line.place(1)):
            surfaces |= read_mtl(entry.read_text(path), str(path))
    if missing and needed - surfaces.keys():
        with entry.named_at(named[missing[0]].place(1)):
            entry.read(missing[0])
    return surfaces


def _library_paths(entry: Entry, line: Line) -> list[Path]:
    """The likeliest last. A name may hold spaces, so it ends at its .mtl."""
    folder, text = entry.path().parent, line.rest.replace("\\", "/").replace('"', "")
    names = re.split(r"(?<=\.mtl) ", text, maxsplit=MAX_LIBRARIES, flags=re.IGNORECASE)
    paths = []
    for name in reversed(names):
        beside = folder / name.rpartition("/")[2]  # if the path is one on the artist's computer
        paths.append(next(filter(entry.has_file, (folder / name, beside)), folder / name))
    return paths


def _tints(
    entry: Entry, obj: Obj, surfaces: dict[str, ObjMaterial], given: set[str]
) -> tuple[list[Rgb], set[int], list[str]]:
    """Each face's tint; the faces that have theirs from a texture; and what is lost."""
    tints, textured, lost = vertex_tints(obj), set(), []
    by_texture: dict[tuple[str, str], list[tuple[int, Line]]] = {}
    for n, face in enumerate(obj.faces):
        if face.material in given:
            tints[n] = WHITE
        elif face.material in surfaces and (line := surfaces[face.material].texture):
            by_texture.setdefault((line.file, line.rest), []).append((n, line))
    for users in by_texture.values():
        texture = read_texture(entry, users[0][1])
        for n, _ in users:
            face = obj.faces[n]
            if isinstance(texture, str) or not face.uvs:
                reason = texture if isinstance(texture, str) else "a face has no vt"
                lost.append(f"the texture of {face.material} ({reason})")
                continue
            colour, is_flat = texture.colour_of(face.uvs)
            tints[n] = multiplied(tints[n], colour)
            textured.add(n)
            lost += [f"the detail in the texture of {face.material}"] * (not is_flat)
    if len(set(tints)) > MAX_EXACT_TINTS:
        tints = quantised(tints)
        lost.append(f"more than {QUANTISED_TINTS} of its faces' colours")
    return tints, textured, lost


def _linear(part: float) -> float:
    """From sRGB."""
    return part / 12.92 if part <= 0.04045 else float(((part + 0.055) / 1.055) ** 2.4)


def _on_screen(surface: ObjMaterial, tint: Rgb, srgb: bool) -> Rgb:
    """Blender writes linear light, and shows it in sRGB. It writes vertex colours in sRGB."""
    light = (min(sum(parts), 1) for parts in zip(surface.reflected, surface.emission, strict=True))
    red, green, blue = (
        round(top * (c if srgb else 12.92 * c if c < 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055))
        for c, top in zip(light, tint, strict=True)
    )
    return red, green, blue
