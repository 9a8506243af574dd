"""Skeletons: `joint NAME PARENT X Y Z` for each joint, in the rest pose, parents first."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import permutations, zip_longest

from asm.diagnostics import Location, did_you_mean, failure
from cart.assets.models.text import Line, Vector, lines, plain_name
from cart.hardware import NAMES

MAX_JOINTS = NAMES["MAX_JOINTS"]

_OTHER_SIDE = {"l": "r", "r": "l", "left": "right", "right": "left"}
_SIDE = re.compile("(left|right|l|r)")
_RESERVED = ("joint", "key", "loop", "move")


@dataclass(frozen=True, slots=True)
class Joint:
    name: str
    parent: str  # "" for the root
    position: Vector  # in the model, not relative to the parent
    line: Line


# By name, in the order that the hardware numbers them.
Skeleton = dict[str, Joint]


def read_skeleton(text: str, file: str) -> Skeleton:
    skeleton = read_joints(lines(text, file))
    if not skeleton:
        help = "start with a line such as: joint hips - 0 1 0"
        raise failure("the skeleton has no joints", Location(file), help=help)
    return skeleton


def read_joints(statements: Iterable[Line]) -> Skeleton:
    skeleton: Skeleton = {}
    for line in statements:
        if line.keyword != "joint" or len(line.words) != 6:
            raise line.error("expected joint NAME PARENT X Y Z", help="the root's PARENT is -")
        name, parent = plain_name(line.words[1]), plain_name(line.words[2])
        if not name or not name.isascii() or name in _RESERVED:
            raise line.error(f"{line.words[1]} cannot be the name of a joint", 1)
        if name in skeleton:
            raise line.error(f"{name} is already a joint", 1)
        if parent and parent not in skeleton:
            help = did_you_mean(parent, skeleton) or "list parents before their children"
            raise line.error(f"there is no joint {parent} above this line", 2, help=help)
        if skeleton and not parent:
            raise line.error(f"{name} needs a parent: only the first joint is the root", 2)
        if len(skeleton) == MAX_JOINTS:
            raise line.error(f"the skeleton has more than {MAX_JOINTS} joints")
        skeleton[name] = Joint(name, parent, line.vector(3), line)
    return skeleton


def twins(skeleton: Skeleton) -> dict[str, str]:
    """For each joint of a mirrored pair, the other. Sides that are whole words pair first."""
    pairs = [
        (name, "_".join(_OTHER_SIDE.get(word, word) for word in name.split("_")))
        for name in skeleton
    ]
    pairs += [pair for pair in permutations(sorted(skeleton), 2) if _are_left_and_right(*pair)]
    found: dict[str, str] = {}
    for one, other in pairs:
        if one != other and other in skeleton and not found.keys() & {one, other}:
            found |= {one: other, other: one}
    return found


def _are_left_and_right(one: str, other: str) -> bool:
    pieces = zip_longest(_SIDE.split(one), _SIDE.split(other))
    return all(a == b or (a, b) in (("l", "r"), ("left", "right")) for a, b in pieces)


def swapped_pairs(xs: dict[str, float], skeleton: Skeleton) -> list[tuple[str, str]]:
    """The twins that lie one way round by `xs`, and the other way round in the skeleton."""
    others = twins(skeleton)
    return [
        (name, other)
        for name in xs
        if name < (other := others.get(name, name))
        and other in xs
        and (xs[name] - xs[other]) * (skeleton[name].position[0] - skeleton[other].position[0]) < 0
    ]


def match(own: Skeleton, skeleton: Skeleton, what: str, skeleton_name: str) -> Skeleton:
    """`own` in the skeleton's order, if it differs from the skeleton only in proportions."""
    faults = [(next(iter(own)), f"it lacks {name}") for name in skeleton if name not in own]
    faults += [(name, f"it has an extra {name}") for name in own if name not in skeleton]
    if not faults:
        faults = [
            (name, f"its {name} hangs from {joint.parent or 'nothing'}, not {parent or 'nothing'}")
            for name, joint in own.items()
            if joint.parent != (parent := skeleton[name].parent)
        ]
        xs = {name: joint.position[0] for name, joint in own.items()}
        faults += [
            (one, f"{one} and {other} are swapped in its rest pose")
            for one, other in swapped_pairs(xs, skeleton)
        ]
    if faults:
        listed = "; ".join(text for _, text in faults)
        message = f"the joints of {what} do not match skeleton {skeleton_name}: {listed}"
        raise own[faults[0][0]].line.error(message, 1)
    return {name: own[name] for name in skeleton}
