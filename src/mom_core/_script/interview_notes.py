"""Reads an interviewer's notes: which lines are questions, notes, titles or the guide's own."""

from mom_core._model.language import Language
from mom_core._script import sections, unlabelled
from mom_core._script.layouts import Candidate
from mom_core._script.passages import EXAMPLE, HEADING, Passage
from mom_core._script.sounds import is_question, sounds_like_answer
from mom_core._script.unlabelled import ANSWERER, ASKER

_COVER_LINE = "about the interview, and not what was said in it"
_OF_THE_GUIDE = "part of the guide, and not an answer"
_MOST_WORDS_IN_A_TITLE = 5


def read(unwrapped: list[Passage], language: Language) -> Candidate:
    """Each question is the interviewer's, and each other bullet, field or paragraph is a note."""
    passages = unlabelled.with_answers_split_off(unwrapped, language)
    read_passages: list[Passage] = []
    for number, passage in enumerate(sections.resolve(passages, language)):
        asks = passage.role != "quote" and is_question(passage.text, language)
        why = _why_no_note(passage, asks, language)
        is_under_a_question = bool(read_passages) and read_passages[-1].speaker == ASKER
        if why == _OF_THE_GUIDE and is_under_a_question and _is_their_plan(passage.text, language):
            why = None
        if why:
            read_passages.append(passage._replace(skip=why, sure=True))
            continue
        speaker = ASKER if asks and not _is_their_own_question(passage, language) else ANSWERER
        # An address of its own keeps each note apart from the next, which may have no full stop.
        read_passages.append(
            passage._replace(role="speech", speaker=speaker, address=(number,), skip=None)
        )
    return Candidate("notes", read_passages)


def _is_their_own_question(passage: Passage, language: Language) -> bool:
    """A note may end in a question mark: "Took her four months. Needs a permit first?"."""
    text = passage.text
    if passage.role == "heading" or passage.bold or passage.italic:
        return False
    if language.says_you.search(text):
        return False
    is_bare = "?" not in text and not language.question_word.match(text)
    if (text.endswith(".") or is_bare) and not language.request_start.match(text):
        # A note leaves its subject out, and then opens as a question does: "Would not pay."
        return True
    return not language.opens_question(text) and len(language.sentences(text)) > 1


def _why_no_note(passage: Passage, asks: bool, language: Language) -> str | None:
    """Statements under "Takeaways" or "Goals" are notes here, though a guide would skip them."""
    text = passage.text
    if passage.skip and (asks or passage.skip in (EXAMPLE, HEADING)):
        return passage.skip
    if asks:
        return None
    if unlabelled.is_no_speech(passage._replace(skip=None)):
        return "a blank, an aside or a link"
    if _is_a_title(passage, language):
        return HEADING
    if language.cover_field.match(text):
        return _COVER_LINE
    if passage.role == "quote" and not language.says_you.search(text):
        return None
    return _OF_THE_GUIDE if _is_scripted(text, language) else None


def _is_scripted(text: str, language: Language) -> bool:
    """Whether it is the guide's own statement. In doubt it is not, or a note would be lost."""
    if text.lstrip("-").startswith(('"', "“")) or sounds_like_answer(text, language):
        return False
    if language.third_person.search(text) or language.opens_a_note.match(text):
        return False
    is_to_them = language.says_you.search(text) and language.spoken_statement.match(text)
    is_a_plan = language.of_the_session.search(text) and not language.past_tense.search(text)
    return bool(is_to_them or is_a_plan)


def _is_their_plan(text: str, language: Language) -> bool:
    """An answer may open as a guide's own words do: "I'll start with the soup"."""
    return bool(language.first_person.search(text)) and not language.says_you.search(text)


def _is_a_title(passage: Passage, language: Language) -> bool:
    text = passage.text
    is_short = len(text.split()) <= _MOST_WORDS_IN_A_TITLE
    if passage.role == "heading":
        # Some people write a quotation as a heading, to make it stand out.
        return not text.startswith(('"', "“"))
    return is_short and (text.endswith(":") or (passage.bold and not language.is_finished(text)))
