"""Textures for however many pictures a redraw shows."""

from imgui_bundle import ImVec2

from cart.assets.images.pictures import Array
from console.ui.debugger import widgets
from console.ui.editors.thumbnails import as_picture
from console.ui.host.theme import Picture


class Textures:
    """An array that was shown in the last redraw is not sent again, and the rest are used anew."""

    def __init__(self) -> None:
        self._shown: dict[int, tuple[Array, Picture, widgets.LazyTexture]] = {}
        self._earlier = self._shown.copy()
        self._free: list[widgets.LazyTexture] = []

    def next_redraw(self) -> None:
        self._free += [texture for _, _, texture in self._earlier.values()]
        self._earlier, self._shown = self._shown, {}

    def draw(self, colours: Array, start: ImVec2, end: ImVec2, owner: object = None) -> None:
        """The pictures of one `owner` share a texture, so that only their changes are sent."""
        key = id(colours if owner is None else owner)
        if key in self._earlier:
            self._shown[key] = self._earlier.pop(key)
        elif key not in self._shown:
            spare = self._free.pop() if self._free else widgets.LazyTexture()
            self._shown[key] = colours, as_picture(colours), spare
        shown, picture, texture = self._shown[key]
        if shown is not colours:
            self._shown[key] = colours, (picture := as_picture(colours)), texture
        texture.draw(picture, (start.x, start.y), (end.x - start.x, end.y - start.y))
