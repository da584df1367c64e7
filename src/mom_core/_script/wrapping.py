"""Joins the lines that were broken only because they were long.

A file of one question a line must be left alone, even if its questions have no capitals or
question marks. So two lines are joined only on evidence: either their words show that a sentence
was broken, or the file was wrapped to a width and the upper line reaches it.

In this module, `above` and `below` are the two lines on either side of a break, and `first` is
the line that began the passage to which `above` belongs.
"""

from collections.abc import Iterator
from itertools import pairwise

from mom_core._model.language import Language
from mom_core._script.passages import Passage, merged

_ROLES_THAT_CONTINUE = ("paragraph", "quote")
_ROLES_NEVER_CONTINUED = ("heading", "speech")

_SAMPLED_LINES = 2000
_LINES_PER_BREAK = 25
"""A file counts as wrapped if at least one line in this many breaks in mid-sentence."""
_WIDEST_WRAP = 140
_NEARLY_FULL = 0.8
"""A line was full if the next word would have taken it past this share of the width."""

_SMALLEST_HANGING_INDENT = 2
_MOST_LINES_IN_BRACKETS = 10
_FEWEST_WORDS_IN_LEAD_IN = 4
_LONGEST_HALF_QUESTION = 12
"""How many characters at the end of a line are searched for words such as "how much"."""


def resolve(passages: list[Passage], language: Language) -> Iterator[Passage]:
    if not passages:
        return
    width = _wrap_width(passages, language)
    lines = [passages[0]]
    for below in passages[1:]:
        if below.follows and _continues(lines, below, width, language):
            lines.append(below)
        else:
            yield merged(lines)
            lines = [below]
    yield merged(lines)


def _wrap_width(passages: list[Passage], language: Language) -> int | None:
    """The width that the text was wrapped to, or None if it shows no sign of wrapping."""
    sample = passages[:_SAMPLED_LINES]
    broken_lengths = []
    for above, below in pairwise(sample):
        # Most lines of a guide end in a question mark, which is the quickest thing to test.
        if not below.follows or above.text[-1] == "?":
            continue
        if _broke_mid_sentence(above, above, below, language):
            broken_lengths.append(len(above.text))
    if len(broken_lengths) * _LINES_PER_BREAK < len(sample):
        return None
    width = max(broken_lengths)
    return width if width <= _WIDEST_WRAP else None


def _continues(lines: list[Passage], below: Passage, width: int | None, language: Language) -> bool:
    """Whether `below` is more of the passage that `lines` began."""
    first = lines[0]
    above = lines[-1]
    if above.text[-1] == "?" and width is None and not _hangs_under(first, below):
        return False
    if not _can_be_joined(first, above, below, language):
        return False
    if _is_inside_brackets(lines):
        return True
    if _starts_something_new(above, below, language):
        return False
    if _broke_mid_sentence(first, above, below, language):
        return True
    is_full = _is_full(first, above, below, width)
    if language.is_finished(above.text):
        return _continues_finished_line(lines, below, language, is_full=is_full)
    return _continues_unfinished_line(lines, below, language, is_full=is_full)


def _hangs_under(first: Passage, below: Passage) -> bool:
    """Whether `below` is indented under a list item, as the rest of that item would be."""
    return first.role == "item" and below.level >= max(first.level, _SMALLEST_HANGING_INDENT)


def _can_be_joined(first: Passage, above: Passage, below: Passage, language: Language) -> bool:
    if first.skip or below.skip:
        return False
    if first.role in _ROLES_NEVER_CONTINUED or below.role not in _ROLES_THAT_CONTINUE:
        return False
    # Plain text under a whole sentence in bold is an answer to it, or a note on it.
    bold_ends_here = above.bold and not below.bold
    return not (bold_ends_here and language.is_finished(above.text))


def _is_inside_brackets(lines: list[Passage]) -> bool:
    """Whether the lines began a note in square brackets that has not been closed yet."""
    if not lines[0].text.startswith("[") or len(lines) >= _MOST_LINES_IN_BRACKETS:
        return False
    return not any("]" in line.text for line in lines)


