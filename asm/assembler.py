"""Source to program. Most programs need one pass; a wrong guess at a size brings another."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypedDict, Unpack

from asm.diagnostics import Diagnostic, Failure
from asm.directives.dispatch import dispatch
from asm.directives.general import End, run_file
from asm.link.layout import MemoryMap
from asm.link.linker import link
from asm.link.program import Program, make_program
from asm.passes.clashes import names_to_yield
from asm.passes.engine import MAX_STATEMENTS, Pass
from asm.passes.gc_pause import collector_paused
from asm.passes.job import Caches, Job, Sizes
from asm.passes.values import Undefined
from asm.syntax.arithmetic import whole
from asm.syntax.errors import SourceError, Truncation
from asm.syntax.files import Files, read_regular_file
from asm.syntax.keywords import DIRECTIVES, KEYWORDS
from asm.syntax.libraries import Yielded
from asm.syntax.registers import MIXED_CASE
from asm.syntax.source import split_operation

__all__ = ["Assembler", "Options", "Program", "assemble"]

MAX_PASSES = 40
MAX_SHOWN = 25
_REMEMBERED_PROGRAMS = 16


class Options(TypedDict, total=False):
    include_dirs: Sequence[Path]
    defines: Mapping[str, str]
    memory_map: MemoryMap | None
    read: Callable[[Path], bytes]  # fetches every file; raises FileNotFoundError for an absent one
    builtins: Mapping[str, bytes]  # files in memory that INCLUDE and INCBIN find by name
    prelude: Sequence[str]  # files to assemble first
    flat: bool  # the memory map applies only if the program has sections
    raw: bool  # bytes follow each other in source order, whatever ORG says
    lenient: bool  # values that do not fit and bytes written twice are warnings


def assemble(path: Path, **options: Unpack[Options]) -> Program:
    """Assemble a file once, or raise Failure."""
    return Assembler().assemble(path, **options)


class Assembler:
    """Keep one to build again quickly. What it remembers never changes a result."""

    def __init__(self) -> None:
        self._caches = Caches()
        self._sizes: dict[Path, Sizes] = {}  # that needed a later symbol, by main file

    def assemble(self, path: Path, **options: Unpack[Options]) -> Program:
        """Assemble a file, or raise Failure."""
        job = self._job(Path(path), options)
        with collector_paused():
            state = self._rebuild(job) or self._settle(job)
            if job.flat:
                _suggest_options(state.mistakes)
            diagnostics = _diagnostics(state.mistakes)
            if any(mistake.severity == "error" for mistake in state.mistakes):
                raise Failure(*(each for each in diagnostics if each.severity != "note"))
            program = make_program(state, diagnostics)
            state.forget()
            return program

    def _job(self, path: Path, options: Options) -> Job:
        self._caches.trim()
        raw = options.get("raw", False)
        files = Files(
            path,
            options.get("include_dirs", ()),
            options.get("read", read_regular_file),
            options.get("builtins", {}),
        )
        return Job(
            files,
            self._caches,
            options.get("defines", {}),
            None if raw else options.get("memory_map"),
            options.get("prelude", ()),
            options.get("flat", False),
            raw,
            options.get("lenient", False),
        )

    def _rebuild(self, job: Job) -> Pass | None:
        """One pass with the last build's sizes, if it proves them right and guesses at no more."""
        if sizes := self._sizes.get(job.files.main):
            with suppress(Failure):
                state, unsettled = _run(job, frozenset(), None, sizes)
                if not (
                    unsettled
                    or state.guessed_blindly
                    or _keywords_used_as_labels(state)
                    or names_to_yield(state)
                ):
                    return state
        return None

    def _settle(self, job: Job) -> Pass:
        previous, work, sizes = None, 0, {}
        yielded: frozenset[Yielded] = frozenset()
        self._sizes.pop(job.files.main, None)
        for passes in range(1, MAX_PASSES + 1):
            state, unsettled = _run(job, yielded, previous, {})
            work += state.work
            if more := names_to_yield(state) - yielded:
                yielded, previous = yielded | more, None
                continue
            if not previous and not state.guessed_blindly:
                sizes = {
                    key: state.evaluator.guess(tree) for key, tree in state.blind_sizes.items()
                }
            if labels := _keywords_used_as_labels(state):
                job.files.use_as_labels(labels)
            elif not unsettled:
                break
            if unsettled and (passes == MAX_PASSES or work > 3 * MAX_STATEMENTS):
                raise Failure(_blame(unsettled, state, previous, passes).diagnostic())
            previous = state
        if passes == 2 and sizes and not job.files.labels:
            if len(self._sizes) >= _REMEMBERED_PROGRAMS:
                self._sizes.clear()
            self._sizes[job.files.main] = {key: whole(size or 0) for key, size in sizes.items()}
        return state


def _run(
    job: Job, yielded: frozenset[Yielded], previous: Pass | None, sizes: Sizes
) -> tuple[Pass, SourceError | None]:
    """One pass, and what it left unsettled."""
    state = Pass(job, yielded, previous, dispatch)
    state.last_sizes = sizes
    for name, text in job.defines.items():
        state.defines.define(name, text)
    _read_source(state, job.prelude)
    return state, link(state)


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
            SourceError("the source nests too deeply", site=state.site, code="limit").diagnostic()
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
    firsts = {loss.code == "overlap": loss for loss in reversed(losses)}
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
