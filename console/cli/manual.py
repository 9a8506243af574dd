"""The manual's pages, and what they say of a word. Every answer is Markdown."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

CONSOLE = Path(__file__).parents[1]
MAX_PASSAGES = 12
MAX_OTHER_PAGES = 10
ASIDES = ("The bundled games", "Internals")  # headings of the index
BLOCK = re.compile(r"(?ms)^```.*?^```|^[^\n].*?(?=\n\n|\n```|\Z)")
CODE = re.compile(r"`([^`]+)`")
# The word that a piece of code is about, also in `koma run CART`, `name equ x` and `[sprites]`.
FIRST_WORD = re.compile(r"(?:koma |name |\[)?([^\s,(\[\]]*)")


class ManualSection(NamedTuple):
    """A heading, and the paragraphs, tables and examples that lie before the next."""

    page: str
    heading: str  # with its marks
    blocks: list[str]

    @property
    def title(self) -> str:
        return self.heading.lstrip("# ")

    @property
    def names(self) -> list[str]:
        """What it is the entry for: a routine, macro, instruction, warning or term."""
        if not self.heading.startswith("### "):
            return []
        return self.title.split(", ") if self.page == "glossary" else _names(self.title)

    @property
    def subject(self) -> str:
        """Its title, without a macro's parameters."""
        return ", ".join(self.names) or self.title

    @property
    def text(self) -> str:
        return "\n".join(self.blocks)

    def whole(self) -> str:
        return "\n\n".join([self.heading, *self.blocks, f"From `koma docs {self.page}`."])

    def quote(self, text: str) -> str:
        return f"**{self.page}**: {self.title}\n\n{text}"


class Manual:
    def __init__(self) -> None:
        # The build copies the manual into a wheel; a checkout has only the original.
        copy = CONSOLE / "manual"
        self.folder = copy if copy.is_dir() else CONSOLE.parent / "docs"
        self.paths = {path.stem: path for path in sorted(self.folder.rglob("*.md"))}

    def page(self, name: str) -> str:
        return self.paths[name].read_text("utf-8")

    def contents(self) -> Iterator[tuple[str, list[str]]]:
        """Each heading of the index, with the pages that are first listed under it."""
        listed = {"index"}
        for section in self._sections_of("index"):
            links = re.findall(r"(?m)^\| \[.*?([\w-]+)\.md\)", section.text)
            if names := [name for name in links if name not in listed]:
                listed.update(names)
                yield section.title, names

    def macro_entries(self, name: str) -> list[str]:
        """Only the library's pages are read, so that showing a page stays quick."""
        pages = (page for page in self.paths if page.startswith("library-"))
        having = (page for page in pages if f"### `{name} " in self.page(page))
        sections = (each for page in having for each in self._sections_of(page))
        return [each.whole() for each in sections if name in each.names]

    def answer(self, word: str) -> str:
        """What defines the word and then where else it is, or else passages that have it."""
        mention = _whole_word(word)
        named = [each for each in self._sections if word.lower() in map(str.lower, each.names)]
        named.sort(key=lambda each: word not in each.names)
        shown = [each.whole() for each in named if each.page != "glossary"]
        shown += _hardware_entries(word)
        shown = shown or [*self._fields(word), *self._definitions(word.lower())]
        shown += [each.whole() for each in named if each.page == "glossary"]
        shown = shown or self._passages(mention) or self._with_every_word(word.split())
        if not shown:
            mention = re.compile(rf"(?<![^\W_]){re.escape(word)}", re.IGNORECASE)  # a word's start
            shown = self._passages(mention)
        if not shown:
            mention = _however_spaced(word)
            shown = self._passages(mention)
        pages = [
            each.page
            for each in self._by_relevance(mention)
            if each.page != "index" and each not in named
        ]
        others = [f"`{page}`" for page in dict.fromkeys(pages)][:MAX_OTHER_PAGES]
        ending = [f"Pages that mention it: {', '.join(others)}."] if others else []
        if similar := [] if named else self._names_with(word):
            ending.insert(0, f"In the library: {', '.join(similar)}.")
        return "\n\n".join([*shown[:MAX_PASSAGES], *ending])

    def nearest(self, word: str) -> list[str]:
        from cart.hardware import NAMES

        names = {*self.paths, *NAMES, *(name for each in self._sections for name in each.names)}
        spellings = {name.lower(): name for name in sorted(names)}
        return [spellings[each] for each in get_close_matches(word.lower(), spellings, cutoff=0.7)]

    @cached_property
    def _asides(self) -> set[str]:
        return {name for heading, names in self.contents() if heading in ASIDES for name in names}

    @cached_property
    def _sections(self) -> list[ManualSection]:
        return [section for name in self.paths for section in self._sections_of(name)]

    def _sections_of(self, page: str) -> list[ManualSection]:
        sections: list[ManualSection] = []
        for block in BLOCK.findall(self.page(page)):
            if block.startswith("#") or not sections:
                heading, _, block = block.partition("\n")
                sections.append(ManualSection(page, heading, []))
            if block and not block.startswith("<!--"):
                sections[-1].blocks.append(block.rstrip())
        return sections

    def _fields(self, word: str) -> Iterator[str]:
        """The line of a library structure, for a word such as `Actor.health`."""
        struct, _, field = word.lower().partition(".")
        for each in self._sections if field else ():
            if each.page.startswith("library-") and struct in map(str.lower, each.names):
                for line in re.findall(rf"(?m)^{re.escape(field)} .*", each.blocks[-1]):
                    yield each.quote(f"```z80\n{line}\n```")

    def _definitions(self, word: str) -> Iterator[str]:
        """The rows and paragraphs that begin with a directive, key, option or command.

        The sections that have the word as their heading follow.
        """
        for each in sorted(self._sections, key=lambda each: each.page != "assembler"):
            for block in each.blocks if each.page != "performance" else ():
                lines = block.splitlines()
                if CODE.match(block) and word in _names(block.lower())[:1]:
                    yield each.quote(block)
                elif block.startswith("|") and (rows := _rows_defining(word, lines[2:])):
                    yield each.quote("\n".join([*lines[:2], *rows]))
        for each in self._sections:
            if each.title.lower() == word and each.blocks and each.page != "glossary":
                yield each.quote(each.blocks[0])

    def _names_with(self, word: str) -> list[str]:
        """The routines and macros that have a word at the start of a part of their names."""
        entries = (each for each in self._sections if each.page.startswith("library-"))
        names = (name for each in entries for name in each.names if name.islower())
        return [f"`{name}`" for name in names if f"_{word.lower()}" in f"_{name}"][:MAX_PASSAGES]

    def _with_every_word(self, words: list[str]) -> list[str]:
        """The sections that have all of several words, though not side by side."""
        mentions = [_whole_word(word) for word in sorted(words, key=len, reverse=True)]
        return self._passages(mentions[0], mentions[1:]) if len(words) > 1 else []

    def _by_relevance(self, mention: re.Pattern[str]) -> list[ManualSection]:
        """The sections that have a word: first in their heading, and then most often.

        The pages about the product's insides and the bundled games come after the rest.
        """
        counts = [
            (bool(mention.search(each.subject)), len(mention.findall(each.text)), each)
            for each in self._sections
        ]
        counts.sort(key=lambda each: (each[2].page not in self._asides, *each[:2]), reverse=True)
        return [section for in_title, count, section in counts if in_title or count]

    def _passages(
        self, mention: re.Pattern[str], others: Sequence[re.Pattern[str]] = ()
    ) -> list[str]:
        """One from each section: its opening if the heading has the word."""
        found = []
        for each in self._by_relevance(mention):
            if not all(other.search(f"{each.title} {each.text}") for other in others):
                continue
            opening = each.blocks[:1] if mention.search(each.subject) else []
            if blocks := opening or [block for block in each.blocks if mention.search(block)]:
                found.append(each.quote(_excerpt(blocks[0], mention)))
        return found


