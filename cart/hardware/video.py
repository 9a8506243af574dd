"""The screen, layers, sprites and the line list."""

from cart.hardware.schema import (
    ADDRESS,
    COLOUR,
    FIXED,
    S16,
    SCALE,
    U8,
    U16,
    Bits,
    Constant,
    Device,
    Field,
    Record,
    RegisterBlock,
)

WIDTH, HEIGHT = 320, 240
ONE = 1 << 16

PALETTE = Bits("palette", 2, "Which of the four palettes.", 2, ("0", "1", "2", "3"))
BLEND = Bits("blend", 4, "How it meets what lies behind.", 2, ("opaque", "half", "add", "mesh"))

VIDEO = Record(
    "video",
    "The whole screen.",
    (
        *(
            Field(f"palette_{n}", ADDRESS, "256 colours of three bytes: red, green, blue.")
            for n in range(4)
        ),
        Field("images", ADDRESS, "The table of `Image` records."),
        Field("sprites", ADDRESS, "The table of `Sprite` records."),
        Field("sprite_count", U16, "How many sprites the table holds; at most MAX_SPRITES count."),
        Field("camera_x", S16, "Taken from every sprite's x."),
        Field("camera_y", S16, "Taken from every sprite's y."),
        Field("line_list", ADDRESS, "The table of `LineEntry` records."),
        Field("line_count", U8, "How many entries it holds; at most MAX_LINE_ENTRIES count."),
        Field("backdrop", COLOUR, "Shows where nothing is drawn."),
        Field("fade_colour", COLOUR, "What the screen fades toward."),
        Field("fade", U8, "0 leaves the picture alone; 255 shows only the fade colour."),
    ),
)

LAYER = Record(
    "layer",
    "A tile map or a bitmap. Screen pixel (x, y) shows its pixel "
    "`floor(origin + x * pixel_step + y * line_step) + scroll`.",
    (
        Field(
            "control",
            U8,
            "What the layer is, and how it is drawn.",
            bits=(
                Bits(
                    "kind",
                    0,
                    "Cells of 8 or 16 pixels, or a bitmap.",
                    2,
                    ("off", "tiles_8", "tiles_16", "bitmap"),
                ),
                PALETTE,
                BLEND,
                Bits("wrap_x", 6, "Repeat sideways, rather than end."),
                Bits("wrap_y", 7, "Repeat up and down."),
            ),
        ),
        Field("depth", U8, "0 is nearest. At one depth, sprites and lower numbers are in front."),
        Field("map", ADDRESS, "`Cell` records row by row, or a bitmap's pixels."),
        Field("tiles", ADDRESS, "Tile pictures, 64 or 256 bytes each."),
        Field("attributes", ADDRESS, "A byte for each tile, which the math unit looks up."),
        Field("width", U16, "In cells, or a bitmap's pixels."),
        Field("height", U16, "In cells, or a bitmap's pixels."),
        Field("stride", U16, "Bytes from one row of a bitmap to the next."),
        Field("scroll_x", S16, "In the layer's pixels. More moves the picture left."),
        Field("scroll_y", S16, "More moves the picture up."),
        Field("origin_x", FIXED, "The layer's point under the screen's top left pixel."),
        Field("origin_y", FIXED, "The same point's y."),
        Field("pixel_step_x", FIXED, "Added to x for each pixel to the right.", reset=ONE),
        Field("pixel_step_y", FIXED, "Added to y for each pixel to the right."),
        Field("line_step_x", FIXED, "Added to x for each line down."),
        Field("line_step_y", FIXED, "Added to y for each line down.", reset=ONE),
        Field("clip_left", U16, "The first column drawn."),
        Field("clip_top", U16, "The first line drawn."),
        Field("clip_right", U16, "The first column not drawn.", reset=WIDTH),
        Field("clip_bottom", U16, "The first line not drawn.", reset=HEIGHT),
    ),
    padded_size=64,
)

