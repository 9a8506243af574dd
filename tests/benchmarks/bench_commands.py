"""Each command as a whole process. The cache is warm unless the row says otherwise."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import carts
from tests.benchmarks.harness import empty_cache, koma_cost


def rows():
    with TemporaryDirectory() as name:
        folder = Path(name)
        new = folder / "new"
        yield koma_cost("--help").row("`koma --help`")
        yield koma_cost("docs", "tutorial").row("`koma docs tutorial`")
        yield koma_cost("new", new, prepare=lambda: shutil.rmtree(new, True)).row("`koma new`")

        tiny, full = carts.tiny(folder / "tiny"), carts.full(folder / "full")
        games = [shutil.copytree(path, folder / game) for game, path in carts.games().items()]
        shooter = folder / "shooter"
        for project in (tiny, *games, full):
            rounds = 2 if project == tiny else 1  # the first writes the bytecode
            cold = koma_cost(*build(project), rounds=rounds, prepare=empty_cache)
            yield cold.row(f"`koma build {project.name}`, with the cache empty")
            if project in (shooter, full):
                yield from command_rows(project)
            if project == shooter:
                yield from capture_rows(project)
            elif project in games:
                gif = (*a_minute_of(project), "--gif", project.with_suffix(".gif"))
                yield koma_cost(*gif, rounds=1).row(f"A minute of `{project.name}` as a GIF", 1.5)


def build(project):
    return "build", project, "-o", project.with_suffix(".koma")


def command_rows(project):
    name, first_frame = project.name, ("--headless", "--frames", 1)
    yield koma_cost(*build(project), rounds=2).row(f"`koma build {name}`")
    yield koma_cost("run", project, *first_frame).row(f"`koma run {name} --headless --frames 1`")
    for command in ("info", "disasm"):
        yield koma_cost(command, project, rounds=1).row(f"`koma {command} {name}`")
    yield koma_cost("test", project, rounds=1).row(f"`koma test {name}`, assembling its tests")


def a_minute_of(project):
    return "run", project, "--headless", "--input", carts.longest_replay(project), "--frames", 3600


def capture_rows(project):
    playing = a_minute_of(project)
    yield koma_cost(*playing).row(f"A minute of `{project.name}` headless, with `--input`")
    for option, *file in (
        ("--wav", project.with_suffix(".wav")),
        ("--gif", project.with_suffix(".gif")),
        ("--profile",),
    ):
        cost = koma_cost(*playing, option, *file, rounds=1)
        yield cost.row(f"the same, with `{option}`", 1.5 if file else None)
    for option in ("gif", "wav"):  # for their memory, which should be that of one minute
        longer = (*playing[:-1], 5 * 3600, f"--{option}", project.with_suffix(f".{option}"))
        yield koma_cost(*longer, rounds=1).row(f"Five minutes, with `--{option}`", 7.5)
