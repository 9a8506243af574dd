"""Making the steps that show a fault few and plain."""

from collections.abc import Callable, Iterator

from console.testing.explore.faults import Incident
from console.testing.explore.steps import Step, Steps, first_frames, length, merged

MOST_FRAMES = 400_000  # that the attempts may run


def shrink(
    steps: Steps, fault: Incident, attempt: Callable[[Steps], Incident | None]
) -> tuple[Steps, Incident]:
    """`attempt` plays from power-on. Each change that still shows the same cause is kept."""
    steps, spent = merged(first_frames(steps, fault.frames)), 0

    def accept(start: int, end: int, instead: Steps) -> bool:
        nonlocal steps, fault, spent
        if spent >= MOST_FRAMES or instead == steps[start:end]:
            return False
        trial = merged((*steps[:start], *instead, *steps[end:]))
        found = attempt(trial)
        spent += length(trial) + 50
        if not found or found.cause != fault.cause:
            return False
        trial = first_frames(trial, found.frames)
        if _weight(trial) >= _weight(steps):
            return False
        steps, fault = trial, found
        return True

    before = None
    while before != steps and spent < MOST_FRAMES:
        before, size = steps, 1 << len(steps).bit_length()
        while size := size // 2:
            start = 0
            while start < len(steps):
                chunk = steps[start : start + size]
                if not any(accept(start, start + size, each) for each in _simpler(chunk)):
                    start += size
    return steps, fault


def _weight(steps: Steps) -> tuple[int, int, int]:
    held = sum((step.pad1 << 16 | step.pad2).bit_count() + bool(step.pointer) for step in steps)
    return len(steps), held, length(steps)


def _simpler(chunk: Steps) -> Iterator[Steps]:
    yield ()
    yield (Step(length(chunk)),)
    if len(chunk) > 1:
        longest = max(chunk, key=lambda step: step.frames)
        yield (longest._replace(frames=length(chunk)),)
        return
    (step,) = chunk
    if step.pad2:
        yield (step._replace(pad2=0),)
    for bit in range(step.pad1.bit_length()):
        yield (step._replace(pad1=step.pad1 & ~(1 << bit)),)
    if step.frames > 1:
        yield (step._replace(frames=step.frames // 2),)
