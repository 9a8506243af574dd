"""Drawing the piano roll: its ruler, keys, grid and notes."""

from collections.abc import Collection, Iterable
from itertools import groupby

from imgui_bundle import ImVec2, imgui

from cart.assets.audio.editing.sheet import Lane, RollNote, Sheet
from cart.assets.audio.editing.source import text_of, without_comments
from cart.assets.audio.editing.trace import Invocation, PlayedCommand
from cart.assets.audio.spelling import WHOLE
from console.ui.debugger import style
from console.ui.editors import icons
from console.ui.editors.sound import look
from console.ui.editors.sound.controls import clipped
from console.ui.editors.sound.viewport import Viewport
from console.ui.host import theme

KEYS_WIDTH, RULER, BAND = 68, 20, 17
_MOST_GHOSTS = 500  # of one track; more would be a smear, and slow


def grid(view: Viewport, sheet: Sheet, step: int) -> None:
    left, right = view.corner.x, view.end.x
    with clipped(view.corner, view.end) as pen:
        pen.add_rect_filled(view.corner, view.end, style.NIGHT)
        for row, pitch in enumerate(view.visible()):
            top, is_dark = view.top(pitch), row % 2 if view.is_kit else look.is_black(pitch)
            foot = top + view.row_height
            pen.add_rect_filled(
                (left, top), (right, foot), look.BLACK_LANE if is_dark else look.LANE
            )
            if not view.is_kit and pitch % 12 in (0, 5):
                colour = look.STEP_LINE if pitch % 12 else look.BEAT_LINE
                pen.add_rect_filled((left, foot - 1), (right, foot), colour)
        step = step if step * view.scale >= 5 else WHOLE // 4
        for _, start, end in sheet.bars(view.left, view.left + view.ticks):
            for offset in range(0, round(end - start), step):
                beat = look.STEP_LINE if offset % (WHOLE // 4) else look.BEAT_LINE
                upright(view, start + offset, beat if offset else look.BAR_LINE)
        if (x := view.x(sheet.end)) < right:
            pen.add_rect_filled(
                (max(x, left), view.corner.y), view.end, style.packed((8, 8, 14), 150)
            )


def upright(view: Viewport, tick: float, colour: int, width: int = 1) -> None:
    if view.corner.x <= (x := view.x(tick)) < view.end.x:
        pen = imgui.get_window_draw_list()
        pen.add_rect_filled((x, view.corner.y), (x + width, view.end.y), colour)


def ghosts(view: Viewport, lane: Lane, track: int) -> None:
    """Another track's notes, to write against."""
    notes, colour = lane.notes_in(view.left, view.left + view.ticks), look.track_colour(track, 52)
    if view.is_kit or len(notes) > _MOST_GHOSTS:
        return
    shown = view.visible()
    with clipped(view.corner, view.end) as pen:
        for note in notes:
            if note.pitch in shown:
                top = view.top(note.pitch)
                end = (view.x(note.end) - 1, top + view.row_height - 4)
                pen.add_rect_filled((view.x(note.start) + 1, top + 4), end, colour, 2)


def notes(
    view: Viewport, lane: Lane, shown: Iterable[RollNote], fill: int, edged: Collection[RollNote]
) -> None:
    """A sweep or a slide has a line from where its pitch starts."""
    inset = view.row_height // 5 if view.is_kit else 0
    with clipped(view.corner, view.end) as pen:
        for note in shown:
            if note.pitch not in view.rows:
                continue
            top, left = view.top(note.pitch) + inset, view.x(note.start) + 1
            end = max(view.x(note.end), left + 2), top + view.row_height - 1 - 2 * inset
            origin = note.sweep_from
            if note.join and (before := lane.notes_in(note.start - 1e-3, note.start)):
                origin = before[0].pitch
            if origin is not None and origin in view.rows:
                reach = left if note.join == "&" else end[0]
                middle = view.row_height / 2
                pen.add_line((left, view.top(origin) + middle), (reach, top + middle), fill, 2)
            pen.add_rect_filled((left, top), end, fill, 3)
            pen.add_rect_filled(
                (left + 2, top + 1), (end[0] - 2, top + 2), style.packed(theme.TEXT, 110)
            )
            if note in edged:
                pen.add_rect(
                    (left - 1, top - 1), (end[0] + 1, end[1] + 1), 0xFFFFFFFF, 3, thickness=1.5
                )
            name, room = look.pitch_name(note.pitch), (end[0] - left - 5) // 7
            name = name if len(name) <= room else name[:-1]
            if not view.is_kit and len(name) <= room:
                pen.add_text((left + 3, top - 1), style.NIGHT, name)


def keys(view: Viewport, drums: dict[int, str], lit: Collection[int], colour: int) -> None:
    left, right = view.corner.x - KEYS_WIDTH, view.corner.x - 2
    with clipped(ImVec2(left, view.corner.y), ImVec2(right, view.end.y)) as pen:
        for pitch in view.visible():
            top = view.top(pitch)
            foot = top + view.row_height
            if view.is_kit:
                fill, ink = (colour, style.NIGHT) if pitch in lit else (style.RAISED, style.TEXT)
                pen.add_rect_filled((left, top + 1), (right, foot - 1), fill, 4)
                pen.add_text((left + 5, (top + foot) // 2 - 7), ink, drums[pitch][:8])
                continue
            is_black = look.is_black(pitch)
            plain = look.IVORY if is_black or pitch not in lit else colour
            pen.add_rect_filled((left, top), (right, foot), plain)
            if is_black or pitch % 12 in (0, 5):
                crack = (top + foot) // 2 if is_black else foot - 1
                pen.add_rect_filled((left, crack), (right, crack + 1), style.DIM)
            if is_black:
                fill = colour if pitch in lit else look.EBONY
                pen.add_rect_filled((left - 3, top), (left + 40, foot), fill, 2)
            if pitch % 12 == 0:
                pen.add_text((right - 18, top - 2), style.RAISED, look.pitch_name(pitch))


def ruler(view: Viewport, sheet: Sheet, loop: float | None) -> None:
    top = view.corner.y - RULER - BAND
    with clipped(ImVec2(view.corner.x, top), ImVec2(view.end.x, top + RULER)) as pen:
        pen.add_rect_filled((view.corner.x, top), (view.end.x, top + RULER), style.RAISED)
        if loop is not None:
            x, end = view.x(loop), view.x(sheet.end)
            pen.add_rect_filled((x, top), (end, top + RULER), style.packed(theme.GREEN, 30))
            pen.add_rect_filled((x, top), (end, top + 2), style.GREEN)
        for number, start, _ in sheet.bars(view.left, view.left + view.ticks):
            x = view.x(start)
            pen.add_rect_filled((x, top + 6), (x + 1, top + RULER), style.FAINT)
            ink = style.TEXT if start < sheet.end else style.FAINT
            pen.add_text((x + 5 + 21 * (start == loop), top + 4), ink, str(number))
        if loop is not None:
            x = view.x(loop)
            pen.add_rect_filled((x, top), (x + 21, top + RULER), style.GREEN, 3)
            pen.add_text((x + 4, top + 3), style.NIGHT, icons.LOOP)


def marker(view: Viewport, tick: float, colour: int) -> None:
    """A line down the roll, from an arrow in the ruler."""
    upright(view, tick, colour)
    if view.corner.x <= (x := view.x(tick)) < view.end.x:
        foot = view.corner.y - BAND
        pen = imgui.get_window_draw_list()
        pen.add_triangle_filled((x - 5, foot - 6), (x + 6, foot - 6), (x + 0.5, foot + 1), colour)


def band(view: Viewport, lane: Lane, track: int) -> None:
    """Names the pattern or repeat that each stretch of the track comes from."""
    top = view.corner.y - BAND
    steps = lane.steps_in(view.left, view.left + view.ticks)
    for scope, run in groupby(steps, named_scope):
        if scope is None:
            continue
        own = list(run)
        left, right = (
            max(view.x(own[0].start) + 1, view.corner.x),
            min(view.x(own[-1].end), view.end.x),
        )
        with clipped(ImVec2(left, top), ImVec2(right, top + BAND)) as pen:
            pen.add_rect_filled(
                (left, top + 2), (right, top + BAND - 1), look.track_colour(track, 40), 3
            )
            pen.add_text((left + 4, top + 1), look.track_colour(track), scope_name(scope))


def named_scope(step: PlayedCommand) -> Invocation | None:
    """Its outermost pattern, or else its outermost repeat."""
    calls = (scope for scope in step.scopes if scope.command.action == "call")
    return next(calls, step.scopes[0] if step.scopes else None)


def scope_name(scope: Invocation) -> str:
    if scope.command.action == "call":
        return "".join(without_comments(text_of(scope.command)).split())
    return f"pass {scope.number + 1} of {scope.command.arguments[2]}"
