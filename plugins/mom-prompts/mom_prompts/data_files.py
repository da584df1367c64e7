"""The values of a JSON or YAML file, with each string tied to its place in the file."""

import json
import re
from collections import defaultdict
from typing import Any

from mom_core import Block
from mom_prompts import yaml_templates
from mom_prompts.formats import YAML_SUFFIXES
from mom_prompts.model import UNKNOWN, Agent, Text

SUFFIXES = (".json", ".jsonl", ".ndjson", *YAML_SUFFIXES)

# YAML's aliases can make a small file endless, so all that lies beyond these limits is unknown.
_MOST_VALUES = 500_000
_DEEPEST_NESTING = 100
_MOST_DIGITS = 100
_TOO_LARGE = "it has too many values, or is nested too deeply"
_NOT_SPACE = re.compile(r"\S")

Address = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""


def values(agent: Agent) -> list[Any]:
    """One value for each line of JSON Lines, or for each document of a YAML stream.

    The reader has already refused a file that does not parse.
    """
    if agent.suffix in YAML_SUFFIXES:
        _, parsed = yaml_templates.load(agent.source)
    else:
        parsed = _parse_json(agent.source)
    placer = _Placer(agent)
    return [placer.place(value, (number,)) for number, value in enumerate(parsed)]


def _parse_json(source: str) -> list[Any]:
    decoder = json.JSONDecoder(strict=False, parse_int=_whole_number)
    parsed = []
    position = 0
    while next_character := _NOT_SPACE.search(source, position):
        value, position = decoder.raw_decode(source, next_character.start())
        parsed.append(value)
    return parsed


def _whole_number(digits: str) -> int | float:
    """Python refuses to make an int of thousands of digits."""
    return int(digits) if len(digits) < _MOST_DIGITS else float(digits)


class _Placer:
    """Copies a value, and turns each string in it into a `Text` with the blocks that hold it."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._values_seen = 0
        self._blocks_by_address: dict[Address, list[Block]] = defaultdict(list)
        for block in agent.blocks:
            self._blocks_by_address[block.address].append(block)

    def place(self, value: Any, address: Address) -> Any:
        self._values_seen += 1
        if self._values_seen > _MOST_VALUES or len(address) > _DEEPEST_NESTING:
            if _TOO_LARGE not in self._agent.unread:
                self._agent.unread.append(_TOO_LARGE)
            return UNKNOWN
        if isinstance(value, dict):
            return {str(key): self.place(item, (*address, str(key))) for key, item in value.items()}
        if isinstance(value, list):
            return [self.place(item, (*address, index)) for index, item in enumerate(value)]
        if isinstance(value, str) and yaml_templates.is_placeholder(value):
            return UNKNOWN
        if isinstance(value, str):
            return Text.held_by(value, self._blocks_at(address))
        return value

    def _blocks_at(self, address: Address) -> list[Block]:
        """Our address starts with the number of its document, which a block's may leave out."""
        return self._blocks_by_address.get(address) or self._blocks_by_address.get(address[1:], [])
