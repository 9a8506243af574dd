"""The whole run: each frame's CPU load and buttons, to scrub through."""

import numpy as np
from imgui_bundle import ImVec2, imgui
from numpy.typing import NDArray

from asm.diagnostics import Failure
from console.board.pointer import PACKED_BUTTONS
from console.debug import Position
from console.debug.comparison import Comparison
from console.debug.history.history import FRAME_T_STATES, History
from console.replay.format import inputs_text
from console.ui.debugger import style, widgets
from console.ui.debugger.context import PanelContext
from console.ui.host import theme

_LEAST_FRAMES, _CLOSEST_FRAMES = 600, 30  # across the panel: at first, and zoomed in
_LANE_POINTS = 2
_LANES = (
    *[theme.BLUE] * 4,
    theme.GOLD,
    theme.GOLD,
    theme.VIOLET,
    theme.VIOLET,
    theme.TEXT,
    theme.TEXT,
    theme.CYAN,  # any button of the pointer
)


class TimelinePanel:
    title = "Timeline"

    def __init__(self) -> None:
        self._image = widgets.LazyTexture()
        self._zoomed: range | None = None  # None shows everything
        self._comparing: tuple[object, Comparison | None] = (None, None)

    def draw(self, context: PanelContext) -> None:
        history, frame = context.debugger.history, context.machine.frame
        self._draw_buttons(context, history)
        corner, room = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()
        width, height = int(room.x), int(room.y)
        if width < 8 or height < 8:
            return
        first = history.start.frame
        whole = range(first, max(history.end.frame + 1, first + _LEAST_FRAMES))
        if self._zoomed and not first <= self._zoomed.start <= frame <= self._zoomed.stop:
            self._zoomed = _span(whole, frame, 0.5, len(self._zoomed))
        frames = self._zoomed or whole
        chart = context.cached(
            "timeline", lambda: _chart(history, frames, width, height), (frames, width, height)
        )
        self._image.draw(chart, (corner.x, corner.y), (width, height))
        imgui.invisible_button("frames", room)

        def x_of(moment: float) -> float:
            return corner.x + (moment - frames.start) / len(frames) * width

        pen, bottom = imgui.get_window_draw_list(), corner.y + height
        now = x_of(frame + context.debugger.position.t_state / FRAME_T_STATES)
        future = (min(x_of(history.end.frame + 1), corner.x + width), bottom)
        pen.add_rect_filled((now, corner.y), future, style.packed(theme.NIGHT, 110))
        _draw_seconds(frames, corner, width)
        if (comparison := self._comparing[1]) and (found := comparison.first_difference):
            pen.add_line(
                (x_of(found.frame), corner.y), (x_of(found.frame), bottom), style.VIOLET, 2
            )
        pen.add_line((now, corner.y), (now, bottom), style.GOLD, 2)
        pen.add_triangle_filled(
            (now - 5, corner.y), (now + 6, corner.y), (now, corner.y + 7), style.GOLD
        )
        if imgui.is_item_hovered() or imgui.is_item_active():
            self._point(context, whole, frames, (imgui.get_mouse_pos().x - corner.x) / width)

    def _point(self, context: PanelContext, whole: range, frames: range, along: float) -> None:
        history = context.debugger.history
        frame = min(max(frames.start + int(along * len(frames)), whole.start), history.end.frame)
        if imgui.is_item_active():
            if context.frame_in_view != frame and (
                imgui.is_item_activated() or imgui.get_io().mouse_delta.x
            ):
                context.go_to(frame + 1)
            return
        if wheel := imgui.get_io().mouse_wheel:
            length = max(round(len(frames) * 0.6**wheel), _CLOSEST_FRAMES)
            self._zoomed = (
                None if length >= len(whole) else _span(whole, context.machine.frame, 0.5, length)
            )
        if (index := frame - history.start.frame) < len(history.pad1):
            inputs = inputs_text(*history.inputs(frame))
            load = history.busy_t_states[index] / FRAME_T_STATES
            overran = ", overran" * history.overran[index]
            imgui.set_tooltip(f"frame {frame}: CPU {load:.0%}{overran}\n{inputs}")

    def _draw_buttons(self, context: PanelContext, history: History) -> None:
        imgui.push_style_var(imgui.StyleVar_.frame_padding, (6, 1))
        first, frame = history.start.frame, context.frame_in_view
        if imgui.button("Start"):
            context.go_to(history.start)
        imgui.same_line(0, 3)
        if imgui.button("End"):
            context.go_to(history.end)
        if overruns := history.overran.count(1):
            imgui.same_line(0, 14)
            imgui.push_style_color(imgui.Col_.text, style.RED)
            if imgui.button(f"{overruns} overran###overran"):
                later = history.overran.find(1, max(frame - first + 1, 0))
                context.go_to(first + (later if later >= 0 else history.overran.find(1)) + 1)
                context.send("Profile", "with calls")
            imgui.pop_style_color()
            widgets.tip("Go to the next frame that overran, and profile it")
        imgui.same_line(0, 14)
        widgets.text(f"within frame {frame}", style.DIM)
        imgui.same_line()
        self._draw_frame_slider(context, history, frame)
        self._draw_comparison(context)
        imgui.pop_style_var()

    def _draw_frame_slider(self, context: PanelContext, history: History, frame: int) -> None:
        index = frame - history.start.frame
        busy = history.busy_t_states[index] if 0 <= index < len(history.pad1) else 0
        t_state = context.debugger.position.t_state if context.machine.in_frame else busy
        imgui.set_next_item_width(260)
        busy = max(busy, t_state, 2)
        words = f"T-state %d of {busy}"
        moved, t_state = imgui.slider_int(
            "##t", t_state, 1, busy, words, imgui.SliderFlags_.no_input
        )
        if moved:
            context.go_to(Position(frame, t_state))

    def _draw_comparison(self, context: PanelContext) -> None:
        old = context.session.run.old_build
        if old is not self._comparing[0]:
            try:
                self._comparing = old, Comparison(old, context.machine.cart) if old else None
            except Failure:  # its history began at a loaded state
                self._comparing = old, None
        context.old_build_shown = False
        if not (comparison := self._comparing[1]):
            return
        imgui.same_line(0, 14)
        if not comparison.is_done:
            comparison.run(context.slice_seconds)
            context.working = True
            widgets.text(
                f"Comparing with the old build: frame {comparison.frames_compared}", style.DIM
            )
        elif found := comparison.first_difference:
            if widgets.link(f"The new build first differs in frame {found.frame - 1}"):
                context.go_to(found)
            imgui.same_line()
            imgui.button("Hold to see the old")
            context.old_build_shown = imgui.is_item_active()
        else:
            widgets.text("The new build draws every frame as the old did", style.DIM)


