"""Keeps a timeline whole when Ctrl-C, or any unforeseen exception, cuts an operation short."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from asm.diagnostics import Failure


class Recoverable(Protocol):
    _is_torn: bool

    def _recover(self) -> None: ...


R = TypeVar("R", bound=Recoverable)
P = ParamSpec("P")
T = TypeVar("T")


def recovering(operation: Callable[Concatenate[R, P], T]) -> Callable[Concatenate[R, P], T]:
    """A recovery that is itself cut short is begun again by the next operation.

    A Failure needs none: those are raised where all is in order.
    """

    @wraps(operation)
    def guarded(self: R, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if self._is_torn:
            self._recover()
        try:
            return operation(self, *args, **kwargs)
        except Failure:
            raise
        except BaseException:
            self._is_torn = True
            self._recover()
            raise

    return guarded
