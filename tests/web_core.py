"""The page's core takes a while to compile, so it is kept from one run of the tests to the next."""

from pathlib import Path
from unittest.mock import patch

from console.web import wasm

FOLDER = Path(__file__).parents[1] / "build" / "web"


def web_core_kept():
    return patch.object(wasm, "cache_folder", lambda: FOLDER)
