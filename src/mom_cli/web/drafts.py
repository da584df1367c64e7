"""A script as the page holds it, and as a file to take away."""

import io
import re
from collections.abc import Sequence

import attrs
from attrs.validators import in_, instance_of

from mom_cli.console.terminal import plain
from mom_cli.render.markdown_parts import escape
from mom_core import FileReport, Location


def _one_line(text: str) -> str:
    return plain(" ".join(text.split()))


@attrs.frozen
class Item:
    kind: str = attrs.field(validator=in_(["heading", "question", "skipped"]))
    text: str = attrs.field(validator=instance_of(str))
    keep: str = attrs.field(default="", validator=instance_of(str))
    """Why a question is kept as it is."""
    why: str = ""
    """Why a passage was skipped."""

    @property
    def directive(self) -> str:
        reason = re.sub(r"[\[\]<>]|--", "", _one_line(self.keep)).strip()
        return f"mom: keep, {reason}" if reason else ""


def _order(place: Location) -> list[int]:
    return [place.line, place.column or 0] if place.line else [*map(int, re.findall(r"\d+", place.label))]


def items_of(file: FileReport) -> list[Item]:
    placed = [
        (
            each.location,
            Item("question", each.text, "" if result.violations else next((k.reason or "" for k in result.kept), "")),
        )
        for each, result in file
    ]
    placed += [
        (each.location, Item("heading" if each.reason == "a heading" else "skipped", each.text, why=each.reason))
        for each in file.script.skipped
    ]
    return [item for _, item in sorted(placed, key=lambda pair: _order(pair[0]))]


def as_markdown(items: Sequence[Item]) -> str:
    """Item n is on line 2n + 1, so that findings can be traced back."""
    marks = {"heading": "## ", "question": "- ", "skipped": "Note: "}
    lines = [
        marks[each.kind] + escape(text) + (f" <!-- {each.directive} -->" if each.directive else "")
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
            document.add_paragraph("Note: " * (each.kind == "skipped") + text + directive, styles[each.kind])
    document.save(out)
    return out.getvalue()
