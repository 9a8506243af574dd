import time
from itertools import count

import pytest

SECONDS_A_READING = 2**-13  # about what a frame costs, and exact as a float


@pytest.fixture(autouse=True)
def steady_clock(monkeypatch):
    """The console's clock advances only by being read, so no deadline depends on the machine.

    Watched files are looked at whenever a session asks. A child process keeps the real clock.
    """
    readings = count(int(time.perf_counter()) + 1, SECONDS_A_READING)
    monkeypatch.setattr(time, "perf_counter", readings.__next__)
    monkeypatch.setattr("console.session.file_watcher.POLL_SECONDS", 0)
    monkeypatch.setattr("console.session.file_watcher.REST_RATIO", 0)
