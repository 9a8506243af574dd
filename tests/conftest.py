import gc
import os
import signal
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from tests.user_folders import folder_variables, use_private_folders

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Hypothesis also draws on the constants of our imported modules, which vary with the tests' order.
providers._get_local_constants = lambda: providers._local_constants

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of outside test data, which lies beside the checkout."""
    if not (SHARED / "data").is_dir():
        pytest.skip(f"outside test data is not at {SHARED / 'data'}")
    return SHARED


@pytest.fixture(scope="module", autouse=True)
def own_saves_and_settings():
    """Each file of tests starts with none, whichever files ran before it. The cache is shared."""
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        pytest.MonkeyPatch.context() as patch,
    ):
        variables = folder_variables(Path(folder).resolve())
        for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
            patch.setenv(name, variables[name])
        yield


@pytest.fixture(scope="module")
def one_assembler():
    """Every build uses one that remembers the library, so only one thread may build at a time."""
    from tests.carts import ASSEMBLER

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("cart.build.builder.Builder._assembler", ASSEMBLER)
        yield


def pytest_configure(config):
    """Before any test is even imported."""
    folder = TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    inherited_cache = os.environ.get("XDG_CACHE_HOME")
    use_private_folders(Path(folder.name).resolve())
    if hasattr(config, "workerinput"):  # xdist's workers share one, so that a game is built once
        os.environ["XDG_CACHE_HOME"] = inherited_cache
    # A shell's background job starts with Ctrl-C ignored, and a test that sends it would never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """At its usual rate, the garbage collector takes a fifth of the time of tests that build."""
    gc.freeze()
    gc.set_threshold(200_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item, nextitem):
    """A dropped machine is few objects but many bytes, so each test's garbage goes at its end."""
    result = yield
    if nextitem and nextitem.path == item.path:
        gc.collect(1)
    else:
        gc.collect()
        gc.freeze()  # what outlives a file is a cache, and need not be searched again
    return result


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _refuse_skip((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _refuse_skip((yield), collector.config)


def pytest_terminal_summary(terminalreporter):
    files = defaultdict(Counter)
    for report in terminalreporter.stats.get("skipped", ()):
        files[report.longrepr[2].removeprefix("Skipped: ")][report.nodeid.partition("::")[0]] += 1
    if files:
        terminalreporter.section("left out")
        for reason, counts in files.items():
            places = ", ".join(f"{count} in {file}" for file, count in sorted(counts.items()))
            terminalreporter.line(f"{reason}: {places}")
        terminalreporter.line("CONTRIBUTING.md says where these come from.")


def _refuse_skip(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome = "failed"
    return report
