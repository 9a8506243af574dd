"""Adding, removing and naming tracks, and setting their instrument, volume and the like."""

import re
from collections.abc import Callable
from typing import NamedTuple

from asm.diagnostics import failure
from cart.assets.audio.editing.sheet import TUNE, Lane, Sheet
from cart.assets.audio.editing.source import (
    MmlSource,
    Splice,
    checked_name,
    inside,
    over,
    text_of,
    unused_name,
    without_comments,
)
from cart.assets.audio.editing.timeline import rests, set_loop, set_tempo
from cart.assets.audio.instruments import Instrument, Kit
from cart.assets.audio.perform import Settings
from cart.assets.audio.scanner import NAME
from cart.assets.audio.score import Command, Declaration
from cart.assets.audio.spelling import WHOLE

_MAKE_UNIQUE = "make this bar unique first"
NEW_TUNE = """\
t120 meter 4/4

track melody {
    loop @pulse v11 q7 o5 l8
    r1 | r1 | r1 | r1 |
}
track bass {
    @bass v12 q7 o2 l8
    r1 | r1 | r1 | r1 |
}
track drums {
    @drums v10 l8
    [c e d e c c d e |]4
}
"""


class Control(NamedTuple):
    """A command that takes one number."""

    word: str
    action: str
    low: int
    high: int
    read: Callable[[Settings], int]


VOLUME = Control("v", "set_volume", 0, 15, lambda settings: settings.volume)
PAN = Control("p", "set_pan", -8, 8, lambda settings: settings.pan)
GATE = Control("q", "set_gate", 1, 8, lambda settings: settings.gate)
KEY = Control("k", "set_key", -36, 36, lambda settings: settings.key)


def settings_at(lane: Lane, tick: float) -> Settings:
    step = lane.step_at(tick)
    return step.settings if step else lane.tracer.settings


def setter_at(lane: Lane, tick: float, action: str) -> Command | None:
    step = lane.step_at(tick)
    return (step.setters if step else lane.tracer.setters).get(action)


def sound_name(lane: Lane, tick: float) -> str:
    chooser = setter_at(lane, tick, "choose_sound")
    return str(NAME.findall(without_comments(text_of(chooser)))[0]).lower() if chooser else "pulse"


def drum_names(source: MmlSource, kit: Kit) -> dict[int, str]:
    sounds = source.score.sounds.items()
    names = {sound: name for name, sound in sounds if isinstance(sound, Instrument)}
    return {pitch: names.get(kit[pitch], kit[pitch].wave) for pitch in sorted(kit)}


def set_control(sheet: Sheet, track: int, tick: float, control: Control, value: int) -> Sheet:
    """Changes the command that holds at `tick`, or begins the track with one."""
    lane = sheet.lanes[track]
    setter = own_setter(sheet, lane, tick, control.action)
    if setter:
        old = re.match(r".\s*([-+]?)[0-9]+", without_comments(text_of(setter)))
        assert old
        number = str(value)
        if control is VOLUME and old[1]:
            number = f"{value - control.read(settings_at(lane, tick)) + setter.arguments[0]:+}"
        start = setter.place.offset
        splice = Splice(start, start + old.end(), control.word + number)
    else:
        splice = at_start(sheet, lane, f"{control.word}{value}")
    sheet = sheet.edited([splice])
    if control.read(settings_at(sheet.lanes[track], tick)) != value:
        raise failure(f"a pattern of another file sets {control.word} here", help=_MAKE_UNIQUE)
    return sheet


def set_sound(sheet: Sheet, track: int, tick: float, name: str) -> Sheet:
    lane = sheet.lanes[track]
    chooser = own_setter(sheet, lane, tick, "choose_sound")
    sheet = sheet.edited(
        [over(chooser, f"@{name}") if chooser else at_start(sheet, lane, f"@{name}")]
    )
    if sound_name(sheet.lanes[track], tick) != name:
        raise failure("a pattern of another file chooses the instrument here", help=_MAKE_UNIQUE)
    return sheet


def own_setter(sheet: Sheet, lane: Lane, tick: float, action: str) -> Command | None:
    """None if the command that holds is in another file, or begins other tracks too."""
    setter = setter_at(lane, tick, action)
    if setter is None or not sheet.source.holds(setter.place):
        return None
    common = [*sheet.source.score.tune.opening, *sheet.piece.opening]
    is_common = any(setter is command for command in common)
    return setter if not is_common or sheet.is_in_track(lane, setter) else None


def at_start(sheet: Sheet, lane: Lane, words: str) -> Splice:
    """Before the track's first command."""
    start, text = sheet.body(lane)[0], without_comments(sheet.source.text)
    first = re.compile(r"\s*(?:priority\s*[0-9]+\s*)?", re.IGNORECASE).match(text, start)
    offset = first.end() if first else start
    return Splice(offset, offset, " " * text[offset - 1 : offset].isalnum() + f"{words} ")


def add_track(sheet: Sheet, sound: str) -> Sheet:
    """It is named after its instrument or kit, and rests for as long as the tune lasts."""
    if sheet.part != TUNE:
        raise failure("only a tune has tracks added to it")
    if not sheet.piece.tracks and sheet.lanes[0].steps:
        start, end = sheet.body(sheet.lanes[0])
        sheet = sheet.edited([Splice(start, start, "track melody { "), Splice(end, end, " }")])
    source, name = sheet.source, unused_name(sound, sheet.piece.tracks)
    bar_lines = len({last - first for _, first, last in sheet.bars(0, sheet.end)}) == 1
    lines = [f"@{sound} v10 l8", *rests(sheet, 0, sheet.end or 4 * WHOLE, bar_lines)]
    own = [block.end for block in sheet.piece.blocks if source.holds(block.place)]
    # A sound must be defined before it is used.
    own += [each.end for each in source.score.definitions if source.holds(each.place)]
    block = f"track {name} {{\n" + "".join(f"    {line}\n" for line in lines) + "}"
    return sheet.edited([source.below(max(own) if sheet.piece.tracks else len(source.text), block)])


def remove_track(sheet: Sheet, track: int) -> Sheet:
    """The loop point stays, if this track marked it."""
    lane = sheet.lanes[track]
    if len(sheet.lanes) == 1:
        raise failure("this is the only track")
    sheet.body(lane)  # which refuses a track of another file
    after = sheet.edited(map(sheet.source.removal, lane.blocks), keep_comments=False)
    if any(tick for tick, _ in lane.marks("set_tempo")):
        raise failure(f"track {lane.name} holds the changes of tempo", help="delete its notes")
    if after.tempo_at(0) != sheet.tempo_at(0):
        after = set_tempo(after, 0, sheet.tempo_at(0))
    if after.loop is None and sheet.loop is not None and sheet.loop < after.end:
        after = set_loop(after, sheet.loop)
    return after


def rename_track(sheet: Sheet, track: int, name: str) -> Sheet:
    lane, name = sheet.lanes[track], checked_name(name, sheet.piece.tracks)
    if not sheet.piece.tracks:
        raise failure("this has only one voice, which has no name")
    sheet.body(lane)
    return sheet.edited(renaming(block, name) for block in lane.blocks)


def renaming(block: Declaration, name: str) -> Splice:
    start = block.place.offset + len(block.kind)
    between = without_comments(block.place.text[start : inside(block)[0] - 1])
    return Splice(start, start + len(between.rstrip()), f" {name}")
