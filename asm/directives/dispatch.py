"""What a statement is: a macro call, an instruction, data, a STRUCT instance or a directive."""

import re

from asm.dialects import foreign, relocation
from asm.directives import conditionals, general, macros, sections, structs
from asm.encode.code import Code
from asm.expression import parse
from asm.passes.engine import COMPILERS, Handlers, Pass
from asm.passes.output import Label
from asm.syntax.errors import LimitExceeded, SourceError
from asm.syntax.keywords import COMPLETE, DIRECTIVES, KEYWORDS, OTHER_CPUS
from asm.syntax.source import split_operation, take_operands
from asm.syntax.substitution import NOT_EXPANDED
from asm.syntax.tokens import NAME

_HANDLERS: Handlers = {
    **conditionals.HANDLERS,
    **general.HANDLERS,
    **foreign.HANDLERS,
    **macros.HANDLERS,
    **relocation.HANDLERS,
    **sections.HANDLERS,
    **structs.HANDLERS,
}
_REPEAT = re.compile(r"\.(?=[0-9(])").match
_LIKELY_LABELS = {
    spell(word) for word in ("output", "page", "slot", "size", "end") for spell in (str, str.upper)
}
_OWN_OPERAND = re.compile(r"""\s+[\w$#(\["'.]""").match
_HASHED = re.compile(NAME).match  # elsewhere a "#" after the operation starts a number
_JOINED = re.compile(r"[A-Za-z]+(?=[.@!])").match  # as in `djnz.loop`
_NAMED_AFTER = re.compile(r"=(?!=)|\.?(?:equ|defl|macro)(?![\w.])", re.IGNORECASE).match


def dispatch(state: Pass, label: str, body: str) -> None:
    if label[:1] == " ":
        label = _indented(state, label.strip(), body)
    if not body:
        if label in state.macros:
            _warn_of_label(state, label)
        _define(state, label)
        return
    word, operands = split_operation(body)
    lower = word.lower()
    if word in state.macros:
        _define(state, label)
        macros.call(state, state.macros[word], operands)
    elif state.structs and (layout := structs.find(state, word)):
        structs.instantiate(state, layout, label, operands)
    elif lower in COMPILERS:
        _plain(state, label, body, lower, operands)
    elif lower in DIRECTIVES and (label or not _is_label(state, word, operands)):
        _directive(state, label, DIRECTIVES[lower], operands)
    else:
        _other(state, label, body, word, operands)


def _plain(state: Pass, label: str, body: str, word: str, operands: str) -> None:
    """An instruction, or data of a fixed size."""
    code = state.codes.get(body)
    try:
        if code is None:
            compiler, name = COMPILERS[word]
            code = state.codes[body] = compiler(name, state.encoded(operands), state.code_syntax)
    finally:
        if label:
            _define(state, label, code)
    state.emit(code)


def _directive(state: Pass, label: str, name: str, operands: str) -> None:
    if name in ("equ", "defl"):
        _assign(state, label, operands, variable=name == "defl")
    elif name == "macro":
        macros.define(state, label, operands)
    elif name in ("ifused", "ifnused") and label and not operands:
        _HANDLERS[name](state, "@" + state.label(label))
    else:
        _define(state, label)
        _HANDLERS[name](state, operands)


def _other(state: Pass, label: str, body: str, word: str, operands: str) -> None:
    if body[0] == "=":
        _assign(state, label, body[1:], variable=True)
    elif body in ("::", ":.:"):
        state.symbols.mark(state.here(), state.context, local=body == ":.:")
    elif word and not label and _is_label(state, word, operands):
        state.item = (state.item[0], word, operands)
        dispatch(state, word, operands)
    elif _REPEAT(body):
        _define(state, label)
        macros.repeat_statement(state, body[1:])
    elif word[:1] == "@" and (inner := word[1:].lower()) in KEYWORDS:
        if inner in COMPILERS:
            _plain(state, label, body, inner, operands)
        else:
            _directive(state, label, DIRECTIVES[inner], operands)
    elif label in state.macros:
        macros.call(state, state.macros[label], body)
    elif (hashed := _HASHED(body)) and hashed[0] in state.macros:
        _define(state, label)
        macros.call(state, state.macros[hashed[0]], body[hashed.end() :].strip())
    elif (not label or label.isdigit()) and _starts_code(operands, numbered=bool(label)):
        _define(state, label)  # a temporary label serves for a line number
        state.item = (state.item[0], word, operands)
        dispatch(state, word, operands)
    elif (joined := _JOINED(word)) and joined[0].lower() in KEYWORDS:
        dispatch(state, label, f"{joined[0]} {body[joined.end() :]}")
    else:
        try:
            _define(state, label)
        finally:
            state.report(_unknown(state, word or body))


