"""The protocol's framing: JSON messages, each after a Content-Length header."""

import json
import threading
from contextlib import suppress
from http.client import HTTPException, parse_headers
from io import BufferedIOBase
from itertools import count
from queue import Empty, SimpleQueue
from typing import Any, TypeAlias

Message: TypeAlias = dict[str, Any]

MAX_MESSAGE_BYTES = 16 << 20


class Connection:
    """A thread reads, so that the game plays on between requests."""

    def __init__(self, source: BufferedIOBase, sink: BufferedIOBase) -> None:
        self.is_open = True  # until every request has been taken, and no more can come
        self.trouble = ""  # why the client's stream could not be read
        self._source, self._sink = source, sink
        self._requests: SimpleQueue[Message | None] = SimpleQueue()
        self._numbers = count(1)
        threading.Thread(target=self._read, daemon=True).start()

    def next_request(self, wait_seconds: float = 0) -> Message | None:
        with suppress(Empty):
            request = self._requests.get(timeout=wait_seconds)
            self.is_open &= request is not None
            return request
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
        body = json.dumps({"seq": next(self._numbers), **message}).encode()
        try:
            self._sink.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            self._sink.flush()
        except OSError:
            self.is_open = False

    def _read(self) -> None:
        try:
            while headers := parse_headers(self._source):
                length = int(headers.get("Content-Length", ""))
                if not 0 <= length <= MAX_MESSAGE_BYTES:
                    raise ValueError(f"a message has at most {MAX_MESSAGE_BYTES:,} bytes")
                message = json.loads(self._source.read(length))
                if isinstance(message, dict) and message.get("type") == "request":
                    self._requests.put(message)
        except (OSError, ValueError, RecursionError, HTTPException) as error:
            self.trouble = f"this is not the Debug Adapter Protocol: {error}"
        finally:
            self._requests.put(None)
