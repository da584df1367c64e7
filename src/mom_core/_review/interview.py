"""One interview as it was read: its turns, its sentences, and the verdict on each question."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

import attrs

from mom_core._base.errors import MomError
from mom_core._model.blocks import Address, place_of
from mom_core._model.document import Layout, Reading, Speech
from mom_core._model.language import Language
from mom_core._model.listening import Call
from mom_core._model.report import FileReport
from mom_core._model.results import LintResult
from mom_core._model.script import Turn, TurnRole
from mom_core._model.sentence import Sentence
from mom_core._review.ids import Ids
from mom_core._review.languages import Languages, languages_of
from mom_core._review.triage import NO_ANSWERS
from mom_core._script.unlabelled import ANSWERER, ASKER


@attrs.frozen(eq=False)
class Interview:
    path: str
    file: str
    """Its path inside its study."""
    layout: Layout
    why: str
    """Why the interviewers are who they are."""
    turns: tuple[Turn, ...]
    sentences: tuple[Sentence, ...]
    results: Mapping[int, LintResult]
    """By the index of each turn that was linted."""
    unread: tuple[str, ...]
    title: str | None = None
    part: int | None = None
    languages: Languages = attrs.field(factory=Languages)

    def as_call(self) -> Call:
        return Call(self.sentences, self.layout == "notes", is_english=self.languages.is_english)

    @property
    def interviewers(self) -> tuple[str, ...]:
        names = [turn.speaker for turn in self.turns if turn.role == "interviewer"]
        return tuple(dict.fromkeys(name for name in names if name))


def interviews_in(
    report: FileReport, reading: Reading, language: Language, file: str, *, parted: bool = True
) -> list[Interview]:
    """One for each session of a file, or one for them all if it is not `parted`."""
    transcript = report.script.transcript
    if not transcript:
        raise MomError(NO_ANSWERS)
    sessions: dict[Address, list[tuple[Turn, Speech]]] = {}
    for turn, speech in zip(transcript.turns, reading.speech, strict=True):
        sessions.setdefault(speech.session if parted else (), []).append((turn, speech))
    ids = Ids(file)
    interviews = []
    for part, (session, pairs) in enumerate(sessions.items(), 1):
        turns = tuple(turn for turn, _ in pairs)
        languages = languages_of(turns, language)
        sentences: list[Sentence] = []
        results = {}
        for index, (turn, speech) in enumerate(pairs):
            sentences += _sentences(turn, speech, index, language, ids)
            if speech.question is not None:
                result = report.results[speech.question]
                results[index] = (
                    LintResult(result.question, ()) if languages.of_questions else result
                )
        interview = Interview(
            path=report.path,
            file=file,
            layout=pairs[0][1].layout if parted else reading.layout,
            why=transcript.why,
            turns=turns,
            sentences=tuple(sentences),
            results=results,
            unread=reading.document.script.doubts,
            title=reading.titles.get(session),
            part=part if len(sessions) > 1 else None,
            languages=languages,
        )
        interviews.append(interview)
    return interviews


def _sentences(
    turn: Turn, speech: Speech, index: int, language: Language, ids: Ids
) -> Iterator[Sentence]:
    offsets = [offset for offset, _ in speech.starts]
    for start, end in language.sentences(turn.text):
        _, place_of_its_line = speech.starts[bisect(offsets, start) - 1]
        location = place_of(speech.text.slice(start, end), place_of_its_line)
        text = turn.text[start:end]
        yield Sentence(ids.next(text), text, turn.speaker, turn.role, location, index, (start, end))


def recast(
    interview: Interview, roles: Sequence[TurnRole], lint: Callable[[str], LintResult]
) -> Interview:
    """The interview with this role for each sentence. A turn is cut where the role changes."""
    if all(
        sentence.role == role for sentence, role in zip(interview.sentences, roles, strict=True)
    ):
        return interview
    names = _names_by_role(interview, roles)
    turns: list[Turn] = []
    sentences = []
    results = {}
    pairs = zip(interview.sentences, roles, strict=True)
    for (old_index, role), run in groupby(pairs, lambda pair: (pair[0].turn, pair[1])):
        piece = [sentence for sentence, _ in run]
        old = interview.turns[old_index]
        start = piece[0].span[0]
        text = old.text[start : piece[-1].span[1]]
        speaker = old.speaker
        if role != old.role and (speaker not in names[role] or interview.layout != "labels"):
            speaker = names[role][0]
        index = len(turns)
        turns.append(Turn(text, piece[0].location, speaker, role))
        for sentence in piece:
            span = (sentence.span[0] - start, sentence.span[1] - start)
            sentences.append(
                attrs.evolve(sentence, speaker=speaker, role=role, turn=index, span=span)
            )
        if (text, role) == (old.text, old.role) and old_index in interview.results:
            results[index] = interview.results[old_index]
        elif role == "interviewer":
            results[index] = lint(text)
    return attrs.evolve(interview, turns=tuple(turns), sentences=tuple(sentences), results=results)


def _names_by_role(interview: Interview, roles: Sequence[TurnRole]) -> dict[TurnRole, list[str]]:
    """The labels that mostly have each role, with the one that speaks most first."""
    names: dict[TurnRole, list[str]] = {"interviewer": [], "interviewee": [], "unknown": []}
    if interview.layout == "labels":
        speakers = [sentence.speaker for sentence in interview.sentences]
        placed = set()
        for (speaker, role), _ in Counter(zip(speakers, roles, strict=True)).most_common():
            if speaker and speaker not in placed:
                names[role].append(speaker)
                placed.add(speaker)
    names["interviewer"].append(ASKER)
    names["interviewee"].append(ANSWERER)
    return names
