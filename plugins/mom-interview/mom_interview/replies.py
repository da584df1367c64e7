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
    return [*(worded(each.label, language) for each in asking.question.choices), phrase("other", language)]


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
    if bare(line) == "/skip" or (bare(line) == "skip" and "skip" not in map(bare, shown)):
        return Reply("", "skipped")
    if not line:
        if question.default is None or asking.wants_words:
            raise Unclear(phrase("need_answer", language))
        chosen = [at for at, each in enumerate(question.choices) if worded(each.label, "en") == question.default]
        return Reply(shown[chosen[0]] if chosen else question.default, "suggested", chosen)
    if not shown:
        return Reply(line, other=asking.wants_words)
    names = {
        **dict.fromkeys(["other", bare(shown[-1])], len(shown) - 1),
        **{bare(worded(each.label, "en")): at for at, each in enumerate(question.choices)},
        **{bare(label): at for at, label in enumerate(shown[:-1])},
        **{key: at for at, key in enumerate(keys(shown))},
    }
    parts = [bare(line)]
    if question.multiple and parts[0] not in names:
        parts = re.split(r"\s*,\s*|(?<=\d)\s+(?=\d)", parts[0].strip(","))
    elif re.fullmatch(r"\d(?:[, ]+\d)+", line):
        raise Unclear(phrase("only_one", language))
    wrong = [part for part in parts if re.fullmatch(r"\d{1,2}", part) and part not in names]
    if wrong and keys(shown)[0] == "1":
        raise Unclear(phrase("no_such_option", language, wrong[0]))
    if not any(part in names for part in parts):
        return Reply(line, other=True)
    chosen = list(dict.fromkeys(names[part] for part in parts if names.get(part, len(shown)) < len(shown) - 1))
    own = [part.strip() for part in line.split(",") if bare(part) in parts and bare(part) not in names]
    return Reply(", ".join([*(shown[at] for at in chosen), *own]), "answered", chosen, other=bool(own) or not chosen)
