"""The check that a prompt asks only for the tools and the agents that it has been given."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mom_core import Finding
from mom_prompts.gathering import snake_case
from mom_prompts.model import Agent, Roster, Text
from mom_prompts.wording import Line, mentions_of

_NAME_FROM_CODE = r"[a-z][a-z0-9]*(?:_[a-z0-9]+|[A-Z][a-z0-9]+)+"
_QUOTE = r"""[`'"*]"""
_OPENING = r"\b(?i:call|invoke|use|using|run|trigger|execute|with|via)(?i:[ ]the)?"
_CALLS_A_TOOL = [
    # "Call save_booking". With "use", such a name is as often that of a field.
    re.compile(
        rf"\b(?i:call|invoke)(?i:[ ]the)?[ ]{_QUOTE}*(?P<name>{_NAME_FROM_CODE})\b(?![./-]\w)"
        rf"(?!{_QUOTE}*[ ](?:endpoint|method|API|script|field|parameter))"
    ),
    # "Use the save_booking tool", and "use the tool save_booking".
    re.compile(
        rf"{_OPENING}[ ]{_QUOTE}*(?P<name>{_NAME_FROM_CODE}){_QUOTE}*[ ](?i:tool|function)\b"
    ),
    re.compile(rf"{_OPENING}[ ](?:tool|function)[ ]{_QUOTE}*(?P<name>{_NAME_FROM_CODE})\b(?!\.\w)"),
    # One plain word is a name only in quotes.
    re.compile(rf"{_OPENING}[ ]{_QUOTE}(?P<name>[\w-]+){_QUOTE}[ ]tool\b"),
]
# Code that adds to an agent after making it leaves none of its lists known whole.
_ALTERED = r"(?:[ ]\+?=[ ]|\.(?:append|extend|push)\b)"
_ALTERS_TOOLS = re.compile(rf"\.tools{_ALTERED}|@\w*agent\.tool|\.add_?[tT]ool\b")
_ALTERS_HANDOFFS = re.compile(rf"\.handoffs{_ALTERED}")
# Some prompts give their steps as JSON, whose quote marks make no quotation.
_LINE_OF_JSON = re.compile(r'"\w+": ".*",?|".*",')
_HANDS_OVER = re.compile(
    rf"""
    \b (?i: hand[ -]?(?:off|over) | transfer ) (?:[ ]\w+){{0,2}}? [ ]to [ ] (?:the[ ])? {_QUOTE}*
    (?P<name> (?:[A-Z]\w+[ ]){{1,3}} [Aa]gent | \w+ (?:_a|A)gent ) \b
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class _Demand:
    name: str
    line: Line
    span: tuple[int, int]


def tool_undefined(agent: Agent) -> Iterator[Finding]:
    if not _ALTERS_TOOLS.search(agent.source):
        for roster in agent.rosters:
            yield from _missing_tools(roster, agent)
    if not _ALTERS_HANDOFFS.search(agent.source):
        for roster in agent.rosters:
            yield from _missing_agents(roster)
    if not agent.rosters:
        yield from _missing_from_the_file(agent)


def _missing_tools(roster: Roster, agent: Agent) -> Iterator[Finding]:
    if roster.tool_names is None:
        return
    for demand in _demands(roster.prompts, _CALLS_A_TOOL):
        # Frameworks make a tool of this name for each agent that can be handed over to.
        is_handover = snake_case(demand.name).startswith("transfer_to")
        if not (is_handover or demand.name in roster.tool_names or _is_a_part(demand, agent)):
            explanation = f"The model is told to call {demand.name}, which is not among its tools."
            yield Finding(demand.line.block, demand.span, explanation=explanation)


def _missing_agents(roster: Roster) -> Iterator[Finding]:
    if roster.agent_names is None:
        return
    known = [_words_of_agent(name) for name in roster.agent_names]
    for demand in _demands(roster.prompts, [_HANDS_OVER]):
        # A prompt may shorten an agent's name, so one word in common is enough.
        if not any(words & _words_of_agent(demand.name) for words in known):
            explanation = f"The model is told to hand over to {demand.name}, which it cannot reach."
            yield Finding(demand.line.block, demand.span, explanation=explanation)


def _missing_from_the_file(agent: Agent) -> Iterator[Finding]:
    """Nothing proves that these tools are all that the prompt gets, so this only warns."""
    names = [tool.name for tool in agent.tools]
    for prompt in agent.prompts:
        if not any(name in prompt for name in names):
            continue
        for demand in _demands([prompt], _CALLS_A_TOOL):
            uses_in_prompts = sum(block.text.count(demand.name) for block in agent.prompt_blocks)
            if agent.source.count(demand.name) <= uses_in_prompts and demand.name not in names:
                explanation = f"The model is told to call {demand.name}, which this file lacks."
                block = demand.line.block
                yield Finding(block, demand.span, explanation=explanation, severity="warning")


def _is_a_part(demand: _Demand, agent: Agent) -> bool:
    """One tool may offer several actions, which its schema then names."""
    return any(f"'{demand.name}'" in repr(tool.schema) for tool in agent.tools)


def _demands(prompts: list[Text], patterns: list[re.Pattern[str]]) -> list[_Demand]:
    """The first place where each name is asked for."""
    first_by_name: dict[str, _Demand] = {}
    lines = [line for prompt in prompts for line in prompt.lines if not line.is_banned]
    for line in lines:
        matches = [match for pattern in patterns for match in pattern.finditer(line.block.text)]
        for match in matches:
            if _is_an_instruction(line, match.start()):
                demand = _Demand(match["name"], line, match.span("name"))
                first_by_name.setdefault(demand.name, demand)
    return list(first_by_name.values())


def _is_an_instruction(line: Line, position: int) -> bool:
    clause_start = line.clause_start(position)
    excuses = mentions_of([line], "negation", "illustration")
    is_excused = any(clause_start <= excuse.span[0] < position for excuse in excuses)
    is_quoted = line.is_quoted_at(position) and not _LINE_OF_JSON.fullmatch(line.block.text)
    return not (is_excused or is_quoted)


def _words_of_agent(name: str) -> set[str]:
    return set(re.findall(r"[a-z0-9]+", snake_case(name))) - {"agent"}
