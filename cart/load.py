"""Opening whatever a user may call a cart: a file of one of four kinds, a folder, or a name."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from asm.diagnostics import Location, did_you_mean, failure, printable
from asm.syntax.finder import Finder
from cart.assets.audio import TUNE_SUFFIXES
from cart.build.builder import Builder, Recipe
from cart.build.manifest import MANIFEST, Manifest, is_project, project_of, read_manifest
from cart.build.sandbox import Sandbox
from cart.cart import MAX_ROM_BYTES, Cart, Cover
from cart.files import read_limited
from cart.progress import Progress
from cart.sources import ROMS

SOURCE_SUFFIXES = (".asm", ".z80", ".a80", ".s")
BINARY_SUFFIXES = (".bin", ".rom")


def load_cart(
    name: str | os.PathLike[str],
    include_dirs: Iterable[str | os.PathLike[str]] = (),
    progress: Progress | None = None,
    *,
    defines: Mapping[str, str] = {},
    unsaved: Mapping[Path, bytes] = {},
    builder: Builder | None = None,
    beside: Cart | None = None,
) -> Cart:
    """Read or build a cart. `include_dirs` are further folders that a build may read.

    `defines` are as -D gives them, and `unsaved` are contents that stand in for files on disk.
    A `builder` assembles even an unchanged cart, which makes its next build quicker.
    `beside` is as for `Builder.build`.
    """
    path = find_cart(name)
    suffix = path.suffix.lower()
    if recipe := _recipe(path, unsaved):
        folders = tuple(map(Path, include_dirs))
        recipe = replace(recipe, include_dirs=folders, defines=dict(defines), unsaved=unsaved)
        return (builder or Builder()).build(recipe, progress, builder is not None, beside)
    if defines and suffix in (".koma", *BINARY_SUFFIXES):
        message = "this cart is already built, so -D cannot change it"
        raise failure(message, Location(str(path)), help="name its project's folder")
    if suffix == ".koma":
        from cart.koma_file import MAX_CART_BYTES, cart_from_bytes

        cart = cart_from_bytes(read_limited(path, MAX_CART_BYTES, "cart"), str(path))
    elif suffix in BINARY_SUFFIXES:
        title = printable(path.stem)
        cart = Cart(read_limited(path, MAX_ROM_BYTES, "ROM"), title, title)
        if not cart.rom:
            raise failure("this ROM is empty", Location(str(path)))
    else:
        help = "a cart is a .koma, .bin, .asm, .mml or .mid file, or a folder with a cart.toml"
        raise failure("this is not a kind of cart", Location(str(path)), help=help)
    return replace(cart, origin=path.resolve(), inputs=(path.absolute(),))


def find_cart(name: str | os.PathLike[str]) -> Path:
    """The file or project folder that a CART argument means."""
    path = Path(name)
    if os.path.isfile(path):
        return path.parent if path.name.lower() == MANIFEST else path
    if is_project(path):
        return path
    bundled = bundled_carts()
    if isinstance(name, str) and name.lower() in bundled:
        return bundled[name.lower()]
    if os.path.isdir(path):
        help = "start a project with koma new, or name a source file"
        if above := project_of(path.resolve()):
            help = f"it is inside the project {os.path.relpath(above)}: name that"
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
        from cart.assets.images.image_files import is_small_label, label_png

        top = manifest.top(sandbox)
        return Cover(title, author, label_png(top) if is_small_label(top) else None)
    if path.suffix.lower() != ".koma":
        return Cover(path.stem, "", None)
    from cart.koma_file import MAX_CART_BYTES, cover_from_bytes

    return cover_from_bytes(read_limited(path, MAX_CART_BYTES, "cart"), str(path))


def _recipe(path: Path, unsaved: Mapping[Path, bytes]) -> Recipe | None:
    if path.is_dir():
        return Recipe(read_manifest(path, unsaved), path)
    if path.suffix.lower() in SOURCE_SUFFIXES:
        return _source_recipe(path, unsaved)
    return tune_recipe(path) if path.suffix.lower() in TUNE_SUFFIXES else None


def _source_recipe(path: Path, unsaved: Mapping[Path, bytes]) -> Recipe:
    """A project's main file means the project; any other stands alone."""
    folder = path.parent
    if is_project(folder):
        manifest = read_manifest(folder, unsaved)
        main = manifest.top(Sandbox([folder])).path("main", "main.asm")
        if any(map(path.samefile, filter(Path.exists, Finder().matches(main)))):
            return Recipe(manifest, folder)
    return Recipe(Manifest(path), path, main=path)


def tune_recipe(path: Path) -> Recipe:
    from cart.assets.audio.player import PLAYER_SOURCE

    manifest = Manifest(path, tables={"music": {"tune": {"file": path.name}}})
    generated = {"<player>": PLAYER_SOURCE.encode()}
    return Recipe(manifest, path, generated=generated, main=path.parent / "<player>")
