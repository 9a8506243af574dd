"""What debug info and revisions are later read from. The rest of a pass can be freed."""

from asm.passes.engine import Pass


class Remains:
    def __init__(self, state: Pass) -> None:
        self.output, self.symbols, self.evaluator = state.output, state.symbols, state.evaluator
        self.structs, self.sources_read = state.structs, state.sources_read
        self.guesses = state.assumptions.guesses
        self.sources = state.job.files.sources
        # A later build may rename a source.
        self.names = {source: source.name for source in self.sources.values()}
