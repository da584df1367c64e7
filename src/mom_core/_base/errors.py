"""The one exception, and the wording that its messages share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class MomError(Exception):
    """Something could not be checked. The message is one line that names the cause."""


def describe(error: BaseException) -> str:
    """Any exception as one line."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror[0].lower() + error.strerror[1:]
    text = " ".join(str(error).split())[:500]
    if isinstance(error, MomError):
        return text
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def unknown(what: str, name: str, known: Iterable[str]) -> MomError:
    """The error for a mistyped name, with the nearest real one."""
    import difflib

    names = sorted(set(known))
    by_case = {each.lower(): each for each in names}
    nearest = [by_case[each] for each in difflib.get_close_matches(name.lower(), by_case, n=1)]
    nearest += [each for each in names if name and name in each]
    if nearest:
        return MomError(f"unknown {what} '{name}'; did you mean '{nearest[0]}'?")
    choices = f"; choose from {', '.join(names)}" if 0 < len(names) <= 20 else ""
    return MomError(f"unknown {what} '{name}'{choices}")


def switch_off(distribution: str) -> str:
    return f"switch it off with MOM_DISABLE_PLUGINS={distribution}"


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put the place in front of the message of any MomError raised inside."""
    try:
        yield
    except MomError as error:
        raise MomError(f"{place}: {error}") from None
