"""Finds the parts of a file that have the same fields or questions, as a form gives each person."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from mom_core._model.language import Language
from mom_core._script.passages import Passage, bare_title
from mom_core._script.people.titles import Title, form_of, is_a_speaker, leads_a_list

_LONGEST_FIELD = 40
_FEWEST_SHARED = 2
_SHARE_OF_FIELDS = 0.5


def fields_in(passages: Sequence[Passage], language: Language) -> list[str]:
    """For each passage, the name under which it writes something down. It is empty for none."""
    return [_field(at, passages, language) for at in range(len(passages))]


def _field(at: int, passages: Sequence[Passage], language: Language) -> str:
    """A question, a title or a label."""
    passage = passages[at]
    text = passage.text
    question, question_mark, _ = text.partition("?")
    heads_a_list = len(text) <= _LONGEST_FIELD and leads_a_list(at, passages)
    if question_mark or form_of(passage).is_set_apart or heads_a_list:
        return bare_title(question, language).casefold()
    label, colon, rest = text.partition(":")
    is_a_time = label[-1:].isdigit() and rest[:1].isdigit()
    if not colon or is_a_time or len(label) > _LONGEST_FIELD:
        return ""
    return "" if is_a_speaker(label, language) else f"{label.casefold()}:"


def bodies(titles: Sequence[Title], passages: Sequence[Passage]) -> list[range]:
    """The indexes under each title, down to the next one or to a heading of a higher rank."""
    starts = [title.at for title in titles]
    ranges = []
    for title, (start, limit) in zip(titles, pairwise([*starts, len(passages)]), strict=True):
        end = start + 1
        while end < limit and not _stands_over(passages[end], title):
            end += 1
        ranges.append(range(start + 1, end))
    return ranges


def _stands_over(passage: Passage, title: Title) -> bool:
    return passage.role == title.form.kind == "heading" and passage.level < title.form.level


def alike(parts: Sequence[range], fields: Sequence[str]) -> list[bool]:
    """For each part, whether other parts have most of its fields."""
    counts = [Counter(fields[index] for index in part if fields[index]) for part in parts]
    # A label that comes back within one part is a speaker's, and no field.
    speakers = {
        field for count in counts for field, uses in count.items() if uses > 1 and field[-1] == ":"
    }
    fields_of_parts = [count.keys() - speakers for count in counts]
    parts_with = Counter(field for its_fields in fields_of_parts for field in its_fields)
    results = []
    for its_fields in fields_of_parts:
        shared = sum(parts_with[field] > 1 for field in its_fields)
        results.append(shared >= max(_FEWEST_SHARED, _SHARE_OF_FIELDS * len(its_fields)))
    return results
