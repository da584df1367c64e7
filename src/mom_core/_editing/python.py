"""Edits Python source, in which a question is in a string."""

import re
from collections.abc import Sequence

from mom_core._editing.edit import UnplacedError
from mom_core._editing.syntax import Syntax
from mom_core._editing.text_file import Splice
from mom_core._model.text import Span

_ITEM_OF_A_LIST = re.compile(r"""\s*(?:""|''),\s*""")
_SPECIAL = re.compile(r"""["'\\]""")


class Python(Syntax):
    def replacement(self, pieces: Sequence[Span], new: str) -> list[Splice]:
        if any(gap.strip() for gap in self.gaps(pieces)):
            raise UnplacedError("it is put together from several strings")
        if "{" in new or "}" in new:
            raise UnplacedError("in some strings, a brace would be taken for code")
        return super().replacement(pieces, new)

    def removal(self, question: Span) -> list[Splice]:
        start = self.line_start(question[0])
        end = self.line_end(question[1])
        if not _ITEM_OF_A_LIST.fullmatch(
            self.text[start : question[0]] + self.text[question[1] : end]
        ):
            raise UnplacedError("it is not on a line of its own in a list")
        return [self.with_its_lines(start, end)]

    def spelled(self, words: str, at: int) -> str:
        return _SPECIAL.sub(r"\\\g<0>", words)

    def keep(self, question: Span, directive: str) -> list[Splice]:
        end = self.line_end(question[1])
        return [Splice(end, end, f"  # mom: {directive}")]
