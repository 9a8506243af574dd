"""Source to program. docs/internals/assembler-stages.md follows it through the stages."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from asm.diagnostics import Diagnostic, Failure
from asm.dialects.pasmo import SPELLINGS
from asm.driver import settle
from asm.gc_pause import collector_paused
from asm.layout import MemoryMap
from asm.link.program import Program
from asm.passes.assumptions import Opening
from asm.passes.engine import Handlers, Pass
from asm.passes.job import Caches, Job
from asm.syntax.errors import SourceError, Truncation
from asm.syntax.files import Files, read_regular_file

__all__ = ["Analysis", "Assembler", "Options", "Program", "analyse", "assemble"]

if TYPE_CHECKING:
    from asm.analysis.flow.routines import Flows
    from asm.analysis.index import Index
    from asm.analysis.outline import Outlines
    from asm.reuse.cache import FileCache

_REMEMBERED_PROGRAMS = 16


class Options(TypedDict, total=False):
    include_dirs: Sequence[Path]
    defines: Mapping[str, str]
    memory_map: MemoryMap | Callable[[], MemoryMap] | None  # with `flat`, it may never be called
    read: Callable[[Path], bytes]  # fetches every file; raises FileNotFoundError for an absent one
    builtins: Mapping[str, bytes]  # files in memory that INCLUDE and INCBIN find by name
    prelude: Sequence[str]  # files to assemble first
    flat: bool  # the memory map applies only if the program has sections
    raw: bool  # bytes follow each other in source order, whatever ORG says
    lenient: bool  # values that do not fit and bytes written twice are warnings
    trusted: Path | None  # a library known to assemble: what the link drops of it need not be run
    checks_banks: bool  # follow the flow to find labels whose bank is out; true by default
    rebuilds: bool  # others will follow, so keep each file's result; true after the first build


@collector_paused()  # until the caches have gone, so that they are not searched for garbage
def assemble(path: Path, **options: Unpack[Options]) -> Program:
    """Assemble a file once, or raise Failure."""
    return Assembler().assemble(path, **options)


class Analysis:
    def __init__(
        self, diagnostics: tuple[Diagnostic, ...], program: Program | None, index: "Index"
    ) -> None:
        self.diagnostics = diagnostics
        self.program = program  # None if there is an error
        self.index = index


def analyse(path: Path, **options: Unpack[Options]) -> Analysis:
    """Assemble a file once for a tool. Bad source raises nothing."""
    return Assembler().analyse(path, **options)


class Assembler:
    """Keep one to build again quickly. What it remembers never changes a result."""

    def __init__(self) -> None:
        self._caches = Caches(SPELLINGS)
        self._openings: dict[Path, Opening] = {}  # by main file
        self._has_built = False

    @collector_paused()
    def assemble(self, path: Path, **options: Unpack[Options]) -> Program:
        """Assemble a file, or raise Failure."""
        state = self._last_pass(Path(path), options)
        diagnostics = _diagnostics(state)
        if state.errors.failed:
            raise Failure(*(each for each in diagnostics if each.severity != "note"))
        program = Program(state, diagnostics)
        if options.get("checks_banks", True) and (errors := self._bank_errors(state, program)):
            raise Failure(*errors)
        return program

    @collector_paused()
    def analyse(self, path: Path, **options: Unpack[Options]) -> Analysis:
        """Assemble a file for a tool. Bad source raises nothing."""
        from asm.analysis.index import Index  # a plain build does not pay for loading it

        try:
            state = self._last_pass(Path(path), {**options, "trusted": None})  # it indexes all
        except Failure as unreadable:
            return Analysis(unreadable.diagnostics, None, Index(None))
        diagnostics = _diagnostics(state)
        program = None if state.errors.failed else Program(state, diagnostics)
        if program and (errors := self._bank_errors(state, program)):
            diagnostics, program = (*diagnostics, *errors), None
        return Analysis(diagnostics, program, Index(state, self._outlines))

    @cached_property
    def _outlines(self) -> "Outlines":
        from asm.analysis.outline import Outlines

        return Outlines()

    @cached_property
    def _files(self) -> "FileCache":
        from asm.reuse.cache import FileCache

        return FileCache()

    @cached_property
    def _flows(self) -> "Flows":
        from asm.analysis.flow.routines import Flows

        return Flows()

    def _bank_errors(self, state: Pass, program: Program) -> list[Diagnostic]:
        memory_map = state.evaluator.memory_map
        if not memory_map:
            return []
        from asm.link.banks import may_miss_a_bank

        if not may_miss_a_bank(state, memory_map):
            return []
        from asm.analysis.check import Check

        paths = {source.name: str(source.path) for source in state.job.files.sources.values()}
        check = Check(program.image, program.debug, memory_map, 0, paths.__getitem__, self._flows)
        return check.bank_errors()

    def _last_pass(self, path: Path, options: Options) -> Pass:
        state, opening = settle(self._job(path, options), self._openings.pop(path, Opening()))
        if len(self._openings) >= _REMEMBERED_PROGRAMS:
            self._openings.clear()
        self._openings[path], self._has_built = opening, True
        if state.job.flat:
            _suggest_options(state.errors.found)
        return state

    def _job(self, path: Path, options: Options) -> Job:
        self._caches.trim()
        raw = options.get("raw", False)
        memory_map = None if raw else options.get("memory_map")
        files = Files(
            path,
            options.get("include_dirs", ()),
            options.get("read", read_regular_file),
            options.get("builtins", {}),
            self._caches.parse,
            self._caches.sources,
            self._caches.memo,
        )
        return Job(
            files,
            self._caches,
            SPELLINGS,
            _foreign_directives,
            options.get("defines", {}),
            memory_map if callable(memory_map) else lambda: memory_map,
            options.get("prelude", ()),
            options.get("flat", False),
            raw,
            options.get("lenient", False),
            options.get("trusted"),
            self._files.read if options.get("rebuilds", self._has_built) else None,
        )


def _diagnostics(state: Pass) -> tuple[Diagnostic, ...]:
    if state.errors.failed:
        from asm.advice import advise  # a good build does not pay for loading it

        advise(state)
    return state.errors.diagnostics()


def _foreign_directives() -> Handlers:
    """Few programs use them, so they are loaded only for one that does."""
    from asm.dialects import foreign, relocation, trdos

    return {**foreign.HANDLERS, **relocation.HANDLERS, **trdos.HANDLERS}


def _suggest_options(mistakes: list[SourceError]) -> None:
    """Once for values that do not fit, and once for bytes written twice."""
    losses = [each for each in mistakes if type(each) is Truncation and each.severity == "error"]
    firsts = {loss.code == "overlap": loss for loss in reversed(losses)}
    for overwrites, loss in firsts.items():
        loss.notes += ("--lenient lets this pass, as sjasmplus does",)
        if overwrites:
            loss.notes += ("--raw keeps pages and overlays apart, one after another",)
