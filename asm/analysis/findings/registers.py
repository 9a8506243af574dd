"""Values that are lost before they are used, and inputs and flags that were never set."""

from collections.abc import Iterator
from itertools import takewhile

from asm.analysis.contracts import FLAGS, Contract, Trick
from asm.analysis.findings.finding import Code, Event, Finding, SaveRound
from asm.analysis.flow.lifetimes import changer_in, is_wasted, setters, takes
from asm.analysis.flow.operations import Action
from asm.analysis.flow.places import BANK, FLAG_PLACES, NAMES, VISIBLE, A, pair_of, places, spoken
from asm.analysis.flow.routine import Routine
from asm.analysis.flow.routines import ProgramFlow
from asm.analysis.flow.step import Step, straight_before
from asm.analysis.flow.values import UNSURE, Kind, Origin, Value
from asm.z80.instructions import Flow

_LOADS = (Action.LOAD_NUMBER, Action.LOAD_VARIABLE, Action.COPY)
_IX = places("ix")
(_ZERO,) = places("zero")


def register_findings(flow: ProgramFlow) -> Iterator[Finding]:
    losses = _Losses(flow)
    for routine in flow.routines.values():
        for (read, place), value in routine.reads.items():
            for origin in value:
                if origin.step and place < BANK:
                    losses.judge(routine, read, place, value, origin, origin.step)
    yield from losses.findings()
    yield from _fresh_starts(flow)
    for step in flow.steps.values():
        if step.op.condition in ("z", "nz") and (finding := _stale_zero(flow, step)):
            yield finding


class _Losses:
    """Reads of what a call or a macro left behind."""

    def __init__(self, flow: ProgramFlow) -> None:
        self._flow = flow
        # By the step that changed them: what was set, or None; the read; and the places.
        self._lost: dict[Step, tuple[Step | None, Step, set[int]]] = {}
        self._empty: dict[Step, tuple[Step, int, set[int]]] = {}  # by the read
        self._setters: dict[tuple[Step, int], list[Step | None]] = {}

    def judge(
        self, routine: Routine, read: Step, place: int, value: Value, origin: Origin, maker: Step
    ) -> None:
        flow = self._flow
        is_call = origin.kind is Kind.RESULT or origin.kind is Kind.SCRATCH
        start, macro = flow.macro_round(maker, read)
        if not is_call and not macro:
            return
        held = origin.number if is_call else _written(maker, place)
        if held is None:
            return
        is_scratch = origin.kind is Kind.SCRATCH or (
            macro is not None and self._macro_discards(maker, macro, held)
        )
        earlier = self._before(maker, held)
        if macro and any(each and start.bus <= each.bus < maker.bus for each in earlier):
            if not is_scratch and not is_call and maker.op.reads:
                return
            earlier = self._before(start, held)
        own = [each for each in earlier if self._is_own(routine, each, maker, read, held)]
        if is_scratch:
            is_only = all(each.kind is Kind.SCRATCH or each.step is maker for each in value)
            if not is_only:
                own = [each for each in own if each in self._before(read, held)]
            if own and not value >= UNSURE:
                self._note_loss(maker, own[0], read, held)
            elif is_only:
                self._empty.setdefault(read, (maker, held, set()))[2].add(place)
        elif wasted := [
            each
            for each in own
            if each and is_wasted(flow, each, held) and flow.macro_round(maker, each)[1] == macro
        ]:
            self._note_loss(maker, wasted[0], read, held)
        elif is_call and own and own[0] and self._is_counter(own[0], maker, read, held):
            self._note_loss(maker, own[0], read, held)

    def _before(self, step: Step, place: int) -> list[Step | None]:
        if (found := self._setters.get((step, place))) is None:
            found = self._setters[step, place] = setters(self._flow, step, place)
        return found

    def _is_own(
        self, routine: Routine, setter: Step | None, maker: Step, read: Step, place: int
    ) -> bool:
        """Whether it is a value that somebody may have meant to keep."""
        if not setter:
            contract = routine.contract
            if contract and contract.inputs is not None:
                return place in VISIBLE and NAMES[place] in contract.inputs
            return routine.entry in self._flow.called and place not in FLAG_PLACES
        if setter.op.flow is Flow.CALL:
            change = (callee := self._flow.callee(setter)) and callee.changes.get(place)
            return setter is not maker and not (change and change.kind is Kind.SCRATCH)
        if place not in FLAG_PLACES:
            return True
        is_test = setter.op.writes <= FLAG_PLACES
        return setter.op.is_pure and setter is not read and (is_test or bool(read.op.condition))

    def _macro_discards(self, maker: Step, macro: tuple[str, str], place: int) -> bool:
        """What a macro loads from its own argument is well defined, whatever its contract says."""
        header = self._flow.macro_headers.get(macro)
        if not header or maker.op.action in _LOADS or place not in VISIBLE:
            return False
        contract = header.contract
        if place == A and not contract.described.isdisjoint(FLAGS):
            return False  # a test leaves what it tested
        return NAMES[place] in (contract.uses or ()) and not contract.is_result(NAMES[place])

    def _is_counter(self, setter: Step, call: Step, read: Step, place: int) -> bool:
        """It is loaded before a loop that holds the call, and counted down to end that loop."""
        jump = read if read.op.flow is Flow.JUMP else read.next
        callee = self._flow.callee(call)
        contract = callee.contract if callee and callee.contract else Contract()
        return bool(
            read.op.action is Action.MOVE
            and read.op.direction < 0
            and place != A
            and jump
            and jump.op.condition in ("b", "nz")
            and jump.target
            and setter.bus < jump.target.bus <= call.bus < read.bus
            and setter.op.flow is Flow.NEXT
            and NAMES[place] not in contract.outputs | contract.described
            and (setter.op.action is Action.LOAD_NUMBER or not takes(self._flow, call, place))
        )

    def _note_loss(self, maker: Step, setter: Step | None, read: Step, place: int) -> None:
        self._lost.setdefault(maker, (setter, read, set()))
        if pair_of(place) == pair_of(min(self._lost[maker][2], default=place)):
            self._lost[maker][2].add(place)

    def findings(self) -> Iterator[Finding]:
        for maker, (setter, read, lost) in self._lost.items():
            yield self._loss(maker, setter, read, lost)
        for read, (maker, held, empty) in self._empty.items():
            if maker not in self._lost or self._lost[maker][1] is not read:
                left = empty if held in empty else {held}
                cause = Event(maker, f"{{1}} leaves nothing in {spoken(left)}")
                yield _empty(self._flow, read, empty, cause)

    def _loss(self, maker: Step, setter: Step | None, read: Step, lost: set[int]) -> Finding:
        name, place = spoken(lost), min(lost)
        is_output = read.op.flow is Flow.RETURN and not read.op.condition
        use = f"{name} is {'returned' if is_output else 'read'}"
        events = [Event(maker, f"it changes {name} here"), Event(read, use)]
        if setter:
            events.append(Event(setter, f"{name} is set"))
        callee, pair = self._flow.callee(maker), pair_of(place)
        if callee and (inner := changer_in(self._flow, callee, place)):
            events.append(Event(inner, "the change is"))
        message = f"{{0}} changes {name}, which is still needed"
        if callee and callee.pauses:
            help = "only ix lasts through a wait: keep the value in the actor, or use `repeat`"
            return Finding(Code.LOST_VALUE, message, tuple(events), help)
        help = f"push {pair} before {{0}} and pop it after"
        if callee and any(
            change.kind is Kind.RESULT and callee.contract and pair_of(change.place) == pair
            for change in callee.changes.values()
            if change.place not in lost
        ):
            help = f"{{0}} returns a result in {pair}: keep the value in another register"
            return Finding(Code.LOST_VALUE, message, tuple(events), help)
        if callee and callee.contract and not self._flow.is_library(callee.entry):
            help += f", or, if it gives {name} back, say so in its `out:`"
        remedy = None if pair.endswith("'") else SaveRound(pair)
        return Finding(Code.LOST_VALUE, message, tuple(events), help, remedy)


