"""Effects made at random, each kind within the ranges that make it that kind of sound."""

from collections.abc import Callable
from random import Random

from cart.assets.audio.spelling import NOTE_NAMES


def _note(pitch: int) -> str:
    return f"o{pitch // 12 - 1} {NOTE_NAMES[pitch % 12]}"


def _sweep(start: int, change: int, frames: int) -> str:
    return f"({_note(start)} {_note(start + change)})%{frames}"


def _pulse(random: Random) -> str:
    return f"pulse{{ duty {random.choice((12, 25, 35, 50))} "


def coin(random: Random) -> str:
    pitch, ring = random.randint(79, 90), random.randint(14, 26)
    first = f"{_note(pitch)}%{random.randint(3, 5)}"
    second = f"{_note(pitch + random.choice((4, 5, 5, 7, 12)))}%{ring}"
    return f"priority 8  v12 @{_pulse(random)}envelope 0 {ring + 4} 0 0 }} {first} {second}"


def jump(random: Random) -> str:
    frames = random.randint(9, 16)
    sound = random.choice((_pulse(random), _pulse(random), "triangle{ "))
    sweep = _sweep(random.randint(55, 67), random.randint(12, 24), frames)
    return f"priority 4  v13 @{sound}envelope 0 {frames + 8} 0 2 }} {sweep}"


def hit(random: Random) -> str:
    frames = random.randint(5, 10)
    sound = random.choice(("noise{ ", "saw{ ", "metal{ ", _pulse(random)))
    sweep = _sweep(random.randint(66, 82), -random.randint(24, 38), frames)
    return f"priority 6  v14 @{sound}envelope 0 {frames + 3} 0 0 }} {sweep}"


def explosion(random: Random) -> str:
    frames, thump = random.randint(34, 64), random.randint(18, 30)
    blast = _sweep(random.randint(76, 90), -random.randint(36, 48), frames)
    drop = _sweep(random.randint(46, 54), -22, thump)
    wave = random.choice(("noise", "noise", "rumble"))
    return (
        "priority 8  v15\n"
        f"track {{ @{wave}{{ envelope 0 {frames} 0 0 }} {blast} }}\n"
        f"track {{ @sine{{ envelope 0 {thump} 0 0 }} {drop} }}"
    )


def laser(random: Random) -> str:
    frames = random.randint(8, 16)
    sound = random.choice(
        ("saw{ ", f"pulse{{ duty {random.randint(12, 40)} {random.randint(2, 8)} ")
    )
    sweep = _sweep(random.randint(90, 103), -random.randint(22, 40), frames)
    return f"priority 3  v12 @{sound}envelope 0 {frames + 4} 0 0 }} {sweep}"


def power_up(random: Random) -> str:
    frames = random.randint(22, 38)
    second, third = random.choice(((4, 7), (5, 9), (7, 12), (4, 12)))
    wobble = f"arpeggio {second} {third} {random.randint(2, 3)}"
    sweep = _sweep(random.randint(57, 69), random.randint(12, 24), frames)
    return f"priority 10  v12 @{_pulse(random)}envelope 0 {frames} 60 8 {wobble} }} {sweep}"


def anything(random: Random) -> str:
    waves = ("saw", "triangle", "sine", "noise", "metal")
    sound = random.choice([_pulse(random), _pulse(random), *(f"{wave}{{ " for wave in waves)])
    lengths = [random.randint(4, 20) for _ in range(random.randint(1, 3))]
    notes = [_sweep(random.randint(55, 90), random.randint(-24, 24), each) for each in lengths]
    envelope = f"{random.choice((0, 0, 2))} {max(lengths) + 6} {random.choice((0, 0, 40))} 4"
    colour = random.choice(
        (
            "",
            f"vibrato {random.randint(50, 500)} {random.randint(6, 20)} ",
            f"arpeggio {random.randint(-12, 12)} {random.randint(-12, 12)} {random.randint(1, 4)} ",
        )
    )
    return f"priority 5  v13 @{sound}envelope {envelope} {colour}}} {' '.join(notes)}"


# Each gives what stands between an effect's braces.
PRESETS: dict[str, Callable[[Random], str]] = {
    "coin": coin,
    "jump": jump,
    "hit": hit,
    "explosion": explosion,
    "laser": laser,
    "power_up": power_up,
}
