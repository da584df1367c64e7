"""JSON as values whose strings know their place, for the exports that are read by their structure."""

import json
import re
from typing import Any

from mom_core._base.limits import NESTING, too_deep
from mom_core._model.text import MappedText

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}]|[^\s,:"\[\]{}]+')
_ESCAPE = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.")
_LITERALS = {"true": True, "false": False, "null": None}
Record = dict[str, Any]


def string_at(text: MappedText, start: int, end: int) -> MappedText:
    """The value of the string whose quotation marks span this much."""
    return text.slice(start + 1, end - 1).substitute(
        _ESCAPE, lambda escape: str(json.loads(f'"{escape[0]}"'))
    )


def documents(text: MappedText) -> list[Any]:
    """Each top-level value of text that is known to be valid. Every number is a float."""
    stack: list[list[Any]] = [[]]
    for token in _TOKEN.finditer(text):
        match token[0][0]:
            case "[" | "{":
                stack.append([])
                if len(stack) > NESTING + 1:
                    raise too_deep(text.origin.position(token.start()).line)
            case "]" | "}" as bracket:
                items = stack.pop()
                stack[-1].append(
                    items if bracket == "]" else dict(zip(items[::2], items[1::2], strict=True))
                )
            case '"':
                is_key = (
                    text.startswith(":", token.end()) and "\\" not in token[0]
                )  # A key needs no place.
                stack[-1].append(token[0][1:-1] if is_key else string_at(text, *token.span()))
            case _:
                stack[-1].append(_LITERALS[token[0]] if token[0] in _LITERALS else float(token[0]))
    return stack[0]


def at(value: Any, *keys: str) -> Any:
    """What these keys lead to, or None."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def records(value: Any, *keys: str) -> list[Record]:
    """The objects in the list that these keys lead to."""
    found = at(value, *keys)
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []


def text_at(record: Any, *keys: str) -> MappedText:
    """The first of these keys that holds any text."""
    found = (at(record, key) for key in keys)
    return next(
        (each for each in found if isinstance(each, MappedText) and each.strip()), MappedText()
    )
