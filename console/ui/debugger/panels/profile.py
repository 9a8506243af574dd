"""Where the T-states go, by routine: in the frame in view, or on average over the run."""

from operator import attrgetter

from imgui_bundle import imgui

from cart.hardware import NAMES
from console.debug.queries import profile
from console.ui.debugger import style, widgets
from console.ui.debugger.context import PanelContext
from console.ui.host.theme import RED

_ORDERS = {"own": "self_t_states", "with calls": "total_t_states", "worst": "worst_t_states"}
_COLUMNS = ("routine*", "    own", "with calls", "  calls", "  worst", "in frame")
_FRAME = NAMES["FRAME_T_STATES"]


class ProfilePanel:
    title = "Profile"

    def __init__(self) -> None:
        self._overall = False
        self._order = 0

    def draw(self, context: PanelContext) -> None:
        frame = context.frame_in_view
        if order_name := context.requests.pop(self.title, None):
            self._overall, self._order = False, list(_ORDERS).index(order_name)
        for overall, name in ((False, f"Frame {frame}###frame"), (True, "Whole run")):
            if imgui.radio_button(name, self._overall == overall):
                self._overall = overall
            imgui.same_line(0, 14)
        widgets.text("sort by", style.DIM)
        imgui.same_line()
        imgui.set_next_item_width(110)
        _, self._order = imgui.combo("##order", self._order, list(_ORDERS))
        if self._overall:
            found = self._whole_run(context)
        else:
            found = context.cached("profile", lambda: context.debugger.profile(frame), slow=True)
        frames = max(found.frames, 1)
        busy = sum(routine.self_t_states for routine in found.routines) / frames
        widgets.line(
            (f"{busy:,.0f}", style.TEXT),
            "T-states" + f" a frame over {found.frames:,} frames" * self._overall + ":",
            (f"{busy / _FRAME:.1%}", style.RED if busy >= _FRAME else style.GREEN),
        )
        order = attrgetter(list(_ORDERS.values())[self._order])
        routines = sorted(found.routines, key=order, reverse=True)
        with widgets.table(
            f"routines{self._overall}", _COLUMNS[: 6 if self._overall else 4]
        ) as visible:
            for index in widgets.visible_rows(len(routines)) if visible else ():
                share = order(routines[index]) / max(order(routines[0]), 1)
                self._draw_routine(context, routines[index], frames, share)

    def _whole_run(self, context: PanelContext) -> profile.Profile:
        found = context.briefly(context.debugger.profile)
        history = context.debugger.history
        context.working |= found.frames < history.end.frame - history.start.frame
        return found

    def _draw_routine(
        self, context: PanelContext, routine: profile.RoutineCost, frames: int, share: float
    ) -> None:
        if widgets.row(routine.address, ""):
            context.show_code(routine.address)
        imgui.same_line(0, 0)
        ours = not context.debugger.names.is_in_library(routine.address)
        widgets.bar(share, style.packed(RED, 110 if ours else 45))
        imgui.same_line(0, 0)
        widgets.text(routine.name, style.TEXT if ours else style.DIM)
        widgets.cells(
            f"{routine.self_t_states / frames:7,.0f}",
            (f"{routine.total_t_states / frames:10,.0f}", style.DIM),
            (f"{routine.calls / frames:7,.{int(self._overall)}f}", style.DIM),
        )
        if self._overall:
            widgets.cells(f"{routine.worst_t_states:7,}")
            imgui.table_next_column()
            if widgets.link(str(routine.worst_frame), str(routine.address)):
                context.go_to(routine.worst_frame + 1)
                self._overall = False
