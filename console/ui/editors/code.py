"""The Code workspace: the debugger, whose Source panel takes small edits."""

import os
from contextlib import suppress

from imgui_bundle import ImVec2, imgui

from asm.debuginfo import DebugInfo
from asm.diagnostics import Diagnostic, Failure
from cart.sources import Root
from console.documents.source import SourceDocument
from console.session.session import Session
from console.ui.debugger.context import PanelContext
from console.ui.debugger.panels.docking import Panels
from console.ui.debugger.panels.source import SourcePanel
from console.ui.editors.context import EditorContext
from console.ui.editors.line_editor import LineEditor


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
        self._editor = LineEditor(editors)
        self._frame = -1  # the machine's, at the last redraw

    def draw(self, context: PanelContext) -> None:
        frame = context.machine.frame
        if self._document and context.debug is not self._build and frame == self._frame:
            context.requests.pop(self.title, None)  # only a rebuild has moved the machine
        self._frame = frame
        super().draw(context)

    def show_fault(self, context: PanelContext, fault: Diagnostic) -> bool:
        """False if it is in a file that the running build has no source of."""
        for name, path in context.machine.cart.source_paths.items():
            if fault.where and os.path.realpath(path) == os.path.realpath(fault.where.file):
                context.send(self.title, (name, fault.where.line))
                return True
        return False

    def _open(self, context: PanelContext, debug: DebugInfo, file: str, line: int) -> None:
        """A rebuild leaves the view, and any typing, where they are."""
        stays = debug is not self._build and (file, line) == (self._file, self._line)
        super()._open(context, debug, file, line)
        self._scroll_pending = not stays
        if not stays:
            self._editor.cancel()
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
        self._editor.draw_button(document, self._line)
        imgui.same_line()
        super()._draw_chooser(context, debug)

    def _draw_lines(self, context: PanelContext, debug: DebugInfo, margin: float) -> None:
        origin = imgui.get_cursor_screen_pos()
        super()._draw_lines(context, debug, margin)
        if self._document:
            self._editor.draw(self._document, origin + ImVec2(margin, 0))
        if self._editor.is_typing and self._line != self._editor.line:
            self._line, self._scroll_pending = self._editor.line, True

    def _point(
        self, context: PanelContext, debug: DebugInfo, number: int, x: float, column: float
    ) -> None:
        document = self._document
        if self._editor.is_busy:
            return
        super()._point(context, debug, number, x, column)
        if not document or column < 0 or document is not self._document:
            return
        if imgui.is_mouse_double_clicked(0) and self._line == number:  # it led to no definition
            self._editor.begin(document, number)
        else:
            self._editor.point(document, number, column)
