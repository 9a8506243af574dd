"""`koma vscode`."""

import shutil
from pathlib import Path

import click

from asm.diagnostics import printable
from cart.files import check_outputs, check_replaceable, write_atomically
from cart.shell import shell_word


@click.command("vscode")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="koma80.vsix",
    show_default=True,
    help="The file to write.",
)
def command(output: Path) -> None:
    """Write the extension for VS Code."""
    import sysconfig
    from importlib.metadata import version

    from console.ide.vscode.vsix import is_vsix, make_vsix

    check_outputs([output], [])
    check_replaceable(output, "a .vsix", is_vsix)
    own = shutil.which("koma", path=sysconfig.get_path("scripts")) or ""
    write_atomically(output, make_vsix(version("koma80"), own))
    name = shell_word(str(output))
    click.echo(printable(f"Wrote {output}. To install it:\n  code --install-extension {name}"))
