"""Each asset's sheets, read again only when they may have changed."""

from contextlib import suppress

from asm.diagnostics import Failure
from cart.assets.entry import Entry
from console.documents.pictures.sheet import PictureSheet, read_sheets
from console.documents.project import AssetName, Project


class Sheets:
    def __init__(self) -> None:
        self._kept: dict[AssetName, tuple[object, list[PictureSheet]]] = {}

    def of(self, project: Project, entry: Entry) -> list[PictureSheet]:
        asset = AssetName.of(entry)
        with suppress(KeyError, Failure):
            grounds, sheets = self._kept[asset]
            if grounds == _grounds(entry, sheets):
                return sheets
        sheets = read_sheets(project, entry)
        self._kept[asset] = _grounds(entry, sheets), sheets
        return sheets

    def forget(self, asset: AssetName) -> None:
        """A map may have been given other tile sets."""
        self._kept.pop(asset, None)


def _grounds(entry: Entry, sheets: list[PictureSheet]) -> object:
    return entry.table, [
        each.document.buffer.data if each.document.lossy() else each.raster.box for each in sheets
    ]
