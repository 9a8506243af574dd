"""Motions: key poses at frames, each a turn for some joints and a move for the root."""

from bisect import bisect_right
from dataclasses import dataclass

from asm.diagnostics import Location, did_you_mean, failure
from cart.assets.models.skeleton import Skeleton, match, read_joints, twins
from cart.assets.models.text import Line, Vector, lines, plain_name

MAX_KEYS = 250
MAX_FRAMES = 32767
MAX_DEGREES = 2160
MOVE = "move"

# For MOVE, x, y and z in the file's units; for a joint, pitch, yaw and roll in degrees.
Pose = dict[str, Vector]


@dataclass(frozen=True, slots=True)
class Motion:
    """Every pose is whole: MOVE and then each joint in order. The first is at frame 0."""

    frames: list[int]
    poses: list[Pose]
    loops: bool

    def at(self, frame: float) -> Pose:
        return {
            name: _between(self.frames, [pose[name] for pose in self.poses], frame)
            for name in self.poses[0]
        }


def read_motion(text: str, file: str, skeleton: Skeleton, skeleton_name: str) -> Motion:
    statements = list(lines(text, file))
    if own := read_joints(line for line in statements if line.keyword == "joint"):
        match(own, skeleton, "this motion", skeleton_name)
    keys: dict[int, Pose] = {}
    loop, others = None, twins(skeleton)
    for line in statements:
        if line.keyword == "loop":
            line.expect(2, 2, "loop FRAMES")
            loop = line
        elif line.keyword == "key":
            _start_key(keys, line, others)
        elif line.keyword != "joint":
            _set_channel(keys, line, skeleton, skeleton_name)
    if not keys:
        raise failure("the motion has no keys", Location(file), help="start one with: key 0")
    length = loop.whole(1, 1, MAX_FRAMES) if loop else 0
    if loop and length < max(keys):
        raise loop.error(f"the loop ends before the key at frame {max(keys)}", 1)
    frames = sorted({0, length, *keys})
    tracks = {name: _track(keys, name, length) for name in (MOVE, *skeleton)}
    poses = [{name: _between(*track, frame) for name, track in tracks.items()} for frame in frames]
    return Motion(frames, poses, loop is not None)


def _start_key(keys: dict[int, Pose], line: Line, others: dict[str, str]) -> None:
    mirrored = len(line.words) == 4 and line.words[2].lower() == "mirror"
    if not mirrored:
        line.expect(2, 2, "key FRAME, or key FRAME mirror EARLIER_FRAME")
    frame = line.whole(1, 0, MAX_FRAMES)
    if keys and frame <= max(keys):
        raise line.error(f"keys must be in order, and this follows frame {max(keys)}", 1)
    if len(keys) == MAX_KEYS:
        raise line.error(f"the motion has more than {MAX_KEYS} keys")
    pose: Pose = {}
    if mirrored:
        if (earlier := line.whole(3, 0, MAX_FRAMES)) not in keys:
            raise line.error(f"there is no key at frame {earlier} above this line", 3)
        for name, (x, y, z) in keys[earlier].items():
            pose[others.get(name, name)] = (-x, y, z) if name == MOVE else (x, -y, -z)
    keys[frame] = pose


def _set_channel(keys: dict[int, Pose], line: Line, skeleton: Skeleton, skeleton_name: str) -> None:
    name = plain_name(line.words[0])
    if name != MOVE and name not in skeleton:
        help = did_you_mean(name, [*skeleton, "key", "loop", MOVE])
        raise line.error(f"skeleton {skeleton_name} has no joint {line.words[0]}", help=help)
    if not keys:
        raise line.error(f"{name} comes before any key", help="start one with: key 0")
    line.expect(2, 4, "move X Y Z" if name == MOVE else f"{name} PITCH YAW ROLL")
    value = line.vector(1)
    if name != MOVE and max(map(abs, value)) > MAX_DEGREES:
        raise line.error(f"a joint turns at most {MAX_DEGREES} degrees either way", 1)
    keys[next(reversed(keys))][name] = value


def _track(keys: dict[int, Pose], name: str, loop: int) -> tuple[list[int], list[Vector]]:
    """One channel's own keys. In a loop it comes round again, a joint by the shorter way."""
    frames = [frame for frame, pose in keys.items() if name in pose]
    values = [keys[frame][name] for frame in frames]
    if not frames:
        return [0], [(0.0, 0.0, 0.0)]
    if loop:
        first, last = values[0], values[-1]
        if name != MOVE:
            first, last = _nearest(first, last), _nearest(last, first)
        frames = [frames[-1] - loop, *frames, frames[0] + loop]
        values = [last, *values, first]
    return frames, values


def _nearest(angles: Vector, to: Vector) -> Vector:
    x, y, z = (a + 360 * round((b - a) / 360) for a, b in zip(angles, to, strict=True))
    return x, y, z


def _between(frames: list[int], values: list[Vector], frame: float) -> Vector:
    if frame in frames[1:-1]:
        return values[frames.index(int(frame), 1)]
    after = bisect_right(frames, frame)
    if after in (0, len(frames)):
        return values[min(after, len(frames) - 1)]
    share = (frame - frames[after - 1]) / (frames[after] - frames[after - 1])
    x, y, z = (a + (b - a) * share for a, b in zip(values[after - 1], values[after], strict=True))
    return x, y, z
