import tomllib

from asm.diagnostics import Failure
from tests.asm.building import build


def outcome(case):
    try:
        source = case["source"].encode(case.get("encoding", "utf-8"))
        return build(source, case.get("files")).image.hex(" ")
    except Failure as failure:
        return failure.diagnostics[0].where.line if "error" in case else str(failure)


def test_lines_that_assemblers_get_wrong(shared):
    cases = tomllib.loads((shared / "cases/assembler.toml").read_text("utf-8"))["case"]
    assert len(cases) > 70
    outcomes = {case["source"]: outcome(case) for case in cases}
    assert outcomes == {case["source"]: case.get("bytes", case.get("error")) for case in cases}
