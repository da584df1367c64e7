"""Follows the titles in a guide, to skip the sections that are not put to the interviewee.

Those are the lists of bad examples, the team's questions to itself, and the goals of the research.
"""

from collections.abc import Iterator
from typing import Literal

from mom_core._model.language import Language
from mom_core._script.lists import TAG_LEVEL
from mom_core._script.passages import ASKED, EXAMPLE, HEADING, Passage, bare_title

_SectionKind = Literal["examples", "team", "planning"]

_FOR_THE_TEAM = "a question for the team, not for the interviewee"
_PLANNING = "a goal of the research, not a question to the interviewee"

_LONGEST_TITLE = 80
_LONGEST_LEAD_IN = 300
"""A lead-in is a sentence that ends in a colon, and so serves as the title of what follows."""
_MOST_WORDS_IN_TITLE = 7
_MOST_WORDS_BEFORE_FULL_STOP = 5
"""With more words than this, a line that ends in a full stop is a sentence and not a title."""
_ADDRESSED = 1 / 3
"""If this share of the questions under a title say "you", it is a topic of the interview."""
_OPENING_PASSAGES = 10
"""The first question of a section is looked for among this many of its passages."""
_INDENT = 4
"""The columns in one step of indentation. A list's markers add less than this to a level."""


def resolve(passages: list[Passage], language: Language) -> Iterator[Passage]:
    index = 0
    while index < len(passages):
        passage = passages[index]
        kind = _section_opened_by(passage, language)
        if kind is None:
            yield passage
            index += 1
            continue
        body = _body_of_section(passages, index, kind, language)
        yield passage._replace(skip=HEADING)
        if kind == "examples":
            yield from _skip_examples(passage, body, language)
        elif kind == "team":
            yield from _skip_team_questions(body)
        else:
            yield from _skip_goals(passage, body, language)
        index += 1 + len(body)


def looks_like_title(passage: Passage, language: Language) -> bool:
    """Whether it is a heading, or a short line that serves as one."""
    if passage.role == "heading":
        return True
    text = passage.text
    if passage.role == ASKED or len(text) > _LONGEST_TITLE:
        return False
    ends_in_colon = text.endswith(":")
    if language.is_finished(text) and not ends_in_colon:
        return False
    is_marked = ends_in_colon or text.isupper() or bool(language.section_name.match(text))
    is_short = _word_count(text) <= _MOST_WORDS_IN_TITLE
    return (is_marked or is_short) and not language.asks(text)


def _word_count(text: str) -> int:
    return text.count(" ") + 1


def _section_opened_by(passage: Passage, language: Language) -> _SectionKind | None:
    text = passage.text
    if "?" in text or not _could_open_section(passage, language):
        return None
    # In a lead-in of several sentences, the last one says what follows.
    last_sentence_start, _ = language.sentences(text)[-1]
    title = bare_title(text[last_sentence_start:], language)
    if language.team_headings.fullmatch(title):
        return "team"
    if _announces_bad_examples(passage, title, language):
        return "examples"
    if language.planning_heading.fullmatch(title) or language.research_heading.fullmatch(title):
        return "planning"
    return None


def _could_open_section(passage: Passage, language: Language) -> bool:
    text = passage.text
    longest = _LONGEST_LEAD_IN if text.endswith(":") else _LONGEST_TITLE
    if passage.role == "speech" or len(text) > longest:
        return False
    if passage.role == "heading" or not text.endswith("."):
        return True
    # "Bad question." is a verdict on the line above it, and says nothing of those below.
    return _word_count(text) <= _MOST_WORDS_BEFORE_FULL_STOP and not language.verdict.match(text)


def _announces_bad_examples(passage: Passage, title: str, language: Language) -> bool:
    text = passage.text
    is_lead_in = text.endswith(":")
    has_cross = (is_lead_in or passage.role == "heading") and language.bad_mark.match(text)
    warns = (
        language.avoid_headings.fullmatch(title)
        or (is_lead_in and language.avoid_lead_in.match(title))
        or (has_cross and language.marked_heading.fullmatch(title))
    )
    # The questions under "Don't ask these until the end" are asked after all.
    return bool(warns) and not language.condition.search(text)


def _body_of_section(
    passages: list[Passage], title_index: int, kind: _SectionKind, language: Language
) -> list[Passage]:
    title = passages[title_index]
    body: list[Passage] = []
    for index in range(title_index + 1, len(passages)):
        passage = passages[index]
        if _ends_section(title, body, passage, language):
            break
        if kind == "examples" and _is_bold_title_after_list(body, passage, language):
            break
        # Whatever is inside a list of bad examples is one too, even if it looks like a title.
        if kind != "examples" and _section_opened_by(passage, language):
            break
        body.append(passage)
    return body


