"""Regular expressions that are compiled at first use, since a short program needs few of them."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any


class Pattern:
    """Each method is the compiled expression's own."""

    def __init__(self, text: str, flags: int = 0) -> None:
        self._text, self._flags = text, flags

    @cached_property
    def match(self) -> Callable[..., re.Match[str] | None]:
        return re.compile(self._text, self._flags).match

    @cached_property
    def fullmatch(self) -> Callable[..., re.Match[str] | None]:
        return re.compile(self._text, self._flags).fullmatch

    @cached_property
    def search(self) -> Callable[..., re.Match[str] | None]:
        return re.compile(self._text, self._flags).search

    @cached_property
    def findall(self) -> Callable[..., list[Any]]:
        return re.compile(self._text, self._flags).findall

    @cached_property
    def finditer(self) -> Callable[..., Iterator[re.Match[str]]]:
        return re.compile(self._text, self._flags).finditer

    @cached_property
    def sub(self) -> Callable[..., str]:
        return re.compile(self._text, self._flags).sub
