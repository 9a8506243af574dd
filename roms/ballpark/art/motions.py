"""The motions that need hands and feet in exact places. posing.py explains the channels.

Everyone faces +z with their left toward +x. A batter has the pitcher on the left.
"""

from roms.ballpark.art.mesh import Point
from roms.ballpark.art.posing import Stance, save_motion


def at(**channels: Point) -> Stance:
    return channels


def both(**channels: Point) -> Stance:
    """Left hands, feet and toes as given, and right ones to match."""
    stance: dict[str, Point] = {}
    for name, (x, y, z) in channels.items():
        stance |= {f"{name}_l": (x, y, z), f"{name}_r": (x, -y, z) if name == "toe" else (-x, y, z)}
    return stance


# fmt: off
STANCE = at(hips=(-0.04, -0.12, -0.08), pelvis=(16, -6, 0), chest=(6, -14, 0), look=(4, 72, 0),
            hand_r=(-0.27, 1.36, 0.24), bat=(-0.3, 0.9, -0.22),
            **both(foot=(0.33, 0.08, 0), toe=(0, 10, 0)))
READY = at(hips=(0, -0.24, -0.14), pelvis=(34, 0, 0), chest=(10, 0, 0), look=(4, 0, 0),
           **both(hand=(0.24, 0.66, 0.34), foot=(0.36, 0.08, 0), toe=(0, 22, 0)))
SQUAT = at(hips=(0, -0.7, -0.14), pelvis=(26, 0, 0), chest=(16, 0, 0), look=(0, 0, 0),
           hand_l=(0.1, 0.68, 0.62), hand_r=(-0.3, 0.32, 0.16),
           **both(foot=(0.3, 0.1, 0), toe=(14, 36, 0)))
SET = at(hips=(0, -0.02, 0), pelvis=(0, -60, 0), chest=(4, -8, 0), look=(4, -4, 0),
         hand_l=(-0.22, 1.24, 0.17), hand_r=(-0.26, 1.22, 0.08), foot_l=(0.06, 0.08, 0.24),
         foot_r=(-0.04, 0.08, -0.14), toe_l=(0, -50, 0), toe_r=(0, -80, 0))
COCKED = at(hips=(0, -0.2, 0.42), pelvis=(0, -55, 0), chest=(-6, -28, 4), look=(0, 0, 0),
            hand_l=(0.1, 1.3, 1.05), hand_r=(-0.2, 1.5, -0.25), foot_l=(0.1, 0.1, 1.0),
            foot_r=(-0.04, 0.08, -0.14), toe_l=(0, -15, 0), toe_r=(10, -70, 0))
RELEASE = at(hips=(0.02, -0.26, 0.62), pelvis=(16, 8, 0), chest=(14, 16, -18),
             hand_l=(0.36, 0.92, 0.75), hand_r=(-0.3, 1.68, 1.1), foot_l=(0.1, 0.08, 1.02),
             foot_r=(-0.08, 0.15, -0.04), toe_l=(0, 0, 0), toe_r=(60, -15, 0))
FOLLOW = at(hips=(0.06, -0.2, 0.85), pelvis=(48, 28, 0), chest=(20, 26, 0), look=(16, 0, 0),
            hand_l=(0.5, 1.05, 0.62), hand_r=(0.34, 0.5, 1.2), foot_r=(-0.3, 0.72, 0.2),
            toe_r=(110, 0, 0))


