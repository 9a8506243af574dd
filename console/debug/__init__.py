"""The debugger's engine: history, breakpoints and questions about the past. It has no window."""

from console.debug.breakpoints import Breakpoint, Stop
from console.debug.debugger import Debugger
from console.debug.history.position import Position

__all__ = ["Breakpoint", "Debugger", "Position", "Stop"]
