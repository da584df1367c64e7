"""A guide as a plain list of items, from which a new Markdown or Word file is written."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

import attrs
from attrs.validators import in_, instance_of, matches_re

from mom_cli.console.terminal import plain
from mom_cli.guides.word import word_file
from mom_cli.render.markdown_parts import literal
from mom_cli.render.marking import rule_names
from mom_core import FileReport, LintResult, Location, Question, Skipped

Kind = Literal["title", "heading", "question", "assumption", "skipped"]

_MARKDOWN_MARKS = {
    "title": "# ",
    "heading": "## ",
    "question": "- ",
    "assumption": "- ",
    "skipped": "",
}
_WORD_STYLES = {
    "title": "Heading1",
    "heading": "Heading2",
    "question": "ListBullet",
    "assumption": "ListBullet",
    "skipped": "Normal",
}
_FORBIDDEN_IN_XML = re.compile("[\ufffe\uffff]")
_PAIR_OF_BRACKETS = re.compile(r"\[[^\[\]]*\]")


@attrs.frozen
class Item:
    """One line of a guide. The page's routes take these, so their fields are validated."""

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
        reason = _one_line(self.keep)
        # A square bracket with no partner would end the keep too early, or never.
        if {"[", "]"} & set(_PAIR_OF_BRACKETS.sub("", reason)):
            reason = reason.replace("[", "(").replace("]", ")")
        if not reason:
            return ""
        command = f"mom: keep {self.rules}".strip()
        return f"{command}, {reason}"


class Passage(NamedTuple):
    item: Item
    source: Question | Skipped


def items_of(file: FileReport) -> list[Item]:
    return [passage.item for passage in passages_of(file)]


def passages_of(file: FileReport) -> list[Passage]:
    """The questions and the skipped passages together, in the order of the file."""
    passages = [Passage(_question_item(asked.text, result), asked) for asked, result in file]
    passages += [Passage(_skipped_item(skipped), skipped) for skipped in file.script.skipped]
    return sorted(passages, key=_position)


def _position(passage: Passage) -> tuple[int, int, int]:
    location = passage.source.location
    return passage.source.order, location.line or 0, location.column or 0


def _question_item(text: str, result: LintResult) -> Item:
    if not result.kept:
        return Item("question", text)
    # If other rules still flag the question, the keep must name those that it is for.
    rules = rule_names(result.kept) if result.violations else ""
    return Item("question", text, keep=result.kept[0].reason or "", rules=rules)


def _skipped_item(passage: Skipped) -> Item:
    kind: Kind = "heading" if passage.is_heading else "skipped"
    return Item(kind, passage.text, why=passage.reason)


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
    if "--" in item.directive:
        line += f" [{literal(item.directive)}]"
    elif item.directive:
        line += f" <!-- {item.directive} -->"
    return line


def as_word(items: Sequence[Item]) -> bytes:
    paragraphs = []
    for item in items:
        text = _one_line(item.text)
        if not text:
            continue
        paragraph = item.prefix + text
        if item.directive:
            paragraph += f" [{item.directive}]"
        paragraphs.append((_WORD_STYLES[item.kind], paragraph))
    return word_file(paragraphs)


def _one_line(text: str) -> str:
    words = _FORBIDDEN_IN_XML.sub("", text).split()
    return plain(" ".join(words))
