import pytest


@pytest.fixture(scope="module", autouse=True)
def library_is_assembled_once(one_assembler):
    """Nearly every test here builds a game on the library."""
