"""A ball park and its people as model files, and a cart made of them."""

from math import cos, sin, tau

import numpy as np

from cart.hardware import NAMES
from cart.load import load_cart
from tests.cart.projects import write
from tests.console.core.rig import FAR_RAM, RAM, Rig

SCREEN, DEPTHS, INSTANCES = FAR_RAM, FAR_RAM + 0x20000, 0xC000

MANIFEST = """
[meshes]
park = { file = "park.obj", decal = ["dirt", "chalk"], unlit = ["chalk"] }
[skeletons]
person = "person.skeleton"
[figures]
full = { file = "full.obj", swap = ["shirt"], billboard = 24, poses = 4 }
matchbox = { file = "matchbox.obj", swap = ["shirt"], parts = { body = ["hips", "chest"] } }
[motions]
run = "run.motion"
bow = "bow.motion"
[ramps]
blue = "#3060e0"
"""
MATERIALS = {
    "grass": "0.1 0.33 0.06",
    "dirt": "0.45 0.23 0.1",
    "chalk": "1 1 1",
    "wall": "0.03 0.12 0.2",
    "seats": "0.5 0.5 0.55",
    "shirt": "0.8 0.03 0.03",
    "pants": "0.85 0.85 0.8",
    "skin": "0.85 0.5 0.3",
}
SKELETON = "joint hips - 0 .95 0\njoint chest hips 0 1.1 0\njoint head chest 0 1.52 0\n" + "".join(
    f"joint arm_{side} chest {0.24 * x} 1.45 0\njoint forearm_{side} arm_{side} {0.24 * x} 1.15 0\n"
    f"joint thigh_{side} hips {0.1 * x} .9 0\njoint shin_{side} thigh_{side} {0.1 * x} .5 0\n"
    for side, x in (("l", 1), ("r", -1))
)
RUN = """loop 32
key 0
  chest 15 20
  thigh_l -55
  shin_l 40
  thigh_r 30
  shin_r 60
  arm_l 45 0 10
  arm_r -45 0 -10
  forearm_l -70
  forearm_r -90
  move 0 .05 0
key 16 mirror 0
"""
BOW = "key 0\nchest 0\nhips 0\nmove 0\nkey 20\nchest 70\nhips 0 170 5\nmove .1 -.2 .3\n"


class Sculptor:
    def __init__(self):
        self.lines, self.count = ["mtllib park.mtl"], 0

    def add(self, material, points, faces=None):
        self.lines += [f"usemtl {material}", *(f"v {x:f} {y:f} {z:f}" for x, y, z in points)]
        for face in faces or [range(len(points))]:
            self.lines.append("f " + " ".join(str(self.count + 1 + n) for n in face))
        self.count += len(points)

    def prism(self, part, material, sides, x, bottom, top, radius, depth=1.0):
        self.lines.append(f"o {part}")
        ring = [(sin(tau * (n + 0.5) / sides), cos(tau * (n + 0.5) / sides)) for n in range(sides)]
        points = [(x + radius * u, y, radius * depth * v) for y in (bottom, top) for u, v in ring]
        walls = [(n, (n + 1) % sides, sides + (n + 1) % sides, sides + n) for n in range(sides)]
        self.add(material, points, [*walls, range(sides)[::-1], range(sides, 2 * sides)])

    def text(self):
        return "\n".join(self.lines)


def person(full):
    model = Sculptor()
    if full:
        model.prism("hips", "pants", 12, 0, 0.85, 1.1, 0.18, 0.7)
        model.prism("chest", "shirt", 12, 0, 1.08, 1.52, 0.2, 0.65)
    else:
        model.prism("body", "shirt", 4, 0, 0.88, 1.52, 0.26, 0.6)
    model.prism("head", "skin", 12 if full else 4, 0, 1.54, 1.8, 0.11 if full else 0.14)
    for side, x in (("l", 1), ("r", -1)):
        sides = 8 if full else 3
        model.prism(f"arm_{side}", "shirt", sides, 0.24 * x, 1.15, 1.48, 0.06)
        model.prism(f"forearm_{side}", "skin", sides, 0.24 * x, 0.82, 1.15, 0.05)
        model.prism(f"thigh_{side}", "pants", sides, 0.1 * x, 0.5, 0.9, 0.09)
        model.prism(f"shin_{side}", "pants", sides, 0.1 * x, 0, 0.5, 0.07)
    return model.text()


