"""What a pass takes on trust, and how each is checked when the pass is over.

A pass reads the source once, from the top, and some statements cannot wait for what comes later.
Each such statement gets an assumption. If all prove right, the pass stands; if not, the next pass
assumes what this one found. docs/internals/assembler-stages.md lists the kinds.
"""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple, TypeAlias

from asm.expression import Node, parse
from asm.passes.output import Block, Label
from asm.passes.values import Evaluator
from asm.syntax.arithmetic import whole
from asm.syntax.errors import SourceError
from asm.syntax.libraries import Yielded
from asm.syntax.source import Site
from asm.syntax.statements import split_operation

SizeKey: TypeAlias = tuple[str, str]  # a file's name, and an expression in it
Question: TypeAlias = Literal["used", "exist", "linked"]


class Opening(NamedTuple):
    """What a pass assumes when there is no pass before it to learn from."""

    yielded: frozenset[Yielded] = frozenset()
    sizes: Mapping[SizeKey, int] = {}  # for DS and DUP, where they need a later constant
    linked: frozenset[str] = frozenset()  # the labels of which `linked` is true


class Guess(NamedTuple):
    """A value that was needed before it could be known."""

    block: Block
    tree: Node
    value: int
    site: Site


class Answer(NamedTuple):
    """What IFUSED, EXIST or `linked` was told."""

    question: Question
    names: list[str]
    holds: bool
    site: Site


class Assumptions:
    def __init__(
        self, evaluator: Evaluator, opening: Opening, previous: "Assumptions | None"
    ) -> None:
        self.opening = opening
        self.guesses: list[Guess] = []
        self.answers: list[Answer] = []
        self.unconditional: set[str] = set()  # constants defined outside every IF, loop and macro
        self._evaluator, self._symbols = evaluator, evaluator.symbols
        self._earlier = previous._symbols.values if previous else {}
        self._made_on_demand: set[str] = previous._made_on_demand if previous else set()
        self.blind_sizes: dict[SizeKey, Node] = {}
        self.blind_values = False  # something other than a size had nothing to go on

    def value(self, tree: Node, block: Block, site: Site, size: SizeKey | None = None) -> int:
        """A tree's value as things stand. A size with nothing to go on takes the opening's."""
        estimate = self._evaluator.guess(tree)
        if estimate is None and size:
            self.blind_sizes[size] = tree
            estimate = self.opening.sizes.get(size)
        elif estimate is None:
            self.blind_values = True
        self.guesses.append(Guess(block, tree, whole(estimate or 0), site))
        return whole(estimate or 0)

    def answer(self, question: Question, written: str, site: Site) -> bool:
        """Whether a name is "used", is "linked" or does "exist", anywhere in the program."""
        symbols, on_demand = self._symbols, self._made_on_demand
        names = symbols.candidates(written)
        if question == "used":
            names = names[:1]
            name = names[0]
            holds = name in symbols.values if name in on_demand else symbols.is_used(name)
        elif question == "linked":
            holds = not self.opening.linked.isdisjoint(names)
        else:
            holds = any(
                name in symbols.values or (name in self._earlier and name not in on_demand)
                for name in names
            )
        self.answers.append(Answer(question, names, holds, site))
        return holds

    def check(self, report: Callable[[SourceError, Site], None]) -> SourceError | None:
        """Once every address is known: the first assumption that was wrong."""
        return self._wrong_guess(report) or self._wrong_answer() or self._wrong_scope()

    def constant_sizes(self) -> dict[SizeKey, int]:
        """The sizes that had nothing to go on, if no assumption can have affected their values.

        Then any pass finds the same ones, so a rebuild may start from them.
        """
        trees = self.blind_sizes
        if self.blind_values or not all(self._is_constant(tree, 0) for tree in trees.values()):
            return {}
        return {key: whole(self._evaluator.guess(tree) or 0) for key, tree in trees.items()}

    def linked(self) -> frozenset[str]:
        """After the link: the labels that `linked` asked about, whose sections were kept."""
        values = self._symbols.values
        meant = {
            next((name for name in answer.names if name in values), "")
            for answer in self.answers
            if answer.question == "linked"
        }
        return frozenset(
            name
            for name in meant
            if type(label := values.get(name)) is Label and label.origin.block.kept
        )

    def _is_constant(self, tree: Node, depth: int) -> bool:
        """Whether it is made of numbers, and of unconditional EQUs that are so made."""
        if type(tree) is tuple:
            return all(self._is_constant(part, depth + 1) for part in tree[1:])
        if type(tree) is not str:
            return type(tree) in (int, float)
        if tree not in self.unconditional or depth > 8:
            return False
        (line, _, body), context = self._symbols.sites[tree]
        try:
            written = parse(split_operation(body)[1])
        except SourceError:
            return False
        return body in context.source.line(line) and self._is_constant(written, depth + 1)

    def _wrong_guess(self, report: Callable[[SourceError, Site], None]) -> SourceError | None:
        wrong = None
        for block, tree, value, site in self.guesses:
            try:
                if whole(self._evaluator.value(tree)) != value:
                    wrong = wrong or _unsettled("this value", site)
            except SourceError as mistake:
                if block.kept:
                    report(mistake, site)
        return wrong

    def _wrong_answer(self) -> SourceError | None:
        """A name defined only because it was denied is from then on judged by source order."""
        symbols, first, linked = self._symbols, None, self.linked()
        for question, names, holds, site in self.answers:
            if question == "linked":
                if holds == linked.isdisjoint(names):
                    first = first or _unsettled(f"linked({names[-1]})", site)
                continue
            if question == "used":
                lost = holds and names[0] in self._earlier and names[0] not in symbols.values
                wrong = lost or holds != (names[0] in symbols.used)
            else:
                wrong = holds != any(name in symbols.values for name in names)
            if wrong and self._made_on_demand.isdisjoint(names):
                first = first or _unsettled(names[-1], site)
                if holds:
                    self._made_on_demand.update(names)
        return first

    def _wrong_scope(self) -> SourceError | None:
        """An outer constant was taken for a name, and an inner one came later."""
        symbols = self._symbols
        late = symbols.assumed_absent.intersection(symbols.values) - symbols.variables
        return _unsettled(min(late), symbols.sites[min(late)]) if late else None


def _unsettled(subject: str, site: Site) -> SourceError:
    return SourceError(f"{subject} will not settle", site=site, code="unsettled")
