from cart.build import check
from tests.asm.analysis.checking import PRELUDE
from tests.commands import run_koma


def test_a_very_large_program_is_checked_only_when_asked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "main.asm").write_text(PRELUDE + "main: nop\n nop\n db 1\n")
    assert "[runs-into-data]" in run_koma("build", "main.asm").output
    monkeypatch.setattr(check, "MAX_UNASKED_INSTRUCTIONS", 1)
    for _ in "cold", "cached":
        built = run_koma("build", "main.asm")
        assert built.exit_code == 0
        assert "run koma check" in built.output
        assert "warning" not in built.output
    assert "[runs-into-data]" in run_koma("check", "main.asm").output
