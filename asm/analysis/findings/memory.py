"""Stores that run past a variable, and code that runs past its own end."""

from bisect import bisect_right
from collections.abc import Iterator

from asm.analysis.findings.finding import Code, Event, Finding
from asm.analysis.flow.operations import Action
from asm.analysis.flow.routines import ProgramFlow
from asm.analysis.flow.step import Step


def memory_findings(flow: ProgramFlow) -> Iterator[Finding]:
    variables = _Variables(flow)
    for step in flow.steps.values():
        is_store = step.op.action is Action.STORE_VARIABLE
        if is_store and step.label is not None and (finding := variables.overrun(step, step.label)):
            yield finding
    for routine in flow.routines.values():
        for step in routine.dead_ends:
            yield _dead_end(flow, step)


class _Variables:
    """A variable runs to the next label, but its fields and its local labels are part of it."""

    def __init__(self, flow: ProgramFlow) -> None:
        self._flow = flow
        self._names: dict[int, list[str]] = {}
        for name, bus in flow.debug.bus_addresses.items():
            self._names.setdefault(bus, []).append(name)
        self._addresses = sorted(self._names)

    def overrun(self, store: Step, label: int) -> Finding | None:
        debug, names = self._flow.debug, self._names.get(label, [])
        name = min(names, key=len, default="")
        if name not in debug.variables:
            return None
        offset, width = store.operand - debug.symbols[name], len(store.op.sources)
        if offset + width <= debug.variables[name].size:
            return None
        if any(not each.startswith(f"{name}.") for each in names if each != name):
            return None  # two names, of which one may stand for a group of variables
        whole, end = name.rpartition(".")[0], self._flow.section_end(label)
        whole = whole if whole in debug.variables else name
        following = ""
        for index in range(bisect_right(self._addresses, label), len(self._addresses)):
            bus = self._addresses[index]
            others = [each for each in self._names[bus] if not each.startswith(f"{whole}.")]
            if bus >= end or others:
                end, following = min(bus, end), others[0] if bus < end else ""
                break
        if offset + width <= end - label:
            return None
        size = end - debug.bus_addresses[whole]
        message = f"this store runs past the end of {whole}, which is {_bytes(size)}"
        detail = f"it writes {_bytes(width)}" + f" at offset {offset}" * bool(offset)
        detail += f", over {following}" * (bool(following) and label + offset <= end)
        help = f"its offsets are 0 to {size - 1}" if offset else "store one byte, or reserve two"
        return Finding(Code.STORE_OVERRUN, message, (Event(store, detail),), help)


def _bytes(count: int) -> str:
    return "1 byte" if count == 1 else f"{count} bytes"


def _dead_end(flow: ProgramFlow, step: Step) -> Finding:
    events, help = (Event(step, "the CPU runs on after this"),), "end it with `ret` or a jump"
    if step.end >= flow.section_end(step.bus):
        return Finding(Code.RUNS_OFF_SECTION, "code runs off the end of its section", events, help)
    named = f", at {flow.name_at(step.end)}" * (step.end in flow.variables)
    return Finding(Code.RUNS_INTO_DATA, f"code runs into data{named}", events, help)
