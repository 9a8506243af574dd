"""Watched expressions, and below them every variable of the cart, STRUCT fields and all."""

from imgui_bundle import imgui

from asm.debuginfo import DebugInfo
from asm.diagnostics import Failure
from console.board.memory import WRITABLE
from console.debug.addresses import find_memory
from console.debug.queries.watches import Watch, variable_names
from console.ui.debugger import style, widgets
from console.ui.debugger.context import PanelContext, describe

_VALUE_COLUMNS = 11
_MAX_VARIABLES = 400  # the rest are found by typing


class WatchesPanel:
    title = "Watches"

    def __init__(self) -> None:
        self._watched: list[str] = []
        self._typed = ""
        self._names: list[str] = []
        self._build: DebugInfo | None = None
        self._trees: dict[str, Watch] = {}
        self._values: dict[object, tuple[int, int]] = {}  # last seen, and when it changed

    def draw(self, context: PanelContext) -> None:
        entered, self._typed = widgets.entry("watch", "find, or Enter to watch", self._typed)
        widgets.tip("lives    actors[3].x    ix as Actor    [hl] * 2")
        if entered and context.attempt(lambda: context.debugger.watch(self._typed)):
            context.requests[self.title], self._typed = self._typed.strip(), ""
        if (request := context.requests.pop(self.title, None)) and request not in self._watched:
            self._watched.append(request)
        if context.debug is not self._build:
            own, library = variable_names(context.debugger.names)
            self._build, self._names, self._trees = context.debug, own + library, {}
        with widgets.table("watches", ("*", "")) as visible:
            if not visible:
                return
            for words in list(self._watched):
                self._draw_top(context, words, watched=True)
            wanted = self._typed.strip().lower()
            for name in [name for name in self._names if wanted in name.lower()][:_MAX_VARIABLES]:
                self._draw_top(context, name, watched=False)

    def _draw_top(self, context: PanelContext, words: str, watched: bool) -> None:
        imgui.table_next_row()
        imgui.table_next_column()
        name = widgets.clean(words) + "##watched" * watched
        is_open = imgui.get_state_storage().get_bool(imgui.get_id(name))
        if not (is_open or imgui.is_rect_visible((1, imgui.get_text_line_height()))):
            imgui.new_line()
            return
        colour = style.GOLD if watched else style.TEXT
        try:
            watch = self._look_up(context, words, is_open)
        except Failure as error:
            self._draw_node(context, Watch(words, None), name, style.RED, words, describe(error))
        else:
            self._draw_node(context, watch, name, colour, words)

    def _look_up(self, context: PanelContext, words: str, is_open: bool) -> Watch:
        """A long array or STRUCT shows no values while closed, so its tree is not made again."""
        if not is_open and words in self._trees:
            return self._trees[words]
        watch = context.cached(
            ("watch", words), lambda: context.debugger.watch(words), slow=words in self._trees
        )
        is_long = watch.value is None and watch.size > _VALUE_COLUMNS
        if is_long and context.debug and words in context.debug.variables:
            self._trees[words] = watch
        return watch

    def _draw_node(
        self,
        context: PanelContext,
        watch: Watch,
        name: str,
        colour: int,
        words: str,
        trouble: str = "",
    ) -> None:
        """`words` would watch this node alone."""
        flags = imgui.TreeNodeFlags_
        leaf = 0 if watch.children else flags.leaf | flags.no_tree_push_on_open
        imgui.push_style_color(imgui.Col_.text, colour)
        opened = imgui.tree_node_ex(name, leaf | flags.span_avail_width) and not leaf
        imgui.pop_style_color()
        widgets.tip(trouble or words)
        self._menu(context, watch, words)
        imgui.table_next_column()
        if watch.value is not None:
            self._draw_value(context, watch, watch.value, words)
        elif watch.children:
            shape = f"[{watch.length}]" if watch.children[0].name == "[0]" else "{..}"
            brief = "" if words in self._trees else watch.brief(_VALUE_COLUMNS)
            widgets.text(
                (brief or shape).rjust(_VALUE_COLUMNS), style.TEXT if brief else style.FAINT
            )
        if opened:
            for child in watch.children:
                imgui.table_next_row()
                imgui.table_next_column()
                whole = words + "." * (not child.name.startswith("[")) + child.name
                self._draw_node(context, child, widgets.clean(child.name), style.TEXT, whole)
            imgui.tree_pop()

    def _draw_value(self, context: PanelContext, watch: Watch, value: int, words: str) -> None:
        old, changed_at = self._values.get(words, (value, -1))
        changed_at = context.session.changes if old != value else changed_at
        self._values[words] = value, changed_at
        colour = style.GOLD if changed_at == context.session.changes else style.GREEN
        if watch.address is None or watch.address not in WRITABLE:
            widgets.text(f"{value:6}", colour)
        elif typed := context.editor.value((words, imgui.get_id("")), f"{value:6}", colour, 6):
            context.store(watch.address, watch.size, typed)
        if imgui.is_item_hovered():
            widgets.tip(_other_readings(context, value, watch.size))
        imgui.same_line(0, widgets.column_width())
        short = 0 <= value <= 0xFFFF and watch.size <= 2
        widgets.text(f"{value:0{2 * watch.size}X}".rjust(4) if short else "", style.FAINT)

    def _menu(self, context: PanelContext, watch: Watch, words: str) -> None:
        if not imgui.begin_popup_context_item():
            return
        if watch.address is not None:
            context.memory_choices(watch.address, watch.size)
        if words in self._watched:
            if imgui.menu_item_simple("Stop watching"):
                self._watched.remove(words)
        elif imgui.menu_item_simple("Watch"):
            self._watched.append(words)
        imgui.end_popup()


def _other_readings(context: PanelContext, value: int, size: int) -> str:
    readings = [f"${value & 0xFFFFFFFF:X}"]
    if size and value >> 8 * size - 1:
        readings.append(f"signed: {value - (1 << 8 * size)}")
    if size in (2, 3) and value:
        address = find_memory(context.machine, str(value) if size == 2 else value).start
        readings.append(f"as an address: {context.debugger.names.place(address)}")
    return "\n".join(readings)
