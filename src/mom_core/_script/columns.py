"""Whether a column or a key holds questions. What it holds outranks what it is called. Tables and data share this."""

import re
from collections.abc import Sequence
from functools import lru_cache

from mom_core._model.language import Language
from mom_core._script.passages import bare_title

QUESTION, NOTE, MIXED, FORBIDDEN, SPEAKER, TEXT, TIME = (
    "question",
    "note",
    "mixed",
    "example",
    "speaker",
    "text",
    "time",
)

# Content scores up to 2, or 0.9 on a single cell: enough to outweigh any name but a plain "Notes".
_AGAINST = {NOTE: 1.0, MIXED: 0.2}
_MANY, _ONE = 2.0, 0.9
_LONGEST_NAME = 60


@lru_cache(maxsize=1024)
def kind_of(name: str, words: Language) -> str | None:
    if len(name) > _LONGEST_NAME:
        return None
    plain = " ".join(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))
    for kind, form in (
        (SPEAKER, words.speaker_column),
        (TEXT, words.text_column),
        (TIME, words.time_column),
    ):
        if form.fullmatch(plain):
            return kind
    note, question = words.note_column.search(plain), words.question_column.search(plain)
    avoided = words.avoid_headings.fullmatch(bare_title(name, words)) or words.bad_mark.search(name)
    if (
        avoided or (question and words.example_column.search(plain))
    ) and not words.condition.search(plain):
        return FORBIDDEN
    if note:
        return (
            MIXED
            if question or words.topic_column.fullmatch(plain) or words.condition.search(plain)
            else NOTE
        )
    return QUESTION if question else None


def holds_questions(kind: str | None, texts: Sequence[str], words: Language) -> bool:
    """Whether questions are looked for under a name of this kind."""
    if kind not in _AGAINST:
        return kind != FORBIDDEN
    addressed = sum(words.asks(text) and bool(words.to_them.search(text)) for text in texts)
    return addressed / len(texts) * (_MANY if addressed > 1 else _ONE) > _AGAINST[kind]
