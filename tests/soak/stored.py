"""Targets for the files that Koma-80 itself writes, and reads again later."""

import json
import random
from pathlib import Path

from cart.cart import Cart
from cart.koma_file import cart_to_bytes
from cart.load import bundled_carts, cart_cover, load_cart
from console import Machine, Pad
from console.board import state
from console.debug import Debugger
from console.documents.buffer import digest
from console.documents.project import Project
from console.session.saves import folders
from console.session.saves.format import encode_save, read_save
from console.statefile import read_state, write_state
from console.ui.host.bindings import DEFAULTS, read_bindings
from console.web.page import page
from tests.cart.projects import write
from tests.console.ide.dap.client import GAME, RULES
from tests.console.test_hostile_carts import command_rom, noise, survives
from tests.soak import damage
from tests.soak.rounds import SAMPLES, Target, command, reading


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
        command("check a.koma")
        return command("info a.koma --assets") and reading(lambda: _debug(Machine("a.koma")))()

    def mutate(chance, data):
        return (damage.cart if chance.random() < 0.9 else damage.binary)(chance, data)

    return Target({"a.koma": _starter()}, {"a.koma": mutate}, use)


def states():
    """Tampered with by someone who then mends the checksum."""
    machine = Machine("starter")
    machine.run_frames(30)
    good = machine.save_state()
    ram_start = len(good) - len(machine._ram)

    def mutate(chance, data):
        chips, ram = data[state.HEADER.size : ram_start], data[ram_start:]
        ram = ram[:0xA000] + damage.binary(chance, ram[0xA000:0xA400]).ljust(0x400) + ram[0xA400:]
        chips = damage.binary(chance, chips).ljust(len(chips))
        return state.pack(state.HEADER.unpack_from(data)[2], memoryview(chips), memoryview(ram))

    def use():
        machine.load_state(Path("state").read_bytes())
        _debug(machine)

    return Target({"state": good}, {"state": mutate}, reading(use))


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
    mutators = dict.fromkeys(given, damage.binary) | {"keys.toml": damage.text}

    def use():
        read_bindings(Path("keys.toml"), keys)
        read_save(Path("a.sav"))
        read_state(Path("a.state")).run_frames(1)

    return Target(given | {"keys.toml": "".join(tables).encode()}, mutators, reading(use))


def save_directories():
    """A later build, whose blocks have moved, reads each as it was saved or not at all."""
    contents = {"a": b"AAA", "b": b"BBBBB", "c": b"C"}
    old, new = (_saving_game(contents, *each) for each in (("abc", "write"), ("cab", "read")))
    first = Machine(old)
    first.run_frames(4)
    start = first.save_ram.index(bytes.fromhex("c4a9f501"))

    def mutate(chance, data):
        for _ in range(chance.choice([1, 2, 8])):
            at = start + chance.randrange(4, 40)
            value = chance.choice([0, 255, 0x1F, 0x20, 0x80, chance.randrange(256)])
            data = data[:at] + bytes([value]) + data[at + 1 :]
        endless = data[start : start + 8] + data[start + 8 : start + 16] * 1023
        return endless if chance.random() < 0.05 else data

    def use():
        machine = Machine(new, Path("ram").read_bytes())
        machine.run_frames(60)
        assert machine.cpu.pc == machine.symbols["done"], "the game does not start"
        found = [machine.memory[machine.symbols[f"copy_{name}"]] for name in contents]
        assert {*found} <= {0, *b"ABC"}, "a block is read from the wrong place"
        return bytes(found) == b"ABC"

    return Target({"ram": first.save_ram}, {"ram": mutate}, use)


def save_folders():
    """That of a game which has since moved."""
    about = {"version": 1, "id": "a", "title": "a", "place": "/gone/a.asm", "build": "0"}
    given = {"game.json": json.dumps(about).encode(), "game.sav": encode_save(bytes(8192))}
    mutators = {"game.json": damage.document, "game.sav": damage.binary}

    def use():
        write(folders.games_folder() / "a-0", {name: Path(name).read_bytes() for name in given})
        return command("saves") and command("saves a.asm")

    return Target(given | {"a.asm": b" halt\n"}, mutators, use)


def searches():
    play = [[-1, [[3, 1, 0, 0], [2, 16, 4, 0]]], [0, [[1, 0, 0, 0]]], [0, []]]
    search = json.dumps({"version": 1, "play": play}).encode()
    given = {"main.asm": GAME.replace("PAD_LEFT", "0"), "rules.asm": RULES, "o/search.json": search}
    line = "explore main.asm --rollouts 2 --workers 1 -o o"
    return Target(given, {"o/search.json": damage.document}, lambda: command(line))


def recoveries():
    """Whatever is recovered, saving it writes only to the project's folder."""
    header = json.dumps({"version": 1, "name": "a.mml", "base": digest(b"c")}).encode()
    given = {"cart.toml": b'[music]\na = "a.mml"', "a.mml": b"c", "main.asm": b" halt"}
    name = ".koma-unsaved/a.unsaved"

    def mutate(chance, _):
        return chance.choice([damage.document, damage.text])(chance, header) + b"\nc d"

    def use():
        if not reading(lambda: Project(Path()))():
            return False
        project = Project(Path())
        for buffer in project.conflicts:
            reading(lambda buffer=buffer: project.keep_mine(buffer))()
        reading(project.poll)()
        reading(project.save)()
        assert [path.name for path in Path("..").iterdir()] == ["game"]
        return Path("a.mml").read_bytes() == b"c d"

    return Target(given | {name: header + b"\nc d"}, {name: mutate}, use)


def _saving_game(contents, order, verb):
    lines = [' include "lib.asm"', " section save"]
    lines += [f"saved_{n}: ds {len(contents[n])} + SAVE_CHECK_SIZE" for n in order]
    lines += [" section ram", *(f"copy_{n}: ds 8" for n in order), " section home", "main:"]
    for name in order:
        lines += [f" set_byte copy_{name}, {contents[name][0]}"] * (verb == "write")
        lines += [f" ld hl, saved_{name} : ld de, copy_{name} : ld bc, {len(contents[name])}"]
        lines += [f" call save_{verb}"]
    Path("saving.asm").write_text("\n".join([*lines, "done: jr done"]))
    return load_cart("saving.asm")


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


TARGETS = (
    *(replays, carts, states, hardware, player_files),
    *(save_directories, save_folders, searches, recoveries),
)
