"""Other values for some symbols of a program that is already linked, with no other change to it.

That works for labels, and for constants that wait for the link, as `size equ bus(5)` does.
"""

from collections.abc import Mapping, Set
from typing import NamedTuple

from asm.encode.code import BUS_ADDRESS, RELATIVE, store
from asm.expression import Node, Query
from asm.link.remains import Remains
from asm.passes.assumptions import Guess
from asm.passes.output import Deferred, Label, Task
from asm.passes.symbols import Forward
from asm.passes.values import Evaluator, Late
from asm.syntax.arithmetic import whole
from asm.syntax.errors import SourceError


class Revision(NamedTuple):
    patches: dict[int, bytes]  # by bus address
    symbols: dict[str, int]  # the constants that follow from the revised ones
    references: dict[int, int]  # as in DebugInfo, for the patches that name a label


class Reviser:
    """Finds what depends on the symbols once, so revising the same ones again is quick."""

    def __init__(self, linked: Remains) -> None:
        self._linked = linked
        self._watched: set[Node] = set()
        self._tasks: list[Task] = []  # fixups and assertions
        self._guesses: list[Guess] = []
        self._constants: list[str] = []

    def revise(
        self, numbers: Mapping[str, int], labels: Mapping[str, int | None], replaced: Set[str]
    ) -> Revision | None:
        """None if the source has to be assembled again, as it must be to report an error.

        `labels` gives a bus address, or None for one that is gone. It includes every label of a
        section that has changed size. The sections named in `replaced` are passed over.
        """
        evaluator = self._linked.evaluator
        values, new = evaluator.symbols.values, dict[Node, Node]()
        for name, number in numbers.items():
            if type(values[name]) is Late:
                new[values[name]] = number
            elif name in evaluator.symbols.used:
                return None
        for name, bus in labels.items():
            if type(label := values.get(name)) is Label:
                distance = None if bus is None else bus - label.origin.block.bus
                new[label] = _UNKNOWN if distance is None else Label(label.origin, distance, 0)
        rewriter, revision = _Rewriter(evaluator, new), Revision({}, {}, {})
        try:
            if not new.keys() <= self._watched:
                self._watch({*self._watched, *new})
            for block, tree, value, _ in self._guesses:
                if (
                    block.name not in replaced
                    and whole(evaluator.value(rewriter.of(tree))) != value
                ):
                    return None
            for task in self._tasks:
                if task[0].origin.block.name not in replaced:
                    self._run(task, rewriter.of(task[2]), revision)
            for name in self._constants:
                if (tree := rewriter.of(values[name])) is not values[name]:
                    revision.symbols[name] = whole(evaluator.value(tree))
        except (SourceError, RecursionError):
            return None
        return revision

    def _watch(self, symbols: set[Node]) -> None:
        output, evaluator = self._linked.output, self._linked.evaluator
        is_affected = _Rewriter(evaluator, dict.fromkeys(symbols, 0)).changes
        self._tasks = [
            task
            for task in output.tasks
            if type(tree := task[2]) is not int
            and task[0].origin.block.kept
            and is_affected(tree)
            and (task[1] or type(tree) is Deferred)
        ]
        self._guesses = [each for each in self._linked.guesses if is_affected(each.tree)]
        values = evaluator.symbols.values.items()
        self._constants = [name for name, x in values if type(x) is Late and is_affected(x)]
        self._watched = symbols

    def _run(self, task: Task, tree: Node, revision: Revision) -> None:
        (record, fixup, old), evaluator = task, self._linked.evaluator
        if tree is old:
            return
        if not fixup:
            tree.run(evaluator, tree.trees)
            return
        offset, kind, _, text = fixup
        if kind is RELATIVE:
            raise SourceError("a jump's target has moved")
        value = evaluator.bus(tree) if kind is BUS_ADDRESS else evaluator.value(tree)
        store(data := bytearray(kind.size), 0, kind, value, text)
        start = record.origin.block.bus + record.offset
        revision.patches[start + offset] = bytes(data)
        if kind.size > 1 and (label := evaluator.label_of(tree)):
            revision.references[start + offset * bool(record.code.shape.item_size)] = label.bus


_UNKNOWN = ">unknown"  # a name that no source can define, so that evaluating it fails


class _Rewriter:
    """Gives trees in which some labels and late constants are replaced."""

    def __init__(self, evaluator: Evaluator, new: Mapping[Node, Node]) -> None:
        self._evaluator, self._new = evaluator, dict(new)

    def changes(self, node: Node) -> bool:
        return self.of(node) is not node

    def of(self, node: Node) -> Node:
        """The same object if nothing in it is replaced."""
        kind = type(node)
        if kind is Label:
            return self._new.get(node, node)
        if kind is str or kind is Forward:
            values = self._evaluator.symbols.values
            names = (node,) if kind is str else node.names
            meant = next((values[name] for name in names if name in values), None)
            return node if (new := self.of(meant)) is meant else new
        if kind is tuple:
            left, right = self.of(node[1]), self.of(node[2])
            return node if left is node[1] and right is node[2] else (node[0], left, right)
        if kind is Late:
            if node not in self._new:
                self._new[node] = node
                if (tree := self.of(node.tree)) is not node.tree:
                    self._new[node] = Late(tree, node.site)
            return self._new[node]
        if kind is Query or kind is Deferred:
            parts = tuple(map(self.of, node[1]))
            if all(new is old for new, old in zip(parts, node[1], strict=True)):
                return node
            is_measure = kind is Query and node.name in ("sizeof", "cycles")
            return _UNKNOWN if is_measure else kind(node[0], parts)
        return node
