"""What a finding says, its fixes, and the commands that show it."""

import pytest

from asm.analysis.contracts import parse_contract
from asm.diagnostics import Location
from tests.asm.analysis.checking import PRELUDE, check, findings
from tests.commands import run_koma

LOST = "main:\n    ld b, 60\n.wait:\n    call frame_wait ; rest\n    djnz .wait\n    jr main\n"


def fixed(source, fix):
    lines = source.split("\n")
    for edit in sorted(fix.edits, key=lambda each: (each.where.line, each.where.column))[::-1]:
        line, start = lines[edit.where.line - 1], edit.where.column - 1
        lines[edit.where.line - 1] = line[:start] + edit.text + line[start + edit.where.length :]
    return "\n".join(lines)


def test_a_finding_shows_where_the_value_is_set_lost_and_read():
    (finding,) = findings(PRELUDE + LOST)
    assert str(finding).split("\n")[:5] == [
        "main.asm:11:5: warning: frame_wait changes b, which is still needed [lost-value]",
        "    11 |     call frame_wait ; rest",
        "       |     ^^^^^^^^^^^^^^^ it changes b here",
        "  note: b is set at main.asm:9:5: ld b, 60",
        "  note: b is read at main.asm:12:5: djnz .wait",
    ]


@pytest.mark.parametrize("line", [9, 11, 12])
def test_a_comment_on_any_of_its_lines_silences_only_its_code(line):
    def commented(comment):
        lines = (PRELUDE + LOST).split("\n")
        lines[line - 1] += comment
        return findings("\n".join(lines))

    assert commented(" ; Check: Ignore unset-flag, lost-value (why)") == []
    assert len(commented(" ; check: ignore unset-flag")) == 1


@pytest.mark.parametrize(
    "source",
    [
        LOST,
        "main: ld b, 60\n.wait: nop : call frame_wait : djnz .wait\n    jr main\n",
        "main: ld hl, row\n    set_word total, 0\n    ld (hl), 1 : jr $\n",
        "main: CALL far : jr $\n    section banked, bank 2\nfar: ret\n",
    ],
)
def test_a_fix_mends_its_finding(source):
    (finding,) = findings(PRELUDE + source)
    assert findings(fixed(PRELUDE + source, finding.fixes[0])) == []


def test_a_written_contract_is_one_that_the_code_keeps():
    routine = "find: ld b, 8\n.next: cp (hl) : ret z : inc hl : djnz .next\n    ret\n"
    source = f"{PRELUDE}main: ld hl, row : xor a : call find : jr nz, main : ld (hl), 1 : jr $\n"
    fix = check(source + routine).contract_fix("find", Location("main.asm", 9))
    assert fix.edits[0].text == "; in:  a, hl\n; out: hl, z\n; uses: b\n"
    assert findings(fixed(source + routine, fix)) == []


@pytest.mark.parametrize(
    ("comment", "inputs", "outputs", "uses"),
    [
        ("in: a:hl = from, bc = a count\nuses: de", "a h l b c", "", "d e"),
        ("IN: IX\nOut: carry if it hit, and then a = what", "ixh ixl", "carry a", None),
        ("in: c = a side,\n  e = its size\nuses: nothing", "c e", "", ""),
        ("Clear a row. Uses b and hl.", None, "", "b h l"),
    ],
)
def test_the_grammar_of_contracts(comment, inputs, outputs, uses):
    contract = parse_contract(comment)
    expected = [None if each is None else set(each.split()) for each in (inputs, outputs, uses)]
    assert [contract.inputs, contract.outputs, contract.uses] == expected


@pytest.mark.parametrize(
    ("arguments", "status", "is_shown"),
    [
        (["check"], 1, True),
        (["build", "-o", "out.koma"], 0, True),
        (["run", "--headless", "--frames", 1], 0, True),
        (["info"], 0, False),
    ],
)
def test_commands_show_findings_and_carry_on(tmp_path, monkeypatch, arguments, status, is_shown):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "main.asm").write_text(PRELUDE + LOST)
    for _ in "cold", "cached":
        result = run_koma(*arguments, "main.asm")
        assert (result.exit_code, "main.asm:11:5: warning" in result.output) == (status, is_shown)


def test_a_carts_file_is_checked_only_when_asked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "main.asm").write_text(PRELUDE + LOST)
    for name in "out.koma", "out.bin":
        run_koma("build", "main.asm", "-o", name)
    assert run_koma("run", "out.koma", "--headless", "--frames", 1).output == ""
    assert "[lost-value]" in run_koma("check", "out.koma").stdout
    assert "does not hold enough" in run_koma("check", "out.bin").stderr
    (tmp_path / "main.asm").write_text(PRELUDE + "main: jr $")
    assert run_koma("check", "main.asm").exit_code == 0


def test_koma_asm_checks_only_if_asked(tmp_path):
    source = tmp_path / "spectrum.asm"
    source.write_text(" org $8000\n call $0d6b\n call f\n ret\nf: push hl\n inc (hl)\n ret\n")
    assert run_koma("asm", source).output == ""
    result = run_koma("asm", source, "--check")
    assert (result.exit_code, result.stderr.count("warning")) == (0, 1)


def test_a_carry_that_no_routine_gave_out_is_to_be_cleared_rather_than_saved():
    calls = "ld ix, row : ld de, 5 : ld hl, 6 : call actor_angle_to : ld b, 2 : call actor_steer"
    (finding,) = findings(
        f"{PRELUDE}main: {calls}\n ld hl, 40 : sbc hl, de : ld (total), hl : jr $"
    )
    assert finding.help == "clear the carry first, with `or a`"


def test_several_empty_inputs_are_named_together():
    (finding,) = findings(
        f"{PRELUDE}main: call frame_wait : call from_polar : ld (total), hl : jr $"
    )
    assert finding.message == "from_polar needs a and de, but nothing has loaded them"


def test_of_several_calls_that_leave_nothing_the_first_is_named():
    """A set of them would give another on each run."""
    branches = "".join(f" cp {n}\n jr z, .way{n}\n" for n in range(12))
    ways = "".join(f".way{n}: call scrap\n jp .use\n" for n in range(12))
    ending = ".use: ld (hl), 1\n jr $\n; Uses hl.\nscrap: ld hl, 0\n ret\n"
    (finding,) = findings(f"{PRELUDE}main: ld a, (lives)\n{branches}{ways}{ending}")
    assert [each.text for each in finding.related] == [".way0: call scrap"]
