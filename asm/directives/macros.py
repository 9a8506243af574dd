"""Macros and loops: bodies that are kept as text and run again."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, repeat

from asm.directives.conditionals import is_true
from asm.expression import parse_start
from asm.passes.definitions import Body, Expansion, Expansions, Macro
from asm.passes.engine import Handlers, Pass, cost
from asm.syntax.errors import SourceError
from asm.syntax.keywords import KEYWORDS
from asm.syntax.pattern import Pattern
from asm.syntax.source import Context, Statement, text_of
from asm.syntax.statements import directive_of, take_operands
from asm.syntax.substitution import split_arguments
from asm.syntax.tokens import NAME

DEFAULT_WHILE_TURNS = 100_000
_CALL_COST = 3  # in statements

_PARAMETER = Pattern(rf"\?*[^\W\d]{NAME}")
_NAMED_ARGUMENT = Pattern(rf"([^\W\d]{NAME})\s*=(?!=)\s*(.*)")
_FIRST_WORD = Pattern(rf"({NAME})\s*(.*)")
_OPENERS = ("macro", "dup", "while", "irp")


class Exit(Exception):
    """EXITM: leave the innermost macro or loop."""


_UNTIL_EXIT = suppress(Exit)


def _expansions_of(state: Pass, body: Body) -> Expansions:
    """Shared between builds, so that a rebuild substitutes only in calls that are new."""
    return state.job.caches.expansions.setdefault(body, {})


def _take_body(state: Pass, closer: str) -> Body:
    body: list[Statement] = []
    depth = 0
    for statement in state.rest:
        name = state.directive_of(statement.body)
        if name in _OPENERS:
            depth += 1
        elif name in ("endm", "edup"):
            if not depth:
                return (
                    (*body, Statement(statement.line, statement.label, ""))
                    if statement.label
                    else tuple(body)
                )
            depth -= 1
        body.append(statement)
    raise SourceError(f"this block has no {closer}", code="unbalanced-block")


def reserve_name(state: Pass, name: str) -> None:
    """A macro or STRUCT may take a keyword's name, and then code is no longer known by its text."""
    state.operations.setdefault(name, []).append(state.site)
    if name.lower() in KEYWORDS:
        state.settings.shadow()


def define(state: Pass, label: str, operands: str) -> None:
    """macro := "MACRO" name parameters | name "MACRO" parameters"""
    body = _take_body(state, "ENDM")
    name, rest = (label, operands) if label else _FIRST_WORD.findall(operands)[0]
    if not label:  # calls will have DEFINEs replaced in the name too
        name = state.substitute(Statement(state.statement.line, name, "")).label
    rest = rest.removeprefix(",").strip()
    parameters = [parameter.strip() for parameter in rest.split(",")] if rest else []
    for word in (name.removeprefix("."), *parameters):
        if not _PARAMETER.fullmatch(word):
            raise SourceError(
                f"expected a name, not '{word}'", word, help="write MACRO name first, second"
            )
    if len(set(parameters)) < len(parameters):
        raise SourceError("two parameters have the same name", rest)
    reserve_name(state, name)
    if name in state.macros and name != state.context.macro:  # pasmo's may redefine themselves
        first = f"first defined at {state.macros[name].site}"
        raise SourceError(
            f"macro {name} is defined twice",
            name,
            notes=[first],
            related=[state.macros[name].site],
            code="defined-twice",
        )
    variadic = _is_variadic(state, body, tuple(parameters))
    state.macros[name] = Macro(
        name, parameters, body, state.site, _expansions_of(state, body), variadic
    )


def _is_variadic(state: Pass, body: Body, parameters: tuple[str, ...]) -> bool:
    known, asks = state.job.caches.variadic, state.job.spellings.is_variadic
    if (variadic := known.get((body, parameters))) is None:
        variadic = known[body, parameters] = any(
            directive_of(each.body) == ".shift" or asks(each.body, parameters) for each in body
        )
    return variadic


