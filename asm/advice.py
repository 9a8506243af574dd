"""What the author of a wrong statement probably meant, and how the Z80 says it.

It runs only once a build has failed, and replaces an error's general help with the lines to write.
"""

import re
from collections.abc import Callable

from asm.diagnostics import nearest_name
from asm.encode.code import BYTE
from asm.encode.operands import Operand, classify
from asm.passes.engine import Pass
from asm.passes.output import Label
from asm.syntax.errors import SourceError
from asm.syntax.registers import HALVES, REGISTERS
from asm.syntax.source import Site
from asm.syntax.statements import split_operands, split_operation
from asm.syntax.tokens import words

_BYTES = frozenset("abcdehl")
_PAIRS = ("bc", "de", "hl")
_POINTERS = frozenset({"(hl)", "(ix+d)", "(iy+d)"})  # those that a pair can go through
_ARITHMETIC = ("add", "adc", "sub", "sbc", "and", "or", "xor", "cp")
_MOST_FIELDS, _MOST_CONSTANTS = 2, 12  # that a help line lists
_CONDITIONS = "after cp, the conditions are z (==), nz (!=), c (<) and nc (>=)"
_RUN_TIME_IF = "`if` chooses what is assembled; to test as the game runs, use cp and then jr"
_OTHER_LANGUAGES = {
    word: help
    for help, spellings in {
        "write ret": "return rts",
        "write jp": "goto jmp bra",
        "write call": "jsr gosub",
        "write ld": "mov mvi lda sta let",
        "write cp": "cmp",
        f"write jp with a condition, as in `jp z, label`: {_CONDITIONS}": (
            "jz jnz je jne jc jnc beq bne"
        ),
        "load b with the count, and end the loop with djnz": "for",
        "a routine is a label, its instructions, and ret": "def function",
        "give each name its number, as in `WALL equ 0`": "enum ende endenum const",
        "compare each case with cp, or jump through a table": "switch case",
        "reserve a variable with ds, under `section ram`": "var",
    }.items()
    for word in spellings.split()
}
_MISSING_CONSTANTS = {"true": "1", **dict.fromkeys(("false", "nil", "null", "none"), "0")}
_INDEXING = re.compile(r"([\w.]+)\s*\[([^\]]+)\]").search
_CALLING = re.compile(r"([\w.]+)\s*\(([^()]*)\)").search
_ASSIGNMENT = re.compile(r"[-+*/]?=").match


def advise(state: Pass) -> None:
    for mistake in state.errors.found:
        if mistake.site and mistake.severity == "error" and (rule := _RULES.get(mistake.code)):
            mistake.help = rule(state, mistake, mistake.site) or mistake.help


def _operands(text: str) -> list[Operand]:
    try:
        return [classify(each) for each in split_operands(text)]
    except SourceError:
        return []


def _label(state: Pass, name: str) -> Label | None:
    value = state.symbols.values.get(name)
    return value if type(value) is Label else None


def _is_variable(state: Pass, name: str) -> bool:
    label = _label(state, name)
    return bool(label and label.origin.block.ram)


def _missing_form(state: Pass, _: SourceError, site: Site) -> str:
    """The Z80's own way to do what an instruction that it lacks would do."""
    word, text = split_operation(site.statement.body)
    mnemonic, operands = word.lower(), _operands(text)
    for each in operands[1:]:
        if each.pattern in REGISTERS and each.text in state.symbols.values:
            return f"{each.text} here is the register: give the symbol {each.text} another name"
    if operands and operands[0].pattern == "n" and _is_variable(state, name := operands[0].text):
        operands[0] = Operand("(n)", name, f"({name})")
    lines = ""
    if len(operands) == 1:
        lines = _for_one(mnemonic, operands[0])
    elif len(operands) == 2 and mnemonic in ("jr", "jp", "call"):
        return _CONDITIONS * (operands[0].pattern == "n")
    elif len(operands) == 2:
        lines = _for_load(*operands) if mnemonic == "ld" else _for_words(mnemonic, *operands)
    may_be_word = mnemonic == "ld" and {each.pattern for each in operands} <= {"n", "(n)"}
    return lines and f"write `{lines}`" + ", with hl in place of a for a word" * may_be_word


