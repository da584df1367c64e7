"""Rich Text, through striprtf.

striprtf gives only plain text. So `rtf_marks` first writes the formatting that matters into the
source as special characters, and this module reads them back from what striprtf gives.
"""

import re
from collections.abc import Iterator

import attrs
from striprtf.striprtf import rtf_to_text

from mom_core._base.errors import MomError
from mom_core._model.blocks import Block
from mom_core._readers.flow import Flow
from mom_core._readers.lines import paired
from mom_core._readers.model import Source
from mom_core._readers.office import rtf_marks, rtf_source
from mom_core._readers.stretches import HIDDEN, Stretch

_SIGNATURE = "{\\rtf"
_SOFT_HYPHEN = "\xad"
_MARK_OR_LINE_END = re.compile(f"({rtf_marks.ANY_MARK}|\n)")


def read(source: Source) -> Iterator[Block]:
    if source.data.startswith(_SIGNATURE.encode()):
        source = attrs.evolve(source, data=rtf_source.without_binary_data(source.data))
    rtf = source.text().lstrip()
    if not rtf.startswith(_SIGNATURE):
        raise MomError("this is not a real Rich Text file; if it is plain text, use --as text")
    marked, after_the_end = rtf_marks.marked(rtf_source.simplified(rtf))
    if any(map(str.isalpha, after_the_end)):
        source.unread.append(
            "a stray } ends this Rich Text file early, and the text after it was not read"
        )
    text = _plain_text(marked, rtf_source.default_encoding(rtf))
    return _Document(source.unread).blocks(text)


def _plain_text(rtf: str, encoding: str) -> str:
    try:
        text = rtf_to_text(rtf, encoding, errors="replace")
    except (ValueError, LookupError, TypeError, OverflowError):
        raise MomError(
            "this Rich Text file is damaged, or in an unknown encoding; save it as .docx"
        ) from None
    return paired(text).replace(_SOFT_HYPHEN, "")


class _Document:
    def __init__(self, unread: list[str]) -> None:
        self._unread = unread
        self._flow = Flow()
        self._formatting = rtf_marks.PLAIN
        # These two are about the paragraph that is being read.
        self._stretches: list[Stretch] = []
        self._is_heading = False
        # The same two for each paragraph that a text box has interrupted.
        self._interrupted: list[tuple[list[Stretch], bool]] = []

    def blocks(self, marked_text: str) -> Iterator[Block]:
        tables = self._flow.tables
        for piece in _MARK_OR_LINE_END.split(marked_text):
            if piece == "\n":
                yield from self._line_end()
            elif piece == rtf_marks.CELL_END:
                yield from self._end_paragraph(in_table=True)
                tables.start_cell()
            elif piece == rtf_marks.ROW_END:
                self._start_row()
            elif piece in (rtf_marks.BOX_START, rtf_marks.BOX_END):
                yield from self._edge_of_text_box(piece)
            elif piece == rtf_marks.OBJECT:
                self._unread.append(
                    f"the embedded object near {self._flow.next_label} could not be read; "
                    "save the file as .docx"
                )
            elif _MARK_OR_LINE_END.match(piece):
                self._formatting = rtf_marks.formatting_of(piece)
            elif piece:
                self._add_text(piece)
        # A damaged box may have no end, and the paragraph that it interrupted must not be lost.
        while self._interrupted:
            yield from self._edge_of_text_box(rtf_marks.BOX_END)
        yield from self._end_paragraph(in_table=self._has(rtf_marks.IN_TABLE))

    def _line_end(self) -> Iterator[Block]:
        """A paragraph runs on into the next if a tracked change has deleted its end."""
        if self._has(rtf_marks.DELETED):
            self._flow.advance()
        else:
            yield from self._end_paragraph(in_table=self._has(rtf_marks.IN_TABLE))

    def _edge_of_text_box(self, mark: str) -> Iterator[Block]:
        """A box may stand in the middle of a sentence, which then waits until the box is read."""
        if mark == rtf_marks.BOX_START:
            self._interrupted.append((self._stretches, self._is_heading))
            self._stretches = []
            self._is_heading = False
        elif self._interrupted:
            if self._stretches:
                yield from self._end_paragraph(in_table=False)
            self._stretches, self._is_heading = self._interrupted.pop()

    def _has(self, bits: int) -> bool:
        return bool(self._formatting & bits)

    def _add_text(self, text: str) -> None:
        skip = HIDDEN if self._has(rtf_marks.UNSEEN) else None
        is_bold = self._has(rtf_marks.BOLD)
        is_italic = self._has(rtf_marks.ITALIC)
        self._stretches.append(Stretch(text, is_bold, skip, is_italic))
        self._is_heading = self._has(rtf_marks.HEADING)

    def _end_paragraph(self, *, in_table: bool) -> Iterator[Block]:
        # Nothing opens or closes a table in Rich Text: each paragraph says whether it is in one.
        tables = self._flow.tables
        if not in_table:
            tables.close()
        elif not tables.address:
            tables.open()
            self._start_row()

        if self._is_heading:
            yield from self._flow.paragraph(self._stretches, "heading", 1)
        else:
            yield from self._flow.paragraph(self._stretches)
        self._stretches = []
        self._is_heading = False

    def _start_row(self) -> None:
        self._flow.tables.start_row()
        self._flow.tables.start_cell()
