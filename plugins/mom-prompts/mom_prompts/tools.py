"""The checks on the names and descriptions by which a model chooses a tool."""

import re
from collections.abc import Iterator
from functools import cache

from mom_core import Finding
from mom_prompts.model import HOLE, UNKNOWN, Agent, Tool, finding_near
from mom_prompts.providers import NAME_RULES

# A description that has only these words could be that of any tool.
_EMPTY_WORD = re.compile(
    r"""
      an? | the | this | that | it | is | to | for | of | and | with | some | any | all
    | various | general | tool | function | helper | utility | stuff | data | input
    | (?: thing | task | operation | action | request ) s?
    | (?: handle | perform | manage | run ) s?
    | do(?:es)? | process(?:es)? | use(?:d|ful)?
    | todo | tbd | description
    """,
    re.VERBOSE,
)
_SYNONYMS = (
    ("get", "fetch", "retrieve", "obtain"),
    ("search", "find", "lookup", "query"),
    ("delete", "remove", "erase"),
    ("create", "make"),
    ("update", "modify", "edit"),
    ("info", "information", "details"),
)
_ARTICLES = {"a", "an", "the"}
_CAMEL_CASE_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])")
_LETTERS_AND_DIGITS = re.compile(r"[^\W_]+")


def tool_description_missing(agent: Agent) -> Iterator[Finding]:
    for tool in agent.tools:
        if not tool.description and tool.definition.get("description") is not UNKNOWN:
            yield finding_near(tool.name, tool.definition)


def tool_description_vague(agent: Agent) -> Iterator[Finding]:
    for tool in agent.tools:
        if not tool.description or HOLE in tool.description:
            continue
        if all(_EMPTY_WORD.fullmatch(word) for word in _words_of(tool.description)):
            yield finding_near(tool.definition["description"])


def tool_name_duplicate(agent: Agent) -> Iterator[Finding]:
    for tools in agent.tool_lists:
        names_seen: set[str] = set()
        for tool in tools:
            if tool.name in names_seen and HOLE not in tool.name:
                yield finding_near(tool.name)
            names_seen.add(tool.name)


def tools_indistinguishable(agent: Agent) -> Iterator[Finding]:
    for tools in agent.tool_lists:
        first_by_meaning: dict[frozenset[str], Tool] = {}
        for tool in tools:
            if not tool.description:
                continue
            first = first_by_meaning.setdefault(_meaning_of(tool), tool)
            if first.name != tool.name:
                explanation = f"Only synonyms tell this from {first.name}, so the model must guess."
                yield finding_near(tool.name, explanation=explanation)


def tool_name_invalid(agent: Agent) -> Iterator[Finding]:
    for tool in agent.tools:
        if not tool.provider or "{" in tool.name:
            continue
        rule = NAME_RULES[tool.provider]
        if not rule.pattern.fullmatch(tool.name):
            explanation = f"For {tool.provider}, a tool's name is {rule.in_words}."
            yield finding_near(tool.name, tool.definition, explanation=explanation)


def _words_of(text: str) -> list[str]:
    """Both `getUser` and `get_user` are two words."""
    return _LETTERS_AND_DIGITS.findall(_CAMEL_CASE_JOINT.sub(" ", text).lower())


def _meaning_of(tool: Tool) -> frozenset[str]:
    """The words of its name and description, with synonyms made the same."""
    words = _words_of(f"{tool.name} {tool.description}")
    first_synonym = _first_synonyms()
    return frozenset(first_synonym.get(word, word) for word in words if word not in _ARTICLES)


@cache
def _first_synonyms() -> dict[str, str]:
    """Maps each form of a word to the first word of its group, as "fetches" to "get"."""
    first_synonym = {}
    for group in _SYNONYMS:
        for word in group:
            for ending in ("", "s", "es"):
                first_synonym[word + ending] = group[0]
    return first_synonym