def _for_one(mnemonic: str, operand: Operand) -> str:
    if operand.pattern == "(n)" and mnemonic in ("inc", "dec", "sla", "sra", "srl", "rl", "rr"):
        return f"ld hl, {operand.text[1:-1]} : {mnemonic} (hl)"
    if operand.pattern in _BYTES and mnemonic in ("push", "pop"):
        return f"{mnemonic} {next(pair for pair in ('af', *_PAIRS) if operand.pattern in pair)}"
    return ""


def _for_load(target: Operand, source: Operand) -> str:
    in_memory = target.pattern.startswith("(")
    if target.pattern in _PAIRS and source.pattern in _BYTES:
        high, low = HALVES[target.pattern]
        return f"ld {low}, {source.text} : ld {high}, 0"
    if target.pattern in _BYTES and source.pattern in HALVES:
        return f"ld {target.text}, {HALVES[source.pattern][1]}"
    patterns = {target.pattern, source.pattern}
    if patterns & {"ix", "iy"} and patterns & _POINTERS:
        return f"ld de, {source.text} : ld {target.text}, de"
    is_byte = source.pattern in (*_BYTES, "n") or source.pattern[0] == "("
    if source.pattern == "a":
        return f"ld {target.text}, a" * in_memory
    if is_byte and (in_memory or target.pattern in _BYTES):
        return f"ld a, {source.text} : ld {target.text}, a"
    return ""


def _for_words(mnemonic: str, target: Operand, source: Operand) -> str:
    mnemonics = {"hl": ("add", "sub", "cp"), "ix": ("add",), "iy": ("add",)}
    if mnemonic not in mnemonics.get(target.pattern, ()):
        return ""
    pair, lines = "de", []
    if source.pattern in ("bc", "de"):
        pair = source.pattern
    elif source.pattern in _BYTES:
        lines = [f"ld e, {source.text}", "ld d, 0"]
    elif source.pattern in ("n", "(n)", "(ix+d)", "(iy+d)"):
        lines = [f"ld de, {source.text}"]
    else:
        return ""
    steps = ("sub", "add") if mnemonic == "cp" else (mnemonic,)
    return " : ".join(lines + [f"{step} {target.pattern}, {pair}" for step in steps])


def _memory_operand(_: Pass, mistake: SourceError, site: Site) -> str:
    word, text = split_operation(site.statement.body)
    first, variable = split_operands(text)[0].strip(), mistake.text.strip()
    if word.lower() in _ARITHMETIC:
        return f"write `ld hl, {variable[1:-1]} : {word} {text.replace(variable, '(hl)')}`"
    return f"write `ld a, {variable} : ld {first}, a`" * (word.lower() == "ld")


def _out_of_range(state: Pass, mistake: SourceError, site: Site) -> str:
    """A variable's name is its address, where its value may have been meant."""
    text = mistake.text.strip()
    names = [each.text for each in words(text) if _label(state, each.text)]
    if len(names) > 1 and "+" in text and _is_variable(state, index := names[-1]):
        return (
            f"this adds the address of {index}, not its value: "
            "load the value, and add it to hl as the game runs"
        )
    word, operands = split_operation(site.statement.body)
    if word.lower() not in ("ld", *_ARITHMETIC) or mistake.help != BYTE.help:
        return ""
    if text in names:
        mistake.message = f"{text} is an address, and {mistake.message}"
    if (
        word.lower() == "ld"
        and (targets := _operands(operands))
        and targets[0].pattern in _POINTERS
    ):
        return f"to store a word, write `ld de, {text} : ld {targets[0].text}, de`"
    return f"write ({text}) for the value that is stored there" * _is_variable(state, text)


def _undefined(state: Pass, mistake: SourceError, site: Site) -> str:
    name = mistake.text
    word, text = split_operation(site.statement.body)
    if name.lower() in REGISTERS:
        mistake.message, mistake.choices = f"{name} is a register, and cannot stand here", ()
        if word.lower() in ("if", "ifn", "elseif", "while"):
            return _RUN_TIME_IF
        if word.lower() in ("call", "jp", "jr"):
            return "to go to the address in hl, write `jp (hl)`, or call a routine that does"
        return "an expression is worked out by the build; only ix and iy take an offset"
    if (meaning := _MISSING_CONSTANTS.get(name.lower())) and not _in_another_case(state, name):
        mistake.choices = ()
        return f"write {meaning}, or define it: `{name} equ {meaning}`"
    return _field(state, mistake, text) or _local_elsewhere(state, name) or _family(state, mistake)


def _in_another_case(state: Pass, name: str) -> bool:
    return any(each in state.symbols.values for each in (name.lower(), name.upper(), name.title()))


