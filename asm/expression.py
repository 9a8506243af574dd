"""Expressions: parsed once into a tree, with constant parts folded."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

from asm.diagnostics import Diagnostic, Failure, failure
from asm.syntax.arithmetic import BINARY, FUNCTIONS, UNARY, Number, add, pair, whole
from asm.syntax.errors import SourceError
from asm.syntax.literals import number, string_at
from asm.syntax.pattern import Pattern
from asm.syntax.registers import INDEXED, POINTERS, REGISTERS, register_named
from asm.syntax.tokens import NAME, NUMBER, WORD, tokens

# A number, a name (str), a Query, or a tuple (operator, left, right). Trees are told apart with
# `type(node) is`, which no static type follows.
Node: TypeAlias = Any

MAX_DEPTH = 64
MAX_OPERATORS = 256
_NUMBERS = (int, float)


class Query(NamedTuple):
    """A question about the program or memory, such as bank(label)."""

    name: str
    arguments: tuple[Node, ...] = ()


HERE = Query("$")

_OPERAND = Pattern(
    r"\s*(?:"
    r"(?P<temporary>[0-9]+_[bBfF](?!\w))"
    rf"|(?P<number>{NUMBER})|(?P<name>{WORD})"
    r"|(?P<dollars>\${1,4})"
    r"|(?P<other>.|$))"
)
_OPERATOR = Pattern(
    r"\s*(>>>|<<|>>|<\?|>\?|<=|>=|<>|==|!=|&&|\|\||[-+*/%&|^<>=]"
    r"|(?ai:mod|shl|shr|and|xor|or|eq|ne|lt|le|gt|ge)(?![\w.]))"
)
# Most expressions are a number, or a name with perhaps a small offset.
_SIMPLE = Pattern(
    r"\s*(?:(-?[0-9]{1,9})|(?:[$#]|0x)([0-9A-Fa-f]{1,7})|([0-9][0-9A-Fa-f]{0,6})[hH]"
    r"|(\.?[A-Za-z_][\w.]*+)([-+][0-9]{1,9})?)\s*"
)
_NAME = Pattern(rf"(?:[^\W\d]|[.@](?=[\w.])){NAME}")
_STARTS_OPERAND = Pattern(r"""\s*(?:[(~{'"$#@.\w]|!(?!=)|%[01])|\s+[-+]""")
_BYTE_READ = Pattern(r"\s*[bB]\s+(?=[^}\s])")
_EQUALS_STRING = Pattern(r"""\s*(?:==?|!=|<>)\s*["']""")
_STRING_EQUALS = Pattern(r"""["']\s*(?:==?|!=|<>)\s*$""")
_PLAIN_ARGUMENTS = Pattern(r"""((?:[^()"'/;]++|\([^()"'/;,]*+\))*+)\)""")
_LONE_NAME = Pattern(r"(\.?[A-Za-z_][\w.]*+)([,)])")
_SIGN = Pattern(r"\s*[-+]")
ON_BUS = 1 << 24
_QUERY_ARITY = {"bank": 1, "cpu_bank": 1, "bus": 1, "cycles": 2, "linked": 1}
_LABEL_OPERATORS = {"exist": "exist", "defined": "exist", "sizeof": "sizeof", "norel": "norel"}
_OPERAND_TESTS = ("isregister", "ismemory", "ispointer", "isnumber", "isstring", "addressof")
_RESERVED = {*UNARY, *_OPERAND_TESTS, *FUNCTIONS, *_QUERY_ARITY, *_LABEL_OPERATORS, "pair"}
_DOLLAR_QUERIES = {2: "bank", 3: "physical", 4: "physical bank"}


def parse(text: str) -> Node:
    """The tree of a whole expression."""
    if text.isascii():
        if text.isidentifier():
            return text
        if text.isdigit() and len(text) < 10:
            return int(text)
    if not (simple := _SIMPLE.fullmatch(text)):
        return _Parser(text).whole()
    decimal, prefixed, suffixed, name, offset = simple.groups()
    if name:
        return (add, name, int(offset)) if offset else name
    return int(decimal) if decimal else int(prefixed or suffixed, 16)


def parse_start(text: str, *, one_operand: bool = False) -> tuple[Node, str]:
    """The tree of the expression that `text` starts with, and what follows it."""
    parser = _Parser(text)
    return parser.operand() if one_operand else parser.expression(1), text[
        parser.position :
    ].strip()


def combine(operator: Callable[[Number, Number], Number], left: Node, right: Node = 0) -> Node:
    if type(left) in _NUMBERS and type(right) in _NUMBERS:
        return operator(left, right)
    return (operator, left, right)


def moved(node: Node, distance: int) -> Node:
    """The tree for a place some bytes into its statement: `$` is that much higher."""
    if type(node) is tuple:
        return node[0], moved(node[1], distance), moved(node[2], distance)
    return (add, HERE, distance) if node is HERE else node


class _Parser:
    __slots__ = ("brackets_read", "depth", "operators", "position", "text")

    def __init__(self, text: str, *, brackets_read: bool = False) -> None:
        self.text = text
        self.brackets_read = brackets_read
        self.position = self.depth = self.operators = 0

    def whole(self) -> Node:
        node = self.expression(1)
        if rest := self.text[self.position :].strip():
            message = f"unexpected {rest[:40]} after the expression"
            raise SourceError(message, rest, code="trailing-text")
        return node

    def expression(self, loosest: int) -> Node:
        """expression := operand {operator operand} ["?" expression ":" expression]"""
        left = self.operand()
        while found := _OPERATOR.match(self.text, self.position):
            precedence, operator = BINARY[found[1].lower()]
            if precedence < loosest:
                break
            self.position = found.end()
            self.count_operator()
            left = combine(operator, left, self.expression(precedence + 1))
        if loosest == 1 and ":" in self.text and self.accept("?"):
            self.count_operator(MAX_OPERATORS // MAX_DEPTH)
            return Query("?", (left, self.closed_by(":"), self.expression(1)))
        return left

    def count_operator(self, weight: int = 1) -> None:
        self.operators += weight
        if self.operators > MAX_OPERATORS:
            raise SourceError(
                f"an expression may have at most {MAX_OPERATORS} operators", code="limit"
            )

    def operand(self) -> Node:
        """operand := number | string | name | dollars | unary operand | call | bracketed"""
        found = _OPERAND.match(self.text, self.position)
        assert found and found.lastgroup
        kind = found.lastgroup
        token = found[kind]
        self.position = found.end()
        if kind == "number":
            return int(token) if len(token) < 10 and token.isdecimal() else number(token)
        if kind == "name" and token.lower() not in _RESERVED:
            return token.lstrip("?")
        if kind == "temporary":
            return token.lower()
        if kind == "dollars":
            return self.dollars(len(token))
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise SourceError(f"an expression may nest at most {MAX_DEPTH} deep", code="limit")
        node = self.named(token) if kind == "name" else self.punctuated(token)
        self.depth -= 1
        return node

    def named(self, name: str) -> Node:
        lower = name.lower()
        if lower in _QUERY_ARITY and self.accept("("):
            return Query(lower, tuple(map(self.closed_by, ",)"[-_QUERY_ARITY[lower] :])))
        if lower in _OPERAND_TESTS and self.accept("("):
            return _test_operand(lower, *self.texts_in_brackets())
        if lower in UNARY and self.is_operator(name):
            return combine(UNARY[lower], self.operand())
        if (
            lower in _LABEL_OPERATORS
            and self.is_operator(name)
            and not _SIGN.match(self.text, self.position)
        ):
            label = self.operand()
            if lower == "defined" and type(label) is int:  # a DEFINE's text stands here
                return -1
            if type(label) is not str:
                raise SourceError(f"{name} takes a name", name)
            return Query(_LABEL_OPERATORS[lower], (label,))
        if lower in FUNCTIONS and self.accept("("):
            return combine(FUNCTIONS[lower], self.closed_by(")"))
        if lower == "pair" and self.accept("("):
            return combine(pair, self.closed_by(","), self.closed_by(")"))
        return name

    def texts_in_brackets(self) -> list[str]:
        """Arguments that need not be expressions, up to the closing bracket."""
        if plain := _PLAIN_ARGUMENTS.match(self.text, self.position):
            self.position = plain.end()
            return [each.strip() for each in plain[1].split(",")]
        rest, texts, start, depth = self.text[self.position :], [], 0, 0
        for token in tokens(rest):
            if not depth and token.text in (",", ")"):
                texts.append(rest[start : token.start].strip())
                start = token.end
                if token.text == ")":
                    self.position += token.end
                    return texts
            depth += (token.text == "(") - (token.text == ")")
        raise SourceError("expected )", self.text)

    def is_operator(self, word: str) -> bool:
        """`low` is a name in `low+1` and `low * 2`."""
        same_case = word.islower() or word.isupper()
        return same_case and bool(_STARTS_OPERAND.match(self.text, self.position))

    def punctuated(self, token: str) -> Node:
        if token == "(":
            return self.closed_by(")")
        if token == "+":
            return self.operand()
        if token in UNARY:
            return combine(UNARY[token], self.operand())
        if token == "[" and self.brackets_read:
            return Query("byte", (self.closed_by("]"),))
        if token == "{":
            if byte := _BYTE_READ.match(self.text, self.position):
                self.position = byte.end()
            return Query("byte" if byte else "word", (self.closed_by("}"),))
        if token in ("'", '"'):
            return self.characters(self.text[self.position - 1 :])
        if not token:
            raise SourceError("a value is missing", self.text)
        raise SourceError(f"expected a value, not {token}", token)

    def characters(self, rest: str) -> Node:
        string = string_at(rest)
        if not string:
            raise SourceError("this string has no closing quote", rest)
        data, length = string
        if not (1 <= len(data) <= 4 or self.compares_strings(self.position - 1, length)):
            raise SourceError(
                "a string used as a number holds one to four bytes",
                rest[:length],
                help=f"for its address, give it a label, as in `words: dz {rest[:length]}`",
            )
        self.position += length - 1
        return int.from_bytes(data.rjust(4, b"\0"), "big", signed=True)

    def compares_strings(self, start: int, length: int) -> bool:
        """Two strings of any length may be tested for equality, as in `if name != ""`."""
        text = self.text
        return bool(
            _EQUALS_STRING.match(text, start + length) or _STRING_EQUALS.search(text, 0, start)
        )

    def dollars(self, count: int) -> Node:
        if count == 1:
            return HERE
        label: Node = HERE
        if found := _NAME.match(self.text, self.position):
            label, self.position = found[0], found.end()
        return Query(_DOLLAR_QUERIES[count], (label,))

    def accept(self, character: str) -> bool:
        position = self.position
        if self.text.startswith(character, position):
            self.position += 1
            return True
        while self.text[position : position + 1].isspace():
            position += 1
        if accepted := self.text.startswith(character, position):
            self.position = position + 1
        return accepted

    def closed_by(self, character: str) -> Node:
        if (lone := _LONE_NAME.match(self.text, self.position)) and (
            lone[2] == character and lone[1].lower() not in _RESERVED
        ):
            self.position = lone.end()
            return lone[1]
        node = self.expression(1)
        if not self.accept(character):
            raise SourceError(f"expected {character}", self.text[self.position :] or self.text)
        return node


def _test_operand(test: str, operand: str, *registers: str) -> Node:
    """What an instruction would take an operand for. Its spelling decides, so nothing waits."""
    register, inner = register_named(operand), _enclosed(operand)
    if registers and test != "isregister":
        raise SourceError(f"{test} takes one operand", test)
    if test == "isregister":
        return -(
            register in (map(register_named, registers) if registers else REGISTERS)
            and bool(register)
        )
    if test == "ismemory":
        return -bool(inner)
    if test == "isstring":
        return -operand.startswith(('"', "'"))
    if test == "isnumber":
        return -(bool(operand) and not inner and register not in REGISTERS)
    is_pointer = bool(inner and (inner.lower() in POINTERS or INDEXED.fullmatch(inner)))
    if test == "ispointer":
        return -is_pointer
    return parse(inner) if inner and not is_pointer else -1


def _enclosed(operand: str) -> str:
    """What is between brackets that enclose a whole operand: nothing, for `(1)+(2)`."""
    if operand[:1] not in "()[]":
        return ""
    depth = 0
    for token in tokens(operand):
        depth += (token.text in ("(", "[")) - (token.text in (")", "]"))
        if not depth:
            return operand[1:-1].strip() if token.start and token.end == len(operand) else ""
    return ""


Lookup: TypeAlias = Callable[[str], int | None]


class Expression:
    """An expression to evaluate against a running machine: a condition, a watch, an `expect`.

    The syntax is the assembler's, so true is -1. `[address]` and `{b address}` read a byte and
    `{address}` a word. Parsing and evaluating raise Failure.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        try:
            self._tree = _Parser(text, brackets_read=True).whole()
        except SourceError as mistake:
            raise Failure(Diagnostic(mistake.message, help=mistake.help)) from None
        self.names = frozenset(_names(self._tree))

    def evaluate(
        self,
        lookup: Lookup,
        read: Callable[[int, int], int],
        address: Lookup | None = None,
        bus_address: Lookup | None = None,
        bank_bytes: int = 0x4000,
    ) -> int:
        """`lookup` gives a name's value, or None, and `read` the number at an address, by its size.

        Where a bare variable stands for its contents, pass `address` too: it is the lookup
        inside brackets. `bus_address` is the lookup inside bus() and bank(). `$` is the name "$".
        Inside brackets bus() adds ON_BUS, so that `read` can tell it from an address of the CPU's.
        """

        def value(node: Node, find: Lookup, in_brackets: bool = False) -> Any:
            kind = type(node)
            if kind is tuple:
                return node[0](value(node[1], find, in_brackets), value(node[2], find, in_brackets))
            if kind is str or node is HERE:
                name = "$" if node is HERE else node
                if (found := find(name)) is None:
                    raise failure(f"{name} is not defined")
                return found
            if kind is not Query:
                return node
            if node.name == "?":
                holds = value(node.arguments[0], find, in_brackets)
                return value(node.arguments[1 if holds else 2], find, in_brackets)
            if node.name in ("byte", "word"):
                at = whole(value(node.arguments[0], address or lookup, in_brackets=True))
                return read(at, 1 if node.name == "byte" else 2)
            if node.name in ("bus", "bank") and bus_address:
                at = whole(value(node.arguments[0], bus_address))
                return at // bank_bytes if node.name == "bank" else at + ON_BUS * in_brackets
            raise failure(f"{node.name} has no meaning here")

        try:
            return whole(value(self._tree, lookup))
        except SourceError as mistake:
            raise Failure(Diagnostic(mistake.message, code=mistake.code)) from None


def _names(node: Node) -> Iterator[str]:
    if type(node) is str:
        yield node
    for part in node[1:] if type(node) is tuple else getattr(node, "arguments", ()):
        yield from _names(part)
