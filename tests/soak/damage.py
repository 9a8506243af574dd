"""Ways to damage a good file. Each takes a Random and the bytes, and gives other bytes."""

import io
import json
import re
import tomllib
import zipfile

import tomlkit

from tests.cart.projects import png_of_chunks

TOKEN = re.compile(rb'"[^"\n]{0,40}"|\d+(?:\.\d+)?|[A-Za-z_]\w*|\s+|.', re.DOTALL)
NUMBERS = [
    *map(str, (0, 1, -1, 2, 7, 8, 255, 256, 257, 4096, 32767, 32768, 65535, 65536, 10**6, 2**31)),
    *("0.0", "0.5", "-0.0001", "1e-320", "1e30", "1e308", "1e999", "nan", "inf", "-inf"),
    *("4294967295", "1_0", "0x10", "²", "٣", "9" * 20, "9" * 400, "9" * 5000, ""),
]
MARKUP = "</script><b>"
WORDS = [
    *"()[]{}'\\:,.$@\0\r\x0c\u2028\ufefféİ",
    *('""', '"."', '".."', '"/"', '"\\u0000"', '"a\\nb"', '"a&#10;b"', "[]", "{}", "[[]]", "true"),
    *("\x1b[2J", "x" * 300, f'"{"x" * 300}"', "(" * 2000, "[" * 2000, "-" * 2000, " " * 20000),
]
VALUES = [
    *(0, 1, -1, 255, 65536, 0x40A400, 1 << 24, 1 << 31, 1 << 32, -(1 << 40), 1 << 70, 10**400),
    *(0.5, 1e308, float("nan"), None, True, [], {}, [[]]),
    *("", ".", "a b", "\0", "\x1b[2J", "\n", "\ud800", "%s{}", "x" * 5000, MARKUP, "😀", "../a"),
]
ALIKE = [
    each.split()
    for each in (b"a b c d e h l", b"bc de hl ix iy af", b"jp jr call", b"push pop", b"z nz c nc")
]
STATEMENTS = b"""call *|jp *|jp nz, *|djnz *|ld hl, *|ld (*), a|ld a, (*)|dw *|ret|ret c|reti|halt
|jp (hl)|ex (sp), hl|ld sp, hl|inc sp|exx|ex af, af'|ldir|rst 8|push hl|pop af|db 1|ds 3|jr $ + 1
|; in: hl = x|; out: carry = y, bc|; uses: a|section banked|section ram|align 256
|out (PORT_BANK), a|out (c), a|ld (* + 1), hl|jp * + 1""".replace(b"\n", b"").split(b"|")


def text(chance, data):
    """Mostly keeps the grammar, so that the damage reaches what lies behind the parser."""
    for _ in range(chance.choice([1, 1, 1, 2, 4])):
        lines = data.split(b"\n")
        row = chance.randrange(len(lines))
        tokens = TOKEN.findall(lines[row]) or [b""]
        numbers = [n for n, token in enumerate(tokens) if token.strip(b'"')[:1].isdigit()]
        at, way = chance.randrange(len(tokens)), chance.randrange(10)
        if way < 4 and numbers:
            at = chance.choice(numbers)
            tokens[at] = re.sub(rb"[\d.]+", chance.choice(NUMBERS).encode(), tokens[at], count=1)
        elif way < 6:
            tokens[at] = chance.choice(TOKEN.findall(chance.choice(lines)) or [b""])
        elif way < 8:
            tokens[at] = chance.choice(WORDS + NUMBERS).encode() + tokens[at] * (way % 2)
        elif way == 8:
            tokens = [(chance.choice(lines) + b"\n") * chance.choice([0, 1, 1, 300]), *tokens]
        else:
            del tokens[at * chance.randrange(2) :]
        lines[row] = b"".join(tokens)
        data = b"\n".join(lines[: row + 1] if chance.random() < 0.03 else lines)
    return data


def code(chance, data):
    """Moves lines and swaps registers and jumps, so that the result often still assembles."""
    lines = data.split(b"\n")
    for _ in range(chance.choice([1, 2, 4, 12])):
        row, kind = chance.randrange(len(lines)), chance.choice(ALIKE)
        match chance.randrange(5):
            case 0:
                lines.insert(chance.randrange(len(lines)), lines.pop(row))
            case 1 if lines[row].startswith(b" "):
                lines[row] = (lines[row] + b"\n") * chance.choice([0, 2, 40])
            case 2:
                label = chance.choice(re.findall(rb"(?m)^([\w.]+):", data) or [b"$"])
                lines.insert(row, b"    " + chance.choice(STATEMENTS).replace(b"*", label))
            case _:
                lines[row] = re.sub(rb"\b(%s)\b" % b"|".join(kind), chance.choice(kind), lines[row])
    return b"\n".join(lines)


def binary(chance, data):
    """Favours the ends, where headers and directories lie."""
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 8])):
        at = chance.randrange(min(len(data), chance.choice([64, 64, 300, 1 << 30])))
        at = len(data) - 1 - at if chance.random() < 0.2 else at
        size = min(chance.choice([1, 1, 2, 4]), len(data) - at)
        data[at : at + size] = chance.choice([bytes(size), b"\xff" * size, chance.randbytes(size)])
    return bytes(data[: chance.randrange(len(data))] if chance.random() < 0.1 else data)


def anywhere(chance, data):
    """For a file of many small records, whose length stays right."""
    at = chance.randrange(len(data))
    return (
        data[:at]
        + binary(chance, data[at : at + 16]).ljust(len(data[at : at + 16]))
        + data[at + 16 :]
    )


def png(chance, data):
    """Damages one chunk, and mends its checksum."""
    chunks, at = [], 8
    while at < len(data):
        end = at + 8 + int.from_bytes(data[at : at + 4])
        chunks.append(data[at + 4 : end])
        at = end + 4
    at = chance.randrange(len(chunks))
    chunks[at] = chunks[at][:4] + binary(chance, chunks[at][4:] or b"\0")
    return png_of_chunks(chunks)


def document(chance, data):
    """Replaces values or keys of a JSON document: one, or all of those beside it too."""
    return json.dumps(changed(chance, json.loads(data))).encode()


def toml(chance, data):
    values = [each for each in VALUES if each not in (None, "\ud800")]
    root = changed(chance, tomllib.loads(data.decode()), [*values, *[MARKUP] * 3, [1, 2], "own"])
    return tomlkit.dumps(root).encode()


def changed(chance, root, values=VALUES):
    for _ in range(chance.choice([1, 1, 2, 4])):
        parent, key, node = None, None, root
        while isinstance(node, dict | list) and node and (key is None or chance.random() < 0.95):
            parent, key = node, chance.choice(_keys(node))
            node = parent[key]
        value = json.loads(json.dumps(chance.choice(values)))
        if isinstance(parent, dict) and isinstance(value, str) and chance.random() < 0.5:
            parent[value] = parent.pop(key)
        elif parent is not None:
            for each in _keys(parent) if chance.random() < 0.3 else [key]:
                parent[each] = value
    return root


def cart(chance, data):
    """Damages one member of a .koma file, and leaves the archive sound."""
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(output, "w") as new:
        chosen = chance.choice([*old.namelist(), *["debug.json"] * 6])
        for name in old.namelist():
            mutate = document if name.endswith(".json") else binary
            new.writestr(name, mutate(chance, old.read(name)) if name == chosen else old.read(name))
    return output.getvalue()


def _keys(node):
    return list(node) if isinstance(node, dict) else range(len(node))
