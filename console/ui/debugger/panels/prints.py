"""What the cart has printed, by frame. A click goes to that frame."""

from imgui_bundle import imgui

from console.ui.debugger import style, widgets
from console.ui.debugger.context import PanelContext


class PrintsPanel:
    title = "Prints"

    def draw(self, context: PanelContext) -> None:
        printed = context.debugger.history.printed
        lines = context.cached("prints", lambda: _lines(context), slow=len(printed) > 100)
        if not printed:
            widgets.hint("The cart has printed nothing.")
            return
        with widgets.table("prints", ("", "*")) as visible:
            if not visible:
                return
            for index in widgets.visible_rows(len(lines)):
                frame, words = lines[index]
                imgui.push_style_color(imgui.Col_.text, style.DIM)
                if widgets.row(index, f"{frame:5}", frame == context.frame_in_view):
                    context.go_to(frame + 1)
                imgui.pop_style_color()
                widgets.cells((words, style.FAINT if frame > context.frame_in_view else style.TEXT))
            if imgui.get_scroll_y() >= imgui.get_scroll_max_y():
                imgui.set_scroll_here_y(1)


def _lines(context: PanelContext) -> list[tuple[int, str]]:
    return [
        (frame, line) for frame, text in context.debugger.prints() for line in text.splitlines()
    ]
