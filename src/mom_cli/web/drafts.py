"""A script as the page holds it, and as a file to take away."""

import io
import re
from collections.abc import Sequence

import attrs
from attrs.validators import in_, instance_of, matches_re

from mom_cli.console.terminal import plain
from mom_cli.render.markdown_parts import literal
from mom_core import FileReport, LintResult, Location


def _one_line(text: str) -> str:
    return plain(" ".join(re.sub("[\ufffe\uffff]", "", text).split()))  # XML forbids these two.


@attrs.frozen
class Item:
    kind: str = attrs.field(validator=in_(["heading", "question", "skipped"]))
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
    def label(self) -> str:
        return (
            "Note: " if self.kind == "skipped" and not self.text.lower().startswith("note:") else ""
        )

    @property
    def directive(self) -> str:
        reason = re.sub(r"[\[\]<>]|--", "", _one_line(self.keep)).strip()
        return f"{f'mom: keep {self.rules}'.strip()}, {reason}" if reason else ""


def _order(place: Location, is_heading: bool, sheets: list[str]) -> tuple[int, list[int], bool]:
    """A PDF's places are only pages, and on one of them a heading most likely comes first."""
    sheet, _, label = place.label.rpartition("!")
    numbers = (
        [place.line, place.column or 0] if place.line else [*map(int, re.findall(r"\d+", label))]
    )
    return sheets.index(sheet), numbers, not is_heading


def _question(text: str, result: LintResult) -> Item:
    rules = " ".join(dict.fromkeys(each.rule for each in result.kept)) if result.violations else ""
    return Item(
        "question", text, next((each.reason or "" for each in result.kept), ""), rules=rules
    )


def items_of(file: FileReport) -> list[Item]:
    placed = [(each.location, _question(each.text, result)) for each, result in file]
    placed += [
        (
            each.location,
            Item(
                "heading" if each.reason == "a heading" else "skipped", each.text, why=each.reason
            ),
        )
        for each in file.script.skipped
    ]
    sheets = [*dict.fromkeys(place.label.rpartition("!")[0] for place, _ in placed)]
    return [
        item
        for _, item in sorted(placed, key=lambda e: _order(e[0], e[1].kind == "heading", sheets))
    ]


def as_markdown(items: Sequence[Item]) -> str:
    """Item n is on line 2n + 1, so that findings can be traced back."""
    marks = {"heading": "## ", "question": "- ", "skipped": ""}
    lines = [
        marks[each.kind]
        + each.label
        + literal(text)
        + (f" <!-- {each.directive} -->" if each.directive else "")
        if (text := _one_line(each.text))
        else ""
        for each in items
    ]
    return "\n\n".join(lines) + "\n"


def as_word(items: Sequence[Item]) -> bytes:
    import docx

    document, out = docx.Document(), io.BytesIO()
    styles = {"heading": "Heading 2", "question": "List Bullet", "skipped": "Normal"}
    for each in items:
        if text := _one_line(each.text):
            directive = f" [{each.directive}]" if each.directive else ""
            document.add_paragraph(each.label + text + directive, styles[each.kind])
    document.save(out)
    return out.getvalue()
