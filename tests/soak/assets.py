"""Targets for the importers: a project with good files of each kind of asset."""

from pathlib import Path

from PIL import Image

from cart.load import load_cart
from console.ui.host.bindings import DEFAULTS
from console.web.page import page
from tests.cart.assets.audio.test_samples import RECORDINGS
from tests.cart.assets.images.aseprite.exporter import export, trimmed_export
from tests.cart.assets.images.aseprite.files import busy
from tests.cart.assets.images.palette_files import FILES as PALETTE_FILES
from tests.cart.assets.models.test_materials import model
from tests.cart.projects import art, encoded
from tests.listening import sine, wav_file
from tests.midi_files import band
from tests.soak import damage
from tests.soak.rounds import SAMPLES, Target, as_bytes, command, files, reading

JSON_SUFFIXES = (".json", ".tmj", ".tsj", ".tj", ".tiled-project")


def project(manifest, given, mutate=damage.text):
    """The manifest and each of the given files may be damaged, in a way that suits its kind."""
    given = as_bytes(given)
    ways = {".png": damage.png} | dict.fromkeys(JSON_SUFFIXES, damage.document)
    mutators = {name: ways.get(Path(name).suffix, mutate) for name in given}
    given |= {"cart.toml": manifest.encode(), "main.asm": b" halt\n"}
    return Target(given, mutators | {"cart.toml": damage.text}, lambda: command("info --assets"))


def music():
    given = files("shooter/music", "stage1.mml", "band.mml", "theme.mml", "effects.mml")
    return project('[music]\na = "stage1.mml"\n[effects]\nb = "effects.mml"', given)


def midi():
    target = project('[music]\na = "a.mid"', {"a.mid": band()}, damage.anywhere)
    return target._replace(use=lambda: command("mml a.mid") and target.use())


def swatches():
    given = model(mtl="Tr 0.5\nmap_Kd -s 2 2 1 -clamp on my art.png")
    return project('[meshes]\na = "m/a.obj"', given)


def aseprite_files():
    given = {f"{name}.aseprite": busy(depth) for name, depth in (("a", 8), ("b", 16), ("c", 32))}
    manifest = '[animations]\na = "a.aseprite"\nb = "b.aseprite"\n[sprites]\nc = "c.aseprite"'
    return project(manifest + '\n[tiles]\na = "a.aseprite"', given, damage.anywhere)


def aseprite_exports():
    given = export(files=("moth", "owl"), layers=("a", "b"), split_tags=True, empty=(4,))
    given |= {"b.json": given["a.json"].replace(" #", "_").replace(".aseprite", "")}
    target = project('[animations]\na = "a.json"\nb = "b.json"', given)
    return target._replace(mutators=dict.fromkeys(["a.json", "b.json"], damage.document))


def palettes():
    given = {
        f"{n}{Path(name).suffix}": data for n, (name, data) in enumerate(PALETTE_FILES.values())
    }
    manifest = "[palettes]\n" + "".join(f'p{name[0]} = "{name}"\n' for name in given)
    return project(manifest, given, lambda c, data: c.choice([damage.text, damage.binary])(c, data))


def recordings():
    given = {path.name: path.read_bytes() for path in sorted(RECORDINGS.iterdir())}
    lines = (f'{name[5:]} = {{ file = "{name}", loop = true }}\n' for name in given)
    return project("[samples]\n" + "".join(lines), given, damage.anywhere)


def meshes():
    manifest = '[meshes]\na = { file = "car.obj", swap = ["paint"], unlit = ["tyre"], scale = 1.0 }'
    return project(manifest, files("ballpark/models", "car.obj", "car.mtl"))


def figures():
    given = files("ballpark/models", "matchbox.obj", "people.mtl", "person.skeleton")
    manifest = """[skeletons]\na = "person.skeleton"\n[motions]\nb = "pitch.motion"\n[figures]
        c = { file = "matchbox.obj", billboard = 9, poses = 1, parts = { body = ["hips"] } }"""
    return project(manifest, given | files("ballpark/motions", "pitch.motion"))


def maps():
    given = files("shooter/maps", "reef.tsx", "reef.png")
    given |= {name: (SAMPLES / name).read_bytes() for name in ("a.tmx", "b.tmj")}
    manifest = '[maps]\na = { file = "a.tmx", fields = ["speed", "angle"] }\nb = "b.tmj"'
    return project(manifest, given)


def whole_maps():
    given = {name: (SAMPLES / name).read_bytes() for name in ("c.tmx", "c.tiled-project")}
    manifest = '[maps]\nc = { file = "c.tmx", fields = ["body.mass"], text = ["says"] }'
    return project(manifest, given | files("lib/tests", "meadow.png"))


def templates():
    names = ("d.tmx", "d.tsj", "d.tx", "d.tj", "objecttypes.xml")
    given = {name: (SAMPLES / name).read_bytes() for name in names}
    keys = 'fields = ["speed"], text = ["text"], classes = "objecttypes.xml", order = "y"'
    manifest = f'[maps]\nd = {{ file = "d.tmx", {keys} }}'
    return project(manifest, given | files("lib/tests", "meadow.png"))


def text_maps():
    manifest = """[maps.a]\nfile = "meadow.txt"\ntiles = "meadow.tsx"\n[maps.a.legend]
        "#" = { tile = 1, solid = true, name = "wall" }\n"/" = 2\n'\\' = { tile = 2, flip_x = true }
        "=" = "plank"\nH = { object = "rung", tile = 4, size = 2 }
        "~" = { tile = [5, 6], hold = 3 }"""
    return project(manifest, files("lib/tests", "meadow.txt", "meadow.tsx", "meadow.png"))


def animations():
    return project('[animations]\na = "a.json"', trimmed_export())


def pictures():
    first, *rest = (Image.fromarray(art(16, 16, seed=seed)) for seed in range(3))
    moving = {"save_all": True, "append_images": rest, "duration": 50}
    given = {"a.gif": encoded(first, "GIF", **moving), "b.png": encoded(first, **moving)}
    given |= {"c.png": encoded(first.quantize()), "d.jpg": encoded(first.convert("RGB"), "JPEG")}
    given |= {"e.bmp": encoded(first, "BMP"), "f.webp": encoded(first, "WEBP")}
    return project((SAMPLES / "pictures.toml").read_text(), given, damage.binary)


def samples():
    file = wav_file(sine(440, 0.02, 22_050), 22_050, channels=2)
    manifest = '[samples]\na = { file = "a.wav", rate = 8000, normalise = true, loop = 0.01 }'
    return project(manifest, {"a.wav": file}, damage.binary)


def manifests():
    """Its words are shown by `koma info` and written into the page."""
    target = pictures()

    def use():
        return target.use() and reading(lambda: _check_page(load_cart(".")))()

    return target._replace(mutators={"cart.toml": damage.toml}, use=use)


def _check_page(cart):
    text = page(cart, b"", [DEFAULTS["pad1"], DEFAULTS["pad2"]])
    assert damage.MARKUP.encode() not in text, "a cart's words become part of the page's markup"


TARGETS = (
    *(manifests, pictures, animations, aseprite_files, aseprite_exports, palettes),
    *(maps, whole_maps, templates, text_maps),
    *(music, midi, samples, recordings),
    *(meshes, swatches, figures),
)
