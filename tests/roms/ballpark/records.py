"""Reading and writing the game's records."""


def read(machine, place, offset=0, size=1):
    address = machine.symbols[place] + offset
    return int.from_bytes(machine.memory[address : address + size], "little")


def write(machine, place, number, offset=0, size=1):
    address = machine.symbols[place] + offset
    machine.memory[address : address + size] = (int(number) % 256**size).to_bytes(size, "little")


def column(machine, table, record, field, size=1, count=17):
    """One field of each record in a table."""
    stride, start = machine.symbols[record], machine.symbols[table] + machine.symbols[field]
    stored = machine.memory[start : start + stride * count]
    return [int.from_bytes(stored[n * stride :][:size], "little") for n in range(count)]
