"""The people, in four builds and as a matchbox, and what they carry."""

from dataclasses import dataclass
from itertools import pairwise

from roms.ballpark.art.mesh import Mesh, Point, circle, level, polar, save_materials

COLOURS = {
    "shirt": "#f04838",
    "trim": "#3850b0",
    "skin": "#ffc898",
    "trousers": "#ffffff",
    "dark": "#484458",
    "leather": "#d08840",
    "wood": "#ffe0a0",
}
SIDES = {"l": 1, "r": -1}


@dataclass(frozen=True)
class Build:
    """Girths, against an ordinary player's."""

    waist: float
    chest: float
    arms: float
    legs: float


BUILDS = {
    "thin": Build(0.88, 0.92, 0.88, 0.88),
    "stout": Build(1.45, 1.15, 1.15, 1.12),
    "broad": Build(0.98, 1.28, 1.35, 1.0),
    "heavy": Build(1.15, 1.0, 1.0, 1.36),
}


def hoop(sides: int, x: float, y: float, z: float, wide: float, deep: float) -> list[Point]:
    """A level ring with a flat side to the front."""
    return [(x + wide * across, y, z + deep * along) for across, along in circle((0, 0), 1, sides)]


def loft(mesh: Mesh, *rings: tuple[str, str, list[Point]]) -> None:
    """Each ring is its joint, the material that leads up to it, and its points."""
    for joint, _, points in rings:
        mesh.part(joint, points)
    for (_, _, start), (_, material, end) in pairwise(rings):
        mesh.tube(material, *((end, start) if len(start) == 1 else (start, end)))


def trunk(mesh: Mesh, waist: float, chest: float) -> None:
    belly = max(waist - 1.1, 0) * 0.1
    back = -0.14 * chest * 0.866
    loft(
        mesh,
        ("hips", "", [(0, 0.80, 0)]),
        ("hips", "trousers", hoop(6, 0, 0.90, -0.01, 0.19 * waist**0.6, 0.145 * waist**0.7)),
        ("hips", "trousers", hoop(6, 0, 1.02, belly, 0.16 * waist, 0.125 * waist)),
        ("hips", "dark", hoop(6, 0, 1.06, belly, 0.16 * waist, 0.125 * waist)),
        ("chest", "shirt", hoop(6, 0, 1.20, belly, 0.09 * (waist + chest), -back / 0.866 + belly)),
        ("chest", "shirt", hoop(6, 0, 1.44, -0.02 * chest, 0.215 * chest, 0.12 * chest)),
        ("chest", "shirt", hoop(6, 0, 1.52, 0, 0.07, 0.065)),
        ("head", "skin", hoop(6, 0, 1.555, 0.022, 0.082, 0.092)),
        ("head", "skin", hoop(6, 0, 1.63, 0.01, 0.112, 0.122)),
        ("head", "skin", hoop(6, 0, 1.715, 0.01, 0.112, 0.122)),
        ("head", "trim", hoop(6, 0, 1.80, 0.01, 0.098, 0.108)),
        ("head", "trim", [(0, 1.84, 0.01)]),
    )
    for number, (material, corners) in enumerate(mesh.faces):
        if material == "skin" and all(y > 1.6 and z < 0.02 for _, y, z in corners):
            mesh.faces[number] = "dark", corners  # hair


def face(mesh: Mesh) -> None:
    front = 0.01 + 0.122 * 0.866
    brim = [(0.056, 1.715, front), (0.112, 1.715, 0.01), (0.085, 1.70, 0.225)]
    brim += [(-x, y, z) for x, y, z in reversed(brim)]
    for facing in (1, -1):
        mesh.face("trim", mesh.part("head", brim[:3]), (0, facing, 0))
        mesh.face("trim", mesh.part("head", brim[3:]), (0, facing, 0))
        mesh.face("trim", [brim[0], brim[2], brim[3], brim[5]], (0, facing, 0))
    for side in SIDES.values():
        eye = [(0.022, 1.685), (0.056, 1.69), (0.04, 1.645)]
        mesh.face(
            "dark", mesh.part("head", [(side * x, y, front + 0.004) for x, y in eye]), (0, 0, 1)
        )


def arm(mesh: Mesh, side: str, girth: float) -> None:
    x = 0.22 * SIDES[side]

    def ring(y: float, radius: float) -> list[Point]:
        return hoop(5, x, y, 0, radius * girth * 0.9, radius * girth * 0.95)

    loft(
        mesh,
        (f"arm_{side}", "", [(x * 0.85, 1.49, 0)]),
        (f"arm_{side}", "shirt", ring(1.42, 0.085)),
        (f"arm_{side}", "shirt", ring(1.25, 0.076)),
        (f"forearm_{side}", "trim", ring(1.12, 0.064)),
        (f"forearm_{side}", "skin", hoop(5, x, 0.90, 0, 0.036, 0.036)),
        (f"forearm_{side}", "skin", hoop(5, x, 0.82, 0, 0.052, 0.058)),
        (f"forearm_{side}", "skin", [(x, 0.765, 0)]),
    )


