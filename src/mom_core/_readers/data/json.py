"""JSON and JSON Lines.

The `json` module checks the text. It gives no positions, so a scan of the tokens finds the strings.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from mom_core._base.errors import MomError
from mom_core._base.limits import NESTING, too_deep
from mom_core._model.blocks import Block
from mom_core._model.text import MappedText
from mom_core._readers import json_tree
from mom_core._readers.lines import lines_of, mapped_text
from mom_core._readers.model import Source
from mom_core._readers.speech import recognised

_Path = list[str | int]
"""The keys and indexes that lead to a value. The first tells the file's top-level values apart."""

_TOKEN = re.compile(
    r"""
    (?P<string> " (?: [^"\\]++ | \\. )*+ "? )
    (?P<colon>                                  # only after a key
        \s* :
        (?: [ \t]* (?P<small_number> \d{1,2} ) (?= \s* [,}] ) )?
    )?
    | [\[\]{},]
    """,
    re.VERBOSE,
)
_NOT_SPACE = re.compile(r"\S")
_SURVEY_KEY = '"SurveyElements"'
_SPEECH_KEY = r"""(?x)
    " (?: monologues | (?:combined)?[rR]ecognizedPhrases | combinedPhrases | transcription
        | transcripts | utterances | alternatives | segments | words ) " \s* : \s* \[
"""
"""What is left to go by when a file is not valid JSON."""


def read(source: Source) -> Iterable[Block]:
    text = mapped_text(source)
    # The plain values are quick to make, and show whether the slow tree with places is needed.
    if recognised.is_speech(_plain_values(text)):
        return recognised.blocks(json_tree.documents(text), source.unread)
    if _SURVEY_KEY in text:
        blocks = _survey_blocks(json_tree.documents(text), source.unread)
        if blocks is not None:
            return blocks
    return _value_blocks(text)


def holds_speech(source: Source) -> bool:
    """Whether a speech-to-text service wrote this. If so, and it is damaged, this raises."""
    text = source.text()
    try:
        return recognised.is_speech(_plain_values(text))
    except MomError:
        if re.search(_SPEECH_KEY, text):
            raise
        return False  # Many tools allow comments in their settings, which JSON does not.


def _plain_values(text: str) -> list[Any]:
    """The top-level values, of which JSON Lines has many. It raises if one is not valid."""
    # Whole numbers become floats, because Python refuses to make an int of a very long one.
    decoder = json.JSONDecoder(strict=False, parse_int=float)
    values = []
    end = 0
    while opening := _NOT_SPACE.search(text, end):
        try:
            value, end = decoder.raw_decode(text, opening.start())
        except json.JSONDecodeError as error:
            problem = error.msg.removesuffix(" at")
            raise MomError(
                f"not valid JSON at line {error.lineno}, column {error.colno}: {problem}"
            ) from None
        except RecursionError:
            raise too_deep(text.count("\n", 0, opening.start()) + 1) from None
        values.append(value)
    return values


def _survey_blocks(documents: list[Any], unread: list[str]) -> list[Block] | None:
    """The blocks of Qualtrics surveys, or None for any other data."""
    from mom_core._readers.data import qualtrics

    if not all(map(qualtrics.is_survey, documents)):
        return None
    blocks: list[Block] = []
    for survey in documents:
        blocks.extend(qualtrics.blocks(survey, unread))
    return blocks


def _value_blocks(text: MappedText) -> Iterator[Block]:
    """The lines of every string, with the path that leads to it as their address."""
    path: _Path = [0]
    for token in _TOKEN.finditer(text):
        if token["colon"]:
            key = json_tree.string_at(text, *token.span("string"))
            path[-1] = str(key)
            yield from _key_blocks(text, token, key, path)
        elif token["string"]:
            value = json_tree.string_at(text, *token.span("string"))
            yield from lines_of(value, role="value", address=tuple(path))
            if len(path) == 1:
                path[0] = token.start()  # This keeps the next top-level value apart.
        elif token[0] in "[{":
            if len(path) > NESTING:
                raise too_deep(text.origin.position(token.start()).line)
            path.append(0)
        else:
            _step_past(token[0], path)


def _key_blocks(
    text: MappedText, token: re.Match[str], key: MappedText, path: _Path
) -> Iterator[Block]:
    if token["small_number"]:
        # It may be the name of a speaker.
        number = text.slice(*token.span("small_number"))
        yield from lines_of(number, role="value", address=tuple(path))
    if " " in key:
        # A key of several words may be a question, so it is a value with an address of its own.
        yield from lines_of(key, role="value", address=(*path[:-1], "", token.start()))


def _step_past(mark: str, path: _Path) -> None:
    """Moves the path on after a comma or a closing bracket."""
    if mark != ",":
        path.pop()
    # Top-level values have no commas between them.
    is_next_item = mark == "," or len(path) == 1
    if is_next_item and isinstance(path[-1], int):
        path[-1] += 1
