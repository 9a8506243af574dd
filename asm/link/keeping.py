"""Which optional sections are kept: those that a kept one names, however indirectly."""

from collections import defaultdict

from asm.expression import Node
from asm.passes.engine import Pass
from asm.passes.output import Block, Deferred
from asm.passes.values import Late


def keep_what_is_used(state: Pass) -> None:
    """Runs what was postponed of each, and of any other whose labels the link will measure."""
    if all(block.kept for block in state.output.blocks):
        return
    references: dict[Block, list[Node]] = defaultdict(list)
    tasks, guesses = state.output.tasks, state.assumptions.guesses

    def note(first_task: int, first_guess: int) -> None:
        for record, fixup, tree in tasks[first_task:]:
            if fixup and type(tree) is not int:
                references[record.origin.block].append(tree)
        for block, tree, _, _ in guesses[first_guess:]:
            references[block].append(tree)

    note(0, 0)
    waiting = [tree for block in state.output.blocks if block.kept for tree in references[block]]
    for block in state.evaluator.blocks_named_by(waiting):
        if not block.kept:
            block.kept = True
            if block in state.postponed:
                counts = len(tasks), len(guesses)
                state.catch_up(block)
                note(*counts)
            waiting += references[block]
    if state.postponed:
        _run_what_is_measured(state)


def _run_what_is_measured(state: Pass) -> None:
    """A constant, an assertion or a guess may name the labels of a section that is dropped."""
    tasks, guesses = state.output.tasks, state.assumptions.guesses
    first_task = first_guess = 0
    while first_task < len(tasks) or first_guess < len(guesses):
        trees = [guess.tree for guess in guesses[first_guess:]]
        for record, _, task in tasks[first_task:]:
            if type(task) is Late:
                trees.append(task)
            elif type(task) is Deferred and record.origin.block.kept:
                trees += task.trees
        first_task, first_guess = len(tasks), len(guesses)
        for block in state.evaluator.blocks_named_by(trees):
            state.catch_up(block)
