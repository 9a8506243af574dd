"""An editor, as `koma lsp` sees one: JSON-RPC on a child process's standard input and output."""

import json
import subprocess
import sys
from itertools import count

from tests.waiting import PATIENCE_SECONDS

CAPABILITIES = {"textDocument": {"completion": {"completionItem": {"snippetSupport": True}}}}
CURSOR = "‸"


class Refused(Exception):
    pass


class Editor:
    def __init__(self):
        command = [sys.executable, "-m", "console.cli", "lsp"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.texts, self.diagnostics, self._versions, self._ids = {}, {}, {}, count(1)
        options = {"pictures": True}
        self.request("initialize", capabilities=CAPABILITIES, initializationOptions=options)
        self.notify("initialized")

    def quit(self):
        self.request("shutdown")
        self.notify("exit")
        self.process.communicate(timeout=PATIENCE_SECONDS)
        return self.process.returncode

    def notify(self, method, id=None, **params):
        message = {"jsonrpc": "2.0", "method": method} | ({"id": id} if id else {})
        bare = method in ("shutdown", "exit")
        body = json.dumps(message if bare else message | {"params": params}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def request(self, method, **params):
        self.notify(method, id := next(self._ids), **params)
        while (message := self._receive()).get("id") != id:
            pass
        if "error" in message:
            raise Refused(message["error"]["message"])
        return message["result"]

    def _receive(self):
        headers = dict(line.split(b": ") for line in iter(self._header_line, b""))
        message = json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))
        assert message.get("method") != "window/showMessage", message
        if message.get("method") == "textDocument/publishDiagnostics":
            uri, version = message["params"]["uri"], message["params"].get("version")
            if version == self._versions.get(uri):
                self.diagnostics[uri] = message["params"]["diagnostics"]
        return message

    def _header_line(self):
        return self.process.stdout.readline().strip()

    def type(self, path, text=None):
        """Open a file or replace its text, without saving. Returns its diagnostics."""
        text = path.read_text("utf-8") if text is None else text
        document = {"uri": path.as_uri(), "version": next(self._ids)}
        self._versions[path.as_uri()] = document["version"]
        self.diagnostics.pop(path.as_uri(), None)
        if path in self.texts:
            changes = [{"text": text}]
            self.notify("textDocument/didChange", textDocument=document, contentChanges=changes)
        else:
            opened = document | {"languageId": "z80", "text": text}
            self.notify("textDocument/didOpen", textDocument=opened)
        self.texts[path] = text
        return self.wait_for(path, lambda _: True)

    def wait_for(self, path, holds):
        while path.as_uri() not in self.diagnostics or not holds(self.diagnostics[path.as_uri()]):
            self._receive()
        return self.diagnostics[path.as_uri()]

    def close_all(self):
        for path in self.texts:
            self.notify("textDocument/didClose", textDocument={"uri": path.as_uri()})
        self.texts.clear()
        self._versions.clear()

    def ask(self, method, path, **params):
        return self.request(f"textDocument/{method}", textDocument={"uri": path.as_uri()}, **params)

    def at(self, method, path, marked, **params):
        """Ask at the place in an open file that some text shows, with CURSOR in it."""
        if path not in self.texts:
            self.type(path)
        text = self.texts[path]
        before = text[: text.index(marked.replace(CURSOR, "")) + marked.index(CURSOR)]
        *lines, last = before.split("\n")
        position = {"line": len(lines), "character": len(last.encode("utf-16-le")) // 2}
        return self.ask(method, path, position=position, **params)


def edited(text, edits):
    """A text after the protocol's edits to it."""
    lines = [line.encode("utf-16-le") for line in text.splitlines(keepends=True)]

    def offset(position):
        return sum(map(len, lines[: position["line"]])) + 2 * position["character"]

    data = b"".join(lines)
    for edit in sorted(edits, key=lambda edit: -offset(edit["range"]["start"])):
        start, end = offset(edit["range"]["start"]), offset(edit["range"]["end"])
        data = data[:start] + edit["newText"].encode("utf-16-le") + data[end:]
    return data.decode("utf-16-le")
