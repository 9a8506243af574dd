"""IF and its family. A false branch is passed over unread, but for the IFs nested in it."""

from collections.abc import Callable
from functools import partial

from asm.encode.code import BYTE
from asm.passes.engine import Handlers, Pass
from asm.passes.output import Label
from asm.syntax.arithmetic import BINARY
from asm.syntax.errors import LimitExceeded, SourceError
from asm.syntax.source import Statement
from asm.syntax.statements import split_operation

_COMPARISONS = {BINARY[spelling][1] for spelling in ("==", "!=", "<", ">", "<=", ">=")}


def _name(state: Pass, operands: str) -> str:
    if type(state.parse(operands)) is not str:
        raise SourceError("expected one name", operands)
    return operands


def _is_used(state: Pass, operands: str) -> bool:
    """With no operand, it asks about the last label."""
    state.stop_postponing()
    return state.assumptions.answer(
        "used", _name(state, operands) if operands else "@" + state.symbols.last, state.site
    )


def _is_define(state: Pass, operands: str) -> bool:
    if _name(state, operands) in state.defines.texts:
        return True
    if any(name in state.symbols.values for name in state.symbols.candidates(operands)):
        message = f"{operands} is a symbol, and this tests only for a DEFINE"
        hint = f"write if exist {operands}, or if !exist {operands}"
        state.report(
            SourceError(message, operands, code="ifdef-symbol", help=hint, severity="warning")
        )
    return False


def is_true(state: Pass, operands: str) -> bool:
    """`if lives == 3` tests the address of a variable, which is never what is meant."""
    tree = state.parse(operands)
    is_comparison = type(tree) is tuple and tree[0] in _COMPARISONS
    name = tree[1] if is_comparison and type(tree[2]) is int and tree[2] <= BYTE.high else tree
    label = state.symbols.values.get(name) if type(name) is str else None
    if type(label) is Label and label.origin.block.ram:
        message = f"this tests the address of {name} while assembling, not its value"
        hint = f"to test it as the game runs, write `ld a, ({name})`, then cp and jr"
        state.report(SourceError(message, name, code="if-variable", help=hint, severity="warning"))
    return state.number(operands) != 0


_TESTS: dict[str, Callable[[Pass, str], bool]] = {
    "if": is_true,
    "ifn": lambda state, operands: not is_true(state, operands),
    "ifdef": lambda state, operands: _is_define(state, operands),
    "ifndef": lambda state, operands: not _is_define(state, operands),
    "ifused": _is_used,
    "ifnused": lambda state, operands: not _is_used(state, operands),
}


def _holds(test: str, state: Pass, operands: str) -> bool:
    try:
        return _TESTS[test](state, operands)
    except LimitExceeded:
        raise
    except SourceError as mistake:
        state.report(mistake)
        return False


def _open(test: str, state: Pass, operands: str) -> None:
    state.conditions.append(state.site)
    if not _holds(test, state, operands):
        _skip(state, seeking=True)


def _skip(state: Pass, *, seeking: bool) -> None:
    """Pass over statements up to ENDIF or, if `seeking`, up to a branch that holds."""
    depth = 0
    for statement in state.rest:
        name = state.directive_of(statement.body)
        if name in _TESTS:
            depth += 1
        elif name == "endif":
            if not depth:
                _note_skipped(state, statement)
                state.conditions.pop()
                return
            depth -= 1
        elif seeking and not depth and name in ("else", "elseif"):
            _note_skipped(state, statement)
            state.statement = statement = state.substitute(statement)
            operands = split_operation(statement.body)[1]
            if name == "else":
                _stands_alone(state, operands)
            if name == "else" or _holds("if", state, operands):
                return


def _note_skipped(state: Pass, end: Statement) -> None:
    if not state.context.macro and (lines := range(state.statement.line + 1, end.line)):
        state.skipped.append((state.context.source, lines))


def _stands_alone(state: Pass, operands: str) -> None:
    if operands:
        hint = "for a further test, write ELSEIF"
        state.report(SourceError("nothing may follow ELSE", operands, help=hint))


def _else(state: Pass, operands: str) -> None:
    _stands_alone(state, operands)
    _elseif(state, operands)


def _elseif(state: Pass, _: str) -> None:
    if not state.conditions:
        raise SourceError("this ELSE has no IF", code="unbalanced-block")
    _skip(state, seeking=False)


def _endif(state: Pass, _: str) -> None:
    if not state.conditions:
        raise SourceError("this ENDIF has no IF", code="unbalanced-block")
    state.conditions.pop()


HANDLERS: Handlers = {
    **{test: partial(_open, test) for test in _TESTS},
    "else": _else,
    "elseif": _elseif,
    "endif": _endif,
}
