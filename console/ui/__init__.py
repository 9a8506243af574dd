"""The window: player, shelf and debugger."""
