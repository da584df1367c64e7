"""What a study has decided, as plain values. `study_file.py` reads and writes them."""

import attrs

from mom_core._review.ids import words_of
from mom_core._review.model import YOU, Verdict


@attrs.frozen(kw_only=True)
class Mark:
    """What somebody says of one sentence. The last four fields are for finding it again."""

    file: str
    kind: str | None = None
    problem: bool | None = None
    speaker: str | None = None
    themes: tuple[str, ...] = ()
    supports: tuple[str, ...] = ()
    contradicts: tuple[str, ...] = ()
    rejects: tuple[str, ...] = ()
    """The themes and assumptions that were suggested for it, and turned down."""
    by: str = YOU
    quote: str
    after: str | None = None
    """How the sentence before it ends, if the quote is short or is said more than once."""
    nth: int = 1
    of: int = 1

    @property
    def names(self) -> tuple[str, ...]:
        """The themes and assumptions that it is tied to."""
        return (*self.themes, *self.supports, *self.contradicts)

    @property
    def is_empty(self) -> bool:
        says_something = self.kind or self.speaker or self.names or self.rejects
        return not says_something and self.problem is None


@attrs.frozen(kw_only=True)
class CallMark:
    """What a person says of a whole call."""

    file: str
    part: int | None = None
    person: str | None = None
    interviewers: tuple[str, ...] = ()
    verdict: Verdict | None = None
    left_out: bool = False
    quote: str | None = None
    """One of its sentences, by which it is known if its file is renamed."""


@attrs.frozen(kw_only=True)
class Marks:
    """All that one mom-study.toml holds."""

    takeaway: str = ""
    guide: str = ""
    themes: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
    calls: tuple[CallMark, ...] = ()
    marks: tuple[Mark, ...] = ()
    dismissed: tuple[str, ...] = ()
    """Suggested names that a person has removed or renamed. They are not suggested again."""

    def decided(self) -> "Marks":
        """Without what is only suggested."""
        return attrs.evolve(self, marks=tuple(mark for mark in self.marks if mark.by == YOU))

    def has_dismissed(self, name: str) -> bool:
        """A person who takes a name up again has changed their mind."""
        still_dismissed = without(self.dismissed, *self.themes, *self.assumptions)
        return words_of(name) in map(words_of, still_dismissed)

    def every_theme(self) -> tuple[str, ...]:
        """With those that only a mark names, as after an edit by hand."""
        return distinct(*self.themes, *(name for mark in self.marks for name in mark.themes))

    def every_assumption(self) -> tuple[str, ...]:
        named = [name for mark in self.marks for name in (*mark.supports, *mark.contradicts)]
        return distinct(*self.assumptions, *named)


def distinct(*names: str) -> tuple[str, ...]:
    """Each name once, as it was first written. Case and punctuation make no new name."""
    by_words: dict[str, str] = {}
    for name in dict.fromkeys(names):
        by_words.setdefault(words_of(name), name)
    return tuple(by_words.values())


def without(names: tuple[str, ...], *unwanted: str) -> tuple[str, ...]:
    unwanted_words = set(map(words_of, unwanted))
    return tuple(name for name in names if words_of(name) not in unwanted_words)
