import subprocess

from console import Machine, Pad
from tests.commands import run_koma
from tests.manual import example
from tests.programs import program


def test_the_manuals_c_program_runs(tmp_path):
    source, commands = example("c", "c"), example("c", "sh")
    (tmp_path / "game.c").write_text(source)
    (tmp_path / "koma.h").write_text(run_koma("header").stdout)
    for command in commands.splitlines()[1:3]:
        name, *arguments = command.split()
        done = subprocess.run(
            [program(name), *arguments], cwd=tmp_path, capture_output=True, text=True
        )
        assert (done.returncode, done.stderr) == (0, "")
    machine = Machine(tmp_path / "game.bin")
    machine.run_frames(101, Pad.RIGHT)
    picture = machine.render()
    assert picture[120, 260].tolist() == [255, 200, 40, 255]
    assert picture[120, 160].tolist() == [0, 0, 0, 255]
    assert (machine.output, machine.overruns) == ("320 x 240\n", 0)
