"""What a whole guide lacks."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from weakref import WeakKeyDictionary

from mom_core import Check, Document, Finding, Linter, Pack

_FEWEST_QUESTIONS = 5
_FEWEST_TASKS, _SHARE_OF_TASKS = 3, 0.12
_OF_THEIR_LIFE = {"past", "tried", "cost", "today"}
_known = WeakKeyDictionary[Document, list[set[str]]]()


@cache
def _linter() -> Linter:
    return Linter([Pack.from_toml(Path(__file__).with_name("topics.toml"))], ignore=["llm-judge"])


def _topics(guide: Document) -> list[set[str]]:
    if guide not in _known:
        _known[guide] = _read(guide)
    return _known[guide]


def _read(guide: Document) -> list[set[str]]:
    """What each question is about. None at all for a short guide or a usability test, which get no advice."""
    if len(questions := guide.script.questions) < _FEWEST_QUESTIONS:
        return []
    topics = [
        {each.rule for each in result.violations}
        for result in _linter().lint_script(e.text for e in questions)
    ]
    tasks = sum("task" in each for each in topics)
    return [] if tasks >= max(_FEWEST_TASKS, _SHARE_OF_TASKS * len(topics)) else topics


def _lacks(topic: str, guide: Document) -> Iterator[Finding]:
    if (topics := _topics(guide)) and not any(topic in each for each in topics):
        yield Finding()


def _pitches_first(guide: Document) -> Iterator[Finding]:
    for question, topics in zip(guide.script.questions, _topics(guide), strict=False):
        if "pitch" in topics:
            yield Finding(question)
        if "pitch" in topics or topics & _OF_THEIR_LIFE:
            return


_check = partial(Check, category="guide", severity="advice", kinds=["guide"])
CHECKS = [
    _check(
        "guide-no-past-event",
        partial(_lacks, "past"),
        explanation="No question was found about a specific past event, which is where the evidence is.",
        suggestion="Tell me about the last time this came up.",
    ),
    _check(
        "guide-no-attempts",
        partial(_lacks, "tried"),
        explanation="No question was found about what they have tried. Who has not looked for a fix will not buy one.",
        suggestion="What have you already tried?",
    ),
    _check(
        "guide-no-cost",
        partial(_lacks, "cost"),
        explanation="No question was found about what it costs them, so you cannot tell a nuisance from a need.",
        suggestion="What did that cost you, in time or money?",
    ),
    _check(
        "guide-no-next-step",
        partial(_lacks, "next-step"),
        explanation="No ask was found for a next step or an introduction, which is what tests their interest.",
        suggestion="Who else should I talk to?",
    ),
    _check(
        "guide-pitches-first",
        _pitches_first,
        explanation="The idea comes before any question about their life, so every later answer will be polite.",
        suggestion="How do you handle this today?",
    ),
]
