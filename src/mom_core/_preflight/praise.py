"""Finds where a turn praises the answer that it follows. Thanks and "Got it" are no praise."""

import re
from collections.abc import Iterator

from mom_core._model.normalise import normalise_mapped
from mom_core._model.text import Span

RULE = "praise-of-answer"
EXPLANATION = "Praise teaches people which answers you want. Thank them, and no more."

_DEGREE = r"(?:(?:an?|such|so|really|very|truly|absolutely|super|just|incredibly) )*"
_GLOWING = (
    r"(?:great|fantastic|wonderful|excellent|brilliant|amazing|awesome|terrific|superb|fabulous"
    r"|incredible|impressive|insightful|fascinating|perfect|smart|clever|outstanding)"
)
# "That's helpful" only acknowledges, but "a helpful answer" grades it.
_APPROVING = rf"(?:{_GLOWING}|good|nice|valuable|thoughtful|helpful|lovely)"
_ANSWER = (
    r"(?:answer|response|point|insight|idea|example|observation|feedback|suggestion"
    r"|perspective|story|thought|thinking)s?"
)
_CLAUSE_START = r"""(?:^|(?<=[.!?,;:—–"-] )|(?<=["—–]))(?:(?:oh|wow|and) )?"""
_PRAISE = re.compile(
    "|".join(
        [
            rf"{_CLAUSE_START}(?:that|this)(?:'s| is| was| sounds(?: like)?) {_DEGREE}"
            rf"(?:{_APPROVING} {_ANSWER}|{_GLOWING}(?! question))\b",
            rf"{_CLAUSE_START}(?:what |those are |thanks? (?:you )?for (?:that |the )?)?{_DEGREE}"
            rf"{_APPROVING} {_ANSWER}(?= ?(?:[.!,;—–\"-]|$))",
            rf"{_CLAUSE_START}(?:I )?{_DEGREE}love (?:that|this|it|your|how you|the way you)\b",
            rf"{_CLAUSE_START}you(?:'re| are) {_DEGREE}right\b(?= ?[.!,;])",
            rf"{_CLAUSE_START}(?:well (?:said|put|done)|spot on)\b",
        ]
    ),
    re.IGNORECASE,
)


def praise_in(text: str) -> Iterator[Span]:
    plain_text = normalise_mapped(text)
    for match in _PRAISE.finditer(plain_text):
        if span := plain_text.origin.source_span(match.span()):
            yield span
