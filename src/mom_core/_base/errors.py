"""The one exception, and the wording that its messages share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

_LONGEST_DESCRIPTION = 500
_MOST_CHOICES_LISTED = 20


class MomError(Exception):
    """Something could not be checked. The message is one line that names the cause."""


def describe(error: BaseException) -> str:
    """Any exception as one line."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror[0].lower() + error.strerror[1:]
    one_line = " ".join(str(error).split())
    text = one_line[:_LONGEST_DESCRIPTION]
    if isinstance(error, MomError):
        return text
    class_name = type(error).__name__
    return f"{class_name}: {text}" if text else class_name


def unknown(what: str, name: str, known: Iterable[str]) -> MomError:
    """The error for a mistyped name, with the nearest real one."""
    choices = sorted(set(known))
    message = f"unknown {what} '{name}'"
    nearest = _nearest(name, choices)
    if nearest is not None:
        message += f"; did you mean '{nearest}'?"
    elif 0 < len(choices) <= _MOST_CHOICES_LISTED:
        message += f"; choose from {', '.join(choices)}"
    return MomError(message)


def _nearest(name: str, choices: Sequence[str]) -> str | None:
    """The choice that is spelt most like the name, or else the first that contains it."""
    import difflib

    by_lower_case = {choice.lower(): choice for choice in choices}
    alike = difflib.get_close_matches(name.lower(), by_lower_case, n=1)
    if alike:
        return by_lower_case[alike[0]]
    for choice in choices:
        if name and name in choice:
            return choice
    return None


def switch_off(distribution: str) -> str:
    """The advice that ends a message about a broken plugin."""
    return f"switch it off with MOM_DISABLE_PLUGINS={distribution}"


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put the place in front of the message of any MomError raised inside."""
    try:
        yield
    except MomError as error:
        raise MomError(f"{place}: {error}") from None


def first_few(items: Sequence[str], most: int) -> str:
    """A list for a message, such as "a, b and 3 more"."""
    shown = ", ".join(items[:most])
    more = len(items) - most
    return f"{shown} and {more} more" if more > 0 else shown
