"""Wavefront OBJ and MTL, as far as flat colours need: positions, faces, parts and materials.

The libraries that read them open other files by themselves, and name no line in their errors.
"""

import re
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from asm.diagnostics import Failure, Location, failure
from cart.assets.models.polygons import split_polygon
from cart.assets.models.text import LARGEST, NUMBER, Line, Vector, plain_name, wavefront_lines
from cart.hardware import NAMES

MAX_VERTICES = NAMES["MAX_VERTICES"]
MAX_FACES = NAMES["MAX_FACES"]
MAX_CORNERS = 256
MAX_LIBRARIES = 64

# Statements that say nothing of a flat-coloured surface.
_IGNORED = {"vn", "vp", "s", "l", "p", "mg", "usemap", "maplib"}
_INDEX = re.compile(r"(-?[0-9]{1,9})(?:/(-?[0-9]{0,9})(?:/-?[0-9]*)?)?")

Uv: TypeAlias = tuple[float, float]  # a place in a texture


@dataclass(frozen=True, slots=True)
class Face:
    """A triangle, or a convex quadrilateral, anticlockwise from outside."""

    corners: tuple[int, ...]
    material: str
    uvs: tuple[Uv, ...] = ()  # one for each corner, or none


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
class ObjMaterial:
    """What a material library says of one material."""

    diffuse: Vector | None = None
    opacity: float = 1.0
    emission: Vector = (0, 0, 0)
    texture: Line | None = None
    has_emission_map: bool = False

    @property
    def reflected(self) -> Vector:
        """With no Kd it is light grey, or black if it glows."""
        return self.diffuse or ((0, 0, 0) if any(self.emission) else (0.8, 0.8, 0.8))


def read_obj(text: str, file: str) -> Obj:
    reader = _Reader(from_blender=text.startswith("# Blender"))
    for line in wavefront_lines(text, file):
        reader.statement(line)
    if not reader.obj.faces:
        raise failure("the mesh has no faces", Location(file))
    if len(reader.obj.vertices) <= MAX_VERTICES:
        return reader.obj
    if len((welded := _welded(reader.obj)).vertices) > MAX_VERTICES:
        raise _too_many(Location(file), MAX_VERTICES, "vertices")
    return welded


class _Reader:
    def __init__(self, from_blender: bool) -> None:
        self.obj = Obj()
        self.from_blender = from_blender
        self.material = ""
        self.names = {"o": "", "g": ""}
        self.parts: list[str] = []
        # Some exporters name a part after its vertices, so those after a face may be the next's.
        self.heading: list[str] = []
        self.uvs: list[Uv | None] = []
        self.positions: set[Vector] = set()
        self.identities: list[int] = []  # for each vertex, the number of the first just like it
        self.firsts: dict[object, int] = {}
        self.outlines: set[object] = set()  # of the faces so far

    def statement(self, line: Line) -> None:
        obj, names, keyword = self.obj, self.names, line.keyword
        if keyword == "v":
            self.vertex(line)
        elif keyword == "vt":
            self.uvs.append(_uv(line))
        elif keyword == "f":
            self.face(line)
        elif keyword in names:
            names["g"] = ""
            names[keyword] = plain_name(line.rest)
            obj.part_lines.setdefault(names[keyword], line)
            self.heading = self.parts = [name for name in (names["g"], names["o"]) if name]
        elif keyword == "usemtl":
            self.material = "" if line.rest in ("(null)", "None") else plain_name(line.rest)
            obj.materials.setdefault(self.material, line)
        elif keyword == "mtllib":
            obj.libraries += [line] * bool(line.rest)
            if len(obj.libraries) > MAX_LIBRARIES:
                raise line.error(f"the mesh has more than {MAX_LIBRARIES} material libraries")
        elif keyword not in _IGNORED:
            help = "export a Wavefront .obj of polygons, with curves turned into meshes"
            raise line.error(f"unknown statement {line.words[0][:40]}", help=help)

    def vertex(self, line: Line) -> None:
        line.expect(4, 8, "v X Y Z")
        obj, number, position = self.obj, len(self.obj.vertices), line.vector(1)
        self.positions.add(position)
        if len(self.positions) > MAX_VERTICES:
            raise _too_many(line.place(0), MAX_VERTICES, "vertices")
        obj.vertices.append(position)
        obj.parts.append(dict.fromkeys(self.heading))
        if len(line.words) > 6:
            colour = obj.colours[number] = line.vector(4)
            if not all(0 <= part <= 255 for part in colour):
                raise line.error("each part of a colour must be from 0 to 1, or to 255", 4)
        self.identities.append(self.firsts.setdefault(_identity(obj, number), number))
        # Blender writes no usemtl for an object without a material, which would take the last's.
        self.material = "" if self.from_blender else self.material

    def face(self, line: Line) -> None:
        line.expect(4, MAX_CORNERS + 1, f"a face of 3 to {MAX_CORNERS} corners")
        obj, self.heading = self.obj, []
        corners = [_vertex_number(line, n, len(obj.vertices)) for n in range(1, len(line.words))]
        for corner in corners:
            obj.parts[corner] |= dict.fromkeys(self.parts)
        ring = [self.identities[corner] for corner in corners]
        start = ring.index(min(ring))
        if (outline := (self.material, *ring[start:], *ring[:start])) in self.outlines:
            return  # listed twice; but one that runs the other way round is the back
        self.outlines.add(outline)
        uvs = [uv for word in line.words[1:] if (uv := self.uv_of(word))]
        for piece in split_polygon([obj.vertices[corner] for corner in corners]):
            own = tuple(uvs[n] for n in piece) if len(uvs) == len(corners) else ()
            obj.faces.append(Face(tuple(corners[n] for n in piece), self.material, own))
        if len(obj.faces) > MAX_FACES:
            raise _too_many(line.place(0), MAX_FACES, "faces")

    def uv_of(self, word: str) -> Uv | None:
        found = _INDEX.fullmatch(word)
        number = int(found[2]) if found and (found[2] or "").strip("-") else 0
        return self.uvs[number - (number > 0)] if 0 < abs(number) <= len(self.uvs) else None


