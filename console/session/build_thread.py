"""A build on a thread of its own, so that the window goes on answering."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

from cart.progress import Progress

T = TypeVar("T")

# Between redraws, which would only slow the build if there were more of them.
WAIT_SECONDS: float | None = 0.05
NOTICEABLE_SECONDS = 0.3

_one_at_a_time = threading.Lock()  # builds share their caches, and one may have been given up


class BuildThread(Generic[T]):
    """`work` is given a function to call with the part done. To give a job up, drop it."""

    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.part_done = 0.0
        self._began = time.perf_counter()
        self._future: Future[T] = Future()
        # Not an executor's thread, which closing the window would have to wait for.
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._began

    @property
    def is_noticeable(self) -> bool:
        return self.seconds > NOTICEABLE_SECONDS

    @property
    def is_finished(self) -> bool:
        return self._future.done()

    def finishes_soon(self, patience: float = 1) -> bool:
        """Waits for it for this share of WAIT_SECONDS, or to its end if that is None."""
        return bool(wait([self._future], WAIT_SECONDS and WAIT_SECONDS * patience).done)

    def result(self) -> T:
        """Or raises what the work raised."""
        return self._future.result()

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            with _one_at_a_time:
                self._future.set_result(work(lambda part: setattr(self, "part_done", part)))
        except Exception as error:
            self._future.set_exception(error)
