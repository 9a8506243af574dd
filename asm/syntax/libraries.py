"""A library gives way to the program that uses it.

Where both define a name, the library's text is read with that name prefixed by the library's own:
`camera` becomes `lib.camera`. That happens before arguments go into its macros, so an argument
keeps the caller's meaning.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from asm.syntax.pattern import Pattern
from asm.syntax.source import Site, Source, Statement
from asm.syntax.statements import directive_of, split_operation
from asm.syntax.tokens import words

_OPTION = Pattern(r"--library=(\w+)")
REPEAT = Pattern(r"\.(?:\d+|\(.*?\))\s+(?=[\w@.])")  # as in `.(Size) inc hl`


class Yielded(NamedTuple):
    """A name that a library has given up."""

    library: str
    name: str
    operation: bool  # a macro, or a STRUCT as it starts a statement; else a symbol


def library_of(source: Source) -> str:
    """The name that a file's `OPT --library=name` gives, if it has one."""
    if "--library=" in source.text:
        for _, _, body in source.statements:
            if (found := _OPTION.search(body)) and directive_of(body) == "opt":
                return found[1]
    return ""


def owner(name: str, site: Site) -> str:
    """The library whose text spelt a name: an argument belongs to the macro's caller."""
    context = site.context
    while context.macro and context.caller:
        if all(
            word.text != name for word in words(split_operation(context.caller.statement.body)[1])
        ):
            break
        context = context.caller.context
    return context.library


def renamed(
    statements: Sequence[Statement], library: str, yielded: frozenset[Yielded]
) -> Sequence[Statement]:
    """A library's statements, with the names that it has given up prefixed."""
    symbols = {each.name for each in yielded if each.library == library and not each.operation}
    operations = {each.name for each in yielded if each.library == library and each.operation}
    return (
        list(_renamed(statements, library, symbols, operations))
        if symbols or operations
        else statements
    )


def _renamed(
    statements: Sequence[Statement], library: str, symbols: set[str], operations: set[str]
) -> Iterator[Statement]:
    mentions = re.compile("|".join(map(re.escape, sorted(symbols | operations)))).search
    parameters: list[set[str]] = []  # of each open block
    in_struct = False

    def prefixed(text: str, names: set[str]) -> str:
        for word in reversed([*words(text)]) if mentions(text) else ():
            start = word.start + (word.text[0] == "@")
            root = text[start : word.end].partition(".")[0]
            if root in names and not any(root in each for each in parameters):
                text = f"{text[:start]}{library}.{text[start:]}"
        return text

    for line, label, body in statements:
        directive = directive_of(body)
        operation, operands = split_operation(body)
        if directive == "macro":
            label, operands = (
                prefixed(label, operations),
                operands
                if label
                else prefixed(operands, operations & {split_operation(operands)[0]}),
            )
            parameters.append({word.text for word in [*words(operands)][0 if label else 1 :]})
            body = f"{operation} {operands}"
        elif mentions(label) or mentions(body):
            label = (
                label
                if in_struct
                else prefixed(label, symbols | (operations if label[:1] == " " else set()))
            )
            repeat = found[0] if (found := REPEAT.match(body)) else ""
            operation, operands = split_operation(body.removeprefix(repeat))
            operation = prefixed(repeat, symbols) + prefixed(operation, operations)
            body = f"{operation} {prefixed(operands, symbols)}".strip()
        if directive in ("dup", "while", "irp"):
            parameters.append(set())
        elif directive in ("endm", "edup") and parameters:
            parameters.pop()
        in_struct = directive == "struct" or (in_struct and directive != "ends")
        yield Statement(line, label, body)
