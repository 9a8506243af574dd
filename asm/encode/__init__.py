"""From an instruction and its operands to bytes."""
