"""The Why panel's answer to "who set this register?"."""

from imgui_bundle import imgui

from console.debug.queries.register_origin import RegisterStep
from console.ui.debugger import style, widgets
from console.ui.debugger.context import PanelContext

_VERBS = {
    "made": "made by",
    "loaded": "loaded by",
    "moved": "moved by",
    "popped": "popped by",
    "pushed": "pushed by",
    "edited": "set by your edit",
    "unknown": "not set since this frame",
}


class RegisterTrail:
    def __init__(self, context: PanelContext, register: str) -> None:
        self._register, self._asked_at = (
            register.upper().replace("_", "'"),
            context.debugger.position,
        )
        self._steps = context.debugger.register_origin(register)

    def draw(self, context: PanelContext) -> None:
        widgets.line("Who set", (self._register, style.GOLD), "before")
        imgui.same_line()
        if widgets.link(f"frame {self._asked_at.frame}"):
            context.go_to(self._asked_at)
        widgets.tip("Go back to the moment of asking")
        with widgets.table("trail", ("", "", "", "*")) as visible:
            for number, step in enumerate(self._steps if visible else ()):
                imgui.push_id(number)
                _draw_step(context, step)
                imgui.pop_id()


def _draw_step(context: PanelContext, step: RegisterStep) -> None:
    names = context.debugger.names
    is_here = context.debugger.position == step.position
    if widgets.row("", str(step.position.frame), is_here):
        context.go_to(step.position)
        if step.pc is not None:
            context.show_code(step.pc)
    widgets.tip("Click to go to this moment")
    is_source = step.how in ("made", "loaded", "edited")
    widgets.cells(
        (step.register, style.GOLD if is_source else style.TEXT), (_VERBS[step.how], style.DIM)
    )
    if step.pc is None:
        return
    imgui.table_next_column()
    line, text = names.line(step.pc), names.instruction(context.machine, step.pc).text
    place = f"{line.file}:{line.line}" if line else names.place(step.pc)
    widgets.line((text, style.TEXT), (place, style.BLUE))
    if step.address is not None:
        imgui.same_line()
        if widgets.link("who wrote that?"):
            context.go_to(step.position)
            context.ask_about_bytes(step.address, len(step.places))
