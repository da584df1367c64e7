"""Reads a conversation that has no labels, in which each passage is one person's.

Its formatting may say whose: bold, italic or heading questions, or quoted answers. Otherwise the
questions are the interviewer's, and what follows them is the interviewee's.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mom_core._model.document import Layout
from mom_core._model.language import Language
from mom_core._script.passages import ASKED, Passage, is_blank
from mom_core._script.scoring import Cue, score
from mom_core._script.sections import looks_like_title
from mom_core._script.sounds import is_question, sounds_like_answer
from mom_core._script.speakers import UNKNOWN
from mom_core._script.styles import HAS_STYLE, Style, style_of_questions

ASKER = "Interviewer"
ANSWERER = "Interviewee"

_ASIDE = re.compile(r"\[[^\[\]]*\]")
_LINK = re.compile(r"https?://\S+")
_MOST_REPEATS_OF_AN_ANSWER = 2
"""An item that a file has more often than this is a choice to tick."""
_MOST_WORDS_IN_A_TITLE = 4


class Conversation(NamedTuple):
    layout: Layout
    passages: list[Passage]
    """What is somebody's turn has their name. The rest is as it was."""
    style: Style | None


class _Shares(NamedTuple):
    """Each is a share of the questions or of the answers."""

    listed_questions: float
    listed_answers: float
    in_first_person: float
    in_third_person: float


_CUES_OF_NOTES: list[Cue[_Shares]] = [
    Cue("most conversations are written down as they were said", -1, lambda _: True),
    Cue("the questions are a guide's list", 2, lambda shares: shares.listed_questions >= 0.6),
    Cue("the answers are bullets", 2, lambda shares: shares.listed_answers >= 0.5),
    Cue(
        "the answers speak of 'him' or 'her', more than of 'me'",
        2,
        lambda shares: shares.in_third_person > shares.in_first_person,
    ),
    Cue("hardly an answer says 'I'", 2, lambda shares: shares.in_first_person < 0.15),
]


def by_content(passages: list[Passage], language: Language) -> Conversation:
    asking = [is_question(passage.text, language) for passage in passages]
    style = style_of_questions(passages, asking)
    repeats = Counter(passage.text for passage in passages if passage.role == "item")
    speakers: list[str | None] = []
    latest = None
    for passage, asks in zip(passages, asking, strict=True):
        is_choice = not asks and repeats[passage.text] > _MOST_REPEATS_OF_AN_ANSWER
        if is_choice or is_no_speech(passage):
            speakers.append(None)
            continue
        if asks:
            latest = _who_asks(passage, latest, style, language)
        else:
            latest = _who_states(passage, latest, style, language)
        speakers.append(latest)
    is_notes = score(_shares(passages, speakers, language), _CUES_OF_NOTES) > 0
    spoken = list(as_speech(passages, speakers, language))
    return Conversation("notes" if is_notes else "turns", spoken, style)


def is_no_speech(passage: Passage) -> bool:
    text = passage.text
    return bool(passage.skip or is_blank(text) or _ASIDE.fullmatch(text) or _LINK.fullmatch(text))


def _who_asks(
    question: Passage, latest: str | None, style: Style | None, language: Language
) -> str:
    if style and HAS_STYLE[style](question):
        return ASKER
    if latest and style and question.role == "quote":
        return ANSWERER
    # Either of these may be an answer that ends by asking back.
    text = question.text
    if latest == ASKER and sounds_like_answer(text, language) and not language.opens_question(text):
        return UNKNOWN
    if latest and style and question.role == "paragraph":
        return UNKNOWN
    return ASKER


def _who_states(
    statement: Passage, latest: str | None, style: Style | None, language: Language
) -> str | None:
    """None for a title, a note, and whatever follows one of those before the next question."""
    text = statement.text
    if latest == ASKER and language.answer_label.match(text):
        return ANSWERER
    if not latest or language.note_label.match(text):
        return None
    has_style = bool(style and HAS_STYLE[style](statement))
    if has_style and latest != ASKER and _is_a_remark(statement, language):
        return ASKER
    is_set_apart = statement.role == "heading" or statement.bold or text.endswith(":")
    if is_set_apart and looks_like_title(statement, language):
        return None
    if style:
        return ASKER if has_style else ANSWERER
    return ASKER if latest == ANSWERER and language.murmur.fullmatch(text) else ANSWERER


def _is_a_remark(styled: Passage, language: Language) -> bool:
    """A heading or a bold line is most often a title, unless it sounds spoken."""
    text = styled.text
    if text.endswith(":") or language.section_name.match(text):
        return False
    if language.acknowledgement.match(text) or language.connective.match(text):
        return True
    return len(text.split()) > _MOST_WORDS_IN_A_TITLE and bool(language.says_you.search(text))


def _shares(
    passages: Sequence[Passage], speakers: Sequence[str | None], language: Language
) -> _Shares:
    pairs = list(zip(passages, speakers, strict=True))
    questions = [passage for passage, speaker in pairs if speaker == ASKER]
    answers = [passage for passage, speaker in pairs if speaker == ANSWERER]
    return _Shares(
        listed_questions=share([question.role in ("item", ASKED) for question in questions]),
        listed_answers=share([answer.role == "item" for answer in answers]),
        in_first_person=share([language.first_person.search(answer.text) for answer in answers]),
        in_third_person=share([language.third_person.search(answer.text) for answer in answers]),
    )


def share(outcomes: Sequence[object]) -> float:
    """The share of them that are true, or 0 if there are none."""
    return sum(map(bool, outcomes)) / len(outcomes) if outcomes else 0


def as_speech(
    passages: Sequence[Passage], speakers: Sequence[str | None], language: Language
) -> Iterator[Passage]:
    """A passage with a new address starts a new turn, even if the speaker is the same."""
    turn = 0
    is_finished = True
    for passage, speaker in zip(passages, speakers, strict=True):
        if not speaker:
            yield passage
            continue
        # Each question stays alone. So does a line with no stop, which would run into the next.
        if speaker == ASKER or not is_finished:
            turn += 1
        is_finished = language.is_finished(passage.text)
        yield passage._replace(role="speech", speaker=speaker, address=(turn,))


def with_answers_split_off(passages: list[Passage], language: Language) -> list[Passage]:
    """Parts each passage that opens with questions and goes on with something else."""
    parts = []
    for passage in passages:
        start = _start_of_answer(passage, language)
        if start:
            question = passage.saying(passage.text.slice(0, start).stripped())
            answer = passage.rest(start, role="paragraph", follows=False)
            parts += [question, answer]
        else:
            parts.append(passage)
    return parts


_QUESTION_MARK_AND_DASH = re.compile(r"\?\s+(?:[-–—:>→]+\s*)?(?=[\w\"“$£€])")


def _start_of_answer(passage: Passage, language: Language) -> int | None:
    text = passage.text
    if passage.skip or passage.role == "heading" or "? " not in text:
        return None
    # Whoever sets a whole passage in bold or italics means it as one person's.
    if passage.bold or passage.italic or not language.opens_question(text):
        return None
    for mark in _QUESTION_MARK_AND_DASH.finditer(text):
        rest = text[mark.end() :]
        next_sentence = rest[: language.sentences(rest)[0][1]]
        if not language.asks(next_sentence):
            is_a_prompt = language.note_label.match(rest) or language.spoken_label.match(rest)
            return None if is_a_prompt else mark.end()
    return None
