"""The mistakes that a pass has found."""

from asm.diagnostics import Diagnostic
from asm.syntax.errors import SourceError, Truncation
from asm.syntax.source import Site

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
        found = _without_echoes(self.found)
        unique = {(*mistake.order(), mistake.message): mistake for mistake in found}
        ordered = sorted(unique.values(), key=SourceError.order)
        hidden: set[SourceError] = set()
        counts = []
        for severity in ("warning", "error"):
            if more := [mistake for mistake in ordered if mistake.severity == severity][MAX_SHOWN:]:
                hidden.update(more)
                counts.append(Diagnostic(f"and at least {len(more)} more", severity=severity))
        return (*(mistake.diagnostic() for mistake in ordered if mistake not in hidden), *counts)


def _without_echoes(found: list[SourceError]) -> list[SourceError]:
    """Once a library's macro has refused its arguments, its later errors say nothing new."""
    placed = [(mistake, *_library_call(mistake.site)) for mistake in found]
    refusals: dict[Site, list[int]] = {}
    for mistake, call, lines in placed:
        if call and mistake.code == "assertion":
            refusals[call] = min(lines, refusals.get(call, lines))
    return [
        mistake for mistake, call, lines in placed if not call or lines <= refusals.get(call, lines)
    ]


def _library_call(site: Site | None) -> tuple[Site | None, list[int]]:
    """The statement that called into a library's macros, if any, and the lines from there down."""
    lines: list[int] = []
    while site and site.context.library and site.context.macro:
        lines.insert(0, site.statement.line)
        site = site.context.caller
    return site if lines else None, lines
