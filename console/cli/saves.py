"""`koma saves`."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path

import click

from asm.diagnostics import Failure, Location, failure, printable
from cart.cart import Cart
from console.cli.carts import include_option, open_cart
from console.cli.defines import define_option
from console.session.saves import folders
from console.session.saves.backups import backups
from console.session.saves.format import read_save
from console.session.saves.lock import Lock

TIME = "%Y-%m-%d %H:%M:%S"


@click.command("saves")
@click.argument("name", metavar="[CART]", required=False)
@click.option(
    "--restore",
    metavar="N|FILE",
    help="Go back to backup N of the list, or to any save file. The present save becomes a backup.",
)
@include_option
@define_option
def command(
    name: str | None, restore: str | None, include_dirs: tuple[Path, ...], defines: dict[str, str]
) -> None:
    """Show where saves are, and list and restore a game's backups."""
    if name is None and restore is not None:
        raise click.UsageError("Name the cart whose save is to be restored.")
    if name is None:
        lines = _all_games()
    elif restore is None:
        lines = _one_game(open_cart(name, include_dirs, defines))
    else:
        lines = [_restore(open_cart(name, include_dirs, defines), restore)]
    click.echo(printable("\n".join(lines)))


def _all_games() -> list[str]:
    root = folders.games_folder()
    saves = sorted(root.glob(f"*/{folders.SAVE_NAME}"))
    lines = [f"Saves are in {root}" + ("" if saves else ", and there are none yet.")]
    for path in saves:
        lines += ["", f"{path.parent.name}  saved {_state(path)}"]
        if about := folders.read_about(path.parent):
            lines.append(f"  {' '.join(about.title.split())}, at {about.place}")
    return lines


def _one_game(cart: Cart) -> list[str]:
    folder = folders.game_folder(cart.id, cart.origin)
    path = folder / folders.SAVE_NAME
    lines = [f"folder  {folder}", f"save    {_state(path) if path.exists() else 'none yet'}"]
    if source := folders.folder_to_adopt(cart):
        lines.append(f"The game will carry on from a copy of {source / folders.SAVE_NAME}")
    if found := backups(folder):
        lines += ["", "Backups, of which --restore N brings one back:"]
    for number, (time, path, cause) in enumerate(reversed(found), 1):
        lines.append(
            f"{number:4}  {time:{TIME}}  {cause.value if cause else path.name}{_fault(path)}"
        )
    return lines


def _restore(cart: Cart, which: str) -> str:
    folder = folders.game_folder(cart.id, cart.origin)
    numbered = {str(n): each.path for n, each in enumerate(reversed(backups(folder)), 1)}
    if which.isdigit() and which not in numbered:
        raise failure(f"there is no backup {which}: this game has {len(numbered)}")
    source = numbered.get(which, Path(which))
    try:
        save_ram, lock = read_save(source), Lock(folder)
    except Failure as error:
        raise Failure(replace(error.diagnostics[0], help="nothing was restored")) from None
    if not lock.take():
        raise failure("this game is open", Location(str(folder)), help="close its window first")
    try:
        folders.replace_save(folder, save_ram)
        folders.write_about(folder, cart)
    finally:
        lock.release()
    return f"Restored {source}"


def _state(path: Path) -> str:
    return f"{datetime.fromtimestamp(path.stat().st_mtime):{TIME}}{_fault(path)}"


def _fault(path: Path) -> str:
    try:
        read_save(path)
    except Failure:
        return " (damaged, or from a newer version)"
    return ""
