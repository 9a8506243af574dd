"""Reads of what a call or a macro left behind, where that cannot be what is meant."""

from collections.abc import Iterator
from typing import NamedTuple

from asm.analysis.contracts import FLAGS, Contract, Header, mentions
from asm.analysis.findings.finding import Code, Event, Finding, SaveRound
from asm.analysis.findings.scope import Scope
from asm.analysis.findings.unset import unset_finding
from asm.analysis.flow.lifetimes import changer_in, fate, is_wasted, setters, takes
from asm.analysis.flow.operations import Action
from asm.analysis.flow.places import BANK, FLAG_PLACES, NAMES, VISIBLE, A, pair_of, places, spoken
from asm.analysis.flow.routine import Routine
from asm.analysis.flow.routines import ProgramFlow
from asm.analysis.flow.step import MacroCall, Step, counts_loop_round, macro_round, macro_start
from asm.analysis.flow.values import RESULT, SCRATCH, UNSURE, Provenance, Value, new
from asm.syntax.tokens import comment_above
from asm.z80.instructions import Flow

MAX_CALLS_BACK = 3  # between the call that lost a value and the one whose leavings are read
_LEFT_BY_CALLS = (RESULT, SCRATCH)
_CONDITIONS = {"carry": "c or nc", "zero": "z or nz"}
_MOVE = Action.MOVE
_LOADS = (Action.LOAD_NUMBER, Action.LOAD_VARIABLE, Action.COPY)


class _Suspect(NamedTuple):
    routine: Routine
    maker: Step  # the call, or the instruction in a macro
    held: int  # the place that it changed
    macro: MacroCall | None  # which holds the maker, but not the read
    read: Step


def loss_findings(flow: ProgramFlow, scope: Scope) -> Iterator[Finding]:
    losses = _Losses(flow)
    for routine in scope.routines:
        for (read, place), value in routine.reads.items():
            if place >= BANK:
                continue
            for origin in value if len(value) == 1 else sorted(value, key=Provenance.order):
                if not (maker := origin.step):
                    continue
                if maker.expansion == read.expansion and origin.kind not in _LEFT_BY_CALLS:
                    continue
                is_call = origin.kind in _LEFT_BY_CALLS
                macro = macro_round(maker, read)
                if is_call or macro:
                    held = origin.held_in(place) if is_call else _written(maker, place)
                    suspect = new(_Suspect, (routine, maker, held, macro, read))
                    if read.previous is maker and (answer := losses.other_answer(suspect)):
                        losses.note_wrong_flag(suspect, answer)
                    elif origin.kind is SCRATCH or (macro and losses.macro_discards(suspect)):
                        losses.judge_scratch(suspect, place, value)
                    else:
                        losses.judge_result(suspect)
    return losses.findings()


def _name(macro: MacroCall | None) -> tuple[str, str] | None:
    """With its file."""
    return macro[1:] if macro else None


def _written(step: Step, read: int) -> int:
    """The place that a step wrote, of a value that may have been copied since."""
    writes = step.op.writes
    return read if read in writes else min(writes, default=read)


