"""Targets for `koma lsp` and `koma dap`, each run as a process and sent random messages.

Every request must get an answer, and after them all a good request must get the right one.
"""

import json
import queue
import re
import subprocess
import sys
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path

from PIL import Image

from asm.diagnostics import printable
from cart.koma_file import cart_to_bytes
from cart.load import load_cart
from console.ide.lsp.documents import lines_of
from tests.cart.projects import encoded
from tests.console.ide.dap.client import write_game
from tests.console.ide.lsp.client import CAPABILITIES
from tests.console.ide.lsp.conftest import FILES
from tests.soak import damage
from tests.soak.rounds import Target

PATIENCE_SECONDS = 60
NOT_MESSAGES = [b"{", b"[]", b"7", b"null", b"{}", b"\xff\xfe\xfd", b"[" * 5000, b'{"id": 1}', b""]
BROKEN_FRAMES = [
    *(b"Content-Length: %s\r\n\r\n{}" % n for n in (b"-1", b"x", b"9", b"9" * 14, b"9" * 5000)),
    *(b"Content-Type: a\r\n\r\n{}", b"{}", b"\r\n", b"\x1b[2J\xff\r\n\r\n", b"x" * 100_000),
]


class Server:
    def __init__(self, name):
        self.heard, self.numbers, self._last = [], count(1), None
        self._messages = queue.SimpleQueue()
        command, pipe = [sys.executable, "-m", "console.cli", name], subprocess.PIPE
        with open("../stderr", "wb") as errors:
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors)
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            with suppress(BrokenPipeError):
                self._process.stdin.close()
            self._process.wait(PATIENCE_SECONDS)
        finally:
            self._process.kill()
            self._reader.join()
        errors = Path("../stderr").read_text(errors="replace")
        last = errors.strip().split("\n")[-1], *re.findall(r'File "(.*)", (line \d+)', errors)[-4:]
        assert "Traceback" not in errors, last
        assert errors == printable(errors), "control characters reach the terminal"

    def write(self, data):
        with suppress(BrokenPipeError):
            self._process.stdin.write(data)
            self._process.stdin.flush()

    def send(self, message):
        body = self._last = message if isinstance(message, bytes) else json.dumps(message).encode()
        with open("../sent", "ab") as log:
            log.write(body + b"\n")
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def wait(self, is_wanted):
        with suppress(queue.Empty):
            while message := self._messages.get(timeout=PATIENCE_SECONDS):
                self.heard.append(message)
                if is_wanted(message):
                    return message
        raise AssertionError(f"no answer to {self._last[:200]}")

    def _read(self):
        with self._process.stdout as stream:
            while headers := dict(
                x.split(b": ") for x in iter(lambda: stream.readline().strip(), b"")
            ):
                self._messages.put(json.loads(stream.read(int(headers[b"Content-Length"]))))
        self._messages.put(None)


# ---- The language server ----

TYPED = [*"😀é\t\"'(,.:;\\\r\0\u2028\ud800", "\r\n", ' include "', " macro ", " struct ", "; 😀😀 "]
AT_A_POSITION = "hover completion signatureHelp definition references prepareRename rename"
NEW_NAMES = ["other", "a", "", "1x", "😀", "main", ".x", "a.b", "a b", "x" * 300, "ld"]


