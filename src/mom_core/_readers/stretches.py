"""From stretches of formatted text to lines, each of which may be bold or italic."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from mom_core._model.blocks import Address, Block, Location, Role, place_of
from mom_core._model.text import MappedText, joined, mapped
from mom_core._readers.lines import INDENT, filled_lines

HIDDEN = "hidden or struck out"
DELETED = "deleted with tracked changes"

_LIST_MARKER = re.compile(
    r"""
    [\W_]*+                             # a bullet, or any other punctuation
    (?:
        (?: Q?\d+ (?:\.\d+)*+ [.):]?    # 1.  2.3  Q4:
          | [a-zA-Z] [.)\]]             # a)
          | [ivx]{2,4} [.)]             # iv.
          | o                           # Word's hollow bullet
        ) \s
    )?
    """,
    re.VERBOSE,
)
_LETTER = re.compile(r"[^\W_]")
_QUESTION_END = re.compile(
    r"""
    (?P<marks> \? [?!"'”’)\]]*+ )
    (?: \s*+ [:–—-]+ (?=\s) )?          # a colon or a dash that leads to the answer
    \s*+
    """,
    re.VERBOSE,
)


class Stretch(NamedTuple):
    """A piece of text that is all formatted alike. `skip` says why it is not shown."""

    text: str
    bold: bool = False
    skip: str | None = None
    italic: bool = False


class Line(NamedTuple):
    """One line as it is shown. The fields mean what they do in a `Block`."""

    text: MappedText
    indent: int
    follows: bool
    bold: bool
    italic: bool


def is_bold_weight(weight: str) -> bool:
    """Whether a value of CSS's `font-weight` is bold."""
    return weight in ("bold", "bolder", "600", "700", "800", "900")


def is_italic_style(style: str) -> bool:
    """Whether a value of CSS's `font-style` is italic."""
    return style.startswith(("italic", "oblique"))


def shown_lines(stretches: Sequence[Stretch]) -> Iterator[Line]:
    """The lines that somebody would see, without the blank ones."""
    shown = [stretch for stretch in stretches if not stretch.skip]
    text = _text_of(shown)
    has_bold = any(stretch.bold for stretch in shown)
    has_italic = any(stretch.italic for stretch in shown)
    without_bold = _blanked(shown, lambda stretch: stretch.bold) if has_bold else text
    without_italic = _blanked(shown, lambda stretch: stretch.italic) if has_italic else text
    for start, end, indent, follows in filled_lines(text):
        content = text.slice(start, end)
        is_italic = has_italic and _is_all_blanked(content, without_italic[start:end])
        line = Line(content, indent, follows, bold=False, italic=is_italic)
        if has_bold:
            yield from _marked_bold(line, without_bold[start:end])
        else:
            yield line


def _text_of(stretches: Sequence[Stretch]) -> MappedText:
    if len(stretches) == 1:
        return mapped(stretches[0].text)
    return joined(stretch.text for stretch in stretches)


def _blanked(stretches: Sequence[Stretch], chosen: Callable[[Stretch], bool]) -> str:
    """The text with spaces in place of the chosen stretches, so that no offset changes."""
    parts = [" " * len(stretch.text) if chosen(stretch) else stretch.text for stretch in stretches]
    return "".join(parts)


def _first_letter(text: str) -> re.Match[str] | None:
    """A list marker is passed over, as it is seldom formatted like the text after it."""
    marker = _LIST_MARKER.match(text)
    return _LETTER.search(text, marker.end() if marker else 0)


def _is_all_blanked(text: str, blanked: str) -> bool:
    first_letter = _first_letter(text)
    return first_letter is not None and not _LETTER.search(blanked, first_letter.start())


def _marked_bold(line: Line, without_bold: str) -> list[Line]:
    """A line is bold if all its letters are, apart from those of a list marker."""
    first_letter = _first_letter(line.text)
    if not first_letter:
        return [line]
    first_plain_letter = _LETTER.search(without_bold, first_letter.start())
    if not first_plain_letter:
        return [line._replace(bold=True)]
    return _split_after_bold_question(line, first_letter.start(), first_plain_letter.start())


def _split_after_bold_question(line: Line, bold_start: int, bold_end: int) -> list[Line]:
    """A bold question that runs on in plain text is two lines, as the rest is often its answer."""
    text = line.text
    last_mark = text.rfind("?", bold_start, bold_end)
    if last_mark < 0:
        return [line]
    ending = _QUESTION_END.match(text, last_mark, bold_end)
    if not ending or _LETTER.search(text, ending.end(), bold_end):
        return [line]
    question = line._replace(text=text.slice(0, ending.end("marks")), bold=True)
    answer = line._replace(text=text.slice(ending.end()), follows=False)
    return [question, answer]


def paragraph_blocks(
    stretches: Sequence[Stretch],
    place: Location,
    role: Role = "paragraph",
    level: int = 0,
    address: Address = (),
    *,
    follows: bool = False,
) -> Iterator[Block]:
    """The lines of one paragraph, and then what it hides. `follows` is for its first line."""
    for index, line in enumerate(shown_lines(stretches)):
        is_first = index == 0
        line_role = role
        line_level = level + line.indent if role == "paragraph" else level
        if address:
            line_role = "cell"
        elif role == "item" and not is_first:
            # Only an item's first line is the item. The others are paragraphs nested under it.
            line_role = "paragraph"
            line_level = level + INDENT
        yield Block(
            line.text,
            place_of(line.text, place),
            line_role,
            level=line_level,
            follows=follows if is_first else line.follows,
            address=address,
            bold=line.bold,
            italic=line.italic,
        )
    yield from _skipped_blocks(stretches, place)


def _skipped_blocks(stretches: Sequence[Stretch], place: Location) -> Iterator[Block]:
    """One block for each reason why some of the text is not shown."""
    parts_by_reason: dict[str, list[str]] = {}
    for stretch in stretches:
        if stretch.skip:
            parts_by_reason.setdefault(stretch.skip, []).append(stretch.text)
    for reason, parts in parts_by_reason.items():
        text = joined(parts).stripped()
        if text:
            yield Block(text, place_of(text, place), skip=reason)
