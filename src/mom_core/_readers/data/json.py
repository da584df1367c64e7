"""JSON and JSON Lines. `json` validates the text; it gives no positions, so a scan of the strings finds those."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from mom_core._base.errors import MomError
from mom_core._base.limits import NESTING, too_deep
from mom_core._model.blocks import Block
from mom_core._model.text import MappedText
from mom_core._readers.data import json_tree
from mom_core._readers.lines import lines_of, mapped_text
from mom_core._readers.model import Source

_TOKEN = re.compile(r'("(?:[^"\\]++|\\.)*+"?)(\s*:(?:[ \t]*(\d{1,2})(?=\s*[,}]))?)?|[\[\]{},]')
_SPACE = re.compile(r"\s*")
_EXPORT_KEY = re.compile(r'"(?:SurveyElements|start|transcripts|alternatives|audio_url)"\s*:')


def read(source: Source) -> Iterable[Block]:
    text = mapped_text(source)
    _validate(text)
    exported = (
        _export(json_tree.documents(text), source.unread) if _EXPORT_KEY.search(text) else None
    )
    return _values(text) if exported is None else exported


def _export(documents: list[Any], unread: list[str]) -> Iterable[Block] | None:
    """The blocks of a survey or of a speech-to-text result, or None for any other data."""
    from mom_core._readers.data import qualtrics
    from mom_core._readers.speech import recognised as speech

    if all(json_tree.records(each, "SurveyElements") for each in documents):
        return [block for each in documents for block in qualtrics.blocks(each, unread)]
    return speech.blocks(documents)


def _values(text: MappedText) -> Iterator[Block]:
    address: list[str | int] = [0]
    for token in _TOKEN.finditer(text):
        if token[1]:
            value = json_tree.string_at(text, *token.span(1))
            if token[2]:
                address[-1] = str(value)
            if token[3]:  # A small number may be the name of a speaker.
                yield from lines_of(
                    text.slice(*token.span(3)), role="value", address=tuple(address)
                )
            if not token[2] or " " in value:
                where = (*address[:-1], "", token.start()) if token[2] else tuple(address)
                yield from lines_of(value, role="value", address=where)
        elif token[0] in "[{":
            address.append(0)
            if len(address) > NESTING + 1:
                raise too_deep(text.origin.position(token.start()).line)
        else:
            if token[0] != ",":
                address.pop()
            if isinstance(index := address[-1], int) and (token[0] == "," or len(address) == 1):
                address[-1] = index + 1
        if token[1] and len(address) == 1:
            address[0] = token.start()


def _validate(text: str) -> None:
    end, decoder = 0, json.JSONDecoder(strict=False, parse_int=str)
    try:
        while (space := _SPACE.match(text, end)) and (end := space.end()) < len(text):
            end = decoder.raw_decode(text, end)[1]
    except json.JSONDecodeError as error:
        raise MomError(
            f"not valid JSON at line {error.lineno}, column {error.colno}: {error.msg.removesuffix(' at')}"
        ) from None
    except RecursionError:
        raise too_deep(text.count("\n", 0, end) + 1) from None
