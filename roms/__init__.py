"""The bundled carts and the Z80 library that they share."""
