"""Qualtrics' export to Word, whose styles tell questions from their choices and from logic."""

import re
from collections.abc import Iterator

import attrs

from mom_core._model.blocks import Block

CHOICE = "an answer choice"

_START_STYLE = "BlockStartLabel"
_END_STYLE = "BlockEndLabel"
_LAYOUT_AND_LOGIC_STYLES = {
    _START_STYLE,
    _END_STYLE,
    "TextEntryLine",
    "QDisplayLogic",
    "QSkipLogic",
    "QCarryForward",
}
_LOGIC = re.compile(r"(?:Display [Tt]his (?:[Qq]uestion|[Cc]hoice)|Skip To):|Page Break$")
_QUESTION_NUMBER = re.compile(r"^Q(?:ID)?\d[\w.]*\s+")  # "Q2.1 " or "QID7 "
_ROW_NUMBER = re.compile(r"\s+\(\d+\)[\s_]*$")  # " (3)", perhaps with a line to write on
_DROP_DOWN_ARROW = "▼"


class SurveyExport:
    """Marks the paragraphs between a "Start of Block" label and its "End of Block".

    It changes nothing outside those, so any other document goes through as it is.
    """

    def __init__(self) -> None:
        self._is_in_survey = False

    def marked(self, blocks: Iterator[Block], style_id: str | None) -> Iterator[Block]:
        """The blocks of the next paragraph, which has this style."""
        if not self._is_in_survey and style_id != _START_STYLE:
            return blocks
        self._is_in_survey = style_id != _END_STYLE
        return (_marked(block, style_id) for block in blocks)


def _marked(block: Block, style_id: str | None) -> Block:
    if block.skip:
        return block
    if style_id in _LAYOUT_AND_LOGIC_STYLES or _LOGIC.match(block.text):
        return attrs.evolve(block, skip="the survey's layout or logic")
    if _is_choice(block):
        return attrs.evolve(block, skip=CHOICE)
    if block.role == "heading":
        return block
    numbering = _ROW_NUMBER if _is_row_of_matrix(block) else _QUESTION_NUMBER
    text = block.text.substitute(numbering, "")
    return attrs.evolve(block, text=text, role="field", level=0, address=())


def _is_choice(block: Block) -> bool:
    if block.text.endswith("?"):
        return False
    if block.role == "item" or block.text.startswith(_DROP_DOWN_ARROW):
        return True
    return bool(block.address) and not _is_row_of_matrix(block)


def _is_row_of_matrix(block: Block) -> bool:
    """A matrix asks what is in its first column, under a header row that holds the choices."""
    if not block.address:
        return False
    _, row, column = block.address
    return row != 0 and column == 0
