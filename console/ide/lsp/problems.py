"""What the editor underlines and dims, and the quick fixes that it offers."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from lsprotocol import types as lsp

from asm.diagnostics import Diagnostic, Failure, Fix, Location
from cart.build.inspector import Inspection
from cart.cart import Cart
from console.board.conditions import Condition
from console.ide.lsp.descriptions import is_in_memory
from console.ide.lsp.documents import Documents, lines_of, normal
from console.ide.lsp.workspace import Build, Role, Workspace
from console.machine import Machine
from console.replay.format import MAX_ERRORS, parse_replay

_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "note": lsp.DiagnosticSeverity.Information,
}


def problems(
    workspace: Workspace, wanted: Callable[[Inspection], Iterable[Diagnostic]]
) -> dict[Path, list[Diagnostic]]:
    """Of the programs that have an open file, by the file that each is in."""
    found = [
        replace(each, where=_shown_at(each, build, workspace.documents))
        for build in workspace.owners()
        if not build.is_stale
        for each in wanted(build.latest)
    ]
    for path, text in workspace.documents.texts.items():
        if path.suffix.lower() == ".replay":
            found += _replay_problems(path, text, workspace.last_owner(path).latest.cart)
    by_file: dict[Path, dict[object, Diagnostic]] = defaultdict(dict)
    for each in found:  # a game and its tests find the same faults
        assert each.where
        where = each.where
        by_file[normal(where.file)].setdefault((where.line, where.column, each.message), each)
    return {path: [*unique.values()] for path, unique in by_file.items()}


def _shown_at(problem: Diagnostic, build: Build, documents: Documents) -> Location:
    """A fault in generated source, or in a picture, goes to the nearest text that a user wrote."""
    where, manifest = problem.where, build.recipe and build.recipe.manifest
    is_file = where and (normal(where.file) in documents.texts or os.path.isfile(where.file))
    if where and is_file and (where.line or where.file in build.index):
        return where
    if not manifest or not manifest.is_project:
        path = build.target.path
        return Location(str(path / "cart.toml" if build.target.role is Role.GAME else path))
    name = Path(where.file).name if where else ""
    for number, line in enumerate(lines_of(manifest.text), 1):
        if name and name in line:
            return Location(str(manifest.path), number, line.index(name) + 1, len(name), line)
    return Location(str(manifest.path))


def _replay_problems(path: Path, text: str, cart: Cart | None) -> list[Diagnostic]:
    """Each condition is tried on a machine at power-on, which runs none of the cart."""
    try:
        replay = parse_replay(text, str(path))
    except Failure as error:
        return [
            replace(each, where=each.where or Location(str(path))) for each in error.diagnostics
        ]
    found: list[Diagnostic] = []
    if cart and replay.expectations:
        machine = Machine(cart)
        for _, condition, where in replay.expectations:
            try:
                Condition(condition, where).value(machine)
            except Failure as error:  # one with a code is arithmetic on values that will change
                found += [each for each in error.diagnostics if not each.code]
            if len(found) >= MAX_ERRORS:
                break
    return found


def to_protocol(problem: Diagnostic, documents: Documents) -> lsp.Diagnostic:
    assert problem.where
    lines = [
        ": ".join(filter(None, (problem.message, problem.detail))),
        *(f"note: {note}" for note in problem.notes),
        *[f"help: {problem.help}"] * bool(problem.help),
    ]
    related = [
        lsp.DiagnosticRelatedInformation(documents.location(place), place.text.strip() or "here")
        for place in problem.related
        if not is_in_memory(place.file)
    ]
    return lsp.Diagnostic(
        documents.range(problem.where),
        "\n".join(lines),
        _SEVERITIES[problem.severity],
        code=problem.code or None,
        source="koma",
        related_information=related or None,
    )


def dimmed(build: Build, path: Path, documents: Documents) -> Iterator[lsp.Diagnostic]:
    """Unused names, dropped sections and false branches. An error may hide a use, so none then."""
    file, index = str(path), build.index
    if file not in index or not build.latest.program or build.is_in_library(path):
        return
    lines = index.lines(file)
    runs = [(run, "this branch is not assembled") for run in lines.false_branches()]
    runs += [(run, "nothing uses this optional section") for run in lines.dropped_code()]
    found = [
        (lsp.Range(lsp.Position(run.start - 1, 0), lsp.Position(run.stop - 1, 0)), message)
        for run, message in runs
    ]
    is_test = build.target.role is Role.BESIDE_GAME
    found += [
        (documents.range(each.where), f"{each.written} is never used")
        for each in index.unused(file)
        if not (is_test and each.written.lower().startswith(("test_", "before_each")))
        and not any(each.where.line in run for run, _ in runs)
    ]
    for where, message in found:
        yield lsp.Diagnostic(
            where,
            message,
            lsp.DiagnosticSeverity.Hint,
            code="unused",
            source="koma",
            tags=[lsp.DiagnosticTag.Unnecessary],
        )


def quick_fixes(workspace: Workspace, path: Path, lines: range) -> Iterator[lsp.CodeAction]:
    """For the problems that are on some lines, or whose story passes through them.

    On a routine's label there is also the offer to write its contract.
    """
    documents, build = workspace.documents, workspace.owner(path)
    for problem in build.latest.problems:
        places = filter(None, (problem.where, *problem.related))
        if any(each.line in lines and normal(each.file) == path for each in places):
            for fix in problem.fixes:
                if not any(build.is_in_library(normal(edit.where.file)) for edit in fix.edits):
                    yield _action(fix, problem, documents)
    check = build.latest.check
    for each in build.index.outline(str(path)) if check and not build.is_in_library(path) else ():
        is_chosen = each.kind == "label" and each.site.statement.line in lines
        if check and is_chosen and (contract := check.contract_fix(each.name, each.where)):
            yield _action(contract, None, documents)


def _action(fix: Fix, problem: Diagnostic | None, documents: Documents) -> lsp.CodeAction:
    changes: dict[str, list[lsp.TextEdit]] = defaultdict(list)
    for edit in fix.edits:
        edit_range = documents.range(edit.where)
        changes[documents.uri(edit.where.file)].append(lsp.TextEdit(edit_range, edit.text))
    return lsp.CodeAction(
        fix.title,
        lsp.CodeActionKind.QuickFix,
        diagnostics=[to_protocol(problem, documents)] if problem and problem.where else None,
        is_preferred=bool(problem and fix is problem.fixes[0]),
        edit=lsp.WorkspaceEdit(changes=dict(changes)),
    )
