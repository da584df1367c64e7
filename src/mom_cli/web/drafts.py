"""A script as the page holds it, and as a file to take away."""

import io
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

import attrs
from attrs.validators import in_, instance_of, matches_re

from mom_cli.console.terminal import plain
from mom_cli.render.markdown_parts import literal
from mom_cli.render.marking import rule_names
from mom_core import FileReport, LintResult, Location, Skipped

Kind = Literal["heading", "question", "skipped"]

_MARKDOWN_MARKS = {"heading": "## ", "question": "- ", "skipped": ""}
_WORD_STYLES = {"heading": "Heading 2", "question": "List Bullet", "skipped": "Normal"}
_FORBIDDEN_IN_XML = re.compile("[\ufffe\uffff]")
_WOULD_END_A_KEEP = re.compile(r"[\[\]<>]|--")


@attrs.frozen
class Item:
    """One row of the page. The page sends these back, so their fields are validated."""

    kind: Kind = attrs.field(validator=in_(get_args(Kind)))
    text: str = attrs.field(validator=instance_of(str))
    keep: str = attrs.field(default="", validator=instance_of(str))
    """Why a question is kept as it is."""
    why: str = ""
    """Why a passage was skipped."""
    rules: str = attrs.field(default="", validator=matches_re(r"[a-z0-9 -]*"))
    """The rules that the keep is for, if not all."""
    was: str = ""
    """What it said before a stock suggestion took its place. Only the page shows this."""

    @property
    def prefix(self) -> str:
        """What goes before the text in a download, so that a skipped passage is skipped again."""
        if self.kind == "skipped" and not self.text.lower().startswith("note:"):
            return "Note: "
        return ""

    @property
    def directive(self) -> str:
        """The keep as it is written in a file, without its brackets. It is empty if none."""
        reason = _WOULD_END_A_KEEP.sub("", _one_line(self.keep)).strip()
        if not reason:
            return ""
        command = f"mom: keep {self.rules}".strip()
        return f"{command}, {reason}"


class _Placed(NamedTuple):
    item: Item
    location: Location


def items_of(file: FileReport) -> list[Item]:
    """The questions and the skipped passages together, in the order of the file."""
    placed = []
    for question, result in file:
        placed.append(_Placed(_question_item(question.text, result), question.location))
    for passage in file.script.skipped:
        placed.append(_Placed(_skipped_item(passage), passage.location))
    return [row.item for row in _in_order(placed)]


def _question_item(text: str, result: LintResult) -> Item:
    if not result.kept:
        return Item("question", text)
    # If other rules still flag the question, the keep must name those that it is for.
    rules = rule_names(result.kept) if result.violations else ""
    return Item("question", text, keep=result.kept[0].reason or "", rules=rules)


def _skipped_item(passage: Skipped) -> Item:
    kind: Kind = "heading" if passage.reason == "a heading" else "skipped"
    return Item(kind, passage.text, why=passage.reason)


def _in_order(placed: list[_Placed]) -> list[_Placed]:
    """By line and column. In a format without lines, only the label tells the order."""
    sheets = list(dict.fromkeys(_read_label(row.location).sheet for row in placed))

    def position(row: _Placed) -> tuple[int, list[int], bool]:
        sheet, numbers = _read_label(row.location)
        if row.location.line:
            numbers = [row.location.line, row.location.column or 0]
        # A PDF's places are only pages, and on a page a heading most likely comes first.
        comes_after_headings = row.item.kind != "heading"
        return sheets.index(sheet), numbers, comes_after_headings

    return sorted(placed, key=position)


class _Label(NamedTuple):
    sheet: str
    numbers: list[int]


def _read_label(location: Location) -> _Label:
    """The sheet and the row of "Guide!C4", the paragraph of "¶14", or the page of "p2"."""
    sheet, _, place = location.label.rpartition("!")
    return _Label(sheet, [int(digits) for digits in re.findall(r"\d+", place)])


def as_markdown(items: Sequence[Item]) -> str:
    """Each item takes one line and a blank one, even if it is empty. `item_index` needs that."""
    return "\n\n".join(_markdown_line(item) for item in items) + "\n"


def item_index(location: Location) -> int:
    """Which item a place in the text of `as_markdown` belongs to."""
    return (location.line or 1) // 2


def _markdown_line(item: Item) -> str:
    text = _one_line(item.text)
    if not text:
        return ""
    line = _MARKDOWN_MARKS[item.kind] + item.prefix + literal(text)
    if item.directive:
        line += f" <!-- {item.directive} -->"
    return line


def as_word(items: Sequence[Item]) -> bytes:
    import docx

    document = docx.Document()
    for item in items:
        text = _one_line(item.text)
        if not text:
            continue
        paragraph = item.prefix + text
        if item.directive:
            paragraph += f" [{item.directive}]"
        document.add_paragraph(paragraph, _WORD_STYLES[item.kind])
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _one_line(text: str) -> str:
    words = _FORBIDDEN_IN_XML.sub("", text).split()
    return plain(" ".join(words))