def _span(whole: range, frame: int, along: float, length: int) -> range:
    start = max(min(frame - int(along * length), whole.stop - length), whole.start)
    return range(start, start + length)


def _chart(history: History, frames: range, width: int, height: int) -> theme.Picture:
    """A column shows the worst of its frames, and every button held in any of them."""
    part = slice(frames.start - history.start.frame, frames.stop - history.start.frame)
    starts = np.arange(width) * len(frames) // width
    starts = starts[starts < len(history.pad1[part])]
    chart: NDArray[np.uint32] = np.full((height, width), style.NIGHT, np.uint32)
    if len(starts):
        used = chart[:, : len(starts)]
        top = max(height - len(_LANES) * _LANE_POINTS - 2, 1)
        load = np.maximum.reduceat(np.array(history.busy_t_states[part]), starts) / FRAME_T_STATES
        overran = np.maximum.reduceat(np.array(history.overran[part]), starts)
        colours = np.where(overran, style.RED, style.packed((72, 142, 112))).astype(np.uint32)
        used[:] = style.packed((21, 22, 33))
        np.copyto(used[:top], colours, where=np.arange(top)[::-1, None] < load * top)
        pads = np.array(history.pad1[part]) | np.array(history.pad2[part])
        clicks = np.array(history.pointers[part]) & PACKED_BUTTONS > 0
        held = np.bitwise_or.reduceat(pads | clicks << len(_LANES) - 1, starts)
        for lane, colour in enumerate(_LANES):
            y = top + 2 + lane * _LANE_POINTS
            used[y : y + _LANE_POINTS, held >> lane & 1 == 1] = style.packed(colour)
    return chart.view(np.uint8).reshape(height, width, 4)


def _draw_seconds(frames: range, corner: ImVec2, width: int) -> None:
    pen = imgui.get_window_draw_list()
    steps = (60 * seconds for seconds in (1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600))
    step = next((step for step in steps if step * width >= 90 * len(frames)), len(frames))
    for frame in range(-(-frames.start // step) * step, frames.stop, step):
        x = corner.x + (frame - frames.start) * width // len(frames)
        pen.add_line((x, corner.y), (x, corner.y + 12), style.FAINT)
        pen.add_text((x + 4, corner.y - 1), style.DIM, f"{frame // 3600}:{frame // 60 % 60:02}")
