"""Which steps an edit has changed, so that only the routines through them are walked again."""

from typing import TypeAlias

from asm.analysis.flow.graph import Graph
from asm.analysis.flow.operations import Action
from asm.analysis.flow.step import Step

Facts: TypeAlias = dict[Step, tuple[object, ...]]
_USE_OPERAND = {Action.LOAD_VARIABLE, Action.STORE_VARIABLE, Action.IN, Action.OUT}
_LOAD_NUMBER = Action.LOAD_NUMBER


def facts_of(graph: Graph) -> Facts:
    """All that a walk learns of each step, besides its instruction. Moving it changes none."""
    fixed_end = graph.memory_map.fixed_end if graph.memory_map else 0
    facts: Facts = {
        step: (
            step.op.action in _USE_OPERAND and step.operand,
            step.op.action is _LOAD_NUMBER and (step.operand if step.label is None else None),
            step.previous,
            step.next or (step.op.runs_on and (graph.through_data(step), graph.after_data(step))),
            step.target,
            step.is_join,
            step.is_entry,
            step.needs,
            step.needs_bank,
            step.bank,
            step.expansion < 0,
            step.address < fixed_end,
        )
        for step in graph.steps.values()
    }
    for call, far in graph.far_calls.items():
        facts[call] += far
    for entry in graph.calls_to:
        facts[entry] += (graph.is_due_back(entry),)
    for entry, header in graph.routine_headers.items():
        facts[entry] += (header.contract,)
    return facts


def changed_steps(now: Facts, before: Facts) -> set[Step]:
    """With those that are gone, and the one before each, since a walk may look a step ahead."""
    changed = {step for step, facts in now.items() if before.get(step) != facts}
    earlier = {step.previous for step in changed if step.previous}
    return changed | earlier | (before.keys() - now.keys())
