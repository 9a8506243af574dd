"""Waiting for another thread or process. A test waits for a condition, and never for a time."""

import time

PATIENCE_SECONDS = 120  # ends a test that has failed; one that passes never comes near it


def eventually(test):
    """The first true result of `test`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := test()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result
