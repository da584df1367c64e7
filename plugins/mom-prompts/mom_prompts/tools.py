"""The names and descriptions by which a model chooses a tool."""

import re
from collections.abc import Iterator

from mom_core import Finding
from mom_prompts.model import HOLE, UNKNOWN, Agent, Tool, finding

_SAYS_NOTHING = re.compile(
    "an?|the|this|that|it|is|to|for|of|and|with|some|any|all|various|general|tool|function|helper|utility|stuff|data|"
    "input|(?:handle|perform|manage|run|thing|task|operation|action|request)s?|do(?:es)?|process(?:es)?|use(?:d|ful)?|"
    "todo|tbd|description"
)
_SYNONYMS = (
    "get fetch retrieve obtain|search find lookup query|delete remove erase|"
    "create make|update modify edit|info information details"
)
_SAME = {
    word + end: group.split()[0]
    for group in _SYNONYMS.split("|")
    for word in group.split()
    for end in ("", "s", "es")
}
_NAMES = {"gemini": r"[\w.:-]{1,128}", "mcp": r"[\w.-]{1,128}", "other": r"[\w-]{1,64}"}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())


def _description(tool: Tool) -> str:
    text = tool.whole.get("description")
    return text.strip() if isinstance(text, str) else ""


def tool_description_missing(agent: Agent) -> Iterator[Finding]:
    for tool in agent.tools:
        if tool.whole.get("description") is not UNKNOWN and not _description(tool):
            yield finding(tool.name)


def tool_description_vague(agent: Agent) -> Iterator[Finding]:
    for tool in agent.tools:
        if (
            (text := _description(tool))
            and HOLE not in text
            and all(map(_SAYS_NOTHING.fullmatch, _words(text)))
        ):
            yield finding(tool.whole["description"])


def tool_name_duplicate(agent: Agent) -> Iterator[Finding]:
    for tools in agent.tool_lists:
        first: dict[str, Tool] = {}
        yield from (
            finding(e.name)
            for e in tools
            if first.setdefault(e.name, e) is not e and HOLE not in e.name
        )


def tools_indistinguishable(agent: Agent) -> Iterator[Finding]:
    for tools in agent.tool_lists:
        first: dict[frozenset[str], Tool] = {}
        for tool in filter(_description, tools):
            sense = frozenset(
                _SAME.get(e, e) for e in _words(f"{tool.name} {_description(tool)}")
            ) - {"a", "an", "the"}
            if (other := first.setdefault(sense, tool)).name != tool.name:
                yield finding(
                    tool.name,
                    says=f"Only synonyms tell this from {other.name}, so the model must guess.",
                )


def tool_name_invalid(agent: Agent) -> Iterator[Finding]:
    for tool in agent.tools:
        form = _NAMES[
            "gemini"
            if tool.is_for_gemini
            else "mcp"
            if tool.schema_key == "inputSchema"
            else "other"
        ]
        if "{" not in tool.name and not re.fullmatch(form, tool.name, re.ASCII):
            yield finding(tool.name, tool.whole)
