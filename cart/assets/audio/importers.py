"""cart.toml's [music], [effects] and [samples]."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

from asm.diagnostics import Failure, Location, failure
from cart.assets.audio import MIDI_SUFFIXES, stream
from cart.assets.audio.instruments import Instrument
from cart.assets.audio.perform import EFFECT_PRIORITY, TUNE_PRIORITY, Budget, perform
from cart.assets.audio.performance import Level, Note, Performance, Track, medley
from cart.assets.audio.scanner import Place
from cart.assets.audio.score import Includes, Score, parse
from cart.assets.entry import Entry
from cart.assets.imported import Imported, RomBlock
from cart.assets.project import Decoded
from cart.hardware import NAMES

MIDDLE_C = 60 << 8


def import_music(entry: Entry) -> Imported:
    score, tune = _as_edited(entry)
    with nullcontext(score) if score else _score(entry) as score:
        budget = Budget()
        if score.effects and not score.tune.tracks:
            tune = medley(perform(score, e, TUNE_PRIORITY, budget) for e in score.effects.values())
        else:
            tune = tune or perform(score, score.tune, TUNE_PRIORITY, budget)
        label = f"music_{entry.name}"
        imported = _imported(entry, score, {label: tune}, is_effect=False)
    loop_frames = 0 if tune.loop_frame is None else tune.frames - tune.loop_frame
    return replace(imported, constants={**imported.constants, f"{label}_loop_frames": loop_frames})


def import_effect(entry: Entry) -> Imported:
    with _score(entry) as score:
        budget = Budget()
        effects = {
            f"sfx_{name}": perform(score, piece, EFFECT_PRIORITY, budget)
            for name, piece in (score.effects or {entry.name: score.tune}).items()
        }
        return _imported(entry, score, effects, is_effect=True)


def import_sample(entry: Entry) -> Imported:
    from cart.assets.audio.samples import looped, read_recording, sample_bytes

    entry.allow("file", "rate", "normalise", "loop", "priority")
    recording = read_recording(entry.read(), str(entry.path()))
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


def _as_edited(entry: Entry) -> tuple[Score, Performance] | tuple[None, None]:
    """What an editor has already made of the tune, unless a file that it includes has changed."""
    if isinstance(data := entry.read(), Decoded) and entry.table.keys() == {"file"}:
        score, tune, included = data.value()
        if all(entry.read(path) == contents for path, contents in included.items()):
            return score, tune
    return None, None


@contextmanager
def _score(entry: Entry) -> Iterator[Score]:
    """Within this, an error in the MML of a MIDI file is one about that file."""
    if entry.path().suffix.lower() not in MIDI_SUFFIXES:
        yield _mml_score(entry)
        return
    from cart.assets.audio.midi.notation import transcribe
    from cart.assets.audio.midi.song import Unplayable

    entry.allow("file", "loop")
    path, data = entry.find()
    try:
        transcript = transcribe(data, entry.flag("loop") if "loop" in entry else None)
    except Unplayable as error:
        raise failure(str(error), Location(str(path))) from None
    help = f"to choose what is kept, edit what this writes: koma mml {entry.shown()}"
    message = f"{entry.shown()}: {'; '.join(transcript.losses)}"
    try:
        score = parse(path, lambda _: (str(path), transcript.mml))
        yield replace(score, notes=[entry.note(message, help=help)] if transcript.losses else [])
    except Failure as error:
        raise failure(error.diagnostics[0].message, Location(str(path)), help=help) from None


def _mml_score(entry: Entry) -> Score:
    entry.allow("file")
    samples = entry.manifest.tables.get("samples", {})

    def read(path: Path) -> tuple[str, str]:
        return str(entry.find(path)[0]), entry.read_text(path)

    includes = entry.sandbox.kept.setdefault(Includes, Includes())
    return parse(entry.find()[0], read, samples, includes=includes)


def _imported(
    entry: Entry, score: Score, pieces: Mapping[str, Performance], is_effect: bool
) -> Imported:
    samples: dict[Path, RomBlock] = {}

    def sample_label(path: Path) -> str:
        from cart.assets.audio.samples import read_recording, sample_bytes

        with entry.named_at(score.named_files[path].location()):
            path, file = entry.find(path)
            if path not in samples:
                data = sample_bytes(read_recording(file, str(path)))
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
        notes=[*score.notes, *(warning for piece in pieces.values() for warning in piece.warnings)],
    )
