"""The library's reference, a page for each of its folders: `python -m roms.lib.manual`.

Each page keeps what is written above MARK. The rest comes from the assembler's index and the
checker's contracts. A file opens with a comment that gives its title and an introduction. A routine
is public if its contract has an `in`, `out` or `uses` line. A macro, a struct, or a paragraph of
constants or variables is public if it has an unindented comment above it, unless its name starts
with an underscore.
"""

import re
from dataclasses import dataclass
from itertools import groupby, takewhile
from pathlib import Path
from textwrap import dedent

from asm.analysis.contracts import split_clauses
from asm.analysis.index import Index
from asm.analysis.outline import Definition
from asm.assembler import analyse
from asm.syntax.statements import split_operation
from cart.hardware.emit import koma_inc
from cart.memory_map import MEMORY_MAP

LIBRARY = Path(__file__).resolve().parent
PAGES = LIBRARY.parents[1] / "docs" / "reference"
MARK = "<!-- `make docs` generates the rest of this page from the library's source. -->\n"
CLAUSES = {"in": "In", "out": "Out", "uses": "Uses"}  # `flow` is for the checker alone


@dataclass(frozen=True)
class Entry:
    kind: str  # "routine", "macro" or "data"
    names: tuple[str, ...]  # a macro's name is followed by its parameters
    text: str


@dataclass(frozen=True)
class Topic:
    """One source file."""

    file: Path  # from LIBRARY
    title: str
    introduction: str
    entries: tuple[Entry, ...]

    @property
    def area(self) -> str:
        return Path(self.file.parts[0]).stem


def topics() -> list[Topic]:
    """In the order in which lib.asm includes them."""
    main, builtins = LIBRARY / "lib.asm", {"koma.inc": koma_inc().encode()}
    index = analyse(main, builtins=builtins, memory_map=MEMORY_MAP).index
    lines = range(1, index.text(str(main)).count("\n") + 1)
    files = (Path(index.included(str(main), line)) for line in lines)
    return [_topic(index, file) for file in files if file.is_relative_to(LIBRARY)]


def fresh_pages() -> dict[Path, str]:
    every, pages = topics(), {}
    for area in dict.fromkeys(topic.area for topic in every):
        path, own = PAGES / f"library-{area}.md", [each for each in every if each.area == area]
        written = path.read_text("utf-8").partition(MARK)[0]
        contents = ["".join(map(_contents_line, own))] if len(own) > 1 else []
        pages[path] = "\n".join([written + MARK, *contents, *map(_section, own)])
    return pages


def _topic(index: Index, file: Path) -> Topic:
    lines = index.text(str(file)).splitlines()
    title, _, *introduction = (line[2:] for line in takewhile(str.strip, lines))
    outline = index.outline(str(file))
    entries = []
    for each in outline:
        line = each.where.line
        if not lines[line - 2].startswith(";") or each.written.startswith(("_", ".")):
            continue
        comment = each.comment
        if each.kind == "macro":
            usage = f"{each.written} {', '.join(each.parameters)}".strip()
            entries.append(Entry("macro", (usage,), _described("Macro", comment)))
        elif each.kind == "label" and CLAUSES.keys() & split_clauses(comment)[1].keys():
            entries.append(Entry("routine", (each.written,), _described("Routine", comment)))
        elif each.kind in ("struct", "constant") or _is_variable(each):
            paragraph = list(takewhile(str.strip, lines[line - 1 :]))
            entries.append(_data(comment, paragraph, outline, line))
    entries.sort(key=lambda entry: ("macro", "routine", "data").index(entry.kind))
    return Topic(file.relative_to(LIBRARY), title, _fenced(introduction), tuple(entries))


def _is_variable(definition: Definition) -> bool:
    return definition.kind == "label" and split_operation(definition.site.statement.body)[0] == "ds"


def _described(kind: str, comment: str) -> str:
    prose, clauses = split_clauses(comment)
    items = "".join(
        f"- {word}: {clauses[key]}\n" for key, word in CLAUSES.items() if key in clauses
    )
    return f"*{kind}.* {prose}\n" + (f"\n{items}" if items else "")


def _data(comment: str, paragraph: list[str], outline: list[Definition], first: int) -> Entry:
    """The paragraph of source is shown as it is written."""
    inside = (each for each in outline if first <= each.where.line < first + len(paragraph))
    names = tuple(each.written for each in inside if each.kind != "field")
    return Entry("data", names, "\n".join([comment, "", "```z80", *paragraph, "```\n"]))


def _fenced(lines: list[str]) -> str:
    """An introduction's indented paragraphs are examples."""
    paragraphs = "\n".join(lines).split("\n\n")
    parts = []
    for is_code, run in groupby(paragraphs, lambda paragraph: paragraph.startswith("    ")):
        text = "\n\n".join(run)
        has_label = re.search(r"(?m)^ {4}[\w.]+:", text)
        parts.append(f"```z80\n{dedent(text) if has_label else text}\n```" if is_code else text)
    return "\n\n".join(parts)


def _contents_line(topic: Topic) -> str:
    anchor = re.sub(r"[^\w -]", "", topic.title).lower().replace(" ", "-")
    return f"- [{topic.title}](#{anchor})\n"


def _section(topic: Topic) -> str:
    source = f"Source: `roms/lib/{topic.file.as_posix()}`"
    parts = [f"## {topic.title}\n\n{topic.introduction}\n\n{source}\n"]
    for entry in topic.entries:
        parts.append(f"### {', '.join(f'`{name}`' for name in entry.names)}\n\n{entry.text}")
    return "\n".join(parts)


if __name__ == "__main__":
    for path, text in fresh_pages().items():
        path.write_text(text, "utf-8")
