"""The extension's package.json."""

import json
from pathlib import Path

HERE = Path(__file__).parent


def read_package() -> dict[str, object]:
    return dict(json.loads((HERE / "package.json").read_text("utf-8")))


def extension_id() -> str:
    return "{publisher}.{name}".format(**read_package())
