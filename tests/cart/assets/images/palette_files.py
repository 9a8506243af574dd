"""One palette, in each kind of file."""

COLOURS = bytes([255, 0, 0, 0, 128, 0, 1, 2, 3])
GPL = "GIMP Palette\nName: A\nColumns: 0\n#\n# c\n255   0   0\tRed\n  0 128 0\n\n1 2 3 Index 2\n"
FILES = {
    "GIMP's": ("a.gpl", GPL),
    "GIMP's, saved on Windows": ("a.GPL", "\ufeff" + GPL.replace("\n", " \r\n")),
    "GIMP's, with alpha": (
        "a.gpl",
        "GIMP Palette\nChannels: RGBA\n255 0 0 255 a\n0 128 0 255 b\n1 2 3 255 c",
    ),
    "hexadecimal": ("a.hex", "ff0000\r\n008000\r\n010203\r\n"),
    "hexadecimal, typed by hand": ("a.hex", "; mine\n#FF0000\n\n #008000 \n010203ff"),
    "JASC's": ("a.pal", "JASC-PAL\r\n0100\r\n3\r\n255 0 0\r\n0 128 0 255\r\n1 2 3\r\n"),
    "RIFF": ("a.pal", b"RIFF\x1c\0\0\0PAL data\x10\0\0\0\0\3\3\0\xff\0\0\0\0\x80\0\0\1\2\3\0"),
    "raw": ("a.pal", COLOURS),
    "raw, padded to 256 colours": ("a.pal", COLOURS.ljust(768, b"\0")),
}
