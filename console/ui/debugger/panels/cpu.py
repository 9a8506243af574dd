"""The CPU's registers and flags, and the call stack."""

from imgui_bundle import imgui

from asm.z80.effects import FLAGS
from console.debug.addresses import find_memory
from console.debug.queries.stack import Call
from console.ui.debugger import style, widgets
from console.ui.debugger.context import PanelContext

_ROWS = (("af", "af_", "pc"), ("bc", "bc_", "sp"), ("de", "de_", "ix"), ("hl", "hl_", "iy"))
_FLAGS = {"S": 0x80, "Z": 0x40, "5": 0x20, "H": 0x10, "3": 8, "V": 4, "N": 2, "C": 1}
_SMALL = {"i": 2, "r": 2, "im": 1, "iff1": 1}
# What a right click on a register can ask about, if that is not just itself.
_ASKED = {"af": ("a",), "af_": ("a_",), "pc": (), **{p: (p, *p) for p in ("bc", "de", "hl")}}
_FLAG_NAMES = {1 << bit: name for name, bit in FLAGS.items()}
_ALL = (*(name for names in _ROWS for name in names), *_SMALL)


class RegistersPanel:
    """What the last move changed is gold."""

    title = "Registers"

    def __init__(self) -> None:
        self._now: dict[str, int] = {}
        self._before: dict[str, int] = {}

    def draw(self, context: PanelContext) -> None:
        values = {name: int(getattr(context.machine.cpu, name)) for name in _ALL}
        if values != self._now:
            self._before, self._now = (
                self._now if context.session.paused and self._now else values,
                values,
            )
        column = widgets.column_width()
        for names in _ROWS:
            for place, name in enumerate(names):
                if place:
                    imgui.same_line(7 + (place * 11 - 1) * column)
                self._register(context, name, 4)
        for place, (letter, mask) in enumerate(_FLAGS.items()):
            if place:
                imgui.same_line(0, 3)
            self._flag(context, letter, mask)
        for place, (name, digits) in enumerate(_SMALL.items()):
            if place:
                imgui.same_line(0, 2 * column)
            self._register(context, name, digits)
        bank, window = (find_memory(context.machine, start).start for start in ("$4000", "$8000"))
        widgets.line(
            "bank", (str(bank // 0x4000), style.TEXT), " window", (f"{window:06X}", style.TEXT),
            (" HALT" * context.machine.cpu.halted, style.CYAN),
        )  # fmt: skip

    def _register(self, context: PanelContext, name: str, digits: int) -> None:
        value = self._now[name]
        widgets.text(name.upper().replace("_", "'"), style.DIM)
        imgui.same_line(0, widgets.column_width())
        colour = style.TEXT if value == self._before[name] else style.GOLD
        typed = context.editor.value(name, f"{value:0{digits}X}", colour, digits)
        if digits == 4:
            address = find_memory(context.machine, str(value)).start
            if imgui.is_item_hovered():
                high, low = divmod(value, 256)
                widgets.tip(
                    f"{value} ({high}, {low})\npoints at {context.debugger.names.place(address)}"
                )
            if imgui.begin_popup_context_item(name):
                _offer_origins(context, _ASKED.get(name, (name,)))
                context.memory_choices(address, 1)
                imgui.end_popup()
        if typed:
            words = f"${typed}" if all(c in "0123456789abcdefABCDEF" for c in typed) else typed
            context.attempt(
                lambda: context.session.edit(lambda d: d.set_register(name, d.evaluate(words)))
            )

    def _flag(self, context: PanelContext, letter: str, mask: int) -> None:
        flags = self._now["af"] & 0xFF
        changed = (flags ^ self._before["af"]) & mask
        lit = style.GOLD if changed else style.GREEN
        imgui.push_style_color(imgui.Col_.button, lit if flags & mask else style.RAISED)
        dark = style.GOLD if changed else style.DIM
        imgui.push_style_color(imgui.Col_.text, style.NIGHT if flags & mask else dark)
        if imgui.button(letter, (24, 0)):
            context.session.edit(lambda debugger: debugger.set_register("f", flags ^ mask))
        imgui.pop_style_color(2)
        if mask in _FLAG_NAMES and imgui.begin_popup_context_item(letter):
            _offer_origins(context, (_FLAG_NAMES[mask],))
            imgui.end_popup()


def _offer_origins(context: PanelContext, registers: tuple[str, ...]) -> None:
    for register in registers:
        shown = register if register in FLAGS else register.upper().replace("_", "'")
        if imgui.menu_item_simple(f"Who set {shown}?"):
            context.send("Why", register)
    if registers and registers[0] not in FLAGS:
        imgui.separator()


class CallStackPanel:
    title = "Call stack"

    def draw(self, context: PanelContext) -> None:
        calls = context.cached("calls", context.debugger.call_stack, slow=True)
        with widgets.table("calls", ("*", "")) as visible:
            for number, call in enumerate(calls if visible else ()):
                broken = not call.is_intact or call.pushed_bytes < 0
                imgui.push_style_color(imgui.Col_.text, style.RED if broken else style.TEXT)
                name = call.routine + "?" * call.is_guess + " (irq)" * call.is_interrupt
                if widgets.row(number, name):
                    context.show_code(call.pc)
                imgui.pop_style_color()
                if imgui.is_item_hovered():
                    widgets.tip(_call_text(context, call))
                line = context.debugger.names.line(call.pc)
                imgui.table_next_column()
                widgets.line(
                    (f"{call.pushed_bytes:+}" if call.pushed_bytes else "", style.GOLD),
                    f"{line.file.rpartition('/')[2]}:{line.line}" if line else f"{call.pc:06X}",
                )


def _call_text(context: PanelContext, call: Call) -> str:
    lines = [context.debugger.names.where(call.pc)]
    if contract := context.debugger.names.contract(call.routine):
        lines += [contract]
    if call.pushed_bytes > 0:
        lines.append(f"It has {call.pushed_bytes} bytes on the stack.")
    elif call.pushed_bytes:
        lines.append(f"It has popped {-call.pushed_bytes} bytes more than it pushed.")
    if not call.is_intact:
        lines.append("Its return address has been overwritten.")
    if call.is_guess:
        lines.append(
            "An old call, found by searching the stack. It went elsewhere, so it may be data."
        )
    return "\n".join(lines)
