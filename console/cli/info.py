"""`koma info`."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from math import ceil
from pathlib import Path

import click

from asm.diagnostics import printable
from cart.cart import Cart
from console.cli.carts import include_option, open_cart
from console.cli.defines import define_option

NAME_WIDTH, BAR_WIDTH = 14, 24


@click.command("info")
@click.argument("name", metavar="[CART]", default=".")
@click.option("--assets", is_flag=True, help="List every asset: its place, size and symbols.")
@include_option
@define_option
def command(
    name: str, assets: bool, include_dirs: tuple[Path, ...], defines: dict[str, str]
) -> None:
    """Show a cart's title, its sizes, and the use of each bank."""
    cart = open_cart(name, include_dirs, defines)
    parts = [_credits(cart), _banks(cart), _ram(cart)]
    parts += [_assets(cart), _symbols(cart)] if assets else [_kinds(cart)]
    click.echo(printable("\n\n".join(filter(None, map("\n".join, parts)))))


def _credits(cart: Cart) -> Iterator[str]:
    for key, text in (("title", cart.title), ("id", cart.id), ("author", cart.author)):
        if text:
            yield f"{key:{NAME_WIDTH}}{' '.join(text.split())}"
    yield f"{'ROM':{NAME_WIDTH}}{len(cart.rom):,} bytes"
    if cart.label:
        yield f"{'label':{NAME_WIDTH}}{len(cart.label):,} bytes"
    if cart.debug:
        yield f"{'symbols':{NAME_WIDTH}}{len(cart.debug.symbols):,}"


def _banks(cart: Cart) -> Iterator[str]:
    """Data is shown apart, because it moves out of the way of code that grows."""
    from cart.memory_map import BANK_SIZE

    marks = bytearray(b"#" * len(cart.rom))  # without debug info, every byte counts
    if cart.debug:
        marks, reached = bytearray(len(marks)), 0
        for section in sorted(cart.debug.sections, key=lambda section: section.bus_address):
            start = max(section.bus_address, reached)
            reached = max(reached, min(section.bus_address + section.size, len(marks)))
            marks[start:reached] = (b"=" if section.kind == "data" else b"#") * (reached - start)
    banks = [marks[at : at + BANK_SIZE] for at in range(0, len(marks), BANK_SIZE)]
    yield f"{'':{NAME_WIDTH + BAR_WIDTH}}{'# code':>9}{'= data':>9}{'free':>9}"
    first = 0
    for (code, data), same in groupby((bank.count(b"#"), bank.count(b"=")) for bank in banks):
        last = first + len(list(same)) - 1
        name = f"bank {first}" if first == last else f"banks {first}-{last}"
        yield _gauge(name, code, data, BANK_SIZE)
        first = last + 1


def _ram(cart: Cart) -> Iterator[str]:
    from cart.memory_map import MEMORY_MAP

    sections = [section for section in cart.debug.sections if section.ram] if cart.debug else []
    for region in MEMORY_MAP.regions:
        if used := sum(section.size for section in sections if section.kind == region.kind):
            size = region.end - region.start
            yield _gauge(region.kind, 0, min(max(used, 0), size), size)


def _gauge(name: str, code: int, data: int, size: int) -> str:
    bar = "#" * ceil(code * BAR_WIDTH / size)
    bar = bar.ljust(ceil((code + data) * BAR_WIDTH / size), "=").ljust(BAR_WIDTH, ".")
    return f"{name:{NAME_WIDTH}}{bar}{code:9,}{data:9,}{size - code - data:9,}"


def _kinds(cart: Cart) -> Iterator[str]:
    sizes: Counter[str] = Counter()
    for asset in cart.assets:
        sizes[asset.kind] += asset.end - asset.start
    for kind, size in sizes.most_common():
        yield f"{kind:{NAME_WIDTH}}{size:,} bytes"


def _assets(cart: Cart) -> Iterator[str]:
    for asset in cart.assets:
        size = asset.end - asset.start
        yield f"{asset.start:06x} {size:9,}  {asset.name:32} {asset.file}".rstrip()


def _symbols(cart: Cart) -> Iterator[str]:
    for entry, symbols in cart.asset_symbols.items():
        yield entry
        for symbol in symbols:
            yield f"  {symbol:40} {_value(cart, entry, symbol)}".rstrip()


def _value(cart: Cart, entry: str, symbol: str) -> str:
    if not (debug := cart.debug):
        return ""
    if symbol not in debug.symbols:
        return "left out until the game names it"
    value = debug.symbols[symbol]
    kind, _, name = entry.partition(".")
    # These two are constants that stand for the labels of a map's lowest layer.
    is_alias = kind == "maps" and symbol in (f"map_{name}", f"map_{name}_layer")
    return f"${value:04x}" if is_alias or symbol in debug.bus_addresses else str(value)
