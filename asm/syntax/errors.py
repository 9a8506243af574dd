"""A mistake in the source, and how it becomes a diagnostic with carets and a macro chain."""

from collections.abc import Iterable, Iterator
from itertools import chain

from asm.diagnostics import Diagnostic, Edit, Fix, Location, Severity, nearest_name
from asm.syntax.source import Context, Site
from asm.syntax.tokens import Token, TokenKind, tokens

_QUOTED_CHARACTERS = 200
_CHAIN_NOTES = 8


class SourceError(Exception):
    """Raised where the fault is seen; whoever knows the statement fills in `site`.

    `text` is the part of the statement to underline, and `choices` are the names that it may be
    a misspelling of. `instead` would mend the statement in place of its operation.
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
        instead: str = "",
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
        self.instead = instead

    def order(self) -> list[int]:
        """A key that sorts mistakes as the source reads."""
        lines, site = [], self.site and self.site.headline()
        while site:
            lines.append(site.statement.line)
            site = site.context.caller
        return lines[::-1]

    def diagnostic(self) -> Diagnostic:
        where, notes = None, list(self.notes)
        if self.site:
            (line, label, body), context = self.site
            headline = self.site.headline()
            where = locate(headline, self.text)
            statement = f"{label} {body}".strip()[:_QUOTED_CHARACTERS]
            if headline is not self.site:
                notes.append(f"in macro {context.macro}, at {self.site}: {statement}")
            elif body not in context.source.line(line):
                notes.append(f"expands to: {statement}")
            notes += _chain(context, headline)
        nearest = nearest_name(self.text, self.choices) if self.choices else ""
        return Diagnostic(
            self.message,
            where,
            self.detail,
            self.help or (nearest and f"did you mean {nearest}?"),
            tuple(notes),
            self.severity,
            self.code,
            self.text.strip(),
            tuple(locate(site, self.text) for site in self.related),
            tuple(self._fixes(self.site, nearest)) if self.site else (),
        )

    def _fixes(self, site: Site, nearest: str) -> Iterator[Fix]:
        """Only for words that stand in the source as the assembler read them."""
        if nearest:
            yield from _replacing(site.headline(), self.text, nearest)
        if self.instead and site.headline() is site:
            operation = next(tokens(site.statement.body)).text
            yield from _replacing(site, operation, self.instead)


class Truncation(SourceError):
    """Bits or bytes would be lost. sjasmplus lets that pass, and so does a lenient build."""


class LimitExceeded(SourceError):
    """A limit was passed, so assembly stops at once."""

    code = "limit"


def locate(site: Site, text: str) -> Location:
    """Where a part of a statement is written; failing that, the statement or its line."""
    (first, label, body), context = site
    source, last = context.source, first
    while source.line(last).endswith("\\"):
        last += 1
    written = [
        (line, token)
        for line in range(first, last + 1)
        for token in tokens(source.line(line).removesuffix("\\"))
        if token.kind is not TokenKind.COMMENT
    ]
    found = [token for _, token in written]
    whole = _find(found, body, 1 if label else 0) or _find(found, body, 0)
    text = text.strip()
    start = whole.start if whole and text not in label else 0
    parts = text, "." + text.rpartition(".")[2], "@" + text, f'"{text}"'
    matches = (_find(found, part, at) for part in parts if text for at in (start, 0))
    strings = (
        range(index, index + 1)
        for index, token in enumerate(found)
        if text and token.kind is TokenKind.STRING and text in token.text
    )
    span = next(filter(None, chain(matches, strings)), whole or range(len(found)))
    if not span:
        return Location(str(source.path), first, 1, 1, source.line(first))
    line, token = written[span.start]
    end = max(each.end for number, each in written[span.start : span.stop] if number == line)
    inside = token.text.find(text) if token.kind is TokenKind.STRING and len(span) == 1 else 0
    if inside > 0:
        return Location(
            str(source.path), line, token.start + inside + 1, len(text), source.line(line)
        )
    return Location(str(source.path), line, token.start + 1, end - token.start, source.line(line))


def _replacing(site: Site, old: str, new: str) -> Iterator[Fix]:
    """A local label is written without its parent, so its replacement is too."""
    where = locate(site, old)
    written = where.text[where.column - 1 :][: where.length]
    if written and old.endswith(written) and new.startswith(parent := old.removesuffix(written)):
        new = new.removeprefix(parent)
        yield Fix(f"Change {written} to {new.rstrip(',')}", (Edit(where, new),))


def _find(written: list[Token], text: str, start: int) -> range:
    """The first run of tokens from `start` that spells a text."""
    wanted, texts = [token.text for token in tokens(text)], [token.text for token in written]
    for index in range(start, len(texts)) if wanted else ():
        if texts[index] == wanted[0] and texts[index : index + len(wanted)] == wanted:
            return range(index, index + len(wanted))
    return range(0)


def _chain(context: Context, headline: Site) -> list[str]:
    notes = []
    while context.caller:
        how = f"in macro {context.macro}, called at" if context.macro else "included from"
        generated = context.caller.context.source.path.name[:1] == "<"
        if context.caller is not headline and not generated:
            notes.append(f"{how} {context.caller}")
        context = context.caller.context
    if len(notes) > _CHAIN_NOTES:
        half = _CHAIN_NOTES // 2
        notes[half:-half] = [f"and {len(notes) - _CHAIN_NOTES} more"]
    return notes
