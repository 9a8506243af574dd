"""Checks on a running cart, for mistakes that cannot be known before it runs."""

import mmap
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from asm.diagnostics import Diagnostic
from cart.cart import Cart
from cart.hardware import NAMES
from console.board.backtrace import diagnostic_in
from console.board.coverage import Coverage
from console.core._koma import ffi, lib
from console.debug.checks.faults import Fault, FaultReader
from console.debug.checks.marks import mark_cart
from console.machine import CartAssertion, Machine

__all__ = ["CartFault", "Checks", "Fault"]


class CartFault(CartAssertion):
    """A check has failed. The machine has run on to the end of that frame."""

    def __init__(self, cart: Cart, fault: Fault) -> None:
        super().__init__(_diagnostic(cart, fault))
        self.fault = fault


def _diagnostic(cart: Cart, fault: Fault) -> Diagnostic:
    message = f"{fault.message}, in frame {fault.frame}"
    return diagnostic_in(cart, message, [fault.pc, *fault.callers], fault.code)


class Checks:
    """For one cart, and one machine at a time.

    A broken contract may be no more than a stale comment. With `warn`, an attached machine reports
    it there, once for each routine, and runs on.
    """

    def __init__(self, cart: Cart, warn: Callable[[Diagnostic], None] | None = None) -> None:
        self.cart, self._warn = cart, warn
        # Mapped, so that the pages that nothing touches cost no memory.
        arrays = {name: mmap.mmap(-1, NAMES["BUS_SIZE"]) for name in ("bytes", "banks", "keeps")}
        self._buffers = {name: ffi.from_buffer("uint8_t[]", each) for name, each in arrays.items()}
        self.raw: Any = ffi.new("struct checks *", self._buffers)
        mark_cart(cart, self.raw, *arrays.values())
        self._reader = FaultReader(cart)

    def attach(self, machine: Machine, coverage: Coverage | None = None) -> None:
        """From now on its `run_frames` raises CartFault, and adds to `coverage`."""
        record = coverage.record if coverage else ffi.NULL
        expected: tuple[int, int] | None = None

        def run(core: Any, *arguments: int) -> int:
            nonlocal expected
            if expected != (machine.frame, machine.t_state):  # a state has been loaded
                self.forget()
            stop = int(lib.checks_run(self.raw, record, core, *arguments))
            expected = machine.frame, machine.t_state
            if self.raw.fault_count and (faults := self._warn_of_contracts(self.take_faults())):
                length = lib.koma_take_printed(core)
                machine.add_output(ffi.buffer(lib.koma_printed(core), length)[:])
                raise CartFault(self.cart, faults[0])
            return stop

        machine.runner = run

    def _warn_of_contracts(self, faults: list[Fault]) -> list[Fault]:
        """Returns the other faults."""
        if not self._warn:
            return faults
        for fault in faults:
            if fault.code == "broken-contract" and self.raw.keeps[fault.address]:
                self.raw.keeps[fault.address] = 0
                self._warn(replace(_diagnostic(self.cart, fault), severity="warning"))
        return [fault for fault in faults if fault.code != "broken-contract"]

    def forget(self) -> None:
        """The calls that it has seen, before running from another state."""
        self.raw.depth = self.raw.stack_came_near = self.raw.fault_count = 0

    def take_faults(self) -> list[Fault]:
        """The first few since it was last asked, in order."""
        count, self.raw.fault_count = self.raw.fault_count, 0
        return [fault for raw in self.raw.faults[0:count] if (fault := self._reader.read(raw))]
