"""Remembering what functions of text returned, for as long as one assembler lives."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

_MAX_RESULTS = 1 << 16  # of one function, that are carried into the next build

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Memo:
    def __init__(self) -> None:
        self._functions: dict[Callable[..., Any], Any] = {}

    def of(self, function: _Function) -> _Function:
        """The same function, but quick when it meets its arguments again."""
        if function not in self._functions:
            self._functions[function] = cache(function)
        remembering: _Function = self._functions[function]
        return remembering

    def trim(self) -> None:
        for function in self._functions.values():
            if function.cache_info().currsize > _MAX_RESULTS:
                function.cache_clear()