def swing(height: float) -> dict[int, Stance]:
    """The bat meets the ball at frame 8, so many metres above the belt."""
    lean = 14 - 26 * height
    return {
        0: STANCE,
        3: at(hips=(0.02, -0.15, -0.08), pelvis=(16, 8, 0), chest=(6, -30, 0),
              hand_r=(-0.32, 1.26, 0.2), bat=(-0.7, 0.62, -0.35), foot_l=(0.44, 0.13, 0)),
        6: at(hips=(0.08, -0.19, -0.06), pelvis=(12, 45, 0), chest=(lean, -16, 10),
              hand_r=(-0.05, 1.02 + height / 2, 0.36), bat=(-0.95, 0.1 + height, 0.3),
              foot_l=(0.5, 0.08, 0), toe_l=(0, 40, 0), toe_r=(18, 25, 0)),
        8: at(hips=(0.1, -0.19 + height / 5, -0.04), pelvis=(6, 68, 0), chest=(lean, -14, 18),
              look=(20, 45, 0), hand_r=(0.24, 0.98 + height / 2, 0.38),
              bat=(0.05, -0.12 + height * 0.8, 1), foot_r=(-0.3, 0.13, 0), toe_r=(45, 60, 0)),
        11: at(pelvis=(0, 82, 0), chest=(6, 14, 14), hand_r=(0.6, 1.16 + height / 3, 0.1),
               bat=(1, 0.15, 0.05)),
        15: at(hips=(0.1, -0.14, -0.05), pelvis=(-6, 90, 0), chest=(-4, 48, 6), look=(0, 85, 0),
               hand_r=(0.36, 1.36, -0.38), bat=(-0.05, 0.4, -1)),
        22: at(chest=(-8, 66, 0), look=(-12, 90, 0), hand_r=(0.1, 1.44, -0.4),
               bat=(-0.95, 0.05, -0.2)),
        34: at(hips=(0.1, -0.1, -0.05), chest=(-4, 52, 0), hand_r=(0.2, 1.34, -0.4),
               bat=(-0.8, 0.45, -0.25)),
    }


LOOPS: dict[str, tuple[int, dict[int, Stance]]] = {
    "stand": (120, {0: at(hips=(0.02, -0.015, 0), chest=(2, 4, 2), look=(0, 8, 0)),
                    60: at(hips=(-0.02, -0.025, 0), chest=(4, -4, -2), look=(2, -8, 0))}),
    "ready": (70, {0: {**READY, "hips": (0.04, -0.22, -0.14)}, 35: at(hips=(-0.04, -0.27, -0.14))}),
    "squat": (90, {0: SQUAT, 45: at(hips=(0.015, -0.68, -0.14), hand_l=(0.07, 0.72, 0.62))}),
    "set": (100, {0: SET, 50: at(hips=(0, -0.04, 0), hand_l=(-0.22, 1.2, 0.17))}),
    "stance": (72, {0: STANCE,
                    24: at(hips=(-0.07, -0.14, -0.08), bat=(-0.42, 0.85, -0.1)),
                    48: at(hips=(-0.02, -0.13, -0.08), hand_r=(-0.25, 1.33, 0.26),
                           bat=(-0.16, 0.95, -0.08))}),
    "cheer": (36, {0: at(hips=(0, -0.2, 0), pelvis=(14, 0, 0), look=(0, 0, 0),
                         **both(hand=(0.34, 1.25, 0.3))),
                   14: at(hips=(0, 0.3, 0), pelvis=(-6, 0, 0), look=(-20, 0, 0),
                          **both(hand=(0.42, 2.28, 0), foot=(0.2, 0.46, -0.14), toe=(40, 12, 0))),
                   26: at(hips=(0, -0.02, 0), pelvis=(0, 0, 0),
                          **both(hand=(0.42, 1.8, 0.15), foot=(0.16, 0.08, 0), toe=(0, 12, 0)))}),
    "slump": (110, {0: at(hips=(0, -0.06, -0.05), pelvis=(10, 0, 0), chest=(20, 0, 0),
                          look=(55, 16, 0), **both(hand=(0.24, 0.74, 0.2))),
                    55: at(chest=(25, 0, 0), look=(60, -16, 0))}),
    "sit": (120, {0: at(hips=(0, -0.82, 0), pelvis=(-22, 0, 0), chest=(14, 0, 0),
                        **both(hand=(0.3, 0.06, -0.34), foot=(0.16, 0.08, 0.62))),
                  60: at(chest=(20, 8, 0), look=(0, 30, 0), foot_l=(0.16, 0.08, 0.76))}),
}

