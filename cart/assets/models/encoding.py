"""Shapes and motions as the records that the geometry unit reads."""

from math import ceil

from cart.assets.entry import Entry
from cart.assets.imported import Part
from cart.assets.models.motion import MOVE, Motion
from cart.assets.models.shape import ModelShape
from cart.assets.models.text import Vector
from cart.assets.records import joined, record
from cart.hardware import geometry

LARGEST_WORD = 32767
KEY_PARTS = 16  # of a unit, or of a step
STEPS_A_DEGREE = 256 / 360


def encode_shape(entry: Entry, shape: ModelShape) -> list[Part]:
    numbers = {name: n for n, name in enumerate(shape.skeleton)}
    bones = [
        (numbers.get(joint.parent, 0), shape.from_joint(joint.position, joint.parent))
        for joint in shape.skeleton.values()
    ]
    vertices = [
        (numbers.get(joint, 0), shape.from_joint(vertex, joint))
        for vertex, joint in zip(shape.vertices, shape.joints, strict=True)
    ]
    reach = max(abs(part) for _, offset in bones + vertices for part in offset) * shape.scale
    bits = next((bits for bits in range(8, 0, -1) if reach * 2**bits <= LARGEST_WORD), 0)
    scale = shape.scale * 2**bits
    counts = {"joints": len(bones), "vertices": len(vertices), "faces": len(shape.faces)}
    parts = encode_head(entry, shape, fraction_bits=bits, **counts)
    for parent, offset in bones:
        parts += record(geometry.MODEL_JOINT, parent=parent, **_words(entry, offset, scale))
    for joint, offset in vertices:
        parts += record(geometry.MODEL_VERTEX, joint=joint, **_words(entry, offset, scale))
    materials = {name: n for n, name in enumerate(shape.materials)}
    for face in shape.faces:
        corners = dict(zip("abcd", (*face.corners, face.corners[-1]), strict=False))
        parts += record(geometry.MODEL_FACE, material=materials[face.material], **corners)
    return joined(parts)


def encode_head(entry: Entry, shape: ModelShape, **fields: int) -> list[Part]:
    """The `Model` and its materials, with which meshes and billboards both start."""
    centre, radius = shape.sphere()
    fields |= _words(entry, centre, shape.scale)
    fields["radius"] = min(ceil(radius * shape.scale) + 2, 0xFFFF)  # 2 covers the rounding
    parts = record(geometry.MODEL, materials=len(shape.materials), **fields)
    for material in shape.materials.values():
        parts += record(
            geometry.MODEL_MATERIAL,
            ramp=material.ramp,
            shades=len(material.ramp.colours),
            slot=material.slot,
            flags=material.flags,
        )
    return parts


def encode_motion(entry: Entry, motion: Motion, scale: float) -> list[Part]:
    joints = [name for name in motion.poses[0] if name != MOVE]
    head = {"joints": len(joints), "keys": len(motion.frames), "loops": motion.loops}
    parts = record(geometry.MODEL_MOTION, **head)
    for frame, pose in zip(motion.frames, motion.poses, strict=True):
        move = _words(entry, pose[MOVE], scale * KEY_PARTS)
        parts += record(geometry.MODEL_KEY, frame=frame, **move)
        for joint in joints:
            pitch, yaw, roll = (round(angle * STEPS_A_DEGREE * KEY_PARTS) for angle in pose[joint])
            parts += record(geometry.MODEL_TURN, pitch=pitch, yaw=yaw, roll=roll)
    return joined(parts)


def _words(entry: Entry, vector: Vector, scale: float) -> dict[str, int]:
    farthest = max(map(abs, vector))
    if round(farthest * scale) > LARGEST_WORD:
        message = f"{entry.shown()} reaches {farthest:g}; the limit is {LARGEST_WORD / scale:g}"
        raise entry.error(message, "file", help="make it smaller, or lower `scale`")
    return {axis: round(part * scale) for axis, part in zip("xyz", vector, strict=True)}
