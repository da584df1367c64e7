"""Finds `mom: keep`, `mom: off` and `mom: on` in a file's blocks, and ties each to the text that it is about."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

import attrs

from mom_core._base.errors import MomError, unknown
from mom_core._model.blocks import Block
from mom_core._model.keeps import Keep
from mom_core._model.text import joined

# Word capitalises the first letter, but "[Mom: laughs]" is somebody's mother.
_NAME = r"(?:mom\s*:|(?i:mom\s*:?\s*(?=(?:keep|off|on)\b)))"
_SURELY = r"(?i:mom: *(?=keep\b))"  # Round brackets are common, so only this counts in them.
_OPENING = re.compile(rf"(?:\[|<!--)\s*{_NAME}|\({_SURELY}")
_INLINE = re.compile(
    rf"\[\s*({_NAME}(?:[^\[\]]|\[[^\[\]]*\])*+)\]|<!--\s*({_NAME}.{{0,2000}}?)-->|\(({_SURELY}[^()]*)\)"
)
_COMMENT = re.compile(rf"(?:^|#\s*)({_NAME}.*)")
_BODY = re.compile(r"(?:(?i:mom)\s*:?)?\s*(\w*)([^,]*),?(.*)", re.DOTALL)
_FORM = "write `mom: keep, REASON` or `mom: keep RULE, REASON`"


@attrs.define
class Directives:
    """What was found in one file."""

    keeps: list[Keep] = attrs.field(factory=list)
    about: dict[Block, list[Keep]] = attrs.field(factory=dict)
    problems: list[str] = attrs.field(factory=list)
    notices: list[str] = attrs.field(factory=list)

    def resolve(self, blocks: list[Block]) -> list[Block]:
        """The blocks without their directives. `about` then has the keeps that apply to each."""
        mentions = (
            block for block in blocks if "mom" in block.text.lower() or "mom" in block.address
        )
        if not any(
            block.address or _OPENING.search(block.text) or block.role == "comment"
            for block in mentions
        ):
            return blocks
        text, found = self._separate(blocks)
        finder, keeps = _Targets(text), defaultdict[int, list[Keep]](list)
        switches = defaultdict[int, list[Keep | None]](list)
        for body, holder, position in found:
            place = holder.location.label
            try:
                word, keep = _parse(body, place)
            except MomError as error:
                self.problems.append(f"at {place}: {error}")
                continue
            if word == "on" and not any(map(any, switches.values())):
                self.notices.append(f"at {place}: `mom: on` has no `mom: off` before it")
            if word != "on":
                self.keeps.append(keep)
            if word == "keep":
                for index in finder.of(holder, position):
                    keeps[index].append(keep)
            else:
                # In a column or beside a key, it takes effect from the start of its row.
                start = (
                    min(finder.of(holder, position), default=position)
                    if holder.role in ("cell", "value")
                    else position
                )
                switches[start].append(keep if word == "off" else None)
        sections: list[Keep] = []
        for index in range(len(text)):
            for switch in switches.get(index, ()):
                sections = (
                    [*(each for each in sections if each.rules != switch.rules), switch]
                    if switch
                    else []
                )
            if sections:
                keeps[index] += sections
        if sections and not any(None in each for at, each in switches.items() if at >= len(text)):
            self.notices.append(
                f"at {sections[0].place}: `mom: off` has no `mom: on`, so it keeps the rest of the file"
            )
        self.about = {text[at]: its for at, its in keeps.items()}
        return text

    def _separate(self, blocks: list[Block]) -> tuple[list[Block], list[tuple[str, Block, int]]]:
        """The text, and each directive with the block that held it and the number of blocks of text before it."""
        text: list[Block] = []
        found: list[tuple[str, Block, int]] = []
        columns = _directive_columns(blocks)
        for block in _unwrapped(blocks):
            in_column = (
                block.role == "cell"
                and block.address[::2] in columns
                and block.text.lower() != "mom"
            )
            if in_column or (block.role == "value" and block.address[-1:] == ("mom",)):
                found.append((block.text, block, len(text)))
                continue
            if block.role == "comment" and (comment := _COMMENT.search(block.text)):
                found.append((comment[1], block, len(text)))
            elif block.role in ("comment", "code") or block.skip or not _OPENING.search(block.text):
                text.append(block)
            else:
                rest = block.text.substitute(_INLINE, "").stripped()
                if unclosed := _OPENING.search(rest):
                    self.problems.append(
                        f"at {block.location.label}: this directive is never closed; {_FORM}"
                    )
                    rest = rest.slice(0, unclosed.start()).stripped()
                text += [attrs.evolve(block, text=rest)] if rest else []
                for each in _INLINE.finditer(block.text):
                    # A comment alone on its line is about what follows it; a bracket, about what comes before.
                    role = "comment" if each[2] and not rest else "bracket"
                    found.append(
                        (
                            each[1] or each[2] or each[3],
                            attrs.evolve(block, role=role, follows=False),
                            len(text),
                        )
                    )
        return text, found


def _directive_columns(blocks: list[Block]) -> set[tuple[str | int, ...]]:
    """The (table, column) of each header named mom. In or below a row with a question, "mom" is only an answer."""
    columns, begun = set(), set()
    for address, run in groupby(
        (block for block in blocks if block.role == "cell"), lambda block: block.address[:2]
    ):
        row = list(run)
        if any("?" in cell.text for cell in row):
            begun.add(address[:1])
        elif address[:1] not in begun:
            columns |= {cell.address[::2] for cell in row if cell.text.lower() == "mom"}
    return columns


def _unwrapped(blocks: list[Block]) -> Iterator[Block]:
    """A directive that was wrapped over a few lines, made whole again."""
    index = 0
    while index < len(blocks):
        block, index = blocks[index], index + 1
        if "[" in block.text or "<!--" in block.text:
            whole = block.text
            for ahead, below in enumerate(blocks[index : index + 5], 1):
                if not below.follows or not (_OPENING.search(_INLINE.sub("", whole))):
                    break
                whole = joined([whole, below.text], " ")
                if not _OPENING.search(_INLINE.sub("", whole)):
                    block, index = attrs.evolve(block, text=whole), index + ahead
        yield block


def _parse(body: str, place: str) -> tuple[str, Keep]:
    parts = _BODY.fullmatch(body.strip())
    assert parts
    word, rules, reason = parts[1].lower(), tuple(parts[2].split()), " ".join(parts[3].split())
    if word not in ("keep", "off", "on"):
        raise unknown("directive", word, ["keep", "off", "on"])
    if word != "on" and not reason:
        raise MomError(f"`mom: {word}` needs a reason after a comma; {_FORM.replace('keep', word)}")
    return word, Keep(reason, rules, place)


class _Targets:
    """Which blocks a directive is about."""

    def __init__(self, blocks: list[Block]) -> None:
        self._blocks = blocks
        self._live = [block.role not in ("comment", "code") and not block.skip for block in blocks]
        self._by_line, self._by_parent = (
            defaultdict[object, list[int]](list),
            defaultdict[object, list[int]](list),
        )
        self._by_address = defaultdict[object, list[int]](list)
        for index, block in enumerate(blocks):
            if self._live[index]:
                self._by_line[block.location.line].append(index)
                self._by_parent[block.address[:-1]].append(index)
                self._by_address[block.address].append(index)

    def of(self, holder: Block, position: int) -> list[int]:
        if holder.role in ("cell", "value"):
            return self._by_parent[holder.address[:-1]]
        if holder.role == "bracket":
            return self._nearest(range(position - 1, -1, -1))
        if same_line := self._by_line[holder.location.line]:
            in_cell = [
                index for index in same_line if self._blocks[index].address == holder.address
            ]
            return in_cell or same_line
        nearest = self._nearest(
            range(position - 1, -1, -1) if holder.follows else range(position, len(self._blocks))
        )
        if nearest and (block := self._blocks[nearest[0]]).role == "value":
            # All of a long string; and above `- id: q1`, the rest of that entry.
            is_entry = " " not in block.text and isinstance(
                block.address[-1:] and block.address[-1], str
            )
            return (
                self._by_parent[block.address[:-1]] if is_entry else self._by_address[block.address]
            )
        return nearest

    def _nearest(self, indexes: range) -> list[int]:
        return next(([index] for index in indexes if self._live[index]), [])