def _ends_section(
    title: Passage, body: list[Passage], passage: Passage, language: Language
) -> bool:
    """Whether the passage is the first one after the section, whose body so far is given."""
    # A title that is in a cell or a value holds only within it.
    if passage.address[: len(title.address)] != title.address:
        return True
    is_title = passage.role != "speech" and looks_like_title(passage, language)
    if is_title and _announces_good_questions(passage.text, language):
        return True
    if title.role == "heading":
        return passage.role == "heading" and passage.level <= title.level
    if passage.role == "heading":
        return True
    if title.role == "item":
        in_a_list = passage.role == "item" or (bool(body) and body[-1].role == "item")
        return in_a_list and passage.level <= title.level
    if not body:
        return is_title and passage.text.endswith(":")
    if is_title and passage.role != "item":
        return True
    return _ends_list_or_run(body[-1], passage)


def _is_bold_title_after_list(body: list[Passage], passage: Passage, language: Language) -> bool:
    """People often make a line bold in place of a heading, even below a real one."""
    if not passage.bold or passage.role in ("heading", "speech") or not body:
        return False
    # A question in bold is one more of the list, unless it stands outside it.
    leaves_list = body[-1].role == "item" and passage.role != "item"
    if language.asks(passage.text) and not leaves_list:
        return False
    if language.verdict.match(passage.text) or language.bad_label.match(passage.text):
        return False
    # If the section opens with a bold title or question, then bold marks its own parts.
    for earlier in body[:_OPENING_PASSAGES]:
        if language.asks(earlier.text):
            return not earlier.bold
        if earlier.bold and looks_like_title(earlier, language):
            return False
    return False


def _announces_good_questions(text: str, language: Language) -> bool:
    if language.good_mark.match(text):
        return True
    return bool(language.good_heading.match(bare_title(text, language)))


def _ends_list_or_run(last: Passage, passage: Passage) -> bool:
    """Under a title that is no real heading, a section is one list or one run of lines."""
    if last.role != "item":
        after_blank_line = last.follows and not passage.follows and not passage.address
        return passage.role == "item" or after_blank_line
    has_same_indent = passage.level // _INDENT == last.level // _INDENT
    if passage.role == "item" and has_same_indent:
        # The levels then differ only if the markers do, as when numbers follow bullets.
        return passage.level != last.level
    return passage.level <= last.level


def _skip_examples(title: Passage, body: list[Passage], language: Language) -> Iterator[Passage]:
    """Only the questions straight under the title are surely examples.

    Once anything else has come between, the section may have ended, so the rest is a guess.
    """
    is_unbroken = True
    for index, passage in enumerate(body):
        text = passage.text
        is_speech = passage.role == "speech"
        if index > 0 and not is_speech and not language.asks(text):
            is_unbroken = False
        # Only a closing tag shows where a bad sample dialogue ends, so other speech is linted.
        if language.good_mark.match(text) or (is_speech and title.level != TAG_LEVEL):
            yield passage
        else:
            is_warning = bool(language.avoid_sentence.match(text)) and not text.endswith("?")
            yield passage._replace(skip=EXAMPLE, sure=is_unbroken or is_warning)


def _skip_team_questions(body: list[Passage]) -> Iterator[Passage]:
    for passage in body:
        yield passage if passage.role == "speech" else passage._replace(skip=_FOR_THE_TEAM)


def _skip_goals(title: Passage, body: list[Passage], language: Language) -> Iterator[Passage]:
    """The interviewee has goals too, so under such a title a question to them is still linted."""
    lists_research_questions = _lists_research_questions(title, body, language)
    for passage in body:
        text = passage.text
        if passage.role == "speech" or language.says_you.search(text):
            yield passage
        elif (
            not language.asks(text)
            or (lists_research_questions and passage.role == "item")
            or language.about_people.search(text)
        ):
            yield passage._replace(skip=_PLANNING)
        else:
            yield passage


def _lists_research_questions(title: Passage, body: list[Passage], language: Language) -> bool:
    if not language.research_heading.fullmatch(bare_title(title.text, language)):
        return False
    questions = [passage.text for passage in body if language.asks(passage.text)]
    addressed = [question for question in questions if language.to_them.search(question)]
    return not questions or len(addressed) < _ADDRESSED * len(questions)
