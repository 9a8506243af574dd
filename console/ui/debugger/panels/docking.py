"""All the panels, docked: their first layout, and drawing them once."""

from typing import Protocol

from imgui_bundle import imgui

from asm.diagnostics import Failure
from console.debug import Position
from console.session.stepping import library_calls
from console.ui.debugger import style, widgets
from console.ui.debugger.context import PanelContext, describe
from console.ui.debugger.panels import toolbar
from console.ui.debugger.panels.actors import ActorsPanel
from console.ui.debugger.panels.breakpoints import BreakpointsPanel
from console.ui.debugger.panels.cpu import CallStackPanel, RegistersPanel
from console.ui.debugger.panels.disassembly import DisassemblyPanel
from console.ui.debugger.panels.hardware import HardwarePanel
from console.ui.debugger.panels.layers import LayersPanel
from console.ui.debugger.panels.memory import MemoryPanel
from console.ui.debugger.panels.palettes import PalettesPanel
from console.ui.debugger.panels.prints import PrintsPanel
from console.ui.debugger.panels.profile import ProfilePanel
from console.ui.debugger.panels.screen import ScreenPanel
from console.ui.debugger.panels.source import SourcePanel
from console.ui.debugger.panels.sprites import SpritesPanel
from console.ui.debugger.panels.timeline import TimelinePanel
from console.ui.debugger.panels.voices import VoicesPanel
from console.ui.debugger.panels.watches import WatchesPanel
from console.ui.debugger.panels.why import WhyPanel
from console.ui.host.theme import HEIGHT, WIDTH


class Panel(Protocol):
    title: str

    def draw(self, context: PanelContext) -> None: ...


def make_groups() -> dict[str, list[Panel]]:
    """The panels that share each place in the first layout, the foremost first."""
    return {
        "screen": [ScreenPanel()],
        "under_screen": [WhyPanel(), ActorsPanel(), PrintsPanel()],
        "middle": [
            SourcePanel(),
            DisassemblyPanel(),
            ProfilePanel(),
            SpritesPanel(),
            LayersPanel(),
            PalettesPanel(),
            VoicesPanel(),
            HardwarePanel(),
        ],
        "under_middle": [MemoryPanel(), BreakpointsPanel()],
        "registers": [RegistersPanel()],
        "stack": [CallStackPanel()],
        "watches": [WatchesPanel()],
        "bottom": [TimelinePanel()],
    }


class Panels:
    def __init__(self, context: PanelContext) -> None:
        self.context = context
        self._groups = make_groups()
        self.in_view: set[str] = set()
        self._stood_at: object = None

    def draw(self) -> None:
        context, dock = self.context, imgui.get_id("dock")
        context.working = False
        afresh = toolbar.draw_toolbar(context) or not imgui.internal.dock_builder_get_node(dock)
        toolbar.draw_status(context)
        self._follow_the_machine(context)
        if imgui.is_key_pressed(imgui.Key.escape):
            imgui.internal.close_popups_except_modals()
        if afresh:
            self._lay_out(dock)
            context.to_front[:0] = [group[0].title for group in self._groups.values()]
        flags = imgui.internal.DockNodeFlagsPrivate_.no_close_button
        imgui.dock_space_over_viewport(dock, flags=flags)
        to_front = [] if afresh else context.to_front  # tabs can be chosen only once they exist
        context.to_front = context.to_front if afresh else []
        self.in_view.clear()
        for group in self._groups.values():
            for panel in group:
                self._draw_panel(context, panel, panel.title in to_front)

    def _draw_panel(self, context: PanelContext, panel: Panel, to_front: bool) -> None:
        window = imgui.internal.find_window_by_name(panel.title) if to_front else None
        if window and window.dock_node and (tabs := window.dock_node.tab_bar):
            tabs.next_selected_tab_id = window.tab_id
        flags = imgui.WindowFlags_.no_focus_on_appearing | imgui.WindowFlags_.no_collapse
        if imgui.begin(panel.title, flags=flags)[0]:
            self.in_view.add(panel.title)
            state = imgui.internal.ErrorRecoveryState()
            imgui.internal.error_recovery_store_state(state)
            try:
                panel.draw(context)
            except Failure as error:  # such as damaged debug info
                imgui.internal.error_recovery_try_to_recover_state(state)
                widgets.text(describe(error), style.RED, wrap=True)
        imgui.end()

    def _follow_the_machine(self, context: PanelContext) -> None:
        """Each time that it comes to rest, the code panels turn to where it stands."""
        stands = (context.debugger, context.debugger.position, context.debugger.pc)
        if not context.session.paused or stands == self._stood_at:
            return
        self._stood_at = stands
        line = context.debugger.names.line(_place_of_interest(context))
        context.requests["Disassembly"] = context.debugger.pc
        if line:
            context.requests["Source"] = (line.file, line.line)
        if (context.session.stop and context.machine.in_frame) or not context.debug:
            context.send("Source" if line and "Disassembly" not in self.in_view else "Disassembly")

    def _lay_out(self, dock: int) -> None:
        """Sizes are in points. The picture takes the largest half step that leaves enough room."""
        build, side = imgui.internal, imgui.Dir
        build.dock_builder_remove_node(dock)
        build.dock_builder_add_node(dock, build.DockNodeFlagsPrivate_.dock_space)
        build.dock_builder_set_node_size(dock, imgui.get_main_viewport().work_size)

        def split(node: int, direction: imgui.Dir, share: float) -> tuple[int, int]:
            _, part, rest = build.dock_builder_split_node_py(node, direction, share)
            return part, rest

        size = imgui.get_main_viewport().size
        width, height = max(size.x, 1280), max(size.y, 720) - 56 - 95  # less the bars and timeline
        side_width = min(236 + (width - 1280) // 3, 340)
        fit = min((width - side_width - 560) / WIDTH, (height - 205) / HEIGHT)
        zoom = max(int(fit * 2) / 2, 1.5)
        left_width, screen_height = WIDTH * zoom + 16, HEIGHT * zoom + 42
        nodes = {}
        nodes["bottom"], rest = split(dock, side.down, 92 / (height + 95))
        left, rest = split(rest, side.left, left_width / width)
        right, middle = split(rest, side.right, side_width / (width - left_width - 3))
        nodes["under_screen"], nodes["screen"] = split(left, side.down, 1 - screen_height / height)
        nodes["under_middle"], nodes["middle"] = split(middle, side.down, 0.3)
        nodes["registers"], right = split(right, side.up, 166 / height)
        nodes["stack"], nodes["watches"] = split(right, side.up, 0.32)
        for place, group in self._groups.items():
            for panel in group:
                build.dock_builder_dock_window(panel.title, nodes[place])
        for place in ("screen", "bottom"):
            node = build.dock_builder_get_node(nodes[place])
            node.set_local_flags(node.local_flags | build.DockNodeFlagsPrivate_.hidden_tab_bar)
        build.dock_builder_finish(dock)


def _place_of_interest(context: PanelContext) -> int:
    """Between frames the CPU waits in the library, so show where the game's own code stands."""
    debugger = context.debugger
    if context.debug and debugger.position == Position(0):
        return context.debug.bus_addresses.get("main", debugger.pc)
    calls = library_calls(context.debugger)
    return debugger.call_stack()[calls].pc if calls else debugger.pc