def _is_label(state: Pass, word: str, operands: str) -> bool:
    """Whether a statement's first word is really a label: ` size = 3`, or `end my_macro`."""
    if DIRECTIVES.get(word.lower()) in NOT_EXPANDED and operands[:1] != "=":
        return False
    if _NAMED_AFTER(operands):
        return True
    following = split_operation(operands)[0]
    calls = following in state.macros or (following in state.structs and word in _LIKELY_LABELS)
    return calls and state.context.source.line(state.item[0]).startswith(word)


def _starts_code(text: str, *, numbered: bool) -> bool:
    """Whether what follows an unknown word shows it to be an indented label, as pasmo allows.

    A lone `halt` or `byte+1` might be the operand of a misspelt operation.
    """
    word = split_operation(text)[0]
    if numbered:
        return word.lower() in KEYWORDS
    plain = word.lower() in COMPILERS or DIRECTIVES.get(word.lower()) == "ds"
    return plain and bool(_OWN_OPERAND(text, len(word)))


def _indented(state: Pass, word: str, body: str) -> str:
    """An indented word and a colon: a label, unless it is a statement by itself."""
    is_statement = word in state.macros or " " in word or word.lower() in COMPLETE
    if word in state.files.labels or _NAMED_AFTER(body):
        return word
    if not word or is_statement or structs.find(state, word):
        dispatch(state, "", word)
        return ""
    return word


def _define(state: Pass, label: str, code: Code | None = None) -> None:
    """`label+1` points into the instruction that follows, and `label+*` at its operand."""
    if not label:
        return
    name, _, distance = label.partition("+")
    try:
        if not distance:
            state.label(name)
            return
        if distance == "*" and not (code and code.shape.immediate):
            raise SourceError("label+* needs an instruction with a value in it, on its line", label)
        if distance not in "0123456789*" or len(distance) > 1:
            raise SourceError(f"{label} cannot be a name", label, code="bad-name")
        state.label(name, code.shape.immediate if code and distance == "*" else int(distance or 0))
    except LimitExceeded:
        raise
    except SourceError as mistake:
        state.report(mistake)


def _assign(state: Pass, label: str, operands: str, *, variable: bool) -> None:
    """A `=` inside a macro leaves the caller's local labels in scope."""
    if not label or label.isdigit():
        raise SourceError("a name must come before this", help="write NAME equ VALUE")
    symbols = state.symbols
    value = 0
    try:
        text = take_operands(operands, 1, 2, "NAME equ VALUE")[0] if "," in operands else operands
        if text == label and not variable and label.isidentifier():
            text = "@" + text  # a module's own name for a global
        value = state.symbol_value(state.bind(parse(state.encoded(text))))
    finally:
        if variable:
            name = symbols.full_name(label, opens_scope=not symbols.macros)
            symbols.assign(name, value, state.site)
        else:
            symbols.define(symbols.full_name(label), value, state.site)


def _warn_of_label(state: Pass, label: str) -> None:
    if not state.context.source.line(state.item[0]).startswith(f"{label}:"):
        message = f"{label} is taken as a label, though a macro has that name"
        state.report(
            SourceError(
                message,
                label,
                help="indent it to call it",
                severity="warning",
                code="label-or-macro",
            )
        )


def _unknown(state: Pass, word: str) -> SourceError:
    if type(state.symbols.values.get(word)) is Label and word == state.item[2]:
        return SourceError(
            f"{word} is a label, not a macro",
            word,
            help=f"write call {word}",
            code="unknown-operation",
        )
    if cpu := OTHER_CPUS.get(word.lower()):
        return SourceError(
            f"{word} belongs to {cpu}; only the Z80's instructions are assembled",
            word,
            code="unknown-operation",
        )
    if split_operation(split_operation(state.item[2])[1])[0].lower() in COMPILERS:
        hint = f"if it is a label, start the line with it or write {word[:80]}:"
    else:
        hint = ""
    choices = [*(k for k in sorted(KEYWORDS) if k[0] != "."), *state.macros, *state.structs]
    message = f"{word[:80]} is not an instruction, directive or macro"
    return SourceError(message, word, help=hint, choices=choices, code="unknown-operation")
