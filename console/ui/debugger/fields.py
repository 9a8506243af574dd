"""Shows any of the hardware's records as a table of fields, each of which can be edited."""

from imgui_bundle import imgui

from cart.hardware.schema import ADDRESS, COLOUR, Record
from console.board.memory import WRITABLE
from console.ui.debugger import records, style, widgets
from console.ui.debugger.context import PanelContext


def draw_fields(context: PanelContext, record: Record, address: int) -> None:
    """`address` is on the bus."""
    values = records.read_record(context.machine, record, address)
    if not imgui.begin_table(f"{record.name}{address}", 3, imgui.TableFlags_.row_bg):
        return
    fixed, column = imgui.TableColumnFlags_.width_fixed, widgets.column_width()
    imgui.table_setup_column("", fixed, max(len(field.name) for field in record.fields) * column)
    imgui.table_setup_column("", fixed, 9 * column)
    for offset, field in record.layout():
        value, place = values[field.name], address + offset
        imgui.table_next_row()
        widgets.cells((field.name, style.DIM))
        widgets.tip(field.doc)
        context.memory_menu(place, field.type.size)
        imgui.table_next_column()
        words = records.field_text(field, value)
        if place not in WRITABLE:
            widgets.text(words)
        elif typed := context.editor.value(("field", place), words, style.TEXT):
            context.store(place, field.type.size, typed, field.type.fraction_bits)
        imgui.table_next_column()
        if field.type == ADDRESS and value:
            context.address_link(value)
        elif field.type == COLOUR:
            widgets.swatch(value.to_bytes(3, "little"))
        elif field.bits:
            widgets.text(records.bits_text(field, value), style.CYAN, wrap=True)
    imgui.end_table()
