"""`koma docs`."""

import io
import re
import sys
from pathlib import Path

import click

from asm.diagnostics import failure
from console.cli.manual import Manual

PICTURE = re.compile(r"!\[(.*)\]\((.*)\)")


@click.command("docs", context_settings={"ignore_unknown_options": True})  # as in `--watch`
@click.argument("words", metavar="[PAGE | WORD]", nargs=-1)
def command(words: tuple[str, ...]) -> None:
    """Read a page of the manual, or look up a word.

    WORD may be a routine, macro, instruction, directive, register or warning's code, or any words
    to search for. With no argument, this lists the pages.
    """
    manual, word = Manual(), " ".join(words).strip()
    name = Path(word).name.lower().removesuffix(".md")
    if not word:
        _list_pages(manual)
    elif name in manual.paths:
        _show(_page(manual, name))
    elif answer := manual.answer(word):
        _show(answer)
    else:
        near = " or ".join(manual.nearest(word))
        help = f"did you mean {near}?" if near else "`koma docs` lists its pages"
        raise failure(f"the manual does not mention {word}", help=help)


def _list_pages(manual: Manual) -> None:
    for heading, names in manual.contents():
        click.echo(heading)
        for name in names:
            click.echo(f"  {name:18}{manual.page(name).splitlines()[0].lstrip('# ')}")
        click.echo()
    click.echo("Start with `koma docs tutorial`, or look up a word, as in `koma docs wait`.")
    click.echo(f"The files are in {manual.folder}")


def _page(manual: Manual, name: str) -> str:
    """A page may share its name with a macro, such as `sound`, whose entry then comes first."""
    folder, page = manual.paths[name].parent, manual.page(name)
    page = PICTURE.sub(lambda found: f"{found[1]}: `{folder / found[2]}`", page)
    page = re.sub(r"(?m)^<!--.*\n", "", page)
    return "\n\n".join([*manual.macro_entries(name), page])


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
