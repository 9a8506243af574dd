"""The living actors, by kind."""

from itertools import groupby

from imgui_bundle import imgui

from console.debug.queries.actors import Actor, list_actors
from console.ui.debugger import style, widgets
from console.ui.debugger.context import PanelContext


class ActorsPanel:
    title = "Actors"

    def draw(self, context: PanelContext) -> None:
        names = context.debugger.names
        actors = context.cached("actors", lambda: list_actors(context.machine, names))
        if not actors:
            widgets.hint("No actor is alive, or the cart's source declares no pool of them.")
            return
        widgets.line((str(len(actors)), style.TEXT), "alive; click to watch")
        with widgets.table("actors", ("actor*", "   x", "   y")) as visible:
            for kind, group in groupby(actors if visible else (), lambda actor: actor.kind):
                _draw_kind(context, kind, list(group))


def _draw_kind(context: PanelContext, kind: str, actors: list[Actor]) -> None:
    imgui.push_id(kind)
    imgui.table_next_row()
    imgui.table_next_column()
    is_open = imgui.tree_node_ex(f"{widgets.clean(kind)}###kind", imgui.TreeNodeFlags_.default_open)
    if imgui.is_item_hovered():
        context.hovered_actors = actors
    imgui.same_line()
    widgets.text(f"x {len(actors)}", style.DIM)
    imgui.table_set_column_index(2)
    if widgets.link("code"):
        context.show_code(actors[0].kind_address)
    for actor in actors if is_open else ():
        name = context.name_of(actor.address, actor.size)
        if widgets.row(actor.address, name):
            context.send("Watches", name)
        if imgui.is_item_hovered():
            context.hovered_actors = [actor]
        context.memory_menu(actor.address, actor.size)
        widgets.cells(f"{actor.x:4}", f"{actor.y:4}")
    if is_open:
        imgui.tree_pop()
    imgui.pop_id()
