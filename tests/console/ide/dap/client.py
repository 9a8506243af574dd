"""A client of the Debug Adapter Protocol, and a game to try it on."""

import json
import queue
import threading

from tests.waiting import PATIENCE_SECONDS

GAME = """\
    include "lib.asm"
    include "rules.asm"
    struct Hero
x       dw 0
life    db 0
    ends
    macro bump what
    ld hl, what
    inc (hl)                    ; @in_macro
    endm
    section ram
turns:  ds 1
score:  ds 2
heroes: ds Hero * 2
trail:  ds 8
    section home
main:
    set_byte heroes + Hero + Hero.life, 3   ; @main
.turn:
    bump turns                  ; @bump
    ; A comment.                ; @comment
    call add_score              ; @call
    ld a, (PAD1_BUTTONS)        ; @after_call
    and PAD_LEFT
    call nz, react
    call frame_wait             ; @wait
    jr .turn
react:
    ld a, "!"
    out (PORT_PRINT), a
    ld a, (trail)
    cp 1
    ensure nz, "the trail is cold"  ; @ensure
    cp 2
    jr z, .scribble
    cp 3
    ret nz
    out (PORT_EXIT), a
.scribble:
    ld hl, main
    ld (hl), a                  ; @scribble
    ret
"""
RULES = """\
    section home
add_score:
    ld hl, (score)              ; @load
    ld de, 10                   ; @ten
    add hl, de
    ld (score), hl              ; @store
    ret
"""


class Refused(Exception):
    pass


class Client:
    def __init__(self, source, sink):
        self.events, self.output = [], ""
        self._source, self._sink, self._seq = source, sink, 0
        self._messages = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, command, **arguments):
        self._seq += 1
        request = {"seq": self._seq, "type": "request", "command": command, "arguments": arguments}
        body = json.dumps(request).encode()
        self._sink.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._sink.flush()

    def ask(self, command, **arguments):
        self.send(command, **arguments)
        while (message := self._take())["type"] != "response":
            pass
        assert (message["request_seq"], message["command"]) == (self._seq, command)
        if not message["success"]:
            raise Refused(message["message"])
        return message["body"]

    def wait(self, event):
        """Takes the oldest such event."""
        while not (found := [each for each in self.events if each["event"] == event]):
            self._take()
        self.events.remove(found[0])
        return found[0]["body"]

    def wait_for_output(self, text):
        while text not in self.output:
            self._take()

    def go(self, command, **arguments):
        """Returns the stop that follows."""
        assert all(each["event"] != "stopped" for each in self.events), "a stop was not waited for"
        self.ask(command, threadId=1, **arguments)
        return self.wait("stopped")

    def stack(self):
        return self.ask("stackTrace", threadId=1)["stackFrames"]

    def value(self, expression):
        return int(self.ask("evaluate", expression=expression)["result"].split()[0])

    def children(self, parent):
        listed = self.ask("variables", variablesReference=parent["variablesReference"])
        return {each["name"]: each for each in listed["variables"]}

    def scope(self, name):
        return next(s for s in self.ask("scopes", frameId=1)["scopes"] if s["name"] == name)

    def _take(self):
        message = self._messages.get(timeout=PATIENCE_SECONDS)
        assert message, "the adapter has gone"
        if message["type"] == "event":
            self.events.append(message)
            self.output += message["body"].get("output", "")
        return message

    def _read(self):
        with self._source:
            while header := self._source.readline():
                assert self._source.readline() == b"\r\n"
                length = int(header.removeprefix(b"Content-Length: "))
                self._messages.put(json.loads(self._source.read(length)))
        self._messages.put(None)


def write_game(folder):
    (folder / "cart.toml").write_text('title = "Tally"\n')
    (folder / "main.asm").write_text(GAME)
    (folder / "rules.asm").write_text(RULES)
    return folder


def line_of(path, tag):
    lines = path.read_text().split("\n")
    return next(n for n, text in enumerate(lines, 1) if text.endswith(f"; @{tag}"))
