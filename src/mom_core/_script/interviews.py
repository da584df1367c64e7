"""Reads a file that is known to be an interview, where a search for a guide would find one.

`mom lint` must leave a guide alone, so it takes a file for a conversation only on strong evidence.
For a review, the only question is which kind of interview it is: speech, or notes.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from mom_core._model.blocks import Address
from mom_core._model.document import Layout
from mom_core._model.language import Language
from mom_core._script import interview_notes, layouts, running_speech, unheard, wrapping
from mom_core._script.labels import has_role
from mom_core._script.layouts import Candidate
from mom_core._script.passages import Passage
from mom_core._script.scoring import Cue, score
from mom_core._script.sounds import is_question
from mom_core._script.speakers import is_unknown
from mom_core._script.unlabelled import ASKER, share

_MOST_QUOTED_TURNS = 10
_FEWEST_WORDS_IN_NOTES = 30
_FEWEST_RESPONSES = 3
_SHARE_OF_RESPONSES = 0.04


class _Prose(NamedTuple):
    """Each number is a share of the file's passages or of its sentences."""

    structured: float
    asking: float
    first_person: float
    third_person: float
    to_you: float
    conversational: float
    has_typed_answers: bool
    """Its questions have answers, and they look like those that are typed into a guide."""
    is_back_and_forth: bool
    """It has such answers, but somebody keeps taking them up with "Okay." or "Got it."."""


_CUES_OF_SPEECH: list[Cue[_Prose]] = [
    Cue("most files with no speakers are notes", -2.5, lambda _: True),
    Cue("it has lists and headings", -3, lambda prose: prose.structured > 0.25),
    Cue("its answers look typed in", -5, lambda prose: prose.has_typed_answers),
    Cue("the asker responds to them", 7, lambda prose: prose.is_back_and_forth),
    Cue("somebody asks", 1, lambda prose: prose.asking > 0.05),
    Cue("somebody says 'you'", 1, lambda prose: prose.to_you > 0.05),
    Cue("somebody says 'I'", 1, lambda prose: prose.first_person > 0.05),
    Cue("it has 'okay', 'yeah' and 'um'", 1.5, lambda prose: prose.conversational > 0.1),
    Cue("it is about 'him' or 'her'", -2, lambda prose: prose.third_person > prose.first_person),
    Cue("it often speaks of somebody else", -1, lambda prose: prose.third_person > 0.1),
    Cue(
        "it has some lists, and nobody hesitates",
        -1,
        lambda prose: prose.structured > 0.1 and not prose.conversational,
    ),
    Cue("it is nearly all questions", -3, lambda prose: prose.asking > 0.7),
]


def read(passages: list[Passage], interviewers: Sequence[str], language: Language) -> Candidate:
    found = layouts.best(passages, language)
    if found.layout == "labels" and _only_quotes_a_few_turns(found.passages, language):
        return as_notes(passages, language)
    if found.layout == "labels":
        if interviewers or _tells_speakers_apart(found.passages, language):
            return _with_unlabelled_parts(found, passages, language)
        return running_speech.guessed(found.passages, language)
    has_turns = found.layout == "turns" and _gives_everybody_a_say(found.passages)
    if has_turns and found.style:
        return found
    unwrapped = list(wrapping.resolve(passages, language))
    start = _end_of_summary(unwrapped, language) if has_turns else 0
    talk = unwrapped[start:]
    if score(_prose(talk, found, language), _CUES_OF_SPEECH) > 0:
        guess = running_speech.guessed(talk, language)
        # If going line by line gives what going sentence by sentence does, it is no mere guess.
        if has_turns and _asked(found) == _asked(guess):
            return found
        return guess._replace(passages=unwrapped[:start] + guess.passages)
    if has_turns:
        return found
    return interview_notes.read(unwrapped, language)


