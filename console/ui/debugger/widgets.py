"""The few widgets that panels share. All text from a cart passes through `clean`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from imgui_bundle import ImVec2, imgui

from asm.diagnostics import printable
from console.ui.debugger import style
from console.ui.host.theme import Picture

if TYPE_CHECKING:
    from console.ui.host.compositor import Texture

Point = tuple[float, float]
LONGEST_TEXT = 500


def clean(words: str) -> str:
    words = words[:LONGEST_TEXT]
    return words if words.isprintable() else printable(words)


def text(words: str, colour: int = style.TEXT, wrap: bool = False) -> None:
    imgui.push_style_color(imgui.Col_.text, colour)
    (imgui.text_wrapped if wrap else imgui.text_unformatted)(clean(words))
    imgui.pop_style_color()


def line(*parts: str | tuple[str, int]) -> None:
    """Words in several colours, one space apart. Plain strings are dim."""
    for number, part in enumerate(parts):
        if number:
            imgui.same_line(0, column_width())
        text(*((part, style.DIM) if isinstance(part, str) else part))


def hint(words: str) -> None:
    text(words, style.DIM, wrap=True)


def link(words: str, key: str = "") -> bool:
    return imgui.text_link(f"{clean(words)}##{key}")


def tip(words: str) -> None:
    """For the item just drawn."""
    if words and imgui.is_item_hovered(imgui.HoveredFlags_.for_tooltip):
        imgui.set_tooltip(clean(words))


def entry(name: str, prompt: str, words: str, width: float = -1) -> tuple[bool, str]:
    """A text box; true when Enter is pressed in it."""
    imgui.set_next_item_width(width)
    flags = imgui.InputTextFlags_.enter_returns_true
    return imgui.input_text_with_hint(f"##{name}", prompt, words, flags)


def column_width() -> float:
    return imgui.calc_text_size("0" * 100).x / 100


def visible_rows(count: int, height: float = -1) -> Iterator[int]:
    """The rows of a long list that are in view. The others cost nothing."""
    clipper = imgui.ListClipper()
    clipper.begin(count, height)
    while clipper.step():
        yield from range(clipper.display_start, clipper.display_end)


@contextmanager
def table(name: str, columns: Sequence[str], height: float = 0) -> Iterator[bool]:
    """A scrolling table. A column whose heading ends in * takes the spare width."""
    flags = imgui.TableFlags_.row_bg | imgui.TableFlags_.scroll_y
    shown = imgui.begin_table(name, len(columns), flags, (0, height))
    if shown:
        sizing = imgui.TableColumnFlags_
        for heading in columns:
            stretch = sizing.width_stretch if heading.endswith("*") else sizing.width_fixed
            imgui.table_setup_column(heading.rstrip("*"), stretch)
        if any(heading.rstrip("*") for heading in columns):
            imgui.table_setup_scroll_freeze(0, 1)
            imgui.push_style_color(imgui.Col_.text, style.DIM)
            imgui.table_headers_row()
            imgui.pop_style_color()
    try:
        yield shown
    finally:
        if shown:
            imgui.end_table()


def row(key: object, first: str, chosen: bool = False) -> bool:
    """Starts a table row that can be clicked anywhere; true when it is."""
    imgui.table_next_row()
    imgui.table_next_column()
    flags = imgui.SelectableFlags_.span_all_columns | imgui.SelectableFlags_.allow_overlap
    return imgui.selectable(f"{clean(first)}##{key}", chosen, flags)[0]


def cells(*parts: str | tuple[str, int]) -> None:
    for part in parts:
        imgui.table_next_column()
        text(*((part, style.TEXT) if isinstance(part, str) else part))


def swatch(colour: Sequence[int]) -> None:
    side, corner = imgui.get_text_line_height(), imgui.get_cursor_screen_pos()
    end = ImVec2(corner.x + side, corner.y + side)
    packed = style.packed((colour[0], colour[1], colour[2]))
    imgui.get_window_draw_list().add_rect_filled(corner, end, packed, 2)
    imgui.get_window_draw_list().add_rect(corner, end, style.FAINT, 2)
    imgui.dummy((side, side))


def bar(fraction: float, colour: int) -> None:
    """Fills the width that is left."""
    corner, height = imgui.get_cursor_screen_pos(), imgui.get_text_line_height()
    width = imgui.get_content_region_avail().x * min(max(fraction, 0), 1)
    if width >= 0.5:
        end = (corner.x + width, corner.y + height)
        imgui.get_window_draw_list().add_rect_filled(corner, end, colour, 2)
    text("")


class LazyTexture:
    """A picture that is sent to the graphics card only when it is another array."""

    def __init__(self) -> None:
        self._texture: Texture | None = None
        self._doubled: tuple[Picture, Picture] | None = None

    def draw_evenly(self, picture: Picture, corner: Point, zoom: float) -> None:
        """Between whole scales, blending doubled pixels keeps them even and nearly sharp."""
        size = picture.shape[1] * zoom, picture.shape[0] * zoom
        smooth = zoom * imgui.get_io().display_framebuffer_scale.x % 1 != 0
        if smooth:
            if not self._doubled or self._doubled[0] is not picture:
                self._doubled = picture, picture.view("u4").repeat(2, 1).repeat(2, 0).view("u1")
            picture = self._doubled[1]
        self.draw(picture, corner, size, smooth)

    def draw(self, picture: Picture, corner: Point, size: Point, smooth: bool = False) -> None:
        from console.ui.host.compositor import Texture  # nothing else here needs a display

        self._texture = self._texture or Texture()
        self._texture.bind(picture)
        pen = imgui.get_window_draw_list()
        end = (corner[0] + size[0], corner[1] + size[1])
        if not smooth:
            pen.set_sampler_nearest()
        pen.add_image(imgui.ImTextureRef(self._texture.id), corner, end)
        if not smooth:
            pen.set_sampler_linear()


class Editor:
    """Turns one shown value at a time into a text box."""

    def __init__(self) -> None:
        self.key: object = None
        self._words = ""
        self._age = 0

    def begin(self, key: object, words: str) -> None:
        self.key, self._words, self._age = key, words, 0

    def value(self, key: object, words: str, colour: int, columns: int = 0) -> str | None:
        """Shows `words`, which a click lets the user edit. Returns what they entered."""
        if key != self.key:
            text(words, colour)
            if imgui.is_item_hovered():
                imgui.set_mouse_cursor(imgui.MouseCursor_.text_input)
                if imgui.is_mouse_released(0):
                    self.begin(key, words.strip())
            return None
        if not self._age:
            imgui.set_keyboard_focus_here()
        self._age += 1
        imgui.set_next_item_width(columns * column_width() + 1 if columns else -1)
        flags = imgui.InputTextFlags_.enter_returns_true | imgui.InputTextFlags_.auto_select_all
        imgui.push_style_var(imgui.StyleVar_.frame_padding, (0, 0))
        entered, self._words = imgui.input_text(f"##{key}", self._words, flags)
        imgui.pop_style_var()
        if entered or (self._age > 2 and not imgui.is_item_active()):
            self.key = None
        return self._words if entered else None
