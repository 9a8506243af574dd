"""The pixel tools: their buttons and keys, and the mouse on a canvas."""

import math
from functools import partial

from imgui_bundle import imgui

from console.documents.pictures import shapes
from console.documents.pictures.painting import Painting, PaintMode, Surface, Turn
from console.documents.pictures.shapes import Box, Point
from console.ui.debugger import style
from console.ui.editors import icons, tools
from console.ui.editors.canvas import Canvas
from console.ui.editors.context import EditorContext
from console.ui.editors.tools import Tool

MAX_SIZE = 32
_ERASES, _EVEN = "The right button erases.", "Shift keeps it even."
TOOLS = {
    Tool(
        icons.PENCIL, "Pencil", "B", f"{_ERASES} Shift joins to the last point."
    ): PaintMode.PENCIL,
    Tool(icons.ERASER, "Eraser", "E"): PaintMode.ERASER,
    Tool(icons.FILL, "Fill", "G", _ERASES): PaintMode.FILL,
    Tool(icons.LINE, "Line", "L", _EVEN): PaintMode.LINE,
    Tool(icons.RECTANGLE, "Rectangle", "U", _EVEN): PaintMode.RECTANGLE,
    Tool(icons.ELLIPSE, "Ellipse", "Shift+U", _EVEN): PaintMode.ELLIPSE,
    Tool(icons.PICK, "Pick a colour", "I", "Or hold Alt with any tool."): PaintMode.PICK,
    Tool(
        icons.REPLACE, "Replace a colour", "Shift+R", "Everywhere in view, or in the selection."
    ): PaintMode.REPLACE,
    Tool(
        icons.SELECT,
        "Select",
        "M",
        "Drag inside it to move it. Ctrl+C, Ctrl+X, Ctrl+V, Delete "
        "and the arrows act on it, and Esc drops it.",
    ): PaintMode.SELECT,
    Tool(icons.MOVE, "Move", "V", "The selection, or else everything."): PaintMode.MOVE,
}
_TURNS = {
    Tool(icons.ACROSS, "Flip across", "Shift+H"): Turn.ACROSS,
    Tool(icons.DOWN, "Flip down", "Shift+V"): Turn.DOWN,
    Tool(icons.TURN, "Rotate clockwise", "R"): Turn.CLOCKWISE,
}
_OUTLINE = Tool(icons.OUTLINE, "Outline", "Shift+O", "Draws round the picture in this colour.")
_FILLED = Tool(icons.FILLED, "Filled shapes", "F")
_MIRROR_ACROSS = Tool(icons.MIRROR_ACROSS, "Mirror left and right", "X")
_MIRROR_DOWN = Tool(icons.MIRROR_DOWN, "Mirror top and bottom", "Y")
_AXIS = style.packed((110, 214, 216), 170)


