"""Contracts: what the comment above a routine or a macro says that it takes, gives and changes.

    contract := {prose} {clause}
    clause   := ";" ("in" | "out" | "uses" | "flow") ":" item {"," item}
    item     := registers ["=" prose] | flag [prose] | trick | prose

A sentence such as "Uses a, de and hl." in the prose is a short contract, which says nothing of
inputs. docs/reference/check.md has the rules for users.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from asm.z80.effects import CONDITION_FLAGS, PARTS, parts

# The places that contracts speak of. Only DAA reads the other flags.
REGISTERS = parts(("a", "bc", "de", "hl", "ix", "iy"))
FLAGS = ("carry", "zero", "sign", "parity")
FREE = frozenset(("a", *FLAGS))  # what any routine may change


class Trick(StrEnum):
    """What a `flow:` clause can say, where the code alone would mislead."""

    NEVER_RETURNS = "never returns"
    PAUSES = "pauses"
    SKIPS_JUMP = "skips a jump"
    FAR_CALL = "calls a far address"
    STARTS = "starts hl"
    STARTS_SCRIPT = "starts hl as a script"
    REQUIRES_BANK = "requires bank a"
    RESTORES_BANK = "restores a bank"


class Contract(NamedTuple):
    inputs: frozenset[str] | None = None  # None if it does not say
    outputs: frozenset[str] = frozenset()
    certain_outputs: frozenset[str] = frozenset()  # those that no "if" or "or" qualifies
    uses: frozenset[str] | None = None  # None if it does not say, and so promises to keep nothing
    lists_uses: bool = False  # in full, so that the rest is kept even by code that is not seen
    described: frozenset[str] = frozenset()  # those that its prose may mean as results
    mentioned: frozenset[str] = frozenset()  # anywhere but in its list of uses
    tricks: frozenset[Trick] = frozenset()
    is_short: bool = False
    lists_results: bool = False  # it has none in bc, de, hl, ix or iy but those that it names
    in_library: bool = False  # nor in af
    has_optional_inputs: bool = False
    unknown_words: tuple[str, ...] = ()

    @property
    def may_change(self) -> frozenset[str]:
        """A short contract gives its results in prose."""
        listed = FREE | self.outputs | (self.uses or frozenset())
        return listed | self.described if self.is_short else listed

    def is_result(self, place: str) -> bool:
        """Whether a caller may rely on what the routine leaves in a place that it changes."""
        if place in self.outputs or place in self.described:
            return True
        if place in FLAGS and self.outputs and self.outputs.isdisjoint(FLAGS):
            return not self.in_library  # the flags of a game's own result are often tested
        if place in (self.uses or ()):
            return False
        if place in FLAGS or not self.outputs:
            return not (self.in_library if place in FREE else self.lists_results)
        return False


class Header(NamedTuple):
    """A contract in the source."""

    contract: Contract
    text: str  # the whole comment, without its marks
    name: str  # of the label or macro, as written
    is_macro: bool
    file: str
    lines: range  # of the comment
    line: int  # of the label or macro


_REGISTER = r"(?:af|bc|de|hl|i[xy][hl]?|[abcdehl])(?![\w'\u2019-])"
_LIST = rf"{_REGISTER}(?:(?:\s*[,:/]\s*|,? and ){_REGISTER})*"
_FLAG = r"(?:carry|flags?|f|[cz]f|n[cz]|z|zero flag|p[eo]|c(?= (?:if|when|set|flag)\b))\b"
_ITEM = r"(?:^|[,;(.]|\b(?:and|then|or|otherwise|no|with|sets)\b)\s*"
_DECLARED = re.compile(
    rf"{_ITEM}(?:(?P<flag>{_FLAG})|(?P<list>{_LIST})(?=\)?\s*(?:=|[,;.]|$|is\b|\(|-|:)))"
    rf"|(?:^|[,;])\s*(?!a )(?P<word>{_REGISTER})"
)
_MENTIONED = re.compile(
    rf"(?<![\w'\u2019])(?:{_FLAG}|(?!a\b){_REGISTER}|a(?=\s*(?:[=:,.;)]|$|is\b))|(?<=\bin )a\b)"
)
_QUALIFIER = re.compile(r"\b(?:if|or|when|unless|otherwise|then|may)\b")
_OPTIONAL = re.compile(r"\b(?:if|when|unless|only|optional)\b")
_OPEN_ENDED = re.compile(r"\b(?:what(?:ever)?|others|etc)\b")  # as of a routine that it is given
_KEPT = re.compile(r"\b(?:ke(?:pt|eps?)|un(?:changed|touched)|preserved?|intact|same|as it was)\b")
_CLAUSE = re.compile(r"^(in|out|uses|flow)\s*:", re.MULTILINE)
_SHORT = re.compile(rf"(?:^|(?<=[.:;] ))uses ({_LIST})(?:\.|$)")
_COMMENT = re.compile(r"\n((?:[ \t]*+(?:;|//).*\n)++)")  # a search for ^ is much slower
_COMMENT_MARK = re.compile(r"^[ \t]*[;/]+[ \t]*", re.MULTILINE)
_USES_LINE = re.compile(r"[;/] *uses *:", re.IGNORECASE)
_MAY_BE_CONTRACT = re.compile(r"uses|(?:in|out|flow)\s*:")
_SUBJECT = re.compile(
    r"(?:[ \t]*(?:section\b.*)?\n){0,3}(?P<line>[ \t]*\.?macro[ \t]+(?P<macro>\w+)"
    r"|(?P<named>\w+):?[ \t]+macro\b|[ \t]*[.@]?(?P<label>[\w.]+):|[.@]?(?P<bare>[\w.]+))",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\(.*?\)")
_WORD = re.compile(r"\w+")
_PLACES = frozenset((*REGISTERS, *FLAGS))
_SPELLINGS = CONDITION_FLAGS | {"c": "c", "cf": "carry", "zf": "zero", "zero flag": "zero"}
_SPELLINGS |= {"flag": "f", "flags": "f"}
_MEANINGS = {  # the places that each word names
    word: _PLACES.intersection(parts([_SPELLINGS.get(word, word)]))
    for word in (*_PLACES, *_SPELLINGS, "f", "af", "bc", "de", "hl", "ix", "iy", "sp", "i", "r")
}
_TRICKS = {trick.value: trick for trick in Trick}
_EVERYTHING = ("all", "everything", "any")
_FILLERS = ("and", "nothing", "none", "only", "registers")


def split_clauses(comment: str) -> tuple[str, dict[str, str]]:
    """The prose, and the text of each clause by its key. Each is joined into one line."""
    prose, *rest = _CLAUSE.split(comment)
    clauses: dict[str, str] = {}
    for key, text in zip(rest[::2], rest[1::2], strict=True):
        clauses[key] = f"{clauses.get(key, '')}, {' '.join(text.split())}".strip(", ")
    return " ".join(prose.split()), clauses


def parse_contract(
    comment: str, in_library: bool = False, lists_results: bool = False
) -> Contract | None:
    """`comment` has no comment marks. `lists_results` if its file's contracts are full ones."""
    prose, clauses = split_clauses(comment.lower())
    short = _SHORT.search(prose) if "uses " in prose else None
    if not clauses and not short:
        return None
    tricks, unknown = _tricks(clauses.pop("flow", ""))
    uses, lists_uses = None, bool(short) or "uses" in clauses
    if lists_uses or (in_library and clauses):
        uses, misspelt = _uses(f"{short[1] if short else ''} {clauses.get('uses', '')}")
        unknown += misspelt
    lists_uses &= not _OPEN_ENDED.search(clauses.get("uses", ""))
    taken, given = clauses.get("in", ""), clauses.get("out", "")
    outputs = _declared(given)
    certain = outputs & frozenset(FLAGS) if _QUALIFIER.search(given) else outputs
    inputs = _declared(taken) if "in" in clauses else None
    in_prose = mentions(_SHORT.sub("", prose) if short else prose) - (inputs or frozenset())
    return Contract(
        inputs=inputs,
        outputs=outputs,
        certain_outputs=frozenset() if _KEPT.search(given) else certain,
        uses=uses,
        lists_uses=lists_uses,
        described=in_prose | mentions(given),
        mentioned=in_prose | mentions(taken),
        tricks=tricks,
        is_short=not clauses,
        lists_results=(in_library or lists_results) and bool(clauses),
        in_library=in_library and bool(clauses),
        has_optional_inputs=bool(_OPTIONAL.search(taken)),
        unknown_words=unknown,
    )


