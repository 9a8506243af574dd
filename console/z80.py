"""The console's CPU on its own, wired to 64 KiB of RAM and to port handlers written in Python."""

import operator
from collections.abc import Callable
from functools import cache
from typing import Any

from console.core._koma import ffi, lib

_SLICE_T_STATES = 1 << 26  # Ctrl-C is seen between slices
_z80_run = lib.z80_run


class _Register:
    """Some bits of a field of struct z80: by default the field of the same name."""

    def __init__(self, largest: int, field: str = "", shift: int = 0) -> None:
        self.largest, self.field, self.shift = largest, field, shift
        self.mask = (1 << largest.bit_length()) - 1

    def __set_name__(self, owner: type, name: str) -> None:
        self.name, self.field = name, self.field or name

    def __get__(self, registers: "Registers", owner: type | None = None) -> int:
        value: int = getattr(registers._state, self.field) >> self.shift & self.mask
        return bool(value) if self.largest == 1 else value

    def __set__(self, registers: "Registers", value: int) -> None:
        value = operator.index(value)
        if not 0 <= value <= self.largest:
            raise ValueError(f"{self.name} holds 0 to {self.largest}, not {value}")
        others = getattr(registers._state, self.field) & ~(self.mask << self.shift)
        setattr(registers._state, self.field, others | value << self.shift)


def _halves(pair: str) -> tuple[_Register, _Register]:
    return _Register(0xFF, pair, 8), _Register(0xFF, pair)


class Registers:
    """A live view of a CPU's registers, to read and write. cpu.h describes the hidden ones."""

    __slots__ = ("_state",)

    a, f = _halves("af")
    b, c = _halves("bc")
    d, e = _halves("de")
    h, l = _halves("hl")  # noqa: E741
    ixh, ixl = _halves("ix")
    iyh, iyl = _halves("iy")
    af, bc, de, hl, af_, bc_, de_, hl_ = (_Register(0xFFFF) for _ in range(8))
    ix, iy, sp, pc, wz = (_Register(0xFFFF) for _ in range(5))
    i, r, q = (_Register(0xFF) for _ in range(3))
    im = _Register(2)
    iff1, iff2, halted, after_ei, after_ld_ir = (_Register(1) for _ in range(5))

    def __init__(self, state: Any) -> None:
        """`state` is a struct z80, or a pointer to one."""
        self._state = state

    def __repr__(self) -> str:
        pairs = ("pc", "sp", "af", "bc", "de", "hl", "ix", "iy")
        values = " ".join(f"{name}={getattr(self, name):04X}" for name in pairs)
        return f"<{type(self).__name__} {values}>"


REGISTER_NAMES = tuple(name for name, value in vars(Registers).items() if type(value) is _Register)


class Z80(Registers):
    """A Z80 on flat RAM.

    `on_in(port)` and `on_out(port, value)` get the whole 16-bit port address. They may read and
    write registers and memory, request an interrupt, or call `stop()`. An exception from one
    ends the run after that instruction, and is raised from `run` or `step`.
    """

    __slots__ = ("_bus", "_error", "_handle", "_memory", "_ram", "on_in", "on_out")

    def __init__(
        self,
        on_in: Callable[[int], int] | None = None,
        on_out: Callable[[int, int], object] | None = None,
    ) -> None:
        super().__init__(ffi.new("struct z80 *"))
        self.on_in, self.on_out = on_in, on_out
        self._error: BaseException | None = None
        self._memory = bytearray(0x10000)
        self._ram = ffi.from_buffer("uint8_t[]", self._memory)  # also forbids resizing it
        self._handle = ffi.new_handle(self)
        pages = [self._ram + start for start in range(0, 0x10000, 0x2000)]
        handlers = {**_port_handlers(), "context": self._handle}
        self._bus = ffi.new("struct z80_bus *", {"read": pages, "write": pages, **handlers})
        self._bus.shares_registers = 1
        self.reset()

    @property
    def memory(self) -> bytearray:
        return self._memory

    def reset(self) -> None:
        """Put the registers as they are at power-on. Memory stays."""
        lib.z80_reset(self._state)

    def step(self) -> int:
        """Run one instruction, or take one interrupt. Returns its T-states."""
        t_states: int = _z80_run(self._state, self._bus, 1)
        if self._error:
            self._raise()
        return t_states

    def run(self, t_states: int) -> int:
        """Run whole instructions until at least `t_states` have passed. Returns how many have."""
        ran = 0
        while ran < t_states:
            ran += _z80_run(self._state, self._bus, min(t_states - ran, _SLICE_T_STATES))
            if self._error:
                self._raise()
            if self._bus.stop:
                break
        return ran

    def stop(self) -> None:
        """From a port handler: end the run after this instruction."""
        self._bus.stop = 1

    def interrupt(self, data: int = 0xFF) -> None:
        """Hold the interrupt line until the CPU takes it, with `data` on the data bus."""
        self._state.irq_data = data
        self._state.irq = 1

    def nmi(self) -> None:
        self._state.nmi = 1

    def _raise(self) -> None:
        error, self._error = self._error, None
        assert error
        raise error

    def _fail(self, error: BaseException) -> None:
        self._error = error
        self.stop()


def _port_in(bus: Any, port: int) -> int:
    cpu: Z80 = ffi.from_handle(bus.context)
    try:
        return operator.index(cpu.on_in(port)) & 0xFF if cpu.on_in else 0xFF
    except BaseException as error:
        cpu._fail(error)
        return 0xFF


def _port_out(bus: Any, port: int, value: int) -> None:
    cpu: Z80 = ffi.from_handle(bus.context)
    try:
        if cpu.on_out:
            cpu.on_out(port, value)
    except BaseException as error:
        cpu._fail(error)


@cache
def _port_handlers() -> dict[str, Any]:
    """Made at first use: a hardened Python on macOS refuses callbacks, and a Machine needs none."""
    return {
        "in": ffi.callback("uint8_t(struct z80_bus *, uint16_t)", _port_in),
        "out": ffi.callback("void(struct z80_bus *, uint16_t, uint8_t)", _port_out),
    }
