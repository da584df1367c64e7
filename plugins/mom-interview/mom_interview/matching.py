"""Compares what a person typed with phrases, whatever its case and closing punctuation."""

import re
from collections.abc import Iterable, Sequence

from mom_core import MomError

_COURTESY = re.compile(
    r"""
      ^ (?: no | nope | 아니요 | 아뇨 ) [,. ]+ (?=.)        # The "no, " of "no, nothing else".
    | [,.! ]+ (?: thanks | thank[ ]you | 감사합니다 ) $     # The ", thanks" of "no, thanks".
    """,
    re.VERBOSE,
)


def one_line(text: str) -> str:
    return " ".join(text.split())


def tidied(typed: str) -> str:
    """One line that can be saved. Under an ASCII locale, other letters arrive as UTF-8 bytes."""
    try:
        return one_line(typed.encode(errors="surrogateescape").decode())
    except UnicodeError:
        raise MomError(f"{typed!a} is not valid text; is the terminal set to UTF-8?") from None


def bare(text: str) -> str:
    """The form in which texts are compared: lower case, one kind of apostrophe, no full stop."""
    return one_line(text.replace("’", "'").casefold()).strip(" .!")


def is_one_of(phrases: Iterable[str], text: str) -> bool:
    bare_text = bare(text)
    return any(bare(phrase) == bare_text for phrase in phrases)


def is_only(phrases: Iterable[str], text: str) -> bool:
    """Whether the text is one of the phrases, apart from a courtesy such as "thanks"."""
    without_courtesy = _COURTESY.sub("", bare(text))
    return any(bare(phrase) == without_courtesy for phrase in phrases)


def first_of(phrases: Sequence[str], text: str, suffixes: Sequence[str] = ()) -> str | None:
    """The bare form of the phrase that comes first in the text.

    Only whole words count, so "build" does not hold "ui". One of the suffixes may follow.
    """
    # If two phrases start at the same place, the longer one must be tried first.
    longest_first = sorted(phrases, key=len, reverse=True)
    any_phrase = "|".join(re.escape(bare(phrase)) for phrase in longest_first if bare(phrase))
    if not any_phrase:
        return None
    any_suffix = "|".join(re.escape(suffix) for suffix in suffixes)
    match = re.search(rf"(?<!\w)(?P<phrase>{any_phrase})(?:{any_suffix})?(?!\w)", bare(text))
    return match["phrase"] if match else None
