"""Which banks may be switched in at each place, over all the ways of getting there."""

from collections import defaultdict
from typing import TypeAlias

from asm.analysis.flow.places import BANK
from asm.analysis.flow.routine import Routine
from asm.analysis.flow.routines import ProgramFlow
from asm.analysis.flow.step import Step
from asm.analysis.flow.values import CALLBACK, EARLIER, ENTRY, Kind, Value

Banks: TypeAlias = frozenset[int]
Calls: TypeAlias = dict[Value, dict[Step, None]]  # a routine's callees, by the bank at the call
ANY = -1  # among Banks: one that cannot be told
_SHARED = EARLIER | CALLBACK  # each stands for one set of banks in the whole program


class BankFlow:
    """Sets of banks only grow, from the bank of power-on, until nothing changes."""

    def __init__(self, flow: ProgramFlow) -> None:
        assert flow.memory_map
        self._flow = flow
        first = frozenset((flow.memory_map.first_bank,))
        self.at_entry: dict[Routine, Banks] = {}  # none for a routine that cannot be reached
        self._noted = first  # read from the port, and so perhaps restored later
        self._at_pointers = first  # at calls through a pointer
        self._after_pointers: Banks = frozenset()
        self._by_pointer = [
            routine
            for entry, routine in flow.routines.items()
            if entry is not flow.reset and flow.has_unseen_callers(entry) and not routine.is_trick
        ]
        self._waiting: dict[Routine, None] = {}
        self._unsettled: dict[Routine, None] = {}  # those that have a bank in _SHARED
        self._calls: dict[Routine, Calls] = {}
        self._passed: dict[tuple[Routine, Value], Banks] = {}  # to those calls, last time
        if flow.reset:
            self._enter(flow.routines[flow.reset], first)
        known = None
        while known != (known := (self._noted, self._at_pointers, self._after_pointers)):
            self._waiting |= self._unsettled
            by_pointer = self._at_pointers | self._after_pointers
            for routine in self._by_pointer:
                self._enter(routine, by_pointer)
            while self._waiting:
                self._visit(self._waiting.popitem()[0])
            for routine in self._by_pointer:
                if change := routine.changes.get(BANK):
                    left = self.banks(routine, change.fixed - EARLIER - CALLBACK)
                    self._after_pointers |= left - {routine.entry.bank}

    def banks(self, routine: Routine, value: Value) -> Banks:
        """What a value of a routine's bank may stand for."""
        if value is ENTRY[BANK]:
            return self.at_entry.get(routine, frozenset())
        found: set[int] = set()
        for origin in value:
            if origin in ENTRY[BANK]:
                found |= self.at_entry.get(routine, frozenset())
            elif origin in _SHARED:
                found |= self._noted if origin in EARLIER else self._after_pointers
                self._unsettled[routine] = None
            else:
                found.add(origin.number if origin.kind is Kind.NUMBER else ANY)
        return frozenset(found)

    def _enter(self, routine: Routine, banks: Banks) -> None:
        old = self.at_entry.get(routine)
        if routine.entry.bank:
            banks = old or frozenset((routine.entry.bank,))
        if banks and not (old and banks <= old):
            self.at_entry[routine] = old | banks if old else banks
            self._waiting[routine] = None

    def _visit(self, routine: Routine) -> None:
        if routine not in self._calls:
            self._calls[routine] = self._calls_of(routine)
        for value, callees in self._calls[routine].items():
            banks = self.banks(routine, value)
            if self._passed.get((routine, value)) != banks:
                self._passed[routine, value] = banks
                for entry in callees:
                    self._call(entry, banks)
        for value in routine.noted_banks:
            self._noted |= self.banks(routine, value)
        for value in routine.callback_banks:
            self._at_pointers |= self.banks(routine, value)

    def _calls_of(self, routine: Routine) -> Calls:
        calls: Calls = defaultdict(dict)
        for (_, entry), value in routine.callees.items():
            calls[value][entry] = None
        for use in routine.pointer_uses:
            if use.starts and (started := self._flow.started_by(use)):
                calls[use.bank][started] = None
        return calls

    def _call(self, entry: Step, banks: Banks) -> None:
        callee = self._flow.routines.get(entry)
        if callee and (not entry.bank or entry.bank in banks or ANY in banks):
            self._enter(callee, banks)
