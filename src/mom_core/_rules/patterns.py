"""One regular expression of a rule or an override: word lists, the sentence anchor and the time limit."""

import re
import time
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

from mom_core._base.errors import MomError, unknown
from mom_core._base.limits import PATTERN_SECONDS
from mom_core._model.text import Span
from mom_core._rules.required_words import RequiredWords, WordSets

START = "{start}"
_REFERENCE = re.compile(r"(?<!\\)(?<!\\[NpP])\{([a-z][a-z_]*)\}")
# It opens with one set of characters, which lets the engine skip to them.
_CLAUSE_BREAK = re.compile(r"""[.?!,;:)\]—–(-](?:(?<=[—–(]) ?|(?<!-)['"]? ?|(?<= -)-* |-)""")


class Words(dict[str, Sequence[str]]):
    """A pack's word lists. It remembers the patterns made from them, so that rules which share one share the work."""

    def __init__(self, lists: Mapping[str, Sequence[str]]) -> None:
        super().__init__(
            {
                name: [entries] if isinstance(entries, str) else entries
                for name, entries in lists.items()
            }
        )
        self.patterns: dict[str, tuple[Pattern, ...]] = {}
        self.expansions: dict[str, str] = {}
        self.required = RequiredWords(self)
        self.filler = Pattern(r"{filler}\b[,.]* ?", self) if "filler" in self else None


def word_lists(lists: Mapping[str, Sequence[str]]) -> Words:
    return lists if isinstance(lists, Words) else Words(lists)


class Pattern:
    """A case-insensitive regular expression over normalised text."""

    def __init__(self, source: str, words: Words) -> None:
        self.anchored = source.startswith(START)
        # Text never has a curly apostrophe by the time that it is matched.
        self.source = source.removeprefix(START).replace("’", "'")
        self.words = words
        self.expanded = expand(self.source, words)
        self._quick = compile_pattern(self.expanded)

    @cached_property
    def word_sets(self) -> list[WordSets]:
        return self.words.required.of(self.source, anchored=self.anchored)

    @cached_property
    def _stoppable(self) -> Any:
        """`re` is quicker, but only `regex` can be stopped."""
        import regex

        return regex.compile(self.expanded, regex.IGNORECASE | regex.VERSION0)

    def spans(self, text: str, *, timed: bool) -> list[Span]:
        """Every match. If it is `timed`, it raises TimeoutError when it runs too long."""
        if self.anchored:
            match = self.matcher(text, timed=timed)
            return [
                found.span()
                for start in _clause_starts(text, self.words.filler, timed)
                if (found := match(start))
            ]
        matches = (
            self._stoppable.finditer(text, timeout=PATTERN_SECONDS)
            if timed
            else self._quick.finditer(text)
        )
        return [found.span() for found in matches]

    def matcher(self, text: str, *, timed: bool) -> Callable[[int], re.Match[str] | None]:
        """A function that tries the pattern at one position."""
        if not timed:
            return partial(self._quick.match, text)
        deadline = time.monotonic() + PATTERN_SECONDS
        return lambda start: self._stoppable.match(
            text, start, timeout=max(deadline - time.monotonic(), 1e-6)
        )


def alternatives(
    written: "str | re.Pattern[str] | Sequence[str] | None", words: Words
) -> tuple[Pattern, ...]:
    """The patterns of one key. Each is indexed alone, so a word list that stands alone gives one for each entry."""
    if isinstance(written, re.Pattern):
        flags = "".join(letter for letter in "ASX" if written.flags & re.RegexFlag[letter]).lower()
        written = f"(?{flags}){written.pattern}" if flags else written.pattern
    found: list[Pattern] = []
    for source in [written] if isinstance(written, str) else written or ():
        if not isinstance(source, str) or not source:
            raise MomError(f"a pattern must be text, not {source!r}")
        if "\b" in source:
            raise MomError(
                r"""the pattern holds a backspace; write \b inside 'single quotes' in TOML, or r"…" in Python"""
            )
        if source not in words.patterns:
            words.patterns[source] = tuple(Pattern(each, words) for each in _split(source, words))
        found += words.patterns[source]
    return tuple(found)


def _split(source: str, words: Words) -> list[str]:
    if not (whole := _REFERENCE.fullmatch(source)):
        return [source]
    expand(source, words)  # Refuses a list that is unknown or holds itself.
    return [_whole_words(entry) for entry in words[whole[1]]]


def _whole_words(entry: str) -> str:
    anchor = START if entry.startswith(START) else r"(?<!\w)"
    return rf"{anchor}(?:{entry.removeprefix(START)})(?!\w)"


def expand(source: str, words: Words, within: tuple[str, ...] = ()) -> str:
    """Replace each `{name}` with the alternatives in that word list."""

    def entries(reference: re.Match[str]) -> str:
        name = reference[1]
        if reference[0] == START:
            if within:
                return r"\b"
            raise MomError(f"{START} must come first in a pattern")
        if name not in words:
            raise MomError(rf"{unknown('word list', name, words)} (a literal brace is written \{{)")
        if name in within:
            raise MomError(f"the word list '{name}' holds itself")
        if name not in words.expansions:
            words.expansions[name] = f"(?:{expand('|'.join(words[name]), words, (*within, name))})"
        if len(words.expansions[name]) > 1_000_000:
            raise MomError(f"the word list '{name}' is longer than 1,000,000 characters")
        return words.expansions[name]

    return _REFERENCE.sub(entries, source)


def compile_pattern(source: str) -> re.Pattern[str]:
    try:
        return re.compile(source, re.IGNORECASE)
    except (re.error, OverflowError, RecursionError, ValueError) as error:
        raise MomError(f"the pattern is not a valid regular expression: {error}") from None


@lru_cache(maxsize=4)
def _clause_starts(text: str, filler: Pattern | None, timed: bool) -> list[int]:
    """The start of the text and of each clause, and the place after each filler that follows one."""
    starts: dict[int, None] = {}
    skip = filler.matcher(text, timed=timed) if filler else None
    for start in [
        int(text.startswith(('"', "'"))),
        *(found.end() for found in _CLAUSE_BREAK.finditer(text)),
    ]:
        while start not in starts and start < len(text):
            starts[start] = None
            if skip and (found := skip(start)):
                start = found.end()
    return sorted(starts)
