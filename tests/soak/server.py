"""`koma lsp` or `koma dap`, run as a process and sent any bytes at all.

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

from asm.diagnostics import printable
from tests.waiting import PATIENCE_SECONDS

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
