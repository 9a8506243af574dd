"""The instruction table, and the decoder that is built from it."""