def leg(mesh: Mesh, side: str, girth: float) -> None:
    x = 0.10 * SIDES[side]

    def ring(y: float, z: float, radius: float) -> list[Point]:
        return hoop(5, x, y, z, radius * girth, radius * girth * 1.1)

    loft(
        mesh,
        ("hips", "", ring(0.95, 0, 0.085)),
        (f"thigh_{side}", "trousers", ring(0.76, 0.01, 0.108)),
        (f"shin_{side}", "trousers", ring(0.51, 0.02, 0.076)),
        (f"shin_{side}", "trousers", ring(0.35, -0.012, 0.076)),
        (f"foot_{side}", "trim", hoop(5, x, 0.085, 0, 0.048, 0.055)),
    )
    sole: list[Point]
    sole = [(x - 0.05, 0, -0.08), (x + 0.05, 0, -0.08), (x + 0.06, 0, 0.2), (x - 0.06, 0, 0.2)]
    upper = [(px, 0.11 if z < 0 else 0.055, z * 0.8) for px, _, z in sole]
    loft(mesh, (f"foot_{side}", "", sole), (f"foot_{side}", "dark", upper))
    mesh.face("dark", upper, (0, 1, 0))
    mesh.face("dark", sole, (0, -1, 0))


def number(mesh: Mesh, chest: float) -> None:
    """A 7, lying just proud of the back."""
    strokes = [(0.055, 1.42), (-0.055, 1.42), (0, 1.22), (0.035, 1.22), (-0.012, 1.385)]
    points = [(x, y, -0.124 * chest - 0.006) for x, y in [*strokes, (0.055, 1.385)]]
    mesh.face("trousers", mesh.part("chest", points), (0, 0, -1))


def full(build: Build) -> Mesh:
    mesh = Mesh()
    trunk(mesh, build.waist, build.chest)
    face(mesh)
    number(mesh, build.chest)
    for side in SIDES:
        arm(mesh, side, build.arms)
        leg(mesh, side, build.legs)
    return mesh


def matchbox() -> Mesh:
    """cart.toml hangs the body's lower corners from the hips, and its upper from the chest."""
    mesh = Mesh()

    def solid(part: str, sides: str, ends: str, low: list[Point], high: list[Point]) -> None:
        loft(mesh, (part, "", low), (part, sides, high))
        mesh.face(ends, high, (0, 1, 0))
        mesh.face(ends, low, (0, -1, 0))

    cap = [(x, y - 0.5 * z, z) for x, y, z in hoop(4, 0, 1.78, 0.01, 0.16, 0.18)]  # tipped to show
    solid("head", "skin", "trim", hoop(4, 0, 1.53, 0, 0.13, 0.14), cap)
    mesh.faces[1] = "trim", mesh.faces[1][1]
    solid("body", "shirt", "shirt", hoop(4, 0, 0.93, 0, 0.23, 0.16), hoop(4, 0, 1.5, 0, 0.29, 0.18))
    for side, sign in SIDES.items():
        for part, material, x, low, thin, high, thick in (
            ("arm", "shirt", 0.22, 1.13, 0.075, 1.48, 0.095),
            ("forearm", "skin", 0.22, 0.79, 0.06, 1.16, 0.07),
            ("thigh", "trousers", 0.10, 0.47, 0.10, 0.96, 0.13),
            ("shin", "trim", 0.10, 0, 0.08, 0.50, 0.09),
        ):
            ends = hoop(3, x * sign, low, 0, thin, thin), hoop(3, x * sign, high, 0, thick, thick)
            solid(f"{part}_{side}", material, material, *ends)
    return mesh


def bat() -> Mesh:
    mesh = Mesh()
    shape = [(-0.17, 0.028), (0.16, 0.02), (0.5, 0.044), (0.8, 0.046), (0.82, 0)]
    rings = [[(x, y, z) for x, y in circle((0, 0), radius, 5)] for z, radius in shape]
    for material, (start, end) in zip(["dark"] + ["wood"] * 3, pairwise(rings), strict=True):
        mesh.tube(material, start, end)
    return mesh


def glove() -> Mesh:
    mesh = Mesh()
    rim = [(0, y - 0.03, z) for y, z in (polar(60 * n, 0.14) for n in range(6))]
    mesh.tube("leather", rim, [(0.1, 0, 0)])
    mesh.tube("leather", rim, [(-0.08, 0, 0)])
    return mesh


def draw() -> None:
    disc = Mesh()
    disc.face("dark", level(circle((0, 0), 0.5, 6), 0), (0, 1, 0))
    meshes = {name: full(build) for name, build in BUILDS.items()}
    meshes |= {"matchbox": matchbox(), "bat": bat(), "glove": glove(), "disc": disc}
    for name, mesh in meshes.items():
        mesh.save(name, "people")
    save_materials("people", COLOURS)
