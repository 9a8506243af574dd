"""Making and changing effects. The sliders work on any effect, however it was written."""

import re
from collections.abc import Callable
from contextlib import suppress
from random import Random
from textwrap import indent

from asm.diagnostics import Failure, failure
from cart.assets.audio.editing import tracks
from cart.assets.audio.editing.sheet import PITCHES, Lane, Part, Sheet
from cart.assets.audio.editing.sounds import KNOBS, Braces
from cart.assets.audio.editing.source import (
    MmlSource,
    Splice,
    checked_name,
    inside,
    over,
    text_of,
    without_comments,
)
from cart.assets.audio.editing.trace import PlayedCommand
from cart.assets.audio.editing.writing import head_and_length
from cart.assets.audio.instruments import Instrument
from cart.assets.audio.perform import MAX_GLIDE_FRAMES
from cart.assets.audio.score import Declaration
from cart.assets.audio.spelling import NOTE_NAMES

_OCTAVES_BEFORE = re.compile(r"((?:(?:\bo[0-9]|[<>]) *)*)\Z", re.IGNORECASE)
_OCTAVES_AFTER = re.compile(r"(?: *[<>])*")
_NAMES_OCTAVE = re.compile(r"[\s(&_]*o\s*[0-9]", re.IGNORECASE)


def add_effect(source: MmlSource, name: str, body: str) -> Sheet:
    effects = source.defined("effect")
    name = checked_name(name, effects)
    if not effects and any(lane.notes for lane in Sheet(source).lanes):
        raise failure(f"all of {source.path.name} is one piece, which another would hide")
    splice = source.below(len(source.text), f"effect {name} {{{_laid_out(body)}}}")
    return Sheet(source.edited([splice]), Part("effect", name))


def body_of(sheet: Sheet) -> str:
    block = _block(sheet)
    lines = without_comments(block.place.text[slice(*inside(block))]).splitlines()
    return "\n".join(line.strip() for line in lines if line.strip())


def replace_effect(sheet: Sheet, body: str) -> Sheet:
    return sheet.edited([Splice(*inside(_block(sheet)), _laid_out(body))])


def rename_effect(sheet: Sheet, name: str) -> Sheet:
    name = checked_name(name, sheet.source.score.effects)
    edited = sheet.source.edited([tracks.renaming(_block(sheet), name)])
    return Sheet(edited, Part("effect", name))


def remove_effect(sheet: Sheet) -> MmlSource:
    if len(sheet.source.score.effects) == 1:
        raise failure("this is the file's only effect, and a file with none does not build")
    return sheet.source.edited([sheet.source.removal(_block(sheet))], keep_comments=False)


def set_priority(sheet: Sheet, priority: int) -> Sheet:
    start, end = inside(sheet.block) if sheet.block else sheet.body(sheet.lanes[0])
    setters = (tracks.setter_at(lane, lane.end, "set_priority") for lane in sheet.lanes)
    own = [
        over(setter, f"priority {priority}")
        if setter and sheet.source.holds(setter.place) and start <= setter.place.offset < end
        else Splice(start, start, f" priority {priority} ")
        for setter in setters
    ]
    return sheet.edited(set(own))


def written_notes(sheet: Sheet, track: int) -> list[PlayedCommand]:
    """The first playing of each note or sweep that is written in this file."""
    first: dict[int, PlayedCommand] = {}
    for step in sheet.lanes[track].steps:
        is_tone = step.pitches and isinstance(step.settings.sound, Instrument)
        if is_tone and sheet.source.holds(step.command.place):
            first.setdefault(id(step.command), step)
    return list(first.values())


def set_note(sheet: Sheet, step: PlayedCommand, start: int, end: int, frames: int) -> Sheet:
    """Two pitches make it a sweep, unless it is joined. What follows it moves in time."""
    command, plain = step.command, without_comments(sheet.source.text)
    head, length = head_and_length(command)
    if frames != round(step.frames):
        length = f"%{frames}"
    if (start, end) == (step.pitches[0], step.pitches[-1]):
        return sheet.edited([over(command, head + length)])
    # Effects name their octaves. A later note that counts on this one's has it put back.
    shift = step.settings.key + step.settings.pattern_key + 12
    ends = [
        divmod(pitch - shift, 12)
        for pitch in ([end] if start == end or step.join else [start, end])
    ]
    words = " ".join(f"o{octave} {NOTE_NAMES[semitone]}" for octave, semitone in ends)
    lead = _OCTAVES_BEFORE.search(plain, max(command.place.offset - 40, 0), command.place.offset)
    trail = _OCTAVES_AFTER.match(plain, command.end)
    assert lead and trail
    first, last = lead.start(1), trail.end()
    after = step.octave_after + trail[0].count(">") - trail[0].count("<")
    if ends[-1][0] == step.octave_after:
        last, after = command.end, step.octave_after
    is_last = any(lane.steps[-1:] == [step] for lane in sheet.lanes)
    named = _NAMES_OCTAVE.match(plain, last)
    back = "" if after == ends[-1][0] or is_last or named else f" o{after}"
    if len(ends) == 2:
        words = f"({words})"
    elif first == command.place.offset and ends[0][0] == step.settings.octave:
        words = NOTE_NAMES[ends[0][1]]
    before = " " * plain[first - 1 : first].isalnum()
    gap = " " * bool(plain[last : last + 1].isalnum())
    return sheet.edited([Splice(first, last, before + words + length + back + gap)])


