"""The hardware's records, read and written by the register table's names."""


class View:
    """A record on a bus, with an attribute for each field."""

    def __init__(self, bus, record, address):
        layout = {field.name: (address + at, field.type) for at, field in record.layout()}
        vars(self).update(_bus=bus, _layout=layout)

    def __getattr__(self, name):
        at, kind = self._layout[name]
        return kind.read(bytes(self._bus[at : at + kind.size]))

    def __setattr__(self, name, value):
        at, kind = self._layout[name]
        data = (int(value) % 256**kind.size).to_bytes(kind.size, "little")
        self._bus[at : at + kind.size] = list(data)

    def set(self, **fields):
        for name, value in fields.items():
            setattr(self, name, value)
        return self
