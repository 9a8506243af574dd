"""Every register of every device, straight from the register table."""

from imgui_bundle import imgui

from cart.hardware import DEVICES
from console.ui.debugger import records, widgets
from console.ui.debugger.context import PanelContext
from console.ui.debugger.fields import draw_fields


class HardwarePanel:
    title = "Hardware"

    def draw(self, context: PanelContext) -> None:
        for block in (block for device in DEVICES for block in device.blocks):
            for name, address in block.instances():
                flags = imgui.TreeNodeFlags_.span_avail_width
                if name == "VIDEO":
                    flags |= imgui.TreeNodeFlags_.default_open
                opened = imgui.tree_node_ex(f"{name:16} ${address:04X}", flags)
                widgets.tip(block.record.doc)
                if opened:
                    draw_fields(context, block.record, records.register_address(name))
                    imgui.tree_pop()
