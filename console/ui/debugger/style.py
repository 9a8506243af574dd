"""The debugger's fonts and colours."""

from imgui_bundle import ImVec2, ImVec4, imgui

from console.ui.host import theme

FONT_POINTS = 14  # characters are then a whole seven points wide


def packed(colour: theme.Colour, alpha: int = 255) -> int:
    """As ImGui's draw lists take it."""
    return colour[0] | colour[1] << 8 | colour[2] << 16 | alpha << 24


TEXT, GOLD, RED = map(packed, (theme.TEXT, theme.GOLD, theme.RED))
GREEN, BLUE, CYAN, VIOLET = map(packed, (theme.GREEN, theme.BLUE, theme.CYAN, theme.VIOLET))
NIGHT, RAISED = packed(theme.NIGHT), packed(theme.RAISED)
# Text this small needs more contrast than the player's: against a panel, 8 to 1 and 5 to 1.
DIM, FAINT = packed((174, 181, 205)), packed((134, 141, 170))
CURRENT = packed(theme.GOLD, 48)  # behind the line that runs next
CHOSEN = packed(theme.BLUE, 40)

_HOVERED = packed((62, 68, 98))
_COLOURS = {
    TEXT: "text",
    DIM: "text_disabled",
    NIGHT: "title_bg title_bg_active title_bg_collapsed menu_bar_bg tab tab_dimmed separator "
    "docking_empty_bg",
    packed(theme.PANEL): "window_bg tab_selected tab_dimmed_selected table_header_bg",
    packed((34, 37, 54)): "popup_bg table_border_light",
    RAISED: "border frame_bg button scrollbar_grab table_border_strong checkbox_selected_bg",
    _HOVERED: "frame_bg_hovered frame_bg_active button_hovered tab_hovered scrollbar_grab_hovered",
    FAINT: "button_active scrollbar_grab_active",
    GOLD: "check_mark tab_selected_overline separator_active",
    packed(theme.GOLD, 120): "slider_grab slider_grab_active",
    CHOSEN: "header header_hovered",
    packed(theme.BLUE, 80): "header_active text_selected_bg docking_preview separator_hovered",
    BLUE: "text_link",
    packed(theme.TEXT, 6): "table_row_bg_alt",
    0: "scrollbar_bg tab_dimmed_selected_overline",
}


def vector(colour: int) -> ImVec4:
    return imgui.color_convert_u32_to_float4(colour)


def apply() -> None:
    """One monospaced font with icons merged in, so that a column is a count of characters."""
    io = imgui.get_io()
    io.set_ini_filename("")
    io.config_flags |= imgui.ConfigFlags_.docking_enable
    io.config_windows_move_from_title_bar_only = True
    io.config_input_text_cursor_blink = False  # which would need redraws
    fonts = io.fonts
    fonts.add_font_from_file_ttf(str(theme.font_path("mono")), FONT_POINTS)
    icons = imgui.ImFontConfig()
    icons.merge_mode = True
    fonts.add_font_from_file_ttf(str(theme.font_path("icons")), FONT_POINTS - 2, icons)

    style = imgui.get_style()
    style.font_size_base = FONT_POINTS
    style.window_padding = ImVec2(7, 5)
    style.frame_padding = ImVec2(5, 3)
    style.item_spacing = ImVec2(6, 4)
    style.item_inner_spacing = ImVec2(3, 3)
    style.cell_padding = ImVec2(4, 1.5)
    style.frame_rounding = style.tab_rounding = style.popup_rounding = style.grab_rounding = 3
    style.window_border_size = style.tab_bar_border_size = 0
    style.docking_separator_size = 3
    style.scrollbar_size = 11
    style.indent_spacing = 12
    style.window_menu_button_position = imgui.Dir.none
    for colour, names in _COLOURS.items():
        for name in names.split():
            style.set_color_(getattr(imgui.Col_, name), vector(colour))
