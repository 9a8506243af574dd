import re
import subprocess
from pathlib import Path

from click.testing import CliRunner

from console import Machine, Pad
from console.cli import koma


def test_the_manuals_c_program_runs(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/c.md").read_text()
    source, commands = re.findall(r"```(?:c|sh)\n(.*?)```", manual, re.DOTALL)
    (tmp_path / "game.c").write_text(source)
    (tmp_path / "koma.h").write_text(CliRunner().invoke(koma, ["header"]).stdout)
    for command in commands.splitlines()[1:3]:
        done = subprocess.run(command.split(), cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
    machine = Machine(tmp_path / "game.bin")
    machine.run_frames(101, Pad.RIGHT)
    picture = machine.render()
    assert picture[120, 260].tolist() == [255, 200, 40, 255]
    assert picture[120, 160].tolist() == [0, 0, 0, 255]
    assert (machine.output, machine.overruns) == ("320 x 240\n", 0)
