"""Where the workers run: in processes of this machine, or as actors on a Ray cluster.

Each worker takes its calls in the order that they were made.
"""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from typing import Any, Protocol

from asm.diagnostics import failure
from console.testing.explore.worker import Target, Worker


class Workers(Protocol):
    count: int

    def call(self, method: str, *arguments: object) -> Future[Any]:
        """A method of `Worker`, on any of them."""


class InThisProcess:
    count = 1

    def __init__(self, target: Target) -> None:
        self._worker = Worker(target)

    def call(self, method: str, *arguments: object) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(getattr(self._worker, method)(*arguments))
        return future


class _Processes:
    def __init__(self, target: Target, count: int) -> None:
        self.count = count
        self.pool = ProcessPoolExecutor(count, get_context("spawn"), _start, (target,))

    def call(self, method: str, *arguments: object) -> Future[Any]:
        return self.pool.submit(_call, method, *arguments)


_process_worker: Worker | None = None


def _start(target: Target) -> None:
    global _process_worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the search to deal with
    _process_worker = Worker(target)


def _call(method: str, *arguments: object) -> object:
    return getattr(_process_worker, method)(*arguments)


class _Actors:
    def __init__(self, ray: Any, target: Target, count: int | None) -> None:
        self.count = count or max(1, int(ray.cluster_resources().get("CPU", 1)))
        actor, shared = ray.remote(num_cpus=1)(Worker), ray.put(target)
        self._actors = [actor.remote(shared) for _ in range(self.count)]
        self._calls = 0

    def call(self, method: str, *arguments: object) -> Future[Any]:
        self._calls += 1
        actor = self._actors[self._calls % self.count]
        future: Future[Any] = getattr(actor, method).remote(*arguments).future()
        return future


@contextmanager
def start_workers(target: Target, count: int | None = None, ray: str = "") -> Iterator[Workers]:
    """One for each core, unless `count` says otherwise. `ray` is a cluster's address."""
    if ray:
        with _connected(ray) as cluster:
            yield _Actors(cluster, target, count)
        return
    count = count or _cores()
    if count == 1:
        yield InThisProcess(target)
        return
    processes = _Processes(target, count)
    try:
        yield processes
    finally:
        processes.pool.shutdown(cancel_futures=True)


def _cores() -> int:
    """Those that this process may use. A pool on Windows takes at most 61."""
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, 61)


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    try:
        import ray
    except ImportError:
        help = 'install it with: pip install "koma80[cluster]"'
        raise failure("--ray needs the cluster extra", help=help) from None
    options: dict[str, Any] = {"logging_level": "ERROR", "log_to_driver": False}
    if address == "local":
        options |= {"include_dashboard": False, "_node_ip_address": "127.0.0.1"}
    try:
        ray.init(address, **options)
    except (ConnectionError, ValueError, RuntimeError) as error:
        raise failure(f"cannot reach a Ray cluster at {address}: {error}") from None
    try:
        yield ray
    finally:
        ray.shutdown()
