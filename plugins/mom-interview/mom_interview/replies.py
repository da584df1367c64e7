"""What a line that was typed means for the question that was put."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from msgspec import Struct

from mom_interview.phrases import bare, phrase
from mom_interview.plan import worded
from mom_interview.state import Asking, How


class Reply(Struct):
    text: str
    how: How = "answered"
    chosen: list[int] = []
    other: bool = False
    """They answered a choice in their own words. With no text, they have yet to say what."""


class Unclear(Exception):
    """The question is put again, with this message."""


def labels(asking: Asking, language: str) -> list[str]:
    """The options as they are shown, with Other last."""
    if asking.wants_words or not asking.question.options:
        return []
    return [
        *(worded(each.label, language) for each in asking.question.choices),
        phrase("other", language),
    ]


def keys(shown: Sequence[str]) -> list[str]:
    """What to type for each option: its number, unless that could be mistaken for a label."""
    numbers = [str(at) for at in range(1, len(shown) + 1)]
    if all(label == key or not label.isdigit() for key, label in zip(numbers, shown, strict=True)):
        return numbers
    letters = list(ascii_lowercase[: len(shown)])
    usable = len(letters) == len(shown) and not set(letters) & set(map(bare, shown))
    return letters if usable else [f"#{number}" for number in numbers]


def understand(asking: Asking, line: str, language: str) -> Reply:
    question, shown = asking.question, labels(asking, language)
    if bare(line.partition(" ")[0]) == "/skip" or (
        bare(line) == "skip" and "skip" not in map(bare, shown)
    ):
        return Reply("", "skipped")
    if not line:
        if question.default is None or asking.wants_words:
            raise Unclear(phrase("need_answer", language))
        chosen = [
            at
            for at, each in enumerate(question.choices)
            if worded(each.label, "en") == question.default
        ]
        return Reply(shown[chosen[0]] if chosen else question.default, "suggested", chosen)
    if not shown:
        return Reply(line, other=asking.wants_words)
    names = {
        **dict.fromkeys(["other", bare(shown[-1])], len(shown) - 1),
        **{bare(worded(each.label, "en")): at for at, each in enumerate(question.choices)},
        **{bare(label): at for at, label in enumerate(shown[:-1])},
        **{key: at for at, key in enumerate(keys(shown))},
    }
    parts = [line]
    if question.multiple and bare(line) not in names:
        only_keys = re.fullmatch(r"[\d, ]+", line)
        parts = [
            each
            for each in re.split(r"[, ]+" if only_keys else r"\s*,(?!\d{3}\b)\s*", line)
            if each
        ]
    elif re.fullmatch(r"\d(?:[, ]+\d)+", line):
        raise Unclear(phrase("only_one", language))
    wrong = [
        part for part in map(bare, parts) if re.fullmatch(r"\d{1,2}", part) and part not in names
    ]
    if wrong and keys(shown)[0] == "1":
        raise Unclear(phrase("no_such_option", language, wrong[0]))
    if not (named := [names[part] for part in map(bare, parts) if part in names]):
        return Reply(line, other=True)
    chosen = [at for at in dict.fromkeys(named) if at < len(shown) - 1]
    own = [part for part in parts if bare(part) not in names]
    if chosen and not own and len(shown) - 1 in named:
        raise Unclear(phrase("name_the_other", language))
    return Reply(
        ", ".join([*(shown[at] for at in chosen), *own]),
        "answered",
        chosen,
        other=bool(own) or not chosen,
    )
