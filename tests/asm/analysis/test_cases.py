"""The programs in cases/ and in the manual, each with its one finding or none."""

import re
from pathlib import Path

import pytest

from asm.analysis.findings.finding import Code
from tests.asm.analysis.checking import PRELUDE, cases, findings
from tests.commands import run_koma
from tests.manual import example


def programs(table):
    return [pytest.param(PRELUDE + text, id=name) for name, text in cases(table)]


@pytest.mark.parametrize("source", programs("mistakes"))
def test_a_mistake_is_found_once_on_a_marked_line(source):
    marked = [number for number, line in enumerate(source.split("\n"), 1) if "; !" in line]
    (finding,) = findings(source)
    assert finding.code in set(Code)
    assert Path(finding.where.file).name == "main.asm"
    assert finding.where.line in marked


@pytest.mark.parametrize("source", programs("right"))
def test_a_trick_is_no_mistake(source):
    assert [str(each) for each in findings(source)] == []


@pytest.mark.parametrize("code", Code)
def test_each_code_has_a_page_whose_example_earns_it(code):
    page = run_koma("docs", code.value).stdout
    assert page.startswith(f"### `{code}`")
    source = re.search(r"(?s)```z80\n(.*?)```", page)[1]
    ending = "" if code is Code.RUNS_OFF_SECTION else "    jr $\n"
    assert [each.code for each in findings(f"{PRELUDE}main:\n{source}{ending}")] == [code]


def test_the_manuals_contract_is_kept():
    assert findings(example("check", "z80")) == []
