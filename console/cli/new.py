"""`koma new`."""

import json
import os
import re
import shutil
from pathlib import Path

import click

from asm.diagnostics import Location, failure, printable
from cart.shell import shell_word
from cart.sources import ROMS
from console.ide.vscode.package import extension_id

# Each template is a folder of roms/, and has a page of the manual to go on with.
TEMPLATES = {
    "starter": "tutorial",
    "adventure": "adventure",
    "platformer": "platformer",
    "empty": "library",
}
LEFT_OUT = (".py", ".pyc", ".txt", ".koma")  # the scripts that drew it, their layouts, and builds

OUTPUTS = ["/*.koma", "/*.html", "/*-explored/", "/lcov.info"]  # of the commands, for git to ignore


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--template",
    type=click.Choice(list(TEMPLATES), case_sensitive=False),
    default="starter",
    show_default=True,
    help="The game to start from.",
)
def command(folder: Path, template: str) -> None:
    """Start a project that is already a small game."""
    make_project(folder, template)
    name = shell_word(str(folder))
    steps = (f"run {name} --watch", f"edit {name}", f"test {name}", f"docs {TEMPLATES[template]}")
    click.echo(printable("\n  koma ".join([f"Made {folder}. Next:", *steps])))


def make_project(folder: Path, template: str) -> None:
    source, where = ROMS / template, Location(str(folder))
    files = [
        path.relative_to(source)
        for path in sorted(source.rglob("*"))
        if path.is_file() and path.suffix not in LEFT_OUT
    ]
    try:
        # Hidden files, such as a new git repository, may stay.
        present = os.listdir(folder) if folder.exists() else []
        if any(name[0] != "." or (source / name).exists() for name in present):
            raise failure("this folder is not empty", where, help="name a new one")
        for file in files:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / file, folder / file)
        manifest = _renamed((source / "cart.toml").read_text("utf-8"), folder.resolve().name)
        (folder / "cart.toml").write_text(manifest, "utf-8")
        recommended = json.dumps({"recommendations": [extension_id()]})
        _write_if_absent(folder / ".vscode" / "extensions.json", [recommended])
        _write_if_absent(folder / ".gitignore", OUTPUTS)
    except OSError as error:
        raise failure(f"cannot make the project: {error.strerror}", where) from None


def _write_if_absent(path: Path, lines: list[str]) -> None:
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(f"{line}\n" for line in lines))


def _renamed(manifest: str, name: str) -> str:
    """With a title and an id of its own. A JSON string is a TOML string too."""
    words = re.findall(r"[^\W_]+", name) or ["game"]
    title = " ".join(word[0].upper() + word[1:] for word in words)
    cart_id = "-".join([*words, os.urandom(4).hex()]).lower()
    top, bracket, tables = manifest.partition("\n[")  # an asset too may be called title
    rest = re.sub(r"(?m)^(title|id|author) *=.*\n", "", top) + bracket + tables
    title, cart_id = (json.dumps(text, ensure_ascii=False) for text in (title, cart_id))
    return f"title = {title}\nid = {cart_id}\n{rest}"
