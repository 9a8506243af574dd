"""Typing in one line of a source file at a time, dragging its numbers, and its errors."""

import os
from typing import NamedTuple

from imgui_bundle import ImVec2, imgui

from asm.diagnostics import Diagnostic
from console.documents.source import Number, SourceDocument, numbers_in
from console.ui.debugger import style, widgets
from console.ui.editors import icons, tools
from console.ui.editors.context import EditorContext
from console.ui.editors.tools import Tool

_POINTS_A_STEP = 6  # of dragging a number
_EDIT = Tool(
    icons.PENCIL,
    "Edit this line",
    "Ctrl+E",
    "Enter ends, Shift+Enter adds a line, and an emptied line is deleted. "
    "Drag a number to change it.",
)
_FAULT = style.packed((255, 107, 118), 46)


class _Drag(NamedTuple):
    line: int
    number: Number
    from_x: float


class LineEditor:
    """It draws over a listing of the file, which is its caller's."""

    def __init__(self, editors: EditorContext) -> None:
        self.line = 0  # that is being typed in
        self._editors = editors
        self._typed: str | None = None
        self._age = 0  # redraws since typing began
        self._drag: _Drag | None = None

    @property
    def is_typing(self) -> bool:
        return self._typed is not None

    @property
    def is_busy(self) -> bool:
        return self.is_typing or self._drag is not None

    def draw_button(self, document: SourceDocument | None, number: int) -> None:
        if tools.button(_EDIT, self.is_typing, document is not None) and document:
            self.begin(document, max(number, 1))

    def begin(self, document: SourceDocument, number: int) -> None:
        line = document.line(number)
        if any("\ud800" <= each <= "\udfff" for each in line):
            self._editors.say("This line is not UTF-8, so it cannot be edited here", style.RED)
        else:
            self.line, self._typed, self._age = number, line, 0

    def cancel(self) -> None:
        self._typed = None

    def draw(self, document: SourceDocument, origin: ImVec2) -> None:
        """`origin` is where the first line's text starts."""
        height = imgui.get_text_line_height_with_spacing()
        for number, fault in self._faults(document).items():
            columns = len(document.line(number).rstrip().expandtabs(4))
            self._draw_fault(fault, origin + ImVec2(0, (number - 1) * height), columns)
        if self._typed is not None:
            imgui.set_cursor_screen_pos(origin + ImVec2(0, (self.line - 1) * height - 1))
            self._draw_typing(document, self._typed)
        if drag := self._drag:
            steps = int((imgui.get_mouse_pos().x - drag.from_x) / _POINTS_A_STEP)
            line = drag.number.nudged(steps) if steps else drag.number.line
            self._replace(document, drag.line, [line], "Drag a number")
            imgui.set_mouse_cursor(imgui.MouseCursor_.resize_ew)
            self._drag = drag if imgui.is_mouse_down(0) else None

    def point(self, document: SourceDocument, number: int, column: float) -> None:
        """The mouse is over this place, and may take hold of a number."""
        line = document.line(number)
        for each in numbers_in(line):
            start, end = (len(line[:at].expandtabs(4)) for at in (each.start, each.end))
            if start <= column < end:
                imgui.set_mouse_cursor(imgui.MouseCursor_.resize_ew)
                if imgui.is_mouse_clicked(0):
                    self._drag = _Drag(number, each, imgui.get_mouse_pos().x)

    def _draw_typing(self, document: SourceDocument, typed: str) -> None:
        if not self._age:
            imgui.set_keyboard_focus_here()
        self._age += 1
        imgui.set_next_item_width(imgui.get_window_width() - imgui.get_cursor_pos_x() - 14)
        imgui.push_style_var(imgui.StyleVar_.frame_padding, (0, 1))
        flags = imgui.InputTextFlags_.callback_always
        _, typed = imgui.input_text(f"##line {self.line}", typed, flags, self._place_cursor)
        imgui.pop_style_var()
        self._typed, number = typed, self.line
        step = imgui.is_key_pressed(imgui.Key.down_arrow) - imgui.is_key_pressed(imgui.Key.up_arrow)
        adds = imgui.is_key_pressed(imgui.Key.enter, repeat=False) and imgui.get_io().key_shift
        if imgui.is_key_chord_pressed(imgui.Key.s | imgui.Key.mod_ctrl):
            self._replace(document, number, [typed], "Edit a line")
        if not (step or adds or imgui.is_item_deactivated()):
            return
        self._typed = None
        if imgui.is_key_pressed(imgui.Key.escape):
            return
        if adds:
            indent = typed[: len(typed) - len(typed.lstrip())] or "    "
            self._replace(document, number, [typed, indent], "Edit a line")
        elif not typed.strip() and typed != document.line(number) and not step:
            self._replace(document, number, [], "Delete a line")
        else:
            self._replace(document, number, [typed], "Edit a line")
        if step or adds:
            self.begin(document, min(max(number + (step or 1), 1), document.value.count("\n") + 1))

    def _place_cursor(self, box: imgui.InputTextCallbackData) -> int:
        """At the end, where ImGui would select all."""
        if self._age <= 2:
            box.cursor_pos = box.selection_start = box.selection_end = box.buf_text_len
        return 0

    def _replace(self, document: SourceDocument, number: int, new: list[str], label: str) -> None:
        self._editors.attempt(lambda: document.replace_line(number, new, label))

    def _faults(self, document: SourceDocument) -> dict[int, Diagnostic]:
        """The first of each line."""
        error, own = self._editors.game.builds.error, str(document.buffer.path)
        return {
            each.where.line: each
            for each in (reversed(error.diagnostics) if error else ())
            if each.where and each.where.line and os.path.realpath(each.where.file) == own
        }

    def _draw_fault(self, fault: Diagnostic, corner: ImVec2, columns: int) -> None:
        """After the line's text, or under it if there is no room."""
        pen, height = imgui.get_window_draw_list(), imgui.get_text_line_height_with_spacing()
        right = imgui.get_window_pos().x + imgui.get_window_width() - 14
        pen.add_rect_filled(corner - ImVec2(2, 1), (right, corner.y + height - 1), _FAULT)
        words = widgets.clean(f"{fault.message}; {fault.help}" if fault.help else fault.message)
        start = corner + ImVec2((columns + 2) * widgets.column_width(), 0)
        if self.is_typing:  # it would cover the line, and it is on the top bar too
            return
        if start.x + imgui.calc_text_size(words).x > right:
            start = corner + ImVec2(0, height)
        size = imgui.calc_text_size(words, wrap_width=right - start.x)
        pen.add_rect_filled(start - ImVec2(3, 1), start + size + ImVec2(3, 2), style.NIGHT, 3)
        pen.add_text(
            imgui.get_font(), style.FONT_POINTS, start, style.RED, words, wrap_width=right - start.x
        )
