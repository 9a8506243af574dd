"""The Code workspace: the debugger, whose Source panel takes small edits."""

import os
from contextlib import suppress
from typing import NamedTuple

from imgui_bundle import ImVec2, imgui

from asm.debuginfo import DebugInfo
from asm.diagnostics import Diagnostic, Failure
from cart.sources import Root
from console.documents.source import Number, SourceDocument, numbers_in
from console.session.session import Session
from console.ui.debugger import style, widgets
from console.ui.debugger.context import PanelContext
from console.ui.debugger.panels.docking import Panels
from console.ui.debugger.panels.source import SourcePanel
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


class CodePanels(Panels):
    def __init__(self, editors: EditorContext, session: Session) -> None:
        super().__init__(PanelContext(editors.game, session))
        self.source = EditableSource(editors)
        for group in self._groups.values():
            group[:] = [self.source if isinstance(each, SourcePanel) else each for each in group]


class EditableSource(SourcePanel):
    def __init__(self, editors: EditorContext) -> None:
        super().__init__()
        self._editors = editors
        self._document: SourceDocument | None = None  # if the file in view can be edited
        self._shown: object = None  # what `_lines` was made from
        self._typed: str | None = None  # the chosen line, while it is being typed in
        self._age = 0  # redraws since typing began
        self._drag: _Drag | None = None
        self._frame = -1  # the machine's, at the last redraw

    def draw(self, context: PanelContext) -> None:
        frame = context.machine.frame
        if self._document and context.debug is not self._build and frame == self._frame:
            context.requests.pop(self.title, None)  # only a rebuild has moved the machine
        self._frame = frame
        super().draw(context)

    def show_fault(self, context: PanelContext, fault: Diagnostic) -> None:
        paths = context.machine.cart.source_paths
        for name, path in paths.items():
            if fault.where and os.path.realpath(path) == os.path.realpath(fault.where.file):
                context.send(self.title, (name, fault.where.line))

    def _open(self, context: PanelContext, debug: DebugInfo, file: str, line: int) -> None:
        """A rebuild leaves the view, and any typing, where they are."""
        stays = debug is not self._build and (file, line) == (self._file, self._line)
        super()._open(context, debug, file, line)
        self._scroll_pending, self._typed = not stays, self._typed if stays else None
        self._document, self._shown, cart = None, None, context.machine.cart
        if (path := cart.source_path(file)) and cart.sources[file].root is Root.PROJECT:
            with suppress(Failure):
                document = self._editors.project.open(path, SourceDocument)
                self._document = None if document.read_only else document

    def _draw_chooser(self, context: PanelContext, debug: DebugInfo) -> None:
        document = self._document
        if document and self._shown is not document.value:  # which a failed build does not hold
            self._shown = document.value
            self._show_text(document.value)
            self._line = min(self._line, len(self._lines))
        if tools.button(_EDIT, self._typed is not None, document is not None):
            self._begin(max(self._line, 1))
        imgui.same_line()
        super()._draw_chooser(context, debug)

    def _draw_lines(self, context: PanelContext, debug: DebugInfo, margin: float) -> None:
        origin = imgui.get_cursor_screen_pos()
        super()._draw_lines(context, debug, margin)
        if not (document := self._document):
            return
        height = imgui.get_text_line_height_with_spacing()
        for fault in self._faults(document):
            assert fault.where
            self._draw_fault(fault, origin + ImVec2(margin, (fault.where.line - 1) * height))
        if self._typed is not None:
            imgui.set_cursor_screen_pos(origin + ImVec2(margin, (self._line - 1) * height - 1))
            self._draw_typing(document, self._typed)
        if drag := self._drag:
            steps = int((imgui.get_mouse_pos().x - drag.from_x) / _POINTS_A_STEP)
            line = drag.number.nudged(steps) if steps else drag.number.line
            self._replace(document, drag.line, [line], "Drag a number")
            imgui.set_mouse_cursor(imgui.MouseCursor_.resize_ew)
            self._drag = drag if imgui.is_mouse_down(0) else None

    def _point(
        self, context: PanelContext, debug: DebugInfo, number: int, x: float, column: float
    ) -> None:
        document = self._document
        if self._drag or self._typed is not None:
            return
        super()._point(context, debug, number, x, column)
        if not document or column < 0 or document is not self._document:
            return
        if imgui.is_mouse_double_clicked(0) and self._line == number:  # it led to no definition
            self._begin(number)
            return
        line = document.line(number)
        for each in numbers_in(line):
            start, end = (len(line[:at].expandtabs(4)) for at in (each.start, each.end))
            if start <= column < end:
                imgui.set_mouse_cursor(imgui.MouseCursor_.resize_ew)
                if imgui.is_mouse_clicked(0):
                    self._drag = _Drag(number, each, imgui.get_mouse_pos().x)

    def _begin(self, number: int) -> None:
        assert self._document
        line = self._document.line(number)
        if any("\ud800" <= each <= "\udfff" for each in line):
            self._editors.say("This line is not UTF-8, so it cannot be edited here", style.RED)
        else:
            self._line, self._typed, self._age, self._scroll_pending = number, line, 0, True

    def _draw_typing(self, document: SourceDocument, typed: str) -> None:
        if not self._age:
            imgui.set_keyboard_focus_here()
        self._age += 1
        imgui.set_next_item_width(imgui.get_window_width() - imgui.get_cursor_pos_x() - 14)
        imgui.push_style_var(imgui.StyleVar_.frame_padding, (0, 1))
        flags = imgui.InputTextFlags_.callback_always
        _, typed = imgui.input_text(f"##line {self._line}", typed, flags, self._place_cursor)
        imgui.pop_style_var()
        self._typed, number = typed, self._line
        step = imgui.is_key_pressed(imgui.Key.down_arrow) - imgui.is_key_pressed(imgui.Key.up_arrow)
        adds = imgui.is_key_pressed(imgui.Key.enter) and imgui.get_io().key_shift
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
            self._begin(min(max(number + (step or 1), 1), document.value.count("\n") + 1))

    def _place_cursor(self, box: imgui.InputTextCallbackData) -> int:
        """At the end, where ImGui would select all."""
        if self._age <= 2:
            box.cursor_pos = box.selection_start = box.selection_end = box.buf_text_len
        return 0

    def _replace(self, document: SourceDocument, number: int, new: list[str], label: str) -> None:
        self._editors.attempt(lambda: document.replace_line(number, new, label))

    def _faults(self, document: SourceDocument) -> list[Diagnostic]:
        """The first of each line."""
        error, own = self._editors.game.builds.error, str(document.buffer.path)
        found = reversed(error.diagnostics) if error else ()
        by_line = {
            each.where.line: each
            for each in found
            if each.where and os.path.realpath(each.where.file) == own
        }
        return [fault for line, fault in by_line.items() if 0 < line <= len(self._lines)]

    def _draw_fault(self, fault: Diagnostic, corner: ImVec2) -> None:
        """After the line's text, or under it if there is no room."""
        assert fault.where
        pen, height = imgui.get_window_draw_list(), imgui.get_text_line_height_with_spacing()
        right = imgui.get_window_pos().x + imgui.get_window_width() - 14
        pen.add_rect_filled(corner - ImVec2(2, 1), (right, corner.y + height - 1), _FAULT)
        words = widgets.clean(f"{fault.message}; {fault.help}" if fault.help else fault.message)
        start = corner + ImVec2(
            (len(self._lines[fault.where.line - 1]) + 2) * widgets.column_width(), 0
        )
        if start.x + imgui.calc_text_size(words).x > right or self._typed is not None:
            start = corner + ImVec2(0, height)
        size = imgui.calc_text_size(words, wrap_width=right - start.x)
        pen.add_rect_filled(start - ImVec2(3, 1), start + size + ImVec2(3, 2), style.NIGHT, 3)
        pen.add_text(
            imgui.get_font(), style.FONT_POINTS, start, style.RED, words, wrap_width=right - start.x
        )
