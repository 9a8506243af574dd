"""The colour in hand, and the palettes that it is chosen from."""

from collections.abc import Sequence

from imgui_bundle import ImVec2, imgui

from cart.assets.entry import Entry
from cart.assets.images.colouring import palette_name
from cart.assets.images.palettes import MAX_COLOURS
from cart.assets.images.pictures import OPAQUE, unpack
from console.documents.pictures import palettes
from console.documents.pictures.raster import Ink, Raster
from console.ui.debugger import style
from console.ui.editors import icons, tools
from console.ui.editors.context import EditorContext
from console.ui.editors.tools import Tool

_SIDE, _GAP = 16, 5  # points
_RAMP = Tool(
    icons.ADD, "Add a ramp", "", "Shadows and lights round this colour, kept in cart.toml."
)
_PICKER = imgui.ColorEditFlags_.no_side_preview | imgui.ColorEditFlags_.display_hex


def draw_colours(context: EditorContext, entry: Entry, raster: Raster, ink: Ink) -> Ink:
    """Returns the ink in hand."""
    name, colours = palette_name(entry), context.palette(entry)
    free = MAX_COLOURS - len(colours)
    tools.heading(f"Palette {name}: {free} free" if free else f"Palette {name} is full")
    ink = _draw_ink(ink)
    imgui.same_line()
    if tools.button(_RAMP, enabled=free >= palettes.RAMP_LENGTH and ink.colour >= OPAQUE):
        add = palettes.add_ramp
        context.attempt(lambda: context.say(f"Added {add(context.project, entry, ink.colour)}"))
    with tools.pane("swatches"):
        ink = _draw_swatches("project", [[*map(Ink, ramp)] for ramp in context.ramps(colours)], ink)
        if raster.palette:
            tools.heading("This picture's own")
            own = [Ink(colour, number) for number, colour in enumerate(raster.palette)]
            ink = _draw_swatches("own", [own], ink)
    return ink


def colour_words(colour: int) -> str:
    return f"#{bytes(unpack(colour)).hex()}" if colour >> 31 else "transparent"


def _draw_ink(ink: Ink) -> Ink:
    flags = imgui.ColorEditFlags_.no_tooltip | imgui.ColorEditFlags_.no_drag_drop
    if imgui.color_button(
        "##ink", style.vector(ink.colour), flags, (52, imgui.get_frame_height() + 2)
    ):
        imgui.open_popup("mixer")
    tools.tooltip("Mix a colour")
    colour = [part / 255 for part in unpack(ink.colour)]
    imgui.same_line()
    imgui.set_next_item_width(-imgui.get_frame_height() - 10)
    plain = imgui.ColorEditFlags_.no_small_preview | imgui.ColorEditFlags_.no_options
    changed, colour = imgui.color_edit3("##hex", colour, plain | imgui.ColorEditFlags_.display_hex)
    if imgui.begin_popup("mixer"):
        mixed, colour = imgui.color_picker3("##mixer", colour, _PICKER)
        changed |= mixed
        imgui.end_popup()
    return Ink(imgui.color_convert_float4_to_u32([*colour, 1])) if changed else ink


def _draw_swatches(name: str, ramps: Sequence[Sequence[Ink]], ink: Ink) -> Ink:
    """A ramp stays on one row if it can."""
    corner, width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
    pen, mouse = imgui.get_window_draw_list(), imgui.get_mouse_pos() - corner
    x = y = 0
    pointed, marks = None, []
    for ramp in ramps:
        if x and x + len(ramp) * _SIDE > width:
            x, y = 0, y + _SIDE + 2
        for each in ramp:
            if x + _SIDE > width:
                x, y = 0, y + _SIDE + 2
            left, top = corner.x + x, corner.y + y
            pen.add_rect_filled((left, top), (left + _SIDE, top + _SIDE), each.colour)
            if 0 <= mouse.x - x < _SIDE and 0 <= mouse.y - y < _SIDE:
                pointed = each
            if each == ink or (each.colour == ink.colour and -1 in (each.number, ink.number)):
                marks.append(ImVec2(left, top))
            x += _SIDE
        x += _GAP
    for start in marks:
        pen.add_rect(start + ImVec2(1, 1), start + ImVec2(_SIDE - 1, _SIDE - 1), style.NIGHT)
        pen.add_rect(start, start + ImVec2(_SIDE, _SIDE), style.TEXT)
    imgui.invisible_button(name, (max(width, 1), y + _SIDE))
    if pointed and imgui.is_item_hovered():
        tools.tooltip(
            colour_words(pointed.colour), f"index {pointed.number}" * (pointed.number >= 0)
        )
    return pointed if pointed and imgui.is_item_active() else ink
