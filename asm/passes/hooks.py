"""Where other assemblers' features join in. The core calls these, and imports no dialect."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from asm.passes.output import Block
from asm.syntax.errors import SourceError


class Spellings(NamedTuple):
    """Rewritings of the text."""

    prepare: Callable[[str], str]  # a file, before it is cut into statements
    is_variadic: Callable[[str, tuple[str, ...]], bool]  # by one statement and the parameters
    in_variadic: Callable[[str, Mapping[str, str]], str]  # a statement, given the arguments


class Dialect:
    """A dialect's state in one pass. It is made at the first use of one of its directives."""

    least_size = 0  # of the image

    def org(self, page: str, opened: Block | None) -> None:
        """After an ORG, with its second operand. Inside DISP it opens no block."""

    def disp(self, page: str) -> None:
        """After a DISP, with its second operand, and after an ENT."""

    def keeps_apart(self, first: Block, second: Block, address: int) -> bool:
        """Whether two blocks may both hold an address."""
        return False

    def asks_for_source_order(self, first: Block, second: Block) -> bool:
        """Whether the program itself writes two such blocks out one after the other."""
        return False

    def check_layout(self, fixed: list[Block]) -> None:
        """Once the ORG blocks of a flat binary are known to be in place."""

    def leaves_out(self, block: Block) -> bool:
        return False

    def unsettled(self) -> SourceError | None:
        """After the link: what calls for another pass."""
        return None
