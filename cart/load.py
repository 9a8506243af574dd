"""Opening whatever a user may call a cart: a file of one of four kinds, a folder, or a name."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from asm.diagnostics import Location, did_you_mean, failure, printable
from cart.build.builder import ROMS, Recipe, build
from cart.build.manifest import MANIFEST, Manifest, read_manifest
from cart.build.sandbox import Sandbox
from cart.cart import MAX_ROM_BYTES, Cart, Cover
from cart.files import read_limited
from cart.progress import Progress

SOURCE_SUFFIXES = (".asm", ".z80", ".a80", ".s")
BINARY_SUFFIXES = (".bin", ".rom")


def load_cart(
    name: str | os.PathLike[str],
    include_dirs: Iterable[str | os.PathLike[str]] = (),
    progress: Progress | None = None,
    fresh: bool = False,
) -> Cart:
    """Read or build a cart. `include_dirs` are further folders that a build may read.

    `fresh` assembles even an unchanged cart, which makes this process's next build quicker.
    """
    path, folders = find_cart(name), tuple(map(Path, include_dirs))
    suffix = path.suffix.lower()
    if path.is_dir():
        return build(Recipe(read_manifest(path), path, folders), progress, fresh)
    if suffix in SOURCE_SUFFIXES:
        return build(_source_recipe(path, folders), progress, fresh)
    if suffix == ".mml":
        return build(_tune_recipe(path, folders), progress, fresh)
    if suffix == ".koma":
        from cart.koma_file import MAX_CART_BYTES, cart_from_bytes

        cart = cart_from_bytes(read_limited(path, MAX_CART_BYTES, "cart"), str(path))
    elif suffix in BINARY_SUFFIXES:
        title = printable(path.stem)
        cart = Cart(read_limited(path, MAX_ROM_BYTES, "ROM"), title, title)
        if not cart.rom:
            raise failure("this ROM is empty", Location(str(path)))
    else:
        help = "a cart is a .koma, .bin, .asm or .mml file, or a folder with a cart.toml"
        raise failure("this is not a kind of cart", Location(str(path)), help=help)
    return replace(cart, origin=path.resolve(), inputs=(path.absolute(),))


def find_cart(name: str | os.PathLike[str]) -> Path:
    """The file or project folder that a CART argument means."""
    path = Path(name)
    if os.path.isfile(path):
        return path.parent if path.name == MANIFEST else path
    if os.path.exists(path / MANIFEST):
        return path
    bundled = bundled_carts()
    if isinstance(name, str) and name.lower() in bundled:
        return bundled[name.lower()]
    if os.path.isdir(path):
        help = "start a project with koma new, or name a source file"
        if above := [each for each in path.resolve().parents if os.path.exists(each / MANIFEST)]:
            help = f"it is inside the project {os.path.relpath(above[0])}: name that"
        elif inside := sorted(path.glob(f"*/{MANIFEST}")):
            help = f"name a project, such as {inside[0].parent}"
        raise failure(f"this folder has no {MANIFEST}", Location(str(path)), help=help)
    help = did_you_mean(path.name, bundled) or f"the bundled carts are {', '.join(bundled)}"
    raise failure("there is no such cart", Location(str(path)), help=help)


def bundled_carts() -> dict[str, Path]:
    """In the order of the shelf."""
    names = (ROMS / "shelf.txt").read_text().split()
    return {name: ROMS / name for name in names if (ROMS / name / MANIFEST).exists()}


def cart_cover(path: Path) -> Cover:
    """The title, author and label of a project or a cart file, without building it."""
    if path.is_dir():
        manifest, sandbox = read_manifest(path), Sandbox([path])
        title, _, author = manifest.credits(sandbox, path)
        if "label" not in manifest.settings:
            return Cover(title, author, None)
        from cart.assets.images.image_files import label_png

        return Cover(title, author, label_png(manifest.top(sandbox)))
    if path.suffix.lower() != ".koma":
        return Cover(path.stem, "", None)
    from cart.koma_file import MAX_CART_BYTES, cover_from_bytes

    return cover_from_bytes(read_limited(path, MAX_CART_BYTES, "cart"), str(path))


def _source_recipe(path: Path, include_dirs: tuple[Path, ...]) -> Recipe:
    """A project's main file means the project; any other stands alone."""
    folder = path.parent
    if (folder / MANIFEST).is_file():
        manifest = read_manifest(folder)
        if manifest.main(Sandbox([folder])) == path:
            return Recipe(manifest, folder, include_dirs)
    return Recipe(Manifest(path), path, include_dirs, main=path)


def _tune_recipe(path: Path, include_dirs: tuple[Path, ...]) -> Recipe:
    from cart.assets.audio.player import PLAYER_SOURCE

    manifest = Manifest(path, tables={"music": {"tune": {"file": path.name}}})
    generated = {"<player>": PLAYER_SOURCE.encode()}
    return Recipe(manifest, path, include_dirs, generated=generated, main=path.parent / "<player>")
