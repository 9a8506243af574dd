"""What a statement is: a macro call, an instruction, data, a STRUCT instance or a directive."""

from asm.directives import conditionals, includes, macros, messages, reading, sections, structs
from asm.encode.code import Encoded
from asm.passes.engine import Handlers, Pass
from asm.syntax import labels
from asm.syntax.errors import LimitExceeded, SourceError
from asm.syntax.keywords import DIRECTIVES, KEYWORDS, OTHER_CPUS, PLAIN
from asm.syntax.pattern import Pattern
from asm.syntax.source import Statement
from asm.syntax.statements import split_operation, take_operands
from asm.syntax.tokens import NAME

_HANDLERS: Handlers = {
    **conditionals.HANDLERS,
    **includes.HANDLERS,
    **messages.HANDLERS,
    **macros.HANDLERS,
    **reading.HANDLERS,
    **sections.HANDLERS,
    **structs.HANDLERS,
}
_REPEAT = Pattern(r"\.(?=[0-9(])")
_HASHED = Pattern(NAME)  # elsewhere a "#" after the operation starts a number
_JOINED = Pattern(r"[A-Za-z]+(?=[.@!])")  # as in `djnz.loop`


def dispatch(state: Pass, label: str, body: str) -> None:
    if label:
        if label[0] == " ":
            label = _indented(state, label.strip(), body)
        if "1" in state.settings.letters and body and _REPEAT.match(label):
            label, body = "", f"{label} {body}"
    if not body:
        if label in state.macros:
            _warn_of_label(state, label)
        _define(state, label)
        return
    word, operands = state.split_operation(body)
    if word in state.macros:
        if label:
            _define(state, label)
        macros.call(state, state.macros[word], operands)
    elif state.structs and (layout := structs.find(state, word)):
        structs.instantiate(state, layout, label, operands)
    elif (lower := word.lower()) in PLAIN:
        _plain(state, label, body, lower, operands)
    elif lower in DIRECTIVES and (label or not _is_label(state, word, operands)):
        _directive(state, label, DIRECTIVES[lower], operands)
    else:
        _other(state, label, body, word, operands)


def _plain(state: Pass, label: str, body: str, word: str, operands: str) -> None:
    """An instruction, or data of a fixed size."""
    code = state.settings.codes.get(body)
    try:
        if code is None:
            compiler, name = state.job.caches.compilers[word]
            code = state.settings.codes[body] = compiler(
                name, state.settings.encoded(operands), state.settings.code_letters
            )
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
        if label:
            _define(state, label)
        (_HANDLERS.get(name) or state.job.foreign_directives()[name])(state, operands)


def _other(state: Pass, label: str, body: str, word: str, operands: str) -> None:
    if body[0] == "=":
        _assign(state, label, body[1:], variable=True)
    elif body in ("::", ":.:"):
        state.symbols.mark(state.output.here(), state.context, local=body == ":.:")
    elif word and not label and _is_label(state, word, operands):
        state.statement = Statement(state.statement.line, word, operands)
        dispatch(state, word, operands)
    elif _REPEAT.match(body):
        _define(state, label)
        macros.repeat_statement(state, body[1:])
    elif word == "@" and operands[:1].isalpha():
        dispatch(state, label, word + operands)
    elif word[:1] == "@" and (inner := word[1:].lower()) in KEYWORDS:
        if inner in PLAIN:
            _plain(state, label, body, inner, operands)
        else:
            _directive(state, label, DIRECTIVES[inner], operands)
    elif label in state.macros:
        macros.call(state, state.macros[label], body)
    elif (hashed := _HASHED.match(body)) and hashed[0] in state.macros:
        _define(state, label)
        macros.call(state, state.macros[hashed[0]], body[hashed.end() :].strip())
    elif (not label or label.isdigit()) and labels.follows_a_label(operands, numbered=bool(label)):
        _define(state, label)  # a temporary label serves for a line number
        state.statement = Statement(state.statement.line, word, operands)
        dispatch(state, word, operands)
    elif (joined := _JOINED.match(word)) and joined[0].lower() in KEYWORDS:
        dispatch(state, label, f"{joined[0]} {body[joined.end() :]}")
    else:
        try:
            _define(state, label)
        finally:
            state.report(_unknown(state, word or body))


def _is_label(state: Pass, word: str, operands: str) -> bool:
    if labels.names_what_follows(word, operands):
        return True
    following = state.split_operation(operands)[0]
    return (following in state.macros or following in state.structs) and labels.is_label_for_call(
        state.site, word, operands, macro=following in state.macros
    )


def _indented(state: Pass, word: str, body: str) -> str:
    """An indented word and a colon: returns the label, or runs the statement that it is."""
    known = word in state.macros or bool(structs.find(state, word))
    if labels.is_indented_label(word, body, state.job.files.labels, callable=known):
        return word
    dispatch(state, "", word)
    return ""


def _define(state: Pass, label: str, code: Encoded | None = None) -> None:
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
        value = state.symbol_value(state.bind(state.parse(state.settings.encoded(text))))
    finally:
        if variable:
            name = symbols.full_name(label, opens_scope=not symbols.macros)
            symbols.assign(name, value, state.site)
        else:
            symbols.define(name := symbols.full_name(label), value, state.site)
            if state.unconditional and not state.conditions and not symbols.module:
                state.assumptions.unconditional.add(name)


def _warn_of_label(state: Pass, label: str) -> None:
    if not state.site.starts_line(f"{label}:"):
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
    if cpu := OTHER_CPUS.get(word.lower()):
        return SourceError(
            f"{word} belongs to {cpu}; only the Z80's instructions are assembled",
            word,
            code="unknown-operation",
        )
    if split_operation(split_operation(state.statement.body)[1])[0].lower() in PLAIN:
        hint = f"if it is a label, start the line with it or write {word[:80]}:"
    else:
        hint = ""
    choices = [*(k for k in sorted(KEYWORDS) if k[0] != "."), *state.macros, *state.structs]
    message = f"{word[:80]} is not an instruction, directive or macro"
    return SourceError(message, word, help=hint, choices=choices, code="unknown-operation")