class Typist:
    """An editor in which someone types at random."""

    def __init__(self, server, chance):
        self._server, self._chance, self.texts = server, chance, {}
        paths = [*FILES, "new.asm", "a b/😀.inc", "ship.png", "tests", "main.asm/a.asm"]
        self._uris = {Path(name).absolute().as_uri(): FILES.get(name, "") for name in paths}
        self._odd_uris = [
            "untitled:1",
            "",
            "file:",
            "file:///",
            "file:///%00",
            "file:///\ud800",
            "file://[",
            "file:///" + "x" * 300,
        ]

    def ask(self, method, params):
        number = next(self._server.numbers)
        self._server.send({"jsonrpc": "2.0", "id": number, "method": method, "params": params})
        reply = self._server.wait(lambda each: each.get("id") == number and "method" not in each)
        error = reply.get("error", {})
        assert error.get("code") != -32603, f"{method}: {error['message']}"
        return reply.get("result")

    def tell(self, method, params):
        self._server.send({"jsonrpc": "2.0", "method": method, "params": params})

    def type(self, uri, text):
        document = {"uri": uri, "version": next(self._server.numbers)}
        if uri in self.texts:
            changes = {"textDocument": document, "contentChanges": [{"text": text}]}
            self.tell("textDocument/didChange", changes)
        else:
            opened = document | {"languageId": "z80", "text": text}
            self.tell("textDocument/didOpen", {"textDocument": opened})
        self.texts[uri] = text
        return document["version"]

    def close(self, uri):
        self.tell("textDocument/didClose", {"textDocument": {"uri": uri}})
        self.texts.pop(uri, None)

    def step(self, is_rough):
        chance = self._chance
        uri = chance.choice([*self._uris, *list(self._uris)[2:4] * 5, *self._odd_uris * is_rough])
        if uri not in self.texts and chance.random() < 0.9:
            self.type(uri, self._uris.get(uri, "main: jr main"))
        method, params = self._question(uri)
        match chance.randrange(20 if is_rough else 15):
            case 0 | 1 | 2:
                self.type(uri, self._half_typed(uri))
            case 3:
                self.close(uri)
            case 4:
                self.tell("workspace/didChangeWatchedFiles", {"changes": [{"uri": uri, "type": 2}]})
            case 15 | 16:
                self.ask(
                    method, chance.choice([damage.changed(chance, params)] * 5 + [None, [], 1])
                )
            case 17:
                document = {"uri": uri + "x", "version": 1, "text": "", "languageId": ""}
                params = {"textDocument": document, "contentChanges": [{"text": "x"}]}
                method = "textDocument/did" + chance.choice(["Change", "Save", "Close", "Open"])
                self.tell(method, chance.choice([params, damage.changed(chance, params)]))
            case 18:
                self.ask(chance.choice(["unknown", "$/x", "textDocument/didSave"]), params)
            case 19:
                self._server.send(chance.choice(NOT_MESSAGES))
            case _:
                self._check(method, params, self.ask(method, params))

    def _half_typed(self, uri):
        chance = self._chance
        text = chance.choice([self.texts.get(uri, ""), self._uris.get(uri, "")])
        at = chance.randint(0, len(text))
        if chance.random() < 0.3:
            spoil = chance.choice([damage.text, damage.code])
            return spoil(chance, text.encode(errors="replace")).decode(errors="replace")
        rest = chance.choice([text[at:], "\n" + text[at:].partition("\n")[2], ""])
        return text[:at] + chance.choice(["", *TYPED]) + rest

    def _question(self, uri):
        chance, lines = self._chance, lines_of(self.texts.get(uri, ""))
        line = chance.randrange(len(lines))
        position = {"line": line, "character": chance.randint(0, len(lines[line]) + 1)}
        if chance.random() < 0.1:
            position[chance.choice(list(position))] = chance.choice([len(lines), 2**31 - 1])
        method = chance.choice(
            [*AT_A_POSITION.split(), "codeAction", "inlayHint", "documentSymbol"]
        )
        if chance.random() < 0.05:
            return "workspace/symbol", {"query": chance.choice([*NEW_NAMES, "(", "\\"])}
        return f"textDocument/{method}", {
            "textDocument": {"uri": uri},
            "position": position,
            "range": {"start": {"line": 0, "character": 0}, "end": position},
            "context": {"includeDeclaration": True, "diagnostics": [], "triggerKind": 1}
            | {"isRetrigger": False},
            "newName": chance.choice(["other"] * 9 + NEW_NAMES),
        }

    def _check(self, method, params, result):
        """A rename replaces one and the same word everywhere."""
        if method.endswith("/rename") and result:
            words = set()
            for uri, edits in result["changes"].items():
                lines = lines_of((self._uris | self.texts)[uri])
                for start, end in (edit["range"].values() for edit in edits):
                    units = lines[start["line"]].encode("utf-16-le", "surrogatepass")
                    words.add(units[2 * start["character"] : 2 * end["character"]])
            assert len(words) <= 1, f"a rename replaces {words} at {params}"


def lsp():
    given = FILES | {"ship.png": encoded(Image.new("RGB", (8, 4)))}
    given = {name: v.encode() if isinstance(v, str) else v for name, v in given.items()}

    def use(chance, steps):
        with Server("lsp") as server:
            typist, is_rough = Typist(server, chance), chance.random() < 0.5
            for _ in range(3 * is_rough * chance.randrange(2)):
                typist.step(is_rough)  # before it is initialised
            typist.texts.clear()
            typist.ask("initialize", {"capabilities": CAPABILITIES})
            typist.tell("initialized", {})
            for _ in range(steps):
                typist.step(is_rough)
            version = typist.type(uri := "untitled:last", " db missing")
            shown = server.wait(lambda each: each.get("params", {}).get("version") == version)
            assert (shown["params"]["uri"], len(shown["params"]["diagnostics"])) == (uri, 1)
            popups = [each for each in server.heard if each.get("method") == "window/showMessage"]
            assert not popups, popups[0]["params"]["message"]
            if is_rough:
                server.write(chance.choice(BROKEN_FRAMES))
        return True

    return Target(given, {"cart.toml": damage.text, "ship.png": damage.png}, use, 80)


# ---- The debug adapter ----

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

    victims = {"a.koma": damage.cart, "main.asm": damage.code, "a.replay": damage.text}
    return Target(given, victims, use, 200)


TARGETS = (lsp, dap)
