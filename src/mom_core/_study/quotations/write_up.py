"""Finds the quotations of a write-up: what is in quotation marks, or in a block quote."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

import attrs

from mom_core._model.blocks import FOOTNOTE, Block, Location, place_of
from mom_core._model.text import MappedText, Span, joined
from mom_core._study.quotations.speech import WORD

_FEWEST_WORDS = 3
"""Fewer words in quotation marks are a term, and not something that was said."""
_MARKS = ('"“”„', "'‘’‚", "«»", "‹›")
_MARK = re.compile(f"[{''.join(_MARKS)}]")
_APOSTROPHE = re.compile(
    r"(?<=\w)['’‘]\w | (?<!\w)['’‘](?:\d\ds?|em|till?|cause|cos|n|bout)\b | (?<=\s)’\w", re.VERBOSE
)
_MAY_BE_POSSESSIVE = re.compile(r"(?:(?<=s)|(?<=in))['’] \w")
_IN_CODE = re.compile(r"""(?: (?<=\w\() | (?<==) | (?<==[ ]) | (?<=\{) ) ["']""", re.VERBOSE)
_QUOTE_SIGNS = re.compile(r"^>[> ]*")
_ATTRIBUTION_LINE = re.compile(
    r"(?:[—–―~]|--?) ?[^\W_a-z].{0,80}$|(?:[—–―]|--) ?.{0,40}(?<![.?!])$"
)
_ATTRIBUTION = re.compile(
    r"""
      (?<=[.?!…]) [ ]? (?: [—–―~] | --? ) [^.?!]{1,80} $
    | (?: [ ]?[—–―] | [ ]--? ) [ ]? (?!I\b) [A-Z][\w.]* (?: [ ][A-Z\d][\w.]* ){0,2}
      (?: ,[^.?!]{1,60} | [ ]\(.{1,60}\) )? $
    | [ ] \( [A-Z] [^()]{0,60} \) \.? $
    | ^ [A-Z]\w* (?: [ ][A-Z\d]\w* ){0,2} (?: [ ]\([^()]{1,40}\) )? : [ ]
    """,
    re.VERBOSE,
)


@attrs.frozen
class Quotation:
    text: str
    location: Location


def quotations_in(blocks: Sequence[Block]) -> list[Quotation]:
    """What stands in quotation marks or in a block quote, in the order of the file."""
    quotations = []
    for paragraph in _paragraphs(blocks):
        is_block_quote = _is_block_quote(paragraph[0])
        lines = [block.text.substitute(_QUOTE_SIGNS, "") for block in paragraph]
        line_starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
        text = joined(lines, " ")
        for start, quoted in _block_quoted(text) if is_block_quote else _marked(text):
            block = paragraph[bisect_right(line_starts, start) - 1]
            quotations.append(Quotation(str(quoted), place_of(quoted, block.location)))
    return quotations


def _is_block_quote(block: Block) -> bool:
    return block.role == "quote" or (block.role == "paragraph" and block.text.startswith("> "))


def _paragraphs(blocks: Sequence[Block]) -> list[list[Block]]:
    """The blocks, with wrapped lines together. A line that attributes a quotation ends it."""
    paragraphs: list[list[Block]] = [[]]
    for block in blocks:
        if block.role in ("code", "comment") or block.skip not in (None, FOOTNOTE):
            continue
        if _is_block_quote(block) and _ATTRIBUTION_LINE.match(block.text.lstrip("> ")):
            paragraphs.append([])
        elif paragraphs[-1] and _continues(paragraphs[-1][-1], block):
            paragraphs[-1].append(block)
        else:
            paragraphs.append([block])
    return [paragraph for paragraph in paragraphs if paragraph]


def _continues(before: Block, block: Block) -> bool:
    if not block.follows or block.address != before.address:
        return False
    # The second line of an item is a paragraph, even in a block quote.
    return _is_block_quote(block) == _is_block_quote(before) and block.role != "item"


def _block_quoted(text: MappedText) -> list[tuple[int, MappedText]]:
    marked = _marked(text)
    if text.startswith("[!"):  # This is a call-out, such as "[!NOTE]".
        return marked
    words = text.substitute(_ATTRIBUTION, "").stripped()
    is_mostly_marked = 2 * sum(len(quoted) for _, quoted in marked) > len(words)
    if marked and (is_mostly_marked or _MARK.match(words)):
        return marked
    words = words.stripped('"“”«» ') if _MARK.match(words) else words
    return [(0, words)] if WORD.search(words) else []


def _marked(text: MappedText) -> list[tuple[int, MappedText]]:
    """Each outermost quotation, after the place where it starts."""
    found = []
    done = 0
    for start, end in sorted(span for marks in _MARKS for span in _pairs(text, marks)):
        if start < done:
            continue
        done = end
        quoted = text.slice(start, end).stripped()
        if len(quoted.split()) >= _FEWEST_WORDS and not _IN_CODE.match(text, start - 1):
            found.append((start, quoted))
    return found


def _pairs(text: str, marks: str) -> list[Span]:
    """What lies between each opening mark of one family and its closing mark."""
    ends: dict[int, int] = {}
    opened: list[int] = []
    for mark in re.finditer(f"[{marks}]", text):
        place = mark.start()
        if _APOSTROPHE.match(text, place):
            continue
        opener = text[opened[-1]] if opened else None
        if _opens(text, place, opener):
            if opened and opened[-1] in ends:
                opened.pop()
            opened.append(place)
        elif opened and _MAY_BE_POSSESSIVE.match(text, place):
            # In 'the drivers' vans are late', a later mark is the true end.
            ends.setdefault(opened[-1], place)
        elif opened:
            ends[opened.pop()] = place
    if opened[:1] == [0]:
        # A quotation of several paragraphs is closed only in the last of them.
        ends.setdefault(0, len(text))
    return [(start + 1, end) for start, end in ends.items()]


def _opens(text: str, place: int, opener: str | None) -> bool:
    """`opener` is the mark that is open at this place, if one is."""
    mark = text[place]
    if mark in "«»‹›":
        return opener in (None, mark)
    if mark in "“‘„‚":
        return opener not in ("„", "‚")
    if mark in "”’":
        return False
    room_before = _room(text[place - 1 : place])
    room_after = _room(text[place + 1 : place + 2])
    if room_before == room_after:
        return opener is None
    return room_before > room_after


def _room(neighbour: str) -> int:
    """A straight mark leans towards its words: to a letter most, and to a space least."""
    if neighbour.isalnum():
        return 0
    return 1 if neighbour.strip() else 2