def park():
    model = Sculptor()

    def ring(radius, y, z, sides):
        return [
            (radius * sin(tau * n / sides), y, z + radius * cos(tau * n / sides))
            for n in range(sides)
        ]

    model.add("grass", ring(75, 0, 55, 32))
    inward = [(n, 32 + n, 32 + (n + 1) % 32, (n + 1) % 32) for n in range(32)]
    model.add("wall", ring(75, 0, 55, 32) + ring(75, 3, 55, 32), inward)
    model.add("seats", ring(75, 3, 55, 32) + ring(95, 15, 55, 32), inward)
    model.add("dirt", ring(24, 0, 20, 24))
    model.add("chalk", [(0, 0, -0.1), (0, 0, 0.1), (60, 0, 60.1), (60, 0, 59.9)])
    model.add("chalk", [(0, 0, 0.1), (0, 0, -0.1), (-60, 0, 59.9), (-60, 0, 60.1)])
    return model.text()


def files():
    return {
        "cart.toml": MANIFEST,
        "main.asm": "    halt\n",
        "park.mtl": "".join(f"newmtl {name}\nKd {kd}\n" for name, kd in MATERIALS.items()),
        "park.obj": park(),
        "full.obj": person(full=True),
        "matchbox.obj": person(full=False),
        "person.skeleton": SKELETON,
        "run.motion": RUN,
        "bow.motion": BOW,
    }


def build(folder, contents):
    return load_cart(write(folder, contents))


class GeometryRig(Rig):
    """A rig whose geometry unit draws on layer 0."""

    def __init__(self, cart):
        super().__init__(cart)
        self.symbols = self.machine.symbols
        self.screen = self.bitmap(SCREEN, 320, 240)
        self.geometry.set(target=SCREEN, depths=DEPTHS, instance=INSTANCES, shadow_colour=255)
        self.layer0.set(control=NAMES["LAYER_KIND_BITMAP"], map=SCREEN)
        self.layer0.set(width=320, height=240, stride=320)
        self.video.set(palette_0=self.symbols["palette_0"], backdrop=0xF0C080)

    def place(self, **fields):
        """A fresh instance. A field given as text is that symbol."""
        self.bus[RAM + INSTANCES : RAM + INSTANCES + 64] = 0
        values = {k: self.symbols[v] if isinstance(v, str) else v for k, v in fields.items()}
        return self.record("instance", RAM + INSTANCES).set(**values)

    def draw(self, model, **fields):
        self.place(model=model, **fields)
        return self.run("GEOMETRY_DRAW")

    def point(self):
        parts = (
            (getattr(self.geometry, a), getattr(self.geometry, f"{a}_fraction")) for a in "xyz"
        )
        return np.array([whole + fraction / 256 for whole, fraction in parts])

    def alone(self, model, **fields):
        self.run("GEOMETRY_CLEAR")
        self.draw(model, **fields)
        return self.screen.copy()

    def crowd(self, time=0):
        """The park and 17 people within 700 vertices, each with a shadow. Returns the stall."""
        forms = ["figure_full"] * 2 + ["figure_matchbox"] * 4 + ["billboard_full"] * 11
        stall = self.run("GEOMETRY_CLEAR") + self.draw("mesh_park")
        shadow = NAMES["INSTANCE_SHADOW"] | NAMES["INSTANCE_MESH"]
        for n, form in enumerate(forms):
            z = 25 * n * n + 100 * n
            pose = {"x": (n * 5 % 9 - 4) * (z + 200) // 10 + 130, "z": z, "yaw": 90 + 40 * n}
            pose |= {"motion": "motion_run", "time": time + 5 * n, "ramp_1": n % 2 and "ramp_blue"}
            stall += self.draw("figure_matchbox", flags=shadow, **pose) + self.draw(form, **pose)
        return stall
