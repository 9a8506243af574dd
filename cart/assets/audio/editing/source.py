"""An MML file's bytes, and replacing parts of them."""

import codecs
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple

from asm.diagnostics import failure
from cart.assets.audio.scanner import NAME, Place
from cart.assets.audio.score import Command, Declaration, Includes, Score, parse
from cart.files import as_text

COMMENT = re.compile(r";[^\n]*")
CALL = re.compile(rf"\$\s*({NAME.pattern})", NAME.flags)  # of a pattern
_LINE_END = re.compile(r"\r\n?|\n")


class Splice(NamedTuple):
    """Puts `text` in place of part of `MmlSource.text`."""

    start: int
    end: int
    text: str = ""


def over(written: Command | Declaration, text: str = "") -> Splice:
    return Splice(written.place.offset, written.end, text)


def text_of(written: Command | Declaration) -> str:
    return written.place.text[written.place.offset : written.end]


def without_comments(text: str) -> str:
    """With spaces in their place, so that offsets hold."""
    return re.sub(r'("[^"\n]*")|;[^\n]*', lambda found: found[1] or " " * len(found[0]), text)


def inside(block: Declaration) -> tuple[int, int]:
    """The offsets after its { and before its }."""
    return block.place.offset + without_comments(text_of(block)).index("{") + 1, block.end - 1


def unused_name(wanted: str, taken: Collection[str]) -> str:
    stem = re.sub(r"_[0-9]+$", "", wanted)
    numbered = (f"{stem}_{number}" for number in count(2))
    return wanted if wanted not in taken else next(name for name in numbered if name not in taken)


def checked_name(name: str, taken: Collection[str]) -> str:
    if not NAME.fullmatch(name):
        raise failure("a name is letters, digits and underscores, and starts with a letter")
    if name.lower() in taken:
        raise failure(f"the name {name} is taken")
    return name.lower()


@dataclass(frozen=True)
class MmlSource:
    path: Path
    data: bytes
    find: Callable[[Path], tuple[Path, bytes]]  # an included file's real name, and its bytes
    samples: Collection[str] = ()
    includes: Includes = field(default_factory=Includes, compare=False)  # its edits share them

    @cached_property
    def text(self) -> str:
        """As the scanner has it: with no byte order mark, and each line ending in \\n."""
        return _LINE_END.sub("\n", self._raw)

    @cached_property
    def included(self) -> dict[Path, bytes]:
        """The files that `score` has read."""
        return {}

    @cached_property
    def score(self) -> Score:
        return self._parsed({})

    def parse_around(self, unchanged: Mapping[int, int]) -> None:
        """Makes its `score` now. Blocks with these starts and ends are parsed only when wanted."""
        vars(self)["score"] = self._parsed(unchanged)

    def _parsed(self, unchanged: Mapping[int, int]) -> Score:
        def read(path: Path) -> tuple[str, str]:
            file = self if path == self.path else MmlSource(*self.find(path), self.find)
            as_text(file.data, file.path)  # which refuses UTF-16, as a build does
            self.included.update({} if file is self else {path: file.data})
            return str(file.path), file.text

        return parse(self.path, read, self.samples, unchanged, self.includes)

    @cached_property
    def calls(self) -> Counter[str]:
        """How often each pattern's name is written after a $, here and in what this includes."""
        texts = {self.text, *(block.place.text for block in self.score.definitions)}
        plain = without_comments("\n".join(texts)).lower()
        return Counter(CALL.findall(plain))

    @cached_property
    def prefers_flats(self) -> bool:
        signs = re.findall(r"(?<![\w$])[a-g]([-+#])", without_comments(self.text).lower())
        return 2 * signs.count("-") > len(signs)

    def holds(self, place: Place) -> bool:
        """Rather than a file that this one includes."""
        return place.file == str(self.path)

    def must_hold(self, place: Place, what: str) -> None:
        if not self.holds(place):
            raise failure(f"{what} is written in {Path(place.file).name}, so change it there")

    def defined(self, kind: str) -> dict[str, Declaration]:
        """In this file or those that it includes."""
        return {block.name: block for block in self.score.definitions if block.kind == kind}

    def edited(self, splices: Iterable[Splice], keep_comments: bool = True) -> "MmlSource":
        """Every other byte stays. So do comments in the text that is replaced, after the new."""
        raw = self._raw
        newline = found[0] if (found := _LINE_END.search(raw)) else "\n"
        doubled = [end.start() - n for n, end in enumerate(re.finditer("\r\n", raw))]
        parts, done, last_line = [], 0, self.text.rpartition("\n")[2]
        for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
            if start == len(self.text) and COMMENT.search(last_line) and text[:1] != "\n":
                text = f"\n{text.lstrip()}"  # or it would become part of that comment
            if keep_comments:
                for comment in COMMENT.findall(self.text, start, end):
                    text = f"{text.rstrip(' ')} {comment}\n"
            parts += [raw[done : start + bisect_left(doubled, start)], text.replace("\n", newline)]
            done = end + bisect_left(doubled, end)
        mark = codecs.BOM_UTF8 * self.data.startswith(codecs.BOM_UTF8)
        edited = "".join([*parts, raw[done:]])
        return replace(self, data=mark + edited.encode(errors="surrogateescape"))

    def above(self, offset: int, line: str) -> Splice:
        """Adds a line above the block at `offset`, and above the comments that head it."""
        start = self.text.rfind("\n", 0, offset) + 1
        if self.text[start:offset].strip():
            return Splice(offset, offset, f"{line} ")
        while start:
            earlier = self.text.rfind("\n", 0, start - 1) + 1
            if not earlier or not self.text[earlier:start].lstrip().startswith(";"):
                break  # a comment on the first line is about the whole file
            start = earlier
        return Splice(start, start, f"{line}\n")

    def below(self, offset: int, line: str) -> Splice:
        """Adds a line after the block that ends at `offset`, and after any comment beside it."""
        rest = self.text[offset:].partition("\n")[0]
        if offset == len(self.text) and self.text[-1:] in ("", "\n"):
            return Splice(offset, offset, f"{line}\n")
        end = offset if without_comments(rest).strip() else offset + len(rest)
        return Splice(end, end, f"\n{line}")

    def removal(self, written: Command | Declaration) -> Splice:
        """Takes a space with it, or its whole line if nothing else is there."""
        start, end = written.place.offset, written.end
        line_start = self.text.rfind("\n", 0, start) + 1
        before, after = self.text[line_start:start], self.text[end:].partition("\n")[0]
        if not (before + after).strip():
            return Splice(line_start, min(end + len(after) + 1, len(self.text)))
        if before[-1:] in ("", " ") and after[:1] == " ":
            return Splice(start, end + 1)
        return Splice(start, end, " " * (before[-1:].isalnum() and after[:1].isalnum()))

    @cached_property
    def _raw(self) -> str:
        return self.data.decode("utf-8-sig", "surrogateescape")
