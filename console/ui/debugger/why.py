"""What drew a pixel, and the writes that made some memory what it is, newest first."""

from imgui_bundle import imgui

from cart.registers import video
from console.debug import Position
from console.debug.origins import PixelOrigin, SearchTooLong, Write
from console.memory import WRITABLE
from console.ui.debugger import records, theme, widgets
from console.ui.debugger.desk import Desk

WRITES_AT_ONCE = 16
_COLUMNS = ("frame", "to", "value", "by*")


class Why:
    """An answer is about the moment of asking, and stays while the machine goes to look."""

    title = "Why"

    def __init__(self) -> None:
        self._future = 0
        self._asked_at = Position(0)
        self._origins: list[PixelOrigin] = []
        self._subject: range | None = None
        self._writes: list[Write] = []
        self._searched_to: Position | None = None  # None once the search has reached the start
        self._wanted = 0

    def draw(self, desk: Desk) -> None:
        if self._future != desk.session.futures:
            self._future, self._origins, self._subject, desk.pixel = (
                desk.session.futures,
                [],
                None,
                None,
            )
        if request := desk.requests.pop(self.title, None):
            self._ask(desk, request)
        if self._subject is None:
            widgets.hint("Click a pixel to see what drew it, and which line put it there.")
            widgets.hint("Right-click a byte, variable or field to ask who wrote it.")
            return
        for number, origin in enumerate(self._origins):
            imgui.push_id(number)
            self._draw_origin(desk, origin)
            imgui.pop_id()
        self._draw_subject(desk, self._subject)

    def _ask(self, desk: Desk, request: tuple[int, int] | range) -> None:
        desk.game.paused = True
        self._asked_at = desk.debugger.position
        if isinstance(request, range):
            self._origins, desk.pixel = [], None
            self._begin_search(request)
            return
        desk.pixel = request
        self._origins = desk.briefly(lambda: desk.debugger.explain_pixel(*request))
        hit = self._origins[0].hit
        desk.sprite = hit.number if hit.source == "sprite" else None
        self._begin_search(self._origins[0].subject)

    def _begin_search(self, subject: range) -> None:
        self._subject, self._writes, self._wanted = subject, [], WRITES_AT_ONCE
        in_ram = subject[0] in WRITABLE and subject[-1] in WRITABLE
        self._searched_to = self._asked_at if in_ram else None

    def _search_on(self, desk: Desk, subject: range, before: Position) -> None:
        try:
            write = desk.briefly(
                lambda: desk.debugger.last_write(subject.start, len(subject), before=before)
            )
        except SearchTooLong as unfinished:
            self._searched_to = unfinished.reached
            return
        self._searched_to = write.position if write else None
        if write:
            self._writes.append(write)
            if write.by == "edit":  # its position is just after it
                frame, t_state = write.position
                self._searched_to = Position(frame, t_state - 1)

    def _draw_origin(self, desk: Desk, origin: PixelOrigin) -> None:
        hit = origin.hit
        if len(self._origins) > 1:
            imgui.push_style_var(imgui.StyleVar_.frame_padding, (0, 0))
            if imgui.radio_button("##follow", origin.subject == self._subject):
                self._begin_search(origin.subject)
            imgui.pop_style_var()
            imgui.same_line()
        widgets.swatch(hit.colour)
        widgets.tip(f"colour {hit.index} of palette {hit.palette}, depth {hit.depth}")
        imgui.same_line()
        if widgets.link(records.hit_name(hit)):
            if hit.source == "sprite":
                desk.sprite = hit.number
                desk.send("Sprites")
            elif hit.source == "backdrop":
                desk.send("Hardware")
            else:
                desk.layer = hit.number
                desk.send("Layers")
        assets = (origin.asset, origin.subject_asset)
        files = dict.fromkeys(asset.file or asset.name for asset in assets if asset)
        imgui.same_line()
        widgets.line(
            *([] if hit.blend == "opaque" else [(hit.blend, theme.CYAN)]),
            "from",
            (" and ".join(files) or desk.debugger.names.place(hit.pixel), theme.GOLD),
        )

    def _draw_subject(self, desk: Desk, subject: range) -> None:
        widgets.text("Writes to" if subject.start in WRITABLE else "It lies in ROM, at", theme.DIM)
        imgui.same_line()
        desk.address_link(subject.start)
        if subject.start not in WRITABLE:
            hits = [origin.hit for origin in self._origins if origin.subject == subject]
            if hits and hits[0].source != "sprite" and widgets.link("Who placed the layer?"):
                start = records.register_address(f"LAYER{hits[0].number}")
                self._begin_search(range(start, start + video.LAYER.used_size))
            return
        imgui.same_line()
        widgets.text("before", theme.DIM)
        imgui.same_line()
        if widgets.link(f"frame {self._asked_at.frame}"):
            desk.go_to(self._asked_at)
        widgets.tip("Go back to the moment of asking")
        searching = self._searched_to is not None and len(self._writes) < self._wanted
        if self._searched_to is not None and searching:
            self._search_on(desk, subject, self._searched_to)
            desk.working = True
        with widgets.table("writes", _COLUMNS) as visible:
            for write in self._writes if visible else ():
                _draw_write(desk, write)
            if visible:
                self._draw_end(searching)

    def _draw_end(self, searching: bool) -> None:
        imgui.table_next_row()
        imgui.table_set_column_index(len(_COLUMNS) - 1)
        if self._searched_to is None:
            widgets.text(f"{'no more' if self._writes else 'none'} in the history", theme.DIM)
        elif searching:
            widgets.text(f"looking at frame {self._searched_to.frame}", theme.DIM)
        elif imgui.is_rect_visible((1, 1)):  # scrolling to the end asks for more
            self._wanted += WRITES_AT_ONCE


def _draw_write(desk: Desk, write: Write) -> None:
    names, here = desk.debugger.names, desk.debugger.position == write.position
    if widgets.row(write.position, str(write.position.frame), here):
        desk.go_to(write.position)
        if write.pc is not None:
            desk.show_code(write.pc)
    where = "an edit in the debugger" if write.pc is None else names.where(write.pc)
    widgets.tip(f"{names.place(write.address)} by {where}\nClick to go to this moment")
    who = "your edit" if write.pc is None else names.routine(write.pc)
    place = names.place(write.address)
    old = "  " if write.before is None else f"{write.before:02X}"
    widgets.cells(
        place.rpartition("]")[2] or place,
        (f"{old} > {write.after:02X}", theme.DIM if write.before == write.after else theme.GREEN),
    )
    imgui.table_next_column()
    widgets.line(
        (who + " (coprocessor)" * (write.by == "coprocessor"), theme.TEXT),
        (f"{write.line.file}:{write.line.line}" if write.line else "", theme.BLUE),
    )
