"""Wavefront OBJ and MTL, as Blender writes them: positions, faces, parts and diffuse colours."""

import re
from dataclasses import dataclass, field

from asm.diagnostics import Failure, Location, failure
from cart.assets.models.polygons import split_polygon
from cart.assets.models.text import Line, Vector, lines, plain_name
from cart.hardware import NAMES

MAX_VERTICES = NAMES["MAX_VERTICES"]
MAX_FACES = NAMES["MAX_FACES"]
MAX_CORNERS = 256
MAX_LIBRARIES = 64

# Statements that say nothing of a flat-coloured surface.
_IGNORED = {"vt", "vn", "vp", "s", "l", "p", "mg", "usemap", "maplib"}
_INDEX = re.compile(r"(-?[0-9]{1,9})(/-?[0-9]*){0,2}")


@dataclass(frozen=True, slots=True)
class Face:
    """A triangle, or a convex quadrilateral, anticlockwise from outside."""

    corners: tuple[int, ...]
    material: str


@dataclass
class Obj:
    vertices: list[Vector] = field(default_factory=list)
    # For each vertex, the `o` and `g` names that may say which joint moves it, likeliest first.
    parts: list[dict[str, None]] = field(default_factory=list)
    faces: list[Face] = field(default_factory=list)
    # The line that first gives each, for errors.
    materials: dict[str, Line] = field(default_factory=dict)
    part_lines: dict[str, Line] = field(default_factory=dict)
    libraries: list[Line] = field(default_factory=list)
    colours: dict[int, Vector] = field(default_factory=dict)  # of the vertices that have one


@dataclass(slots=True)
class Surface:
    """What a material library says of one material."""

    diffuse: Vector = (0.8, 0.8, 0.8)
    opacity: float = 1.0
    emission: Vector = (0, 0, 0)
    has_texture: bool = False


def read_obj(text: str, file: str) -> Obj:
    obj = Obj()
    material = ""
    names = {"o": "", "g": ""}
    parts: list[str] = []
    # Some exporters name a part after its vertices, so those that follow a face may be the next's.
    heading: list[str] = []
    # Blender writes no usemtl for an object without a material, which would then take the last's.
    from_blender = text.startswith("# Blender")
    for line in lines(text, file):
        keyword = line.keyword
        if keyword == "v":
            line.expect(4, 8, "v X Y Z")
            if len(obj.vertices) == MAX_VERTICES:
                raise _too_many(line, MAX_VERTICES, "vertices")
            obj.vertices.append(line.vector(1))
            obj.parts.append(dict.fromkeys(heading))
            if len(line.words) > 6:
                colour = obj.colours[len(obj.vertices) - 1] = line.vector(4)
                if not all(0 <= part <= 255 for part in colour):
                    raise line.error("each part of a colour must be from 0 to 1, or to 255", 4)
            material = "" if from_blender else material
        elif keyword == "f":
            _add_face(obj, line, material, parts)
            heading = []
        elif keyword in names:
            names["g"] = ""
            names[keyword] = plain_name(line.rest)
            obj.part_lines.setdefault(names[keyword], line)
            heading = parts = [name for name in (names["g"], names["o"]) if name]
        elif keyword == "usemtl":
            material = "" if line.rest in ("(null)", "None") else plain_name(line.rest)
            obj.materials.setdefault(material, line)
        elif keyword == "mtllib":
            line.expect(2, len(line.words), "mtllib FILE")
            if len(obj.libraries) == MAX_LIBRARIES:
                raise line.error(f"the mesh has more than {MAX_LIBRARIES} material libraries")
            obj.libraries.append(line)
        elif keyword not in _IGNORED:
            help = "export a Wavefront .obj of polygons, with curves turned into meshes"
            raise line.error(f"unknown statement {line.words[0][:40]}", help=help)
    if not obj.faces:
        raise failure("the mesh has no faces", Location(file))
    return obj


def _add_face(obj: Obj, line: Line, material: str, parts: list[str]) -> None:
    line.expect(4, MAX_CORNERS + 1, f"a face of 3 to {MAX_CORNERS} corners")
    corners = [_vertex_number(line, n, len(obj.vertices)) for n in range(1, len(line.words))]
    for corner in corners:
        obj.parts[corner] |= dict.fromkeys(parts)
    for piece in split_polygon([obj.vertices[corner] for corner in corners]):
        obj.faces.append(Face(tuple(corners[n] for n in piece), material))
    if len(obj.faces) > MAX_FACES:
        raise _too_many(line, MAX_FACES, "faces")


def _vertex_number(line: Line, word: int, count: int) -> int:
    found = _INDEX.fullmatch(line.words[word])
    if not found:
        raise line.error(f"{line.words[word][:40]} is not a vertex number", word)
    number = int(found[1])
    if not 0 < abs(number) <= count:
        raise line.error(f"there is no vertex {number}: {count} come before this line", word)
    return number - 1 if number > 0 else count + number


def _too_many(line: Line, limit: int, what: str) -> Failure:
    help = "simplify the model, or split it into several meshes"
    return line.error(f"the mesh has more than {limit:,} {what}", help=help)


def read_mtl(text: str, file: str) -> dict[str, Surface]:
    surfaces: dict[str, Surface] = {}
    surface = None
    for line in lines(text, file):
        if line.keyword == "newmtl":
            if plain_name(line.rest) in surfaces:
                help = "case and punctuation do not tell names apart; rename one"
                raise line.error(f"there is already a material {line.rest}", 1, help=help)
            surface = surfaces[plain_name(line.rest)] = Surface()
        elif line.keyword not in ("kd", "d", "ke", "map_kd"):
            continue
        elif surface is None:
            raise line.error(f"{line.words[0]} comes before any newmtl")
        elif line.keyword == "map_kd":
            surface.has_texture = True
        elif line.keyword == "ke":
            surface.emission = line.vector(1)
            if min(surface.emission) < 0:
                raise line.error("no part of a colour may be negative", 1)
        elif line.keyword == "d":
            line.expect(2, 2, "d OPACITY")
            surface.opacity = line.real(1)
        else:
            grey = len(line.words) == 2
            if not grey:
                line.expect(4, 4, "Kd RED GREEN BLUE")
            surface.diffuse = (line.real(1),) * 3 if grey else line.vector(1)
            if not all(0 <= part <= 1 for part in surface.diffuse):
                raise line.error("each part of a colour must be from 0 to 1", 1)
    return surfaces