def mentions(text: str) -> frozenset[str]:
    """The registers and flags that some prose names."""
    return _places(_MENTIONED.findall(text.lower()))


def _declared(text: str) -> frozenset[str]:
    return _places(
        word
        for flag, *lists in _DECLARED.findall(text)
        for word in (["cf" if flag == "c" else flag] if flag else _words(" ".join(lists)))
    )


def _words(text: str) -> list[str]:
    return _WORD.findall(text)


def _places(words: Iterable[str]) -> frozenset[str]:
    return frozenset([place for word in words for place in _MEANINGS.get(word, ())])


def _uses(text: str) -> tuple[frozenset[str], tuple[str, ...]]:
    """The places, and any short word in the list that is no register."""
    words = [word for word in _words(_ASIDE.sub("", text)) if word not in _FILLERS]
    if any(word in _EVERYTHING for word in words):
        return _PLACES, ()
    others = [word for word in words if word not in _MEANINGS]
    return _places(words), tuple(others) if all(len(word) == 2 for word in others) else ()


def _tricks(text: str) -> tuple[frozenset[Trick], tuple[str, ...]]:
    items = [item.strip(" .") for item in text.split(",") if item.strip()]
    unknown = tuple(item for item in items if item not in _TRICKS)
    return frozenset(_TRICKS[item] for item in items if item in _TRICKS), unknown