def _whole_word(word: str) -> re.Pattern[str]:
    """With its plural."""
    return re.compile(rf"(?<![\w-]){re.escape(word)}s?(?![\w-])", re.IGNORECASE)


def _however_spaced(word: str) -> re.Pattern[str]:
    """`mode7` and `mode-7` also match "Mode 7"."""
    parts = re.split(r"(?<=\w)[ -](?=\w)|(?<=[a-z])(?=\d)|(?<=\d)(?=[a-z])", word.lower())
    return re.compile(rf"(?<![\w-]){'[ -]?'.join(map(re.escape, parts))}(?![\w-])", re.IGNORECASE)


def _names(text: str) -> list[str]:
    return [found[1] for code in CODE.findall(text) if (found := FIRST_WORD.match(code))]


def _rows_defining(word: str, rows: list[str]) -> list[str]:
    cells = ((row, row.split(" | ")[0].lower()) for row in rows)
    return [row for row, first in cells if first.startswith("| `") and word in _names(first)]


def _excerpt(block: str, mention: re.Pattern[str]) -> str:
    """Of a table or an example, only the lines that have the word, if any has."""
    lines = block.splitlines()
    if block.startswith("|") and (rows := [*filter(mention.search, lines[2:])]):
        return "\n".join([*lines[:2], *rows])
    if block.startswith("```") and (rows := [*filter(mention.search, lines[1:-1])]):
        return "\n".join([lines[0], *rows, lines[-1]])
    return block


def _hardware_entries(word: str) -> Iterator[str]:
    from cart.hardware import NAMES  # which showing a page does not need
    from cart.hardware.manual import descriptions

    for name, text in descriptions().items():
        if name.lower() == word.lower():
            value = f" = {NAMES[name]} (${NAMES[name]:02X})" if name in NAMES else ""
            text = re.sub(r"\A### .*\n\n", "", text).strip()
            yield f"### `{name}`{value}\n\n{text}\n\nFrom `koma docs registers`."
