"""What a file holds for a model, whatever its format: prompts, tools and messages."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from mom_core import Block, Document, Finding
from mom_prompts.wording import Line, read_lines

UNKNOWN: Any = ...
"""A value that the file does not show, such as the result of a call. No check claims anything
about it."""
HOLE = "{…}"
"""What stands in a string for an unknown value."""
MAKER = "<maker>"
"""The key under which a record that Python makes by a call keeps the name of that call."""

ADDRESSES_A_MODEL = re.compile(
    r"""
    \s* (?: \# .* \s+ )?  # A Markdown heading may come first.
    (?: You[ ]are | You're[ ]an? | Your[ ](?:task|job|role)[ ]is | Act[ ]as ) \b
    """,
    re.VERBOSE,
)
NAMES_A_CAP = re.compile(
    r"""
      \w* max_? (?:steps|iter|turns|questions|rounds|retries|tool_?calls) \w*
    | timeout
    | time_limit
    | end_of_interview \w*
    """,
    re.IGNORECASE | re.VERBOSE,
)
"""The name of a setting that limits how long an agent goes on."""

SchemaKey = Literal["parameters", "input_schema", "inputSchema"]
"""What a tool's schema is called: by OpenAI and Gemini, by Anthropic, and by MCP."""
ChatMessage = dict[str, Any]
History = list[ChatMessage]


class Text(str):
    """A string that knows which blocks of the file hold it."""

    blocks: Sequence[Block] = ()

    @classmethod
    def held_by(cls, value: str, blocks: Sequence[Block]) -> "Text":
        text = cls(value)
        text.blocks = blocks
        return text

    @cached_property
    def lines(self) -> list[Line]:
        return read_lines(self.blocks)


@dataclass(frozen=True)
class NamedValue:
    """A value of the file, in which every string is a `Text`."""

    name: str
    """The variable or keyword that it is given to. It is empty if there is none."""
    value: Any


@dataclass(eq=False)
class Tool:
    definition: dict[str, Any]
    name: str
    schema_key: SchemaKey | None
    """This also tells which provider's rules apply."""
    is_for_gemini: bool = False

    @property
    def schema(self) -> Any:
        return self.definition.get(self.schema_key) if self.schema_key else None

    @property
    def description(self) -> str:
        """It is empty if it is missing, unknown or not text."""
        description = self.definition.get("description")
        return description.strip() if isinstance(description, str) else ""


@dataclass(eq=False)
class Agent:
    """All that one file holds for a model."""

    document: Document
    prompts: list[Text] = field(default_factory=list)
    tool_lists: list[list[Tool]] = field(default_factory=list)
    histories: list[History] = field(default_factory=list)
    has_earlier_messages: bool = False
    """Its messages follow others that are not in the file."""
    has_cap: bool = False
    """Its configuration limits the steps or the turns."""
    is_partial: bool = False
    """Some of its instructions come from another file, so nothing can be said to be missing."""
    buried_prompts: list[Text] = field(default_factory=list)
    """The prompts that are written inside a function."""
    unexplained_thresholds: list[Block] = field(default_factory=list)

    @property
    def tools(self) -> list[Tool]:
        return [tool for tools in self.tool_lists for tool in tools]

    @property
    def is_empty(self) -> bool:
        return not (self.prompts or self.tool_lists or self.histories)

    @cached_property
    def lines(self) -> list[Line]:
        """The lines of all its prompts. A line that several prompts share is here once."""
        by_block = {line.block: line for prompt in self.prompts for line in prompt.lines}
        return list(by_block.values())

    @cached_property
    def example_lines(self) -> list[Line]:
        """The lines of the model's own turns in the histories, which it will imitate."""
        blocks: list[Block] = []
        for history in self.histories:
            for message in history:
                content = message.get("content")
                if message.get("role") == "assistant" and isinstance(content, Text):
                    blocks.extend(content.blocks)
        return read_lines(blocks)


def values_in(value: object) -> list[Any]:
    """What a dict or a list holds directly. Any other value holds nothing."""
    if isinstance(value, dict):
        return list(value.values())
    if isinstance(value, list):
        return value
    return []


def records_in(value: object) -> list[dict[str, Any]]:
    """The dicts in what should be a list of them."""
    if not isinstance(value, list):
        return []
    return [item for item in value if isinstance(item, dict)]


def finding_near(*values: object, explanation: str = "") -> Finding:
    """A finding at the first text in these values, since only text has a place in the file."""
    first_block = next(_blocks_in(list(values)), None)
    return Finding(first_block, explanation=explanation)


def _blocks_in(value: object) -> Iterator[Block]:
    if isinstance(value, Text):
        yield from value.blocks
    for inner in values_in(value):
        yield from _blocks_in(inner)
