"""Writes the interpreter's cases, cpu_cases.h, from the instruction table.

The cases call the functions in cpu/operations.h and end in the macros of cpu/interpreter.h.
Opcodes whose C comes out the same share one case.
"""

from asm.z80.instructions import INDEX_PREFIXES, INSTRUCTIONS, Instruction

# The dispatch tables, in order. DD CB and FD CB share the last: the address is in WZ by then.
TABLES = [(), (0xCB,), (0xED,), (0xDD,), (0xFD,), (0xDD, 0xCB)]

HALVES = {
    **{pair[0]: ("HIGH", pair) for pair in ("bc", "de", "hl")},
    **{pair[1]: ("LOW", pair) for pair in ("bc", "de", "hl")},
    **{index + "h": ("HIGH", index) for index in INDEX_PREFIXES.values()},
    **{index + "l": ("LOW", index) for index in INDEX_PREFIXES.values()},
}
PAIRS = {"bc", "de", "hl", "ix", "iy", "sp"}
CONDITIONS = {
    name: negation + f"flag_{flag}(c->f)"
    for flag, names in {"z": "nz z", "c": "nc c", "pv": "po pe", "s": "p m"}.items()
    for negation, name in zip(("!", ""), names.split(), strict=True)
}
CARRY = "flag_c(c->f)"

# Each of these sets flags. `v` is the operand's value.
ARITHMETIC = {
    "add": "c->a = sum(c, c->a, v, 0)",
    "adc": f"c->a = sum(c, c->a, v, {CARRY})",
    "sub": "c->a = difference(c, c->a, v, 0)",
    "sbc": f"c->a = difference(c, c->a, v, {CARRY})",
    "and": "c->a = logic(c, c->a & v, FLAG_H, 0)",
    "xor": "c->a = logic(c, c->a ^ v, 0, 0)",
    "or": "c->a = logic(c, c->a | v, 0, 0)",
    "cp": "compare(c, v)",
}
SHIFTS = {
    "rlc": "shift_left(v, v >> 7)",
    "rrc": "shift_right(v, v & 1)",
    "rl": f"shift_left(v, {CARRY})",
    "rr": f"shift_right(v, {CARRY})",
    "sla": "shift_left(v, 0)",
    "sra": "shift_right(v, v >> 7)",
    "sll": "shift_left(v, 1)",
    "srl": "shift_right(v, 0)",
}
MODIFIERS = {
    "inc": "increment(c, v)",
    "dec": "decrement(c, v)",
    **{mnemonic: f"shifted(c, {shift})" for mnemonic, shift in SHIFTS.items()},
}
FLAG_SETTERS = {
    **{name: f"{name}(c);" for name in ("daa", "cpl", "scf", "ccf")},
    **{f"{name}a": f"uint32_t v = c->a; rotated_a(c, {SHIFTS[name]});" for name in [*SHIFTS][:4]},
    "neg": "c->a = difference(c, 0, c->a, 0);",
    "rld": "rotate_digits(c, 1);",
    "rrd": "rotate_digits(c, 0);",
    "ldi": "block_load(c, 1);",
    "ldd": "block_load(c, -1);",
    "cpi": "block_compare(c, 1);",
    "cpd": "block_compare(c, -1);",
}

# Whole cases, by their source. {spend} counts the T-states.
SPECIAL = {
    "nop": "{spend} NEXT;",
    "halt": "run.cpu->halted = 1; {spend} REVIEW;",
    "di": "run.cpu->iff1 = run.cpu->iff2 = 0; {spend} NEXT;",
    "ei": "run.cpu->iff1 = run.cpu->iff2 = run.cpu->after_ei = 1; {spend} REVIEW;",
    "reti": "run.cpu->iff1 = run.cpu->iff2; ret(c); {spend} REVIEW;",
    "retn": "run.cpu->iff1 = run.cpu->iff2; ret(c); {spend} REVIEW;",
    "exx": "exx(c); {spend} NEXT;",
    "ex af,af'": "set_af(c, exchange(&run.cpu->af_, get_af(c))); {spend} NEXT;",
    "ex de,hl": "uint32_t v = c->de; c->de = c->hl; c->hl = v; {spend} NEXT;",
    "ld i,a": "run.cpu->i = (uint8_t)c->a; {spend} NEXT;",
    "ld r,a": "{spend} set_r(c, c->a); NEXT;",
    "ld a,i": "{spend} load_a_from_ir(c, run.cpu->i); flags_were_set(c); REVIEW;",
    "ld a,r": "{spend} load_a_from_ir(c, get_r(c)); flags_were_set(c); REVIEW;",
    "in a,(n)": "{spend} c->a = port_in(c, noted(c, c->a << 8 | BYTE_AT(-1))); NEXT;",
    "in f,(c)": "{spend} in_c(c); NEXT;",
    "out (n),a": "{spend} uint32_t n = BYTE_AT(-1); c->wz = c->a << 8 | LOW(n + 1);"
    " port_out(c, c->a << 8 | n, c->a); NEXT;",
}