def _field(state: Pass, mistake: SourceError, operands: str) -> str:
    """For `(ix + x)` and `(ix.x)`, the fields of that name in the largest structures."""
    name = mistake.text
    register, _, field = name.partition(".")
    is_indexed = any(each.text.lower() in ("ix", "iy") for each in words(operands))
    field = field if register.lower() in ("ix", "iy") else name * is_indexed
    sizes = state.symbols.struct_sizes
    known = (f"{each}.{field}" for each in sorted(state.structs, key=lambda s: -sizes.get(s, 0)))
    fields = [each for each in known if each in state.symbols.values][:_MOST_FIELDS]
    if not fields:
        return ""
    mistake.choices = ()
    form = "{}" if field == name else f"({register} + {{}})"
    return f"did you mean {' or '.join(map(form.format, fields))}?"


def _local_elsewhere(state: Pass, name: str) -> str:
    """A new label in the middle of a routine takes over the local labels below it."""
    owner, dot, local = name.rpartition(".")
    if not _label(state, owner):
        return ""
    source = state.symbols.sites[owner].context.source
    names = [each for each, site in state.symbols.sites.items() if site.context.source is source]
    others = [each for each in names if each.endswith(dot + local) and _label(state, each)]
    if not others:
        return ""
    other = min(others, key=lambda each: abs(names.index(each) - names.index(owner)))
    return f"a local label belongs to the label above it: the nearest .{local} is {other}"


def _family(state: Pass, mistake: SourceError) -> str:
    """The constants that share a prefix such as INK_, if none of them is spelt much alike."""
    prefix, underscore, _ = mistake.text.partition("_")
    family = [each for each in state.symbols.values if each.startswith(f"{prefix}_")]
    if not (underscore and prefix.isupper() and 0 < len(family) <= _MOST_CONSTANTS):
        return ""
    is_misspelt = nearest_name(mistake.text, state.symbols.visible_names())
    return "" if is_misspelt else f"there are {', '.join(family)}"


def _assertion(_: Pass, mistake: SourceError, site: Site) -> str:
    """A library's message says it all: the numbers that it compared are its own business."""
    if site.context.library and len(split_operands(split_operation(site.statement.body)[1])) > 1:
        mistake.detail = ""
    return ""


def _trailing_text(state: Pass, mistake: SourceError, site: Site) -> str:
    word, text = split_operation(site.statement.body)
    if word.lower() == "call" and (called := text.removesuffix(mistake.text).split()):
        if called[-1] in state.macros:
            return f"{called[-1]} is a macro: write it as a statement, without call"
        return "a routine takes its arguments in registers: load them before the call"
    if found := _INDEXING(text):
        return f"write ({found[1]} + {found[2]}); for an index in a register, add it to hl"
    if (found := _CALLING(text)) and _label(state, found[1]):
        if _is_variable(state, found[1]):
            return f"write ({found[1]} + {found[2]})"
        return f"load its arguments into registers, write call {found[1]}, and use what it leaves"
    return ""


def _unknown_operation(state: Pass, mistake: SourceError, site: Site) -> str:
    word, text = mistake.text, split_operation(site.statement.body)[1]
    if word.startswith(("--", "#")):
        help = "a comment starts with ;"
    elif _is_variable(state, word) and _ASSIGNMENT(text):
        help = _assignment(state, mistake, site)
    elif _label(state, word) and not _is_variable(state, word):
        mistake.message = f"{word} is a label, not a macro"
        help = f"{'load its arguments into registers, and ' * bool(text)}write call {word}"
    elif not (help := _OTHER_LANGUAGES.get(word.lower(), "")):
        return ""
    mistake.choices = ()
    return help


def _assignment(state: Pass, mistake: SourceError, site: Site) -> str:
    name = mistake.text.strip()
    is_assigned = _ASSIGNMENT(site.statement.body.removeprefix(name).strip())
    if is_assigned and _is_variable(state, name):
        return f"to change a variable as the game runs, load a and write `ld ({name}), a`"
    return ""


_RULES: dict[str, Callable[[Pass, SourceError, Site], str]] = {
    "no-such-instruction": _missing_form,
    "brackets-group": _memory_operand,
    "out-of-range": _out_of_range,
    "undefined": _undefined,
    "trailing-text": _trailing_text,
    "unknown-operation": _unknown_operation,
    "assertion": _assertion,
    "defined-twice": _assignment,
}