def _only_quotes_a_few_turns(labelled: Sequence[Passage], language: Language) -> bool:
    """Notes may give an exchange or two word for word, and are notes all the same."""
    speech = [passage for passage in labelled if passage.role == "speech"]
    if len(speech) > _MOST_QUOTED_TURNS or any(passage.session for passage in labelled):
        return False
    written = unheard.statements([passage for passage in labelled if not passage.skip], language)
    return unheard.word_count(written) > max(_FEWEST_WORDS_IN_NOTES, unheard.word_count(speech))


def _with_unlabelled_parts(
    labelled: Candidate, passages: Sequence[Passage], language: Language
) -> Candidate:
    """One member of a team types labels, and another takes notes, in the same file."""
    with_speech = {passage.session for passage in labelled.passages if passage.role == "speech"}
    without: dict[Address, list[Passage]] = defaultdict(list)
    for passage in passages:
        if passage.session and passage.session not in with_speech:
            without[passage.session].append(passage)
    if not without or not with_speech:
        return labelled
    read_passages = [passage for passage in labelled.passages if passage.session not in without]
    layouts_of_parts: dict[Address, Layout] = {}
    for session, its_passages in without.items():
        part = read(its_passages, (), language)
        read_passages += part.passages
        layouts_of_parts[session] = part.layout
    read_passages.sort(key=lambda passage: passage.block_index)
    return labelled._replace(passages=read_passages, layouts_of_parts=layouts_of_parts)


def _end_of_summary(passages: Sequence[Passage], language: Language) -> int:
    """A note-taking program writes its bullets over the transcript, and nobody said them."""
    end = 0
    for index, passage in enumerate(passages):
        if is_question(passage.text, language):
            break
        if passage.role == "item":
            end = index + 1
    return end


def _asked(reading: Candidate) -> list[str]:
    return [passage.text for passage in reading.passages if passage.speaker == ASKER]


def _gives_everybody_a_say(passages: Sequence[Passage]) -> bool:
    """A part that has no question would have no turn, and its person would go missing."""
    with_speech = {passage.session for passage in passages if passage.role == "speech"}
    return with_speech == {passage.session for passage in passages}


def _tells_speakers_apart(passages: Sequence[Passage], language: Language) -> bool:
    """One microphone gives both people one name, or none."""
    speakers = {passage.speaker for passage in passages if passage.role == "speech"}
    return len(speakers) > 1 or any(
        name and not is_unknown(name, language) and has_role(name, language) for name in speakers
    )


def _prose(passages: Sequence[Passage], found: Candidate, language: Language) -> _Prose:
    sentences = [
        passage.text[start:end]
        for passage in passages
        for start, end in language.sentences(passage.text)
    ]

    def is_conversational(text: str) -> bool:
        opens_so = language.acknowledgement.match(text) or language.reply.match(text)
        return bool(opens_so or language.hesitation.fullmatch(text.split()[0]))

    responses = sum(bool(language.response.match(text)) for text in sentences)
    responds = responses >= max(_FEWEST_RESPONSES, _SHARE_OF_RESPONSES * len(sentences))
    has_typed_answers = found.layout == "notes"
    # A guide may script "Great, thanks.", but it also has headings or questions in a style.
    is_formatted = found.style or sum(passage.role == "heading" for passage in passages) > 1
    return _Prose(
        structured=share([passage.role in ("item", "heading") for passage in passages]),
        asking=share([language.asks(text) for text in sentences]),
        first_person=share([language.first_person.search(text) for text in sentences]),
        third_person=share([language.third_person.search(text) for text in sentences]),
        to_you=share([language.says_you.search(text) for text in sentences]),
        conversational=share([is_conversational(text) for text in sentences]),
        has_typed_answers=has_typed_answers,
        is_back_and_forth=has_typed_answers and responds and not is_formatted,
    )


def as_notes(passages: list[Passage], language: Language) -> Candidate:
    return interview_notes.read(list(wrapping.resolve(passages, language)), language)
