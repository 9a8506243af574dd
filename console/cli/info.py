"""`koma info`."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from asm.diagnostics import printable
from cart.model import Cart
from console.cli.carts import include_option, open_cart

BAR_WIDTH = 24


@click.command("info")
@click.argument("name", metavar="CART")
@click.option("--assets", is_flag=True, help="List every asset, with its address and size.")
@include_option
def command(name: str, assets: bool, include_dirs: tuple[Path, ...]) -> None:
    """Show a cart's title, its sizes, and the use of each bank."""
    cart = open_cart(name, include_dirs)
    parts = (_credits(cart), _banks(cart), _ram(cart), (_assets if assets else _kinds)(cart))
    click.echo(printable("\n\n".join(filter(None, map("\n".join, parts)))))


def _credits(cart: Cart) -> Iterator[str]:
    for key, text in (("title", cart.title), ("id", cart.id), ("author", cart.author)):
        if text:
            yield f"{key:10}{' '.join(text.split())}"
    yield f"{'ROM':10}{len(cart.rom):,} bytes"
    if cart.label:
        yield f"{'label':10}{len(cart.label):,} bytes"
    if cart.debug:
        yield f"{'source':10}{len(cart.debug.sources):,} files, {len(cart.debug.symbols):,} symbols"


def _banks(cart: Cart) -> Iterator[str]:
    from cart.memory_map import BANK_SIZE

    used = bytearray(len(cart.rom))
    spans = [(0, len(used))]  # without debug info, every byte counts
    if cart.debug:
        spans = [(s.bus_address, s.bus_address + s.size) for s in cart.debug.sections if not s.ram]
    reached = 0
    for start, end in sorted(spans):
        start, reached = max(start, reached), max(reached, min(end, len(used)))
        used[start:reached] = b"\1" * (reached - start)
    counts = [used.count(1, at, at + BANK_SIZE) for at in range(0, len(used), BANK_SIZE)]
    for bank, count in enumerate(counts):
        yield _gauge(f"bank {bank}", count, BANK_SIZE)


def _ram(cart: Cart) -> Iterator[str]:
    from cart.memory_map import MEMORY_MAP

    sections = [section for section in cart.debug.sections if section.ram] if cart.debug else []
    for region in MEMORY_MAP.regions:
        if used := sum(section.size for section in sections if section.kind == region.kind):
            yield _gauge(region.kind, used, region.end - region.start)


def _gauge(name: str, used: int, size: int) -> str:
    used = min(max(used, 0), size)
    bar = "#" * -(-used * BAR_WIDTH // size)
    return f"{name:10}{bar:.<{BAR_WIDTH}} {used:7,} used {size - used:7,} free"


def _kinds(cart: Cart) -> Iterator[str]:
    sizes: Counter[str] = Counter()
    for asset in cart.assets:
        sizes[asset.kind] += asset.end - asset.start
    for kind, size in sizes.most_common():
        yield f"{kind:10}{size:10,} bytes"


def _assets(cart: Cart) -> Iterator[str]:
    for asset in cart.assets:
        size = asset.end - asset.start
        yield f"{asset.start:06x} {size:9,}  {asset.name:32} {asset.file}".rstrip()
