"""What all of a piece's tracks share: its length, loop point and tempo."""

from asm.diagnostics import failure
from cart.assets.audio.editing.sharing import unshared
from cart.assets.audio.editing.sheet import TUNE, Lane, Sheet
from cart.assets.audio.editing.source import Splice, over, text_of, without_comments
from cart.assets.audio.editing.trace import Invocation, PlayedCommand
from cart.assets.audio.editing.writing import head_and_length, length_text, start_of
from cart.assets.audio.score import Command

BARS_A_LINE = 4


def extended(sheet: Sheet, end: float) -> Sheet:
    """With rests up to `end` in every track, so that they stay in step when the tune loops."""
    if sheet.part.kind == "pattern":
        raise failure("a longer pattern would put the tunes that play it out of step")
    return sheet.edited(_padding(sheet, lane, end) for lane in sheet.lanes if lane.end < end)


def shortened(sheet: Sheet, end: float) -> Sheet:
    if end <= (sheet.loop or 0):
        raise failure("that would leave nothing" + " after the loop point" * bool(sheet.loop))
    for track in range(len(sheet.lanes)):
        if sheet.lanes[track].end <= end:
            continue
        sheet = _divided(sheet, track, end)
        lane = sheet.lanes[track]
        steps, text = lane.steps_in(end, lane.end), sheet.source.text
        cut = [_outermost(step, end) for step in steps]
        # A bar line or a join in a pattern stays, since other tracks may play it.
        marks = [mark for tick, mark in lane.marks("bar_line") if tick > end]
        marks += [step.join.command for step in steps if step.join]
        cut += [mark for mark in marks if sheet.is_in_track(lane, mark)]
        splices: list[Splice] = []
        for command in sorted(cut, key=lambda command: command.place.offset):
            start = command.place.offset
            while start and text[start - 1] in "<> \t" and not text[command.end :][:1].isalnum():
                start -= 1
            if not splices or command.place.offset >= splices[-1].end:
                splices.append(Splice(start, command.end))
        sheet = sheet.edited(_without_blank_lines(text, splices))
    return sheet


def set_loop(sheet: Sheet, tick: float | None) -> Sheet:
    marks = {id(mark): mark for lane in sheet.lanes for _, mark in lane.marks("mark_loop")}
    for mark in marks.values():
        sheet.source.must_hold(mark.place, "the loop point")
    sheet = sheet.edited(map(sheet.source.removal, marks.values()))
    if tick is None:
        return sheet
    if tick >= sheet.end:
        raise failure("the loop point must be before the end")

    def cost(track: int) -> tuple[bool, bool]:
        step = sheet.lanes[track].steps_in(tick, sheet.end)[0]
        return bool(_straddling(step, tick)), step.start != tick

    track = min((n for n, lane in enumerate(sheet.lanes) if lane.end > tick), key=cost)
    sheet = _divided(sheet, track, tick)
    step = sheet.lanes[track].steps_in(tick, sheet.end)[0]
    command, text = _outermost(step, tick), sheet.source.text
    offset = start_of(step) if command is step.command else command.place.offset
    offset = len(text[:offset].rstrip("<>"))
    return sheet.edited(
        [Splice(offset, offset, " " * text[offset - 1 : offset].isalnum() + "loop ")]
    )


def set_tempo(sheet: Sheet, tick: float, tempo: float) -> Sheet:
    """Changes the tempo that holds at `tick`."""
    marks = [mark for lane in sheet.lanes for mark in lane.marks("set_tempo") if mark[0] <= tick]
    latest = max((time for time, _ in marks), default=0)
    holding = sheet.tempo_at(latest)
    own = {
        over(command, f"t{tempo:g}")
        for time, command in marks
        if (time, command.arguments[0]) == (latest, holding) and sheet.source.holds(command.place)
    }
    if not own:
        first = sheet.lanes[0]
        start = sheet.body(first)[0]
        if sheet.part == TUNE and first.blocks:
            own = {sheet.source.above(first.blocks[0].place.offset, f"t{tempo:g}")}
        else:
            own = {Splice(start, start, f" t{tempo:g} ")}
    sheet = sheet.edited(own)
    if sheet.tempo_at(tick) != tempo:
        raise failure("this tempo is set in an included file, so change it there")
    return sheet


