"""From where hands and feet should be to the angles of a motion file.

A stance names channels; those that it leaves out stay as in the stance before. `hips` moves the
root, in metres. `pelvis` and `chest` are turns; `look` is the head's turn in the world. `hand_l`,
`hand_r`, `foot_l` and `foot_r` are places; `toe_l` and `toe_r` are the feet's turns in the world.
With `bat`, a direction, the right hand points it that way and the left holds on below.
"""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from cart.assets.models.rasterizer import Reals, turn
from cart.assets.models.skeleton import read_skeleton
from roms.ballpark.art.mesh import GAME, Point

Stance: TypeAlias = Mapping[str, Point]

SKELETON = read_skeleton((GAME / "models" / "person.skeleton").read_text(), "person.skeleton")
UPRIGHT: Stance = {
    **dict.fromkeys(("hips", "pelvis", "chest", "look"), (0, 0, 0)),
    "hand_l": (0.28, 0.85, 0.06),
    "hand_r": (-0.28, 0.85, 0.06),
    "foot_l": (0.16, 0.08, 0),
    "foot_r": (-0.16, 0.08, 0),
    "toe_l": (0, 12, 0),
    "toe_r": (0, -12, 0),
}


def bone(joint: str) -> Reals:
    return np.subtract(SKELETON[joint].position, SKELETON[SKELETON[joint].parent].position)


def solve(miss: Callable[[Reals], Reals], angles: Reals) -> Reals:
    """The angles near these that miss by least: damped least squares."""
    nudges = np.eye(len(angles))
    for _ in range(40):
        error = miss(angles)
        slopes = np.array([miss(angles + nudge) - error for nudge in nudges])
        step = np.linalg.solve(slopes @ slopes.T + 2e-6 * nudges, -slopes @ error)
        angles = angles + step.clip(-15, 15)
        if abs(step).max() < 0.2:
            break
    return angles


def limb_miss(bones: list[Reals], bend: int, end: Reals, middle: Reals, angles: Reals) -> Reals:
    axes = turn(*angles[:3])
    joint = axes @ bones[0]
    reached = joint + axes @ turn(bend * abs(angles[3]), 0, 0) @ bones[1]
    return np.concatenate([reached - end, 0.08 * (joint - middle)])


class Poser:
    """Each pose is solved from the last, so that angles never jump."""

    def __init__(self) -> None:
        self.angles: dict[str, Reals] = {}

    def point(self, joint: str, parent: Reals, wanted: Reals) -> None:
        """Turn a joint so that its last axes, as many as `wanted` has columns, are those."""

        def miss(angles: Reals) -> Reals:
            return np.ravel((parent @ turn(*angles))[:, -wanted.shape[1] :] - wanted) * 0.4

        self.angles[joint] = solve(miss, self.angles.get(joint, np.zeros(3)))

    def reach(self, joints: list[str], parent: Reals, way: Reals, pole: Reals, bend: int) -> Reals:
        """Put a limb's end `way` from its root, bent toward `pole`. Returns the end's axes."""
        upper, lower, end = joints
        last = [*self.angles.get(upper, (-20, 0, 0)), abs(self.angles.get(lower, [30])[0])]
        bones = [bone(lower), bone(end)]
        way = way * min(1, 0.995 * float(np.linalg.norm(sum(bones)) / np.linalg.norm(way)))
        miss = partial(limb_miss, bones, bend, way @ parent, (way / 2 + pole) @ parent)
        angles = solve(miss, np.array(last, float))
        self.angles[upper], self.angles[lower] = angles[:3], np.array([bend * abs(angles[3]), 0, 0])
        return np.asarray(parent @ turn(*self.angles[upper]) @ turn(*self.angles[lower]))

    def pose(self, at: dict[str, Reals]) -> str:
        self.angles |= {"hips": at["pelvis"], "chest": at["chest"]}
        hips, root = turn(*at["pelvis"]), SKELETON["hips"].position + at["hips"]
        chest, spine = hips @ turn(*at["chest"]), root + hips @ bone("chest")
        self.point("head", chest, turn(*at["look"]))
        if "bat" in at:
            at["bat"] /= np.linalg.norm(at["bat"])
            at["hand_l"] = at["hand_r"] - 0.1 * at["bat"]
        for side, out in (("l", 1), ("r", -1)):
            arm = [f"{name}_{side}" for name in ("arm", "forearm", "hand")]
            way = at[arm[2]] - spine - chest @ bone(arm[0])
            forearm = self.reach(arm, chest, way, chest @ (0.3 * out, -0.25, -0.15), -1)
            leg = [f"{name}_{side}" for name in ("thigh", "shin", "foot")]
            toe = at[f"toe_{side}"]
            way = at[leg[2]] - root - hips @ bone(leg[0])
            shin = self.reach(leg, hips, way, turn(0, toe[1], 0) @ (0, 0.15, 0.4), 1)
            self.point(leg[2], shin, turn(*toe))
        if "bat" in at:
            self.point("hand_r", forearm, at["bat"][:, None])
        lines = ["move " + " ".join(f"{round(part, 3) + 0:g}" for part in at["hips"])]
        for joint in filter(self.angles.__contains__, SKELETON):
            lines.append(" ".join([joint, *(str(round(angle)) for angle in self.angles[joint])]))
        return "".join(f"    {line}\n" for line in lines)


def eased(frames: list[int], values: Reals, frame: int) -> Reals:
    """A curve through the values that never overshoots them, and starts and ends at rest."""
    rates = np.diff(values, axis=0) / np.diff(frames)[:, None]
    agree = np.maximum(rates[:-1] * rates[1:], 0)
    slopes = np.pad(2 * agree / (rates[:-1] + rates[1:] + 1e-9), ((1, 1), (0, 0)))
    n = min(int(np.searchsorted(frames, frame, "right")), len(frames) - 1) - 1
    span = frames[n + 1] - frames[n]
    t = (frame - frames[n]) / span
    curve = values[n] + (values[n + 1] - values[n]) * t * t * (3 - 2 * t)
    return np.asarray(curve + span * t * (1 - t) * (slopes[n] * (1 - t) - slopes[n + 1] * t))


def save_motion(name: str, stances: Mapping[int, Stance], loop: int = 0) -> None:
    whole = [dict(UPRIGHT)]
    for stance in stances.values():
        whole.append({**whole[-1], **stance})
    frames, keys = [*stances, loop or max(stances) + 1], [*whole[1:], whole[1 if loop else -1]]
    tracks = {channel: np.array([key[channel] for key in keys], float) for channel in keys[0]}
    poser, text = Poser(), f"loop {loop}\n" if loop else ""
    for start, end in pairwise(frames):
        for frame in range(start, end, max(1, (end - start + 2) // 3)):
            at = {channel: eased(frames, track, frame) for channel, track in tracks.items()}
            text += f"key {frame}\n{poser.pose(at)}"
    (GAME / "motions" / f"{name}.motion").write_text(text)
