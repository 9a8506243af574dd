"""The mistakes that a pass has found."""

from asm.diagnostics import Diagnostic
from asm.syntax.errors import SourceError, Truncation

MAX_MISTAKES = 1000
MAX_SHOWN = 25


class ErrorLog:
    def __init__(self) -> None:
        self.found: list[SourceError] = []
        self.counts = {"error": 0, "warning": 0, "note": 0}
        self.lenient = False  # only during the link, which can store what is left of a Truncation
        self.lost_track = False  # a file is missing, so later mistakes may be only its echoes
        self.stopped = False  # the pass was given up

    @property
    def failed(self) -> bool:
        return any(mistake.severity == "error" for mistake in self.found)

    def add(self, mistake: SourceError) -> None:
        if self.lenient and type(mistake) is Truncation:
            mistake.severity = "warning"
        self.counts[mistake.severity] += 1
        if self.counts[mistake.severity] <= MAX_MISTAKES and not self.lost_track:
            self.found.append(mistake.with_traceback(None))

    def stop(self, cause: SourceError, *, keep: int) -> None:
        """Give the pass up. Only the first few mistakes may have led to that."""
        self.found[keep:] = [cause]
        self.stopped = True

    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """In source order, once for each line and message, however often a loop met it."""
        unique = {(*mistake.order(), mistake.message): mistake for mistake in self.found}
        ordered = sorted(unique.values(), key=SourceError.order)
        hidden: set[SourceError] = set()
        counts = []
        for severity in ("warning", "error"):
            if more := [mistake for mistake in ordered if mistake.severity == severity][MAX_SHOWN:]:
                hidden.update(more)
                counts.append(Diagnostic(f"and at least {len(more)} more", severity=severity))
        return (*(mistake.diagnostic() for mistake in ordered if mistake not in hidden), *counts)