class Case:
    """The C for one instruction. It runs with c->code already past the instruction."""

    def __init__(self, instruction: Instruction) -> None:
        self.instruction = instruction
        fetches = min(len(instruction.opcode), 2)
        self.spend = f"spend(c, {instruction.t_states}, {fetches});"
        self.spend_taken = f"spend(c, {instruction.t_states_taken}, {fetches});"
        self.next = f"{self.spend} NEXT;"
        self.next_after_flags = f"{self.spend} flags_were_set(c); NEXT;"

    def field(self, name: str) -> str:
        offset = self.instruction.encoding.index(name) - self.instruction.size
        return f"WORD_AT({offset})" if name == "nn" else f"BYTE_AT({offset})"

    def address(self, operand: str) -> str:
        inner = operand[1:-1]
        if inner == "nn":
            return self.field("nn")
        if inner in PAIRS:
            return f"c->{inner}"
        if len(self.instruction.opcode) == 3:
            return "c->wz"
        return f"displaced(c, c->{inner[:2]}, {self.field('d')})"

    def get(self, operand: str) -> str:
        if operand in HALVES:
            return "{}(c->{})".format(*HALVES[operand])
        if operand in ("n", "nn"):
            return self.field(operand)
        if operand.startswith("("):
            return f"read8(c, {self.address(operand)})"
        if operand == "af":
            return "get_af(c)"
        return operand if operand.isdigit() else f"c->{operand}"

    def set(self, operand: str, value: str) -> str:
        if operand in HALVES:
            return "SET_{}(c->{}, {});".format(*HALVES[operand], value)
        if operand.startswith("("):
            return f"write8(c, {self.address(operand)}, {value});"
        return f"set_af(c, {value});" if operand == "af" else f"c->{operand} = {value};"

    def modify(self, change: str, target: str, *copies: str) -> str:
        if not target.startswith("("):
            return f"uint32_t v = {self.get(target)}; v = {change}; {self.set(target, 'v')}"
        return (
            f"uint32_t at = {self.address(target)}, v = read8(c, at); v = {change};"
            f" write8(c, at, v);{''.join(self.set(copy, 'v') for copy in copies)}"
        )

    def load(self, target: str, source: str) -> str:
        if source == "(nn)" and target in PAIRS:
            return self.set(target, f"read16(c, noted(c, {self.field('nn')}))")
        if target == "(nn)" and source in PAIRS:
            return f"write16(c, noted(c, {self.field('nn')}), c->{source});"
        if source in ("(nn)", "(bc)", "(de)"):
            return f"c->a = read8(c, noted(c, {self.address(source)}));"
        if target in ("(nn)", "(bc)", "(de)"):
            return f"store_a(c, {self.address(target)});"
        return self.set(target, self.get(source))

    def branch(self, action: str, conditions: list[str]) -> str:
        taken = f"{action}; {self.spend_taken} JUMPED;"
        if not conditions:
            return taken
        holds = CONDITIONS.get(conditions[0], conditions[0])
        return f"if ({holds}) {{ hook_branch(c, 1); {taken} }} hook_branch(c, 0); {self.next}"

    def block(self, mnemonic: str) -> str:
        step = 1 if mnemonic.removesuffix("r").endswith("i") else -1
        if mnemonic.startswith(("in", "o")):
            function = "block_in" if mnemonic.startswith("in") else "block_out"
            repeats = "HIGH(c->bc) != 1" if mnemonic.endswith("r") else "0"
            return (
                f"int more = {repeats}; if (more) {self.spend_taken} else {self.spend}"
                f" {function}(c, {step}, more); NEXT;"
            )
        hurry, function = "", "block_compare"
        if mnemonic.startswith("ld"):
            hurry = f"hurry_block_load(c, {step}, {self.instruction.t_states_taken});"
            hurry, function = f"if (!HOOKED && c->fuel > 0) {hurry}", "block_load"
        again = f"repeat(c); {self.spend_taken} flags_were_set(c); NEXT;"
        return f"{hurry} if ({function}(c, {step})) {{ {again} }} {self.next_after_flags}"

    def body(self) -> str:
        if str(self.instruction) in SPECIAL:
            return SPECIAL[str(self.instruction)].format(spend=self.spend)
        match [self.instruction.mnemonic, *self.instruction.operands]:
            case ["ld", target, source]:
                return f"{self.load(target, source)} {self.next}"
            case ["push", pair]:
                return f"push(c, {self.get(pair)}); {self.next}"
            case ["pop", pair]:
                return f"{self.set(pair, 'pop(c)')} {self.next}"
            case ["ex", "(sp)", pair]:
                return f"c->{pair} = exchange_top(c, c->{pair}); {self.next}"
            case ["inc" | "dec" as mnemonic, pair] if pair in PAIRS:
                return f"c->{pair} = WORD(c->{pair} {'+-'[mnemonic == 'dec']} 1); {self.next}"
            case ["add", left, right] if left in PAIRS:
                return f"c->{left} = add16(c, c->{left}, c->{right}); {self.next_after_flags}"
            case [mnemonic, "hl", right]:
                return f"{mnemonic}16(c, c->{right}); {self.next_after_flags}"
            case [mnemonic, *_, source] if mnemonic in ARITHMETIC:
                work = f"uint32_t v = {self.get(source)}; {ARITHMETIC[mnemonic]};"
                return f"{work} {self.next_after_flags}"
            case [mnemonic, *targets] if mnemonic in MODIFIERS:
                return f"{self.modify(MODIFIERS[mnemonic], *targets)} {self.next_after_flags}"
            case [mnemonic] if mnemonic in FLAG_SETTERS:
                return f"{FLAG_SETTERS[mnemonic]} {self.next_after_flags}"
            case ["bit", bit, source]:
                xy = "HIGH(c->wz)" if source.startswith("(") else "v"
                work = f"uint32_t v = {self.get(source)}; test_bit(c, v & 1 << {bit}, {xy});"
                return f"{work} {self.next_after_flags}"
            case ["res", bit, *targets]:
                return f"{self.modify(f'v & ~(1u << {bit})', *targets)} {self.next}"
            case ["set", bit, *targets]:
                return f"{self.modify(f'v | 1u << {bit}', *targets)} {self.next}"
            case ["jp" | "call" as mnemonic, *conditions, "nn"]:
                action = f"{'jump' if mnemonic == 'jp' else 'call'}(c, c->wz)"
                return f"c->wz = {self.field('nn')}; {self.branch(action, conditions)}"
            case ["jp", pointer]:
                return self.branch(f"jump_computed(c, {self.address(pointer)})", [])
            case ["jr", *conditions, "e"]:
                return self.branch(f"jump_relative(c, {self.field('e')})", conditions)
            case ["djnz", "e"]:
                jump = self.branch(f"jump_relative(c, {self.field('e')})", ["c->bc > 0xFF"])
                return f"c->bc = WORD(c->bc - 0x100); {jump}"
            case ["ret", *conditions]:
                return self.branch("ret(c)", conditions)
            case ["rst", address]:
                return self.branch(f"call(c, {address})", [])
            case ["im", mode]:
                return f"run.cpu->im = {mode}; {self.next}"
            case ["in", target, "(c)"]:
                return f"{self.spend} uint32_t v = in_c(c); {self.set(target, 'v')} NEXT;"
            case ["out", "(c)", source]:
                return f"{self.spend} port_out(c, noted(c, c->bc), {self.get(source)}); NEXT;"
            case _:
                return self.block(self.instruction.mnemonic)


