"""STRUCT: definitions, and instances with their initial values."""

from __future__ import annotations

import re
from collections import deque
from itertools import accumulate

from asm.directives.conditionals import HANDLERS as CONDITIONS
from asm.directives.macros import reserve_name
from asm.directives.sections import fill, padding, space_shape
from asm.encode.code import BYTE, Encoded, Fixup, ValueFormat
from asm.encode.data import KINDS, byte_values
from asm.expression import combine, moved, parse_start
from asm.passes.definitions import Final, Member, StructLayout
from asm.passes.engine import Handlers, Pass
from asm.syntax.arithmetic import add
from asm.syntax.errors import LimitExceeded, SourceError
from asm.syntax.keywords import DIRECTIVES
from asm.syntax.literals import whole_string
from asm.syntax.pattern import Pattern
from asm.syntax.source import Statement
from asm.syntax.statements import split_operands, split_operation, take_operands
from asm.syntax.tokens import STRING

MAX_FIELDS = 10_000

_TOKENS = Pattern(rf"""[{{}},\n]|(?:{STRING}|\([^(){{}}\n]*\)|[^{{}},\n])+""")


def find(state: Pass, word: str) -> StructLayout | None:
    if word in state.structs and not state.symbols.module:
        return state.structs[word]
    if word[:1] in "0123456789" or not (state.symbols.module or word[0] in ".@"):
        return None
    names = state.symbols.candidates(word)
    return next((state.structs[name] for name in names if name in state.structs), None)


def _define(state: Pass, operands: str) -> None:
    """struct := "STRUCT" name ["," offset] {[label] member | "FINAL" string} "ENDS" """
    site, symbols = state.site, state.symbols
    written, _, offset = operands.partition(",")
    layout = StructLayout(symbols.full_name(written.strip() or "?"))
    layout.data += fill(state, state.number(offset or "0"), "")
    layout.final = _final_under(state, offset)
    for statement in state.rest:
        try:
            state.statement = statement = state.substitute(statement)
            if not _conditional(state, statement) and not _member(state, layout, statement):
                break
        except LimitExceeded:
            raise
        except SourceError as mistake:
            state.report(mistake)
    else:
        state.report(SourceError("this STRUCT has no ENDS", code="unbalanced-block"), site)
    state.statement = site.statement
    record = state.structs.get(layout.final.name, layout) if layout.final else layout
    if layout.final and layout.size > record.size:
        message = f"{layout.name} runs past the end of {record.name}, which it is laid over"
        detail = f"it ends at byte {layout.size}, and {record.name} at {record.size}"
        state.report(SourceError(message, written, detail=detail, help=layout.final.advice), site)
    reserve_name(state, written.strip())
    symbols.define(layout.name, layout.size, site)
    symbols.struct_sizes[layout.name] = layout.size
    state.structs[layout.name] = layout


def _final_under(state: Pass, offset: str) -> Final | None:
    """The FINAL structure that an offset such as `Actor.variables + 2` lies in."""
    for name in re.findall(r"[\w.@]+", offset):
        while name and not find(state, name):
            name = name.rpartition(".")[0]
        if (under := find(state, name)) and under.final:
            return under.final
    return None


def _conditional(state: Pass, statement: Statement) -> bool:
    """Run the statement if it is an IF, ELSE or ENDIF among the members."""
    word, operands = split_operation(statement.body)
    name = DIRECTIVES.get(word.lower(), "")
    if name in CONDITIONS:
        CONDITIONS[name](state, operands)
    return name in CONDITIONS


def _member(state: Pass, layout: StructLayout, statement: Statement) -> bool:
    """Add one member. Returns False at ENDS."""
    label, body = statement.label.strip(), statement.body
    word, operands = split_operation(body)
    nested = find(state, word)
    name = DIRECTIVES.get(word.lower(), word.lower())
    if name == "final" and (advice := whole_string(operands.strip())) is not None:
        layout.final = Final(layout.name, advice.decode("utf-8", "replace"))
        return True
    is_member = nested or name in (*KINDS, "ds", "align", "text", "ends")
    if not label and not is_member and word and operands:
        return _member(state, layout, Statement(statement.line, word, operands))
    if body[:1] == "#":
        name, operands = ("align", body[2:]) if body[:2] == "##" else ("ds", body[1:])
    start = layout.size
    if nested:
        state.spend(len(nested.named) + len(nested.defaults))
        state.output.make_room(start + nested.size)
        layout.data += nested.data
        layout.slots.append((start, nested))
        given = [(at, k, state.bind(v), t) for at, k, v, t in _values(state, nested, operands)]
        for offset, kind, value, text in (*nested.defaults.values(), *given):
            layout.defaults[start + offset] = (start + offset, kind, value, text)
    elif name in KINDS:
        layout.data += bytes(KINDS[name].size)
        layout.slots.append((start, KINDS[name]))
        if take_operands(operands, 0, 1, f"{word} [default]")[0] not in ("", "?"):
            default = state.bind(state.parse(state.settings.encoded(operands)))
            layout.defaults[start] = (start, KINDS[name], default, operands)
    elif name in ("ds", "text"):
        size, *rest = split_operands(operands)
        contents = ",".join(rest).strip().removeprefix("{").removesuffix("}")
        layout.data += fill(state, state.number(size), contents.strip())
        state.output.make_room(layout.size)
        if name == "text":
            layout.slots.append((start, layout.size - start))
    elif name == "align":
        layout.data += padding(state, operands.strip(), start)[1]
    elif body and name != "ends":
        raise SourceError(
            f"{word or body} cannot be a member of a STRUCT",
            word,
            choices=["byte", "word", "d24", "dword", "block", "text", "align", *state.structs],
        )
    if label:
        length = layout.size - start
        is_list = length > 1 and not nested and name not in KINDS
        _name_member(state, layout, Member(label.removeprefix("."), start, length, nested, is_list))
    return name != "ends" or bool(nested)


