"""Each reader's good files, from the bundled games where they have one, and what uses them."""

import io
import json
import random
import re
import wave
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from click.testing import CliRunner
from PIL import Image

from asm.diagnostics import Failure, printable
from cart.build.builder import ROMS
from cart.cart import Cart
from cart.koma_file import cart_to_bytes
from cart.load import bundled_carts, cart_cover, load_cart
from console import Machine, Pad
from console.board import state
from console.cli import koma
from console.debug import Debugger
from console.session.saves.format import encode_save, read_save
from console.statefile import read_state, write_state
from console.ui.host.bindings import DEFAULTS, read_bindings
from console.web.page import page
from tests.cart.assets.audio.test_midi import band
from tests.cart.assets.audio.test_samples import RECORDINGS
from tests.cart.assets.images.aseprite.files import busy
from tests.cart.assets.images.aseprite.test_exports import export
from tests.cart.assets.images.test_animations import aseprite
from tests.cart.assets.images.test_palette_files import FILES as PALETTE_FILES
from tests.cart.assets.models.test_materials import model
from tests.cart.projects import art, encoded
from tests.console.test_hostile_carts import command_rom, noise, survives
from tests.soak import damage

SAMPLES = Path(__file__).parent / "samples"


class Target(NamedTuple):
    files: dict[str, bytes]
    victims: dict[str, Callable]  # how each file may be spoilt
    use: Callable[[], bool]  # in the files' folder; says whether they were accepted


def command(line):
    result = CliRunner().invoke(koma, line.split(), catch_exceptions=False, color=True)
    assert result.output == printable(result.output), "control characters reach the terminal"
    assert not re.search(r"(?m)^\S*<cart.toml>:\d+.*error", result.output), "blames generated code"
    return result.exit_code == 0


def reading(read):
    def use():
        with suppress(Failure):
            read()
            return True
        return False

    return use


def files(folder, *names):
    return {name: (ROMS / folder / name).read_bytes() for name in names}


def project(manifest, given, spoil=damage.text):
    """Its victims are the manifest and the given files, of which pictures are binary."""
    given = {name: v.encode() if isinstance(v, str) else v for name, v in given.items()}
    ways = {".png": damage.png, ".json": damage.document, ".tmj": damage.document}
    victims = {name: ways.get(Path(name).suffix, spoil) for name in given}
    given |= {"cart.toml": manifest.encode(), "main.asm": b" halt\n"}
    return Target(given, victims | {"cart.toml": damage.text}, lambda: command("info --assets"))


def assembler():
    given = {"a.asm": (SAMPLES / "language.asm").read_bytes()}

    def use():
        if command("build a.asm"):
            assert command("info a.koma"), "a cart that was built does not open"
        return command("asm a.asm --listing a.lst --symbols a.sym")

    return Target(given, {"a.asm": damage.text}, use)


def game():
    given = files("starter", "cart.toml", "main.asm", "tests/rules.asm")
    victims = dict.fromkeys(given, damage.text)
    given |= files("starter", "art/label.png", "art/space.png", "art/sprites.png")
    run = "run . --headless --frames 9 --profile"
    return Target(given, victims, lambda: command(run) and command("test --cycles 3000000"))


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
    return target._replace(victims=dict.fromkeys(["a.json", "b.json"], damage.document))


def palettes():
    given = {f"{n}{Path(name).suffix}": data for n, (name, data) in enumerate(PALETTE_FILES)}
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


def text_maps():
    manifest = """[maps.a]\nfile = "meadow.txt"\ntiles = "meadow.tsx"\n[maps.a.legend]
        "#" = { tile = 1, solid = true, name = "wall" }\n"/" = 2\n'\\' = { tile = 2, flip_x = true }
        "=" = "plank"\nH = { object = "rung", tile = 4, size = 2 }
        "~" = { tile = [5, 6], hold = 3 }"""
    return project(manifest, files("lib/tests", "meadow.txt", "meadow.tsx", "meadow.png"))


def animations():
    return project('[animations]\na = "a.json"', aseprite())


def pictures():
    first, *rest = (Image.fromarray(art(16, 16, seed=seed)) for seed in range(3))
    moving = {"save_all": True, "append_images": rest, "duration": 50}
    given = {"a.gif": encoded(first, "GIF", **moving), "b.png": encoded(first, **moving)}
    given |= {"c.png": encoded(first.quantize()), "d.jpg": encoded(first.convert("RGB"), "JPEG")}
    given |= {"e.bmp": encoded(first, "BMP"), "f.webp": encoded(first, "WEBP")}
    return project((SAMPLES / "pictures.toml").read_text(), given, damage.binary)


def samples():
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((2, 2, 22050, 0, "NONE", ""))
        writer.writeframes(random.Random(0).randbytes(2000))
    manifest = '[samples]\na = { file = "a.wav", rate = 8000, normalise = true, loop = 0.01 }'
    return project(manifest, {"a.wav": file.getvalue()}, damage.binary)


