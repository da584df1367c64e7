"""Whether a table's column, or a key in a data file, holds questions.

Its name is the first evidence, but what it holds can outweigh that.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from mom_core._model.language import Language
from mom_core._script.passages import bare_title

ColumnKind = Literal["question", "note", "mixed", "forbidden", "speaker", "text", "time"]
"""What a name says of the text under it.

A "mixed" name may stand over questions or over notes, as "Questions and notes" and "Goals" do. A
"forbidden" one stands over examples of what not to ask.
"""

_LONGEST_NAME = 60
_CAMEL_CASE_JOIN = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WORD = re.compile(r"[^\W\d_]+")

# The share of the texts that are questions to the interviewee is multiplied by one of these two
# weights, and must then exceed the weight of the name. So a single question can outweigh a mixed
# name, but never a plain "Notes".
_WEIGHT_OF_SEVERAL_QUESTIONS = 2.0
_WEIGHT_OF_ONE_QUESTION = 0.9
_WEIGHT_OF_NAME: dict[ColumnKind | None, float] = {"note": 1.0, "mixed": 0.2}


@lru_cache(maxsize=1024)
def kind_of(name: str, language: Language) -> ColumnKind | None:
    if len(name) > _LONGEST_NAME:
        return None
    plain = _plain_words(name)
    if language.speaker_column.fullmatch(plain):
        return "speaker"
    if language.text_column.fullmatch(plain):
        return "text"
    if language.time_column.fullmatch(plain):
        return "time"
    names_questions = bool(language.question_column.search(plain))
    # What is under "Don't ask if they are new" or "Notes if they say no" is sometimes asked.
    has_condition = bool(language.condition.search(plain))
    warns = (
        language.avoid_headings.fullmatch(bare_title(name, language))
        or language.bad_mark.search(name)
        or (names_questions and language.example_column.search(plain))
    )
    if warns and not has_condition:
        return "forbidden"
    if not language.note_column.search(plain):
        return "question" if names_questions else None
    if names_questions or has_condition or language.topic_column.fullmatch(plain):
        return "mixed"
    return "note"


def _plain_words(name: str) -> str:
    """Both "followUp2" and "FOLLOW_UP" give "follow up"."""
    spaced = _CAMEL_CASE_JOIN.sub(" ", name)
    return " ".join(_WORD.findall(spaced.lower()))


def holds_questions(kind: ColumnKind | None, texts: Sequence[str], language: Language) -> bool:
    """Whether to look for questions in these texts, which are under a name of this kind."""
    if kind not in _WEIGHT_OF_NAME:
        return kind != "forbidden"
    addressed = [text for text in texts if language.asks(text) and language.to_them.search(text)]
    weight = _WEIGHT_OF_SEVERAL_QUESTIONS if len(addressed) > 1 else _WEIGHT_OF_ONE_QUESTION
    return len(addressed) / len(texts) * weight > _WEIGHT_OF_NAME[kind]
