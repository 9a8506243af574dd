"""What the editors' window asks of a workspace. `shell.make_workspaces` lists them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cart.assets.entry import Entry
from console.documents.project import AssetName, Project
from console.picture import Hit
from console.ui.editors.context import EditorContext
from console.ui.host.theme import Picture


class NewAsset(NamedTuple):
    """A line of the Assets browser's New menu."""

    title: str
    make: Callable[[Project, str], AssetName]  # given a name, it makes the files and the entry


class Workspace(ABC):
    title: str
    icon: str
    kinds: Sequence[str]  # the tables of cart.toml whose assets it opens
    new_assets: Sequence[NewAsset] = ()

    @abstractmethod
    def draw(self, context: EditorContext, entry: Entry) -> None:
        """Fills the current window with the open asset. A Failure is shown in its place."""

    def reveal(self, context: EditorContext, entry: Entry, detail: object) -> None:  # noqa: B027
        """An asset has been opened, with the detail that was given to `context.open`."""

    def tick(self, context: EditorContext, frames: int) -> None:  # noqa: B027
        """While it is in front, this many sixtieths of a second have passed."""

    def hide(self, context: EditorContext) -> None:  # noqa: B027
        """Another workspace has come to the front."""

    def find(self, context: EditorContext, hit: Hit) -> tuple[AssetName, object] | None:
        """The asset, and a detail for `reveal`, that drew a pixel of the game, if it is ours."""
        return None

    def thumbnail(self, context: EditorContext, entry: Entry) -> Picture | None:
        """Asked for again when the project changes, so keep one that is slow to make."""
        return None


def workspaces_for(workspaces: Sequence[Workspace], asset: AssetName) -> list[Workspace]:
    """Its own first: Art comes before Map, and takes a map only for the pictures of its tiles."""
    return [each for each in reversed(workspaces) if asset.kind in each.kinds]
