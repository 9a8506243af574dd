"""The math unit: arithmetic, angles, rotate/scale set-up, and searches of lists and maps."""

from cart.hardware.schema import (
    ADDRESS,
    S16,
    S32,
    SCALE,
    U8,
    U16,
    Constant,
    Device,
    Field,
    Port,
    Record,
    RegisterBlock,
)

MATH = Record(
    "math",
    "Arguments and results. A command changes only its results, so the rest can be set once.",
    (
        Field("a", S16, "A factor."),
        Field("b", S16, "The other factor."),
        Field("product", S32, "A times B; also what is divided, and whose root is taken."),
        Field("divisor", S16, ""),
        Field("quotient", S32, "Rounded toward zero."),
        Field("remainder", S16, "Has the sign of the product."),
        Field("root", U16, "Rounded down."),
        Field("x", S16, "A vector, a point, or the centre of a box."),
        Field("y", S16, ""),
        Field("angle_fraction", U8, "256ths of a step. Only MATH_FINE reads or writes it."),
        Field("angle", U8, "256 steps a turn: 0 is +x, 64 is +y."),
        Field("length", S16, "Of the vector to be made, in any unit: 8.8 in gives 8.8 out."),
        Field("distance", U16, "The length that was measured."),
        Field("target_x", S16, "What MATH_AIM aims at."),
        Field("target_y", S16, ""),
        Field("scale_x", SCALE, "For set-up.", reset=0x100),
        Field("scale_y", SCALE, "", reset=0x100),
        Field("pivot_x", S16, "For set-up: the point of the picture that appears at (X, Y)."),
        Field("pivot_y", S16, ""),
        Field("subject", U16, "CPU address of the entry that MATH_OF_SUBJECT reads."),
        Field("subject_box", U8, "Offset of the `Box` in the subject; 0 if it has none."),
        Field("half_width", U16, "Of the box that is searched for."),
        Field("half_height", U16, ""),
        Field("groups", U8, "An entry counts if its box has one of these bits.", reset=0xFF),
        Field("list", U16, "CPU address of a `BoxList`."),
        Field("index", U16, "The number of the entry found, from 0."),
        Field("found", U16, "Its CPU address, or 0."),
        Field("hit", U8, "1 if the last search or look-up found something, else 0."),
        Field("layer", U16, "CPU address of a `Layer`: LAYER0 to LAYER3, or a copy.", reset=0xA040),
        Field("width", S16, "Of the rectangle scanned from (X, Y); below 0, it runs leftward."),
        Field("height", S16, "Below 0, it runs upward."),
        Field("attribute_mask", U8, "A cell counts if its attribute has one of these.", reset=1),
        Field("map_x", S16, "The point of the layer that was looked at, or where a scan stopped."),
        Field("map_y", S16, ""),
        Field("cell", U16, "The `Cell` there, or a bitmap's pixel. 0 outside the layer."),
        Field("cell_address", ADDRESS, "Where it is stored. 0 outside the layer."),
        Field("attribute", U8, "Its tile's attribute byte. 0 outside the layer."),
        Field("pixel", U8, "The colour index at that point. 0 outside the layer."),
    ),
)

BOX_LIST = Record(
    "box_list",
    "Describes a table whose entries start with a position, laid out as a `Sprite`'s.",
    (
        Field("first", U16, "CPU address of the first entry."),
        Field("count", U16, "At most MAX_BOXES count."),
        Field("stride", U16, "Bytes from one entry to the next."),
        Field("box", U8, "Offset of each entry's `Box`; 0 if entries are points in every group."),
        Field("live", U8, "Offset of a word that is 0 in dead entries; 0 if all are live."),
        Field("margin_x", U8, "Added to every entry's half width."),
        Field("margin_y", U8, "Added to every entry's half height."),
    ),
)

BOX = Record(
    "box",
    "A box centred on its entry's position.",
    (
        Field("half_width", U8, ""),
        Field("half_height", U8, ""),
        Field("groups", U8, "A bit for each group that it is in. With none it is never found."),
    ),
)

COMMANDS = (
    Constant("MATH_MULTIPLY", 0, "PRODUCT = A * B, unsigned."),
    Constant("MATH_MULTIPLY_SIGNED", 1, "PRODUCT = A * B."),
    Constant("MATH_DIVIDE", 2, "QUOTIENT and REMAINDER of PRODUCT / DIVISOR, unsigned."),
    Constant("MATH_DIVIDE_SIGNED", 3, "QUOTIENT and REMAINDER of PRODUCT / DIVISOR."),
    Constant("MATH_SQUARE_ROOT", 4, "ROOT of PRODUCT, unsigned."),
    Constant("MATH_FROM_POLAR", 5, "X and Y from ANGLE and LENGTH."),
    Constant("MATH_TO_POLAR", 6, "ANGLE and DISTANCE from X and Y."),
    Constant("MATH_ROTATE", 7, "Turn X and Y by ANGLE."),
    Constant("MATH_AIM", 8, "ANGLE and DISTANCE from (X, Y) to the target; then FROM_POLAR."),
    Constant("MATH_SET_LAYER", 9, "Show LAYER's pivot at (X, Y), scaled and turned by ANGLE."),
    Constant("MATH_SET_BLITTER", 10, "The same for the blitter's source, ready for BLIT_ROTATED."),
    Constant("MATH_FIND_BOX", 11, "The first entry of LIST that overlaps the box."),
    Constant("MATH_FIND_NEXT", 12, "The first after entry INDEX."),
    Constant("MATH_MAP_POINT", 13, "What LAYER holds at its own point (X, Y)."),
    Constant("MATH_SCREEN_POINT", 14, "What LAYER shows at the screen's point (X, Y)."),
    Constant("MATH_SCAN_MAP", 15, "The first cell with ATTRIBUTE_MASK in a rectangle of LAYER."),
    Constant("MATH_OF_SUBJECT", 0x40, "Add to a command: first load X, Y and the box of SUBJECT."),
    Constant("MATH_FINE", 0x80, "Add to a command: the angle has a fraction."),
)

DEVICE = Device(
    "math",
    blocks=(RegisterBlock(MATH, 0xA240),),
    records=(BOX_LIST, BOX),
    ports=(Port("PORT_MATH", 0x20, "Run a math command.", COMMANDS),),
    constants=(
        Constant("MAX_BOXES", 4096, "Entries in a box list."),
        Constant("MAX_SCAN_CELLS", 256, "Cells that a scan covers, across and down."),
    ),
)