def _uv(line: Line) -> Uv | None:
    """Exporters write such things as nan for faces with no texture, so that is no error."""
    words = (*line.words[1:], "0", "0")[:2]
    if not all(NUMBER.fullmatch(word) and abs(float(word)) <= LARGEST for word in words):
        return None
    return float(words[0]), float(words[1])


def _identity(obj: Obj, vertex: int) -> object:
    return obj.vertices[vertex], obj.colours.get(vertex), *obj.parts[vertex]


def _welded(obj: Obj) -> Obj:
    """With each vertex once. Game engines' exporters repeat one for every face that it is in."""
    welded = replace(obj, vertices=[], parts=[], faces=[], colours={})
    numbers: dict[object, int] = {}
    for face in obj.faces:
        for corner in face.corners:
            if (identity := _identity(obj, corner)) not in numbers:
                numbers[identity] = len(welded.vertices)
                if corner in obj.colours:
                    welded.colours[len(welded.vertices)] = obj.colours[corner]
                welded.vertices.append(obj.vertices[corner])
                welded.parts.append(obj.parts[corner])
        corners = tuple(numbers[_identity(obj, corner)] for corner in face.corners)
        welded.faces.append(replace(face, corners=corners))
    return welded


def _vertex_number(line: Line, word: int, count: int) -> int:
    found = _INDEX.fullmatch(line.words[word])
    if not found:
        raise line.error(f"{line.words[word][:40]} is not a vertex number", word)
    number = int(found[1])
    if not 0 < abs(number) <= count:
        raise line.error(f"there is no vertex {number}: {count} come before this line", word)
    return number - 1 if number > 0 else count + number


def _too_many(where: Location, limit: int, what: str) -> Failure:
    help = "simplify the model, or split it into several meshes"
    return failure(f"the mesh has more than {limit:,} {what}", where, help=help)


def read_mtl(text: str, file: str) -> dict[str, ObjMaterial]:
    surfaces: dict[str, ObjMaterial] = {}
    spellings: dict[str, str] = {}
    surface, has_d = None, False
    for line in wavefront_lines(text, file):
        if line.keyword == "newmtl":
            name = plain_name(line.rest)
            if spellings.setdefault(name, line.rest) != line.rest:
                help = "case and punctuation do not tell names apart; rename one"
                raise line.error(f"there is already a material {line.rest}", 1, help=help)
            surface, has_d = ObjMaterial(), False
            surfaces.setdefault(name, surface)  # some exporters repeat one for each use
        elif line.keyword not in ("kd", "d", "tr", "ke", "map_kd", "map_ke"):
            continue
        elif surface is None:
            raise line.error(f"{line.words[0]} comes before any newmtl")
        elif line.keyword == "map_kd":
            surface.texture = line if line.rest else None
        elif line.keyword == "map_ke":
            surface.has_emission_map = bool(line.rest)
        elif line.keyword == "ke":
            surface.emission = _colour(line)
            if min(surface.emission) < 0:
                raise line.error("no part of a colour may be negative", 1)
        elif line.keyword == "d":
            word = 2 if line.rest.lower().startswith("-halo") else 1
            line.expect(word + 1, word + 1, "d OPACITY")
            surface.opacity, has_d = line.real(word), True
        elif line.keyword == "tr":
            # It is 1 - d. Some exporters write d itself, which shows when nothing would be left.
            if not has_d and line.rest:
                surface.opacity = 1 - line.real(1) or 1
        else:
            surface.diffuse = _colour(line)
            if not all(0 <= part <= 1 for part in surface.diffuse):
                raise line.error("each part of a colour must be from 0 to 1", 1)
    return surfaces


def _colour(line: Line) -> Vector:
    """One number stands for a grey."""
    if len(line.words) == 2:
        return (line.real(1),) * 3
    line.expect(4, 4, f"{line.keyword.title()} RED GREEN BLUE")
    return line.vector(1)
