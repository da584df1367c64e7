"""`pending_questions`: the form in which some coding agents list what they need to ask."""

import re

from mom_interview.plan import Option, Part, Question

_TELLTALE_KEYS = {"blocking", "why_ambiguous", "question_ko", "multiSelect"}


class PendingQuestion(Part, rename={"multiple": "multiSelect"}):
    id: str
    topic: str = ""
    question: str | None = None
    question_ko: str | None = None
    options: list[str | Option] | None = None
    multiple: bool = False
    why_ambiguous: str | None = None
    blocking: bool = False
    lens: str | None = None
    assumption_probe: str | bool | None = None

    def as_question(self) -> Question:
        text = {}
        if self.question:
            text["en"] = self.question
        if self.question_ko:
            text["ko"] = self.question_ko
        return Question(
            id=self.id,
            topic=self.topic,
            text=text,
            why=self._why(),
            options=self.options or [],
            multiple=self.multiple,
            blocking=self.blocking,
            lens=_as_plans_spell_it(self.lens or ""),
        )

    def _why(self) -> str:
        """`assumption_probe` is a sentence in some files, and only true or false in others."""
        sentences = [self.why_ambiguous]
        probe = self.assumption_probe
        if isinstance(probe, str) and probe not in ("true", "false"):
            sentences.append(probe)
        return " ".join(sentence for sentence in sentences if sentence)


def holds_pending_questions(data: object) -> bool:
    """Whether a file has the key `pending_questions`, or is just a list of such questions."""
    if isinstance(data, list):
        return any(_is_pending_question(item) for item in data)
    return isinstance(data, dict) and "pending_questions" in data


def _is_pending_question(item: object) -> bool:
    """A plan's question may have `blocking` too, but it also has `text`."""
    if not isinstance(item, dict) or "text" in item:
        return False
    return any(key in item for key in _TELLTALE_KEYS)


def _as_plans_spell_it(lens: str) -> str:
    """Turns "Devil's Advocate/inversion" into "devils-advocate/inversion"."""
    without_apostrophes = re.sub("['’]", "", lens.lower())
    return re.sub("[ _]", "-", without_apostrophes)
