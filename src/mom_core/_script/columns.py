"""What the name of a column or a key says about the text under it. Tables and data files share this."""

import re
from functools import lru_cache

from mom_core._script.wording import AVOID_TITLE, BAD_MARKS, asks_you, bare_title

QUESTION, NOTE, FORBIDDEN, SPEAKER, TEXT, TIME = (
    "question",
    "note",
    "example",
    "speaker",
    "text",
    "time",
)

_NOTE = re.compile(
    r"\b(?:notes?|comments?|remarks?|rationale|reasons?|why|purpose|goals?|objectives?|aims?|descriptions?|desc"
    r"|summary|hints?"
    r"|help|tips?|guidance|hypothes[ie]s|assumptions?|answers?|responses?|repl(?:y|ies)|quotes?|insights?|findings?"
    r"|observations?"
    r"|listen\w*|look(?:ing)? for|learn|research questions?|explanation|options?|choices?|ids?|type|category|tags?"
    r"|number|status"
    r"|error|warning|debug|info|exception|compile|execute|regex|success criteria"
    r"|placeholder|words|participant|interviewee|respondent)\b"
    r"|^(?:[pr]|patterns?|thinking|reasoning)$"
)
_QUESTION = re.compile(r"\b(?:questions?|qs?|probes?|prompts?|follow ?ups?|ask|say|script|wording)\b")
_EXAMPLE = re.compile(r"\b(?:avoid|never|dont|don t|do not|not to|bad|banned|forbidden|anti ?patterns?)\b")
_WHOLE = {
    SPEAKER: re.compile(r"speaker(?: name| id| label)?|role|from|author|sender|who|name|person"),
    TEXT: re.compile(
        r"text|content|message|dialog(?:ue)?|utterance|transcript|speech|value|parts|line|body|sentence|said"
    ),
    TIME: re.compile(r"time ?(?:stamp|code)?|start(?: time)?"),
}


@lru_cache(maxsize=1024)
def kind_of(name: str) -> str | None:
    if len(name) > 60:
        return None
    words = " ".join(re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))
    for kind, pattern in _WHOLE.items():
        if pattern.fullmatch(words):
            return kind
    if AVOID_TITLE.re.fullmatch(bare_title(name)) or any(mark in name for mark in BAD_MARKS):
        return FORBIDDEN
    note, question = _NOTE.search(words), _QUESTION.search(words)
    if question and _EXAMPLE.search(words):
        return FORBIDDEN
    if question and re.search(r"#|\bno\b", name.lower()):
        return NOTE
    # In "participant questions" and "questions and notes", the other word does not make it a note.
    if question and (not note or (words.endswith("questions") and note[0] != "research questions") or " and " in words):
        return QUESTION
    return NOTE if note else None


def is_topic(name: str, text: str, *, listed: bool = False) -> bool:
    """A name such as "Goals" usually names notes, but it may name the questions about the interviewee's goals."""
    names = r"goals|objectives|why|reasons" + r"|status|category|type|help|purpose|summary|assumptions" * listed
    return bool(re.fullmatch(names, name.strip().lower())) and asks_you(text)
