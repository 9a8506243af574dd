"""What the source and the disassembly draw alike: a row's band, gutter, cost and coloured text."""

from functools import lru_cache

from imgui_bundle import ImVec2, imgui

from cart.hardware import NAMES
from console.ui.debugger import style, widgets
from console.ui.debugger.context import PanelContext
from console.ui.debugger.highlight import highlight
from console.ui.host.theme import RED

GUTTER = 16


def breakpoint_marks(context: PanelContext) -> dict[int, bool]:
    """Whether the breakpoint on each instruction is enabled."""
    points = [point for point in context.debugger.breakpoints if point.kind == "execute"]
    return {addresses.start: point.enabled for point in points for addresses in point.addresses}


def t_states_text(plain: int, taken: int) -> str:
    return "" if not plain else str(plain) if taken == plain else f"{plain}/{taken}"


def draw_band(corner: ImVec2, current: bool, chosen: bool, breakpoint: bool | None) -> None:
    pen, height = imgui.get_window_draw_list(), imgui.get_text_line_height_with_spacing()
    if current or chosen:
        end = (imgui.get_window_pos().x + imgui.get_window_width(), corner.y + height - 1)
        pen.add_rect_filled(
            (corner.x, corner.y - 1), end, style.CURRENT if current else style.CHOSEN
        )
    x, y = corner.x + GUTTER / 2 - 1, corner.y + height / 2 - 1
    if breakpoint is not None:
        (pen.add_circle_filled if breakpoint else pen.add_circle)((x, y), 5.5, style.RED)
    if current:
        pen.add_triangle_filled((x - 3, y - 4.5), (x + 5, y), (x - 3, y + 4.5), style.GOLD)


def draw_heat(x: float, y: float, width: float, t_states: int) -> None:
    """Any line that ran in this frame gets a mark, which grows with its share of the frame."""
    if t_states:
        share = min(t_states / NAMES["FRAME_T_STATES"] * 10, 1) ** 0.5
        end = (x + max(width * share, 2), y + imgui.get_text_line_height() + 1)
        imgui.get_window_draw_list().add_rect_filled((x, y - 1), end, style.packed(RED, 110))


class ColouredCode:
    """Draws a panel's lines of assembly, and keeps the tokens of those lately in view."""

    def __init__(self) -> None:
        self.tokens = lru_cache(maxsize=4096)(lambda line: highlight(widgets.clean(line)))

    def draw(self, x: float, y: float, line: str, column_width: float) -> None:
        pen = imgui.get_window_draw_list()
        for column, words, colour in self.tokens(line):
            pen.add_text((x + column * column_width, y), colour, words)


def costs(context: PanelContext) -> dict[int, tuple[int, int]]:
    """How often each instruction runs in the frame in view, and its T-states in all."""
    frame = context.frame_in_view
    return context.cached("costs", lambda: context.debugger.instruction_costs(frame), slow=True)
