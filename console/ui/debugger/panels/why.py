"""What drew a pixel, and the writes that made some memory what it is, newest first."""

import time

from imgui_bundle import imgui

from cart.hardware import video
from console.board.conditions import LARGEST_NUMBER_BYTES
from console.board.memory import WRITABLE
from console.debug import Position
from console.debug.queries.actors import list_actors
from console.debug.queries.last_write import PixelOrigin, Write
from console.ui.debugger import records, style, widgets
from console.ui.debugger.context import PanelContext
from console.ui.debugger.inquiry import FoundWrite, Inquiry
from console.ui.debugger.panels.register_trail import RegisterTrail

WRITES_AT_ONCE = 12
_COLUMNS = ("", "", "", "*")


class WhyPanel:
    """An answer is about the moment of asking, and stays while the machine goes to look."""

    title = "Why"

    def __init__(self) -> None:
        self._future = 0
        self._asked_at = Position(0)
        self._origins: list[PixelOrigin] = []
        self._origin: PixelOrigin | None = None  # the one being followed
        self._copy: FoundWrite | None = None  # that made a sprite from the game's own record
        self._kind = ""
        self._inquiry: Inquiry | None = None
        self._wanted = 0
        self._trail: RegisterTrail | None = None

    def draw(self, context: PanelContext) -> None:
        if self._future != context.session.run.futures:
            self._future, self._inquiry, context.pixel = context.session.run.futures, None, None
            self._trail = None
        if request := context.requests.pop(self.title, None):
            self._ask(context, request)
        if self._trail:
            self._trail.draw(context)
            return
        if not self._inquiry:
            widgets.hint("Click a pixel to see what drew it, and which line put it there.")
            widgets.hint("Right-click a register, byte, variable or field to ask who set it.")
            return
        for number, origin in enumerate(self._origins):
            imgui.push_id(number)
            self._draw_origin(context, origin)
            imgui.pop_id()
        if self._copy:
            _draw_copy(context, self._copy)
        if self._inquiry.subject.start in WRITABLE:
            self._draw_writes(context, self._inquiry)
        else:
            self._draw_rom(context, self._inquiry.subject)

    def _ask(self, context: PanelContext, request: tuple[int, int] | range | str) -> None:
        """About a pixel, some bytes or a register."""
        context.session.pause()
        self._trail = None
        if isinstance(request, str):
            self._trail = RegisterTrail(context, request)
            return
        self._asked_at = context.debugger.position
        if isinstance(request, range):
            self._origins, self._origin, self._copy, context.pixel = [], None, None, None
            self._begin(Inquiry(request, self._asked_at))
            return
        context.pixel = (*request, self._asked_at)
        self._origins = context.briefly(lambda: context.debugger.explain_pixel(*request))
        self._follow(context, self._origins[0])

    def _follow(self, context: PanelContext, origin: PixelOrigin) -> None:
        """Games copy their sprites into the table, so the record copied is what matters."""
        self._origin, self._copy = origin, None
        context.sprite = origin.hit.number if origin.hit.source == "sprite" else None
        inquiry = Inquiry(origin.subject, self._asked_at)
        if context.sprite is not None and inquiry.reached:
            inquiry.go_on(context)
            if inquiry.reached and any(map(_is_idle, inquiry.findings)):
                inquiry.go_on(context)  # a held picture's sprites may be written again as they are
            if inquiry.findings and (source := inquiry.findings[-1].source):
                self._copy, self._kind = inquiry.findings[-1], _kind_of(context, source)
                inquiry = Inquiry(source, self._copy.write.position)
        self._begin(inquiry)

    def _begin(self, inquiry: Inquiry) -> None:
        self._inquiry, self._wanted = inquiry, WRITES_AT_ONCE

    def _draw_origin(self, context: PanelContext, origin: PixelOrigin) -> None:
        hit = origin.hit
        if len(self._origins) > 1:
            imgui.push_style_var(imgui.StyleVar_.frame_padding, (0, 0))
            if imgui.radio_button("##follow", origin is self._origin):
                self._follow(context, origin)
            imgui.pop_style_var()
            imgui.same_line()
        widgets.swatch(hit.colour)
        widgets.tip(f"colour {hit.index} of palette {hit.palette}, depth {hit.depth}")
        imgui.same_line()
        if widgets.link(records.hit_name(hit)):
            if hit.source == "sprite":
                context.sprite = hit.number
                context.send("Sprites")
            elif hit.source == "backdrop":
                context.send("Hardware")
            else:
                context.layer = hit.number
                context.send("Layers", context.pixel and context.pixel[1])
        assets = (origin.asset, origin.subject_asset)
        files = dict.fromkeys(asset.file or asset.name for asset in assets if asset)
        imgui.same_line()
        parts: list[str | tuple[str, int]] = (
            [] if hit.blend == "opaque" else [(hit.blend, style.CYAN)]
        )
        parts += [
            "from",
            (" and ".join(files) or context.debugger.names.place(hit.pixel), style.GOLD),
        ]
        if self._kind and self._copy and origin is self._origin:
            parts += ["of kind", (self._kind, style.TEXT)]
        widgets.line(*parts)

    def _draw_rom(self, context: PanelContext, subject: range) -> None:
        widgets.text("It lies in ROM, at", style.DIM)
        imgui.same_line()
        context.address_link(subject.start)
        hit = self._origin.hit if self._origin else None
        if hit and hit.source != "sprite" and widgets.link("Who placed the layer?"):
            start = records.register_address(f"LAYER{hit.number}")
            self._begin(Inquiry(range(start, start + video.LAYER.used_size), self._asked_at))

    def _draw_writes(self, context: PanelContext, inquiry: Inquiry) -> None:
        widgets.text("Writes to", style.DIM)
        imgui.same_line()
        context.address_link(inquiry.subject.start, len(inquiry.subject))
        imgui.same_line()
        widgets.text("before", style.DIM)
        imgui.same_line()
        if widgets.link(f"frame {self._asked_at.frame}"):
            context.go_to(self._asked_at)
        widgets.tip("Go back to the moment of asking")
        imgui.same_line(0, 14)
        imgui.push_style_var(imgui.StyleVar_.frame_padding, (0, 0))
        if imgui.checkbox("changes only", inquiry.changes_only)[0]:
            self._begin(Inquiry(inquiry.subject, inquiry.before, not inquiry.changes_only))
        imgui.pop_style_var()

        deadline = time.perf_counter() + context.slice_seconds
        while inquiry.reached and len(inquiry.findings) < self._wanted:
            context.working = True
            inquiry.go_on(context)
            if time.perf_counter() > deadline:
                break
        with widgets.table("writes", _COLUMNS) as visible:
            if visible:
                for index in widgets.visible_rows(len(inquiry.findings)):
                    self._draw_finding(context, inquiry.subject, inquiry.findings[index])
                self._draw_end(inquiry)

    def _draw_finding(self, context: PanelContext, subject: range, finding: FoundWrite) -> None:
        names, write = context.debugger.names, finding.write
        imgui.push_id(str(write.position))
        imgui.push_style_color(imgui.Col_.text, style.DIM)
        if widgets.row("", str(write.position.frame), context.debugger.position == write.position):
            _visit(context, finding)
        imgui.pop_style_color()
        where = "an edit in the debugger" if write.pc is None else names.where(write.pc)
        widgets.tip(f"{names.place(write.address)} by {where}\nClick to go to this moment")
        unchanged = write.by != "edit" and write.old == write.new
        part, change = _change(context, subject, write)
        widgets.cells(part, (change, style.DIM if unchanged else style.GREEN))
        imgui.table_next_column()
        widgets.line(*_blame(context, finding))
        if source := finding.source:
            imgui.same_line()
            if widgets.link(f"< {context.name_of(source.start, len(source))}"):
                self._begin(Inquiry(source, write.position))
            widgets.tip("It was copied from here. Who wrote that?")
        imgui.pop_id()

    def _draw_end(self, inquiry: Inquiry) -> None:
        imgui.table_next_row()
        imgui.table_set_column_index(len(_COLUMNS) - 1)
        if inquiry.reached is None:
            widgets.text(f"{'no more' if inquiry.findings else 'none'} in the history", style.DIM)
            return
        widgets.text(f"looking at frame {inquiry.reached.frame}", style.DIM)
        if imgui.is_item_visible():  # scrolling to the end asks for more
            self._wanted = max(self._wanted, len(inquiry.findings) + 1)


