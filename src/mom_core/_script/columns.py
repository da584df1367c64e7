"""What the name of a column or a key says about the text under it. Tables and data files share this."""

import re
from functools import lru_cache

from mom_core._model.language import Language
from mom_core._script.passages import bare_title

QUESTION, NOTE, FORBIDDEN, SPEAKER, TEXT, TIME = (
    "question",
    "note",
    "example",
    "speaker",
    "text",
    "time",
)


@lru_cache(maxsize=1024)
def kind_of(name: str, words: Language) -> str | None:
    if len(name) > 60:
        return None
    plain = " ".join(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))
    for kind, form in ((SPEAKER, words.speaker_column), (TEXT, words.text_column), (TIME, words.time_column)):
        if form.fullmatch(plain):
            return kind
    if words.avoid_headings.fullmatch(bare_title(name, words)) or words.bad_mark.search(name):
        return FORBIDDEN
    note, question = words.note_column.search(plain), words.question_column.search(plain)
    if question and words.example_column.search(plain):
        return FORBIDDEN
    if question and words.number_column.search(name):
        return NOTE
    # In "participant questions" and "questions and notes", the other word does not make it a note.
    if question and (not note or words.question_and_note_column.search(plain)):
        return QUESTION
    return NOTE if note else None


def is_topic(name: str, text: str, words: Language, *, listed: bool = False) -> bool:
    """A name such as "Goals" usually names notes, but it may name the questions about the interviewee's goals."""
    return bool((words.topic_key if listed else words.topic_column).fullmatch(name.strip())) and words.asks_you(text)