class _Losses:
    def __init__(self, flow: ProgramFlow) -> None:
        self._flow = flow
        # By the step that changed them: what set them, or None for a caller; the read; the places.
        self._lost: dict[Step, tuple[Step | None, Step, set[int]]] = {}
        self._empty: dict[Step, tuple[_Suspect, set[int]]] = {}  # by the read
        self._wrong_flags: dict[Step, Finding] = {}  # by the read
        self._judged: set[object] = set()  # whatever the read, these would come out the same
        self._in_vain: dict[tuple[Routine, int], bool] = {}
        self._setters: dict[tuple[Step, int], list[Step | None]] = {}

    def macro_discards(self, suspect: _Suspect) -> bool:
        """What a macro loads from its argument, or tests, is well defined whatever it says."""
        header = self._header(suspect.macro)
        if not header or suspect.maker.op.action in _LOADS or suspect.held not in VISIBLE:
            return False
        contract, name = header.contract, NAMES[suspect.held]
        if suspect.held == A and not contract.described.isdisjoint(FLAGS):
            return False
        return name in (contract.uses or ()) and not contract.is_result(name)

    def _header(self, macro: MacroCall | None) -> Header | None:
        return self._flow.macro_headers.get(name) if (name := _name(macro)) else None

    def other_answer(self, suspect: _Suspect) -> str:
        """The one flag that the library answers in, if the read, which is next, tests another."""
        _, maker, held, macro, read = suspect
        if held not in FLAG_PLACES or not read.op.condition:
            return ""
        header = self._header(macro)
        callee = None if macro else self._flow.callee(maker)
        contract = header.contract if header else callee and callee.contract
        is_librarys = header and header.file in self._flow.debug.library_files
        if not contract or not (is_librarys or contract.in_library):
            return ""
        results = contract.outputs | contract.described
        answers = results.intersection(_CONDITIONS)
        is_other = len(answers) == 1 and NAMES[held] not in results and "a" not in results
        return min(answers) if is_other else ""

    def note_wrong_flag(self, suspect: _Suspect, answer: str) -> None:
        read, tested = suspect.read, spoken({suspect.held})
        message = f"{{1}} answers in {spoken(places(answer))}, and this tests {tested}"
        events = Event(read, f"it reads {tested} here"), Event(suspect.maker, "the answer is given")
        help = f"test {_CONDITIONS[answer]} instead"
        self._wrong_flags[read] = Finding(Code.UNSET_FLAG, message, events, help)

    def judge_scratch(self, suspect: _Suspect, place: int, value: Value) -> None:
        """A contract says that it means nothing. On some paths only, those may never be taken."""
        own = self._earlier_values(suspect, self._start(suspect))
        is_only = all(each.kind is SCRATCH or each.step is suspect.maker for each in value)
        if not is_only:
            also_read = setters(self._flow, suspect.read, suspect.held)
            own = [each for each in own if each in also_read]
        if own and not value >= UNSURE:
            self._note_loss(suspect, own[0])
        elif is_only:
            self._empty.setdefault(suspect.read, (suspect, set()))[1].add(place)

    def judge_result(self, suspect: _Suspect, calls_back: int = MAX_CALLS_BACK) -> None:
        """It may be a result, so there must be a sign that the earlier value was meant."""
        flow, (routine, maker, held, macro, read) = self._flow, suspect
        is_argument = maker.op.is_call and takes(flow, maker, held)
        is_register = held not in FLAG_PLACES
        is_nearest = calls_back == MAX_CALLS_BACK
        if is_argument and not macro and not (is_nearest and read.op.action is _MOVE):
            return
        carries_on = read.op.action is _MOVE or read.op.stores_through
        may_be_expected = carries_on and (is_nearest or counts_loop_round(read, maker))
        if (routine, maker, held, macro) in self._judged and not may_be_expected:
            return
        self._judged.add((routine, maker, held, macro))
        start = self._start(suspect)
        own = self._earlier_values(suspect, start)
        for setter in self._setters[start, held]:
            is_beside = setter and _name(macro) == _name(macro_round(maker, setter))
            if setter not in own:
                is_lost = False
            elif not setter:
                is_lost = self._is_passed_in_vain(routine, held)
            else:
                is_lost = bool(is_beside) and (
                    is_wasted(flow, setter, held)
                    or (bool(may_be_expected) and self._is_expected(suspect, setter))
                )
            if is_lost:
                self._note_loss(suspect, setter)
                return
            if not (setter and is_beside and calls_back and is_register and setter.bus < maker.bus):
                continue
            if (other_macro := macro_round(setter, read)) or setter.op.is_call:
                self.judge_result(
                    _Suspect(routine, setter, held, other_macro, read), calls_back - 1
                )

    def _is_passed_in_vain(self, routine: Routine, place: int) -> bool:
        """Whether it is an input that the routine never reads, by its contract or every caller."""
        flow = self._flow
        if routine.contract and routine.contract.inputs is not None:
            return place in routine.unread and place not in routine.passed_on
        if (routine, place) not in self._in_vain:
            calls = flow.calls_to.get(routine.entry, ())
            passed = [each for call in calls for each in setters(flow, call, place)]
            self._in_vain[routine, place] = bool(passed) and all(
                each and each.op.action in _LOADS and not fate(flow, each, place).reader
                for each in passed
            )
        return self._in_vain[routine, place]

    def _start(self, suspect: _Suspect) -> Step:
        return macro_start(suspect.maker, suspect.macro) if suspect.macro else suspect.maker

    def _earlier_values(self, suspect: _Suspect, start: Step) -> list[Step | None]:
        """What set the values that somebody may have meant to keep. None is a caller."""
        flow, (routine, _, held, _, read) = self._flow, suspect
        own: list[Step | None] = []
        if (start, held) not in self._setters:
            self._setters[start, held] = setters(flow, start, held)
        for setter in self._setters[start, held]:
            if not setter:
                inputs = routine.contract.inputs if routine.contract else None
                is_called = routine.entry in flow.calls_to and held not in FLAG_PLACES
                is_own = is_called if inputs is None else NAMES[held] in inputs
            elif start.bus <= setter.bus:
                is_own = False  # it comes round only by a loop
            elif setter.op.is_call:
                change = (callee := flow.callee(setter)) and callee.changes.get(held)
                is_own = not (change and change.kind is SCRATCH)
                if held in FLAG_PLACES and not read.op.condition and callee and callee.contract:
                    is_own &= NAMES[held] in callee.contract.outputs  # or `sbc` lacks its `or a`
            elif held in FLAG_PLACES:
                is_test = setter.op.writes <= FLAG_PLACES
                is_own = setter.op.is_pure and (is_test or bool(read.op.condition))
            else:
                is_own = True
            own += [setter] * is_own
        return own

    def _is_expected(self, suspect: _Suspect, setter: Step) -> bool:
        """Whether the read carries on with the value that was set, which had been used already."""
        flow, (_, maker, held, _, read) = self._flow, suspect
        if held == A or held in FLAG_PLACES or setter.op.action not in _LOADS:
            return False
        callee = flow.callee(maker) if maker.op.is_call else None
        contract = callee.contract if callee and callee.contract else Contract()
        if NAMES[held] in contract.outputs | contract.described:
            return False
        if (loop := counts_loop_round(read, maker)) and setter.bus < loop.bus:
            is_argument = callee is not None and takes(flow, maker, held)
            return setter.op.action is Action.LOAD_NUMBER or not is_argument
        if not callee or takes(flow, maker, held) or self._is_described(callee, held):
            return False
        is_moved = read.op.action is _MOVE and held in read.op.targets
        if is_moved and read.op.direction and setter.bus < maker.bus < read.bus:
            first_use = fate(flow, setter, held).reader
            if first_use and first_use is fate(flow, read, held).reader:
                return True
        is_store = held in read.op.stores_through and not read.op.reads_memory
        return (is_moved or is_store) and self._is_spent_pointer(callee, held)

    def _is_spent_pointer(self, callee: Routine, place: int) -> bool:
        """It always points at one small variable, which the routine has itself just changed."""
        origins = {origin for values in callee.exits.values() for origin in values[place]}
        load = origins.pop().step if len(origins) == 1 else None
        if not load or load.label is None or load.op.action is not Action.LOAD_NUMBER:
            return False
        use = fate(self._flow, load, place).reader
        return bool(use and use.op.reads_memory and place in use.op.stores_through)

    def _is_described(self, callee: Routine, place: int) -> bool:
        """In a comment above it that is no contract."""
        debug = self._flow.debug
        file, line, _ = debug.chain(callee.entry.span)[-1]
        near = [debug.source_line(file, each) for each in range(max(line - 8, 1), line + 1)]
        above = [comment_above(near, number) for number in (len(near) - 1, len(near))]
        return NAMES[place] in mentions(" ".join(above))

    def _note_loss(self, suspect: _Suspect, setter: Step | None) -> None:
        lost = self._lost.setdefault(suspect.maker, (setter, suspect.read, set()))[2]
        if pair_of(suspect.held) == pair_of(min(lost, default=suspect.held)):
            lost.add(suspect.held)

    def findings(self) -> Iterator[Finding]:
        yield from self._wrong_flags.values()
        for maker, (setter, read, lost) in self._lost.items():
            yield self._loss(maker, setter, read, lost)
        for read, ((_, maker, held, _, _), empty) in self._empty.items():
            if maker not in self._lost or self._lost[maker][1] is not read:
                left = spoken(empty if held in empty else {held})
                cause = Event(maker, f"{{1}} leaves nothing in {left}")
                yield from unset_finding(self._flow, read, empty, cause)

    def _loss(self, maker: Step, setter: Step | None, read: Step, lost: set[int]) -> Finding:
        name, place = spoken(lost), min(lost)
        is_output = read.op.flow is Flow.RETURN and not read.op.condition
        use = f"{name} is {'returned' if is_output else 'read'}"
        events = [Event(maker, f"it changes {name} here"), Event(read, use)]
        if setter:
            events.append(Event(setter, f"{name} is set"))
        callee, pair = self._flow.callee(maker), pair_of(place)
        if callee and not callee.pauses and (inner := changer_in(self._flow, callee, place)):
            events.append(Event(inner, "the change is"))
        help, remedy = f"push {pair} before {{0}} and pop it after", SaveRound(pair)
        contract = callee and callee.contract
        results = [each for each in (contract.outputs if contract else ()) if each != NAMES[place]]
        if callee and callee.pauses:
            help = "only ix lasts through a wait: keep the value in the actor, or use `repeat`"
        elif NAMES[place] == "zero" and read.previous and read.previous.op.action in _LOADS:
            help = "`ld` sets no flags: test what it loads with `or a`, or keep af on the stack"
        elif any(pair_of(NAMES.index(each)) == pair for each in results if each not in name):
            help = f"{{0}} gives a result in {pair}: keep the value in another register"
        elif callee and contract and not self._flow.is_library(callee.entry):
            help += f", or, if it gives {name} back, say so in its `out:`"
        message = f"{{0}} changes {name}, which is still needed"
        can_save = help.startswith("push") and not pair.endswith("'")
        return Finding(Code.LOST_VALUE, message, (*events,), help, remedy if can_save else None)
