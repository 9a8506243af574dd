import pytest

from tests.roms.territory.arena import Arena


@pytest.fixture
def inward():
    """The player is at (80, 118), on the bottom of the frame from (2, 10) to (158, 118)."""
    return Arena().begin(outward=False)


@pytest.fixture
def outward():
    """The player is at (80, 74), on the bottom of the island from (66, 54) to (94, 74)."""
    return Arena().begin(outward=True)