def replays():
    given = {"a.koma": _starter(), "a.replay": (SAMPLES / "a.replay").read_bytes()}
    line = "run a.koma --headless --frames 40 --input a.replay --record b.replay"
    return Target(given, {"a.replay": damage.text}, lambda: command(line))


def carts():
    def use():
        reading(lambda: cart_cover(Path("a.koma")))()
        reading(lambda: page(load_cart("a.koma"), b"", [DEFAULTS["pad1"]]))()
        command("run a.koma --headless --frames 2 --profile")
        command("disasm a.koma")
        return command("info a.koma --assets") and reading(lambda: _debug(Machine("a.koma")))()

    def spoil(chance, data):
        return (damage.cart if chance.random() < 0.9 else damage.binary)(chance, data)

    return Target({"a.koma": _starter()}, {"a.koma": spoil}, use)


def states():
    """Tampered with by someone who then mends the checksum."""
    machine = Machine("starter")
    machine.run_frames(30)
    good = machine.save_state()
    ram_start = len(good) - len(machine._ram)

    def spoil(chance, data):
        chips, ram = data[state.HEADER.size : ram_start], data[ram_start:]
        ram = ram[:0xA000] + damage.binary(chance, ram[0xA000:0xA400]).ljust(0x400) + ram[0xA400:]
        chips = damage.binary(chance, chips).ljust(len(chips))
        return state.pack(state.HEADER.unpack_from(data)[2], memoryview(chips), memoryview(ram))

    def use():
        machine.load_state(Path("state").read_bytes())
        _debug(machine)

    return Target({"state": good}, {"state": spoil}, reading(use))


def hardware():
    """The games in mid-play, with noise in their assets: run this one under the sanitizers."""
    games = []
    for name in bundled_carts():
        machine = Machine(name)
        for _ in range(12):
            machine.run_frames(40)
            machine.run_frames(2, Pad.START if machine.frame < 200 else Pad.A)
        games.append((machine.cart, machine.save_state()))

    def use():
        chance = random.Random(Path("seed").read_bytes())
        cart, saved = chance.choice(games)
        rom = bytearray(cart.rom)
        for asset in cart.assets:
            span = min(asset.end - asset.start, chance.choice([16, 200, 1 << 22]))
            for at in chance.choices(range(span), k=chance.choice([0, 1, 30]) if span else 0):
                rom[asset.start + at] = noise(chance, 1)[0]
        machine = Machine(Cart(bytes(rom)))
        header = machine.save_state()[: state.HEADER.size - 8]  # with this ROM's digest
        machine.load_state(header + saved[len(header) :])
        for _ in range(chance.choice([0, 4, 100])):
            machine.memory[0xA000 + chance.randrange(0x400)] = noise(chance, 1)[0]
        assert survives(machine, 4)
        if chance.random() < 0.1:
            _debug(chance.choice([machine, Machine(Cart(command_rom(chance)))]))
        return True

    return Target({"seed": b""}, {"seed": lambda chance, _: chance.randbytes(8)}, use)


def player_files():
    write_state(Path("a.state"), Machine("starter"))
    keys = {key for table in DEFAULTS.values() for names in table.values() for key in names}
    tables = (
        f"[{table}]\n" + "".join(f"{name} = {json.dumps(keys)}\n" for name, keys in rows.items())
        for table, rows in DEFAULTS.items()
    )
    given = {"a.state": Path("a.state").read_bytes(), "a.sav": encode_save(bytes(8192))}
    victims = dict.fromkeys(given, damage.binary) | {"keys.toml": damage.text}

    def use():
        read_bindings(Path("keys.toml"), keys)
        read_save(Path("a.sav"))
        read_state(Path("a.state")).run_frames(1)

    return Target(given | {"keys.toml": "".join(tables).encode()}, victims, reading(use))


def _starter():
    return cart_to_bytes(load_cart("starter"))


def _debug(machine):
    debugger = Debugger(machine)
    questions = [
        lambda: debugger.add_breakpoint("main.asm:20", condition="frame_count == 200"),
        lambda: debugger.run(3),
        *(lambda kind=kind: debugger.step(kind) for kind in ("line", "over", "out")),
        lambda: debugger.step("line", backwards=True),
        debugger.call_stack,
        lambda: debugger.disassemble(debugger.pc, 20),
        lambda: debugger.last_write("actors"),
        lambda: debugger.explain_pixel(160, 200),
        *(lambda name=name: debugger.watch(name) for name in ("actors", "actors[1].x", "camera")),
        lambda: str(debugger.profile()),
        lambda: list(debugger.trace(debugger.position.frame, 2000)),
        lambda: debugger.run_to("frame_wait"),
        debugger.continue_back,
        lambda: (machine.render(), machine.audio),
    ]
    debugger.patience_seconds = 0.1
    for question in questions:
        reading(question)()


TARGETS = {
    make.__name__: make
    for make in (
        *(assembler, game, music, meshes, figures, maps, animations, pictures, samples),
        *(aseprite_files, aseprite_exports, palettes, swatches, midi, recordings),
        *(whole_maps, text_maps),
        *(replays, carts, states, hardware, player_files),
    )
}
