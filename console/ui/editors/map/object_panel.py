"""The game's kinds of object, and the fields of those that are chosen."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain

from imgui_bundle import ImVec2, imgui

from cart.assets.maps.spawns import SHAPE_FIELDS
from cart.assets.maps.tiled.properties import property_name
from console.documents.maps import objects
from console.documents.maps.layers import Layer
from console.documents.maps.nodes import Node
from console.documents.maps.objects import PlacedObject
from console.documents.maps.properties import find_property, shown_value, typed_value, with_property
from console.ui.debugger import style, widgets
from console.ui.editors import tools
from console.ui.editors.context import EditorContext
from console.ui.editors.map import fields
from console.ui.editors.map.kinds import Kinds, shape_classes
from console.ui.editors.map.open_map import OpenMap
from console.ui.editors.map.textures import Textures

_SIDE = 36  # of a kind's button
Change = Callable[[Node], Node]


@dataclass(frozen=True)
class _Symbol:
    """The change that makes a field name a symbol."""

    field: str
    word: str

    def __call__(self, node: Node) -> Node:
        return with_property(node, self.field, self.word)


class ObjectPanel:
    def __init__(self, textures: Textures, kinds: Kinds) -> None:
        self._textures, self._kinds = textures, kinds
        self._new_kind = self._new_property = ""
        self._typing: tuple[int, Callable[[], None]] | None = None  # a box, and what it will do

    def finish_typing(self, context: EditorContext) -> None:
        """Half of a symbol would fail the build, so an unknown one waits until its box is left."""
        if self._typing and self._typing[0] != imgui.internal.get_active_id():
            (_, command), self._typing = self._typing, None
            context.attempt(command)

    def draw_kinds(self, opened: OpenMap, in_hand: str) -> str | None:
        """Returns one that is taken up."""
        tools.heading(f"Place: {in_hand}" if in_hand else "Kinds")
        taken, width = None, imgui.get_content_region_avail().x
        names, columns = self._kinds.names(opened), max(int((width + 2) // (_SIDE + 2)), 1)
        for number, name in enumerate(names):
            if number % columns:
                imgui.same_line(0, 2)
            if self._kind_button(name, name == in_hand):
                taken = name
        if "spawn" not in opened.entry:
            widgets.hint('To place actors, give this map spawn = "*" in cart.toml.')
        elif not names:
            widgets.hint("Each label that is followed by `actor` in the source is listed here.")
        entered, self._new_kind = widgets.entry("kind", "Another class", self._new_kind)
        if entered and self._new_kind.strip():
            taken, self._new_kind = self._new_kind.strip(), ""
        return taken

    def draw_fields(self, context: EditorContext, opened: OpenMap, layer: Layer) -> None:
        """They show the first chosen object's values, and set those of all."""
        if not (chosen := opened.chosen):
            return
        first = opened.objects(layer)[chosen[0]]
        tools.heading(
            f"{len(chosen)} objects" if chosen[1:] else f"Object {first.item.get('id', '')}"
        )
        imgui.push_id(f"{opened.entry.name} {layer.place} {chosen[0]}")
        for change in chain(
            self._draw_own(opened, first, len(chosen) == 1), self._draw_properties(opened, first)
        ):
            command = partial(
                objects.change_objects, opened.document, layer, chosen, change, "Change an object"
            )
            self._typing = None
            if isinstance(change, _Symbol) and not (
                context.session and change.word in context.session.machine.symbols
            ):
                self._typing = imgui.get_item_id(), command
            else:
                context.attempt(command)
        imgui.pop_id()

    def _kind_button(self, name: str, is_chosen: bool) -> bool:
        corner, pen = imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
        clicked, end = imgui.invisible_button(name, (_SIDE, _SIDE)), corner + ImVec2(_SIDE, _SIDE)
        pen.add_rect_filled(corner, end, style.RAISED, 4)
        if sprite := self._kinds.sprite(name):
            size = ImVec2(*sprite.pixels.shape[::-1])
            fit = (_SIDE - 4) / max(size.x, size.y)
            size *= int(fit) or fit
            start = ImVec2(*(round(at) for at in (corner + end - size) / 2))
            self._textures.draw(sprite.pixels, start, start + size)
        else:
            words = widgets.clean(name[:4])
            x, y = (corner + end - imgui.calc_text_size(words)) / 2
            pen.add_text((round(x), round(y)), style.CYAN, words)
        if is_chosen or imgui.is_item_hovered():
            pen.add_rect(corner, end, style.GOLD if is_chosen else style.FAINT, 4)
        tools.tooltip(name)
        return clicked

    def _draw_own(self, opened: OpenMap, first: PlacedObject, is_alone: bool) -> Iterator[Change]:
        fields.label("class")
        if imgui.begin_combo("##class", widgets.clean(first.kind)):
            for name in (*self._kinds.names(opened), *shape_classes(opened)):
                if imgui.selectable(widgets.clean(name), name == first.kind)[0]:
                    yield partial(objects.with_kind, kind=name)
            imgui.end_combo()
        if (name_now := fields.words("name", str(first.item.get("name", "")))) is not None:
            yield lambda node: node.with_values(name=name_now)
        if is_alone and (place := fields.pair("x, y", first.position)):
            yield lambda node: node.with_values(x=place[0], y=place[1])
        old_size = [float(first.item.get(key, 0)) for key in ("width", "height")]
        if (first.tile or first.is_resizable) and (size := fields.pair("size", old_size, least=0)):
            yield lambda node: node.with_values(width=size[0], height=size[1])
        for text in first.node.items("text"):
            if (words := fields.paragraph("text", text.get("text", ""))) is not None:
                yield partial(objects.with_text, words=words)

    def _draw_properties(self, opened: OpenMap, first: PlacedObject) -> Iterator[Change]:
        """The map's `fields` and `text` come first, whether the object has them or not."""
        entry, items = opened.entry, first.node.items("properties")
        texts = [*map(property_name, entry.texts("text", []))]
        listed = [*entry.texts("fields", []), *entry.texts("text", [])]
        names = {property_name(x): x for x in (*listed, *(item.get("name", "") for item in items))}
        inherited = opened.tile_sets.sources.classes.defaults(first.kind)
        imgui.push_id("properties")
        for word, name in names.items():
            index = find_property(first.node, name)
            if index is None and (word in (*SHAPE_FIELDS, "name", "text") or "." in name):
                continue
            if index is not None and items[index].get("type") == "class":
                widgets.line(name, ("has members: edit them in Tiled", style.FAINT))
                continue
            old = "" if index is None else shown_value(items[index])
            if word in texts or "\n" in old:
                if (new := fields.paragraph(name, old)) is not None:
                    yield partial(with_property, name=name, value=new or None)
            elif (new := fields.words(name, old, str(inherited.get(word, "")))) is not None:
                value = typed_value(new)
                if name in listed and isinstance(value, str) and value:
                    yield _Symbol(name, value)
                else:
                    is_dropped = value == "" and name in listed
                    yield partial(with_property, name=name, value=None if is_dropped else value)
            if not old and index is not None and imgui.is_item_deactivated_after_edit():
                yield partial(with_property, name=name, value=None)
        imgui.pop_id()
        entered, self._new_property = widgets.entry(
            "property", "Another property", self._new_property
        )
        if entered and (name := self._new_property.strip()):
            self._new_property = ""
            if find_property(first.node, name) is None:
                yield partial(with_property, name=name, value="")
