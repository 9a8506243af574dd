"""What Code shows for an error that the debugger has no source for: the file, to be mended.

That is any error before a first build succeeds, and later one in cart.toml or an asset.
"""

import os
from contextlib import suppress
from pathlib import Path

from imgui_bundle import ImVec2, imgui

from asm.diagnostics import Failure, Location
from console.documents.source import SourceDocument
from console.ui.debugger import listing, style, widgets
from console.ui.editors import tools
from console.ui.editors.context import EditorContext
from console.ui.editors.line_editor import LineEditor

_NUMBER_COLUMNS = 5
_MOST_ROWS = 5  # of the list of errors


class RepairPanel:
    def __init__(self, editors: EditorContext) -> None:
        self._editors, self._editor = editors, LineEditor(editors)
        self._error: Failure | None = None
        self._document: SourceDocument | None = None
        self._code = listing.ColouredCode()
        self._line, self._scroll_pending = 0, False

    def draw(self, error: Failure) -> None:
        if error is not self._error and not self._editor.is_busy:
            self._error = error
            self._show(error.diagnostics[0].where)
        rows = min(len(error.diagnostics), _MOST_ROWS)
        with tools.pane("errors", 0, rows * imgui.get_text_line_height_with_spacing()):
            for number, fault in enumerate(error.diagnostics):
                if fault.where:
                    place = Path(fault.where.file).name + f":{fault.where.line}" * bool(
                        fault.where.line
                    )
                    if widgets.link(place, str(number)):
                        self._show(fault.where)
                    imgui.same_line()
                widgets.line((fault.message, style.RED), fault.help)
        self._editor.draw_button(self._document, self._line)
        imgui.same_line()
        self._draw_chooser()
        imgui.same_line()
        widgets.text("Double-click a line to edit it.", style.DIM)
        if self._document:
            with tools.pane("lines"):
                self._draw_lines(self._document)

    def _draw_chooser(self) -> None:
        project, name = self._editors.project, self._document.buffer.name if self._document else ""
        imgui.set_next_item_width(40 * widgets.column_width())
        if imgui.begin_combo("##file", widgets.clean(name), imgui.ComboFlags_.height_largest):
            for path in (project.manifest.buffer.path, *project.source_files()):
                if imgui.selectable(widgets.clean(os.path.relpath(path, project.folder)), False)[0]:
                    self._show(Location(str(path)))
            imgui.end_combo()

    def _show(self, where: Location | None) -> None:
        self._editor.cancel()
        self._document = None
        if where:
            with suppress(Failure):
                document = self._editors.project.open(Path(where.file), SourceDocument)
                self._document = None if document.read_only else document
            self._line, self._scroll_pending = where.line, True

    def _draw_lines(self, document: SourceDocument) -> None:
        pen, column = imgui.get_window_draw_list(), widgets.column_width()
        origin, height = imgui.get_cursor_screen_pos(), imgui.get_text_line_height_with_spacing()
        lines, margin = document.value.split("\n"), (_NUMBER_COLUMNS + 2) * column
        if self._editor.is_typing and self._line != self._editor.line:
            self._line, self._scroll_pending = self._editor.line, True
        imgui.dummy((1, (len(lines) + 2) * height))
        first, rows = int(imgui.get_scroll_y() / height), int(imgui.get_window_height() / height)
        if self._scroll_pending and not first < self._line < first + rows - 2:
            imgui.set_scroll_y(max(self._line - rows // 2, 0) * height)
        self._scroll_pending = False
        for number, line in enumerate(lines[first : first + rows + 2], first + 1):
            corner = origin + ImVec2(0, (number - 1) * height)
            listing.draw_band(corner, False, number == self._line, None)
            pen.add_text(corner, style.FAINT, f"{number:{_NUMBER_COLUMNS}}")
            self._code.draw(corner.x + margin, corner.y, line.rstrip().expandtabs(4), column)
        pointed = int((imgui.get_mouse_pos().y - origin.y) // height) + 1
        if imgui.is_window_hovered() and not self._editor.is_busy and 1 <= pointed <= len(lines):
            self._line = pointed if imgui.is_mouse_clicked(0) else self._line
            if imgui.is_mouse_double_clicked(0):
                self._editor.begin(document, pointed)
        self._editor.draw(document, origin + ImVec2(margin, 0))
