"""A target for `koma dap`: random requests, about a game that is edited as it runs."""

from pathlib import Path

from asm.diagnostics import printable
from cart.koma_file import cart_to_bytes
from cart.load import load_cart
from tests.console.ide.dap.client import write_game
from tests.soak import damage
from tests.soak.rounds import Target
from tests.soak.server import BROKEN_FRAMES, NOT_MESSAGES, Server

EXPRESSIONS = """score heroes heroes[1].life trail[9] a hl f pc sp im iff1 af' main .turn frame 😀
    [score] {score}+1 1/0 1<<99999 -1 99999 ( "" bus(main) PAD1_BUTTONS main.asm:20 $410000"""
MOVES = "continue reverseContinue pause next stepIn stepOut stepBack stepFrame"
QUESTIONS = "threads stackTrace scopes exceptionInfo switchReload configurationDone unknown"


def _request(chance):
    expression, value = chance.choices(
        [*EXPRESSIONS.split(), "", "heroes as Hero", "score == 10"], k=2
    )
    place = chance.choice(["0", "0x100", "0x40c000", "0xffffff", "0x1000000", "-1"])
    memory = {"memoryReference": place, "offset": chance.choice([0, -4, 9])}
    path = chance.choice(["main.asm", "rules.asm", "cart.toml", "gone.asm"])
    source = {"path": str(Path(path).absolute()), "sourceReference": chance.choice([0, 0, 1])}
    extras = chance.choice([{}, {"condition": value}, {"logMessage": f"a {{{value}}} {{"}])
    variable = {"variablesReference": chance.randrange(7), "name": expression}
    access = {"accessType": chance.choice(["read", "write", "readWrite"])}
    data = {"dataId": chance.choice([expression, f"{place};{chance.choice([1, 0, -1, 1 << 30])}"])}
    requests = {
        "setBreakpoints": {
            "source": source,
            "breakpoints": [{"line": chance.randint(-1, 50), **extras}],
        },
        "setFunctionBreakpoints": {"breakpoints": [{"name": expression, **extras}]},
        "setDataBreakpoints": {"breakpoints": [data | access | extras]},
        "setInstructionBreakpoints": {"breakpoints": [{"instructionReference": place, **extras}]},
        "setExceptionBreakpoints": {"filters": ["stack"]},
        "dataBreakpointInfo": variable | {"asAddress": chance.random() < 0.2, "bytes": 2},
        "source": {"source": source, "sourceReference": source["sourceReference"]},
        "variables": variable,
        "evaluate": {"expression": expression},
        "setVariable": variable | {"value": value},
        "setExpression": {"expression": expression, "value": value},
        "readMemory": memory | {"count": chance.choice([0, 16, 1 << 16])},
        "writeMemory": memory | {"data": chance.choice(["", "AAEC", "A"])},
        "disassemble": memory
        | {"instructionOffset": chance.randint(-9, 9), "instructionCount": 20},
        "stackTrace": {"startFrame": chance.randrange(3), "levels": chance.randrange(3)},
        "initialize": {"linesStartAt1": True, "columnsStartAt1": True},
    }
    moves = {
        "granularity": chance.choice(["line", "instruction"]),
        "backwards": chance.random() < 0.5,
    }
    command = chance.choice([*requests, *MOVES.split(), *QUESTIONS.split()])
    arguments = requests.get(command, moves)
    return command, damage.changed(chance, arguments) if chance.random() < 0.3 else arguments


def dap():
    folder = write_game(Path())
    given = {name: Path(name).read_bytes() for name in ("cart.toml", "main.asm", "rules.asm")}
    given |= {"a.koma": cart_to_bytes(load_cart(folder)), "a.replay": b"3 left\n9 -\n"}

    def use(chance, steps):
        with Server("dap") as server:

            def ask(command, arguments):
                number = next(server.numbers)
                request = {"type": "request", "command": command, "arguments": arguments}
                server.send({"seq": number, **request})
                return server.wait(lambda each: each.get("request_seq") == number)

            launch = {"program": chance.choice([".", "a.koma"]), "stopOnEntry": True, "cwd": "."}
            launch |= {"input": chance.choice(["", "a.replay"])}
            if launch["program"] == ".":
                launch |= {"includeDirs": ["."], "defines": {"UNUSED": "1"}}
            if chance.random() < 0.2 and steps > 5:
                launch = damage.changed(chance, launch)
            for _ in range(chance.choice([0, 0, 10])):
                ask(*_request(chance))
            is_launched = ask("launch", launch | {"headless": True})["success"]
            ask("configurationDone", {})
            for _ in range(steps if is_launched else 5):
                ask(*_request(chance))
                if chance.random() < 0.03:
                    server.send(chance.choice(NOT_MESSAGES))
                if chance.random() < 0.02:
                    Path("main.asm").write_bytes(damage.code(chance, given["main.asm"]))
            assert ask("threads", {})["success"]
            for each in server.heard:
                text = each.get("body", {}).get("output", "")
                assert text == printable(text), "control characters reach the debug console"
            if chance.random() < 0.5:
                server.write(chance.choice(BROKEN_FRAMES))
        return is_launched

    mutators = {"a.koma": damage.cart, "main.asm": damage.code, "a.replay": damage.text}
    return Target(given, mutators, use, 200)


TARGETS = (dap,)
