"""Instructions to code, by the instruction table."""

from functools import cache

from asm.encode import pseudo
from asm.encode.code import (
    BRACKETED_BYTE,
    BYTE,
    DISPLACEMENT,
    LOAD,
    RELATIVE,
    STORE,
    TARGET,
    WORD,
    Encoded,
    Fixup,
    Shape,
    ValueFormat,
    store,
)
from asm.encode.operands import Operand, as_value, classify
from asm.expression import moved
from asm.syntax.errors import SourceError
from asm.syntax.keywords import MNEMONIC_ALIASES
from asm.syntax.memo import Memo
from asm.syntax.pattern import Pattern
from asm.syntax.registers import MIXED_CASE
from asm.syntax.statements import split_operands
from asm.z80.instructions import BRANCHES, PREFIXES, Instruction, page


class BlankInstruction:
    """An instruction with its values left out."""

    __slots__ = ("blank", "slots")

    def __init__(self, blank: Encoded, slots: tuple[tuple[int, ValueFormat, int], ...]) -> None:
        self.blank = blank
        self.slots = slots  # for each value: its offset, kind and operand number


_BRANCHES = frozenset(BRANCHES)
_PATTERNS = {"nn": "n", "(nn)": "(n)"}
_SELECTORS = {"rst": "a restart address", "im": "an interrupt mode", "out": "a value for out (c)"}
_LISTS = ("inc", "dec", "push", "pop")
_TEMPORARY = Pattern(r"((?:^|,\s*)[0-9]+)([bBfF])(?![\w'])")


@cache
def _groups(prefix: tuple[int, ...]) -> dict[tuple[str, ...], list[Instruction]]:
    """By mnemonic and patterns. A group of several differs only in a number, as bit 0-7 do."""
    groups: dict[tuple[str, ...], list[Instruction]] = {}
    for instruction in page(prefix):
        if instruction.canonical:
            names = {"e": "n"} if "e" in instruction.encoding else _PATTERNS
            patterns = ["n" if o.isdigit() else names.get(o, o) for o in instruction.operands]
            groups.setdefault((instruction.mnemonic, *patterns), []).append(instruction)
    return groups


class Encoder:
    """Keeps the operands and the forms of instruction that it has met."""

    def __init__(self, memo: Memo) -> None:
        self._classify = memo.of(classify)
        self._forms: dict[tuple[str, ...], BlankInstruction | None] = {}  # by mnemonic and patterns

    def encode(self, mnemonic: str, text: str, syntax: frozenset[str]) -> Encoded:
        """`syntax` holds OPT --syntax's letters, "r" for --reversepop, "c" for MIXED_CASE names."""
        if mnemonic in _BRANCHES and text.rpartition(",")[2].lstrip()[:1].isdigit():
            text = _TEMPORARY.sub(r"\1_\2", text)
        # Nearly every statement is one instruction, as the table spells it.
        first, comma, second = text.partition(",")
        classify = self._classify
        try:
            if comma:
                operands = [classify(first), classify(second)]
                key: tuple[str, ...] = mnemonic, operands[0].pattern, operands[1].pattern
            else:
                operands = [classify(first)] if first else []
                key = (mnemonic, operands[0].pattern) if first else (mnemonic,)
            form = self._forms.get(key) or self._form_of(key)
        except SourceError:
            form = None
        if form and (not syntax or syntax.isdisjoint("BcM")):
            return _fill(form, operands) if form.slots else form.blank
        return self._encode_list(mnemonic, text, syntax)

    def _encode_list(self, mnemonic: str, text: str, syntax: frozenset[str]) -> Encoded:
        """operands := group {",," group}, where a group may hold several instructions' operands."""
        mnemonic = MNEMONIC_ALIASES.get(mnemonic, mnemonic)
        groups: list[list[Operand]] = [[]]
        for written in split_operands(text) if text else ():
            if written.strip():
                groups[-1].append(_in_syntax(mnemonic, self._classify(written), syntax))
            else:
                groups.append([])
        if text and not all(groups):
            raise SourceError("an operand is missing", text, code="operand-count")
        # Two operands of jr are a condition and a target: `jr pe,x` must not be two jumps.
        single = mnemonic in ("djnz", "ret", "ex", "im") or (
            mnemonic == "jr" and len(groups[0]) < 3
        )
        several = mnemonic in _LISTS or not (single or "a" in syntax)
        codes = []
        for operands in groups:
            start = 0
            while True:
                left = len(operands) - start
                for count in range(min(left, 3), 0, -1) if several and left else [left]:
                    if code := self._match(mnemonic, operands[start : start + count], syntax):
                        break
                else:
                    raise _no_such_form(mnemonic, text)
                codes.append(code)
                start += count
                if start == len(operands):
                    break
        return _join(codes[::-1] if mnemonic == "pop" and "r" in syntax else codes)

    def _match(
        self, mnemonic: str, operands: list[Operand], syntax: frozenset[str]
    ) -> Encoded | None:
        """Tries operands as written, then with words as names, then with brackets as grouping."""
        if code := self._real(mnemonic, operands):
            return code
        readings = [operands, [as_value(operand) for operand in operands]]
        if "b" not in syntax or mnemonic in BRANCHES:
            readings += [
                [*reading[:index], Operand("n", each.value, each.text), *reading[index + 1 :]]
                for reading in (operands, readings[1])
                for index, each in enumerate(reading)
                if each.pattern == "(n)" and each.text[0] == "("
            ]
        if operands and mnemonic in BRANCHES and (word := operands[-1].text).isalpha():
            readings.insert(1, [*operands[:-1], Operand("n", word, word)])
        if operands and mnemonic in ("bit", "set", "res") and (word := operands[0].text).isalpha():
            readings.append([Operand("n", word, word), *operands[1:]])
        for reading in readings:
            if code := self._real(mnemonic, reading):
                return code
            if (step := pseudo.respell(mnemonic, reading)) and (code := self._real(*step)):
                return code
            steps = pseudo.expand(mnemonic, reading) or []
            codes = [code for step in steps if (code := self._real(*step))]
            if steps and len(codes) == len(steps):
                if "F" in syntax:
                    raise SourceError(
                        "this is a fake instruction, and OPT --syntax=F forbids them",
                        code="no-such-instruction",
                    )
                return _join(codes)
        return None

    def _real(self, mnemonic: str, operands: list[Operand]) -> Encoded | None:
        form = self._form_of((mnemonic, *[operand.pattern for operand in operands]))
        return _fill(form, operands) if form else None

    def _form_of(self, key: tuple[str, ...]) -> BlankInstruction | None:
        if key not in self._forms:
            group = next((groups[key] for groups in map(_groups, PREFIXES) if key in groups), None)
            self._forms[key] = _form(group) if group else None
        return self._forms[key]


