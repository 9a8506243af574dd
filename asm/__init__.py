"""The Z80 instruction table, assembler and disassembler. Knows no console."""