def _starts_something_new(above: Passage, below: Passage, language: Language) -> bool:
    """Whether `below` opens with a note, a tick, a cross, or a label such as "Probe:"."""
    text = below.text
    if text.startswith("["):
        # In the middle of a sentence, the brackets hold a placeholder such as [product].
        return language.is_finished(above.text)
    if language.bad_mark.match(text) or language.good_mark.match(text):
        return True
    if not text[0].isupper():
        return False
    labels = (language.note_label, language.spoken_label, language.bad_label)
    return any(label.match(text) for label in labels)


def _broke_mid_sentence(first: Passage, above: Passage, below: Passage, language: Language) -> bool:
    """Whether the words alone show a broken sentence, whatever the width of the file."""
    if above.role in _ROLES_NEVER_CONTINUED or below.role not in _ROLES_THAT_CONTINUE:
        return False
    if language.is_finished(above.text):
        return False
    starts_in_lower_case = below.text[0].islower()
    if _cannot_end_a_sentence(above.text, language):
        return starts_in_lower_case or not language.opens_question(below.text)
    if not starts_in_lower_case:
        return False
    if language.opens_question(below.text):
        return _leads_into_question(first, above, below, language)
    if first.role == "item" or not first.text[0].islower():
        return True
    # The writer uses no capitals, so the only sign is that `below` has the stop that `above` lacks.
    both_have_several_words = " " in above.text and " " in below.text
    return both_have_several_words and below.text.endswith(("?", "."))


def _cannot_end_a_sentence(unfinished: str, language: Language) -> bool:
    """Whether a line ends in a comma or the like, or in a word such as "the"."""
    # The line is known to be unfinished, so a full stop here belongs to an abbreviation.
    if unfinished.endswith((",", "-", ";", ".")):
        return True
    last_word = unfinished.rsplit(maxsplit=1)[-1]
    return bool(language.dangling.fullmatch(last_word))


def _leads_into_question(
    first: Passage, above: Passage, below: Passage, language: Language
) -> bool:
    """Whether `below`, which could be a question by itself, is the second half of one."""
    # "So how much / would you pay?"
    if language.half_a_question.search(above.text[-_LONGEST_HALF_QUESTION:]):
        return True
    # "When you get to the office / what do you do first?"
    word_count = above.text.count(" ") + 1
    return (
        below.text.endswith("?")
        and first.text[0].isupper()
        and word_count >= _FEWEST_WORDS_IN_LEAD_IN
        and not language.asks(above.text)
        and not language.note_label.match(first.text)
    )


def _is_full(first: Passage, above: Passage, below: Passage, width: int | None) -> bool:
    """Whether `above` had too little room left for the first word of `below`."""
    if width is None:
        return False
    # Questions that are jotted down without capitals are one to a line, however long they are.
    if first.role != "item" and first.text[0].islower():
        return False
    next_word = below.text.split(maxsplit=1)[0]
    return len(f"{above.text} {next_word}") >= _NEARLY_FULL * width


def _continues_finished_line(
    lines: list[Passage], below: Passage, language: Language, *, is_full: bool
) -> bool:
    """A sentence ended at the break, but a paragraph or an item can hold several."""
    above = lines[-1]
    if above.text.endswith(":"):
        return is_full and below.text[0].islower()
    if _hangs_under(lines[0], below):
        # A statement that is indented under a question is a note on it, or an answer.
        return is_full or not above.text.endswith("?") or language.asks(below.text)
    if not is_full or above.text.endswith(("?", "]")):
        return False
    # Two lines that are each a whole sentence are more likely to be two passages.
    return len(lines) > 1 or not language.is_finished(below.text)


def _continues_unfinished_line(
    lines: list[Passage], below: Passage, language: Language, *, is_full: bool
) -> bool:
    """The line above has no stop, but it may be a title, or a question that lacks its mark."""
    if _hangs_under(lines[0], below):
        return True
    if language.opens_question(below.text) and not below.text[0].islower():
        return False
    if is_full:
        return True
    return _is_end_of_question(below.text, language) and language.opens_question(lines[-1].text)


def _is_end_of_question(text: str, language: Language) -> bool:
    """A name can give the second half a capital: "Would you use / Slack for this?"."""
    return (
        text.endswith("?")
        and text[0].isupper()
        and " " in text
        and "," not in text
        and not language.asks(text.removesuffix("?"))
        and not language.says_you.search(text)
    )
