"""The listing and the symbol file, written from a program's debug info."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from asm.debuginfo import Frame, Span, total_t_states
from asm.link.program import Program

_SHOWN_BYTES = 6


def listing(program: Program) -> str:
    """Every line with its bus address, bytes and T-states. Under a macro call come its lines."""
    debug = program.debug
    lines = []
    for file, text in debug.sources.items():
        lines.append(f"; {file}")
        for number, source in enumerate(text.removesuffix("\n").split("\n"), 1):
            spans = [
                s for s in debug.spans(file, number) if debug.chain(s)[-1][:2] == (file, number)
            ]
            lines.append(_row(program, f"{number:5}", spans, source))
            lines += _expansion(program, spans)
        lines.append("")
    return "\n".join(lines)


def _expansion(program: Program, spans: Sequence[Span]) -> Iterator[str]:
    debug = program.debug
    for _, same_line in groupby(spans, key=lambda span: span.frame):
        group = list(same_line)
        chain: tuple[Frame, ...] = debug.chain(group[0])
        if len(chain) > 1:
            source = debug.source_line(chain[0].file, chain[0].line)
            yield _row(program, ">" * min(len(chain) - 1, 5), group, source)


def _row(program: Program, margin: str, spans: Sequence[Span], source: str) -> str:
    address = data = cycles = ""
    if spans:
        address = f"{spans[0].bus_address:06X}"
        starts = [(span.bus_address - program.origin, span.size) for span in spans[:_SHOWN_BYTES]]
        shown = b"".join(program.image[max(at, 0) : max(at + size, 0)] for at, size in starts)
        more = shown and sum(span.size for span in spans) > _SHOWN_BYTES
        data = shown[:_SHOWN_BYTES].hex(" ").upper() + ".." * bool(more)
        plain, taken = total_t_states((span.t_states, span.t_states_taken) for span in spans)
        cycles = f"{plain}/{taken}" if taken != plain else str(plain or "")
    return f"{margin:>5} {address:6} {data:19} {cycles:>7}  {source}".rstrip()


def symbol_file(program: Program) -> str:
    """`name: EQU value` lines, as sjasmplus writes them, which another source can include."""
    symbols = sorted(program.debug.symbols.items())
    return "".join(f"{name}: EQU 0x{value & 0xFFFFFFFF:08X}\n" for name, value in symbols)