ONCE: dict[str, dict[int, Stance]] = {
    "swing_low": swing(-0.36),
    "swing_high": swing(0.36),
    "pitch": {
        0: SET,
        12: at(hips=(0, 0, -0.08), chest=(-8, -12, 0), hand_l=(-0.1, 1.92, 0),
               hand_r=(-0.14, 1.9, -0.08)),
        28: at(hips=(0, 0, -0.1), pelvis=(-6, -100, 0), chest=(10, -6, 0), look=(0, -30, 0),
               hand_l=(-0.28, 1.36, -0.08), hand_r=(-0.27, 1.34, -0.16),
               foot_l=(-0.34, 0.72, 0), toe_l=(30, -95, 0)),
        37: at(hips=(0, -0.16, 0.14), pelvis=(8, -88, 0), chest=(6, -14, 0), look=(0, -10, 0),
               hand_l=(-0.15, 1.25, 0.7), hand_r=(-0.2, 0.85, -0.45), foot_l=(-0.06, 0.24, 0.7),
               toe_l=(0, -60, 0)),
        43: COCKED, 48: RELEASE, 58: FOLLOW,
        76: at(hips=(-0.1, -0.2, 0.85), pelvis=(28, 0, 0), chest=(8, 0, 0), look=(0, 0, 0),
               hand_l=(0.1, 0.9, 1.3), hand_r=(-0.36, 0.85, 1.2), foot_r=(-0.42, 0.08, 0.9),
               toe_r=(0, -15, 0)),
    },
    "throw": {0: SET, 8: COCKED, 14: RELEASE,
              26: {**FOLLOW, "foot_r": (-0.25, 0.3, 0.2), "toe_r": (70, 0, 0)}},
    "catch": {0: at(hips=(0, -0.08, 0), hand_l=(0.25, 1.3, 0.4), hand_r=(-0.15, 1.2, 0.3),
                    **both(foot=(0.28, 0.08, 0))),
              8: at(hips=(0, -0.02, 0), chest=(-10, -10, 0), look=(-35, 0, 0),
                    hand_l=(0.12, 1.98, 0.24), hand_r=(-0.06, 1.8, 0.26))},
    "scoop": {0: READY, 8: at(hips=(0, -0.46, -0.2), pelvis=(56, 0, 0), chest=(18, 0, 0),
                              look=(36, 0, 0), hand_l=(0.06, 0.14, 0.46), hand_r=(-0.1, 0.3, 0.4))},
    "slide": {
        0: at(hips=(0, -0.15, 0), foot_l=(0.1, 0.2, 0.5), foot_r=(-0.1, 0.2, -0.3),
              **both(hand=(0.4, 1.2, 0.2))),
        8: at(hips=(0, -0.79, -0.5), pelvis=(-62, 0, 0), chest=(20, 0, 0), look=(0, 0, 0),
              hand_l=(0.46, 0.95, -0.75), hand_r=(-0.48, 0.2, -1.05), foot_l=(0.1, 0.14, 0.36),
              foot_r=(0.02, 0.08, -0.1), toe_l=(-60, 0, 0), toe_r=(0, -70, 0)),
        30: at(pelvis=(-52, 0, 0), hand_l=(0.42, 0.8, -0.5)),
    },
    "call_out": {
        0: {},
        9: at(chest=(-8, -25, 0), hand_r=(-0.38, 1.95, -0.1), hand_l=(0.2, 1.15, 0.3)),
        16: at(hips=(0, -0.16, 0.1), pelvis=(12, 0, 0), chest=(10, 20, 0),
               hand_r=(-0.15, 1.3, 0.6), hand_l=(0.36, 0.95, -0.05), foot_l=(0.2, 0.08, 0.42)),
    },
    "call_safe": {
        0: {},
        8: at(hips=(0, -0.12, -0.05), pelvis=(16, 0, 0),
              **both(hand=(-0.05, 1.25, 0.45), foot=(0.34, 0.08, 0))),
        15: at(hips=(0, -0.2, -0.08), pelvis=(24, 0, 0), **both(hand=(0.85, 1.25, 0.12))),
    },
}
# fmt: on


def draw() -> None:
    for name, (length, stances) in LOOPS.items():
        save_motion(name, stances, length)
    for name, stances in ONCE.items():
        save_motion(name, stances)
