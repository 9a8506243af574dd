"""The Assets browser: every entry of cart.toml."""

from collections.abc import Sequence

from imgui_bundle import imgui

from console.documents.project import AssetName
from console.ui.editors.context import EditorContext
from console.ui.editors.workspace import Workspace


class Browser:
    def __init__(self, workspaces: Sequence[Workspace]) -> None:
        self._workspaces = workspaces

    def draw(self, context: EditorContext, chosen: AssetName | None) -> None:
        for asset in context.project.assets():
            if imgui.selectable(".".join(asset), asset == chosen)[0]:
                context.open(asset)
