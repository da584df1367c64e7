"""Edits JSON and JSON Lines."""

import json
from collections.abc import Sequence

from mom_core._editing.data import Data, Node
from mom_core._editing.text_file import Splice
from mom_core._model.script import Question
from mom_core._model.text import Span
from mom_core._readers.json_tree import TOKEN


class Json(Data):
    def __init__(self, text: str, staying: Sequence[Question]) -> None:
        super().__init__(text, staying, _values_in(text))

    def spelled(self, words: str, at: int) -> str:
        return json.dumps(words, ensure_ascii=self.text.isascii())[1:-1]

    def gaps(self, pieces: Sequence[Span]) -> list[str]:
        return [gap.replace("\\n", " ") for gap in super().gaps(pieces)]

    def keep(self, question: Span, directive: str) -> list[Splice]:
        """JSON has no comments. So a record gets one more key, if it has no other question."""
        string = self.string_at(question[0])
        record = string.parent
        if record and string.key is not None and self.questions_in(record.start, record.end) == 1:
            return [Splice(string.end, string.end, f', "mom": "{self.spelled(directive, 0)}"')]
        return super().keep(question, directive)


def _values_in(text: str) -> list[Node]:
    """The top-level values of text that is known to be valid."""
    roots: list[Node] = []
    parent: Node | None = None
    key: tuple[str, int] | None = None
    for token in TOKEN.finditer(text):
        written = token[0]
        if parent and written in ("]", "}"):
            parent.end = token.end()
            parent = parent.parent
        elif parent and parent.style == "{" and key is None:
            key = (json.loads(written), token.start())
        else:
            name, entry_start = key or (None, token.start())
            node = Node(token.start(), token.end(), entry_start, name, parent, written[0])
            (parent.children if parent else roots).append(node)
            key = None
            if written in ("[", "{"):
                parent = node
    return roots
