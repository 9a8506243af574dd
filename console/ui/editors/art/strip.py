"""The row of a sprite's frames, with their holds, and the buttons that add and order them."""

from functools import partial

from imgui_bundle import ImVec2, imgui

from cart.assets.images.animations import MAX_HOLD
from console.documents.pictures import frames
from console.documents.pictures.sheet import PictureSheet
from console.ui.debugger import style, widgets
from console.ui.editors import icons, tools
from console.ui.editors.context import EditorContext
from console.ui.editors.thumbnails import Thumbnail, as_picture
from console.ui.editors.tools import Tool

_SIDE, _STEP = 52, 56
_COPY = Tool(icons.COPY, "Duplicate this frame", "Alt+N")
_ADD = Tool(icons.ADD, "Add an empty frame", "Alt+B")
_REMOVE = Tool(icons.REMOVE, "Delete this frame", "Alt+C")
_EARLIER = Tool(icons.LEFT, "Move it earlier", "Alt+Left")
_LATER = Tool(icons.RIGHT, "Move it later", "Alt+Right")
_ONION = Tool(
    icons.ONION, "Onion skin", "O", "Shows the frame before in red, and the next in blue."
)


def height(sheet: PictureSheet) -> float:
    """With a row for holds if there are any."""
    return 98 + 23 * bool(sheet.holds)


class Strip:
    def __init__(self) -> None:
        self.has_onion_skin = False
        self._thumbnails: list[Thumbnail] = []
        self._in_view = -1

    def draw(self, context: EditorContext, sheet: PictureSheet, frame: int) -> int:
        """Returns the frame that is chosen."""
        count = sheet.layout.used
        order: list[int | None] = list(range(count))
        before, after = order[:frame], order[frame + 1 :]
        commands = (
            (_COPY, True, [*before, frame, frame, *after], frame + 1),
            (_ADD, True, [*before, frame, None, *after], frame + 1),
            (_REMOVE, count > 1, before + after, min(frame, count - 2)),
            (_EARLIER, bool(before), [*before[:-1], frame, *before[-1:], *after], frame - 1),
            (_LATER, bool(after), [*before, *after[:1], frame, *after[1:]], frame + 1),
        )
        command = None
        for tool, is_possible, new_order, new_frame in commands:
            if tools.button(tool, enabled=is_possible and not sheet.document.read_only):
                command = (
                    partial(frames.arrange, context.project, sheet, new_order, tool.name),
                    new_frame,
                )
            imgui.same_line(0, 2)
        imgui.same_line(0, 14)
        self.has_onion_skin = tools.toggle(_ONION, self.has_onion_skin)
        imgui.same_line(0, 14)
        imgui.align_text_to_frame_padding()
        tags = ", ".join(word for word, run in sheet.tags.items() if frame in run.images)
        widgets.line((f"Frame {frame}", style.TEXT), f"({count} in all)", (tags, style.CYAN))
        tools.tooltip("The frame before, or the next", ", .")
        imgui.set_next_window_content_size((count * _STEP, 0))
        imgui.begin_child("frames", window_flags=imgui.WindowFlags_.horizontal_scrollbar)
        chosen = self._draw_frames(context, sheet, frame)
        imgui.end_child()
        return command[1] if command and context.attempt(command[0]) else chosen

    def _draw_frames(self, context: EditorContext, sheet: PictureSheet, frame: int) -> int:
        origin, width, chosen = imgui.get_cursor_screen_pos(), imgui.get_window_width(), frame
        scroll = imgui.get_scroll_x()
        if frame != self._in_view and not 0 <= frame * _STEP - scroll <= width - _STEP:
            imgui.set_scroll_x(frame * _STEP - width / 2)
        self._in_view, first = frame, int(scroll // _STEP)
        numbers = range(first, min(first + int(width // _STEP) + 2, sheet.layout.used))
        self._thumbnails += [Thumbnail() for _ in numbers[len(self._thumbnails) :]]
        for number, thumbnail in zip(numbers, self._thumbnails, strict=False):
            corner = origin + ImVec2(number * _STEP, 0)
            imgui.set_cursor_screen_pos(corner)
            if imgui.invisible_button(f"frame {number}", (_SIDE, _SIDE)):
                chosen = number
            thumbnail.draw(as_picture(sheet.shown(number)), corner, _SIDE, number == frame)
            if sheet.holds:
                imgui.set_cursor_screen_pos(corner + ImVec2(0, _SIDE + 3))
                self._draw_hold(context, sheet, number)
        return chosen

    def _draw_hold(self, context: EditorContext, sheet: PictureSheet, number: int) -> None:
        imgui.set_next_item_width(_SIDE)
        flags, holds = imgui.SliderFlags_.always_clamp, list(sheet.holds)
        changed, hold = imgui.drag_int(
            f"##hold {number}", holds[number], 0.2, 1, MAX_HOLD, "%d", flags
        )
        tools.tooltip(
            "Hold, in sixtieths of a second",
            "",
            "Drag it, or double-click to type. With Shift, every frame takes it.",
        )
        if changed:
            holds[number] = hold
            holds = [hold] * len(holds) if imgui.get_io().key_shift else holds
            context.attempt(lambda: frames.set_holds(context.project, sheet, holds))