def reshape_note(
    sheet: Sheet, track: int, step: PlayedCommand, start: int, end: int, frames: int
) -> Sheet:
    """As `set_note`. A voice that dies away does so later or sooner along with its last note."""
    longer, decay = frames - round(step.frames), KNOBS["envelope decay"]
    is_last = step.command is written_notes(sheet, track)[-1].command
    edited = set_note(sheet, step, start, end, frames)
    braces = voice_braces(edited, track)
    if not (longer and is_last and braces and braces.is_written(decay)):
        return edited
    if braces.instrument.sustain or braces.instrument != step.settings.sound:
        return edited
    wanted = min(max(braces.value(decay) + longer, 1), decay.high)
    return edited.edited([braces.setting(decay, wanted)])


def voice_braces(sheet: Sheet, track: int) -> Braces | None:
    """The settings of a voice's first note. Their span is empty until there are braces."""
    lane = sheet.lanes[track]
    instrument = tracks.settings_at(lane, _first_note(lane)).sound
    if not isinstance(instrument, Instrument):
        return None
    setter = tracks.own_setter(sheet, lane, _first_note(lane), "set_sound")
    opening = without_comments(text_of(setter)).find("{") if setter else -1
    if setter and opening >= 0:
        return Braces(
            sheet.source.text, setter.place.offset + opening + 1, setter.end - 1, instrument
        )
    return Braces(sheet.source.text, 0, 0, instrument)


def change_voice(sheet: Sheet, track: int, change: Callable[[Braces], Splice]) -> Sheet:
    lane, braces = sheet.lanes[track], voice_braces(sheet, track)
    if braces and not braces.start:
        setter = tracks.own_setter(sheet, lane, _first_note(lane), "set_sound")
        if setter:
            words = "{}" if text_of(setter).startswith("@") else " @{}"
            sheet = sheet.edited([Splice(setter.end, setter.end, words)])
        else:
            sheet = sheet.edited([tracks.at_start(sheet, lane, "@{}")])
        braces = voice_braces(sheet, track)
    if not (braces and braces.start):
        raise failure("this voice plays a kit, or a pattern of another file chooses its sound")
    return sheet.edited([change(braces)])


def mutated(sheet: Sheet, random: Random) -> Sheet:
    """A near relative: its notes, and the settings that it uses, are each moved a little."""
    for track in range(len(sheet.lanes)):
        shift = random.choice((-2, -1, 1, 2))  # of all the notes, so that a jingle stays in tune
        for index in range(len(written_notes(sheet, track))):
            step = written_notes(sheet, track)[index]
            start, end = step.pitches[0] + shift, step.pitches[-1] + shift
            end += random.randint(-3, 3) * (start != end)
            frames = _nudged(random, step.frames, 1, max(MAX_GLIDE_FRAMES, round(step.frames)))
            if start in PITCHES and end in PITCHES:
                with suppress(Failure):
                    sheet = set_note(sheet, step, start, end, frames)
        for name in ("envelope decay", "duty width", "vibrato depth", "vibrato rate"):
            knob, braces = KNOBS[name], voice_braces(sheet, track)
            if braces and braces.is_written(knob) and (value := braces.value(knob)):
                nudged = _nudged(random, value, max(knob.low, 1), knob.high)
                sheet = sheet.edited([braces.setting(knob, nudged)])
    return sheet


def _nudged(random: Random, value: float, low: int, high: int) -> int:
    return min(max(round(value * random.uniform(0.82, 1.2)), low), high)


def _first_note(lane: Lane) -> float:
    return lane.notes[0].start if lane.notes else 0


def _block(sheet: Sheet) -> Declaration:
    if sheet.block is None:
        raise failure("this effect is its whole file", help="write effect NAME { ... } round it")
    sheet.source.must_hold(sheet.block.place, f"effect {sheet.block.name}")
    return sheet.block


def _laid_out(body: str) -> str:
    return f"\n{indent(body, '    ')}\n" if "\n" in body else f" {body} "
