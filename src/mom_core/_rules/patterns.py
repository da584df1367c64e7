"""One regular expression of a rule or an override, with its word lists and its time limit."""

import re
import time
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from mom_core._base.errors import MomError, unknown
from mom_core._base.limits import PATTERN_SECONDS
from mom_core._model.text import Span
from mom_core._rules.index import Way
from mom_core._rules.required_words import ways_of

START = "{start}"
_LONGEST_EXPANSION = 1_000_000
# Not after a backslash, nor in \N{…} or \p{…}, where the braces are the expression's own.
_LIST_NAME = re.compile(r"(?<!\\)(?<!\\[NpP])\{([a-z][a-z_]*)\}")
# It opens with one set of characters, which lets the engine skip to them.
_CLAUSE_BREAK = re.compile(
    r"""
    [.?!,;:)\]—–(-]
    (?: (?<=[—–(]) [ ]?         # A dash or an opening bracket.
      | (?<!-) ['"]? [ ]?       # A stop or a comma, perhaps at the end of a quotation.
      | (?<=[ ]-) -* [ ] | -    # A hyphen that is typed for a dash.
    )
    """,
    re.VERBOSE,
)


class PatternLists(dict[str, Sequence[str]]):
    """A pack's `[words]`. It keeps the patterns made from them, so that rules can share those."""

    def __init__(self, lists: Mapping[str, Sequence[str]]) -> None:
        super().__init__()
        for name, entries in lists.items():
            self[name] = [entries] if isinstance(entries, str) else entries
        self.patterns: dict[str, tuple[Pattern, ...]] = {}
        self.expansions: dict[str, str] = {}
        self.filler = Pattern(r"{filler}\b[,.]* ?", self) if "filler" in self else None


def pattern_lists(lists: Mapping[str, Sequence[str]]) -> PatternLists:
    return lists if isinstance(lists, PatternLists) else PatternLists(lists)


class Pattern:
    """A case-insensitive regular expression over normalised text."""

    def __init__(self, source: str, lists: PatternLists) -> None:
        self.is_anchored = source.startswith(START)
        # Text never has a curly apostrophe by the time that it is matched.
        self.source = source.removeprefix(START).replace("’", "'")
        self._lists = lists
        self._expanded = _expand(self.source, lists)
        self._quick = compile_pattern(self._expanded)

    @property
    def standalone(self) -> str:
        """A source that needs nothing of mom. The start of a clause is only a word's start here."""
        return r"\b" + self._expanded if self.is_anchored else self._expanded

    @cached_property
    def ways(self) -> list[Way]:
        return ways_of(rf"\b(?:{self._expanded})" if self.is_anchored else self._expanded)

    @cached_property
    def _stoppable(self) -> Any:
        """`re` is quicker, but only `regex` can be stopped."""
        import regex

        return regex.compile(self._expanded, regex.IGNORECASE | regex.VERSION0)

    def spans(self, text: str, *, timed: bool) -> list[Span]:
        """Every match. If it is `timed`, it raises TimeoutError when it runs too long."""
        if self.is_anchored:
            starts = _clause_starts(text, self._lists.filler, timed=timed)
            matches = filter(None, map(self.matcher(text, timed=timed), starts))
        elif timed:
            matches = self._stoppable.finditer(text, timeout=PATTERN_SECONDS)
        else:
            return [match.span() for match in self._quick.finditer(text)]
        return [match.span() for match in matches]

    def matcher(self, text: str, *, timed: bool) -> Callable[[int], re.Match[str] | None]:
        """A function that tries the pattern at one offset. All its tries share one time limit."""
        if not timed:
            return partial(self._quick.match, text)
        deadline = time.monotonic() + PATTERN_SECONDS

        def match_at(start: int) -> re.Match[str] | None:
            # To `regex`, a timeout below zero means that there is none.
            seconds_left = max(deadline - time.monotonic(), 1e-6)
            match: re.Match[str] | None = self._stoppable.match(text, start, timeout=seconds_left)
            return match

        return match_at


def patterns_of(
    written: "str | re.Pattern[str] | Sequence[str] | None", lists: PatternLists
) -> tuple[Pattern, ...]:
    """The patterns of one key of a rule or an override."""
    if isinstance(written, re.Pattern):
        written = _with_inline_flags(written)
    sources = [written] if isinstance(written, str) else written or ()
    patterns: list[Pattern] = []
    for source in sources:
        _check_source(source)
        if source not in lists.patterns:
            lists.patterns[source] = tuple(Pattern(part, lists) for part in _split(source, lists))
        patterns += lists.patterns[source]
    return tuple(patterns)


def _with_inline_flags(compiled: re.Pattern[str]) -> str:
    flags = "".join(letter for letter in "ASX" if compiled.flags & re.RegexFlag[letter])
    return f"(?{flags.lower()}){compiled.pattern}" if flags else compiled.pattern


def _check_source(source: object) -> None:
    if not isinstance(source, str) or not source:
        raise MomError(f"a pattern must be text, not {source!r}")
    if "\b" in source:
        raise MomError(
            r"the pattern holds a backspace; write \b inside 'single quotes' in TOML, "
            'or r"…" in Python'
        )


def _split(source: str, lists: PatternLists) -> list[str]:
    """A word list that stands alone becomes a pattern for each entry, which is indexed alone."""
    reference = _LIST_NAME.fullmatch(source)
    if not reference:
        return [source]
    _expand(source, lists)  # This refuses a list that is unknown or holds itself.
    return [_as_whole_words(entry) for entry in lists[reference[1]]]


def _as_whole_words(entry: str) -> str:
    anchor = START if entry.startswith(START) else r"(?<!\w)"
    return rf"{anchor}(?:{entry.removeprefix(START)})(?!\w)"


def _expand(source: str, lists: PatternLists, within: tuple[str, ...] = ()) -> str:
    """Replace each `{name}` with that list's entries. `within` names the lists being expanded."""

    def entries(reference: re.Match[str]) -> str:
        name = reference[1]
        if reference[0] == START:
            if within:
                return r"\b"
            raise MomError(f"{START} must come first in a pattern")
        if name not in lists:
            raise MomError(rf"{unknown('word list', name, lists)} (a literal brace is written \{{)")
        if name in within:
            raise MomError(f"the word list '{name}' holds itself")
        if name not in lists.expansions:
            alternatives = _expand("|".join(lists[name]), lists, (*within, name))
            lists.expansions[name] = f"(?:{alternatives})"
        if len(lists.expansions[name]) > _LONGEST_EXPANSION:
            limit = f"{_LONGEST_EXPANSION:,} characters"
            raise MomError(f"the word list '{name}' is longer than {limit}")
        return lists.expansions[name]

    return _LIST_NAME.sub(entries, source)


def compile_pattern(source: str) -> re.Pattern[str]:
    try:
        return re.compile(source, re.IGNORECASE)
    except (re.error, OverflowError, RecursionError, ValueError) as error:
        raise MomError(f"the pattern is not a valid regular expression: {error}") from None


def _clause_starts(text: str, filler: Pattern | None, *, timed: bool) -> list[int]:
    """The start of the text and of each clause, and the end of each filler that opens one."""
    first = 1 if text.startswith(('"', "'")) else 0
    after_breaks = [match.end() for match in _CLAUSE_BREAK.finditer(text)]
    filler_at = filler.matcher(text, timed=timed) if filler else None
    starts: set[int] = set()
    for start in [first, *after_breaks]:
        while start not in starts and start < len(text):
            starts.add(start)
            if filler_at and (match := filler_at(start)):
                start = match.end()
    return sorted(starts)
