"""A private X server, with `koma` in it, worked by real key presses and clicks."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import ImageGrab

from tests.programs import program
from tests.waiting import PATIENCE_SECONDS, eventually

ROOT = Path(__file__).resolve().parents[3]


class Desktop:
    def __init__(self, size="1280x800"):
        server, self._xdotool = program("Xvfb"), program("xdotool")
        reader, writer = os.pipe()
        self._server = subprocess.Popen(
            # With -r keys do not repeat, however late a busy machine lets go of one.
            [server, "-displayfd", str(writer), "-screen", "0", f"{size}x24", "-noreset", "-r"],
            pass_fds=[writer],
            stderr=subprocess.DEVNULL,
        )
        os.close(writer)
        with os.fdopen(reader) as answer:
            self.display = f":{int(answer.readline())}"
        self.process = None

    @property
    def environment(self):
        return {**os.environ, "DISPLAY": self.display, "PYTHONPATH": str(ROOT)}

    def start(self, *arguments, cwd, **streams):
        self.end_program()
        command = [sys.executable, "-P", "-m", "console.cli", *map(str, arguments)]
        self.process = subprocess.Popen(command, cwd=cwd, env=self.environment, **streams)

    def window(self):
        def find():
            assert self.process.poll() is None, "koma has ended"
            return self.xdotool("search", "--onlyvisible", "--name", "Koma-80").split()

        return eventually(find)[-1]

    def focus(self):
        self.xdotool("windowmove", self.window(), 0, 0, "windowfocus", "--sync", self.window())

    def title(self):
        return self.xdotool("getwindowname", self.window()).strip()

    def keys(self, *keys):
        self.xdotool("key", "--delay", 0, *keys)

    def click(self, x, y, button=1):
        self.xdotool("mousemove", x, y, "click", button)

    def picture(self):
        return np.asarray(ImageGrab.grab(xdisplay=self.display))

    def xdotool(self, *words):
        command = [self._xdotool, *map(str, words)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=PATIENCE_SECONDS
        ).stdout

    def end_program(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def close(self):
        self.end_program()
        self._server.terminate()
        self._server.wait()
