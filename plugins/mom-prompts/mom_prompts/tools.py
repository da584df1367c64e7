"""The names and descriptions by which a model chooses a tool or a skill."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import yaml

from mom_core import Finding, Source
from mom_prompts.model import Agent, Tool, finding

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
    word + end: group.split()[0] for group in _SYNONYMS.split("|") for word in group.split() for end in ("", "s", "es")
}
_NAMES = {"gemini": r"[\w.:-]{1,128}", "mcp": r"[\w.-]{1,128}", "other": r"[\w-]{1,64}"}
_LONGEST_SKILL = 1024


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())


def _description(tool: Tool) -> str:
    text = tool.whole.get("description")
    return text.strip() if isinstance(text, str) else ""


def tool_description_missing(agent: Agent) -> Iterator[Finding]:
    for tool in agent.tools:
        if tool.whole.get("description") is not ... and not _description(tool):
            yield finding(tool.name)


def tool_description_vague(agent: Agent) -> Iterator[Finding]:
    for tool in agent.tools:
        if (text := _description(tool)) and "{…}" not in text and all(map(_SAYS_NOTHING.fullmatch, _words(text))):
            yield finding(tool.whole["description"])


def tool_name_duplicate(agent: Agent) -> Iterator[Finding]:
    for tools in agent.tool_lists:
        first: dict[str, Tool] = {}
        yield from (finding(e.name) for e in tools if first.setdefault(e.name, e) is not e and "{…}" not in e.name)


def tools_indistinguishable(agent: Agent) -> Iterator[Finding]:
    for tools in agent.tool_lists:
        first: dict[frozenset[str], Tool] = {}
        for tool in filter(_description, tools):
            sense = frozenset(_SAME.get(e, e) for e in _words(f"{tool.name} {_description(tool)}")) - {"a", "an", "the"}
            if (other := first.setdefault(sense, tool)).name != tool.name:
                yield finding(tool.name, says=f"Only synonyms tell this from {other.name}, so the model must guess.")


def tool_name_invalid(agent: Agent) -> Iterator[Finding]:
    for tool in agent.tools:
        form = _NAMES["gemini" if tool.is_for_gemini else "mcp" if tool.schema_key == "inputSchema" else "other"]
        if "{" not in tool.name and not re.fullmatch(form, tool.name, re.ASCII):
            yield finding(tool.name, tool.whole)


def _skill(agent: Agent) -> dict[str, object] | None:
    document = agent.document
    if Path(document.path).name != "SKILL.md":
        return None
    with suppress(yaml.YAMLError, ValueError):
        front = re.match(r"---\n(.*?)\n---", Source(document.path, document.data).text(), re.DOTALL)
        if isinstance(fields := front and yaml.safe_load(front[1]), dict):
            return fields
    return None


def skill_metadata_invalid(agent: Agent) -> Iterator[Finding]:
    fields, folder = _skill(agent) or {}, Path(agent.document.path).resolve().parent.name
    if len(str(fields.get("description"))) > _LONGEST_SKILL:
        yield Finding(explanation=f"The skill's description is over {_LONGEST_SKILL:,} characters.")
    if "name" in fields and not re.fullmatch(r"(?=.{1,64}$)[a-z0-9]+(?:-[a-z0-9]+)*", str(fields["name"])):
        yield Finding(explanation="The skill's name must be at most 64 lower-case letters, digits and single hyphens.")
    elif fields.get("name", folder) != folder:
        yield Finding(explanation=f"The skill's name is not that of its folder, {folder}.")


def skill_trigger_missing(agent: Agent) -> Iterator[Finding]:
    if (fields := _skill(agent)) and not {"when", "whenever", "for", "if"} & {*_words(str(fields.get("description")))}:
        yield Finding()
