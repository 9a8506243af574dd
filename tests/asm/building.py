"""Assembling source that is held in memory."""

from pathlib import Path

import pytest

from asm.assembler import assemble
from asm.diagnostics import Failure
from cart.memory_map import MEMORY_MAP


def build(source, files=None, **options):
    """Lines may be separated by "|" with a space on each side."""
    if isinstance(source, str):
        source = source.replace(" | ", "\n").encode()
    contents = {"main.asm": source, **(files or {})}

    def read(path):
        if path.as_posix() not in contents:
            raise FileNotFoundError
        data = contents[path.as_posix()]
        return data.encode() if isinstance(data, str) else data

    return assemble(Path("main.asm"), read=read, **options)


def build_cart(source, files=None, **options):
    return build(source, files, memory_map=MEMORY_MAP, **options)


def hex_of(source, files=None, **options):
    return build(source, files, **options).image.hex(" ")


def warnings_of(source, files=None, **options):
    diagnostics = build(source, files, **options).diagnostics
    return [each for each in diagnostics if each.severity == "warning"]


def errors_of(source, files=None, **options):
    with pytest.raises(Failure) as caught:
        build(source, files, **options)
    return [each for each in caught.value.diagnostics if each.severity == "error"]
