"""The steps from blocks to a document and its script, in order."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from mom_core._base.errors import MomError
from mom_core._base.limits import QUESTION_CHARACTERS, too_long
from mom_core._model.blocks import Address, Block
from mom_core._model.document import Document, Layout, Reading, Speech
from mom_core._model.foreign import sample_of, unsupported
from mom_core._model.keeps import Keep
from mom_core._model.language import Language
from mom_core._model.options import Options
from mom_core._model.script import Question, Script, Skipped, Transcript, Turn
from mom_core._model.text import single_spaced
from mom_core._script import guide, layouts, lists, notes, sections, transcript
from mom_core._script.directives import read_directives
from mom_core._script.layouts import Candidate
from mom_core._script.passages import ASKED, HEADING, Passage, passage_of

_WHY_NOT_SPOKEN = {"comment": "a comment", "code": "code"}
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


class Provenance(Protocol):
    """The file that the blocks came from, and what its reader had to say."""

    path: str
    data: bytes
    notices: list[str]
    unread: list[str]


def read_document(
    source: Provenance,
    blocks: list[Block],
    options: Options,
    language: Language,
    *,
    is_interview: bool = False,
) -> Reading:
    """With `is_interview`, a file that would pass for a guide is read as notes or as speech."""
    directives = read_directives(blocks)
    sieve = _Sieve(language, is_interview)
    # A document of a plugin's own kind, such as a prompt, is not searched for questions.
    if not options.kind:
        passages = _passages(directives.blocks, directives.keeps_by_block)
        if options.as_format == "lines":
            sieve.take_every_line(passages)
            if why := _why_foreign(sieve.said, language):
                source.unread.append(why)
        elif passages:
            sieve.sift(passages, options.interviewers)
    _check_lengths(sieve.said)
    if sieve.transcript:
        _check_lengths(sieve.transcript.turns)

    skipped = _in_order(sieve.skipped)
    guessed = [passage for passage in skipped if _is_worth_a_second_look(passage)]
    questions = [_question(passage) for passage in sieve.said]
    guesses = [_question(passage) for passage in guessed]

    keeps: dict[Block | Question, Sequence[Keep]] = {}
    if directives.keeps_by_block:
        keeps.update(directives.keeps_by_block.items())
        keeps.update(_keeps_by_question(questions, sieve.said).items())
        keeps.update(_keeps_by_question(guesses, guessed).items())

    about_speakers = transcript.notices(
        sieve.transcript, sieve.layout, options.interviewers, with_guesses=not is_interview
    )
    script = Script(
        path=source.path,
        questions=tuple(questions),
        skipped=tuple(_skipped(passage) for passage in skipped),
        transcript=sieve.transcript,
        notices=(*source.notices, *about_speakers, *directives.notices),
        problems=tuple(directives.problems),
        doubts=tuple(source.unread),
        unread=tuple(source.unread),
    )
    document = Document(
        kind=options.kind or sieve.kind,
        blocks=directives.blocks,
        script=script,
        data=source.data if options.kind else b"",
    )
    return Reading(
        document,
        directives=directives.keeps,
        keeps=keeps,
        speech=sieve.speech,
        layout=sieve.layout,
        guesses=guesses,
        titles=sieve.titles,
        unheard=[passage.text for passage in sieve.unheard],
        warnings=sieve.warnings,
    )


class _Sieve:
    """Takes passages through the steps, and sorts them into what is said and what is skipped.

    A step does not drop a passage. It sets `skip` to a reason, and the sieve sets it aside.
    """

    def __init__(self, language: Language, is_interview: bool) -> None:
        self._language = language
        self._is_interview = is_interview
        self._is_survey = False
        self.said: list[Passage] = []
        self.skipped: list[Passage] = []
        self.transcript: Transcript | None = None
        self.speech: list[Speech] = []
        self.layout: Layout = "guide"
        self.titles: dict[Address, str] = {}
        self.unheard: list[Passage] = []
        self.warnings: list[str] = []

    @property
    def kind(self) -> str:
        if self.transcript:
            return "transcript"
        return "survey" if self._is_survey else "guide"

    def take_every_line(self, passages: list[Passage]) -> None:
        self.said = [passage for passage in passages if not passage.skip]

    def sift(self, passages: list[Passage], interviewers: Sequence[str]) -> None:
        language = self._language
        passages = self._without_skipped(passages)
        # A cell or a value may be of any length, as long as it turns out not to be asked.
        _check_lengths([passage for passage in passages if not passage.address])

        skipped_by_reader = len(self.skipped)
        if self._is_interview:
            found = self._as_interviews(passages, interviewers)
        else:
            found = layouts.best(self._without_markup(passages), language)
        self.layout = found.layout
        passages = list(sections.resolve(self._without_skipped(found.passages), language))

        speech = [passage for passage in passages if passage.role == "speech"]
        written = [passage for passage in passages if passage.role != "speech"]
        speech = self._without_skipped(speech)
        if self._is_interview:
            self._note_the_unheard([*self.skipped[skipped_by_reader:], *written], speech)
        self._read_guide(written, beside_speech=bool(speech))
        if speech:
            self._read_transcript(speech, found, interviewers)
        if self._is_interview and self.transcript:
            # Some listeners know other languages, so the review decides what to do about one.
            return
        # In a guide in another language, nothing may have been recognised as a question.
        if why := _why_foreign(self.said or self.skipped, language):
            raise MomError(why)

    def _without_markup(self, passages: list[Passage]) -> list[Passage]:
        """Lines of text, with their tables, data and list markers read."""
        passages = self._read_cells_and_values(passages)
        return self._without_skipped(lists.resolve(passages, self._language))

    def _as_interviews(self, passages: list[Passage], interviewers: Sequence[str]) -> Candidate:
        # Only a review needs these.
        from mom_core._script import interviews, people, unheard

        language = self._language
        parted = people.by_table(passages, language)
        parted = parted or people.by_titles(self._without_markup(passages), language)
        self.titles = parted.titles
        in_parts = self._without_skipped(parted.passages)
        if parted.is_collated:
            return interviews.as_notes(in_parts, language)
        found = interviews.read(in_parts, interviewers, language)
        # Labels show who takes part, and a call often mentions other interviews.
        if parted.is_in_doubt and found.layout in ("notes", "turns"):
            self.warnings.append(unheard.MAY_HOLD_SEVERAL)
        return found

    def _note_the_unheard(self, not_speech: list[Passage], speech: list[Passage]) -> None:
        from mom_core._script import unheard

        self.unheard = unheard.statements(not_speech, self._language)
        if warning := unheard.warning(self.unheard, speech):
            self.warnings.append(warning)

    def _without_skipped(self, passages: Iterable[Passage]) -> list[Passage]:
        """Moves what is skipped to `self.skipped`, and returns the rest."""
        remaining = []
        for passage in passages:
            if passage.skip:
                self.skipped.append(passage)
            elif passage.role in _WHY_NOT_SPOKEN:
                self.skipped.append(passage._replace(skip=_WHY_NOT_SPOKEN[passage.role]))
            else:
                remaining.append(passage)
        return remaining

    def _with_words(self, passages: Iterable[Passage]) -> list[Passage]:
        """As `_without_skipped`, and bare punctuation is skipped too, since it asks nothing."""
        remaining = []
        for passage in self._without_skipped(passages):
            if _LETTER_OR_DIGIT.search(passage.text):
                remaining.append(passage)
            else:
                self.skipped.append(passage._replace(skip="no words"))
        return remaining

    def _read_cells_and_values(self, passages: list[Passage]) -> list[Passage]:
        """Most files have neither, so these steps are imported only when they are needed."""
        roles = {passage.role for passage in passages}
        if roles.isdisjoint(("cell", "value", "field")):
            return passages
        if "cell" in roles:
            from mom_core._script import tables

            cells = tables.resolve(passages, self._language, is_interview=self._is_interview)
            passages = self._without_skipped(cells)
        if "value" in roles:
            from mom_core._script import values

            passages = self._without_skipped(values.resolve(passages, self._language))
        self._is_survey = any(passage.role == "field" for passage in passages)
        return [
            passage._replace(role=ASKED) if passage.role == "field" else passage
            for passage in passages
        ]

    def _read_guide(self, written: list[Passage], *, beside_speech: bool) -> None:
        written = list(notes.resolve(written, self._language))
        judged = guide.resolve(written, self._language, beside_speech=beside_speech)
        self.said = [_tidied(passage) for passage in self._with_words(judged)]

    def _read_transcript(
        self, speech: list[Passage], found: Candidate, interviewers: Sequence[str]
    ) -> None:
        self.transcript, self.speech, parts = transcript.read(
            speech, found, interviewers, self._language
        )
        spoken = self._with_words(parts)
        if self.said:
            self.said = _in_order([*self.said, *spoken])
        else:
            self.said = spoken
        self._tie_turns_to_questions()

    def _tie_turns_to_questions(self) -> None:
        for question_index, passage in enumerate(self.said):
            if passage.role != "speech":
                continue
            turn_index = passage.address[0]
            if isinstance(turn_index, int):
                self.speech[turn_index] = self.speech[turn_index]._replace(question=question_index)


def _passages(blocks: list[Block], keeps_by_block: Mapping[Block, Sequence[Keep]]) -> list[Passage]:
    passages = []
    for index, block in enumerate(blocks):
        # Hashing a block is slow, and most files have no keeps to look up.
        keeps = keeps_by_block.get(block, ()) if keeps_by_block else ()
        passages.append(passage_of(block, index, keeps))
    return passages


def _tidied(passage: Passage) -> Passage:
    """A guide's question as it is reported: with single spaces, and with no speaker."""
    text = single_spaced(passage.text)
    if text is passage.text and passage.speaker is None:
        return passage
    return passage._replace(text=text, speaker=None)


