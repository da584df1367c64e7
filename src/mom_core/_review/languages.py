"""Which languages a call is in, and what that leaves unchecked."""

from collections.abc import Iterator, Sequence

import attrs

from mom_core._model.foreign import only_english, sample_of, unsupported_language
from mom_core._model.language import Language
from mom_core._model.listening import Listener
from mom_core._model.script import Turn


@attrs.frozen
class Languages:
    of_questions: str | None = None
    """Its name, if it is neither English nor one that a pack is for. So is the next."""
    of_answers: str | None = None
    is_english: bool = True

    @property
    def refusal(self) -> str | None:
        """Why the phrases and the model can make nothing of the call."""
        return only_english(self.of_questions) if self.of_questions else None

    def doubts(self, listener: Listener) -> Iterator[str]:
        if self.of_questions:
            yield f"the questions were not linted: they look like {self.of_questions}"
        if self.of_answers and not listener.any_language:
            yield f"the answers look like {self.of_answers}, and mom understands only English"


def languages_of(turns: Sequence[Turn], language: Language) -> Languages:
    questions = sample_of([turn.text for turn in turns if turn.role == "interviewer"])
    answers = sample_of([turn.text for turn in turns if turn.role != "interviewer"])
    return Languages(
        of_questions=unsupported_language(questions, language.codes),
        of_answers=unsupported_language(answers, language.codes),
        is_english=not unsupported_language(answers, ()),
    )
