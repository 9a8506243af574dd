"""Making sound, and measuring it."""

import io
import wave
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from cart.assets.audio.perform import Budget, perform
from cart.assets.audio.score import parse
from cart.hardware import NAMES
from cart.hardware.sound import INSTRUMENT, VOICE, WAVES
from cart.load import load_cart
from console import Machine
from tests.cart.projects import write
from tests.carts import cart_of
from tests.records import View

RATE, FRAME = NAMES["SAMPLE_RATE"], NAMES["FRAME_SAMPLES"]
INSTRUMENTS_AT, SOURCE_AT = 0x410000, 0x420000

KEYBOARD = """
    im 1
.frame:
    ld hl, keys
    ld a, (hl)
    out (PORT_KEY_ON), a
    ld (hl), 0
    inc hl
    ld a, (hl)
    out (PORT_KEY_OFF), a
    ld (hl), 0
    ei
    halt
    jr .frame
    org $38
    ret
    section ram
keys: ds 2
"""


@cache
def _keyboard():
    return cart_of(KEYBOARD)


class Chip:
    """The sound chip, played from Python."""

    def __init__(self):
        self.machine = Machine(_keyboard())
        self.machine.run_frames(1)

    def set(self, voice=0, **fields):
        """Fields of the voice or of its instrument, by name."""
        places = (
            (VOICE, NAMES["RAM_START"] + NAMES[f"VOICE{voice}"]),
            (INSTRUMENT, INSTRUMENTS_AT + voice * INSTRUMENT.size),
        )
        if "wave" in fields:
            fields["wave"] = WAVES.index(fields["wave"])
        for record, base in places:
            own = {field.name for field in record.fields} & fields.keys()
            View(self.machine.bus, record, base).set(**{name: fields.pop(name) for name in own})
        assert not fields

    def strike(self, voice=0, note=69, data=b"", **fields):
        self.machine.bus[SOURCE_AT : SOURCE_AT + len(data)] = data
        usual = {"wave": "sine", "duty": 128, "sustain": 255, "source": SOURCE_AT}
        address = INSTRUMENTS_AT + voice * INSTRUMENT.size
        self.set(voice, instrument=address, pitch=round(note * 256), **usual | fields)
        self.machine.memory[self.machine.symbols["keys"]] |= 1 << voice
        return self

    def release(self, voice=0):
        self.machine.memory[self.machine.symbols["keys"] + 1] |= 1 << voice
        return self

    def listen(self, frames):
        return listen(self.machine, frames)


def listen(machine, frames):
    """Both sides, as floats, until the cart exits or `frames` have run."""
    heard = []
    for _ in range(frames):
        machine.run_frames(1)
        if machine.exit_code is not None:
            break
        heard.append(machine.audio)
    return np.concatenate(heard).astype(float)


def cart_of_files(files, name="."):
    """The cart that `name` stands for, in a folder of these files."""
    with TemporaryDirectory() as folder:
        return load_cart(write(Path(folder), files) / name)


def tune(text, frames=600, **files):
    return listen(Machine(cart_of_files({"tune.mml": text, **files}, "tune.mml")), frames)


def score_of(mml):
    """Of some text, or of the file at a Path and those that it includes."""
    if isinstance(mml, Path):
        return parse(mml, lambda path: (path.name, path.read_text("utf-8")))
    return parse(Path("tune.mml"), lambda path: (path.name, mml))


def performance_of(mml):
    score = score_of(mml)
    return perform(score, score.tune, 1, Budget())


def frames_of(samples, start, end, side=0):
    return samples[start * FRAME : end * FRAME, side]


def spectrum(samples, size=RATE):
    """Amplitude by frequency, a hertz apart unless `size` says otherwise."""
    window = np.kaiser(len(samples), 12)
    return np.abs(np.fft.rfft(samples * window, size)) * 2 / window.sum()


def hertz(samples):
    """The strongest frequency."""
    levels = np.log(spectrum(samples - samples.mean()) + 1e-9)
    peak = int(levels[1:-1].argmax()) + 1
    below, at, above = levels[peak - 1 : peak + 2]
    return peak + (below - above) / (below - 2 * at + above) / 2


def note_of(samples):
    return 69 + 12 * np.log2(hertz(samples) / 440)


def loudness(samples):
    return float(np.sqrt(np.mean(samples**2)))


def decibels(ratio):
    return 20 * np.log10(ratio + 1e-12)


def sharpest_step(samples):
    return np.abs(np.diff(samples, axis=0)).max()


def sine(frequency, seconds, rate=RATE):
    return np.sin(2 * np.pi * frequency * np.arange(round(seconds * rate)) / rate)


def wav_file(levels, rate=RATE, width=2, channels=1):
    whole = np.repeat(np.rint(levels * (2 ** (8 * width - 1) - 1)), channels).astype("<i4")
    whole += 128 * (width == 1)
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((channels, width, rate, 0, "NONE", ""))
        writer.writeframes(whole.view(np.uint8).reshape(-1, 4)[:, :width].tobytes())
    return file.getvalue()
