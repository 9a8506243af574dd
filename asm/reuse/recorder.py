"""Running a file, and keeping what it needed and what it added."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sized
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from asm.encode.code import Fixup, store_if_known
from asm.expression import Node, Query
from asm.passes.engine import Pass
from asm.passes.output import Deferred, Label
from asm.passes.symbols import Forward
from asm.passes.values import Late
from asm.reuse.copies import KeptBlock, KeptOutput
from asm.reuse.needs import Needs, Reading, owners_of, surroundings
from asm.reuse.result import FileResult, KeptAssumptions, KeptLate, KeptSymbols
from asm.reuse.templates import NotReusable, Templates, nodes
from asm.syntax.source import Context, Site

_NUMBERS = (int, float)
_Value = TypeVar("_Value")


def record(
    state: Pass, context: Context, run: Callable[[], None]
) -> tuple[Needs, FileResult] | None:
    """The sets that a file adds to are emptied while it runs, and put together afterwards."""
    before, symbols, assumptions = _Before(state, context), state.symbols, state.assumptions
    absent, symbols.assumed_absent = symbols.assumed_absent, set()
    sizes, assumptions.blind_sizes = assumptions.blind_sizes, {}
    blind, assumptions.blind_values = assumptions.blind_values, False
    symbols.used_earlier, symbols.used = symbols.used, set()
    symbols.asked, symbols.assigned = set(), set()
    try:
        run()
        with suppress(NotReusable):
            added = _Added(state, before)
            return added.needs(), added.result(context)
        return None
    finally:
        symbols.used_earlier |= symbols.used
        symbols.used, symbols.used_earlier = symbols.used_earlier, set()
        symbols.assumed_absent = absent | symbols.assumed_absent
        assumptions.blind_sizes = sizes | assumptions.blind_sizes
        assumptions.blind_values |= blind


class _Before:
    """The pass as the file found it."""

    def __init__(self, state: Pass, context: Context) -> None:
        symbols, output, assumptions = state.symbols, state.output, state.assumptions
        self.surroundings = surroundings(state, context)
        self.origin, self.size, self.work = output.origin, output.size, state.work
        self.macros, self.structs = dict(state.macros), dict(state.structs)
        self.operations = {name: len(sites) for name, sites in state.operations.items()}
        self.variables = {name: symbols.values[name] for name in symbols.variables}
        self.sources_read = set(state.sources_read)
        self.symbol_count = len(symbols.values)
        self.must_stay = self.unrecorded(state)
        logs: list[Sized] = [output.blocks, output.tasks, symbols.forwards, symbols.boundaries]
        logs += [assumptions.guesses, assumptions.answers]
        logs += [state.skipped, state.binaries, state.includes, state.expansions]
        self._lengths = {id(log): len(log) for log in logs}

    def unrecorded(self, state: Pass) -> tuple[object, ...]:
        """A file that changes any of this is not kept."""
        return (
            dict(state.errors.counts),
            len(state.dialects),
            len(state.symbols.redefinitions),
            [*state.symbols.modules],
            len(self.origin.block.records),
            self.origin.block.displaced,
        )

    def added_to(self, log: list[_Value]) -> list[_Value]:
        return log[self._lengths[id(log)] :]


class _Added:
    """The difference that the file made. Each method may raise NotReusable."""

    def __init__(self, state: Pass, before: _Before) -> None:
        self._state, self._before, self._new = state, before, before.added_to
        symbols, blocks = state.symbols, before.added_to(state.output.blocks)
        if before.unrecorded(state) != before.must_stay or any(each.displaced for each in blocks):
            raise NotReusable
        if any(map(callable, state.defines.texts.values())):  # __LINE__ and its like read the pass
            raise NotReusable
        self._includes = before.added_to(state.includes)
        binaries = before.added_to(state.binaries)
        if self._includes and binaries:  # the order in which they are read is not kept
            raise NotReusable
        if any(source.predefined for _, source in self._includes):
            raise NotReusable
        self._origins = [before.origin, *(block.origin for block in blocks)]
        self._numbers = {origin: number for number, origin in enumerate(self._origins)}
        self._tasks = before.added_to(state.output.tasks)
        newest = islice(reversed(symbols.values.items()), len(symbols.values) - before.symbol_count)
        self._defined = dict(reversed([*newest]))
        self._asked = symbols.asked | symbols.assigned | symbols.used | self._defined.keys()
        self._names: dict[object, str] = {
            value: name
            for name in self._asked - symbols.variables
            if type(value := symbols.values.get(name)) in (Label, Late)
        }
        prefix = f"{symbols.files_begun}>"
        self._lates = [tree for _, fixup, tree in self._tasks if not fixup and type(tree) is Late]
        self._names |= {late: f"{prefix}={number}" for number, late in enumerate(self._lates)}
        self._templates = Templates(self._origins, self._names, prefix)
        self._independent: set[Late] = set()  # of other files' addresses
        for late in self._lates:
            if self._is_independent(late.tree):
                self._independent.add(late)
        self._late_tasks: list[int] = []

    def needs(self) -> Needs:
        state, symbols, before = self._state, self._state.symbols, self._before
        values: dict[str, Node] = {name: symbols.values.get(name) for name in self._asked}
        values |= dict.fromkeys(self._defined)
        values |= {name: before.variables[name] for name in self._asked & before.variables.keys()}
        answers = self._new(state.assumptions.answers)
        tested = [each.names[0] for each in answers if each.question == "used"]
        called = {name for name, _ in self._new(state.expansions)}
        return Needs(
            before.surroundings,
            [*values],
            [*map(type, values.values())],
            {name: value for name, value in values.items() if type(value) in _NUMBERS},
            owners_of(state, self._asked & before.variables.keys()),
            {name: name in symbols.used_earlier for name in tested},
            [before.macros[name] for name in called & before.macros.keys()],
            self._new(state.binaries),
            [(search, each, each in before.sources_read) for search, each in self._includes],
        )

    def result(self, context: Context) -> FileResult:
        state, before = self._state, self._before
        macros, structs = (
            _changed(before.macros, state.macros),
            _changed(before.structs, state.structs),
        )
        defaults = (tree for each in structs.values() for _, _, tree, _ in each.defaults.values())
        if _holds(defaults, Label, Late) or not before.macros.keys().isdisjoint(macros):
            raise NotReusable
        expansions = defaultdict(list)
        included = {source: state.sources_read[source] for _, source in self._includes}
        for name, each in self._new(state.expansions):
            if each.source is not context.source and each.source not in included:
                if name not in before.macros:  # another file's macro has defined this one
                    raise NotReusable
                expansions[name].append(each)
        operations = {
            name: sites[known:]
            for name, sites in state.operations.items()
            if len(sites) > (known := before.operations.get(name, 0))
        }
        output, assumptions = self._output(), self._assumptions()
        return FileResult(
            context,
            expansions,
            Reading.of(state),
            output,
            self._symbols(),
            assumptions,
            macros,
            structs,
            operations,
            self._new(state.skipped),
            state.work - before.work,
            included,
            state.symbols.files_begun,
            spare=[],
            memo={},
        )

    def _output(self) -> KeptOutput:
        """A number that fits is stored now, which spares each later link the task."""
        output, template = self._state.output, self._templates.of
        blocks = [KeptBlock.of(origin.block) for origin in self._origins[1:]]
        made = (each for origin in self._origins[1:] for each in origin.block.records)
        numbers = {id(each): number for number, each in enumerate(made)}
        waiting: list[tuple[int, Site]] = []
        tasks: list[tuple[int, Fixup | None, Node]] = []
        for emitted, fixup, tree in self._tasks:
            at = self._numbers[emitted.origin]
            if not fixup:
                if type(tree) is Late:
                    self._late_tasks.append(len(tasks))
                elif type(tree) is not Deferred:
                    raise NotReusable
                tasks.append((len(numbers) + len(waiting), fixup, template(tree)))
                waiting.append((at, emitted.site))
                continue
            is_section = emitted.origin.block.region
            if not (
                is_section and store_if_known(blocks[at - 1].data, emitted.offset, fixup, tree)
            ):
                tasks.append((numbers[id(emitted)], fixup, template(tree)))
        size = output.size - self._before.size
        return KeptOutput(blocks, self._numbers[output.origin], size, waiting, tasks)

    def _assumptions(self) -> KeptAssumptions:
        assumptions, template = self._state.assumptions, self._templates.of
        guesses, answers = self._new(assumptions.guesses), self._new(assumptions.answers)
        if not all(self._is_independent(guess.tree) for guess in guesses):
            raise NotReusable
        guessed = (node for guess in guesses for node in nodes(guess.tree))
        return KeptAssumptions(
            [
                (self._numbers[block.origin], template(tree), value, site)
                for block, tree, value, site in guesses
            ],
            answers,
            assumptions.unconditional & self._defined.keys(),
            {key: template(tree) for key, tree in assumptions.blind_sizes.items()},
            assumptions.blind_values,
            not answers
            and not _looks_ahead([*(each.tree for each in guesses), *(e.tree for e in self._lates)])
            and not any(type(node) in (Label, Late) and node in self._names for node in guessed),
        )

    def _symbols(self) -> KeptSymbols:
        """This comes last, when every template has been made."""
        symbols, place, defined = self._state.symbols, self._templates.place, self._defined
        values = defined | {name: symbols.values[name] for name in symbols.assigned}
        late_names = {late: [self._names[late]] for late in self._lates}
        for name, value in values.items():
            if type(value) is Late:
                late_names[value].append(name)
        lates = [
            self._late(late, late_names[late], task)
            for late, task in zip(self._lates, self._late_tasks, strict=True)
        ]
        first, entry = self._before.symbol_count, self._before.origin
        boundaries = [
            (count - first, None if at.origin is entry else place(at), context, local)
            for count, at, context, local in self._new(symbols.boundaries)
        ]
        labels = {name: place(value) for name, value in values.items() if type(value) is Label}
        unnamed = self._templates.unnamed
        return KeptSymbols(
            {name: value if type(value) in _NUMBERS else None for name, value in values.items()},
            labels | {name: at for at, name in unnamed.items()},
            [*unnamed.values()],
            lates,
            {name: symbols.sites[name] for name in defined},
            symbols.variables & defined.keys(),
            {name: size for name, size in symbols.struct_sizes.items() if name in defined},
            symbols.used,
            symbols.assumed_absent,
            self._new(symbols.forwards),
            boundaries,
        )

    def _late(self, late: Late, names: list[str], task: int) -> KeptLate:
        """An estimate that can change is made again, by when later names are already defined."""
        template = self._templates.of(late.tree)
        if late in self._independent:
            label = self._templates.place(late.label) if late.label else None
            return KeptLate(names, template, late.site, task, (late.value, label))
        if _looks_ahead([late.tree]):
            raise NotReusable
        return KeptLate(names, template, late.site, task, None)

    def _is_independent(self, tree: Node) -> bool:
        """Whether a guess at a tree can depend on no address or byte from another file."""
        values = self._state.symbols.values
        for node in nodes(tree):
            names = node.names if type(node) is Forward else ()
            for each in (node, *(values[name] for name in names if name in values)):
                if (
                    _reads_output(each)
                    or (type(each) is Label and not self._templates.is_own(each))
                    or (type(each) is Late and each not in self._independent)
                ):
                    return False
        return True


def _changed(before: Mapping[str, _Value], after: Mapping[str, _Value]) -> dict[str, _Value]:
    return {name: value for name, value in after.items() if before.get(name) is not value}


def _holds(trees: Iterable[Node], *kinds: type) -> bool:
    return any(type(node) in kinds for tree in trees for node in nodes(tree))


def _looks_ahead(trees: list[Node]) -> bool:
    """Whether a guess would change as more of the source is read."""
    everything = (node for tree in trees for node in nodes(tree))
    return _holds(trees, str, Forward) or any(map(_reads_output, everything))


def _reads_output(node: Node) -> bool:
    return type(node) is Query and node.name in ("byte", "word", "cycles")
