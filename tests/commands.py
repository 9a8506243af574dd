"""The `koma` command, run within the test's own process."""

from click.testing import CliRunner

from console.cli.group import koma


def run_koma(*arguments):
    return CliRunner().invoke(koma, list(map(str, arguments)), catch_exceptions=False)
