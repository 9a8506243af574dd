"""TextMate grammars and editing rules for Z80, MML and replays, from the readers' own tables."""

import re
from collections.abc import Iterable

from asm.syntax import tokens
from asm.syntax.keywords import DIRECTIVES, MNEMONICS
from asm.syntax.registers import FLAGS, REGISTERS
from cart.assets.audio import instruments, score
from cart.hardware import NAMES
from cart.hardware.system import POINTER_BUTTONS
from console.replay.format import BUTTONS, MAX_PACKED_BYTES

Rule = dict[str, object]


def language_files() -> dict[str, Rule]:
    """By the names that package.json gives them."""
    languages = {
        "koma-z80": (_z80(), {"lineComment": ";", "blockComment": ["/*", "*/"]}),
        "koma-mml": (_mml(), {"lineComment": ";"}),
        "koma-replay": (_replay(), {"lineComment": "#"}),
    }
    pairs = [["(", ")"], ["[", "]"], ["{", "}"]]
    files: dict[str, Rule] = {}
    for name, (patterns, comments) in languages.items():
        files[f"{name}.grammar.json"] = {"scopeName": f"source.{name}", "patterns": patterns}
        files[f"{name}.language.json"] = {
            "comments": comments,
            "brackets": pairs,
            "autoClosingPairs": [*pairs, ['"', '"']],
            "wordPattern": r"[\w.@?$]+",
        }
    return files


def _z80() -> list[Rule]:
    """A word in the first column is a label, and the first of a statement says what it does."""
    head = [
        _rule("keyword.other.mnemonic", _any_of(MNEMONICS)),
        _rule("keyword.control.directive", _any_of(DIRECTIVES)),
        _rule("entity.name.function.macro", ".+"),
    ]
    return [
        _rule("comment.line", "(?:;|//).*"),
        {"name": "comment.block", "begin": r"/\*", "end": r"\*/"},
        _rule("string.quoted", tokens.STRING),
        _rule("entity.name.type.label", rf"^\s+(?!{_any_of(MNEMONICS)}){tokens.WORD}(?=:)"),
        {
            "match": rf"(?:^({tokens.WORD}|\d+):?|^(?=\s)|:)\s*({tokens.WORD})?",
            "captures": {"1": {"name": "entity.name.type.label"}, "2": {"patterns": head}},
        },
        _rule("constant.numeric", tokens.NUMBER),
        _rule("variable.other.register", _any_of({*REGISTERS, *FLAGS})),
        _rule("variable.other.constant", _any_of(NAMES, ignore_case=False)),
        {"match": tokens.WORD},  # so that no rule finds its word inside a longer name
    ]


def _mml() -> list[Rule]:
    settings: list[Rule] = [
        _rule("comment.line", ";.*"),
        _rule("string.quoted", '"[^"]*"'),
        _rule("keyword.other.setting", _any_of({"sample", *instruments.SETTINGS})),
        _rule("entity.name.type.wave", _any_of(instruments.PLAIN_WAVES)),
        _rule("constant.numeric", r"-?[\d.]+"),
        {"match": r"\w+"},
    ]
    named = {"1": {"name": "keyword.control"}, "2": {"name": "entity.name.function"}}
    return [
        *settings[:2],
        {
            "begin": r"(?i)(instrument|kit)\s+(\w+)\s*\{",
            "beginCaptures": named,
            "end": r"\}",
            "patterns": settings,
        },
        {
            "begin": r"(@\w*)\s*\{",
            "beginCaptures": {"1": {"name": "entity.name.function"}},
            "end": r"\}",
            "patterns": settings,
        },
        {"match": rf"({_any_of(score.BLOCKS)})\s*(\w+)?", "captures": named},
        _rule("keyword.control", f"(?i){score.KEYWORD.pattern}"),
        _rule("entity.name.function", r"[@$]\w+"),
        _rule("variable.other.note", rf"(?i)(?:{instruments.NOTE_NAME.pattern}|r)"),
        _rule("keyword.other.command", "[a-zA-Z<>~]"),
        _rule("constant.numeric", r"%?\d+\.*"),
    ]


def _replay() -> list[Rule]:
    numbers = _rule("constant.numeric", r"(?<![\w.])\$?\d\w*|\$\w+")
    return [
        _rule("comment.line", "#.*"),
        {
            "match": rf"^\s*({_any_of({'version', *MAX_PACKED_BYTES})})([^#]*)",
            "captures": {"1": {"name": "keyword.control"}, "2": {"name": "string.unquoted"}},
        },
        {
            "match": rf"({_any_of(['expect'])})([^#]*)",
            "captures": {"1": {"name": "keyword.control"}, "2": {"patterns": [numbers]}},
        },
        _rule("keyword.other.button", _any_of({*BUTTONS, *POINTER_BUTTONS})),
        numbers,
    ]


def _rule(scope: str, pattern: str) -> Rule:
    return {"name": scope, "match": pattern}


def _any_of(words: Iterable[str], ignore_case: bool = True) -> str:
    choices = "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))
    return rf"(?<![\w.])(?{'i' * ignore_case}:{choices})(?![\w.])"
