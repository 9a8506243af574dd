"""Running passes until one stands."""

from contextlib import suppress
from typing import NamedTuple

from asm.directives.dispatch import dispatch
from asm.directives.includes import End, run_file
from asm.link.linker import link
from asm.passes.assumptions import Opening
from asm.passes.engine import MAX_STATEMENTS, Pass
from asm.passes.job import Job
from asm.passes.misreadings import keywords_used_as_labels, names_to_yield, still_clashes
from asm.syntax.errors import SourceError
from asm.syntax.files import Search

MAX_PASSES = 40


class Attempt(NamedTuple):
    state: Pass
    unsettled: SourceError | None  # the first assumption that proved wrong


def settle(job: Job, remembered: Opening) -> tuple[Pass, Opening]:
    """The last pass, with any errors in its log, and the opening to remember for the next build."""
    state, unsettled = _reopen(job, remembered) or _open(job)
    opening = state.assumptions.opening
    previous, work, passes = None, state.work, 1
    while not state.errors.stopped:
        labels = keywords_used_as_labels(state)
        more = names_to_yield(state) - opening.yielded
        if not (unsettled or labels or more):
            break
        if passes >= MAX_PASSES or work > 3 * MAX_STATEMENTS:
            if unsettled:
                state.errors.stop(_blame(unsettled, state, previous, passes), keep=0)
            break
        if labels:
            job.files.use_as_labels(job.files.labels | labels)
        previous = None if more else state
        opening = Opening(opening.yielded | more, opening.sizes, state.assumptions.linked())
        state, unsettled = _run(job, opening, previous)
        work, passes = work + state.work, passes + 1
    return state, opening._replace(linked=state.assumptions.linked())


def _open(job: Job) -> Attempt:
    """The first pass: run again from nothing, if it finds better things to open with."""
    state, _ = attempt = _run(job, Opening(), None)
    opening = Opening(frozenset(names_to_yield(state)), linked=state.assumptions.linked())
    if opening != Opening():
        attempt = _run(job, opening, None)
    if attempt.unsettled and (sizes := attempt.state.assumptions.constant_sizes()):
        attempt = _run(job, opening._replace(sizes=sizes), None)
    return attempt


def _reopen(job: Job, remembered: Opening) -> Attempt | None:
    """A first pass from the last build's opening, if it is the one that `_open` would come to."""
    if remembered == Opening():
        return None
    state, _ = attempt = _run(job, remembered, None)
    same = (
        not state.errors.stopped
        and not names_to_yield(state)
        and state.assumptions.constant_sizes() == remembered.sizes
        and state.assumptions.linked() == remembered.linked
        and all(still_clashes(state, each) for each in remembered.yielded)
    )
    return attempt if same else None


def _run(job: Job, opening: Opening, previous: Pass | None) -> Attempt:
    state, files = Pass(job, opening, previous, dispatch), job.files
    for name, text in job.defines.items():
        state.defines.define(name, text)
    try:
        if previous:
            previous.stop_postponing()  # its sections are matched with ours by their order
        with suppress(End):
            for name in job.prelude:
                run_file(
                    state, files.source(*files.find(Search(name, (files.main,)))), included=False
                )
            run_file(state, files.main_source(), included=False)
        return Attempt(state, link(state))
    except SourceError as mistake:
        state.errors.stop(mistake, keep=5)
    except RecursionError:
        state.errors.stop(
            SourceError("the source nests too deeply", code="limit", site=state.site), keep=0
        )
    return Attempt(state, None)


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