@dataclass(eq=False, repr=False)
class Comment:
    """One above a label or a macro. It is parsed when asked, since most of a library is unused."""

    marked: str  # the text, with its comment marks
    name: str
    is_macro: bool
    file: str
    lines: range
    line: int
    in_library: bool
    lists_results: bool

    @cached_property
    def header(self) -> Header | None:
        text = _COMMENT_MARK.sub("", self.marked)
        if not (contract := parse_contract(text, self.in_library, self.lists_results)):
            return None
        where = self.file, self.lines, self.line
        return Header(contract, text.rstrip(), self.name, self.is_macro, *where)


def comments_in(file: str, source: str, in_library: bool) -> Iterator[Comment]:
    """Those that may be contracts."""
    line, counted, lists_results = 0, 0, in_library or bool(_USES_LINE.search(source))
    for comment in _COMMENT.finditer(source := f"\n{source}"):
        if not _MAY_BE_CONTRACT.search(comment[1].lower()):
            continue
        if subject := _SUBJECT.match(source, comment.end()):
            macro = subject["macro"] or subject["named"]
            name = macro or subject["label"] or subject["bare"]
            line, counted = line + source.count("\n", counted, comment.start(1)), comment.start(1)
            lines = range(line, line + comment[1].count("\n"))
            below = lines.stop + source.count("\n", comment.end(), subject.start("line"))
            where = file, lines, below
            yield Comment(comment[1], name, bool(macro), *where, in_library, lists_results)


def spelt(places: Iterable[str]) -> list[str]:
    """Places as a contract lists them, with both halves of a pair under its name."""
    left, names = set(places), []
    for name in ("a", "bc", "b", "c", "de", "d", "e", "hl", "h", "l", "ix", "iy", *REGISTERS[-4:]):
        if left.issuperset(halves := PARTS.get(name, (name,))):
            left.difference_update(halves)
            names.append(name)
    flags = {"carry": "carry", "zero": "z", "sign": "sign", "parity": "parity"}
    return [*names, *(flags[flag] for flag in FLAGS if flag in left)]
