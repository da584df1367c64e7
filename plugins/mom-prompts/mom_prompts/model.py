"""What a file holds for a model, whatever its format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from mom_core import Block, Document, Finding

ADDRESSES_A_MODEL = re.compile(
    r"\s*(?:#.*\s+)?(?:You are|You're an?|Your (?:task|job|role) is|Act as)\b"
)
NAMES_A_CAP = re.compile(
    r"\w*max_?(?:steps|iter|turns|questions|rounds|retries|tool_?calls)\w*|timeout|time_limit|end_of_interview\w*",
    re.I,
)
UNKNOWN: Any = ...
"""A value that Python works out only when it runs. Nothing is claimed about it."""
HOLE = "{…}"
"""What stands in a string for such a value."""


class Text(str):
    """A string with the lines of the file that hold it."""

    blocks: Sequence[Block] = ()

    @classmethod
    def at(cls, value: str, blocks: Sequence[Block]) -> "Text":
        text = cls(value)
        text.blocks = blocks
        return text


@dataclass(eq=False)
class Tool:
    whole: dict[str, Any]
    name: str
    schema_key: str | None
    """parameters, input_schema or inputSchema, which tells whose rules apply."""
    is_for_gemini: bool = False

    @property
    def schema(self) -> Any:
        return self.whole.get(self.schema_key or "")


@dataclass(eq=False)
class Agent:
    document: Document
    prompts: list[Text] = field(default_factory=list)
    tool_lists: list[list[Tool]] = field(default_factory=list)
    histories: list[list[dict[str, Any]]] = field(default_factory=list)
    continues: bool = False
    """Its messages follow others that are not in the file."""
    has_cap: bool = False
    """Its configuration limits the steps or the turns."""
    is_partial: bool = False
    """Some of its instructions come from another file, so nothing can be said to be missing."""
    buried: list[Text] = field(default_factory=list)
    """The prompts that stand inside a function."""
    thresholds: list[Block] = field(default_factory=list)
    """The thresholds that no comment explains."""
    memo: dict[str, Any] = field(default_factory=dict)

    @property
    def tools(self) -> list[Tool]:
        return [tool for tools in self.tool_lists for tool in tools]

    @property
    def is_empty(self) -> bool:
        return not (self.prompts or self.tool_lists or self.histories)


def _blocks_in(value: object) -> Iterator[Block]:
    if isinstance(value, Text):
        yield from value.blocks
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _blocks_in(each)


def finding(*near: object, says: str = "") -> Finding:
    """At the first of these values that has any text, since only text has a place."""
    return Finding(next(_blocks_in([*near]), None), explanation=says)
