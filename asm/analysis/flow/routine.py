"""What is known of one routine: its effect on a caller, and what was seen inside it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from asm.analysis.contracts import Contract, Trick
from asm.analysis.flow.step import Step
from asm.analysis.flow.values import ENTRY, UNSURE, Kind, Provenance, Value, left_as

_MISLEADING = (Trick.PAUSES, Trick.SKIPS_JUMP, Trick.FAR_CALL)
_STARTS = (Trick.STARTS, Trick.STARTS_SCRIPT)


class Change(NamedTuple):
    """What a call leaves in one place: the union of three things."""

    place: int
    kind: Kind | None  # a new RESULT or SCRATCH
    fixed: Value
    entries: tuple[Provenance, ...]  # what the caller had in other places, or in this one

    @property
    def may_keep(self) -> bool:
        return self.place in [origin.number for origin in self.entries]


# By place: it is kept, unless by code that could not be followed. Most opaque routines have these.
BLURS = [Change(place, None, UNSURE, (*each,)) for place, each in enumerate(ENTRY)]


class Effect(NamedTuple):
    """A routine's inputs and changes, sorted so that each call of it is quick to apply."""

    needed: list[int]
    perhaps_read: list[int]
    constants: list[tuple[int, Value]]  # by place
    blurred: list[int]  # the places whose change is one of BLURS
    made: list[tuple[Kind, int, list[int]]]  # a new value's kind and number, and where it is left
    mixed: list[Change]  # the other changes
    starts: list[Trick]
    requires_bank: bool


class PointerUse(NamedTuple):
    """Memory is read, or code is run, through a pointer."""

    step: Step
    pointer: Provenance  # of its high byte
    bank: Value
    runs: bool = False  # it is code
    starts: Trick | None = None  # how, if it starts afresh

    def order(self) -> tuple[object, ...]:
        return self.step.bus, self.pointer.order(), self.runs, self.starts or ""


class Surplus(NamedTuple):
    """A word is still on the stack at a return, a pause, or the same push again."""

    push: Step
    step: Step


@dataclass(eq=False, repr=False)
class Routine:
    """The code from an entry to every return that it can reach."""

    entry: Step
    contract: Contract | None
    tricks: frozenset[Trick] = field(init=False)  # its contract's

    # For its callers.
    returns: bool = False
    changes: dict[int, Change] = field(default_factory=dict)  # by place
    changed: frozenset[int] = frozenset()  # on some path, for certain
    needs: dict[int, Step] = field(default_factory=dict)  # inputs, and where each is read
    may_read: set[int] = field(default_factory=set)
    passed_on: set[int] = field(default_factory=set)  # to code that could not be followed
    pointer_inputs: set[PointerUse] = field(default_factory=set)  # each as if at its entry
    stack_change: int | None = 0  # in words; None if it is not known
    takes_return: bool = False  # it reads or changes its return address
    jumps_unseen: bool = False  # it may end in code that could not be followed
    is_opaque: bool = False  # some of it could not be followed
    pauses: bool = False  # a call to it is a pause

    # For the findings.
    steps: list[Step] = field(default_factory=list)  # as they were walked, with repeats
    reads: dict[tuple[Step, int], Value] = field(default_factory=dict)
    exits: dict[Step, list[Value]] = field(default_factory=dict)
    unread: set[int] = field(default_factory=set)  # inputs that its contract lists in vain
    unlisted: dict[int, Step] = field(default_factory=dict)  # inputs that its contract leaves out
    surplus: list[Surplus] = field(default_factory=list)
    overdrawn: list[tuple[Step, Step]] = field(default_factory=list)  # a pop, and the return
    endless_calls: list[Step] = field(default_factory=list)  # of itself, which never come back
    pauses_at: dict[Step, Step | None] = field(default_factory=dict)  # with the last push, if any
    calls_pausing: dict[Step, Routine] = field(default_factory=dict)
    dead_ends: set[Step] = field(default_factory=set)  # what follows is not code
    pointer_uses: set[PointerUse] = field(default_factory=set)
    # The bank that is switched in at each step that names a banked label, and at each call.
    banks: dict[Step, Value] = field(default_factory=dict)
    callees: dict[tuple[Step, Step], Value] = field(default_factory=dict)  # by site and entry
    callback_banks: set[Value] = field(default_factory=set)  # at its computed jumps
    noted_banks: set[Value] = field(default_factory=set)  # where it reads the bank's port
    switches: bool = False

    # For the next build, which keeps this while its steps and these are the same.
    consulted: dict[Step, Routine | None] = field(default_factory=dict)  # in the order of asking
    order: list[Step] = field(default_factory=list)  # its blocks by address, as a walk takes them

    def __post_init__(self) -> None:
        self.tricks = self.contract.tricks if self.contract else frozenset()

    def outside(self) -> tuple[object, ...]:
        """All that the walk of a caller learns of it."""
        return (
            *(self.contract, self.returns, self.changes, self.needs.keys(), self.may_read),
            *(self.passed_on, self.pointer_inputs, self.stack_change, self.takes_return),
            *(self.jumps_unseen, self.is_opaque, self.pauses, [*self.pauses_at]),
        )

    @cached_property
    def effect(self) -> Effect:
        constants, blurred, mixed = [], [], []
        made: dict[tuple[Kind, int], list[int]] = {}
        for change in self.changes.values():
            place, kind, fixed, entries = change
            if change is BLURS[place]:
                blurred.append(place)
            elif entries or (kind and fixed):
                mixed.append(change)
            elif kind:
                made.setdefault((kind, left_as(place)), []).append(place)
            else:
                constants.append((place, fixed))
        return Effect(
            [place for place in sorted(self.may_read) if place in self.needs],
            [place for place in self.may_read if place not in self.needs],
            constants,
            blurred,
            [(kind, number, where) for (kind, number), where in made.items()],
            mixed,
            [trick for trick in _STARTS if trick in self.tricks],
            Trick.REQUIRES_BANK in self.tricks,
        )

    @cached_property
    def handed_back(self) -> set[int]:
        """The places whose values it may leave in other places."""
        changes = self.changes.values()
        return {each.number for c in changes for each in c.entries if each.number != c.place}

    @property
    def is_trick(self) -> bool:
        """Whether its contract stands in for its code, which would mislead."""
        return not self.tricks.isdisjoint(_MISLEADING)

    @property
    def has_inline_data(self) -> bool:
        """Whether data after a call to it may be its argument."""
        return self.has(Trick.FAR_CALL) or (self.takes_return and not self.is_trick)

    def has(self, trick: Trick) -> bool:
        return trick in self.tricks
