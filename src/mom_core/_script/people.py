"""Parts a file that holds several interviews, by its titles or by the fields that recur in it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from mom_core._model.blocks import Address
from mom_core._model.language import Language
from mom_core._script.passages import HEADING, Passage, bare_title
from mom_core._script.sections import looks_like_title

_ABOUT_THE_STUDY = "about the study, and not about one person"
_LONGEST_TITLE = 90
_LONGEST_FIELD = 40
_RANK_OF_A_PLAIN_TITLE = 8
"""A title that is only a bold or a short line ranks below every heading."""
_FEWEST_SHARED_FIELDS = 2
_SHARE_OF_FIELDS = 0.5


class Parted(NamedTuple):
    passages: list[Passage]
    titles: dict[Address, str]
    """What the file calls each interview, by session."""


def parted(passages: list[Passage], language: Language) -> Parted:
    """Gives each person's passages a session. What belongs to none of them is skipped."""
    if any(passage.role == "speech" for passage in passages):
        return Parted(passages, {})
    people = _by_titles(passages, language) or _by_fields(passages, language)
    if not people:
        return Parted(passages, _the_only_name(passages, language))
    titles: dict[Address, str] = {}
    result = []
    session: Address | None = None
    rank = 0
    for index, passage in enumerate(passages):
        if index in people:
            session = (people[index],)
            rank = _rank(passage)
            titles.setdefault(session, passage.text.strip(" :"))
            result.append(passage._replace(skip=HEADING, sure=True))
            continue
        if session and _ends_the_part(passage, rank, language):
            session = None
        if session:
            result.append(passage._replace(session=session))
        else:
            result.append(passage._replace(skip=_ABOUT_THE_STUDY, sure=True))
    return Parted(result, titles)


def _rank(title: Passage) -> int:
    return title.level if title.role == "heading" else _RANK_OF_A_PLAIN_TITLE


def _ends_the_part(passage: Passage, rank: int, language: Language) -> bool:
    """A heading of a higher rank ends a person's part, and so does a summary of the same rank."""
    if passage.role != "heading" or language.asks(passage.text):
        return False
    is_summary = bool(language.summary_word.search(passage.text))
    return passage.level < rank < _RANK_OF_A_PLAIN_TITLE or (passage.level <= rank and is_summary)


def _by_titles(passages: Sequence[Passage], language: Language) -> dict[int, str]:
    """For each title such as "Interview 4", the person that it is about. Empty if there is one."""
    by_rank: dict[int, dict[int, str]] = defaultdict(dict)
    for index, passage in enumerate(passages):
        is_set_apart = passage.role == "heading" or passage.bold
        if len(passage.text) > _LONGEST_TITLE:
            continue
        if not (is_set_apart or looks_like_title(passage, language)):
            continue
        title = language.person_title.match(passage.text)
        if title and (is_set_apart or _is_no_label(passage.text, language)):
            person = title["number"] or title["code"] or title["name"]
            by_rank[_rank(passage)][index] = person.strip("# ").casefold()
    for rank in sorted(by_rank):
        people = by_rank[rank]
        if len(set(people.values())) > 1 and not _take_turns(people, passages):
            return people
    return {}


def _is_no_label(text: str, language: Language) -> bool:
    """In plain text, "User 1: Ana" is more likely a cover line or a turn than a title."""
    _, _, after_colon = text.partition(":")
    return not after_colon.strip() or not language.participant_label.fullmatch(text.split(":")[0])


def _take_turns(people: dict[int, str], passages: Sequence[Passage]) -> bool:
    """Titles that keep coming back are speakers' labels, unless they head lists of notes."""
    following = [passages[index + 1] for index in people if index + 1 < len(passages)]
    lists = sum(passage.role == "item" for passage in following)
    return len(people) > len(set(people.values())) and 2 * lists < len(people)


def _by_fields(passages: Sequence[Passage], language: Language) -> dict[int, str]:
    """The headings of a run of sections that have the same fields or questions, each a person's."""
    levels = sorted({passage.level for passage in passages if passage.role == "heading"})
    for level in levels:
        sections = _fields_by_section(passages, level, language)
        counts = Counter(field for fields in sections.values() for field in fields)
        alike = []
        for index, fields in sections.items():
            shared = sum(counts[field] > 1 for field in fields)
            if shared >= max(_FEWEST_SHARED_FIELDS, _SHARE_OF_FIELDS * len(fields)):
                alike.append(index)
        titles = [passages[index].text for index in alike]
        if len(set(titles)) == len(titles) > 1 and not any(
            _is_a_topic(t, language) for t in titles
        ):
            return {index: str(index) for index in alike}
    return {}


def _is_a_topic(title: str, language: Language) -> bool:
    """Each question or task of one interview may have the same fields too."""
    is_a_step = language.section_name.match(title) or language.courtesy.match(title)
    return bool(language.asks(title) or (is_a_step and not language.person_title.match(title)))


def _fields_by_section(
    passages: Sequence[Passage], level: int, language: Language
) -> dict[int, set[str]]:
    """By the index of each heading of this level."""
    starts = [
        index
        for index, passage in enumerate(passages)
        if passage.role == "heading" and passage.level <= level
    ]
    sections = {}
    for start, end in pairwise([*starts, len(passages)]):
        if passages[start].level == level:
            fields = [_field(passage, language) for passage in passages[start + 1 : end]]
            sections[start] = {field.casefold() for field in fields if field}
    return sections


def _field(passage: Passage, language: Language) -> str | None:
    """The name under which something is written down: a title, a question or a label."""
    text = passage.text
    if passage.role == "heading" or passage.bold or text.endswith("?"):
        return bare_title(text, language)
    label, colon, _ = text.partition(":")
    if colon and len(label) <= _LONGEST_FIELD:
        is_a_speaker = language.interviewer_label.fullmatch(
            label
        ) or language.participant_label.fullmatch(label)
        return None if is_a_speaker else label
    return None


def _the_only_name(passages: Sequence[Passage], language: Language) -> dict[Address, str]:
    """The interviewee's name, if a cover line gives it."""
    fields = [language.person_field.match(passage.text) for passage in passages]
    names = [field["value"].strip() for field in fields if field]
    is_a_name = len(names) == 1 and language.cover_entry.fullmatch(names[0])
    return {(): names[0]} if is_a_name else {}
