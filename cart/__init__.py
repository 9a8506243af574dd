"""What a cart is: registers, memory map, file format, asset importers and the build."""
