"""Reads one passage at a time, for a title that may stand over one person's part of a file."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from mom_core._model.definitions import language_data
from mom_core._model.language import Language
from mom_core._script.labels import has_role
from mom_core._script.passages import Passage
from mom_core._script.sections import looks_like_title
from mom_core._script.sounds import is_question

_LONGEST_TITLE = 90
_RANK_OF_BOLD = 8
_RANK_OF_PLAIN = 9
_LETTERS = re.compile(r"[a-z]+")
_AROUND_A_TITLE = " :,.|/–—-"

Sign = Literal["number", "name", "occupation", "capitals", "none"]
"""What suggests that a title is a person's, from the strongest to nothing at all."""


class Form(NamedTuple):
    """How a title looks. A file mostly writes those of all its people in one form."""

    kind: Literal["heading", "bold", "field", "item", "line"]
    level: int = 0

    @property
    def is_set_apart(self) -> bool:
        return self.kind in ("heading", "bold")

    @property
    def rank(self) -> int:
        """A smaller number stands over a larger one, as with the levels of headings."""
        if self.kind == "heading":
            return self.level
        return _RANK_OF_BOLD if self.kind == "bold" else _RANK_OF_PLAIN


class Title(NamedTuple):
    at: int
    """The index of its passage."""
    form: Form
    sign: Sign
    text: str
    """What a report calls the person."""
    person: str
    """Two titles of one person have the same value here."""
    note_start: int | None = None
    """Where the rest of the passage starts, if that is a note, as in "Ana: walks to work"."""


def form_of(passage: Passage) -> Form:
    if passage.role == "heading":
        return Form("heading", passage.level)
    if passage.bold:
        return Form("bold")
    return Form("item", passage.level) if passage.role == "item" else Form("line")


def titles_in(passages: Sequence[Passage], language: Language) -> list[Title]:
    titles = []
    for at, passage in enumerate(passages):
        title = _field(at, passage, language) or _numbered(at, passage, language)
        title = title or _named(at, passages, language) or _unnamed(at, passages, language)
        if title:
            titles.append(title)
    return titles


def is_given_name(word: str) -> bool:
    unaccented = unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode()
    letters = _LETTERS.match(unaccented.lower())
    return letters is not None and letters[0] in _given_names()


@cache
def _given_names() -> frozenset[str]:
    return frozenset(language_data("names")["given"].split())


def asks(passage: Passage, language: Language) -> bool:
    """A title such as "What we learned" only opens as a question does."""
    text = passage.text
    return is_question(text, language) and bool("?" in text or language.to_them.search(text))


def leads_a_list(at: int, passages: Sequence[Passage]) -> bool:
    if at + 1 == len(passages) or passages[at + 1].role != "item":
        return False
    return passages[at].role != "item" or passages[at + 1].level > passages[at].level


def _field(at: int, passage: Passage, language: Language) -> Title | None:
    """A cover line such as "Name: Ana Moss", but no turn such as "Participant: Sorry, go on"."""
    field = language.person_field.match(passage.text)
    match = language.leading_name.match(field["value"]) if field else None
    if not field or not match:
        return None
    name = match["name"]
    may_be_a_turn = has_role(passage.text.partition(":")[0].strip(), language)
    is_a_sentence = language.is_finished(field["value"].removeprefix(name))
    if may_be_a_turn and (is_a_sentence or not _is_a_name(match, language)):
        return None
    return Title(at, Form("field"), "name", name, name.casefold())


def _is_a_name(match: re.Match[str], language: Language) -> bool:
    name = match["name"]
    has_an_age = language.age.match(match.string, match.end("name"))
    return bool(is_given_name(name) or language.honorific.match(name) or has_an_age)


def _numbered(at: int, passage: Passage, language: Language) -> Title | None:
    text = passage.text
    match = language.person_title.match(text)
    if not match:
        return None
    form = form_of(passage)
    number = match["number"] or match["ordinal"] or match["code"] or match["name"]
    person = number.strip("# ").casefold()
    rest = text[match.end() :].lstrip(_AROUND_A_TITLE)
    is_short = len(text) <= _LONGEST_TITLE
    if form.is_set_apart and is_short:
        return Title(at, form, "number", text.strip(" :"), person)
    is_a_label = rest and not language.meeting.match(text) and text[match.end()] == ":"
    if is_a_label and language.cover_entry.fullmatch(rest):
        # "User 1: Ana Moss" is a line of the cover.
        return None
    if not is_a_label and is_short and looks_like_title(passage, language):
        return Title(at, form, "number", text.strip(" :"), person)
    # Before a note, "P2" is only another name, and says no more about the file than "Ana" does.
    sign: Sign = "number" if language.meeting.match(text) else "name"
    return Title(at, form, sign, match[0], person, _note_start(text, match.end()))


def _named(at: int, passages: Sequence[Passage], language: Language) -> Title | None:
    passage = passages[at]
    text = passage.text
    form = form_of(passage)
    lead_in = language.before_a_name.match(text) if form.is_set_apart else None
    match = language.leading_name.match(text, lead_in.end() if lead_in else 0)
    if not match or passage.role == "quote":
        return None
    name = match["name"]
    if language.title_word.search(name) or language.reply.fullmatch(name):
        return None
    sign: Sign = "capitals"
    if _is_a_name(match, language):
        sign = "name"
    elif language.occupation.search(name):
        sign = "occupation"
    if form.is_set_apart and len(text) <= _LONGEST_TITLE:
        # "Nurse, days" and "Nurse, nights" are two people.
        called = text.strip(" :") if sign == "occupation" else name
        return Title(at, form, sign, called, called.casefold())
    is_a_label = text[match.end("name") : match.end()].strip() in (":", "-", "–", "—")
    if not is_a_label and (language.is_finished(text.rstrip(")")) and text != name):
        # This is a sentence such as "Ana, her sister, does the books."
        return None
    if not is_a_label and text != name and sign != "name" and not leads_a_list(at, passages):
        # This is speech with no full stop, such as "Sorry, go on".
        return None
    if text == name and at and asks(passages[at - 1], language):
        # This is an answer to "Who does the books?".
        return None
    return Title(at, form, sign, name, name.casefold(), _note_start(text, match.end()))


def _unnamed(at: int, passages: Sequence[Passage], language: Language) -> Title | None:
    """Any other title may be a person's too, if those around it are."""
    passage = passages[at]
    form = form_of(passage)
    stands_out = form.is_set_apart or (form.kind == "item" and leads_a_list(at, passages))
    text = passage.text.strip(" :")
    if not stands_out or len(text) > _LONGEST_TITLE or asks(passage, language):
        return None
    sign: Sign = "occupation" if language.occupation.search(text) else "none"
    return Title(at, form, sign, text, text.casefold())


def _note_start(text: str, title_end: int) -> int | None:
    note = text[title_end:].lstrip(_AROUND_A_TITLE)
    return len(text) - len(note) if note else None
