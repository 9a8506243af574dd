"""What the assembler cannot know about a mistake: cart.toml, Tiled's objects and the library."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from asm.diagnostics import Diagnostic, Failure, Location
from asm.syntax.parser import statements_of
from asm.syntax.statements import split_operation
from asm.syntax.tokens import words
from cart.build.bundle import SOURCE
from cart.build.manifest import MANIFEST, Manifest
from cart.build.sandbox import Sandbox
from cart.cart import Cart

TABLE_OF_PREFIX = {
    "img": "sprites",
    "anim": "animations",
    "bitmap": "bitmaps",
    "map": "maps",
    "music": "music",
    "sfx": "effects",
    "mesh": "meshes",
}
# The library's routines, by the instructions that other CPUs have for them.
ROUTINES = {"mul": "multiply", "imul": "multiply_signed", "div": "divide", "mod": "divide"}
# The macros that show a number, by those that take only text.
FOR_NUMBERS = {
    **dict.fromkeys(
        ("write", "text", "centred"), "write_byte or write_word, and for a string at a label, hl"
    ),
    "print": "print_byte or print_word",
}
# The library's sections whose size a game may choose, and the names that it defines to do so.
LIMIT_OF_SECTION = {
    "animated_tiles": "ANIMATED_TILE_BYTES",
    "terrain_cells": "TERRAIN_CELLS",
    "actors": "ACTOR_LIMIT",
    "bullet_table": "BULLET_LIMIT",
    "room_objects": "ROOM_OBJECTS",
    "string_buffer": "STRING_LIMIT",
}
SECTION_NAME = re.compile(r"(?:^section|bytes:) (\w+)")
RECORD_ENDINGS = {"show_map": "_whole", "show_layer": "_layer"}
OBJECT_ROW = re.compile(r" ; (object -?\d+ of .*) in maps\.(\w+)$")


def advised(error: Failure, manifest: Manifest, main: Location, library: Path) -> Failure:
    """The same errors, in the terms of what the user wrote. `main` is the main file."""
    for each in error.diagnostics:
        if each.code == "unknown-operation" and _is_library_macro(each.subject, library):
            help = 'it is the library\'s: write `include "lib.asm"`, indented, above this'
            return Failure(replace(each, help=help))  # the other errors follow from it
    return Failure(*(_advised(each, manifest, main, library) for each in error.diagnostics))


def _advised(error: Diagnostic, manifest: Manifest, main: Location, library: Path) -> Diagnostic:
    where = error.where or main
    if error.code == "unknown-operation" and (routine := ROUTINES.get(error.subject.lower())):
        return replace(error, help=f"call the library's {routine}")
    if error.code == "section-overflow":
        return replace(error, help=error.help or _limit_help(error, library))
    if help := _macro_help(error, where):
        return replace(error, help=help)
    if error.code != "undefined":
        return error
    name = error.subject
    if name == "main" and _is_in(library, where):
        help = "the library starts a game at the label `main:`, in `section home`"
        return Diagnostic("there is no main", main, help=help)
    if where.file.endswith(SOURCE) and (row := OBJECT_ROW.search(where.text)):
        help = error.help or f"write a kind of actor called {name}, or change the object in Tiled"
        message = f"{row[1]} names {name}, which is not defined"
        return Diagnostic(message, manifest.locate("maps", row[2]), help=help)
    prefix, _, asset = name.partition("_")
    if table := TABLE_OF_PREFIX.get(prefix):
        return replace(error, help=_asset_help(manifest, prefix, table, asset, error.help))
    return error


def _macro_help(error: Diagnostic, where: Location) -> str:
    """For an argument that a macro of the library could not assemble."""
    end = where.column - 1 + where.length
    statements = statements_of(where.line, where.text[:end], frozenset(), False)
    macro = split_operation(statements[-1].body)[0] if statements else ""
    is_last = not where.text[end:].lstrip().startswith(",")
    if error.code == "out-of-range" and is_last and macro in FOR_NUMBERS:
        return f"this takes text in quotes: for a number, use {FOR_NUMBERS[macro]}"
    if error.code == "out-of-range" and not is_last and macro == "item":
        return "a menu's items are text in quotes: for a list that changes, use `choose`"
    is_picture = error.subject.startswith(("map_", "bitmap_"))
    if error.code == "wrong-bank" and is_picture and (ending := RECORD_ENDINGS.get(macro)):
        return f"write {error.subject}{ending}" * (not error.subject.endswith(ending))
    return ""


def _limit_help(error: Diagnostic, library: Path) -> str:
    """For full RAM, of which the error lists the largest sections."""
    listed = [note for note in error.notes if library.as_posix() in note.replace(os.sep, "/")]
    own = [error.message] if error.where and _is_in(library, error.where) else []
    names = (name for text in own + listed for name in SECTION_NAME.findall(text))
    if limits := [LIMIT_OF_SECTION[name] for name in names if name in LIMIT_OF_SECTION]:
        return f"to make room, `define` a lower {' or '.join(limits)} above the library's include"
    return ""


def _is_in(folder: Path, where: Location) -> bool:
    return Path(where.file).is_relative_to(folder)


def _asset_help(manifest: Manifest, prefix: str, table: str, asset: str, nearest: str) -> str:
    if not manifest.is_project:
        return f"only a project's main file has the assets of {MANIFEST}: run its folder"
    if any(asset.startswith(f"{name}_") for name in manifest.tables.get(table, {})):
        layers = "A layer goes by its name in Tiled, in lower case and with _ for a space"
        return f"{nearest} {layers}".lstrip() if table == "maps" else nearest
    if table == "effects":
        remedy = f"write `effect {asset}` in a file under [effects] in {MANIFEST}"
    else:
        asset = "its map" if table == "maps" and "_" in asset else asset
        remedy = f"list {asset} under [{table}] in {MANIFEST}"
    return f"{nearest} If not, {remedy}" if f" {prefix}_" in nearest else remedy


def _is_library_macro(word: str, library: Path) -> bool:
    return any(
        [each.text for each in words(line)][:2] == ["macro", word]
        for path in library.rglob("*.asm")
        for line in path.read_text("utf-8").split("\n")
        if word in line
    )


def unused_attributes(cart: Cart, manifest: Manifest, sandbox: Sandbox) -> Iterator[Diagnostic]:
    """A game that looks for solid tiles, in maps that have none, falls through the floor."""
    tables = [
        cart.rom[asset.start : asset.end]
        for asset in cart.assets
        if asset.kind in ("maps", "tiles") and asset.name.endswith("_attributes")
    ]
    if not cart.debug or "maps" not in manifest.tables:
        return
    values = set(b"".join(table.rstrip(b"\0") for table in tables))
    for name, mask in manifest.top(sandbox).tile_attributes().items():
        if any(value & mask for value in values):
            continue
        for file, text in cart.debug.sources.items():
            if (path := cart.source_path(file)) and (use := _first_use(f"tile_{name}", path, text)):
                yield Diagnostic(
                    f"no tile is {name}",
                    use,
                    help=f"in Tiled's tile set editor, give tiles a bool property {name}, ticked",
                    severity="warning",
                )
                break


def _first_use(name: str, path: Path, text: str) -> Location | None:
    for number, line in enumerate(text.split("\n"), 1) if name in text else ():
        for word in words(line) if name in line else ():
            if word.text == name:
                file = os.path.relpath(path)
                return Location(file, number, word.start + 1, len(name), line.rstrip())
    return None
