"""Turns a finding into a diagnostic, at the lines that the user wrote."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from asm.analysis.contracts import Header
from asm.analysis.findings.finding import Finding, Respell, SaveRound
from asm.analysis.flow.graph import Graph
from asm.analysis.flow.step import Step, straight_before
from asm.debuginfo import Frame
from asm.diagnostics import Diagnostic, Edit, Fix, Location
from asm.syntax.parser import statements_of
from asm.syntax.statements import split_operation
from asm.syntax.tokens import comment_on
from asm.z80.instructions import Flow

_SILENCE = re.compile(r"\bcheck\s*:\s*ignore\b(.*)", re.IGNORECASE)


class _Written(NamedTuple):
    where: Location
    subject: str  # the routine that it calls, the macro, or else the statement itself

    @property
    def statement(self) -> str:
        return self.where.text[self.where.column - 1 :][: self.where.length]


def tell(graph: Graph, finding: Finding, path_of: Callable[[str], str]) -> Diagnostic | None:
    """None if a comment on one of its lines silences it."""
    debug = graph.debug
    chains = {at: debug.chain(at.span) for at, _ in finding.events if isinstance(at, Step)}
    lines = [frame[:2] for chain in chains.values() for frame in chain]
    for at, _ in finding.events:
        if isinstance(at, Header):
            lines += [(at.file, line) for line in (*at.lines, at.line)]
    if any(finding.code in silenced_codes(debug.source_line(*line)) for line in lines):
        return None
    level = _shared_levels(graph, finding, [*chains.values()])
    written = [
        _statement(graph, at, chains[at], level) if isinstance(at, Step) else _header(graph, at)
        for at, _ in finding.events
    ]
    is_library = written[0].where.file in debug.library_files
    subjects = [each.subject for each in written]
    places = [replace(each.where, file=path_of(each.where.file)) for each in written]
    texts = [event.text.format(*subjects) for event in finding.events]
    others = [n for n in range(1, len(places)) if places[n] != places[0]]
    others.sort(key=lambda n: (places[n].file != places[0].file, places[n].line))
    return Diagnostic(
        finding.message.format(*subjects),
        places[0],
        texts[0],
        finding.help.format(*subjects),
        tuple(f"{texts[n]} at {places[n]}: {written[n].statement}" for n in others),
        "warning",
        finding.code.value,
        subjects[0].strip("`"),
        tuple(places[n] for n in others),
        () if is_library else _fixes(finding, places[0], written[0].statement),
    )


def silenced_codes(line: str) -> set[str]:
    """With any other words of its comment that follow them."""
    found = _SILENCE.search(line) and _SILENCE.search(comment_on(line))
    return set(re.findall(r"[\w-]+", found[1].lower())) if found else set()


def _shared_levels(graph: Graph, finding: Finding, chains: list[tuple[Frame, ...]]) -> int:
    """How many macros deep to point: a mistake in the user's own macro is shown there."""
    first = finding.events[0].at
    if isinstance(first, Header) and first.is_macro and chains:
        names = [frame.macro for frame in reversed(chains[0])]
        return names.index(first.name) if first.name in names else 0
    near, level = chains[:2], 0
    while (
        len(near) > 1
        and all(len(chain) > level + 1 for chain in near)
        and len({chain[-1 - level] for chain in near}) == 1
        and near[0][-2 - level].file not in graph.debug.library_files
    ):
        level += 1
    return level


def _header(graph: Graph, header: Header) -> _Written:
    text = graph.debug.source_line(header.file, header.line)
    column = max(text.rfind(header.name, 0, text.find(header.name) + len(header.name)), 0) + 1
    return _Written(Location(header.file, header.line, column, len(header.name), text), header.name)


def _statement(graph: Graph, step: Step, chain: tuple[Frame, ...], level: int) -> _Written:
    """The line table has no columns, so a statement is found on its line by its operation."""
    index = max(len(chain) - 1 - level, 0)
    file, line, _ = chain[index]
    text = graph.debug.source_line(file, line)
    bodies = [each.body for each in statements_of(line, text, frozenset(), False) if each.body]
    operation = chain[index - 1].macro.rpartition(".")[2] if index else step.op.instruction.mnemonic
    alike = [n for n, body in enumerate(bodies) if _operation(body) == operation.lower()]
    chosen = alike[min(0 if index else _repeats(step), len(alike) - 1)] if alike else 0
    start = end = 0
    for body in bodies[: chosen + 1]:
        start = max(text.find(body, end), 0)
        end = start + len(body)
    where = Location(file, line, start + 1, max(end - start, 1), text)
    if index:
        return _Written(where, operation)
    if step.op.flow in (Flow.CALL, Flow.JUMP) and step.target in graph.calls_to:
        return _Written(where, text[start:end].replace(",", " ").split()[-1])
    return _Written(where, f"`{text[start:end]}`")


def _operation(body: str) -> str:
    return split_operation(body)[0].lower()


def _repeats(step: Step) -> int:
    """How many statements with the same mnemonic stand before a step's on its line."""
    on_line = takewhile(lambda each: each.span.frame == step.span.frame, straight_before(step))
    mnemonic = step.op.instruction.mnemonic
    return len({e.span for e in on_line if e.op.instruction.mnemonic == mnemonic} - {step.span})


def _fixes(finding: Finding, where: Location, statement: str) -> tuple[Fix, ...]:
    remedy = finding.remedy
    if isinstance(remedy, SaveRound):
        indent = where.text[: where.column - 1]
        gap = " : " if indent.strip() else f"\n{indent}"
        before = Edit(replace(where, length=0), f"push {remedy.pair}{gap}")
        rest = where.text[where.column - 1 + where.length :]
        is_last = not rest.strip() or rest.lstrip().startswith((";", "//"))
        column = (
            len(where.text) + 1 if is_last and not indent.strip() else where.column + where.length
        )
        after = Edit(
            replace(where, column=column, length=0), f"{gap if is_last else ' : '}pop {remedy.pair}"
        )
        return (Fix(f"Save {remedy.pair} round this", (before, after)),)
    if isinstance(remedy, Respell) and _operation(statement) == "call":
        edit = Edit(replace(where, length=len("call")), remedy.operation)
        return (Fix(f"Use {remedy.operation}", (edit,)),)
    return ()
