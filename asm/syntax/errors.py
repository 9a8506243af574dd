"""A mistake in the source, and how it becomes a diagnostic with carets and a macro chain."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

from asm.diagnostics import Diagnostic, Location, Severity, did_you_mean

if TYPE_CHECKING:
    from asm.syntax.source import Context, Item

Site: TypeAlias = "tuple[Item, Context]"

_QUOTED_CHARACTERS = 200
_CHAIN_NOTES = 8


class SourceError(Exception):
    """Raised where the fault is seen; whoever knows the statement fills in `site`.

    `text` is the part of the statement to underline, and `choices` are the names that it may be
    a misspelling of.
    """

    code = "syntax"

    def __init__(
        self,
        message: str,
        text: str = "",
        *,
        code: str = "",
        detail: str = "",
        help: str = "",
        notes: Iterable[str] = (),
        choices: Iterable[str] = (),
        severity: Severity = "error",
        site: Site | None = None,
        related: Iterable[Site] = (),
    ) -> None:
        self.message = message
        self.text = text
        self.code = code or self.code
        self.related = tuple(related)
        self.detail = detail
        self.help = help
        self.notes = tuple(notes)
        self.choices = choices
        self.severity = severity
        self.site = site

    @staticmethod
    def headline(site: Site) -> Site:
        """The line to show. With a macro from another file, the fault is most likely the call's."""
        call = site
        while call[1].macro and call[1].caller:
            call = call[1].caller
        return site if call[1].source is site[1].source else call

    def order(self) -> list[int]:
        """A key that sorts mistakes as the source reads."""
        lines, site = [], self.site and self.headline(self.site)
        while site:
            lines.append(site[0][0])
            site = site[1].caller
        return lines[::-1]

    def diagnostic(self) -> Diagnostic:
        where, notes = None, list(self.notes)
        if self.site:
            (line, label, body), context = self.site
            headline = self.headline(self.site)
            where = _locate(headline, self.text)
            statement = f"{label} {body}".strip()[:_QUOTED_CHARACTERS]
            if headline is not self.site:
                notes.append(f"in macro {context.macro}, at {place(self.site)}: {statement}")
            elif body not in context.source.line(line):
                notes.append(f"expands to: {statement}")
            notes += _chain(context, headline)
        suggestion = did_you_mean(self.text, self.choices) if self.choices else ""
        return Diagnostic(
            self.message,
            where,
            self.detail,
            self.help or suggestion,
            tuple(notes),
            self.severity,
            self.code,
            self.text.strip(),
            tuple(_locate(site, self.text) for site in self.related),
        )


class Truncation(SourceError):
    """Bits or bytes would be lost. sjasmplus lets that pass, and so does a lenient build."""


class LimitExceeded(SourceError):
    """A limit was passed, so assembly stops at once."""

    code = "limit"


def place(site: Site) -> str:
    return f"{site[1].source.path}:{site[0][0]}"


def _locate(site: Site, text: str) -> Location:
    (line, label, body), context = site
    whole = context.source.line(line)
    start = whole.find(body) if body else -1
    length = len(body)
    if start < 0:
        start, length = len(whole) - len(whole.lstrip()), len(whole.partition(";")[0].strip())
    whole_name, local_part = text.strip(), "." + text.rpartition(".")[2]
    for part in (whole_name, local_part) if whole_name else ():
        pattern = re.compile(rf"(?<!\w){re.escape(part)}(?!\w)")
        if found := pattern.search(whole, 0 if part in label else start) or pattern.search(whole):
            start, length = found.start(), len(part)
            break
    return Location(str(context.source.path), line, start + 1, max(length, 1), whole)


def _chain(context: Context, headline: Site) -> list[str]:
    notes = []
    while context.caller:
        how = f"in macro {context.macro}, called at" if context.macro else "included from"
        generated = context.caller[1].source.path.name[:1] == "<"
        if context.caller is not headline and not generated:
            notes.append(f"{how} {place(context.caller)}")
        context = context.caller[1]
    if len(notes) > _CHAIN_NOTES:
        half = _CHAIN_NOTES // 2
        notes[half:-half] = [f"and {len(notes) - _CHAIN_NOTES} more"]
    return notes
