"""JSON and JSON Lines. `json` validates the text; it gives no positions, so a scan of the strings finds those."""

import json
import re
from collections.abc import Iterator

from mom_core._errors import MomError
from mom_core._limits import NESTING, too_deep
from mom_core._readers.model import Block, Source, at_line, lines_of

_TOKEN = re.compile(r'("(?:[^"\\]++|\\.)*+"?)(\s*:(?:[ \t]*(\d{1,2})(?=\s*[,}]))?)?|[\[\]{},]')
_SPACE = re.compile(r"\s*")


def read(source: Source) -> Iterator[Block]:
    text = source.text()
    decoder = json.JSONDecoder(strict=False, parse_int=str)
    _validate(text, decoder)
    address: list[str | int] = [0]
    line, line_start, done = 1, 0, 0
    for token in _TOKEN.finditer(text):
        if breaks := text.count("\n", done, token.start()):
            line, line_start = line + breaks, text.rfind("\n", done, token.start()) + 1
        done = token.start()
        if token[1]:
            value, place = decoder.decode(token[1]), at_line(line, token.start() - line_start + 2)
            if token[2]:
                address[-1] = value
            if token[3]:  # A small number may be the name of a speaker.
                yield Block(token[3], place, "value", address=tuple(address))
            if not token[2] or " " in value:
                yield from lines_of(value, place, "value", (*address[:-1], "", line) if token[2] else tuple(address))
        elif token[0] in "[{":
            address.append(0)
            if len(address) > NESTING + 1:
                raise too_deep(line)
        else:
            if token[0] != ",":
                address.pop()
            if isinstance(index := address[-1], int) and (token[0] == "," or len(address) == 1):
                address[-1] = index + 1
        if token[1] and len(address) == 1:
            address[0] = line


def _validate(text: str, decoder: json.JSONDecoder) -> None:
    end = 0
    try:
        while (space := _SPACE.match(text, end)) and (end := space.end()) < len(text):
            end = decoder.raw_decode(text, end)[1]
    except json.JSONDecodeError as error:
        raise MomError(
            f"not valid JSON at line {error.lineno}, column {error.colno}: {error.msg.removesuffix(' at')}"
        ) from None
    except RecursionError:
        raise too_deep(text.count("\n", 0, end) + 1) from None
