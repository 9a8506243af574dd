"""`koma docs`."""

import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from asm.diagnostics import failure

CONSOLE = Path(__file__).parents[1]
MAX_MATCHES = 40
PICTURE = re.compile(r"!\[(.*)\]\((.*)\)")


@click.command("docs")
@click.argument("word", metavar="[PAGE | CODE | WORD]", required=False)
def command(word: str | None) -> None:
    """Read a page of the manual, explain a warning's code, or find a word in it."""
    # setup.py copies the manual into a wheel; a checkout has only the original.
    folder = CONSOLE / "manual" if (CONSOLE / "manual").is_dir() else CONSOLE.parent / "docs"
    paths = {path.stem: path for path in sorted(folder.rglob("*.md"))}
    pages = {name: path.read_text("utf-8") for name, path in paths.items()}
    if not word:
        for name, text in pages.items():
            click.echo(f"{name:16}{text.splitlines()[0].lstrip('# ')}")
        click.echo(f"\nStart with `koma docs tutorial`. The files are in {folder}")
    elif (name := Path(word).name.lower().removesuffix(".md")) in pages:
        here = paths[name].parent
        _show(PICTURE.sub(lambda found: f"{found[1]}: `{here / found[2]}`", pages[name]))
    elif section := re.search(rf"(?ms)^### `{re.escape(name)}`\n.*?(?=^##|\Z)", pages["check"]):
        _show(section[0])
    elif found := [
        f"**{name}**: {heading}\n\n{passage}\n"
        for name, text in pages.items()
        for heading, passage in _passages(text, word)
    ]:
        more = len(found) - MAX_MATCHES
        _show("\n".join([*found[:MAX_MATCHES], *[f"{more} more are left out."] * (more > 0)]))
    else:
        raise failure(f"the manual does not mention {word}", help="`koma docs` lists its pages")


def _passages(text: str, word: str) -> Iterator[tuple[str, str]]:
    """What has the word, under its heading: paragraphs, and lines of tables and examples."""
    heading, word = "", word.lower()
    for block in re.findall(r"(?ms)^```.*?^```|^[^\n].*?(?=\n\n|\Z)", text):
        lines = block.splitlines()
        if block.startswith("#"):
            heading = lines[0].lstrip("# ")
        elif block.startswith("|"):
            if rows := [row for row in lines[2:] if word in row.lower()]:
                yield heading, "\n".join([*lines[:2], *rows])
        elif block.startswith("```"):
            if rows := [row for row in lines[1:-1] if word in row.lower()]:
                yield heading, "\n".join([lines[0], *rows, lines[-1]])
        elif word in block.lower():
            yield heading, block


def _show(markdown: str) -> None:
    """Laid out and paged on a terminal, and otherwise as it is written."""
    if not sys.stdout.isatty():
        click.echo(markdown)
        return
    from rich.console import Console
    from rich.markdown import Markdown

    page = io.StringIO()
    console = Console(file=page, force_terminal=True, width=min(Console().width, 110))
    # Examples are printed as they stand, so that they can be copied with their indentation.
    for number, part in enumerate(re.split(r"(?ms)^```\w*\n(.*?)^```\n?", markdown)):
        if number % 2:
            page.write(f"\n{click.style(part, fg='cyan')}\n")
        else:
            console.print(Markdown(part, hyperlinks=False))
    if page.getvalue().count("\n") < console.height:
        click.echo(page.getvalue(), nl=False)
    else:
        click.echo_via_pager(page.getvalue())
