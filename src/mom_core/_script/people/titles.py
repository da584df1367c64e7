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

KNOWN_NAMES = 0.25
"""The list of given names has at least this share of nearly any group of people."""

_LONGEST_TITLE = 90
_RANK_OF_BOLD = 8
_RANK_OF_PLAIN = 9
_LETTERS = re.compile(r"[a-z]+")
_ASIDE = re.compile(r"^ ?\([^()]*\)")
_WORD_CHARACTER = re.compile(r"\w")
_AROUND_A_TITLE = " :,.|/@–—-"

Sign = Literal["number", "name", "occupation", "capitals", "none"]
"""What suggests that a title is a person's, from the strongest to nothing at all."""


class Form(NamedTuple):
    """How a title looks. A file mostly writes those of all its people in one form."""

    kind: Literal["heading", "bold", "field", "item", "line", "prose"]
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
    is_described: bool = False
    """A comma or a bracket follows the name, as in "Ana, baker"."""


def form_of(passage: Passage) -> Form:
    if passage.role == "heading":
        return Form("heading", passage.level)
    if passage.bold:
        return Form("bold")
    return Form("item", passage.level) if passage.role == "item" else Form("line")


def titles_in(passages: Sequence[Passage], language: Language) -> list[Title]:
    fields = _name_fields(passages, language)
    titles = []
    for at in range(len(passages)):
        title = fields.get(at) or _numbered(at, passages, language)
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


def is_a_speaker(label: str, language: Language) -> bool:
    """Whether the words before a colon are a name or a role, and so no field's."""
    return is_given_name(label) or has_role(label, language)


def asks(passage: Passage, language: Language) -> bool:
    """A title such as "What we learned" only opens as a question does."""
    text = passage.text
    return is_question(text, language) and bool("?" in text or language.to_them.search(text))


def leads_a_list(at: int, passages: Sequence[Passage]) -> bool:
    if at + 1 == len(passages) or passages[at + 1].role != "item":
        return False
    return passages[at].role != "item" or passages[at + 1].level > passages[at].level


def _name_fields(passages: Sequence[Passage], language: Language) -> dict[int, Title]:
    """The cover lines such as "Name: Ana Moss", by their index."""
    labels = [passage.text.partition(":")[0].casefold() for passage in passages]
    names = {}
    for at, passage in enumerate(passages):
        field = language.person_field.match(passage.text)
        match = language.leading_name.match(field["value"]) if field else None
        if match and not language.is_finished(match.string.removeprefix(match["name"])):
            names[at] = match
    # "Participant" may label a speaker's turns too, and "Participant: Sorry" names nobody.
    of_turns = {label for at, label in enumerate(labels) if at not in names}
    return {
        at: Title(at, Form("field"), "name", match["name"], match["name"].casefold())
        for at, match in names.items()
        if labels[at] not in of_turns or _is_a_name(match, language)
    }


def _is_a_name(match: re.Match[str], language: Language) -> bool:
    name = match["name"]
    has_an_age = language.age.match(match.string, match.end("name"))
    return bool(is_given_name(name) or language.honorific.match(name) or has_an_age)


def _numbered(at: int, passages: Sequence[Passage], language: Language) -> Title | None:
    passage = passages[at]
    text = passage.text
    start = _after_date(text, _after_symbols(text), language)
    match = language.person_title.match(text, start)
    if not match:
        return None
    form = form_of(passage)
    number = match["number"] or match["ordinal"] or match["code"] or match["name"]
    person = number.strip("# ").casefold()
    is_a_meeting = language.meeting.match(text, start)
    note_start = _note_start(text, match.end())
    has_a_label = note_start and not is_a_meeting and text[match.end()] == ":"
    is_a_label = has_a_label and not leads_a_list(at, passages)
    is_whole_title = form.is_set_apart or (looks_like_title(passage, language) and not is_a_label)
    if is_whole_title and len(text) <= _LONGEST_TITLE:
        return Title(at, form, "number", text[start:].strip(" :"), person)
    if match["name"]:
        # This is a sentence such as "Call with Tom went badly."
        return None
    # Before a note, "P2" is only another name, and says no more about the file than "Ana" does.
    return Title(at, form, "number" if is_a_meeting else "name", match[0], person, note_start)


def _named(at: int, passages: Sequence[Passage], language: Language) -> Title | None:
    passage = passages[at]
    text = passage.text
    form = form_of(passage)
    match = _leading_name(passage, language)
    if not match or _only_opens_a_sentence(match, form, language):
        return None
    name = match["name"]
    sign: Sign = "capitals"
    has_an_age_below = any(
        language.leading_age.match(below.text) for below in passages[at + 1 : at + 2]
    )
    if _is_a_name(match, language) or (has_an_age_below and text == name):
        sign = "name"
    elif language.occupation.search(name):
        sign = "occupation"
    is_described = text.startswith((",", " ("), match.end("name"))
    if form.is_set_apart and len(text) <= _LONGEST_TITLE:
        # A shared report hides every name in a title, so the title is kept whole.
        whole = text[_after_date(text, _after_symbols(text), language) :].strip(" :")
        # "Nurse, days" and "Nurse, nights" are two people.
        person = whole if sign == "occupation" else name
        return Title(at, form, sign, whole, person.casefold(), is_described=is_described)
    if text == name and at and asks(passages[at - 1], language):
        # This is an answer to "Who does the books?".
        return None
    note_start = _note_start(text, match.end())
    return Title(at, form, sign, name, name.casefold(), note_start, is_described)


def _leading_name(passage: Passage, language: Language) -> re.Match[str] | None:
    """The capitalised words that it opens with, if they could be a name."""
    if passage.role in ("quote", "cell"):
        return None
    text = passage.text
    is_set_apart = form_of(passage).is_set_apart
    start = _after_date(text, _after_symbols(text) if is_set_apart else 0, language)
    lead_in = language.before_a_name.match(text, start) if is_set_apart else None
    match = language.leading_name.match(text, lead_in.end() if lead_in else start)
    if not match:
        return None
    name = match["name"]
    opens_speech = language.reply.fullmatch(name) or language.acknowledgement.fullmatch(name)
    # "Jun" is a month too.
    is_one_known_name = " " not in name and is_given_name(name)
    is_a_topic = language.title_word.search(name) and not is_one_known_name
    return None if opens_speech or is_a_topic else match


def _only_opens_a_sentence(match: re.Match[str], form: Form, language: Language) -> bool:
    """This is so of "Sadly, she does the books.", but not of "Ana Moss, baker. Does the books."."""
    name = match["name"]
    rest = match.string[match.end("name") :]
    is_a_label = _ASIDE.sub("", rest, count=1).lstrip().startswith((":", "-", "–", "—"))
    # A whole sentence in bold is mostly an interviewer's, so there it takes a name that is known.
    is_a_full_name = " " in name and (not form.is_set_apart or _is_a_name(match, language))
    return language.is_finished(rest.rstrip(")")) and not (is_a_label or is_a_full_name)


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


def _after_symbols(text: str) -> int:
    """Where the words start. Notion puts an emoji before many a heading."""
    word = _WORD_CHARACTER.search(text)
    is_quoted = text.startswith(('"', "“"))
    return word.start() if word and not is_quoted else 0


def _after_date(text: str, start: int, language: Language) -> int:
    date = language.title_date.match(text, start)
    return date.end() if date else start


def _note_start(text: str, title_end: int) -> int | None:
    note = text[title_end:].lstrip(_AROUND_A_TITLE)
    return len(text) - len(note) if note else None
