"""Programs that tests use, and that a contributor may not have."""

import shutil

import pytest


def program(*names):
    """The path of the first that is installed. With none, the test is skipped."""
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(f"{names[0]} is not installed")
