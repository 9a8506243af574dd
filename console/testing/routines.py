"""Z80 test routines: assembling a file of them, and calling each on a fresh machine."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from asm.debuginfo import DebugInfo
from asm.diagnostics import Failure, Location, failure
from cart.build.builder import Recipe
from cart.hardware import NAMES
from console.board.backtrace import source_at
from console.debug.checks import CartFault
from console.machine import CartAssertion, Machine
from console.testing.outcome import Outcome, stopped_at, within

FRAME_T_STATES = NAMES["FRAME_T_STATES"]
DEFAULT_T_STATES = 10 * NAMES["FRAMES_PER_SECOND"] * FRAME_T_STATES
OUT_T_STATES, OUT_BYTES = 11, 2
HARNESS = "<tests>"

# `_explain` reads what was found and what was expected from where these leave them.
MACROS = """
    include "koma.inc"

    macro expect_byte found?, wanted?
    push af
    ld a, found?
    cp +(wanted?)
    jr z, $ + 4
    out (PORT_FAIL), a
    pop af
    endm

    macro expect_hl_is wanted?
    push af
    push de
    ld de, +(wanted?)
    or a
    sbc hl, de
    add hl, de
    jr z, $ + 4
    out (PORT_FAIL), a
    pop de
    pop af
    endm

    macro expect_pair pair?, wanted?
    push hl
    push pair?
    pop hl
    expect_hl_is wanted?
    pop hl
    endm

    macro expect_word address?, wanted?
    push hl
    ld hl, (address?)
    expect_hl_is wanted?
    pop hl
    endm

    macro expect_flag condition?
    jp condition?, $ + 5
    out (PORT_FAIL), a
    endm

    section home
koma_test_return:
    out (PORT_FAIL), a
"""
END = """koma_test_end:
    out (PORT_FAIL), a
"""


def run_routines(
    new_machine: Callable[[], Machine], project: Recipe, path: Path, word: str, limit_t_states: int
) -> Iterator[Outcome]:
    """The tests of one file whose names hold `word`."""
    folder, cart = project.manifest.folder, new_machine().cart
    assert cart.debug
    tests = _tests(cart.debug, folder, path)
    if not tests:
        help = "start a routine's label with test_, or end a file of helpers in .inc"
        raise failure("this file has no tests", Location(str(path)), help=help)
    for name in tests:
        if word in name.lower():
            machine = new_machine()
            try:
                if "before_each" in cart.debug.bus_addresses:
                    _call(machine, folder, "before_each", limit_t_states)
                t_states = _call(machine, folder, name, limit_t_states)
                yield Outcome(path, name, f"{t_states:,} T-states")
            except Failure as error:
                yield Outcome(path, name, error=error, output=machine.output)


def routines_recipe(project: Recipe, with_main: bool, path: Path) -> Recipe:
    folder = project.manifest.folder

    def include(file: Path) -> str:
        name = Path(os.path.relpath(file, folder)).as_posix()
        if '"' in name or not name.isprintable():
            raise failure("the assembler cannot include a file of this name", Location(str(file)))
        return f'    include "{name}"\n'

    game = include(project.manifest.main(project.sandbox())) if with_main else ""
    source = f"{game}{MACROS}    section home\n{include(path)}{END}"
    generated = {HARNESS: source.encode()}
    defines = {**project.defines, "TESTING": "1"}
    return replace(project, generated=generated, main=folder / HARNESS, defines=defines)


def _tests(debug: DebugInfo, folder: Path, path: Path) -> list[str]:
    """Labels on code beside the test file: the game may have a `test_collision` of its own."""
    found = []
    for name, address in debug.bus_addresses.items():
        scope, _, last = name.rpartition(".")
        if last.lower().startswith("test_") and scope not in debug.bus_addresses:
            source = debug.location(address)
            if source and source.span.t_states:
                file, line, _ = source.chain[-1]
                if path.parent.resolve() in (folder / file).resolve().parents:
                    found.append((file, line, name))
    return [name for _, _, name in sorted(found)]


def _call(machine: Machine, folder: Path, label: str, limit_t_states: int) -> int:
    """Run a routine until it returns, and give the T-states that it took."""
    cpu, trap = machine.cpu, machine.symbols["koma_test_return"]

    def clock() -> int:
        return machine.frame * FRAME_T_STATES + machine.t_state

    if machine.exit_code is not None:
        raise failure(f"before_each exited, so {label} never ran")
    if bank := machine.bus_address(label) // NAMES["BANK_SIZE"]:
        machine.bank = bank
    cpu.pc, cpu.sp = machine.symbols[label], 0xFFFE
    machine.memory[0xFFFE:] = trap.to_bytes(2, "little")
    start = clock()
    try:
        machine.run_frames(limit_t_states // FRAME_T_STATES + 2)
    except CartFault as error:
        raise within(folder, error) from None
    except CartAssertion as error:
        if cpu.pc == machine.symbols["koma_test_end"] + OUT_BYTES:
            message = f"{label} ran off the end of its file: finish it with ret"
            raise stopped_at(machine, folder, message, machine.symbols[label]) from None
        if cpu.pc != trap + OUT_BYTES:
            raise _explain(machine, folder, error) from None
        if cpu.sp:  # it wandered into the trap
            message = f"{label} lost its way back: match each push with a pop"
            raise stopped_at(machine, folder, message, machine.symbols[label]) from None
        start += OUT_T_STATES
    if machine.exit_code:
        message = f"exited with code {machine.exit_code}"
        raise stopped_at(machine, folder, message, cpu.pc - OUT_BYTES)
    if clock() - start > limit_t_states:
        message = f"{label} did not return within {limit_t_states:,} T-states"
        if cpu.pc == trap + OUT_BYTES:
            raise stopped_at(machine, folder, message, machine.symbols[label])
        if cpu.halted and not cpu.iff1:
            message += ": it halted with interrupts off"
        elif cpu.halted:
            message += ": it still waits for frames, and only a replay can press a button"
        raise stopped_at(machine, folder, message, cpu.pc - cpu.halted)
    return clock() - start


def _explain(machine: Machine, folder: Path, error: CartAssertion) -> Failure:
    cpu = machine.cpu
    address = (cpu.pc - OUT_BYTES) & 0xFFFF
    source = source_at(machine, address)
    match source.chain[0].macro if source else "":
        case "expect_byte":
            message = f"found {_number(cpu.a, 8)}, not {_number(machine.memory[address - 3], 8)}"
        case "expect_hl_is":
            message = f"found {_number(cpu.hl, 16)}, not {_number(cpu.de, 16)}"
        case "expect_flag":
            flags = (("z", "nz", 6), ("c", "nc", 0), ("m", "p", 7), ("pe", "po", 2))
            found = (on if cpu.f >> bit & 1 else off for on, off, bit in flags)
            message = f"found the flags {', '.join(found)}"
        case _:
            return within(folder, error)
    return stopped_at(machine, folder, message, address)


def _number(value: int, bits: int) -> str:
    signed = f" or {value - (1 << bits)}" if value >> (bits - 1) else ""
    return f"{value}{signed} (${value:0{bits // 4}x})"