def _written(step: Step, read: int) -> int | None:
    """The place that a step wrote, if it can be told, of a value that is read from another."""
    if read in step.op.writes:
        return read
    registers = step.op.writes - FLAG_PLACES
    return min(registers) if len(registers) == 1 else None


def _empty(flow: ProgramFlow, read: Step, empty: set[int], cause: Event) -> Finding:
    name, events = spoken(empty), [Event(read, f"{spoken(empty)} is read here"), cause]
    callee = flow.callee(read) if empty.isdisjoint(read.needs) else None
    if callee and (inner := callee.needs.get(min(empty))) and inner is not callee.entry:
        events.append(Event(inner, f"{{0}} reads {name}"))
    if not empty <= FLAG_PLACES:
        message = f"{{0}} needs {name}, which holds nothing here"
        return Finding(Code.EMPTY_INPUT, message, tuple(events), f"load {name} first")
    help = _flag_help(events[-1].at if len(events) > 2 else read)
    return Finding(Code.UNSET_FLAG, f"{{0}} reads {name}, which nothing has set", (*events,), help)


def _flag_help(read: object) -> str:
    assert isinstance(read, Step)
    if not read.op.condition:
        return "clear the carry first, with `or a`"
    before = read.previous
    if before and before.op.action is Action.MOVE and len(before.op.writes) == 2:
        high, low = (NAMES[place] for place in before.op.targets)
        return f"`{before.op.instruction}` sets no flags: test it with `ld a, {high} : or {low}`"
    if before and before.op.instruction.mnemonic == "ld":
        return "`ld` sets no flags: test the value, with `or a` or `cp`"
    return "set it first, with `cp` or the like"


def _fresh_starts(flow: ProgramFlow) -> Iterator[Finding]:
    """Nothing is in the registers at power-on, or when a scene or a script starts, but its ix."""
    for entry, trick in flow.fresh_entries.items():
        routine = flow.routines[entry]
        empty: dict[Step, set[int]] = {}
        for place, read in routine.needs.items():
            is_given = place in _IX and trick is Trick.STARTS_SCRIPT
            if not is_given and not routine.contract:
                empty.setdefault(read, set()).add(place)
        for read, wanted in empty.items():
            yield _empty(flow, read, wanted, Event(entry, "the registers hold nothing"))


def _stale_zero(flow: ProgramFlow, jump: Step) -> Finding | None:
    """A test of z straight after a load or a wide decrement, where z cannot be what is meant."""
    before = jump.previous
    if not before or jump.is_join or before.op.flow is not Flow.NEXT or _ZERO in before.op.writes:
        return None
    if before.op.action is Action.MOVE and jump.op.condition == "nz" and jump.target:
        loop = [*takewhile(lambda step: _ZERO not in step.op.writes, straight_before(jump))]
        if jump.target not in loop or any(each.op.flow is not Flow.NEXT for each in loop):
            return None
        cause = Event(jump.target, "nothing changes z in the loop that starts")
    elif A in before.op.writes and before.op.reads_memory:
        found = setters(flow, jump, _ZERO)
        if len(found) != 1 or not found[0] or found[0].op.action is not Action.LOAD_NUMBER:
            return None
        cause = Event(found[0], "z is always set")
    else:
        return None
    events = Event(jump, "z is read here"), cause
    return Finding(Code.UNSET_FLAG, "{0} reads z, which nothing has set", events, _flag_help(jump))
