"""A mesh or figure, ready to be stored or posed: each vertex is bound to a joint."""

from dataclasses import dataclass
from math import dist

from asm.diagnostics import Diagnostic, did_you_mean
from cart.assets.entry import Entry
from cart.assets.models.materials import Material, known_name, read_materials
from cart.assets.models.obj import Face, Obj, read_obj
from cart.assets.models.skeleton import Skeleton, swapped_pairs
from cart.assets.models.text import Vector
from cart.hardware import NAMES


@dataclass(frozen=True)
class ModelShape:
    """Lengths are as in the files; `scale` turns them into the console's units."""

    vertices: list[Vector]
    joints: list[str]  # the one that moves each vertex; "" in a mesh
    faces: list[Face]
    materials: dict[str, Material]
    skeleton: Skeleton  # empty for a mesh
    scale: float
    notes: list[Diagnostic]

    def from_joint(self, position: Vector, joint: str) -> Vector:
        origin = self.skeleton[joint].position if joint else (0.0, 0.0, 0.0)
        x, y, z = (a - b for a, b in zip(position, origin, strict=True))
        return x, y, z

    def sphere(self) -> tuple[Vector, float]:
        """A centre and radius that hold it however its joints turn."""
        if not self.skeleton:
            x, y, z = ((min(axis) + max(axis)) / 2 for axis in zip(*self.vertices, strict=True))
            return (x, y, z), max(dist((x, y, z), vertex) for vertex in self.vertices)

        def reach(position: Vector, name: str) -> float:
            joint = self.skeleton[name]
            return dist(position, joint.position) + (
                reach(joint.position, joint.parent) if joint.parent else 0
            )

        root = next(iter(self.skeleton.values()))
        return root.position, max(map(reach, self.vertices, self.joints))


def read_shape(entry: Entry, skeleton: Skeleton, scale: float) -> ModelShape:
    obj = read_obj(entry.read_text(), str(entry.path()))
    materials, faces, notes = read_materials(entry, obj)
    joints = _bind(entry, obj, skeleton) if skeleton else [""] * len(obj.vertices)
    # A decal is drawn on what is already there, so it must come last.
    decal = NAMES["MODEL_MATERIAL_DECAL"]
    faces.sort(key=lambda face: materials[face.material].flags & decal)
    return ModelShape(obj.vertices, joints, faces, materials, skeleton, scale, notes)


def _bind(entry: Entry, obj: Obj, skeleton: Skeleton) -> list[str]:
    movers = {name: [name] for name in skeleton} | _parts(entry, obj, skeleton)
    joints: list[str] = []
    for vertex, parts in zip(obj.vertices, obj.parts, strict=True):
        choices = next((movers[part] for part in parts if part in movers), None)
        if choices is None and not parts:
            help = "put each part under `o JOINT` or `g JOINT`"
            raise entry.error(f"vertex {len(joints) + 1} belongs to no joint", "file", help=help)
        if choices is None:
            part = next(iter(parts))
            help = did_you_mean(part, skeleton) or "rename it, or give its joint in `parts`"
            message = f"the skeleton has no joint {part}"
            raise obj.part_lines[part].error(message, 1, help=help)
        joints.append(min((dist(vertex, skeleton[name].position), name) for name in choices)[1])
    _check_sides(entry, obj, joints, skeleton)
    return joints


def _parts(entry: Entry, obj: Obj, skeleton: Skeleton) -> dict[str, list[str]]:
    wanted = 'a table such as { bat = "hand_r", body = ["hips", "chest"] }'
    movers = {}
    for text, value in entry.value("parts", {}, (dict,), wanted).items():
        part = known_name(
            entry, "parts", text, list(obj.part_lines), f"{entry.shown()} has no part"
        )
        movers[part] = [
            known_name(entry, "parts", str(name), list(skeleton), "the skeleton has no joint")
            for name in (value if isinstance(value, list) and value else [value])
        ]
    return movers


def _check_sides(entry: Entry, obj: Obj, joints: list[str], skeleton: Skeleton) -> None:
    xs: dict[str, list[float]] = {}
    for vertex, joint in zip(obj.vertices, joints, strict=True):
        xs.setdefault(joint, []).append(vertex[0])
    middles = {joint: sum(values) / len(values) for joint, values in xs.items()}
    if pairs := swapped_pairs(middles, skeleton):
        listed = "; ".join(f"{one} and {other}" for one, other in pairs)
        message = f"left and right are swapped between {entry.shown()} and its skeleton: {listed}"
        raise entry.error(message, "file", help="a figure faces +z, with its left toward +x")
