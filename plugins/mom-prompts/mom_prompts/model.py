"""What a file holds for a model, whatever its format: prompts, tools and messages."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath
from typing import Any

from mom_core import Block, Finding, MomError, Source
from mom_prompts.formats import JAVASCRIPT_SUFFIXES
from mom_prompts.providers import Provider
from mom_prompts.request import Request
from mom_prompts.wording import Line, read_lines

UNKNOWN: Any = ...
"""A value that the file does not show, such as the result of a call. No check claims anything
about it."""
HOLE = "{…}"
"""What stands in a string for an unknown value."""
MAKER = "<maker>"
"""The key under which a record that code makes by a call keeps the name of that call."""
PROVIDER = "<provider>"
"""The key that marks a record as surely a tool's. It holds the provider, or None."""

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

# Constants that are joined to themselves double each time, so a longer string is not read.
_LONGEST_STRING = 200_000
_MOST_VALUES_IN_A_CONSTANT = 20_000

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


@dataclass(eq=False)
class Tool:
    definition: dict[str, Any]
    name: str
    schema_key: str | None
    schema: Any
    provider: Provider | None = None
    """Whose rules apply. It is None for a framework's tool, which may go to any provider."""

    @property
    def description(self) -> str:
        """It is empty if it is missing, unknown or not text."""
        description = self.definition.get("description")
        return description.strip() if isinstance(description, str) else ""


@dataclass(frozen=True)
class Roster:
    """The prompts of one request or agent, and what it may call. None means not wholly known."""

    prompts: list[Text]
    tool_names: list[str] | None
    agent_names: list[str] | None


@dataclass(eq=False)
class Agent:
    """All that one file holds for a model."""

    path: str
    blocks: Sequence[Block]
    data: bytes
    request: Request = field(default_factory=Request)
    prompts: list[Text] = field(default_factory=list)
    tool_lists: list[list[Tool]] = field(default_factory=list)
    histories: list[History] = field(default_factory=list)
    rosters: list[Roster] = field(default_factory=list)
    script: list[Text] = field(default_factory=list)
    """The questions and greetings that stand beside the prompts, under keys of their own."""
    unread: list[str] = field(default_factory=list)
    """Why each part that could not be checked was not."""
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
    def file(self) -> PurePath:
        return PurePath(self.path)

    @property
    def suffix(self) -> str:
        return self.file.suffix.lower()

    @property
    def is_javascript(self) -> bool:
        return self.suffix in JAVASCRIPT_SUFFIXES

    @property
    def is_code(self) -> bool:
        return self.is_javascript or self.suffix == ".py"

    @cached_property
    def source(self) -> str:
        try:
            return Source(self.path, self.data).text()
        except MomError:
            # A Word file is not text, but its reader has found the lines.
            return "\n".join(block.text for block in self.blocks)

    @cached_property
    def tools(self) -> list[Tool]:
        """Each once, though it may be defined in one place and listed in several."""
        by_place: dict[object, Tool] = {}
        for tools in self.tool_lists:
            for tool in tools:
                block = next(_blocks_in([tool.name, tool.definition]), None)
                by_place.setdefault((tool.name, id(block) if block else id(tool)), tool)
        return list(by_place.values())

    @cached_property
    def prompt_blocks(self) -> list[Block]:
        return list(dict.fromkeys(block for prompt in self.prompts for block in prompt.blocks))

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
        """The lines of the model's script, and of its own turns in the histories."""
        blocks = [block for text in self.script for block in text.blocks]
        for history in self.histories:
            for message in history:
                content = message.get("content")
                if message.get("role") == "assistant" and isinstance(content, Text):
                    blocks.extend(content.blocks)
        return read_lines(list(dict.fromkeys(blocks)))


def joined(values: Sequence[Any], agent: Agent, separator: str = "") -> Any:
    """The string that these values make, with a hole for each that is not a string."""
    texts = [value for value in values if isinstance(value, Text)]
    if not texts:
        return UNKNOWN
    if separator and len(texts) < len(values):
        agent.is_partial = True  # Whole lines of it come from elsewhere.
    whole = separator.join(value if isinstance(value, Text) else HOLE for value in values)
    if len(whole) > _LONGEST_STRING:
        agent.unread.append(f"a string has over {_LONGEST_STRING:,} characters")
        return UNKNOWN
    blocks = [block for text in texts for block in text.blocks]
    return Text.held_by(whole, list(dict.fromkeys(blocks)))


def bounded(constant: Any, agent: Agent) -> Any:
    """The constant, unless it is too large. Lists that hold one another twice double each time."""
    waiting = [constant]
    for _ in range(_MOST_VALUES_IN_A_CONSTANT):
        if not waiting:
            return constant
        waiting.extend(values_in(waiting.pop()))
    agent.unread.append(f"a constant has over {_MOST_VALUES_IN_A_CONSTANT:,} values")
    return UNKNOWN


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
