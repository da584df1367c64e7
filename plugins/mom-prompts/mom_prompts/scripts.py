"""Finds the words that a prompt gives an interviewer to say, and what is wrong with them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from mom_core import Block, Finding, Linter, LintViolation, preflight, sentence_spans
from mom_prompts.wording import Line, mentions_of

_QUOTATION = re.compile(r"""["“]([^"“”]+)["”]|(?<!\w)['‘]((?:[^'‘’]|['’]\w)+[?!.])['’](?!\w)""")
# A list's marker or a label, such as "Ask:" or "**Q1:**".
_LEAD_IN = re.compile(r"(?:[^.?!]*:\**[ ]+|[-*•][ ]+|\d+[.)][ ]+)*+")
_SAYS_YOU = re.compile(r"\byou", re.IGNORECASE)
_INTERVIEWEE_LABEL = re.compile(
    r"\W*(?:respondent|participant|interviewee|user|customer|candidate|caller|a)"
    r"(?: (?:says|response|answer))?\W{0,3}:",
    re.IGNORECASE,
)
# "Would you…" names a kind of question, mostly to warn of it.
_ONLY_AN_OPENING = re.compile(r"(?:\S+ ){0,2}\S+ ?(?:\.\.\.|…)\??|\[.*\]")
# A program offers to go on, to skip or to stop far more often than a person does.
_COURTESY = re.compile(
    r"would you (?:like (?:to|me|us)|mind|prefer to|be able to)\b", re.IGNORECASE
)
# A question that opens so is the same question again, or hangs on its answer.
_REWORDING = re.compile(
    r"(?:or|like|for (?:example|instance)|I mean|(?:and )?if (?:so|yes|not))\b", re.IGNORECASE
)
_FEWEST_WORDS_IN_A_FULL_QUESTION = 4
# In academic research, a hypothetical or an opinion may be the very thing that is studied.
_FAULTS_IN_ANY_INTERVIEW = ("leading", "pitch")
_STACKED = "The model will copy this, which asks several things at once. People answer only one."


@dataclass(frozen=True)
class Saying:
    """Words that the model is to say, or to imitate."""

    block: Block
    start: int
    text: str

    def span_of(self, span: Sequence[int]) -> tuple[int, int]:
        return self.start + span[0], self.start + span[1]


def sayings_in(line: Line) -> Iterator[Saying]:
    """Each quotation on the line, or failing that the line itself, after its label."""
    text = line.block.text
    if line.is_banned or _INTERVIEWEE_LABEL.match(text):
        return
    spans = [quotation.span(quotation.lastindex or 0) for quotation in _QUOTATION.finditer(text)]
    for start, end in spans or _unquoted_spans(text):
        if not _is_excused(line, start):
            yield Saying(line.block, start, text[start:end])


def _unquoted_spans(text: str) -> list[tuple[int, int]]:
    """Each sentence, after its label. Questions that follow one another stay together."""
    spans: list[tuple[int, int]] = []
    for start, end in sentence_spans(text):
        lead_in = _LEAD_IN.match(text, start, end)
        own_start = lead_in.end() if lead_in else start
        follows_a_question = bool(spans) and text[spans[-1][1] - 1] == "?"
        if follows_a_question and own_start == start and text[end - 1] == "?":
            spans[-1] = (spans[-1][0], end)
        elif own_start < end:
            spans.append((own_start, end))
    return spans


def _is_excused(line: Line, start: int) -> bool:
    """Whether the words are banned, or the person's own, as the latest cue before them shows."""
    if any(mention.span[0] < start for mention in mentions_of([line], "on-purpose")):
        return True
    cues = mentions_of([line], "negation", "counter-example", "their-words", "own-words")
    earlier = [cue for cue in cues if cue.span[1] <= start and not cue.is_quoted]
    if line.block.text[:start].count("❌") > line.block.text[:start].count("✅"):
        return True
    if not earlier:
        return False
    latest = max(earlier, key=lambda cue: (cue.span[1], cue.topic != "own-words"))
    return latest.topic != "own-words" or latest.is_negated


def praise_in(saying: Saying) -> Finding | None:
    for finding in preflight(saying.text, linter=_linter()).findings:
        if finding["rule"] == "praise-of-answer":
            return Finding(saying.block, saying.span_of(finding["span"]))
    return None


def flaw_in(saying: Saying, *, is_academic: bool) -> Finding | None:
    is_quoted = saying.block.text[: saying.start].endswith(('"', "“", "'", "‘"))
    # A bare question with no "you" in it is one that the model is to ask itself.
    is_put_to_them = is_quoted or _SAYS_YOU.search(saying.text)
    if not (is_put_to_them and ("?" in saying.text or is_quoted)):
        return None
    if _ONLY_AN_OPENING.fullmatch(saying.text):
        return None
    for violation in _linter().lint_question(saying.text).violations:
        if violation.category == "compound":
            applies = _asks_more_than(1, saying.text)
        else:
            is_in_scope = violation.category in _FAULTS_IN_ANY_INTERVIEW or not is_academic
            applies = violation.severity == "error" and is_in_scope
        if applies and not _COURTESY.match(saying.text, violation.span[0]):
            return _breach(saying, violation)
    if _is_stacked(saying.text):
        whole = saying.span_of((0, len(saying.text)))
        return Finding(saying.block, whole, explanation=_STACKED, suggestion="Ask one at a time.")
    return None


def _is_stacked(text: str) -> bool:
    """A short tail such as "Why?" is let through, and so is asking again after an explanation."""
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    for first, second in pairwise(sentences):
        if _is_full_question(first) and _is_full_question(second) and not _REWORDING.match(second):
            return True
    return _asks_more_than(2, text)


def _is_full_question(sentence: str) -> bool:
    return sentence.endswith("?") and len(sentence.split()) >= _FEWEST_WORDS_IN_A_FULL_QUESTION


def _asks_more_than(limit: int, text: str) -> bool:
    verdict = preflight(text, {"max_questions": limit}, linter=_linter())
    return any(finding["rule"] == "too-many-questions" for finding in verdict.findings)


def _breach(saying: Saying, violation: LintViolation) -> Finding:
    explanation = (
        f"The model will copy this question, which breaks {violation.rule}. {violation.explanation}"
    )
    return Finding(
        saying.block,
        saying.span_of(violation.span),
        explanation=explanation,
        suggestion=violation.suggestion,
    )


@cache
def _linter() -> Linter:
    return Linter(ignore=["llm-judge"])