def _draw_copy(context: PanelContext, copy: FoundWrite) -> None:
    widgets.text("Copied to the sprite table at", style.DIM)
    imgui.same_line()
    if copy.blamed is not None and widgets.link(context.debugger.names.where(copy.blamed)):
        _visit(context, copy)
    widgets.tip("Go to this moment")


def _change(context: PanelContext, subject: range, write: Write) -> tuple[str, str]:
    """A number as a whole, and of anything longer the field and the byte."""
    if write.old and write.new and len(subject) <= LARGEST_NUMBER_BYTES:
        old, new = (int.from_bytes(data, "little") for data in (write.old, write.new))
        return "", f"{old} > {new}"
    whole, part = context.name_of(subject.start, len(subject)), context.name_of(write.address)
    part = part.removeprefix(whole) if part.startswith(whole) else f"+{write.address - subject[0]}"
    return part, f"{'' if write.before is None else write.before} > {write.after}"


def _is_idle(found: FoundWrite) -> bool:
    return not found.source and found.write.old == found.write.new


def _kind_of(context: PanelContext, record: range) -> str:
    actors = list_actors(context.machine, context.debugger.names)
    return next((actor.kind for actor in actors if actor.address == record.start), "")


def _blame(context: PanelContext, finding: FoundWrite) -> list[str | tuple[str, int]]:
    names, write = context.debugger.names, finding.write
    if finding.blamed is None or write.pc is None:
        return [("your edit", style.TEXT)]
    line = names.line(finding.blamed)
    return [
        *([(f"{line.file}:{line.line}", style.BLUE)] if line else []),
        (names.routine(finding.blamed), style.TEXT),
        *([f"> {names.routine(write.pc)}"] if finding.blamed != write.pc else []),
    ]


def _visit(context: PanelContext, finding: FoundWrite) -> None:
    context.go_to(finding.write.position)
    if finding.write.pc is not None:
        context.show_code(finding.write.pc)
