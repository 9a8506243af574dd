"""A game's save RAM on disk, kept so that nothing a player earned is ever lost."""