def _name_member(state: Pass, layout: StructLayout, member: Member) -> None:
    named = [member] + [
        part._replace(name=f"{member.name}.{part.name}", offset=member.offset + part.offset)
        for part in (member.layout.named if member.layout else ())
    ]
    layout.named += named
    if len(layout.named) > MAX_FIELDS:
        raise LimitExceeded(f"a STRUCT may have at most {MAX_FIELDS:,} fields")
    for part in named:
        state.symbols.define(f"{layout.name}.{part.name}", part.offset, state.site)


def _values(state: Pass, layout: StructLayout, text: str) -> list[Fixup]:
    """The initial values that a statement gives, unbound. Braces may run over several lines."""
    tokens = [token.strip(" \t") for token in _TOKENS.findall(text)]
    depth = tokens.count("{") - tokens.count("}")
    while depth > 0 and (statement := next(state.rest, None)):
        _, label, body = state.substitute(statement)
        more = [token.strip(" \t") for token in _TOKENS.findall(f"\n{label} {body}")]
        depth += more.count("{") - more.count("}")
        tokens += more
    queue = deque(state.settings.encoded(token) for token in tokens if token.strip())
    values: list[Fixup] = []
    _read_members(layout, 0, queue, values, bare=_opens_inner_group(layout, queue))
    if queue:
        fault = "too many values" if depth == 0 else "unbalanced braces"
        raise SourceError(f"{fault} for {layout.name}", queue[0])
    return values


def _opens_inner_group(layout: StructLayout, tokens: deque[str]) -> bool:
    """In `{7}, 8` the braces are the first member's, since values follow them."""
    depths = [*accumulate((token == "{") - (token == "}") for token in tokens)]
    takes_braces = any(not isinstance(slot, ValueFormat) for _, slot in layout.slots[:1])
    return (
        takes_braces
        and 0 in depths[:-1]
        and any(each != "," for each in [*tokens][depths.index(0) + 1 :])
    )


def _read_members(
    layout: StructLayout, start: int, tokens: deque[str], values: list[Fixup], *, bare: bool = False
) -> None:
    """values := ["{"] {[value] [","]} ["}"], where a nested STRUCT's values are one value."""
    braced = not bare and _accept(tokens, "{")
    for offset, member in layout.slots:
        if not tokens or tokens[0] == "}":
            break
        at = start + offset
        if isinstance(member, StructLayout):
            _read_members(member, at, tokens, values)
            continue
        if isinstance(member, int):
            _read_text(at, member, tokens, values)
        elif tokens[0] == "{":
            if any(
                later > offset and not isinstance(each, ValueFormat) for later, each in layout.slots
            ):
                continue  # the braces are that later member's
            raise SourceError(f"a number belongs here in {layout.name}, not braces", "{")
        elif tokens[0] != ",":
            text = tokens.popleft()
            tree, rest = parse_start(text)
            values.append((at, member, tree, text.removesuffix(rest)))
            if rest:
                tokens.appendleft(rest)
        _accept(tokens, ",")
    if braced:
        if not _accept(tokens, "}"):
            raise SourceError(
                f"too many values for {layout.name}" if tokens else "expected }",
                code="operand-count",
            )
        _accept(tokens, ",")


def _read_text(start: int, size: int, tokens: deque[str], values: list[Fixup]) -> None:
    parts = []
    if _accept(tokens, "{"):
        while tokens and (token := tokens.popleft()) != "}":
            parts += [token] * (token != ",")
    elif len(whole_string(tokens[0]) or b"") > 1:  # any other bare value is the next number's
        parts.append(tokens.popleft())
    for index, (node, text) in enumerate(byte_values(",".join(parts)) if parts else ()):
        if index >= size:
            raise SourceError(f"this TEXT holds only {size} bytes", text, code="out-of-range")
        values.append((start + index, BYTE, node, text))


def _accept(tokens: deque[str], token: str) -> bool:
    return bool(tokens) and tokens[0] == token and bool(tokens.popleft())


def instantiate(state: Pass, layout: StructLayout, label: str, operands: str) -> None:
    """instance := [label] name values | label name "=" address"""
    symbols, site = state.symbols, state.site
    state.spend(len(layout.named) + len(layout.defaults))
    named = [("", 0)] + [(f".{part.name}", part.offset) for part in layout.named]
    name = label and symbols.full_name(label)
    if name:
        symbols.struct_sizes[name] = layout.size
    if operands[:1] == "=":
        if not label:
            raise SourceError(
                "a name must come before this", help=f"write NAME {layout.name} = ADDRESS"
            )
        address = state.bind(state.parse(operands[1:]))
        for part, offset in named:
            symbols.define(name + part, state.symbol_value(combine(add, address, offset)), site)
        return
    for part, offset in named if label else ():
        symbols.define(name + part, state.output.here(offset), site)
    state.output.make_room(layout.size)
    values = dict(layout.defaults)
    for at, kind, tree, text in _values(state, layout, operands) if operands else ():
        values[at] = at, kind, state.bind(moved(tree, at)), text
    unset = not operands and (state.output.origin.block.ram or not (values or any(layout.data)))
    shape = space_shape(unset, layout.size, layout.name)
    record = state.emit(Encoded(bytes(layout.data), (), shape))
    if not unset:
        state.output.tasks += [
            (record, (at, kind, tree, text), tree) for at, kind, tree, text in values.values()
        ]


def _stray(state: Pass, _: str) -> None:
    raise SourceError("this ENDS has no STRUCT", code="unbalanced-block")


HANDLERS: Handlers = {"struct": _define, "ends": _stray}