def _in_syntax(mnemonic: str, operand: Operand, syntax: frozenset[str]) -> Operand:
    pattern, value, text = operand.pattern, operand.value, operand.text
    if "B" in syntax and pattern == "(n)" and text[0] == "(" and mnemonic not in ("in", "out"):
        return Operand("n", value, text)
    if "c" in syntax and (word := text.strip("()[] \t")) in MIXED_CASE:
        return Operand("n" if word == text else "(n)", word, text)
    if "M" in syntax and text in ("m", "M") and mnemonic not in (*BRANCHES, "ret"):
        return Operand("(hl)", None, text)
    return operand


def _form(group: list[Instruction]) -> BlankInstruction:
    first = group[0]
    data, fixups, immediate = bytearray(), [], 0
    for part in first.encoding:
        if isinstance(part, int):
            data.append(part)
            continue
        word = STORE if first.operands[0] == "(nn)" else LOAD if "(nn)" in first.operands else WORD
        word = TARGET if first.mnemonic in BRANCHES else word
        kind = {"n": BYTE, "nn": word, "d": DISPLACEMENT, "e": RELATIVE}[part]
        holders = ("(ix+d)", "(iy+d)") if part == "d" else (part, f"({part})")
        index = next(i for i, operand in enumerate(first.operands) if operand in holders)
        fixups.append((len(data), kind, index))
        immediate = immediate if part == "d" else len(data)
        data += bytes(kind.size)
    for index, operand in enumerate(first.operands):
        if operand.isdigit():
            opcodes = {int(each.operands[index]): int(each.encoding[-1]) for each in group}
            name = _SELECTORS.get(first.mnemonic, "a bit number")
            fixups.append((len(data) - 1, ValueFormat(name, 1, 0, -1, opcodes=opcodes), index))
    shape = Shape(first.t_states, first.t_states_taken, immediate)
    return BlankInstruction(Encoded(bytes(data), (), shape), tuple(fixups))


def _fill(form: BlankInstruction, operands: list[Operand]) -> Encoded:
    blank, slots = form.blank, form.slots
    data = blank.data
    fixups: tuple[Fixup, ...] = ()
    for offset, kind, index in slots:
        operand = operands[index]
        value, text = operand.value, operand.text
        is_number = type(value) is int and kind is not RELATIVE
        if is_number and 0 <= value <= kind.high:
            data = data[:offset] + value.to_bytes(kind.size, "little") + data[offset + kind.size :]
        elif is_number and (kind.opcodes or kind.low <= value < 0):
            filled = bytearray(data)
            store(filled, offset, kind, value, text)
            data = bytes(filled)
        elif kind is BYTE and text[0] == "(" and operand.pattern == "n" and _is_memory(text):
            fixups += ((offset, BRACKETED_BYTE, value, text),)
        else:
            fixups += ((offset, kind, value, text),)
    return Encoded(data, fixups, blank.shape)


def _is_memory(text: str) -> bool:
    return classify(text).pattern == "(n)"


def _join(codes: list[Encoded]) -> Encoded:
    """Each instruction of a statement has its own `$`."""
    if len(codes) == 1:
        return codes[0]
    data, fixups = bytearray(), []
    for code in codes:
        start = len(data)
        fixups += [(start + at, kind, moved(v, start), text) for at, kind, v, text in code.fixups]
        data += code.data
    shape = Shape(
        sum(code.shape.t_states for code in codes),
        sum(code.shape.t_states_taken for code in codes),
        codes[0].shape.immediate,
    )
    return Encoded(bytes(data), fixups, shape)


def _no_such_form(mnemonic: str, text: str) -> SourceError:
    """Suggests the forms that share the first operand."""
    forms = [key[1:] for prefix in PREFIXES for key in _groups(prefix) if key[0] == mnemonic]
    first = classify(split_operands(text)[0]).pattern if text else ""
    seconds = [form[1] for form in forms if len(form) == 2 and form[0] == first]
    if seconds:
        hint = f"{mnemonic} {first}, takes {' '.join(seconds)}"
    elif len(forms) <= 24:
        hint = f"{mnemonic} takes " + " | ".join(",".join(form) or "nothing" for form in forms)
    else:
        hint = f"{mnemonic} starts with {' '.join(dict.fromkeys(form[0] for form in forms))}"
    message = f"the Z80 has no {mnemonic} {text}" if text else f"{mnemonic} needs operands"
    return SourceError(message, text, help=hint if forms else "", code="no-such-instruction")
