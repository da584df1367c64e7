"""What a whole guide lacks."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from mom_core import Check, Document, Finding, PhraseSearch, Question

_FEWEST_QUESTIONS = 5
# A guide with at least this many tasks on a screen, and this share of them, is a usability test.
_TASK = "on-screen"
_FEWEST_TASKS = 3
_SHARE_OF_TASKS = 0.12
_NEEDED_TOPICS = frozenset({"past", "tried", "cost", "next-step"})
_TOPICS_OF_THEIR_LIFE = frozenset({"past", "tried", "cost", "today"})


class _Survey(NamedTuple):
    missing_topics: frozenset[str] = frozenset()
    early_pitch: Question | None = None
    """A pitch that comes before any question about their life."""


# Five checks ask about one guide, and it is gone through only for the first.
_surveys: WeakKeyDictionary[Document, _Survey] = WeakKeyDictionary()


@cache
def _search() -> PhraseSearch:
    return PhraseSearch.from_toml(Path(__file__).with_name("topics.toml"))


def _survey_of(guide: Document) -> _Survey:
    if guide not in _surveys:
        _surveys[guide] = _survey(guide.script.questions)
    return _surveys[guide]


def _survey(questions: Sequence[Question]) -> _Survey:
    """A short guide or a usability test gets no advice."""
    if len(questions) < _FEWEST_QUESTIONS:
        return _Survey()
    early_pitch = _early_pitch(questions)
    missing = _NEEDED_TOPICS
    tasks = 0
    for question in questions:
        topics = _search().topics_in(question.text, missing | {_TASK})
        missing -= topics
        if _TASK in topics:
            tasks += 1
        if not missing and not early_pitch:
            break  # There is nothing to advise, whatever the other questions are.
    is_usability_test = tasks >= max(_FEWEST_TASKS, _SHARE_OF_TASKS * len(questions))
    return _Survey() if is_usability_test else _Survey(missing, early_pitch)


def _early_pitch(questions: Sequence[Question]) -> Question | None:
    for question in questions:
        topics = _search().topics_in(question.text, {"pitch", *_TOPICS_OF_THEIR_LIFE})
        if topics:
            return question if "pitch" in topics else None
    return None


def _lacks(topic: str, guide: Document) -> Iterator[Finding]:
    if topic in _survey_of(guide).missing_topics:
        yield Finding()


def _pitches_first(guide: Document) -> Iterator[Finding]:
    if pitch := _survey_of(guide).early_pitch:
        yield Finding(pitch)


_advice = partial(Check, category="guide", severity="advice", kinds=["guide"])
CHECKS = [
    _advice(
        "guide-no-past-event",
        partial(_lacks, "past"),
        explanation="No question was found about a specific past event, "
        "which is where the evidence is.",
        suggestion="Tell me about the last time this came up.",
    ),
    _advice(
        "guide-no-attempts",
        partial(_lacks, "tried"),
        explanation="No question was found about what they have tried. "
        "Who has not looked for a fix will not buy one.",
        suggestion="What have you already tried?",
    ),
    _advice(
        "guide-no-cost",
        partial(_lacks, "cost"),
        explanation="No question was found about what it costs them, "
        "so you cannot tell a nuisance from a need.",
        suggestion="What did that cost you, in time or money?",
    ),
    _advice(
        "guide-no-next-step",
        partial(_lacks, "next-step"),
        explanation="No ask was found for a next step or an introduction, "
        "which is what tests their interest.",
        suggestion="Who else should I talk to?",
    ),
    _advice(
        "guide-pitches-first",
        _pitches_first,
        explanation="The idea comes before any question about their life, "
        "so every later answer will be polite.",
        suggestion="How do you handle this today?",
    ),
]
