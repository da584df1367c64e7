"""The values of a JSON or YAML file, with each string tied to its place in the file."""

import json
import re
from collections import defaultdict
from typing import Any

import yaml

from mom_core import Block, Document, Source
from mom_prompts.model import UNKNOWN, Text

_YAML_SUFFIXES = (".yaml", ".yml")
SUFFIXES = (".json", ".jsonl", ".ndjson", *_YAML_SUFFIXES)

# YAML's aliases can make a small file endless, so all that lies beyond these limits is unknown.
_MOST_VALUES = 500_000
_DEEPEST_NESTING = 100
_NOT_SPACE = re.compile(r"\S")

Address = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""


def values(document: Document, suffix: str) -> list[Any]:
    """One value for each line of JSON Lines, or for each document of a YAML stream.

    The core's reader has already refused a file that does not parse.
    """
    source = Source(document.path, document.data).text()
    parsed = _parse_yaml(source) if suffix in _YAML_SUFFIXES else _parse_json(source)
    placer = _Placer(document)
    return [placer.place(value, (number,)) for number, value in enumerate(parsed)]


def _parse_json(source: str) -> list[Any]:
    decoder = json.JSONDecoder(strict=False)
    parsed = []
    position = 0
    while next_character := _NOT_SPACE.search(source, position):
        value, position = decoder.raw_decode(source, next_character.start())
        parsed.append(value)
    return parsed


def _parse_yaml(source: str) -> list[Any]:
    try:
        return list(yaml.load_all(source, _Loader))
    except (yaml.YAMLError, ValueError):
        # Valid syntax may still make no value, as with a template's {{ key }}.
        return []


class _Loader(yaml.SafeLoader):
    """Reads YAML as a provider does. As in YAML 1.2, `on`, `no` and a date are text."""


def _construct_text(loader: _Loader, node: yaml.Node) -> Any:
    return node.value


def _construct_boolean(loader: _Loader, node: yaml.Node) -> Any:
    booleans = {"true": True, "false": False}
    return booleans.get(node.value.lower(), node.value)


def _construct_tagged(loader: _Loader, tag: str, node: yaml.Node) -> Any:
    """A tag such as !include stands for something that cannot be seen from here."""
    return UNKNOWN


_Loader.add_constructor("tag:yaml.org,2002:timestamp", _construct_text)
_Loader.add_constructor("tag:yaml.org,2002:bool", _construct_boolean)
_Loader.add_multi_constructor("", _construct_tagged)


class _Placer:
    """Copies a value, and turns each string in it into a `Text` with the blocks that hold it."""

    def __init__(self, document: Document) -> None:
        self._values_seen = 0
        self._blocks_by_address: dict[Address, list[Block]] = defaultdict(list)
        for block in document.blocks:
            self._blocks_by_address[block.address].append(block)

    def place(self, value: Any, address: Address) -> Any:
        self._values_seen += 1
        if self._values_seen > _MOST_VALUES or len(address) > _DEEPEST_NESTING:
            return UNKNOWN
        if isinstance(value, dict):
            return {str(key): self.place(item, (*address, str(key))) for key, item in value.items()}
        if isinstance(value, list):
            return [self.place(item, (*address, index)) for index, item in enumerate(value)]
        if isinstance(value, str):
            return Text.held_by(value, self._blocks_at(address))
        return value

    def _blocks_at(self, address: Address) -> list[Block]:
        """Our address starts with the number of its document, which a block's may leave out."""
        return self._blocks_by_address.get(address) or self._blocks_by_address.get(address[1:], [])
