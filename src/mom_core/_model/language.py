"""The words by which text is read: what asks, what is a note, who is an interviewer. languages/en.toml holds them."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from mom_core._base.errors import unknown
from mom_core._model.text import Span

_REFERENCE = re.compile(r"\{([a-z_]+)\}")
WordLists = Mapping[str, Sequence[str]]


@cache
def language_data(name: str) -> dict[str, Any]:
    return tomllib.loads(
        (Path(__file__).with_name("languages") / f"{name}.toml").read_text(encoding="utf-8")
    )


def check_list_names(lists: WordLists) -> None:
    known = language_data("en")["lists"] if lists else {}
    for name in lists:
        if name not in known:
            raise unknown("list", name, known)


class Language:
    """English, with the plain words that packs add to its lists. Each list and form is an attribute, as a regex."""

    def __init__(self, additions: Iterable[WordLists] = (), codes: Iterable[str] = ()) -> None:
        self.codes = frozenset(codes)
        data = language_data("en")
        self._sources: dict[str, list[str]] = {**data["lists"], **data["forms"]}
        for lists in additions:
            for name, words in lists.items():
                self._sources[name] = [
                    *self._sources[name],
                    *(re.escape(word.replace("’", "'")) for word in words),
                ]

    def __getattr__(self, name: str) -> re.Pattern[str]:
        """Compiled on first use, because most files need few of them."""
        if name.startswith("_") or name not in self._sources:
            raise AttributeError(name)
        pattern = re.compile(self._expanded(name).replace("'", "['’]?"), re.IGNORECASE)
        setattr(self, name, pattern)
        return pattern

    def _expanded(self, name: str) -> str:
        return _REFERENCE.sub(
            lambda found: f"(?:{self._expanded(found[1])})", "|".join(self._sources[name])
        )

    def opens_question(self, text: str) -> bool:
        return bool(self.question_start.match(text))

    def asks(self, text: str) -> bool:
        """Whether any sentence is a question, or a request such as "Tell me about…"."""
        return (text.endswith("?") and not text.endswith(" ?")) or bool(
            self.question_anywhere.search(text)
        )

    def asks_you(self, text: str) -> bool:
        """Whether it is, beyond doubt, a question put to the interviewee."""
        return text.endswith("?") and self.opens_question(text) and bool(self.says_you.search(text))

    def is_finished(self, text: str) -> bool:
        stopped = text.rstrip("\"”’')]*_").endswith(
            (".", "?", "!", ":", "…", "？")
        ) or text.endswith("]")
        return stopped and not (text[-1] == "." and self.abbreviation_at_end.search(text[-6:]))

    def sentences(self, text: str) -> list[Span]:
        if not (inner := [end.span("gap") for end in self.sentence_end.finditer(text)]):
            return [(0, len(text))] if text else []
        gaps = [(0, 0), *inner, (len(text), len(text))]
        return [(before[1], after[0]) for before, after in pairwise(gaps) if before[1] < after[0]]


@cache
def english() -> Language:
    return Language()


def sentence_spans(text: str) -> list[Span]:
    """Where each sentence of a text starts and ends. "Dr." and "e.g." do not end one."""
    return english().sentences(text)