class Painter:
    def __init__(self) -> None:
        self.painting = Painting()

    def draw_tools(self, is_in_hand: bool = True, across: bool = False) -> bool:
        """True when one is taken up."""
        painting = self.painting
        now = next(tool for tool, mode in TOOLS.items() if mode is painting.mode)
        chosen = tools.choose(list(TOOLS), now if is_in_hand else Tool("", ""), across)
        painting.mode = TOOLS.get(chosen, painting.mode)
        return chosen in TOOLS

    def draw_options(self, context: EditorContext, surface: Surface) -> None:
        """A row."""
        painting, is_editable = self.painting, not surface.document.read_only
        imgui.set_next_item_width(64)
        flags = imgui.SliderFlags_.always_clamp
        _, size = imgui.drag_int("##size", painting.size, 0.1, 1, MAX_SIZE, "%d px", flags)
        tools.tooltip("Brush size", "[ ]", "Drag it, or double-click to type.")
        size += tools.pressed("]", True) - tools.pressed("[", True)
        painting.size = min(max(size, 1), MAX_SIZE)
        imgui.same_line(0, 4)
        painting.is_filled = tools.toggle(_FILLED, painting.is_filled)
        imgui.same_line(0, 2)
        painting.mirrors_across = tools.toggle(_MIRROR_ACROSS, painting.mirrors_across)
        imgui.same_line(0, 2)
        painting.mirrors_down = tools.toggle(_MIRROR_DOWN, painting.mirrors_down)
        for number, (tool, turn) in enumerate(_TURNS.items()):
            imgui.same_line(0, 2 if number else 14)
            if tools.button(tool, enabled=is_editable):
                context.attempt(partial(painting.turn, surface, turn))
        imgui.same_line(0, 2)
        if tools.button(_OUTLINE, enabled=is_editable):
            context.attempt(lambda: painting.outline(surface))

    def work(
        self, context: EditorContext, canvas: Canvas, surface: Surface, origin: Point = (0, 0)
    ) -> None:
        """Within `canvas.show`, before drawing the picture, whose top left is at `origin` on it."""
        if not context.attempt(lambda: self._follow(canvas, surface, origin)):
            self.painting.release()

    def draw_marks(self, canvas: Canvas, surface: Surface, origin: Point = (0, 0)) -> None:
        """After the picture: the selection, the mirrors' axes, and where the brush would paint."""
        painting, point = self.painting, _point(canvas, origin)
        if painting.selection:
            canvas.outline(painting.selection.moved(*origin), style.TEXT)
        axes = painting.axes(surface, point)
        left, top, right, bottom = axes.moved(*origin)
        x, y, thin = (left + right) / 2, (top + bottom) / 2, 1 / canvas.zoom
        if painting.mirrors_across:
            canvas.shade((x, top, x + thin, bottom), _AXIS)
        if painting.mirrors_down:
            canvas.shade((left, y, right, y + thin), _AXIS)
        if (
            not canvas.is_hovered
            or canvas.held is not None
            or painting.mode in (PaintMode.SELECT, PaintMode.MOVE)
        ):
            return
        is_brush = (
            painting.mode not in (PaintMode.FILL, PaintMode.REPLACE, PaintMode.PICK)
            and not imgui.get_io().key_alt
        )
        tip = shapes.line(point, point, painting.size if is_brush else 1)
        if is_brush and painting.mode is not PaintMode.ERASER:
            for box, covers in painting.copies(surface, tip, axes):
                for row, line in enumerate(covers, box.top + origin[1]):
                    if len(xs := line.nonzero()[0] + box.left + origin[0]):
                        canvas.shade(
                            (int(xs[0]), row, int(xs[-1]) + 1, row + 1), painting.ink.colour
                        )
        canvas.outline(tip.box.moved(*origin), style.TEXT)

    def _follow(self, canvas: Canvas, surface: Surface, origin: Point) -> None:
        painting, io, point = self.painting, imgui.get_io(), _point(canvas, origin)
        if canvas.held is not None and io.key_alt:
            painting.pick(surface, point)
        elif canvas.pressed is not None:
            painting.press(surface, point, erases=canvas.pressed == 1, joins=io.key_shift)
        elif canvas.is_dragged:
            painting.drag(surface, point, is_even=io.key_shift)
        if canvas.held is None:
            painting.release()
            in_view = Box(*map(math.floor, canvas.in_view)).moved(-origin[0], -origin[1])
            self._follow_keys(surface, in_view)

    def _follow_keys(self, surface: Surface, in_view: Box) -> None:
        painting = self.painting
        if tools.pressed("Ctrl+A"):
            painting.select(surface.region)
        if tools.pressed("Ctrl+D") or tools.pressed("Esc"):
            painting.select(None)
        if tools.pressed("Ctrl+C") or tools.pressed("Ctrl+X"):
            painting.copy(surface)
        if tools.pressed("Ctrl+X") or (
            painting.selection and any(map(tools.pressed, ("Delete", "Backspace")))
        ):
            painting.clear(surface)
        if tools.pressed("Ctrl+V"):
            painting.paste(surface, in_view)
        for keys, step in tools.ARROWS.items():
            if painting.selection and tools.pressed(keys, repeat=True):
                painting.move(surface, *step)


def _point(canvas: Canvas, origin: Point) -> Point:
    return canvas.pixel[0] - origin[0], canvas.pixel[1] - origin[1]
