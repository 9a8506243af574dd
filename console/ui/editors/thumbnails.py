"""Small pictures of frames and assets."""

import numpy as np
from imgui_bundle import ImVec2, imgui

from cart.assets.images.pictures import Array
from console.ui.debugger import style, widgets
from console.ui.host.theme import Picture


def as_picture(colours: Array) -> Picture:
    """From a word for each pixel."""
    return np.ascontiguousarray(colours, "<u4")[..., None].view(np.uint8)


class Thumbnail:
    def __init__(self) -> None:
        self._texture = widgets.LazyTexture()

    def draw(self, picture: Picture | None, corner: ImVec2, side: int, is_chosen: bool) -> None:
        """In a square, over the item just made, at a whole scale if it fits."""
        pen, end = imgui.get_window_draw_list(), corner + ImVec2(side, side)
        pen.add_rect_filled(corner, end, style.RAISED, 4)
        if picture is not None and picture.size:
            height, width = picture.shape[:2]
            fit = (side - 4) / max(width, height)
            size = ImVec2(width, height) * (int(fit) or fit)
            start = (corner + end - size) / 2
            self._texture.draw(picture, (int(start.x), int(start.y)), (size.x, size.y), fit < 1)
        if is_chosen or imgui.is_item_hovered():
            pen.add_rect(corner, end, style.GOLD if is_chosen else style.FAINT, 4)
