"""What a file took from the source before it. While that is the same, so is its result."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from asm.passes.definitions import Macro
from asm.passes.engine import Pass
from asm.syntax.errors import SourceError
from asm.syntax.files import Search
from asm.syntax.source import Context, Source
from asm.syntax.substitution import Replacement


class Reading(NamedTuple):
    """The state that says how text is read. A file finds it one way, and may leave it another."""

    letters: frozenset[str]
    pushed: tuple[frozenset[str], ...]
    shadowed: bool
    defines: Mapping[str, Replacement]
    ever_defined: frozenset[str]
    module: str
    parent: str
    last: str
    locals: dict[str, str]
    procedures: tuple[dict[str, str], ...]
    temporaries: Mapping[int, int]

    @classmethod
    def of(cls, state: Pass) -> "Reading":
        settings, symbols = state.settings, state.symbols
        return cls(
            settings.letters,
            tuple(settings.pushed),
            settings.shadowed,
            _copied(state.defines.texts),
            frozenset(state.defines.names),
            symbols.module,
            symbols.parent,
            symbols.last,
            symbols.locals,
            tuple(symbols.procedures),
            dict(symbols.temporaries),
        )

    def restore(self, state: Pass) -> None:
        settings, symbols = state.settings, state.symbols
        settings.pushed, settings.shadowed = [*self.pushed], self.shadowed
        settings.set(self.letters)
        state.defines.texts = _copied(self.defines)
        state.defines.add_names(self.ever_defined)
        symbols.module, symbols.parent, symbols.last = self.module, self.parent, self.last
        symbols.locals, symbols.procedures = self.locals, [*self.procedures]
        symbols.temporaries = dict(self.temporaries)


def _copied(defines: Mapping[str, Replacement]) -> dict[str, Replacement]:
    """DEFARRAY+ extends an array in place."""
    return {name: [*text] if isinstance(text, list) else text for name, text in defines.items()}


def surroundings(state: Pass, context: Context) -> tuple[object, ...]:
    """All that any file may depend on, apart from the names that it uses."""
    memory_map = state.job.memory_map
    return (
        context.source,
        context.library,
        Reading.of(state),
        state.assumptions.opening,
        state.job.files.labels,
        memory_map and (memory_map.regions, memory_map.bank_bytes),
        state.output.origin.block.region,
        state.unconditional and not state.conditions,
        state.depth,
        len(state.symbols.modules),
        set(state.macros),
        dict(state.structs),
    )


class Needs(NamedTuple):
    surroundings: tuple[object, ...]
    names: Sequence[str]  # every symbol that it asked for or defined
    kinds: Sequence[type]  # of each one's value; NoneType if it had none
    numbers: Mapping[str, float]
    variables: Mapping[str, str]  # those of the names that were set by `=`, and by which library
    used: Mapping[str, bool]  # for IFUSED
    macros: Sequence[Macro]  # those that it called
    binaries: Sequence[tuple[Search, bytes]]
    includes: Sequence[tuple[Search, Source, bool]]  # each with whether it had been read before

    def are_met(self, state: Pass, context: Context) -> bool:
        symbols = state.symbols
        return (
            surroundings(state, context) == self.surroundings
            and [*map(type, map(symbols.values.get, self.names))] == self.kinds
            and self.numbers.items() <= symbols.values.items()
            and owners_of(state, symbols.variables.intersection(self.names)) == self.variables
            and all(symbols.is_used(name) == used for name, used in self.used.items())
            and all(_is_same(macro, state.macros[macro.name]) for macro in self.macros)
            and self._finds_the_same_files(state)
        )

    def _finds_the_same_files(self, state: Pass) -> bool:
        """This comes last, so that it reads only files that running the source would read."""
        files, read = state.job.files, state.sources_read
        try:
            return all(
                files.builtins.get(search.name) is data or files.find(search)[1] == data
                for search, data in self.binaries
            ) and all(
                files.source(*files.find(search)) is source and (source in read) == was_read
                for search, source, was_read in self.includes
            )
        except SourceError:
            return False


def owners_of(state: Pass, variables: Set[str]) -> dict[str, str]:
    return {name: state.symbols.sites[name].context.library for name in variables}


def _is_same(old: Macro, new: Macro) -> bool:
    """Its file may have been edited elsewhere, or run again."""
    if old is new:
        return True
    was, now = old.site.context, new.site.context
    lines = slice(old.body[0].line - 1, old.body[-1].line) if old.body else slice(0)
    return (
        (old.parameters, old.body, was.library) == (new.parameters, new.body, now.library)
        and (was.source.path, was.source.name) == (now.source.path, now.source.name)
        and was.source.lines[lines] == now.source.lines[lines]
    )
