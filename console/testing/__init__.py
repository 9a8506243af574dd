"""Running a project's Z80 tests and replays: what `koma test` does."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from asm.diagnostics import Diagnostic, Failure, Location, failure
from cart.build.builder import Builder, Recipe
from cart.build.manifest import MANIFEST, Manifest, is_project, read_manifest
from cart.cart import Cart
from cart.progress import Progress
from console.board.coverage import Coverage
from console.debug.checks import Checks
from console.machine import Machine
from console.testing.coverage import SourceCoverage
from console.testing.outcome import Outcome, located
from console.testing.replays import run_replay
from console.testing.routines import DEFAULT_T_STATES, routines_recipe, run_routines

__all__ = ["DEFAULT_T_STATES", "Outcome", "project_replays", "run_tests"]


def run_tests(
    folder: Path,
    word: str = "",
    limit_t_states: int = DEFAULT_T_STATES,
    include_dirs: Sequence[Path] = (),
    progress: Progress | None = None,
    defines: Mapping[str, str] = {},
    on_build: Callable[[Cart], None] = lambda cart: None,
    coverage: SourceCoverage | None = None,
    on_warning: Callable[[Diagnostic], None] = lambda warning: None,
) -> Iterator[Outcome]:
    """Each test whose name or file holds `word`. A project that does not build raises Failure."""
    tests = folder / "tests"
    sources = _files(tests, ".asm")
    replays = project_replays(folder)
    if not sources and not replays:
        help = "tests are routines in tests/*.asm, and replays in tests/ or replays/"
        raise failure("there are no tests here", Location(str(folder)), help=help)
    builder, with_main = Builder(), is_project(folder)
    if with_main or replays:
        project = Recipe(read_manifest(folder), folder, tuple(include_dirs), defines=defines)
        cart = builder.build(project)  # first, so that the game's own errors come once
        on_build(cart)
    else:
        has_assets = is_project(tests)
        manifest = read_manifest(tests) if has_assets else Manifest(tests / MANIFEST)
        project = Recipe(manifest, folder, (folder, *include_dirs), defines=defines)

    def warn(warning: Diagnostic) -> None:
        on_warning(located(project.manifest.folder, warning))

    def word_for(path: Path) -> str:
        return "" if word.lower() in path.name.lower() else word.lower()

    def report(done: int) -> None:
        if progress:
            progress(done / (len(sources) + len(replays)))

    for done, path in enumerate(sources, 1):
        try:
            routines = builder.build(routines_recipe(project, with_main, path))
            on_build(routines)
            with _machines(routines, folder, coverage, warn) as new_machine:
                yield from run_routines(new_machine, project, path, word_for(path), limit_t_states)
        except Failure as error:
            yield Outcome(path, "", error=error)
        report(done)
    if replays := [path for path in replays if not word_for(path)]:
        with _machines(cart, folder, coverage, warn) as new_machine:
            for done, path in enumerate(replays, len(sources) + 1):
                try:
                    yield run_replay(new_machine(), project, path)
                except Failure as error:
                    yield Outcome(path, "", error=error)
                report(done)


@contextmanager
def _machines(
    cart: Cart, folder: Path, total: SourceCoverage | None, warn: Callable[[Diagnostic], None]
) -> Iterator[Callable[[], Machine]]:
    """Makes checked machines at power-on, and afterwards adds what they ran to `total`."""
    coverage, checks = Coverage() if total else None, Checks(cart, warn)

    def new_machine() -> Machine:
        machine = Machine(cart)
        checks.attach(machine, coverage)
        return machine

    yield new_machine
    if total and coverage:
        total.add(cart, coverage, folder)


def project_replays(folder: Path) -> list[Path]:
    return [*_files(folder / "tests", ".replay"), *_files(folder / "replays", ".replay")]


def _files(folder: Path, suffix: str) -> list[Path]:
    found = (path for path in folder.rglob("*") if path.suffix.lower() == suffix)
    return sorted(path for path in found if not path.name.startswith("."))