def _is_worth_a_second_look(skipped: Passage) -> bool:
    """What was skipped on a guess is checked too, so that a wrong guess cannot hide an error."""
    return not skipped.sure and len(skipped.text) <= QUESTION_CHARACTERS


def _question(passage: Passage) -> Question:
    speaker = None if passage.speaker is None else str(passage.speaker)
    text = passage.text
    return Question(str(text), passage.location, speaker, text.origin, order=passage.block_index)


def _skipped(passage: Passage) -> Skipped:
    return Skipped(
        str(passage.text),
        passage.location,
        passage.skip or "",
        is_heading=passage.skip == HEADING,
        order=passage.block_index,
    )


def _keeps_by_question(
    questions: list[Question], passages: list[Passage]
) -> dict[Question, Sequence[Keep]]:
    pairs = zip(questions, passages, strict=True)
    return {question: passage.keeps for question, passage in pairs if passage.keeps}


def _in_order(passages: list[Passage]) -> list[Passage]:
    """In the order of the file: by line and column if it has lines, and else by block."""

    def position(passage: Passage) -> tuple[int, int, int]:
        location = passage.location
        return location.line or 0, location.column or 0, passage.block_index

    return sorted(passages, key=position)


def _check_lengths(items: Iterable[Passage | Turn]) -> None:
    for item in items:
        if len(item.text) > QUESTION_CHARACTERS:
            raise too_long(f"the text at {item.location.label}")


def _why_foreign(passages: list[Passage], language: Language) -> str | None:
    return unsupported(sample_of([passage.text for passage in passages]), language.codes)