def rests(sheet: Sheet, start: float, end: float, bar_lines: bool) -> list[str]:
    """Lines of them, a rest to a bar."""
    bars = [
        "r"
        + length_text(sheet, max(first, start), min(last, end))
        + " |" * (bar_lines and last <= end)
        for _, first, last in sheet.bars(start, end)
    ]
    return [" ".join(bars[n : n + BARS_A_LINE]) for n in range(0, len(bars), BARS_A_LINE)]


def _padding(sheet: Sheet, lane: Lane, end: float) -> Splice:
    text, close = sheet.source.text, sheet.body(lane)[1]
    played = lane.played  # whose places are not needed here
    lines = rests(sheet, lane.end, end, any(x.action == "bar_line" for _, x in played.marks))
    last_step = next((step for step in reversed(played.steps) if step.pitches), None)
    if last_step and last_step.settings.sound != played.settings.sound:
        # A pattern chose it, as the patterns of a drum track do.
        chooser = last_step.setters.get("choose_sound")
        lines[0] = f"{without_comments(text_of(chooser))} {lines[0]}" if chooser else lines[0]
    last = len(text[:close].rstrip())
    if "\n" not in text[last:close]:
        return Splice(
            last, last, "\n" * (";" in text[:last].rpartition("\n")[2]) + " " + " ".join(lines)
        )
    line = text[:last].rpartition("\n")[2]
    indent = line[: len(line) - len(line.lstrip())] or "    "
    if ";" not in line and 0 < line.count("|") <= BARS_A_LINE - lines[0].count("|"):
        return Splice(last, last, " " + f"\n{indent}".join(lines))
    return Splice(last, last, "".join(f"\n{indent}{each}" for each in lines))


def _straddling(step: PlayedCommand, tick: float) -> list[Invocation]:
    """The repeats and patterns round a step that began before `tick`."""
    inner = [n for n, scope in enumerate(step.scopes) if scope.start < tick or scope.number]
    return list(step.scopes[: inner[-1] + 1]) if inner else []


def _divided(sheet: Sheet, track: int, tick: float) -> Sheet:
    """With a step that starts at `tick`, inside no shared text that began earlier."""

    def step_of(lane: Lane) -> PlayedCommand:
        return lane.steps_in(tick, lane.end)[0]

    sheet = unshared(sheet, track, lambda lane: [_straddling(step_of(lane), tick)])
    step = step_of(sheet.lanes[track])
    if step.start == tick:
        return sheet
    head = head_and_length(step.command)[0] or "&"
    tail = "&" if step.command.action != "rest" else "r"
    first, second = length_text(sheet, step.start, tick), length_text(sheet, tick, step.end)
    splice = over(step.command, f"{head}{first} {tail}{second}")
    return sheet.edited([splice])


def _outermost(step: PlayedCommand, tick: float) -> Command:
    """The largest command that holds a step and begins no earlier than `tick`."""
    later = (scope.command for scope in step.scopes if scope.start >= tick)
    return next(later, step.command)


def _without_blank_lines(text: str, removals: list[Splice]) -> list[Splice]:
    """Joins removals that touch, and widens one that is a whole line to take its line break."""
    joined: list[Splice] = []
    for start, end, _ in removals:
        if joined and joined[-1].end == start:
            start = joined.pop().start
        joined.append(Splice(start, end))
    return [
        Splice(start - (text[start - 1 : start] == text[end : end + 1] == "\n"), end)
        for start, end, _ in joined
    ]
