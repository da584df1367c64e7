"""The steps from blocks to a document and its script, in order."""

import re
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from typing import Protocol

from mom_core._base.errors import MomError
from mom_core._base.limits import QUESTION_CHARACTERS, too_long
from mom_core._model.blocks import Block
from mom_core._model.document import Document, Reading, Speech
from mom_core._model.foreign import unsupported
from mom_core._model.keeps import Keep
from mom_core._model.language import Language
from mom_core._model.options import Options
from mom_core._model.script import Question, Script, Skipped, Transcript, Turn
from mom_core._model.text import single_spaced
from mom_core._script import guide, layouts, lists, notes, sections, transcript
from mom_core._script.directives import Directives
from mom_core._script.passages import ASKED, Passage

_NOT_SPOKEN = {"comment": "a comment", "code": "code"}
_Step = Callable[[list[Passage], Language], Iterable[Passage]]


class Provenance(Protocol):
    """The file that the blocks came from, and what its reader had to say."""

    path: str
    data: bytes
    notices: list[str]
    unread: list[str]


def read_document(
    source: Provenance, blocks: list[Block], options: Options, words: Language
) -> Reading:
    directives, sieve = Directives(), _Sieve(words)
    blocks = directives.resolve(blocks)
    about = directives.about
    passages = (
        []
        if options.kind
        else [Passage.of(block, about.get(block, ()) if about else ()) for block in blocks]
    )
    if options.as_format == "lines":
        sieve.said = [each for each in passages if not each.skip]
    elif passages:
        sieve.sift(passages, options.interviewers)
        _check_language(sieve.said or sieve.skipped, words)
    _check_lengths([*sieve.said, *(sieve.talk.turns if sieve.talk else ())])
    guessed = [
        each
        for each in _in_order(sieve.skipped)
        if not each.sure and len(each.text) <= QUESTION_CHARACTERS
    ]
    questions, guesses = [*map(_question, sieve.said)], [*map(_question, guessed)]
    skipped = [
        Skipped(str(each.text), each.location, each.skip or "") for each in _in_order(sieve.skipped)
    ]
    told = (
        *source.notices,
        *transcript.notices(sieve.talk, sieve.layout, options.interviewers),
        *directives.notices,
    )
    script = Script(
        source.path,
        tuple(questions),
        tuple(skipped),
        sieve.talk,
        told,
        tuple(directives.problems),
        tuple(source.unread),
    )
    keeps = dict[Block | Question, Sequence[Keep]](about.items())
    pairs = zip([*questions, *guesses], [*sieve.said, *guessed], strict=True)
    keeps |= {question: each.keeps for question, each in pairs if each.keeps}
    kind = options.kind or (
        "transcript" if sieve.talk else "survey" if sieve.is_survey else "guide"
    )
    return Reading(
        Document(kind, blocks, script, source.data if options.kind else b""),
        directives.keeps,
        keeps,
        sieve.speech,
        sieve.layout,
        guesses,
    )


def _question(passage: Passage) -> Question:
    return Question(
        str(passage.text),
        passage.location,
        passage.speaker and str(passage.speaker),
        passage.text.origin,
    )


class _Sieve:
    """Takes passages through the steps. None is dropped: what a step marks as skipped is set aside with its reason."""

    def __init__(self, words: Language) -> None:
        self._words = words
        self.said: list[Passage] = []
        self.skipped: list[Passage] = []
        self.talk: Transcript | None = None
        self.speech: list[Speech] = []
        self.layout = "guide"
        self.is_survey = False

    def _left(self, passages: Iterable[Passage]) -> list[Passage]:
        left = []
        for each in passages:
            if why := each.skip or _NOT_SPOKEN.get(each.role):
                self.skipped.append(each if each.skip else each._replace(skip=why))
            else:
                left.append(each)
        return left

    def _after(self, step: _Step, passages: list[Passage]) -> list[Passage]:
        return self._left(step(passages, self._words))

    def sift(self, passages: list[Passage], interviewers: Sequence[str]) -> None:
        words, passages = self._words, self._left(passages)
        _check_lengths(each for each in passages if not each.address)
        for role, module in (("cell", "tables"), ("value", "values")):
            if any(each.role == role for each in passages):
                passages = self._after(
                    import_module(f"mom_core._script.{module}").resolve, passages
                )
        self.is_survey = any(each.role == "field" for each in passages)
        passages = [
            each._replace(role=ASKED) if each.role == "field" else each for each in passages
        ]
        self.layout, passages = layouts.best(self._after(lists.resolve, passages), words)
        passages = list(sections.resolve(self._left(passages), words))
        speech = self._left(each for each in passages if each.role == "speech")
        written = list(notes.resolve([each for each in passages if each.role != "speech"], words))
        said = self._left(guide.resolve(written, words, beside_speech=bool(speech)))
        self.said = [each._replace(text=single_spaced(each.text), speaker=None) for each in said]
        if speech:
            self._add_transcript(speech, interviewers)

    def _add_transcript(self, speech: list[Passage], interviewers: Sequence[str]) -> None:
        self.talk, self.speech, parts = transcript.read(
            speech, self.layout, interviewers, self._words
        )
        self.said = _in_order([*self.said, *self._left(parts)]) if self.said else self._left(parts)
        for index, each in enumerate(self.said):
            if each.role == "speech" and isinstance(turn := each.address[0], int):
                self.speech[turn] = self.speech[turn]._replace(question=index)


def _in_order(items: list[Passage]) -> list[Passage]:
    def position(item: Passage) -> tuple[str, int, int]:
        sheet, _, place = item.location.label.rpartition("!")
        return sheet, int(re.sub(r"\D", "", place) or 0), item.location.column or 0

    return sorted(items, key=position)


def _check_lengths(items: Iterable[Passage | Turn]) -> None:
    for item in items:
        if len(item.text) > QUESTION_CHARACTERS:
            raise too_long(f"the text at {item.location.label}")


def _check_language(texts: list[Passage], words: Language) -> None:
    """Judged on the questions, spread over the file. In a foreign guide there may be none, and then on all the rest."""
    sample = " ".join(each.text[:300] for each in texts[:: len(texts) // 40 + 1])
    if why := unsupported(sample, words.codes):
        raise MomError(f"{why}; --as lines checks it anyway")
