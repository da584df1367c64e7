"""Edits Python source, in which a question is in a string."""

import re
from collections.abc import Sequence

from mom_core._editing.edit import UnplacedError
from mom_core._editing.syntax import Syntax
from mom_core._editing.text_file import Splice
from mom_core._model.text import Span

_SPECIAL = re.compile(r"""["'\\]""")


class Python(Syntax):
    def replacement(self, pieces: Sequence[Span], new: str) -> list[Splice]:
        if any(gap.strip() for gap in self.gaps(pieces)):
            raise UnplacedError("it is put together from several strings")
        return super().replacement(pieces, new)

    def spelled(self, words: str, at: int) -> str:
        return _SPECIAL.sub(r"\\\g<0>", words)

    def keep(self, question: Span, directive: str) -> list[Splice]:
        end = self.line_end(question[1])
        return [Splice(end, end, f"  # mom: {directive}")]
