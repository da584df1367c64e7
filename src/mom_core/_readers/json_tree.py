"""JSON as Python values whose strings know their place in the file.

Surveys and transcripts are read by their structure, and `json` would lose those places.
"""

import json
import re
from typing import Any

from mom_core._base.limits import NESTING, too_deep
from mom_core._model.text import MappedText

Record = dict[str, Any]

TOKEN = re.compile(
    r"""
      " (?: [^"\\]++ | \\. )*+ "        # a string
    | [\[\]{}]                          # a bracket
    | [^\s,:"\[\]{}]+                   # a number, true, false or null
    """,
    re.VERBOSE,
)
_ESCAPE = re.compile(
    r"""
      \\u[dD][89abAB]\w\w \\u[dD][c-fC-F]\w\w   # the two halves of one character
    | \\u\w{4}
    | \\.
    """,
    re.VERBOSE,
)
_LITERALS = {"true": True, "false": False, "null": None}


def string_at(text: MappedText, start: int, end: int) -> MappedText:
    """The value of the string that is written in this span, which includes its quotation marks."""
    return text.slice(start + 1, end - 1).substitute(_ESCAPE, _unescaped)


def _unescaped(escape: re.Match[str]) -> str:
    return str(json.loads(f'"{escape[0]}"'))


def documents(text: MappedText) -> list[Any]:
    """Each top-level value of text that is known to be valid. Every number is a float."""
    # The items so far of the top level, and of each list or object that is open.
    levels: list[list[Any]] = [[]]
    for token in TOKEN.finditer(text):
        written = token[0]
        if written[0] == '"':
            # A key needs no place, and a plain string is quicker to make.
            is_plain_key = text.startswith(":", token.end()) and "\\" not in written
            levels[-1].append(written[1:-1] if is_plain_key else string_at(text, *token.span()))
        elif written in ("[", "{"):
            if len(levels) > NESTING:
                raise too_deep(text.origin.position(token.start()).line)
            levels.append([])
        elif written in ("]", "}"):
            items = levels.pop()
            levels[-1].append(items if written == "]" else _record(items))
        elif written in _LITERALS:
            levels[-1].append(_LITERALS[written])
        else:
            levels[-1].append(float(written))
    return levels[0]


def _record(keys_and_values: list[Any]) -> Record:
    keys = keys_and_values[::2]
    values = keys_and_values[1::2]
    return dict(zip(keys, values, strict=True))


def value_at(value: Any, *path: str) -> Any:
    """What this path of keys leads to, or None."""
    for key in path:
        if not isinstance(value, dict):
            return None
        value = value.get(key)
    return value


def records(value: Any, *path: str) -> list[Record]:
    """The objects in the list that this path of keys leads to."""
    items = value_at(value, *path)
    if not isinstance(items, list):
        return []
    return [item for item in items if isinstance(item, dict)]


def text_at(record: Any, *keys: str) -> MappedText:
    """The text under the first of these keys that holds any, or else empty text."""
    for key in keys:
        value = value_at(record, key)
        if isinstance(value, MappedText) and value.strip():
            return value
    return MappedText()
