"""The list of a map's layers, front first, and the current one's settings."""

from functools import partial

from imgui_bundle import imgui

from cart.assets.maps.tiled.documents import flag
from console.documents.maps.layers import GROUP, IMAGE, OBJECTS, TILES, Layer
from console.ui.debugger import style, widgets
from console.ui.editors import icons, tools
from console.ui.editors.context import EditorContext
from console.ui.editors.map import fields
from console.ui.editors.map.open_map import OpenMap
from console.ui.editors.tools import Tool

_ICONS = {TILES: icons.WRAP, OBJECTS: icons.SHAPES, IMAGE: icons.IMAGE, GROUP: icons.FOLDER}
_NEW = Tool(icons.ADD, "New layer")
_DUPLICATE = Tool(icons.COPY, "Duplicate layer", "Ctrl+Shift+D")
_RAISE = Tool(
    icons.UP_ARROW,
    "Raise layer",
    "Ctrl+Shift+Up",
    "Layers above the top layer of objects are in front of the actors.",
)
_LOWER = Tool(icons.DOWN_ARROW, "Lower layer", "Ctrl+Shift+Down")
_SETTINGS = Tool(
    icons.SLIDERS,
    "Layer settings",
    "",
    "Its name, opacity, offset, parallax and attributes. Or double-click it.",
)
_REMOVE = Tool(icons.REMOVE, "Remove layer")
_MOST_ROWS, _ROW = 6, 20


def draw_layers(context: EditorContext, opened: OpenMap) -> bool:
    """True when the user has chosen one."""
    tools.heading("Layers")
    layers, before = opened.map.layers, opened.layer
    opens_settings = clicked = False
    with tools.pane("layers", 0, max(min(len(layers), _MOST_ROWS), 1) * _ROW):
        imgui.push_style_var(imgui.StyleVar_.item_spacing, (0, 0))
        for layer in reversed(layers):
            if _draw_row(context, opened, layer, layer is before):
                opened.choose_layer(layer.place)
                clicked, opens_settings = True, imgui.is_mouse_double_clicked(0)
        imgui.pop_style_var()
    for step, keys in ((1, "Ctrl+PageUp"), (-1, "Ctrl+PageDown")):
        if before and tools.pressed(keys, repeat=True):
            opened.choose_layer(layers[(layers.index(before) + step) % len(layers)].place)
            clicked = True
    clicked |= _draw_buttons(context, opened)
    imgui.same_line(0, 2)
    if tools.button(_SETTINGS, enabled=opened.layer is not None) or opens_settings:
        imgui.open_popup("layer settings")
    if imgui.begin_popup("layer settings"):
        if opened.layer:
            _draw_settings(context, opened, opened.layer)
        imgui.end_popup()
    return clicked


def _draw_row(context: EditorContext, opened: OpenMap, layer: Layer, is_current: bool) -> bool:
    imgui.push_id(str(layer.place))
    corner, width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
    flags = imgui.SelectableFlags_.allow_double_click
    name = widgets.clean(layer.name)
    imgui.push_style_color(imgui.Col_.text, 0)  # it is drawn below, after its icon
    clicked = imgui.selectable(f"{name}##row", is_current, flags, (width - 2 * _ROW, _ROW))[0]
    imgui.pop_style_color()
    pen, left = imgui.get_window_draw_list(), corner.x + 4 + 12 * (len(layer.place) - 1)
    colour = style.GOLD if is_current else style.TEXT if layer.is_visible else style.FAINT
    pen.add_text((left, corner.y + 3), style.FAINT, _ICONS.get(layer.kind, icons.FILE))
    pen.add_text(
        (left + 20, corner.y + 3), colour, name[: int((width - 72) // widgets.column_width())]
    )
    is_visible, is_locked = flag(layer.node.get("visible", True)), flag(layer.node.get("locked"))
    switches = {
        Tool(
            icons.LOCK if is_locked else icons.UNLOCKED * is_current,
            "Lock",
            "Ctrl+Shift+L" * is_current,
        ): {"locked": not is_locked},
        Tool(
            icons.EYE if is_visible else icons.HIDDEN,
            "Show",
            "Ctrl+Shift+H" * is_current,
            "A hidden layer is hidden in the game too, but it still collides.",
        ): {"visible": not is_visible},
    }
    for (tool, values), is_on in zip(switches.items(), (is_locked, not is_visible), strict=True):
        imgui.same_line()
        if tools.button(tool, is_on, side=_ROW):
            context.attempt(
                partial(opened.document.set, layer.place, f"{tool.name} layer", **values)
            )
    imgui.pop_id()
    return clicked


def _draw_buttons(context: EditorContext, opened: OpenMap) -> bool:
    document, layer, commands = opened.document, opened.layer, []
    if tools.button(_NEW):
        imgui.open_popup("new layer")
    if imgui.begin_popup("new layer"):
        for kind, title, name in (
            (TILES, "Tile layer", "layer"),
            (OBJECTS, "Object layer", "things"),
        ):
            if imgui.menu_item_simple(f"{_ICONS[kind]} {title}"):
                commands.append(
                    partial(document.add_layer, kind, name, layer.place if layer else ())
                )
        imgui.end_popup()
    for tool in (_DUPLICATE, _RAISE, _LOWER, _REMOVE):
        imgui.same_line(0, 2)
        if tools.button(tool, enabled=layer is not None) and layer:
            if tool is _REMOVE:
                context.attempt(partial(document.remove_layer, layer))
                opened.chosen = []
            elif tool is _DUPLICATE:
                commands.append(partial(document.duplicate_layer, layer))
            else:
                commands.append(partial(document.move_layer, layer, 1 if tool is _RAISE else -1))
    return bool(commands) and context.attempt(lambda: opened.choose_layer(commands[0]()))


def _draw_settings(context: EditorContext, opened: OpenMap, layer: Layer) -> None:
    node, values = layer.node, dict[str, object]()
    imgui.dummy((240, 0))
    if imgui.is_window_appearing():
        imgui.set_keyboard_focus_here()
    if (name := fields.words("name", layer.name)) is not None:
        values["name"] = name
    if imgui.is_item_deactivated() and imgui.is_key_pressed(imgui.Key.enter):
        imgui.close_current_popup()
    fields.label("opacity")
    flags = imgui.SliderFlags_.always_clamp
    changed, percent = imgui.slider_int(
        "##opacity", round(100 * node.number("opacity", 1)), 0, 100, "%d%%", flags
    )
    if changed:
        values["opacity"] = percent / 100
    for key, usual, speed in (("offset", 0, 0.5), ("parallax", 1, 0.01)):
        if new := fields.pair(key, [node.number(key + axis, usual) for axis in "xy"], speed):
            values |= {
                key + axis: None if n == usual else n for axis, n in zip("xy", new, strict=True)
            }
    if values:
        context.attempt(partial(opened.document.set, layer.place, "Change a layer", **values))
    tile_sets = opened.tile_sets
    for name in tile_sets.attributes if layer.kind != IMAGE else ():
        changed, is_on = imgui.checkbox(f"All of it is {name}", tile_sets.has_attribute(node, name))
        if changed:
            change = partial(tile_sets.with_attribute, name=name, is_on=is_on)
            context.attempt(partial(opened.document.change, layer.place, change, "Change a layer"))
