"""Replaces words that have markup among them, and leaves no tag or emphasis unpaired."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from mom_core._model.text import Span

_TAG = r"<(?P<closes>/)?(?P<name>[a-zA-Z][\w-]*)(?:\s[^<>]*)?/?>"
HTML_MARKS = re.compile(_TAG)
MARKDOWN_MARKS = re.compile(rf"{_TAG}|(?P<link>\](?:\([^()]*\)|\[[^\[\]]*\]))|\[|\*\*|__|[*_`]")
_LINE_BREAK = "br"


class _Mark(NamedTuple):
    written: str
    name: str
    opens: bool


def in_place_of(pieces: Sequence[Span], new: str, text: str, marks: re.Pattern[str]) -> str:
    """What to write from the start of the first piece to the end of the last.

    Markup that opens and closes among the old words goes with them. The rest is put around the new
    words. Anything between the pieces that has words of its own is a note, and follows them.
    """
    opening: list[_Mark] = []
    closing: list[_Mark] = []
    notes = []
    for (_, start), (end, _) in pairwise(pieces):
        gap = text[start:end]
        if any(map(str.isalpha, marks.sub("", gap))):
            notes.append(f" {gap.strip()}")
            continue
        for match in marks.finditer(text, start, end):
            mark = _mark(match, text)
            if mark.name == _LINE_BREAK:
                continue
            if mark.opens:
                opening.append(mark)
            elif opening and opening[-1].name == mark.name:
                opening.pop()
            else:
                closing.append(mark)
    closers = "".join(mark.written for mark in closing)
    openers = "".join(mark.written for mark in opening)
    if not (closers and openers):
        return openers + new + "".join(notes) + closers
    # One stretch of markup ends among the old words and another starts, so each gets some.
    first, space, last = new.rpartition(" ")
    return (first or last) + closers + space + openers + (last if first else "") + "".join(notes)


def _mark(match: re.Match[str], text: str) -> _Mark:
    written = match[0]
    if match["name"]:
        return _Mark(written, match["name"].lower(), opens=not match["closes"])
    if written[0] in "[]":
        return _Mark(written, "link", opens=written == "[")
    # Emphasis opens before a word and closes after one.
    before = text[max(match.start() - 8, 0) : match.start()].rstrip("*_`[")[-1:]
    return _Mark(written, written, opens=not before or before.isspace() or before in "(“")
