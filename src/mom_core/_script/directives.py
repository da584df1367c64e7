"""Ties each `mom: keep`, `mom: off` and `mom: on` in a file to the text that it is about."""

from collections import defaultdict

import attrs

from mom_core._base.errors import MomError
from mom_core._model.blocks import Address, Block
from mom_core._model.keeps import Keep
from mom_core._script import directive_syntax
from mom_core._script.directive_syntax import Directive


@attrs.define
class Directives:
    """What the directives of one file say."""

    blocks: list[Block]
    """The file's blocks, with the directives taken out."""
    keeps: list[Keep] = attrs.field(factory=list)
    keeps_by_block: dict[Block, list[Keep]] = attrs.field(factory=dict)
    problems: list[str] = attrs.field(factory=list)
    notices: list[str] = attrs.field(factory=list)


def read_directives(blocks: list[Block]) -> Directives:
    if not directive_syntax.may_hold_directives(blocks):
        return Directives(blocks)
    separated = directive_syntax.separate(blocks)
    resolver = _Resolver(Directives(separated.blocks, problems=separated.problems))
    for directive in separated.directives:
        resolver.add(directive)
    return resolver.finish()


@attrs.frozen
class _Switch:
    """A `mom: off` or a `mom: on`."""

    turns_off: bool
    keep: Keep


class _Resolver:
    """Takes a file's directives in order, and works out which keeps apply to each block."""

    def __init__(self, result: Directives) -> None:
        self._result = result
        self._targets = _Targets(result.blocks)
        self._keeps_by_index: dict[int, list[Keep]] = defaultdict(list)
        self._switches_by_index: dict[int, list[_Switch]] = defaultdict(list)
        self._has_seen_off = False

    def add(self, directive: Directive) -> None:
        place = directive.holder.location.label
        try:
            verb, keep = directive_syntax.parse(directive)
        except MomError as error:
            self._result.problems.append(f"at {place}: {error}")
            return
        if verb == "keep":
            self._result.keeps.append(keep)
            for index in self._targets.of(directive):
                self._keeps_by_index[index].append(keep)
        elif verb == "off":
            self._result.keeps.append(keep)
            self._has_seen_off = True
            self._add_switch(directive, _Switch(turns_off=True, keep=keep))
        else:
            if not self._has_seen_off:
                self._result.notices.append(f"at {place}: `mom: on` has no `mom: off` before it")
            self._add_switch(directive, _Switch(turns_off=False, keep=keep))

    def _add_switch(self, directive: Directive, switch: _Switch) -> None:
        start = directive.position
        if directive.form == "field":
            # In a column or under a key, it takes effect from the start of its row or record.
            start = min(self._targets.of(directive), default=start)
        self._switches_by_index[start].append(switch)

    def finish(self) -> Directives:
        blocks = self._result.blocks
        in_force: list[Keep] = []
        for index in range(len(blocks)):
            for switch in self._switches_by_index.get(index, ()):
                in_force = _after_switch(in_force, switch)
            if in_force:
                self._keeps_by_index[index] += in_force

        after_last_block = self._switches_by_index.get(len(blocks), ())
        ends_with_on = any(not switch.turns_off for switch in after_last_block)
        if in_force and not ends_with_on:
            notice = "`mom: off` has no `mom: on`, so it keeps the rest of the file"
            self._result.notices.append(f"at {in_force[0].place}: {notice}")

        for index, keeps in self._keeps_by_index.items():
            self._result.keeps_by_block[blocks[index]] = keeps
        return self._result


def _after_switch(in_force: list[Keep], switch: _Switch) -> list[Keep]:
    """`mom: on` ends every `mom: off`. A `mom: off` replaces an earlier one for the same rules."""
    if not switch.turns_off:
        return []
    for_other_rules = [keep for keep in in_force if keep.rules != switch.keep.rules]
    return [*for_other_rules, switch.keep]


class _Targets:
    """Finds the indexes of the blocks that a directive is about."""

    def __init__(self, blocks: list[Block]) -> None:
        self._blocks = blocks
        self._by_line: dict[int | None, list[int]] = defaultdict(list)
        self._by_address: dict[Address, list[int]] = defaultdict(list)
        # A record is a row of a table, or the values that are side by side under one key.
        self._by_record: dict[Address, list[int]] = defaultdict(list)
        for index, block in enumerate(blocks):
            if directive_syntax.is_live_text(block):
                self._by_line[block.location.line].append(index)
                self._by_address[block.address].append(index)
                self._by_record[block.address[:-1]].append(index)

    def of(self, directive: Directive) -> list[int]:
        if directive.form == "field":
            return self._by_record[directive.holder.address[:-1]]
        if directive.form == "comment":
            return self._of_comment(directive.holder, directive.position)
        nearest = self._nearest(directive.position, backwards=True)
        return [] if nearest is None else [nearest]

    def _of_comment(self, comment: Block, position: int) -> list[int]:
        """A comment is about the text on its own line, or failing that, the nearest text."""
        on_line = self._by_line[comment.location.line]
        if on_line:
            in_cell = [index for index in on_line if self._blocks[index].address == comment.address]
            return in_cell or on_line
        nearest = self._nearest(position, backwards=comment.follows)
        if nearest is None:
            return []
        if self._blocks[nearest].role == "value":
            return self._whole_of_value(self._blocks[nearest])
        return [nearest]

    def _whole_of_value(self, line: Block) -> list[int]:
        """Every line of a string. One word under a key, such as `id: q1`, stands for its record."""
        is_under_key = bool(line.address) and isinstance(line.address[-1], str)
        if is_under_key and " " not in line.text:
            return self._by_record[line.address[:-1]]
        return self._by_address[line.address]

    def _nearest(self, position: int, *, backwards: bool) -> int | None:
        before = range(position - 1, -1, -1)
        after = range(position, len(self._blocks))
        indexes = before if backwards else after
        for index in indexes:
            if directive_syntax.is_live_text(self._blocks[index]):
                return index
        return None
