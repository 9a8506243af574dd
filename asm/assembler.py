"""Source to program. Most programs need one pass; a wrong guess at a size brings another."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from asm.diagnostics import Diagnostic, Failure
from asm.directives.dispatch import dispatch
from asm.directives.general import End, run_file
from asm.encode.operands import MIXED_CASE
from asm.link.layout import MemoryMap
from asm.link.linker import LinkOptions, link
from asm.link.program import Program, make_program
from asm.passes.engine import MAX_STATEMENTS, Pass, Sizes
from asm.passes.gc_pause import collector_paused
from asm.passes.values import Undefined
from asm.syntax.arithmetic import whole
from asm.syntax.errors import SourceError, Truncation
from asm.syntax.files import Files, read_regular_file
from asm.syntax.keywords import DIRECTIVES, KEYWORDS
from asm.syntax.source import split_operation

__all__ = ["Program", "assemble"]

MAX_PASSES = 40
MAX_SHOWN = 25
_REMEMBERED_PROGRAMS = 16

# For the last few programs, the sizes that needed a later symbol and did not affect it.
_last_sizes: dict[Path, Sizes] = {}


def assemble(
    path: Path,
    *,
    include_dirs: Sequence[Path] = (),
    defines: Mapping[str, str] = {},
    memory_map: MemoryMap | None = None,
    read: Callable[[Path], bytes] = read_regular_file,
    builtins: Mapping[str, bytes] = {},
    prelude: Sequence[str] = (),
    flat: bool = False,
    raw: bool = False,
    lenient: bool = False,
) -> Program:
    """Assemble a file, or raise Failure.

    Every file is fetched through `read`, which raises FileNotFoundError for one that is absent.
    `builtins` are files in memory that INCLUDE and INCBIN find by name, and `prelude` names files
    to assemble first. With `flat`, the memory map applies only if the program has sections.
    With `raw`, bytes follow each other in source order, whatever ORG says. With `lenient`, values
    that do not fit and bytes written twice are warnings.
    """
    files = Files(Path(path), include_dirs, read, builtins)
    job = _Job(
        files, defines, None if raw else memory_map, prelude, LinkOptions(flat, raw, lenient)
    )
    with collector_paused():
        state = _rebuild(job) or _settle(job)
        if flat:
            _suggest_options(state.mistakes)
        diagnostics = _diagnostics(state.mistakes)
        if any(mistake.severity == "error" for mistake in state.mistakes):
            raise Failure(*(each for each in diagnostics if each.severity != "note"))
        program = make_program(state, diagnostics)
        state.forget()
        return program


class _Job(NamedTuple):
    files: Files
    defines: Mapping[str, str]
    memory_map: MemoryMap | None
    prelude: Sequence[str]
    options: LinkOptions

    def run(self, previous: Pass | None, sizes: Sizes) -> tuple[Pass, SourceError | None]:
        """One pass, and what it left unsettled."""
        state = Pass(self.files, self.memory_map, previous, dispatch)
        state.last_sizes = sizes
        for name, text in self.defines.items():
            state.defines.define(name, text)
        _read_source(state, self.prelude)
        return state, link(state, self.options)


def _rebuild(job: _Job) -> Pass | None:
    """One pass with the last build's sizes, if it proves them right and guesses at nothing else."""
    if sizes := _last_sizes.get(job.files.main):
        with suppress(Failure):
            state, unsettled = job.run(None, sizes)
            if not (unsettled or state.guessed_blindly or _keywords_used_as_labels(state)):
                return state
    return None


