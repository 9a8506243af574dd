"""One cart being played, with no window: its history, saves, rebuilds and outputs."""
