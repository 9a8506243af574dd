"""A target for `koma lsp`: an editor in which someone types and asks at random."""

from pathlib import Path

from PIL import Image

from console.ide.lsp.documents import lines_of
from tests.cart.projects import encoded
from tests.console.ide.lsp.client import CAPABILITIES
from tests.console.ide.lsp.conftest import FILES
from tests.soak import damage
from tests.soak.rounds import Target, as_bytes
from tests.soak.server import BROKEN_FRAMES, NOT_MESSAGES, Server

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
            mutate = chance.choice([damage.text, damage.code])
            return mutate(chance, text.encode(errors="replace")).decode(errors="replace")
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
    given = as_bytes(FILES | {"ship.png": encoded(Image.new("RGB", (8, 4)))})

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


TARGETS = (lsp,)