CELL = Record(
    "cell",
    "One square of a tile map. The flips work as in Tiled: the diagonal one comes first.",
    (
        Field(
            "value",
            U16,
            "A tile and its flips.",
            bits=(
                Bits("tile", 0, "Tile 0 is always empty.", 13),
                Bits("flip_diagonal", 13, "Swap x and y."),
                Bits("flip_y", 14, "Upside down."),
                Bits("flip_x", 15, "Mirrored left to right."),
            ),
        ),
    ),
)

SPRITE = Record(
    "sprite",
    "An image, flipped, scaled and then turned about its pivot, which lies at (x, y).",
    (
        Field("x_fraction", U8, "256ths of a pixel, for game code: drawing ignores it."),
        Field("x", S16, "In pixels, to the right."),
        Field("y_fraction", U8, "Likewise for y."),
        Field("y", S16, "In pixels, down."),
        Field("image", U16, "A number in the image table; 0 hides the sprite."),
        Field("angle", U8, "256 steps a turn, clockwise."),
        Field("scale_x", SCALE, "Across the image. SCALE_ONE is life size; 0 hides the sprite."),
        Field("scale_y", SCALE, "Down the image."),
        Field(
            "flags",
            U8,
            "How the sprite is drawn.",
            bits=(
                Bits("flip_x", 0, "Mirrored left to right, about the pivot."),
                Bits("flip_y", 1, "Upside down, about the pivot."),
                PALETTE,
                BLEND,
                Bits("on_screen", 6, "Ignore the camera."),
            ),
        ),
        Field("depth", U8, "0 is nearest. At one depth, lower numbers are in front."),
        Field("ink", U8, "If not 0, every solid pixel takes this colour: flashes, shadows, text."),
    ),
)

IMAGE = Record(
    "image",
    "A picture for sprites.",
    (
        Field("pixels", ADDRESS, "A byte a pixel, row by row."),
        Field("spare", U8, "Not read."),
        Field("width", U16, "In pixels; at most MAX_IMAGE_SIZE count."),
        Field("height", U16, "In pixels; at most MAX_IMAGE_SIZE count."),
        Field("pivot_x", S16, "From the left edge. A pivot lies on a corner between pixels."),
        Field("pivot_y", S16, "From the top edge."),
    ),
)

LINE_ENTRY = Record(
    "line_entry",
    "A change to the picture from one line on.",
    (
        Field("line", U8, "The first line changed."),
        Field("lines", U8, "0: `data` is the value. Otherwise, how many lines a table covers."),
        Field("size", U8, "Bytes written for a line: up to 3 singly, or 64 from a table."),
        Field(
            "target",
            U16,
            "A layer register, VIDEO_BACKDROP, VIDEO_FADE_COLOUR, VIDEO_FADE, or "
            "`LINE_COLOURS + 3 * (256 * palette + colour)`.",
        ),
        Field("data", ADDRESS, "The value, or the table's address."),
    ),
)

DEVICE = Device(
    "video",
    blocks=(RegisterBlock(VIDEO, 0xA000), RegisterBlock(LAYER, 0xA040, count=4)),
    records=(CELL, SPRITE, IMAGE, LINE_ENTRY),
    constants=(
        Constant("SCREEN_WIDTH", WIDTH, "Pixels in a line."),
        Constant("SCREEN_HEIGHT", HEIGHT, "Lines in a frame."),
        Constant("MAX_SPRITES", 512, "Sprites in the table."),
        Constant("MAX_LINE_PIXELS", 4096, "Sprite pixels on one line; the deepest drop out."),
        Constant("MAX_LINE_ENTRIES", 64, "Entries in the line list."),
        Constant("MAX_IMAGE_SIZE", 256, "Pixels of an image's width or height that count."),
        Constant("MAX_LAYER_SIZE", 32768, "Pixels of a layer's width or height that count."),
        Constant("LINE_COLOURS", 0x1000, "The line list's target for palette 0, colour 0."),
        Constant("SCALE_ONE", 0x100, "Life size."),
    ),
)
