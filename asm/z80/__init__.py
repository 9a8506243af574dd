"""The instruction table, and what is read straight from it: the decoder and the disassembler."""
