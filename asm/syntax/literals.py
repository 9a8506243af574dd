"""Numbers and strings, in every spelling."""

import re
from functools import cache

from asm.syntax.arithmetic import Number, wrap
from asm.syntax.errors import SourceError
from asm.syntax.pattern import Pattern
from asm.syntax.tokens import STRING

_SPELLINGS = [
    (Pattern(pattern, re.IGNORECASE), base)
    for pattern, base in (
        (r"(?:[$#]|0x|&h?)([0-9a-f]+)", 16),
        (r"([0-9]+)d?", 10),
        (r"([0-9][0-9a-f]*)h", 16),
        (r"(?:%|0b|&x)([01]+)", 2),
        (r"([01]+)b", 2),
        (r"(?:0q|&o)([0-7]+)", 8),
        (r"([0-7]+)[qo]", 8),
    )
]
_FRACTION = Pattern(r"[0-9]+\.[0-9]+")
_SEPARATORS = Pattern(r"(?<=\w)['_$](?=\w)")
_STRING = Pattern(rf"\s*({STRING})([ZC](?!\w))?\s*(\.\.)?")
_ESCAPE = rb"\\(x[0-9A-Fa-f]{1,2}|.)"
_ESCAPES = dict(zip(b"\\?'\"0abdefnrtv", b"\\?'\"\0\a\b\x7f\x1b\f\n\r\t\v", strict=True))


def number(text: str) -> Number:
    digits = text if text[1:].isalnum() else _SEPARATORS.sub("", text)
    if len(digits) > 80:
        raise SourceError("this number has too many digits", text, code="bad-number")
    for spelling, base in _SPELLINGS:
        if found := spelling.fullmatch(digits):
            value = int(found[1], base)
            if value > 0xFFFFFFFF:
                raise SourceError(f"{text} does not fit in 32 bits", text, code="out-of-range")
            return wrap(value)
    if _FRACTION.fullmatch(digits):
        return wrap(float(digits))
    hint = ""
    if re.fullmatch(r"[0-9]+[bf]", digits, re.IGNORECASE):
        hint = f"outside a jump, write a temporary label as {digits[:-1]}_{digits[-1]}"
    elif re.fullmatch(r"[0-9a-f]+", digits, re.IGNORECASE):
        hint = f"write hexadecimal as ${digits}"
    raise SourceError(f"{text} is not a number", text, help=hint, code="bad-number")


def string_at(text: str, position: int = 0, *, escapes: bool = True) -> tuple[bytes, int] | None:
    """string := quoted ["Z" | "C"] [".." string]. Returns its bytes as saved, and its end."""
    data = b""
    while found := _STRING.match(text, position):
        quoted, suffix, joined = found.groups()
        part = quoted[1:-1].encode("utf-8", "surrogateescape")
        if quoted[0] == "'":
            part = part.replace(b"''", b"'")
        elif escapes and b"\\" in part:
            part = re.sub(_ESCAPE, _unescape, part)
        data += part + b"\0" if suffix == "Z" else with_top_bit(part) if suffix else part
        position = found.end()
        if not joined:
            return data, position
    return None


def whole_string(text: str, *, escapes: bool = True) -> bytes | None:
    """The bytes of an operand that is a string and nothing more."""
    inner = text[1:-1]
    if text[:1] == '"' == text[1:][-1:] and not ('"' in inner or "\\" in inner or "\n" in inner):
        return inner.encode("utf-8", "surrogateescape")
    found = string_at(text, escapes=escapes)
    return found[0] if found and found[1] == len(text) else None


def unknown_escapes(quoted: str) -> list[str]:
    """Those of a string in double quotes that mean nothing here, pasmo's octal among them."""
    codes = re.findall(r"\\([xX][0-9A-Fa-f]|0[0-7]|.)", quoted)
    return [
        "\\" + code
        for code in codes
        if code == "x"
        or (code[0].lower() != "x" and (code[1:] or ord(code.lower()[0]) not in _ESCAPES))
    ]


def with_top_bit(data: bytes) -> bytes:
    """The same with bit 7 of the last byte set."""
    return data[:-1] + bytes([data[-1] | 0x80]) if data else data


@cache
def _windows_to_dos() -> bytes:
    return bytes(range(256)).decode("cp1251", "replace").encode("cp866", "replace")


def to_dos_code_page(text: str) -> str:
    """For ENCODING "DOS": bytes saved as Windows-1251 become code page 866."""
    data = text.encode("utf-8", "surrogateescape").translate(_windows_to_dos())
    return data.decode("ascii", "surrogateescape")


def _unescape(found: re.Match[bytes]) -> bytes:
    code = found[1].lower()
    if len(code) > 1:
        return bytes([int(code[1:], 16)])
    return bytes([_ESCAPES[code[0]]]) if code[0] in _ESCAPES else found[0]