def _has_idle_prefix(instruction: Instruction) -> bool:
    """Whether the unprefixed case will do. SCF and CCF must see Q from before the prefix."""
    return (
        not instruction.canonical
        and instruction.opcode[:-1] in [(prefix,) for prefix in INDEX_PREFIXES]
        and instruction.mnemonic not in ("scf", "ccf")
    )


def generate() -> str:
    """The text of cpu_cases.h."""
    labels: dict[tuple[int, ...], str] = {}  # by opcode
    cases: dict[str, tuple[str, str]] = {}  # label and comment, by C

    def add(opcode: tuple[int, ...], comment: str, code: str) -> None:
        labels[opcode], _ = cases.setdefault(code, (f"op_{bytes(opcode).hex()}", comment))

    for number, prefix in enumerate(TABLES):
        if len(prefix) == 1:
            add(prefix, "prefix", f"DISPATCH({number}, 1);")
    for byte, index in INDEX_PREFIXES.items():
        address = f"displaced(c, c->{index}, BYTE_AT(2));"
        add((byte, 0xCB), "prefix", f"{address} DISPATCH({len(TABLES) - 1}, 3);")
    for instruction in INSTRUCTIONS:
        if _has_idle_prefix(instruction):
            labels[instruction.opcode] = "idle_prefix"
        else:
            code = f"c->code += {instruction.size}; {Case(instruction).body()}"
            add(instruction.opcode, str(instruction), code)

    lines = ["/* Generated by cpu_cases.py. */", "static const void *const labels[] = {"]
    for prefix in TABLES:
        lines += [f"    &&{labels.get((*prefix, byte), 'lone_prefix')}," for byte in range(256)]
    lines += ["};", "START(labels);"]
    lines += [f"{label}: /* {comment} */ {{ {code} }}" for code, (label, comment) in cases.items()]
    return "\n".join(lines) + "\n"
