"""The buttons, keys and tooltips that workspaces share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from operator import or_
from typing import NamedTuple

from imgui_bundle import ImVec2, imgui

from console.ui.debugger import style, widgets
from console.ui.editors import icons

BUTTON_SIDE = 28
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_KEY_NAMES = {
    **{"ctrl": "mod_ctrl", "shift": "mod_shift", "alt": "mod_alt", "esc": "escape"},
    **{"[": "left_bracket", "]": "right_bracket", ",": "comma", ".": "period", "'": "apostrophe"},
    **{"-": "minus", "=": "equal", "/": "slash", ";": "semicolon"},
    **{"pageup": "page_up", "pagedown": "page_down"},
    **{side: f"{side}_arrow" for side in ("left", "right", "up", "down")},
    **{str(digit): f"_{digit}" for digit in range(10)},
}


class Tool(NamedTuple):
    icon: str
    name: str
    keys: str = ""  # as the tooltip shows them: "B", "Shift+U", "Ctrl+]"
    help: str = ""


FIT = Tool(icons.FIT, "Fit", "Ctrl+0", "The wheel, - and = zoom. Space or the middle button pans.")


def pressed(keys: str, repeat: bool = False) -> bool:
    """Whether these keys have just gone down, and are not for a text box, a menu or the game."""
    io = imgui.get_io()
    if not keys or io.want_text_input or imgui.is_popup_open("", imgui.PopupFlags_.any_popup):
        return False
    *modifiers, last = (getattr(imgui.Key, _KEY_NAMES.get(k, k)) for k in keys.lower().split("+"))
    held = reduce(or_, map(int, modifiers), 0)
    return int(io.key_mods) == held and imgui.is_key_pressed(last, repeat)


def tooltip(name: str, keys: str = "", help: str = "") -> None:
    """For the item just drawn."""
    flags = imgui.HoveredFlags_.for_tooltip | imgui.HoveredFlags_.allow_when_disabled
    if imgui.is_item_hovered(flags) and imgui.begin_tooltip():
        widgets.line((name, style.TEXT), (keys, style.GOLD))
        if help:
            imgui.push_text_wrap_pos(44 * widgets.column_width())
            widgets.text(help, style.DIM)
            imgui.pop_text_wrap_pos()
        imgui.end_tooltip()


def button(
    tool: Tool, is_on: bool = False, enabled: bool = True, side: float = 0, repeat: bool = False
) -> bool:
    """A square button with an icon. True when it is clicked, or its keys are pressed."""
    side, corner = side or imgui.get_frame_height() + 2, imgui.get_cursor_screen_pos()
    imgui.begin_disabled(not enabled)
    clicked = imgui.invisible_button(tool.name, (side, side))
    imgui.end_disabled()
    pen, end = imgui.get_window_draw_list(), corner + ImVec2(side, side)
    if is_on or (enabled and imgui.is_item_hovered()):
        pen.add_rect_filled(corner, end, style.CURRENT if is_on else style.RAISED, 4)
    colour = (style.GOLD if is_on else style.TEXT) if enabled else style.packed((72, 77, 102))
    place = (corner + end - imgui.calc_text_size(tool.icon)) / 2
    pen.add_text((round(place.x), round(place.y)), colour, tool.icon)
    tooltip(tool.name, tool.keys, tool.help)
    return enabled and (clicked or pressed(tool.keys, repeat))


def toggle(tool: Tool, is_on: bool) -> bool:
    """Returns whether it is on now."""
    return is_on != button(tool, is_on)


def choose(choices: Sequence[Tool], chosen: Tool, across: bool = False) -> Tool:
    """A column or a row of tools, of which one is in hand."""
    result = chosen
    for number, tool in enumerate(choices):
        if across and number:
            imgui.same_line(0, 2)
        if button(tool, tool == chosen, side=0 if across else BUTTON_SIDE):
            result = tool
    return result


def notice(icon: str, words: str, colour: int) -> None:
    """`widgets.text` would take an icon for a character that cannot be printed."""
    imgui.text_colored(style.vector(colour), icon)
    imgui.same_line()
    widgets.text(words, colour, wrap=True)


def heading(words: str) -> None:
    imgui.push_style_color(imgui.Col_.text, style.DIM)
    imgui.push_style_color(imgui.Col_.separator, style.RAISED)
    imgui.separator_text(widgets.clean(words))
    imgui.pop_style_color(2)


@contextmanager
def pane(name: str, width: float = 0, height: float = 0, scrolls: bool = True) -> Iterator[None]:
    """A part of a workspace. A size of 0 takes the rest, and a negative one leaves that much."""
    fixed = imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_scroll_with_mouse
    imgui.begin_child(name, (width, height), window_flags=0 if scrolls else fixed)
    yield  # after a Failure, whoever catches it closes what is open
    imgui.end_child()
