"""koma asm: source to a flat binary."""

import os
import re
from collections import UserDict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from asm.diagnostics import Diagnostic, Failure, Location
from cart.files import check_outputs, check_replaceable, default_output, write_atomically
from cart.sources import LIBRARY
from console.cli.defines import define_option

if TYPE_CHECKING:
    from asm.assembler import Program
    from asm.layout import MemoryMap

_BINARY_SUFFIXES = (".bin", ".rom", ".com")
_PROJECT_SUFFIXES = (
    *(".asm", ".inc", ".z80", ".s", ".c", ".h", ".py", ".toml", ".replay", ".koma"),
    *(".png", ".gif", ".bmp", ".aseprite", ".ase", ".tmx", ".tsx", ".tmj", ".tsj"),
    *(".mml", ".wav", ".mid", ".mtl"),
)
_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("source", type=_PATH)
@click.option("-o", "--output", type=_PATH, help="The binary.  [default: SOURCE as .bin]")
@click.option("-I", "include_dirs", type=_PATH, multiple=True, help="Look here for included files.")
@define_option
@click.option("--syntax", default="", metavar="LETTERS", help="As OPT --syntax=LETTERS.")
@click.option("--reversepop", is_flag=True, help="As OPT --reversepop.")
@click.option("--listing", "listing_path", type=_PATH, help="Addresses, bytes and T-states.")
@click.option("--symbols", "symbols_path", type=_PATH, help="Every symbol as an EQU line.")
@click.option("--raw", is_flag=True, help="Bytes in source order, with no gap at an ORG.")
@click.option("--lenient", is_flag=True, help="Only warn of truncating and overwriting.")
@click.option("--check", is_flag=True, help="Warn of what `koma check` finds.")
def command(
    source: Path,
    output: Path | None,
    include_dirs: tuple[Path, ...],
    defines: dict[str, str],
    syntax: str,
    reversepop: bool,
    listing_path: Path | None,
    symbols_path: Path | None,
    raw: bool,
    lenient: bool,
    check: bool,
) -> None:
    """Assemble SOURCE to a flat binary, from the lowest address written to the highest."""
    from asm.assembler import assemble

    options = [f"--syntax={syntax}"] * bool(syntax) + ["--reversepop"] * reversepop
    prelude = {"<options>": os.fsencode(f" opt {' '.join(options)}")} if options else {}
    try:
        program = assemble(
            source,
            include_dirs=[*include_dirs, Path(), LIBRARY],
            defines=defines,
            memory_map=_memory_map,
            builtins=_Builtins(prelude),
            prelude=[*prelude],
            trusted=LIBRARY,
            flat=True,
            raw=raw,
            lenient=lenient,
        )
    except Failure as error:
        raise _pointing_to_build(error, source) from None
    for diagnostic in (*program.diagnostics, *(_findings(program) if check else ())):
        click.echo(diagnostic, err=True)
    outputs = [(output or default_output(source.with_suffix(".bin")), program.image)]
    if listing_path or symbols_path:
        from asm.link.listing import listing, symbol_file

        for path, text in ((listing_path, listing), (symbols_path, symbol_file)):
            if path:
                outputs.append((path, text(program).encode("utf-8", "surrogateescape")))
    check_outputs([path for path, _ in outputs], program.files)
    _check_earlier_files(outputs[0][0], listing_path, symbols_path)
    for path, data in outputs:
        write_atomically(path, data)


def _pointing_to_build(error: Failure, source: Path) -> Failure:
    """Where the failure may come from what only a cart's build supplies."""
    from cart.shell import shell_word

    is_project = os.path.isfile(source.parent / "cart.toml")
    help = f"try koma build {shell_word(str(source.parent if is_project else source))}"
    in_library = (e for e in error.diagnostics if e.where and LIBRARY in Path(e.where.file).parents)
    if any((each.code, each.subject) == ("undefined", "images") for each in in_library):
        message = "the library needs the images and palettes that koma asm does not make"
        return Failure(Diagnostic(message, Location(str(source)), help=help))
    note = Diagnostic("koma asm reads no assets from cart.toml", help=help, severity="note")
    return Failure(*error.diagnostics, note) if is_project else error


class _Builtins(UserDict[str, bytes]):
    """These files and koma.inc, which is written only for a program that includes it."""

    def __init__(self, files: dict[str, bytes]) -> None:
        super().__init__({"koma.inc": b"", **files})

    def __getitem__(self, name: str) -> bytes:
        if name == "koma.inc" and not self.data[name]:
            from cart.hardware.emit import koma_inc

            self.data[name] = koma_inc().encode()
        return self.data[name]


def _memory_map() -> "MemoryMap":
    """Only a program with sections needs the console's hardware."""
    from cart.memory_map import MEMORY_MAP

    return MEMORY_MAP


def _findings(program: "Program") -> list[Diagnostic]:
    """A program with no sections may be for any machine."""
    from asm.analysis.check import Check

    has_sections = any(section.kind != "org" for section in program.debug.sections)
    memory_map = _memory_map() if has_sections else None
    return Check(program.image, program.debug, memory_map, program.origin).findings()


def _check_earlier_files(binary: Path, listing: Path | None, symbols: Path | None) -> None:
    """An output replaces only one of its own kind, and so never source that this build left out."""

    def is_binary(data: bytes) -> bool:
        suffix = binary.suffix.lower()
        if suffix in _BINARY_SUFFIXES or suffix in _PROJECT_SUFFIXES:
            return suffix in _BINARY_SUFFIXES
        return b"\n" not in data or bool(re.search(rb"[\0-\x08\x0e-\x19]", data))  # is not text

    check_replaceable(binary, "a binary", is_binary)
    if listing:
        check_replaceable(listing, "a listing", re.compile(rb"; .*\r?\n    1\b").match)
    if symbols:
        lines = re.compile(rb"(?:\S+: EQU 0x[0-9A-F]{8}\r?\n)++")
        check_replaceable(symbols, "a symbol file", lines.fullmatch)
