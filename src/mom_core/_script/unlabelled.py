"""Reads a conversation that has no labels: bold questions, turns that alternate, or answers typed into a guide."""

import re
from collections import Counter
from collections.abc import Sequence

from mom_core._model.document import Layout
from mom_core._model.language import Language
from mom_core._script.passages import ASKED, Passage, is_blank
from mom_core._script.sections import looks_like_title
from mom_core._script.speakers import UNKNOWN, questions_in

ASKER, ANSWERER = "Interviewer", "Interviewee"
_ASIDE = re.compile(r"\[[^\[\]]*\]")
_ENDS_ASKING = re.compile(
    r'\?$|(?:^|: )["“][^"“”]*\?["”]$'
)  # An answer may end on what somebody else asked.
_MOST = 0.6  # The share of the questions that shows how this file sets its questions apart.
_NEARLY_ALL = 0.85
_SHORT_TURN = 3  # In sentences. A longer turn is a question only if it starts or ends with one.


def is_question(text: str, words: Language) -> bool:
    """Whether the point of it is to ask. An answer may quote a question, or wonder aloud in the middle."""
    if not (asking := questions_in(text, words)):
        return False
    every = [text[start:end] for start, end in words.sentences(text)]
    at_an_end = (every[-1] in asking and _ENDS_ASKING.search(every[-1])) or words.opens_question(
        every[0]
    )
    opened = [each for each in asking if words.opens_question(each)]
    is_short_and_to_you = len(every) <= _SHORT_TURN and any(map(words.says_you.search, opened))
    return bool(at_an_end) or every[-1] in opened or is_short_and_to_you


def is_only_questions(texts: Sequence[str], words: Language) -> bool:
    return all(
        words.asks(text[start:end]) for text in texts for start, end in words.sentences(text)
    )


def sounds_like_answer(text: str, words: Language) -> bool:
    """People answer about themselves. A guide's own statements are to "you", or about "them"."""
    own, to_you = (
        len(words.own_voice.findall(text)),
        len(words.says_you.findall(words.you_know.sub("", text))),
    )
    return (
        own > 2 * to_you
        and not words.instruction.match(text)
        and not words.of_the_session.search(text)
    )


def by_content(passages: list[Passage], words: Language) -> tuple[Layout, list[Passage]]:
    """The name of the layout, and the passages with their speakers. What is nobody's turn stays as it is."""
    if sum(each.bold for each in passages) > _NEARLY_ALL * len(
        passages
    ):  # Then it sets nothing apart.
        passages = [each._replace(bold=False) for each in passages]
    asking = [is_question(each.text, words) for each in passages]
    questions = [each for each, asks in zip(passages, asking, strict=True) if asks]
    by_bold = sum(each.bold for each in questions) >= _MOST * len(questions)
    listed = sum(each.role in ("item", "heading", ASKED) for each in questions) >= _MOST * len(
        questions
    )
    repeats = Counter(each.text for each in passages if each.role == "item")
    read, last = [], None
    for index, (each, asks) in enumerate(zip(passages, asking, strict=True)):
        is_choice = not asks and repeats[each.text] > 2  # Choices recur; answers do not.
        if each.skip or is_choice or is_blank(each.text) or _ASIDE.fullmatch(each.text):
            read.append(each)
            continue
        last = _speaker(each, last, words, asks=asks, by_bold=by_bold)
        # An address of its own keeps each question a turn of its own.
        address = (index,) if last == ASKER else ()
        read.append(each._replace(role="speech", speaker=last, address=address) if last else each)
    return "notes" if listed else "turns", read


def _speaker(
    passage: Passage, last: str | None, words: Language, *, asks: bool, by_bold: bool
) -> str | None:
    text = passage.text
    if asks:
        if (
            last == ASKER
            and not passage.bold
            and sounds_like_answer(text, words)
            and not words.opens_question(text)
        ):
            return UNKNOWN  # An answer that ends by asking back.
        return (
            UNKNOWN
            if by_bold and last and not passage.bold and passage.role == "paragraph"
            else ASKER
        )
    set_apart = passage.role == "heading" or passage.bold or text.endswith(":")
    if not last or (set_apart and looks_like_title(passage, words)) or words.note_label.match(text):
        return ANSWERER if last == ASKER and words.answer_label.match(text) else None
    if passage.bold if by_bold else last == ANSWERER and words.murmur.fullmatch(text):
        return ASKER
    return ANSWERER
