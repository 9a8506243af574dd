"""Reading the game's tables of records."""


def column(machine, table, record, field, size=1, count=17):
    """One field of each record in a table."""
    stride, start = machine.symbols[record], machine.symbols[table] + machine.symbols[field]
    stored = machine.memory[start : start + stride * count]
    return [int.from_bytes(stored[n * stride :][:size], "little") for n in range(count)]
