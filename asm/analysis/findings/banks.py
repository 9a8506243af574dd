"""Labels that are used while their bank is switched out."""

import re
from collections.abc import Iterator

from asm.analysis.findings.finding import Code, Event, Finding, Respell
from asm.analysis.findings.scope import Scope
from asm.analysis.flow.banks import ANY, BankFlow, Banks
from asm.analysis.flow.places import BANK
from asm.analysis.flow.routine import Routine
from asm.analysis.flow.routines import ProgramFlow
from asm.analysis.flow.step import Step

MODE_1_VECTOR = 0x38


def bank_findings(flow: ProgramFlow, scope: Scope) -> Iterator[Finding]:
    if not flow.switched or not flow.reset or not flow.is_complete:
        return
    loads = {step for step in scope.steps if step.label and step.label in flow.beyond_home}
    if not loads or any(BANK in r.changes and _is_handler(r) for r in flow.routines.values()):
        return
    banks = BankFlow(flow)
    # By the step that names a label, and the one that uses it.
    uses: dict[tuple[Step, Step], dict[Routine, Banks]] = {}
    for routine in banks.at_entry:
        named = [(step, step, bank) for step, bank in routine.banks.items() if step in loads]
        for step, pointer, bank, _, _ in routine.pointer_uses:
            if pointer.step and pointer.step in loads:
                named.append((pointer.step, step, bank))
        for load, step, bank in named:
            seen = uses.setdefault((load, step), {})
            seen[routine] = seen.get(routine, frozenset()) | banks.banks(routine, bank)
    for (load, step), seen in sorted(uses.items(), key=lambda use: (use[0][0].bus, use[0][1].bus)):
        if finding := _judge(flow, load, step, frozenset().union(*seen.values())):
            yield finding._replace(is_certain=any(_may_run(flow, banks, each) for each in seen))


def _is_handler(routine: Routine) -> bool:
    """An interrupt's handler that leaves another bank in makes every bank uncertain."""
    ends = {end.op.instruction.mnemonic for end in routine.exits}
    return routine.entry.bus == MODE_1_VECTOR or not ends.isdisjoint(("reti", "retn"))


def _judge(flow: ProgramFlow, load: Step, step: Step, present: Banks) -> Finding | None:
    assert load.label is not None
    bank = flow.bank_of(load.label)
    if bank in present and load.operand in flow.switched:
        return None
    name = flow.name_at(load.label)
    events: tuple[Event, ...] = (Event(load, f"this needs bank {bank}"),)
    events += (Event(step, "{1} uses the address"),) * (step is not load)
    if load.operand not in flow.switched:
        section = flow.section_at(load.label)
        is_bus_address = load.label >= flow.switched.stop and load.operand >= flow.switched.stop
        if section.ram or section.kind == "org" or section.address != section.bus_address:
            return None
        message = f"{name} is in a {section.kind} section, in bank {bank}, which the CPU cannot see"
        help = "move it to `section home`, or to `section banked` and switch its bank in"
        return Finding(Code.WRONG_BANK, message, events, help) if is_bus_address else None
    if not present or ANY in present or _is_in_each(flow, load, present):
        return None
    others = " or ".join(map(str, sorted(present - {0} or present)))
    message = f"{name} is in bank {bank}, but bank {others} is switched in here"
    help = f"move {name} to `section home`"
    if not step.bank:
        help = f"first write `ld a, bank({name}) : out (PORT_BANK), a`, or {help}"
    if load.op.is_call and not load.op.condition:
        return Finding(Code.WRONG_BANK, message, events, f"use farcall {name}", Respell("farcall"))
    return Finding(Code.WRONG_BANK, message, events, help)


def _is_in_each(flow: ProgramFlow, load: Step, present: Banks) -> bool:
    """Banks may be laid out alike, so that one's label serves for the same place in the others."""
    offset = load.operand - flow.switched.start
    labels = set(flow.debug.bus_addresses.values())
    alike = all(bank * len(flow.switched) + offset in labels for bank in present)
    return alike and len(present) > 1 and offset > 0


def _may_run(flow: ProgramFlow, banks: BankFlow, routine: Routine) -> bool:
    """False for a routine that is reached only from code which nothing in the source names."""
    waiting, seen = [routine], {routine}
    for each in waiting:
        entry = each.entry
        if entry not in flow.calls_to and (entry not in flow.unreached or _is_named(flow, entry)):
            return True
        if entry in flow.pointed_at:
            return True
        for caller in banks.at_entry:
            if caller not in seen and any(entry is callee for _, callee in caller.callees):
                seen.add(caller)
                waiting.append(caller)
    return False


def _is_named(flow: ProgramFlow, entry: Step) -> bool:
    label = flow.debug.label_before(entry.bus)
    if not label or entry.bus <= MODE_1_VECTOR:  # a restart, or an interrupt's vector
        return True
    word = re.compile(rf"^[^;\n]*?\b{re.escape(label[0].rpartition('.')[2])}\b", re.MULTILINE)
    return sum(len(word.findall(text)) for text in flow.debug.sources.values()) > 1
