"""Abstract values: a register holds the set of origins that what is in it may have."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple, TypeAlias

from asm.analysis.flow.places import FLAG_PLACES, NAMES, PLACES, RETURN
from asm.analysis.flow.step import Step

MAX_ORIGINS = 24
ANY_FLAG = -1  # a flag never moves to another, so all those that a call leaves share one value


class Kind(IntEnum):
    MADE = auto()  # by an instruction, which `step` is if it lies in a macro
    NUMBER = auto()  # `number`, likewise
    LABEL = auto()  # the address that `step` loads
    ENTRY = auto()  # what place `number` held when the routine began
    RAISED = auto()  # the same, after an addition
    LOWERED = auto()  # the same, after a subtraction
    RESULT = auto()  # left in place `number`, or in ANY_FLAG, by the call at `step`
    SCRATCH = auto()  # the same, where a contract says that it means nothing
    UNSURE = auto()  # left by code that could not be followed
    EARLIER = auto()  # a bank that was switched in at some time before
    CALLBACK = auto()  # any bank that a routine called through a pointer may leave


class Provenance(NamedTuple):
    kind: Kind
    number: int
    step: Step | None
    is_entry: bool  # its kind is ENTRY, RAISED or LOWERED

    def held_in(self, read: int) -> int:
        """The place in which a call left it, given one in which it is read."""
        return PLACES[NAMES[read].rstrip("'")] if self.number == ANY_FLAG else self.number

    def order(self) -> tuple[int, ...]:
        """A set's own order varies from run to run, and findings must not."""
        return self.step.bus if self.step else -1, self.kind, self.number


Value: TypeAlias = frozenset[Provenance]
new = tuple.__new__  # twice as quick as calling a NamedTuple's class


def only(kind: Kind, number: int = 0, step: Step | None = None) -> Value:
    """Not for what was there at entry."""
    return frozenset((new(Provenance, (kind, number, step, False)),))


NOTHING: Value = frozenset()
MADE, UNSURE = only(Kind.MADE), only(Kind.UNSURE)
EARLIER, CALLBACK = only(Kind.EARLIER), only(Kind.CALLBACK)
NUMBERS = [only(Kind.NUMBER, number) for number in range(256)]
ENTRY, RAISED, LOWERED = (
    [frozenset({Provenance(kind, place, None, True)}) for place in range(len(NAMES))]
    for kind in (Kind.ENTRY, Kind.RAISED, Kind.LOWERED)
)
FROM_ENTRY = NOTHING.union(*ENTRY, *RAISED, *LOWERED)
# Looking a member up in an enum takes as long as calling a function, so hot loops use these.
RESULT, SCRATCH, LABEL = Kind.RESULT, Kind.SCRATCH, Kind.LABEL


def left_as(place: int) -> int:
    """The number of what a call leaves in a place."""
    return ANY_FLAG if place in FLAG_PLACES else place


def joined(one: Value, other: Value) -> Value:
    if one is other or other <= one or (one >= UNSURE and len(one) > MAX_ORIGINS):
        return one
    both = one | other
    return both | UNSURE if len(both) > MAX_ORIGINS else both


def all_joined(one: Iterable[Value], other: Iterable[Value]) -> list[Value]:
    return [a if a is b else joined(a, b) for a, b in zip(one, other, strict=True)]


def moved(value: Value, direction: int) -> Value:
    """After an increment (1), a decrement (-1), or an addition that may be either (0).

    A pointer is still in its bank. A value that is both raised and lowered may be as it was.
    """
    if value is MADE:
        return value
    result = NOTHING
    for origin in value:
        if origin.is_entry:
            if origin.kind is not Kind.ENTRY:
                result |= {origin} if direction else RAISED[origin.number] | LOWERED[origin.number]
            result |= (LOWERED if direction < 0 else RAISED)[origin.number]
        elif origin.kind is LABEL:
            result |= MADE | {origin}
        else:
            result |= UNSURE if origin in UNSURE else MADE
    return MADE if result == MADE else result


def number_in(value: Value) -> int | None:
    """The one number that a value can be."""
    numbers = {origin.number if origin.kind is Kind.NUMBER else None for origin in value}
    return numbers.pop() if len(numbers) == 1 else None


def is_kept(value: Value, place: int) -> bool:
    """Whether a place may well hold what it did at entry, as far as can be told."""
    if value is ENTRY[place]:
        return True
    if len(value) == 1:
        return value in (ENTRY[place], UNSURE)
    rest = value - ENTRY[place] - UNSURE
    return not rest or rest == RAISED[place] | LOWERED[place]


class Word(NamedTuple):
    """One word on the stack."""

    push: Step | None  # None for those that were there at entry
    halves: tuple[Value, ...]  # high and low, or for af, a and each flag

    def joined(self, other: Word) -> Word:
        if self.halves == other.halves:
            return self
        if len(self.halves) != len(other.halves):
            return Word(self.push, (joined(self.halves[0], other.halves[0]), UNSURE))
        return Word(self.push, tuple(map(joined, self.halves, other.halves)))


Stack: TypeAlias = tuple[Word, ...]

UNSURE_WORD = Word(None, (UNSURE, UNSURE))
RETURN_WORD = Word(None, (ENTRY[RETURN], ENTRY[RETURN]))
ENTRY_STACK: Stack = (*[UNSURE_WORD] * 6, RETURN_WORD)  # a few of the caller's words are followed
UNSURE_STACK: Stack = (UNSURE_WORD,) * len(ENTRY_STACK)


def depth(stack: Stack) -> int:
    """How many more words there are than at entry."""
    return len(stack) - len(ENTRY_STACK)