def _settle(job: _Job) -> Pass:
    previous, work, sizes = None, 0, {}
    _last_sizes.pop(job.files.main, None)
    for passes in range(1, MAX_PASSES + 1):
        state, unsettled = job.run(previous, {})
        work += state.work
        if not previous and not state.guessed_blindly:
            sizes = {key: state.evaluator.guess(tree) for key, tree in state.blind_sizes.items()}
        if labels := _keywords_used_as_labels(state):
            job.files.use_as_labels(labels)
        elif not unsettled:
            break
        if unsettled and (passes == MAX_PASSES or work > 3 * MAX_STATEMENTS):
            raise Failure(_blame(unsettled, state, previous, passes).diagnostic())
        previous = state
    if passes == 2 and sizes and not job.files.labels:
        if len(_last_sizes) >= _REMEMBERED_PROGRAMS:
            _last_sizes.clear()
        _last_sizes[job.files.main] = {key: whole(size or 0) for key, size in sizes.items()}
    return state


def _read_source(state: Pass, prelude: Sequence[str]) -> None:
    files = state.files
    try:
        with suppress(End):
            for name in prelude:
                run_file(state, files.source(*files.find(name, files.main)), included=False)
            run_file(state, files.main_source(), included=False)
    except SourceError as mistake:
        raise Failure(*_diagnostics([*state.mistakes[:5], mistake])) from None
    except RecursionError:
        raise Failure(
            SourceError("the source nests too deeply", site=state.site).diagnostic()
        ) from None


def _keywords_used_as_labels(state: Pass) -> set[str]:
    """A keyword in the first column is an operation, until that proves wrong.

    It is a label if something refers to it, if it closes no block, or if a macro follows it.
    """
    words = set()
    for mistake in state.mistakes:
        if isinstance(mistake, Undefined):
            words.update(mistake.text.split("."))
        if mistake.site and mistake.severity == "error":
            (line, label, body), context = mistake.site
            word, operands = split_operation(body)
            following = split_operation(operands)[0]
            closer = word.lower() in DIRECTIVES and not operands
            called = following in state.macros or following in state.structs
            if (closer or called) and not label and context.source.line(line).startswith(word):
                words.add(word)
    words = {word for word in words if word.lower() in KEYWORDS}
    return (words | (state.symbols.values.keys() & MIXED_CASE)) - state.files.labels


def _blame(unsettled: SourceError, state: Pass, previous: Pass | None, passes: int) -> SourceError:
    """Name the first symbol that differs between the last two passes."""
    earlier = previous.symbols.values if previous else {}
    now = state.symbols.values
    for name in {**now, **earlier}:
        before = previous.evaluator.guess(earlier[name]) if previous and name in earlier else None
        after = state.evaluator.guess(now[name]) if name in now else None
        if before != after and ">" not in name:
            shown = ["undefined" if value is None else value for value in (before, after)]
            unsettled.message, unsettled.text = f"{name} will not settle", name
            unsettled.detail = f"{name} was {shown[0]}, then {shown[1]}"
            break
    unsettled.help = f"this depends on its own effect, and still changed after {passes} passes"
    return unsettled


def _suggest_options(mistakes: list[SourceError]) -> None:
    """Once for values that do not fit, and once for bytes written twice."""
    losses = [each for each in mistakes if type(each) is Truncation and each.severity == "error"]
    firsts = {"overwrites" in loss.message: loss for loss in reversed(losses)}
    for overwrites, loss in firsts.items():
        loss.notes += ("--lenient lets this pass, as sjasmplus does",)
        if overwrites:
            loss.notes += ("--raw keeps pages and overlays apart, one after another",)


def _diagnostics(mistakes: list[SourceError]) -> tuple[Diagnostic, ...]:
    """In source order, once for each line and message, however often a loop met it."""
    unique = {(*mistake.order(), mistake.message): mistake for mistake in mistakes}
    ordered = sorted(unique.values(), key=SourceError.order)
    hidden: set[SourceError] = set()
    counts = []
    for severity in ("warning", "error"):
        if more := [mistake for mistake in ordered if mistake.severity == severity][MAX_SHOWN:]:
            hidden.update(more)
            counts.append(Diagnostic(f"and at least {len(more)} more", severity=severity))
    return (*(mistake.diagnostic() for mistake in ordered if mistake not in hidden), *counts)
