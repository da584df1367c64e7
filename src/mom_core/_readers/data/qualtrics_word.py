"""Qualtrics' export to Word, whose styles tell the questions from their choices and from the survey's logic."""

import re
from collections.abc import Iterator

import attrs

from mom_core._model.blocks import Block

CHOICE = "an answer choice"
_MACHINERY = {
    "BlockStartLabel",
    "BlockEndLabel",
    "TextEntryLine",
    "QDisplayLogic",
    "QSkipLogic",
    "QCarryForward",
}
_LOGIC = re.compile(r"(?:Display [Tt]his (?:[Qq]uestion|[Cc]hoice)|Skip To):|Page Break$")
_EXPORT_TAG = re.compile(r"^Q(?:ID)?\d[\w.]*\s+")
_RECODE = re.compile(r"\s+\(\d+\)[\s_]*$")


class SurveyExport:
    """Changes nothing outside a block of the survey, so any other document goes through as it is."""

    def __init__(self) -> None:
        self._in_block = False

    def marked(self, blocks: Iterator[Block], style_id: str | None) -> Iterator[Block]:
        if not (self._in_block or style_id == "BlockStartLabel"):
            return blocks
        self._in_block = style_id != "BlockEndLabel"
        return (each if each.skip else _marked(each, style_id) for each in blocks)


def _marked(block: Block, style_id: str | None) -> Block:
    if style_id in _MACHINERY or _LOGIC.match(block.text):
        return attrs.evolve(block, skip="the survey's layout or logic")
    is_statement = block.address and block.address[1] and not block.address[2]  # A row of a matrix.
    is_choice = (
        block.role == "item" or block.text.startswith("▼") or (block.address and not is_statement)
    )
    if is_choice and not block.text.endswith("?"):
        return attrs.evolve(block, skip=CHOICE)
    if block.role == "heading":
        return block
    text = block.text.substitute(_RECODE if is_statement else _EXPORT_TAG, "")
    return attrs.evolve(block, text=text, role="field", level=0, address=())
