"""The lines in cases/, each with sjasmplus's bytes or the line of its error."""

import tomllib
from pathlib import Path

from asm.diagnostics import Failure
from tests.asm.building import build

CASES = [
    case
    for path in sorted((Path(__file__).parent / "cases").glob("*.toml"))
    for case in tomllib.loads(path.read_text("utf-8"))["case"]
]


def outcome(case):
    try:
        source = case["source"].encode(case.get("encoding", "utf-8"))
        return build(source, case.get("files")).image.hex(" ")
    except Failure as failure:
        return failure.diagnostics[0].where.line if "error" in case else str(failure)


def test_lines_that_assemblers_get_wrong():
    assert len(CASES) > 80
    outcomes = {case["source"]: outcome(case) for case in CASES}
    assert outcomes == {case["source"]: case.get("bytes", case.get("error")) for case in CASES}
