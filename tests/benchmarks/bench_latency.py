"""From a key press to its sound, in the real window under Xvfb, on miniaudio's NULL device.

The time runs from sending the key to the X server, to the callback that carries the effect's first
sample, and then through a full device buffer. Run as a script, this file is the player.
"""

import ctypes
import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import miniaudio
import numpy as np

from console.session.options import RunOptions
from console.ui.host import audio
from tests.benchmarks.harness import Row
from tests.console.ui.desktop import Desktop

PRESSES = 60
KEY_X = 0x78
QUIET_SECONDS = 0.05
FILES = {
    "cart.toml": '[effects]\nbeep = "beep.mml"\n',
    "beep.mml": "t240 o5 a32\n",
    "main.asm": """
    include "lib.asm"
    section home
main:
    call sound_init
.frame:
    call frame_wait
    ld hl, VIDEO_BACKDROP       ; so that the window has to be drawn
    inc (hl)
    pressed PAD_A
    ld hl, sfx_beep
    call nz, sfx_play
    jr .frame
""",
}


def rows():
    with TemporaryDirectory() as folder:
        for name, text in FILES.items():
            Path(folder, name).write_text(text)
        desktop = Desktop()
        try:
            desktop.process = subprocess.Popen(
                [sys.executable, "-m", __name__],
                cwd=folder,
                env=desktop.environment | {"XDG_DATA_HOME": folder, "XDG_CONFIG_HOME": folder},
                stdout=subprocess.PIPE,
                text=True,
            )
            desktop.focus()
            desktop.xdotool("windowsize", desktop.window(), 320, 240)  # Xvfb has no GPU
            delays = list(press_and_listen(desktop))
        finally:
            desktop.close()
    yield Row("Key press to sound, the median", "ms", statistics.median(delays), target=50)
    yield Row(f"Key press to sound, the worst of {PRESSES}", "ms", max(delays), target=50)


def press_and_listen(desktop):
    """Through XTest itself, as xdotool would not tell when it had sent the key."""
    x11, xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(desktop.display.encode()))
    code, chance = x11.XKeysymToKeycode(display, ctypes.c_ulong(KEY_X)) & 0xFF, random.Random(1)
    time.sleep(3)
    for _ in range(PRESSES):
        time.sleep(chance.uniform(0.3, 0.35))
        pressed = time.monotonic()
        for down in (1, 0):
            xtest.XTestFakeKeyEvent(display, code, down, ctypes.c_ulong(0))
        x11.XFlush(display)
        heard = next(at for at in map(float, desktop.process.stdout) if at > pressed)
        yield (heard - pressed) * 1000
    x11.XCloseDisplay(display)


def play_and_tell():
    """Prints the time at which each sound would leave the device."""
    from console.ui.launch import play

    start, pull, last_loud = audio.Speaker.__init__, audio.SampleQueue.pull, 0.0

    def listening_pull(queue, count):
        nonlocal last_loud
        samples, now = pull(queue, count), time.monotonic()
        if len(loud := np.flatnonzero(samples[:, 0])):
            if now - last_loud > QUIET_SECONDS:
                ahead = loud[0] + audio.PERIOD * audio.DEVICE_PERIODS
                os.write(1, f"{now + ahead / audio.SAMPLE_RATE}\n".encode())
            last_loud = now
        return samples

    audio.SampleQueue.pull = listening_pull
    audio.Speaker.__init__ = lambda self, warn: start(self, warn, [miniaudio.Backend.NULL])
    play(RunOptions("."))


if __name__ == "__main__":
    play_and_tell()
