"""Puts a suggestion in the place of a question's faulty sentences."""

import re
from collections.abc import Sequence

from mom_core._model.language import sentence_spans
from mom_core._model.text import Span

_GOES_ON_FROM_IT = re.compile(r"(?:If (?:so|yes|no|not)|Or)\b|[a-z]")
_POINTS_BACK = re.compile(
    r"(?i)\b(?:why|explain|how (?:so|come)|it|that|them|they|those|these|ones?)\b"
)
_MOST_WORDS_IN_A_FOLLOW_UP = 5
_LABEL_AND_QUOTE = re.compile(r"""(?:[^:?.]{1,40}:\s+)*["“_]*""")
_CLOSING_QUOTE = re.compile(r"""["”_]*$""")


def reworded(question: str, faults: Sequence[Span], suggestion: str) -> str:
    """It takes the place of the first faulty sentence, and the others go."""
    sentences = sentence_spans(question)
    going = _going(question, sentences, faults)
    if not going:
        return suggestion
    first_fault = min(start for start, _ in faults)
    opening = _LABEL_AND_QUOTE.match(question, going[0][0], max(first_fault, going[0][0]))
    closing = _CLOSING_QUOTE.search(question, *going[-1])
    before = opening[0] if opening else ""
    # A quotation mark at the end may close a quotation that went with the old words.
    is_quoted = re.search('["“_]', question[: going[0][0]] + before)
    after = closing[0] if closing and is_quoted else ""
    parts = []
    for span in sentences:
        if span == going[0] and suggestion:
            parts.append(before + suggestion + after)
        elif span not in going:
            parts.append(question[slice(*span)])
    return " ".join(parts)


def _going(question: str, sentences: Sequence[Span], faults: Sequence[Span]) -> list[Span]:
    """The faulty sentences, and any such as "Why or why not?" that mean nothing without them."""
    going = []
    goes = False
    for start, end in sentences:
        leans_on_it = _is_a_follow_up(question[start:end])
        is_faulty = any(
            start < fault_end and fault_start < end for fault_start, fault_end in faults
        )
        goes = is_faulty or (goes and leans_on_it)
        if goes:
            going.append((start, end))
    return going


def _is_a_follow_up(sentence: str) -> bool:
    is_short = len(sentence.split()) <= _MOST_WORDS_IN_A_FOLLOW_UP
    points_back = is_short and bool(_POINTS_BACK.search(sentence))
    return points_back or bool(_GOES_ON_FROM_IT.match(sentence))
