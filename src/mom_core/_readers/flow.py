"""Keeps the place in a document that is read from top to bottom: the paragraph, its heading and its cell."""

from collections.abc import Iterator, Sequence

import attrs

from mom_core._model.blocks import Block, Location
from mom_core._readers.stretches import Stretch, paragraph_blocks

_WIDEST_SPAN = 1000


@attrs.define
class _Table:
    name: int
    row: int = -1
    column: int = -1
    next_column: int = 0
    taken_until: dict[int, int] = attrs.field(factory=dict)
    """For each column, the first row that no cell above reaches into."""


class Tables:
    """The tables that are open. A row or a cell outside any table is ignored."""

    def __init__(self) -> None:
        self._open: list[_Table] = []
        self._count = 0

    @property
    def address(self) -> tuple[int, ...]:
        table = self._open[-1] if self._open else None
        return (table.name, max(table.row, 0), table.column) if table and table.column >= 0 else ()

    def new_name(self) -> int:
        self._count += 1
        return self._count

    def open(self) -> None:
        self._open.append(_Table(self.new_name()))

    def close(self) -> None:
        del self._open[-1:]

    def start_row(self) -> None:
        for table in self._open[-1:]:
            table.row, table.next_column = table.row + 1, 0

    def start_cell(self, columns: int = 1, rows: int = 1) -> None:
        for table in self._open[-1:]:
            while table.taken_until.get(table.next_column, -1) > table.row:
                table.next_column += 1
            table.column = table.next_column
            table.next_column += min(max(columns, 1), _WIDEST_SPAN)
            if rows > 1:
                table.taken_until |= dict.fromkeys(
                    range(table.column, table.next_column), table.row + rows
                )

    def pass_over(self, columns: int) -> None:
        for table in self._open[-1:]:
            table.next_column += max(columns, 0)


class Flow:
    """For formats without lines, where a place is the number of a paragraph."""

    def __init__(self) -> None:
        self.tables = Tables()
        self.place = Location("¶1")
        self._count = 0
        self._heading: str | None = None
        self._follows = False

    @property
    def next_label(self) -> str:
        return f"¶{self._count + 1}"

    def advance(self) -> Location:
        self.place, self._follows = Location(self.next_label, heading=self._heading), False
        self._count += 1
        return self.place

    def paragraph(
        self, stretches: Sequence[Stretch], role: str = "paragraph", level: int = 0
    ) -> Iterator[Block]:
        address = self.tables.address
        follows = self._follows and role == "paragraph" and not address
        place, words = (
            self.advance(),
            "".join(each.text for each in stretches if not each.skip).split(),
        )
        if role == "heading" and words:
            self._heading = " ".join(words)
        self._follows = bool(words) and not address
        return (
            paragraph_blocks(stretches, place, role, level, address, follows=follows)
            if stretches
            else iter(())
        )

    def adopted(self, blocks: Sequence[Block]) -> Iterator[Block]:
        """The blocks of an embedded file, as paragraphs of this one."""
        names = {
            name: self.tables.new_name()
            for name in dict.fromkeys(each.address[:1] for each in blocks)
        }
        for block in blocks:
            address = (names[block.address[:1]], *block.address[1:]) if block.address else ()
            yield attrs.evolve(
                block, text=str(block.text), location=self.advance(), address=address
            )
            if block.role == "heading":
                self._heading = str(block.text)
