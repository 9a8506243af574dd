"""What the checker remembers of an earlier build never changes a result."""

import random
from contextlib import suppress
from dataclasses import fields

from asm.analysis.flow.graph import Subject
from asm.analysis.flow.routine import Routine
from asm.analysis.flow.routines import Flows, ProgramFlow
from asm.analysis.flow.step import Step
from asm.diagnostics import Failure
from cart.build.builder import Builder, Recipe
from cart.build.check import check_of
from cart.build.manifest import Manifest
from cart.memory_map import MEMORY_MAP
from tests.asm.analysis.checking import MAIN, PRELUDE, build
from tests.asm.analysis.random_programs import random_source
from tests.asm.building import build_cart


def plain(thing):
    """With addresses for steps, so that two flows can be compared."""
    if isinstance(thing, Step):
        return f"step {thing.bus}"
    if isinstance(thing, Routine):
        return f"routine {thing.entry.bus}"
    if isinstance(thing, dict):
        return {plain(key): plain(value) for key, value in thing.items()}
    if isinstance(thing, set | frozenset):
        return frozenset(map(plain, thing))
    return tuple(map(plain, thing)) if isinstance(thing, tuple | list) else thing


def knowledge(flow):
    names = [each.name for each in fields(Routine)]
    return [{name: plain(getattr(each, name)) for name in names} for each in flow.routines.values()]


def edited(lines, rng):
    """A line goes, moves, or comes from another program."""
    lines, others = [*lines], random_source(rng).split("\n")[5:-2]
    at, to = (rng.randrange(5, len(lines) - 2) for _ in range(2))
    new = [rng.choice(others)] * rng.randrange(2)
    old = lines[at : at + rng.randrange(2)]
    lines[at : at + len(old)] = new
    lines[to:to] = old * rng.randrange(2)
    return lines


def subjects(seed, edits):
    rng = random.Random(seed)
    lines = random_source(rng).split("\n")
    for _ in range(edits):
        with suppress(Failure):
            program = build_cart("\n".join(attempt := edited(lines, rng)))
            lines = attempt
            yield Subject(program.image, 0, program.debug, MEMORY_MAP)


def test_following_an_edit_equals_following_afresh():
    kept = 0
    for seed in range(4, 10):
        flows, before = Flows(), set()
        for subject in subjects(seed, 14):
            flow = flows.of(subject)
            assert knowledge(flow) == knowledge(ProgramFlow(subject)), seed
            kept += sum(id(each.steps) in before for each in flow.routines.values())
            walks = [each.steps for each in flow.routines.values()]
            before = set(map(id, walks))
    assert kept > 200


GAME = f"""{PRELUDE}
main:
    ld b, 3
    call middle
    djnz main
    call frame_wait
    jr main
middle:
    call inner
    ret
; Uses {{}}.
inner:
    {{}}
    ret
"""


def test_an_edit_is_felt_by_callers_that_did_not_change():
    flows, checks = Flows(), []
    for uses, body, codes in [
        ("a", "inc a", []),
        ("b", "ld b, a", ["lost-value"]),
        ("a", "ld b, a", ["broken-contract"]),
        ("a", "nop : inc a", []),
    ]:
        checks.append((check_of(build(GAME.format(uses, body)), flows), codes))
        assert [each.code for each in checks[-1][0].findings()] == codes
    for check, codes in checks:  # an earlier check is still good
        assert [each.code for each in check.findings()] == codes


def test_code_that_only_moves_is_not_walked_again():
    flows = Flows()
    first = check_of(build(GAME.format("a", "inc a")), flows)._flow
    walks = {entry: each.steps for entry, each in first.routines.items()}
    flow = check_of(build(GAME.format("a", "inc a : inc a")), flows)._flow
    again = [entry for entry, each in flow.routines.items() if each.steps is not walks.get(entry)]
    assert {flow.name_at(entry.bus) for entry in again} & {"main", "frame_wait", "inner"} == {
        "inner"
    }


def test_one_files_findings_are_those_of_the_whole_that_lie_in_it():
    files = {
        "main.asm": f'{PRELUDE}main: ld b, 3 : call frame_wait : djnz main\n include "more.asm"',
        "more.asm": " call test : jr main\ntest: ld a, (lives) : ret z\n push hl : ret\n",
    }
    unsaved = {MAIN.with_name(name): text.encode() for name, text in files.items()}
    check = check_of(Builder().build(Recipe(Manifest(MAIN), MAIN, main=MAIN, unsaved=unsaved)))
    by_file = [check.findings(name) for name in files]
    assert all(by_file)
    assert by_file[0] + by_file[1] == check.findings()
