"""The framing that both protocols share: each JSON message follows a Content-Length header."""

import json
import re
from collections.abc import Iterator
from http.client import HTTPException, parse_headers
from io import BufferedReader
from typing import IO, Any, TypeAlias

from asm.diagnostics import Failure, failure

Message: TypeAlias = dict[str, Any]

MAX_MESSAGE_BYTES = 64 << 20


def read_bodies(source: BufferedReader, protocol: str) -> Iterator[bytes]:
    """Raises Failure at a broken header, after which the next message cannot be found."""

    def broken(reason: object) -> Failure:
        return failure(f"this is not the {protocol}: {reason}")

    try:
        while ahead := source.peek(1):
            if ahead[:1].isspace():
                source.read(1)
                continue
            length = str(parse_headers(source).get("Content-Length", "")).strip()
            if not re.fullmatch("[0-9]{1,20}", length):
                raise broken("a message has no Content-Length")
            if int(length) > MAX_MESSAGE_BYTES:
                raise broken(f"a message has at most {MAX_MESSAGE_BYTES:,} bytes")
            yield source.read(int(length))
    except (OSError, HTTPException) as error:
        raise broken(error) from None


def parse_message(body: bytes) -> Message:
    try:
        message = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise failure(f"a message is not JSON: {error}") from None
    if not isinstance(message, dict):
        raise failure("a message is not a JSON object")
    return message


def write_message(sink: IO[bytes], message: Message) -> None:
    body = json.dumps(message).encode()
    sink.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    sink.flush()
