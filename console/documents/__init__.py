"""A project's files as the editors change them: undo, saving and recovery, with no window."""
