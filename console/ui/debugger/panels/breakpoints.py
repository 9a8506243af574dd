"""The list of breakpoints, and a form to add one."""

from typing import get_args

from imgui_bundle import imgui

from asm.diagnostics import counted
from console.debug import Breakpoint
from console.debug.breakpoints import BreakpointKind
from console.ui.debugger import style, widgets
from console.ui.debugger.context import PanelContext

_KINDS: list[BreakpointKind] = [kind for kind in get_args(BreakpointKind) if kind != "stack"]
_PROMPTS = {"execute": "label or file:line", "in": "port", "out": "port"}


class BreakpointsPanel:
    title = "Breakpoints"

    def __init__(self) -> None:
        self._kind = 0
        self._place = self._condition = ""

    def draw(self, context: PanelContext) -> None:
        self._draw_form(context)
        points = context.debugger.breakpoints
        imgui.push_style_var(imgui.StyleVar_.frame_padding, (3, 0))
        stack = next((point for point in points if point.kind == "stack"), None)
        if imgui.checkbox("Stop at a RET from an unbalanced stack", stack is not None)[0]:
            if stack:
                points.remove(stack)
            else:
                context.debugger.add_breakpoint(kind="stack")
        imgui.same_line(0, 14)
        _, context.session.checks = imgui.checkbox("Stop at faults", context.session.checks)
        widgets.tip("Running data, a broken contract, a write into a freed actor, and the like")
        with widgets.table("points", ("", "*", "", "")) as visible:
            for number, point in enumerate(list(points) if visible else ()):
                if point.kind != "stack":
                    imgui.push_id(number)
                    _draw_point(context, point)
                    imgui.pop_id()
        imgui.pop_style_var()

    def _draw_form(self, context: PanelContext) -> None:
        imgui.set_next_item_width(90)
        _, self._kind = imgui.combo("##kind", self._kind, list(_KINDS))
        kind, width = _KINDS[self._kind], (imgui.get_content_region_avail().x - 145) / 2
        imgui.same_line()
        prompt = _PROMPTS.get(kind, "variable or address")
        entered, self._place = widgets.entry("place", prompt, self._place, width)
        imgui.same_line()
        also, self._condition = widgets.entry("if", "only if: a > 3", self._condition, width)
        imgui.same_line()
        if (imgui.button("Add") or entered or also) and context.attempt(
            lambda: context.debugger.add_breakpoint(self._place, kind, condition=self._condition)
        ):
            self._place = self._condition = ""


def _draw_point(context: PanelContext, point: Breakpoint) -> None:
    imgui.table_next_row()
    imgui.table_next_column()
    _, point.enabled = imgui.checkbox(f"{point.kind:7}", point.enabled)
    imgui.table_next_column()
    address = point.addresses[0].start
    name = point.place if isinstance(point.place, str) else context.debugger.names.place(address)
    if point.kind in ("in", "out"):
        widgets.text(name)
    elif widgets.link(name):
        if point.kind == "execute":
            context.show_code(address)
        else:
            context.send("Memory", address)
    if point.condition:
        imgui.same_line()
        widgets.line("if", (point.condition, style.GREEN))
    stopped_here = context.session.stop and context.session.stop.breakpoint is point
    widgets.cells((counted(point.hits, "hit"), style.GOLD if stopped_here else style.DIM))
    imgui.table_next_column()
    if imgui.small_button("Remove"):
        context.debugger.breakpoints.remove(point)
