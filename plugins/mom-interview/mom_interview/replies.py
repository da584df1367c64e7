"""Works out what a typed line means as a reply to the question that was put."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from msgspec import Struct

from mom_interview.matching import bare, is_one_of
from mom_interview.phrases import phrase
from mom_interview.plan import Question, worded
from mom_interview.state import Asking, How

_LIKE_A_KEY = re.compile(r"\d{1,2}")
_LIKE_SEVERAL_KEYS = re.compile(r"\d(?:[, ]+\d)+")
_ONLY_NUMBERS = re.compile(r"[\d, ]+")
_BETWEEN_NUMBERS = re.compile(r"[, ]+")
_BETWEEN_ITEMS = re.compile(
    r"""
    \s* ,
    (?! \d{3} \b )  # The comma of "2,500" is part of a number.
    \s*
    """,
    re.VERBOSE,
)


class Reply(Struct):
    text: str
    how: How = "answered"
    chosen: list[int] = []
    """The indexes of the question's options that were chosen."""
    is_other: bool = False
    """The person answered a choice in their own words. With no text, they have yet to say what."""


class Unclear(Exception):
    """The line is no answer, so the question is put again with this message."""


def shown_labels(asking: Asking, language: str) -> list[str]:
    """The options as they are shown, with Other last. An open question has none."""
    if asking.wants_words or not asking.question.options:
        return []
    labels = [worded(option.label, language) for option in asking.question.choices]
    return [*labels, phrase("other", language)]


def keys_for(labels: Sequence[str]) -> list[str]:
    """What to type for each option: 1, 2, 3, or else a, b, c, or else #1, #2, #3.

    The first of these that cannot be mistaken for the labels is used. If the labels were 2 and 5,
    a typed "2" could mean either of them.
    """
    numbers = [str(number) for number in range(1, len(labels) + 1)]
    numbers_mislead = any(
        label.isdigit() and label != number for label, number in zip(labels, numbers, strict=True)
    )
    if not numbers_mislead:
        return numbers
    letters = list(ascii_lowercase[: len(labels)])
    letters_mislead = any(bare(label) in letters for label in labels)
    if len(letters) == len(labels) and not letters_mislead:
        return letters
    return [f"#{number}" for number in numbers]


def understand(asking: Asking, line: str, language: str) -> Reply:
    labels = shown_labels(asking, language)
    if _is_skip(line, labels):
        return Reply("", how="skipped")
    if not line:
        if asking.wants_words:
            raise Unclear(phrase("need_answer", language))
        return default_reply(asking.question, language)
    if not labels:
        return Reply(line, is_other=asking.wants_words)
    return _understand_choice(asking.question, labels, line, language)


def default_reply(question: Question, language: str) -> Reply:
    """The reply that is given by pressing Enter alone."""
    text = default_text(question, language)
    if text is None:
        raise Unclear(phrase("need_answer", language))
    names = [option.name for option in question.choices]
    chosen = [index for index, name in enumerate(names) if name == question.default]
    return Reply(text, how="suggested", chosen=chosen)


def default_text(question: Question, language: str) -> str | None:
    """The default as the person sees it. If it names an option, that is the option's label."""
    for option in question.choices:
        if option.name == question.default:
            return worded(option.label, language)
    return question.default


def _is_skip(line: str, labels: Sequence[str]) -> bool:
    """A reason may follow "/skip". A plain "skip" counts too, unless an option is called that."""
    first_word = line.partition(" ")[0]
    if bare(first_word) == "/skip":
        return True
    return bare(line) == "skip" and not is_one_of(labels, "skip")


def _understand_choice(question: Question, labels: list[str], line: str, language: str) -> Reply:
    index_by_name = _index_by_name(question, labels)
    if question.multiple and bare(line) not in index_by_name:
        items = _split_items(line)
    elif _LIKE_SEVERAL_KEYS.fullmatch(line):
        raise Unclear(phrase("only_one", language))
    else:
        items = [line]

    named = [index_by_name[bare(item)] for item in items if bare(item) in index_by_name]
    own_words = [item for item in items if bare(item) not in index_by_name]
    _refuse_mistyped_keys(own_words, labels, language)
    if not named:
        return Reply(line, is_other=True)

    index_of_other = len(labels) - 1
    chosen = [index for index in dict.fromkeys(named) if index != index_of_other]
    if chosen and index_of_other in named and not own_words:
        raise Unclear(phrase("name_the_other", language))
    chosen_labels = [labels[index] for index in chosen]
    text = ", ".join(chosen_labels + own_words)
    return Reply(text, chosen=chosen, is_other=bool(own_words) or not chosen)


def _index_by_name(question: Question, labels: list[str]) -> dict[str, int]:
    """Every way to name an option, in bare form. If two clash, the one added later wins."""
    *option_labels, other_label = labels
    index_of_other = len(option_labels)
    index_by_name = {"other": index_of_other, bare(other_label): index_of_other}
    for index, option in enumerate(question.choices):
        index_by_name[bare(option.name)] = index
    for index, label in enumerate(option_labels):
        index_by_name[bare(label)] = index
    for index, key in enumerate(keys_for(labels)):
        index_by_name[key] = index
    return index_by_name


def _split_items(line: str) -> list[str]:
    """Splits at commas. If the line is only numbers, as in "1 3", it splits at spaces too."""
    separator = _BETWEEN_NUMBERS if _ONLY_NUMBERS.fullmatch(line) else _BETWEEN_ITEMS
    return [item for item in separator.split(line) if item]


def _refuse_mistyped_keys(own_words: list[str], labels: list[str], language: str) -> None:
    """Where the keys are numbers, any other small number is more likely a slip than an answer."""
    keys_are_numbers = keys_for(labels)[0] == "1"
    if not keys_are_numbers:
        return
    for item in own_words:
        if _LIKE_A_KEY.fullmatch(bare(item)):
            raise Unclear(phrase("no_such_option", language, bare(item)))
