"""Messages are written for a terminal. This leaves out what means nothing on the page."""

import re

_NEEDS_A_TERMINAL = re.compile(r"(?<![\w-])--[a-z]|`mom |docs/\w+\.md|the listener '")
_IN_BRACKETS = re.compile(r" \([^()]*\)")
_AT_A_PARAGRAPH = re.compile(r" (?:at|in) ¶\d+")


def for_the_page(message: str) -> str:
    """The cause always stays. Advice for a terminal goes, and so does a paragraph's number."""
    message = _AT_A_PARAGRAPH.sub("", message)
    message = _IN_BRACKETS.sub(lambda aside: "" if _is_advice(aside[0]) else aside[0], message)
    cause, *remedies = message.split("; ")
    usable = [clause for remedy in remedies for clause in _usable_part(remedy)]
    return "; ".join([*(_usable_part(cause) or [cause]), *usable])


def _usable_part(clause: str) -> list[str]:
    """Of "save it as text, or use --as text", the first half still helps."""
    choices = [choice for choice in clause.split(", or ") if not _is_advice(choice)]
    return [", or ".join(choices)] if choices else []


def _is_advice(text: str) -> bool:
    return bool(_NEEDS_A_TERMINAL.search(text))
