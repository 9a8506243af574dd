"""The sound chip, the Z80 driver, the MML compiler and WAV import."""

import statistics
from collections.abc import Iterator

from cart.assets.audio import stream
from cart.assets.audio.samples import read_recording, sample_bytes
from cart.hardware import NAMES
from tests.benchmarks.harness import Row, seconds
from tests.listening import Chip, performance_of, sine, wav_file
from tests.roms.lib.sound_driver import busiest_frame, update_costs

MELODIES = ["o5 l8 cegegfed", "o3 l4 cgcg", "o4 l2 ef", "o4 l16 [cegb]4"]
BAND = "".join(
    f"track {{ @{sound} loop [{notes}]32 }}\n"
    for sound, notes in zip(
        ["pluck", "bass", "strings", "bell", "drums"], [*MELODIES, "l8 cedeccde"], strict=True
    )
)


def chord(waves):
    chip = Chip()
    for voice, wave in enumerate(waves):
        chip.strike(voice, 48 + 5 * voice, bytes(range(0, 256, 8)), wave=wave, volume=128)
    chip.machine.run_frames(2)
    return chip.machine


def compile_tune(text):
    return stream.blocks("tune", performance_of(text), False, str)


def rows() -> Iterator[Row]:
    for name, waves in (
        ("pulse, saw, triangle and noise", ["pulse", "saw", "triangle", "noise"] * 2),
        ("wavetables", ["table"] * 8),
    ):
        machine = chord(waves)
        time = seconds(lambda machine=machine: machine.audio, 200)
        yield Row(f"`audio`, 8 voices: {name}", "µs", time * 1e6)
    playing, silent = (seconds(lambda m=m: m.run_frames(5000)) for m in (machine, chord([])))
    yield Row("Advancing 8 voices unheard, a frame", "µs", (playing - silent) / 5000 * 1e6)

    for work, t_states in (
        ("5 tracks and 2 effects", statistics.mean(update_costs(BAND, frames=240))),
        ("busiest frame", busiest_frame()),
    ):
        share = 100 * t_states / NAMES["FRAME_T_STATES"]
        yield Row(f"Z80 sound driver, {work}", "% of a frame", share, target=3)
    yield Row(
        "Compiling a minute of MML, 1,200 notes", "ms", seconds(lambda: compile_tune(BAND)) * 1e3
    )
    file = wav_file(sine(440, 10, 44_100), 44_100, channels=2)
    time = seconds(lambda: sample_bytes(read_recording(file, "x.wav")), rounds=3)
    yield Row("Importing 10 s of 44.1 kHz stereo WAV", "ms", time * 1e3)
