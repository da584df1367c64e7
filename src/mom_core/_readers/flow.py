"""Keeps the place in a document that is read from top to bottom: paragraph, heading and cell."""

from collections.abc import Iterator, Sequence

import attrs

from mom_core._base.errors import MomError
from mom_core._base.limits import SPANNED_COLUMNS
from mom_core._model.blocks import Address, Block, Location, Role
from mom_core._readers.stretches import Stretch, paragraph_blocks

_WIDEST_SPAN = 1000
"""The most columns that one cell may take, so that a damaged count cannot use up the memory."""
_NOT_STARTED = -1


@attrs.define
class _Table:
    name: int
    row: int = _NOT_STARTED
    column: int = _NOT_STARTED
    next_column: int = 0
    first_free_row: dict[int, int] = attrs.field(factory=dict)
    """For each column, the first row that no cell above reaches into."""

    def is_taken(self, column: int) -> bool:
        return self.row < self.first_free_row.get(column, _NOT_STARTED)


class Tables:
    """The tables that are open, one inside another. A row or a cell outside them is ignored."""

    def __init__(self) -> None:
        self._open: list[_Table] = []
        self._last_name = 0

    @property
    def address(self) -> tuple[int, ...]:
        """The table, row and column of the current cell, or `()` if there is none."""
        if not self._open:
            return ()
        table = self._open[-1]
        if table.column == _NOT_STARTED:
            return ()
        return (table.name, max(table.row, 0), table.column)

    def new_name(self) -> int:
        """A number that no other table in the document has."""
        self._last_name += 1
        return self._last_name

    def open(self) -> None:
        self._open.append(_Table(self.new_name()))

    def close(self) -> None:
        if self._open:
            self._open.pop()

    def start_row(self) -> None:
        if self._open:
            table = self._open[-1]
            table.row += 1
            table.next_column = 0

    def start_cell(self, columns: int = 1, rows: int = 1) -> None:
        """Moves to the next free column, for a cell that spans so many columns and rows."""
        if not self._open:
            return
        table = self._open[-1]
        while table.is_taken(table.next_column):
            table.next_column += 1
            if table.next_column > SPANNED_COLUMNS:
                raise MomError(
                    f"a table's merged cells exceed the limit of {SPANNED_COLUMNS:,} columns"
                )
        table.column = table.next_column
        table.next_column += min(max(columns, 1), _WIDEST_SPAN)
        if rows > 1:
            spanned = range(table.column, table.next_column)
            table.first_free_row.update(dict.fromkeys(spanned, table.row + rows))

    def pass_over(self, columns: int) -> None:
        """Leaves so many columns empty before the next cell."""
        if self._open:
            self._open[-1].next_column += max(columns, 0)


class Flow:
    """Places text in a format without lines, where a place is the number of a paragraph."""

    def __init__(self) -> None:
        self.tables = Tables()
        self.place = Location("¶1")
        self._paragraphs = 0
        self._heading: str | None = None
        self._is_under_text = False
        """Whether the last paragraph showed text outside a table, which the next may continue."""

    @property
    def next_label(self) -> str:
        return f"¶{self._paragraphs + 1}"

    def advance(self) -> Location:
        """Counts one more paragraph, and returns its place."""
        self.place = Location(self.next_label, heading=self._heading)
        self._paragraphs += 1
        self._is_under_text = False
        return self.place

    def paragraph(
        self, stretches: Sequence[Stretch], role: Role = "paragraph", level: int = 0
    ) -> Iterator[Block]:
        """The blocks of the next paragraph. It is counted at once, even if they are never used."""
        address = self.tables.address
        follows = self._is_under_text and role == "paragraph" and not address
        place = self.advance()
        if not stretches:
            return iter(())
        words = "".join(stretch.text for stretch in stretches if not stretch.skip).split()
        if role == "heading" and words:
            self._heading = " ".join(words)
        self._is_under_text = bool(words) and not address
        return paragraph_blocks(stretches, place, role, level, address, follows=follows)

    def adopted(self, blocks: Sequence[Block]) -> Iterator[Block]:
        """The blocks of an embedded file, as paragraphs and tables of this one."""
        new_names: dict[str | int, int] = {}
        for block in blocks:
            address: Address = ()
            if block.address:
                table, *cell = block.address
                if table not in new_names:
                    new_names[table] = self.tables.new_name()
                address = (new_names[table], *cell)
            # A plain string has no origin, which would point into the embedded file.
            text = str(block.text)
            yield attrs.evolve(block, text=text, location=self.advance(), address=address)
            if block.role == "heading":
                self._heading = text
