"""cart.toml's [music], [effects] and [samples]."""

import math
from collections.abc import Mapping
from pathlib import Path

from cart.assets.audio import stream
from cart.assets.audio.instruments import Instrument
from cart.assets.audio.perform import EFFECT_PRIORITY, TUNE_PRIORITY, Budget, perform
from cart.assets.audio.performance import Level, Note, Performance, Track, medley
from cart.assets.audio.scanner import Place
from cart.assets.audio.score import Score, parse
from cart.assets.entry import Entry
from cart.assets.imported import Imported, RomBlock
from cart.hardware import NAMES

MIDDLE_C = 60 << 8


def import_music(entry: Entry) -> Imported:
    score, budget = _score(entry), Budget()
    if score.effects and not score.tune.tracks:
        tune = medley(perform(score, e, TUNE_PRIORITY, budget) for e in score.effects.values())
    else:
        tune = perform(score, score.tune, TUNE_PRIORITY, budget)
    return _imported(entry, {f"music_{entry.name}": tune}, is_effect=False)


def import_effect(entry: Entry) -> Imported:
    score, budget = _score(entry), Budget()
    effects = {
        f"sfx_{name}": perform(score, piece, EFFECT_PRIORITY, budget)
        for name, piece in (score.effects or {entry.name: score.tune}).items()
    }
    return _imported(entry, effects, is_effect=True)


def import_sample(entry: Entry) -> Imported:
    from cart.assets.audio.wav import looped, read_wav, sample_bytes

    entry.allow("file", "rate", "normalise", "loop", "priority")
    recording = read_wav(entry.read(), str(entry.path()))
    loop = entry.value("loop", False, (bool, int, float), "true, or a time in seconds")
    loop_seconds = None
    if loop is True:
        recording, loop_seconds = looped(recording, entry.read())
    elif loop is not False:
        loop_seconds = entry.number("loop", 0, recording.seconds)
    rate = entry.integer("rate", 4000, NAMES["SAMPLE_RATE"], NAMES["SAMPLE_RATE"])
    label = f"sample_{entry.name}"
    data = sample_bytes(recording, rate, entry.flag("normalise"), loop_seconds)

    frames = math.ceil(recording.seconds * NAMES["FRAMES_PER_SECOND"])
    loops = loop_seconds is not None
    note = Note(0, Instrument("sample", source=label), MIDDLE_C, off=None if loops else frames)
    priority = entry.integer("priority", 1, 255, EFFECT_PRIORITY)
    place = Place(str(entry.path()), "", 0)
    track = Track(entry.name, place, priority, [note], [Level(0, 15, False)], frames=frames)
    # The chip goes round a looped sample by itself, so its effect only has to wait.
    effect = Performance([track], frames if loops else None, frames * (1 + loops), [])
    blocks = stream.blocks(f"sfx_{entry.name}", effect, True, str)
    return Imported([RomBlock(label, [data]), *blocks], {f"sfx_{entry.name}_frames": frames})


def _score(entry: Entry) -> Score:
    entry.allow("file")
    samples = entry.manifest.tables.get("samples", {})

    def read(path: Path) -> tuple[str, str]:
        return str(entry.find(path)[0]), entry.read_text(path)

    return parse(entry.find()[0], read, samples)


def _imported(entry: Entry, pieces: Mapping[str, Performance], is_effect: bool) -> Imported:
    samples: dict[Path, RomBlock] = {}

    def sample_label(path: Path) -> str:
        from cart.assets.audio.wav import read_wav, sample_bytes

        path, wav = entry.find(path)
        if path not in samples:
            data = sample_bytes(read_wav(wav, str(path)))
            samples[path] = RomBlock(f"{entry.kind}_{entry.name}__sample{len(samples)}", [data])
        return samples[path].label

    blocks = [
        block
        for label, piece in pieces.items()
        for block in stream.blocks(label, piece, is_effect, sample_label)
    ]
    return Imported(
        [*blocks, *samples.values()],
        {f"{label}_frames": piece.frames for label, piece in pieces.items()},
        notes=[warning for piece in pieces.values() for warning in piece.warnings],
    )
