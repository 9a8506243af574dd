"""All that one file added to a pass, and how to add it to another."""

from collections.abc import Mapping, Sequence, Set
from typing import Any, NamedTuple

from asm.expression import Node
from asm.passes.assumptions import Answer, Guess, SizeKey
from asm.passes.definitions import Macro, StructLayout
from asm.passes.engine import MAX_STATEMENTS, Pass
from asm.passes.output import MAX_BLOCKS, MAX_OUTPUT_BYTES, Origin
from asm.passes.symbols import Forward
from asm.passes.values import Late
from asm.reuse.copies import Copy, KeptOutput, Loans
from asm.reuse.needs import Reading
from asm.reuse.templates import BlockPlace
from asm.syntax.source import Context, Site, Source

_make = tuple.__new__  # twice as quick as calling a NamedTuple's class


class KeptLate(NamedTuple):
    names: Sequence[str]  # the one that templates use, and any that the source gave it
    template: Node
    site: Site
    task: int
    # Its guessed value and label; None if they come from other files' addresses.
    estimate: tuple[float | None, BlockPlace | None] | None


class KeptSymbols(NamedTuple):
    numbers: Mapping[str, float | None]  # every name, in the order of definition
    labels: Mapping[str, BlockPlace]
    unnamed: Sequence[str]  # those of the labels that only templates name
    lates: Sequence[KeptLate]
    sites: Mapping[str, Site]
    variables: Set[str]
    struct_sizes: Mapping[str, int]
    used: Set[str]
    assumed_absent: Set[str]
    forwards: Sequence[Forward]
    boundaries: Sequence[
        tuple[int, BlockPlace | None, Context, bool]
    ]  # None is the includer's place


class KeptAssumptions(NamedTuple):
    guesses: Sequence[tuple[int, Node, int, Site]]
    answers: Sequence[Answer]
    unconditional: Set[str]
    blind_sizes: Mapping[SizeKey, Node]
    blind_values: bool
    # It guessed at nothing but `$`, so a pass before bears on it only by its blocks' addresses.
    is_self_contained: bool


class FileResult(NamedTuple):
    context: Context
    expansions: Mapping[str, Sequence[Context]]  # of other files' macros, by the macro
    reading: Reading  # as the file left it
    output: KeptOutput
    symbols: KeptSymbols
    assumptions: KeptAssumptions
    macros: Mapping[str, Macro]
    structs: Mapping[str, StructLayout]
    operations: Mapping[str, Sequence[Site]]
    skipped: Sequence[tuple[Source, range]]
    work: int
    included: Mapping[Source, tuple[str, str]]  # as in `Pass.sources_read`
    files_begun: int
    spare: list[Copy]  # those that no pass is using
    memo: dict[str, Any]  # for `Output.reused`

    def is_within_limits(self, state: Pass) -> bool:
        """If not, the file is run, so that the error names the statement."""
        return (
            state.work + self.work <= MAX_STATEMENTS
            and state.output.size + self.output.size <= MAX_OUTPUT_BYTES
            and len(state.output.blocks) + len(self.output.blocks) <= MAX_BLOCKS
        )

    def add_to(self, state: Pass, caller: Site | None, loans: Loans) -> bool:
        """Returns False if the pass would make other guesses, and so has to run the file."""
        copy, output = loans.take(self.spare, self.output, self.symbols.labels), state.output
        origins = [output.origin, *(block.origin for block in copy.blocks)]
        state.symbols.values |= {name: copy.labels[name] for name in self.symbols.unnamed}
        if state.evaluator.previous and not self._takes_addresses(state, origins):
            return False
        self.context.caller = caller
        for name, contexts in self.expansions.items():  # a macro's file may have been edited
            if (home := state.macros[name].site.context.source) is not contexts[0].source:
                for context in contexts:
                    context.source = home
        first_task = len(output.tasks)
        self._add_symbols(state, origins, copy)
        output.tasks += copy.tasks(output.origin)
        if not self.output.last_block:  # otherwise the includer may add to that block
            first = len(output.blocks)
            output.reused.append((first, first + len(copy.blocks), self.memo))
        output.add_closed(copy.blocks, self.output.size)
        output.switch(origins[self.output.last_block])
        self._add_lates(state, origins, first_task)
        self._add_assumptions(state, origins)
        self.reading.restore(state)
        state.macros |= self.macros
        state.structs |= self.structs
        for name, sites in self.operations.items():
            state.operations.setdefault(name, []).extend(sites)
        state.skipped += self.skipped
        state.work += self.work
        for source, reading in self.included.items():
            state.sources_read.setdefault(source, reading)
        state.symbols.files_begun = self.files_begun
        return True

    def _takes_addresses(self, state: Pass, origins: list[Origin]) -> bool:
        """A later pass starts each block where the last one placed it."""
        previous, first = state.evaluator.previous, len(state.output.blocks)
        assert previous
        twins = previous.blocks[first : first + len(origins) - 1]
        if not self.assumptions.is_self_contained or len(twins) < len(origins) - 1:
            return False
        for origin, twin in zip(origins[1:], twins, strict=True):
            if twin.site is not origin.block.site:
                return False
            origin.block.bus, origin.base = twin.bus, twin.origin.base
        return previous.symbols.values.keys().isdisjoint(self.symbols.assumed_absent) and all(
            state.evaluator.guess(template) == value
            for _, template, value, _ in self.assumptions.guesses
        )

    def _add_symbols(self, state: Pass, origins: list[Origin], copy: Copy) -> None:
        kept, symbols, values = self.symbols, state.symbols, state.symbols.values
        for count, place, context, local in kept.boundaries:
            at = place.label(origins) if place else state.output.here()
            symbols.boundaries.append((len(values) + count, at, context, local))
        values.update(kept.numbers)
        values.update(copy.labels)
        symbols.sites.update(kept.sites)
        symbols.variables |= kept.variables
        symbols.struct_sizes.update(kept.struct_sizes)
        symbols.used |= kept.used
        symbols.assumed_absent |= kept.assumed_absent
        symbols.forwards += kept.forwards

    def _add_lates(self, state: Pass, origins: list[Origin], first_task: int) -> None:
        tasks = state.output.tasks
        for kept in self.symbols.lates:
            late = Late(kept.template, kept.site)
            if kept.estimate and not state.evaluator.previous:
                late.value, place = kept.estimate
                late.label = place.label(origins) if place else None
            else:
                state.evaluator.estimate(late)
            state.symbols.values.update(dict.fromkeys(kept.names, late))
            tasks[first_task + kept.task] = tasks[first_task + kept.task][0], None, late

    def _add_assumptions(self, state: Pass, origins: list[Origin]) -> None:
        kept, assumptions = self.assumptions, state.assumptions
        assumptions.guesses += [
            _make(Guess, (origins[at].block, template, value, site))
            for at, template, value, site in kept.guesses
        ]
        assumptions.answers += kept.answers
        assumptions.unconditional |= kept.unconditional
        assumptions.blind_sizes |= kept.blind_sizes
        assumptions.blind_values |= kept.blind_values