def call(state: Pass, macro: Macro, operands: str) -> None:
    values = state.remembering(split_arguments)(operands)
    if macro.variadic:
        context = _context_of(state, macro, {})
        _deal(context, macro.parameters, [*values])
        with _UNTIL_EXIT:
            _run_expansion(state, macro.body, macro.expansions, context)
        return
    if not values and len(macro.parameters) == 1 and state.settings.subwords:
        values = ("",)
        message = f"{macro.name}'s argument {macro.parameters[0]} is empty"
        state.report(SourceError(message, macro.name, severity="warning", code="operand-count"))
    if len(values) != len(macro.parameters):
        wanted = len(macro.parameters)
        raise SourceError(
            f"{macro.name} takes {wanted} argument{'s' * (wanted != 1)}, not {len(values)}",
            operands,
            help=f"write {macro.name} {', '.join(macro.parameters)}".rstrip(),
            notes=[f"defined at {macro.site}"],
            code="operand-count",
        )
    arguments = dict(zip(macro.parameters, values))  # noqa: B905 (the lengths are equal)
    if "=" in operands:
        named = {found[1]: found[2] for found in map(_NAMED_ARGUMENT.fullmatch, values) if found}
        if named.keys() == arguments.keys():
            arguments = {name: named[name] for name in macro.parameters}
    if state.settings.subwords:  # as in sjasmplus, the caller's arguments are still in force
        arguments = state.context.arguments | arguments
    try:  # noqa: SIM105 (`suppress` would cost a tenth of the call)
        _run_expansion(state, macro.body, macro.expansions, _context_of(state, macro, arguments))
    except Exit:
        pass


def _context_of(state: Pass, macro: Macro, arguments: dict[str, str]) -> Context:
    home = macro.site.context
    context = Context(home.source, state.site, macro.name, arguments, home.library)
    state.expansions.append((macro.name, context))
    return context


def _deal(context: Context, parameters: list[str], values: list[str]) -> None:
    context.arguments = dict(zip(parameters, chain(values, repeat("")), strict=False))
    context.spare = values[len(parameters) :]


