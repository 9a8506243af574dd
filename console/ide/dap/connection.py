"""A client's requests, and the responses and events that go back to it."""

import threading
from contextlib import suppress
from io import BufferedReader
from itertools import count
from queue import Empty, SimpleQueue
from typing import BinaryIO

from asm.diagnostics import Failure
from console.ide.framing import Message, parse_message, read_bodies, write_message


class Connection:
    """A thread reads, so that the game plays on between requests."""

    def __init__(self, source: BufferedReader, sink: BinaryIO) -> None:
        self.is_open = True  # until every request has been taken, and no more can come
        self.error: Failure | None = None  # why the client's stream could not be read
        self._source, self._sink = source, sink
        self._bodies: SimpleQueue[bytes | None] = SimpleQueue()
        self._numbers = count(1)
        threading.Thread(target=self._read, daemon=True).start()

    def next_request(self, wait_seconds: float = 0) -> Message | None:
        with suppress(Empty):
            while (body := self._bodies.get(timeout=wait_seconds)) is not None:
                try:
                    if (message := parse_message(body)).get("type") == "request":
                        return message
                except Failure as error:
                    self.event("output", category="stderr", output=f"{error}\n")
            self.is_open = False
        return None

    def respond(self, request: Message, body: Message | None) -> None:
        self._reply(request, success=True, body=body or {})

    def refuse(self, request: Message, reason: str) -> None:
        # A format's braces name variables, so the text goes in one.
        error = {"id": 1, "format": "{reason}", "variables": {"reason": reason}}
        self._reply(request, success=False, message=reason, body={"error": error})

    def event(self, event: str, **body: object) -> None:
        self._send({"type": "event", "event": event, "body": body})

    def _reply(self, request: Message, **fields: object) -> None:
        about = {"request_seq": request.get("seq", 0), "command": request.get("command", "")}
        self._send({"type": "response", **about, **fields})

    def _send(self, message: Message) -> None:
        try:
            write_message(self._sink, {"seq": next(self._numbers), **message})
        except OSError:
            self.is_open = False

    def _read(self) -> None:
        try:
            for body in read_bodies(self._source, "Debug Adapter Protocol"):
                self._bodies.put(body)
        except Failure as error:
            self.error = error
        finally:
            self._bodies.put(None)
