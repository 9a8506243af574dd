"""The table's reads, writes and flow, against what the CPU does from random states."""

import random

import pytest

from asm.z80.decoder import decode_at
from asm.z80.effects import FLAGS, effects_of
from asm.z80.instructions import INSTRUCTIONS, Flow
from console.z80 import Z80

START, TRIALS = 0x1234, 3
MOST_TRIALS = 3000  # to see every listed read and write at work
BITS = {  # a place's register, and its bits there
    **{name: (name, 0xFF) for name in ("a", *"bcdehl", "ixh", "ixl", "iyh", "iyl", "i", "r")},
    **{flag: ("f", 1 << bit) for flag, bit in FLAGS.items()},
    **{f"{flag}'": ("af_", 1 << bit) for flag, bit in FLAGS.items()},
    **{f"{pair[0]}'": (f"{pair}_", 0xFF00) for pair in ("af", "bc", "de", "hl")},
    **{f"{pair[1]}'": (f"{pair}_", 0xFF) for pair in ("bc", "de", "hl")},
    "sp": ("sp", 0xFFFF),
}
REGISTERS = ("af", "bc", "de", "hl", "ix", "iy", "sp", "af_", "bc_", "de_", "hl_")
EDGES = (0, 1, 0x0F, 0x7F, 0x80, 0xFF)


class Bench:
    """Runs one instruction from a given state."""

    def __init__(self):
        self.dice = random.Random(80)
        self.memories = [self.dice.randbytes(0x10000) for _ in range(2)]
        self.cpu = Z80(self.port_in, lambda *out: self.ports.append(out))

    def port_in(self, port):
        self.ports.append(port)
        return self.state["port"]

    def byte(self):
        return self.dice.choice(EDGES) if self.dice.random() < 0.3 else self.dice.getrandbits(8)

    def random_state(self, instruction):
        code = []
        for part in instruction.encoding:
            code += [part] if isinstance(part, int) else [self.byte() for _ in part]
        state = {name: self.byte() << 8 | self.byte() for name in REGISTERS}
        others = {"i": self.byte(), "r": self.byte(), "port": self.byte(), "memory": 0}
        return {**state, **others, "code": bytes(code), "flips": ()}

    def changed(self, state, places):
        """The same state, but for some places."""
        flips = [(BITS[p][0], self.bits_of(BITS[p][1])) for p in sorted(places) if p in BITS]
        port = state["port"] ^ ("port" in places) * self.bits_of(0xFF)
        return {**state, "flips": flips, "memory": int("memory" in places), "port": port}

    def bits_of(self, mask):
        return self.dice.getrandbits(16) & mask or mask

    def places(self):
        return {place: getattr(self.cpu, name) & mask for place, (name, mask) in BITS.items()}

    def run(self, state, writes):
        """The places that changed, and everything that the instruction produced."""
        cpu, self.state, self.ports = self.cpu, state, []
        cpu.reset()
        for name in (*REGISTERS, "i", "r"):
            setattr(cpu, name, state[name])
        for name, bits in state["flips"]:
            setattr(cpu, name, getattr(cpu, name) ^ bits)
        cpu.pc = START
        cpu.memory[:] = self.memories[state["memory"]]
        cpu.memory[START : START + len(state["code"])] = state["code"]
        memory, before = bytes(cpu.memory), self.places()
        cpu.step()
        after = self.places()
        changed = {place for place in after if after[place] != before[place] and place != "r"}
        changed |= {"memory"} if cpu.memory != memory else set()
        changed |= {"port"} if any(type(each) is tuple for each in self.ports) else set()
        stored = cpu.memory != memory and not state["memory"] and hash(bytes(cpu.memory))
        return changed, ([after.get(place) for place in writes], cpu.pc, self.ports), stored


@pytest.fixture
def bench():
    return Bench()


def test_no_instruction_reads_or_writes_more_than_the_table_says(bench):
    for instruction in INSTRUCTIONS:
        reads, writes, _ = effects_of(instruction)
        unread = {*BITS, "port"} - reads
        for _ in range(TRIALS):
            state = bench.random_state(instruction)
            changed, *results = bench.run(state, writes)
            assert changed <= writes, instruction
            assert list(bench.run(bench.changed(state, unread), writes)[1:]) == results, instruction
        if "memory" not in reads:
            assert bench.run(bench.changed(state, {"memory"}), writes)[1] == results[0], instruction


def _one_of_each_kind():
    """The numbers and registers that an opcode's fields select share a line of the table."""
    kinds = {}
    for each in INSTRUCTIONS:
        if each.canonical and not (each.mnemonic == "ld" and len(set(each.operands)) == 1):
            shape = [len(o) if o in "bcdehl" or o.isdigit() else o for o in each.operands]
            kinds[each.mnemonic, *shape] = each
    return [each for each in kinds.values() if "iy" not in str(each)]


def test_every_read_and_write_in_the_table_happens(bench):
    for instruction in _one_of_each_kind():
        reads, writes, _ = effects_of(instruction)
        unwritten, unread = set(writes) - {"r"}, set(reads)
        for _ in range(MOST_TRIALS):
            state = bench.random_state(instruction)
            changed, *results = bench.run(state, writes)
            unwritten -= changed
            for place in sorted(unread):
                if list(bench.run(bench.changed(state, {place}), writes)[1:]) != results:
                    unread.remove(place)
            if not (unwritten or unread):
                break
        assert (unread, unwritten) == (set(), set()), instruction


def _holds(condition, state):
    if condition == "b":
        return state["bc"] >> 8 != 1
    bit = {"z": 6, "c": 0, "pe": 2, "m": 7, "nz": 6, "nc": 0, "po": 2, "p": 7}.get(condition)
    return not condition or bool(state["af"] >> bit & 1) == (condition in ("z", "c", "pe", "m"))


def test_every_instruction_goes_where_the_table_says(bench):
    cpu = bench.cpu
    for instruction in INSTRUCTIONS:
        flow, following = instruction.flow, START + instruction.size
        for _ in range(1 if flow is Flow.NEXT else 12):
            state = bench.random_state(instruction) | {"sp": 0x8000}
            bench.run(state, ())
            top = int.from_bytes(cpu.memory[0x8000:0x8002], "little")
            pushed = int.from_bytes(cpu.memory[0x7FFE:0x8000], "little")
            assert cpu.halted == (flow is Flow.HALT), instruction
            if flow in (Flow.NEXT, Flow.HALT) or not _holds(instruction.condition, state):
                repeats = flow is Flow.NEXT and instruction.t_states != instruction.t_states_taken
                assert cpu.pc in (following, START if repeats else following), instruction
            elif flow is Flow.RETURN:
                assert (cpu.pc, cpu.sp) == (top, 0x8002), instruction
            elif flow is Flow.COMPUTED_JUMP:
                assert cpu.pc == state[instruction.operands[0][1:3]], instruction
            else:
                assert cpu.pc == decode_at(state["code"], 0).address(state["code"], START)
                assert (cpu.sp, pushed == following) == (
                    (0x7FFE, True) if flow is Flow.CALL else (0x8000, False)
                ), instruction