def _shift(state: Pass, _: str) -> None:
    context = state.context
    if context.spare is None or context.macro == "irp":
        raise SourceError(".SHIFT belongs in a macro")
    state.spend(len(context.spare) // 32)
    _deal(context, [*context.arguments], [*context.arguments.values(), *context.spare][1:])


def _run_expansion(state: Pass, body: Body, expansions: Expansions, context: Context) -> None:
    """A variadic macro's arguments may change, so they go in statement by statement."""
    variadic = context.spare is not None
    arguments = {} if variadic else context.arguments
    key = (state.settings.subwords, *arguments, *arguments.values())
    if (expansion := expansions.get(key)) is None:
        statements = (
            state.templates.with_arguments(body, arguments, state.settings.subwords)
            if arguments
            else body
        )
        expansion = Expansion(statements, cost(statements) + _CALL_COST)
        if len(expansions) < 4096:
            expansions[key] = expansion
    state.spend(expansion.cost)
    symbols = state.symbols
    symbols.macros.append(next(symbols.prefixes))
    outer_locals = symbols.locals
    try:
        state.run(expansion.statements, context, expansion.text)
    finally:
        symbols.macros.pop()
        symbols.locals = outer_locals


def _repeat(state: Pass, body: Body, turns: Iterable[int], index: str = "") -> None:
    symbols, site = state.symbols, state.site
    text = text_of(body)
    name = index and symbols.full_name(index, opens_scope=False)
    outer_locals, errors = symbols.locals, state.errors.counts["error"]
    if index.isidentifier() and symbols.is_constant(name):
        _local(state, index)  # as in pasmo
        name = symbols.locals[index]
    inner_locals = symbols.locals
    with _UNTIL_EXIT:
        for turn in turns:
            if name:
                symbols.assign(name, turn, site)
            state.output.make_room(0)
            state.run(body, site.context, text)
            symbols.locals = inner_locals
            if state.errors.counts["error"] > errors:  # the other turns would only repeat it
                break
    symbols.locals = outer_locals


def _count(state: Pass, count: int, body: Body) -> int:
    if count < 0:
        raise SourceError(f"cannot repeat {count} times", code="out-of-range")
    state.spend(count * cost(body))
    return count


def _dup(state: Pass, operands: str) -> None:
    """dup := "DUP" count ["," index ["," first ["," step]]]"""
    body = _take_body(state, "EDUP")
    times, index, first, step = take_operands(operands, 1, 4, "DUP count[, index]")
    count = state.size(times)
    start, stride = state.number(first or "0"), state.number(step or "1")
    if count in (-1, 0xFFFF) and any(directive_of(text) == "exitm" for _, _, text in body):
        turns = _paid_for(state, range(0xFFFF), cost(body))  # pasmo's way to loop until EXITM
    else:
        turns = range(_count(state, count, body))
    _repeat(state, body, (start + turn * stride for turn in turns), index)


def _paid_for(state: Pass, turns: range, work: int) -> Iterable[int]:
    for turn in turns:
        state.spend(work)
        yield turn


def repeat_statement(state: Pass, text: str) -> None:
    """repeat := "." (number | "(" expression ")") statement"""
    tree, statement = parse_start(text, one_operand=True)
    body = (Statement(state.statement.line, "", statement),)
    _repeat(state, body, range(_count(state, state.settle(state.bind(tree)), body)))


def _while(state: Pass, operands: str) -> None:
    body = _take_body(state, "ENDW")
    test, guard = take_operands(operands, 1, 2, "WHILE condition[, most turns]")
    limit = state.number(guard) if guard else DEFAULT_WHILE_TURNS
    work = cost(body) + len(test) // 8

    def turns() -> Iterable[int]:
        turn = 0
        while is_true(state, test):
            if turn >= limit:
                message = f"this WHILE is still going after {limit:,} turns"
                raise SourceError(
                    message, test, help="a second operand raises the limit", code="limit"
                )
            state.spend(work)
            yield turn
            turn += 1

    _repeat(state, body, turns())


def _irp(state: Pass, operands: str) -> None:
    """irp := "IRP" parameter {"," argument}"""
    body = _take_body(state, "ENDM")
    parameter, *values = split_arguments(operands) or ("",)
    if not _PARAMETER.fullmatch(parameter):
        raise SourceError("expected a name", operands, help="write IRP name, first, second")
    expansions = _expansions_of(state, body)
    with _UNTIL_EXIT:
        for value in values:
            context = Context(
                state.context.source, state.site, "irp", {parameter: value}, state.context.library
            )
            owner = next(each for each in state.context.outwards() if each.macro != "irp")
            state.expansions.append((owner.macro, context))
            if state.context.spare is not None:
                context.arguments, context.spare = state.context.arguments | context.arguments, []
            _run_expansion(state, body, expansions, context)


def _local(state: Pass, operands: str) -> None:
    """pasmo's LOCAL: the names are private to the rest of this macro, loop turn or PROC."""
    prefix = next(state.symbols.prefixes)
    names = [name.strip().lstrip("?") for name in operands.split(",")]
    if not all(name.isidentifier() for name in names):
        raise SourceError("expected names", operands, help="write LOCAL first, second")
    private = {name: prefix + name for name in names}
    state.symbols.locals = state.symbols.locals | private


def _endp(state: Pass, _: str) -> None:
    if not state.symbols.procedures:
        raise SourceError("this ENDP has no PROC", code="unbalanced-block")
    state.symbols.locals = state.symbols.procedures.pop()


def _exit(state: Pass, _: str) -> None:
    raise Exit


def _stray(state: Pass, _: str) -> None:
    raise SourceError("no MACRO, DUP or WHILE is open here", code="unbalanced-block")


HANDLERS: Handlers = {
    "dup": _dup,
    "while": _while,
    "irp": _irp,
    "exitm": _exit,
    ".shift": _shift,
    "endm": _stray,
    "edup": _stray,
    "local": _local,
    "proc": lambda state, _: state.symbols.procedures.append(state.symbols.locals),
    "endp": _endp,
}
