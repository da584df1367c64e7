"""Makes an `Agent` of a file, by the file's format."""

import re
from pathlib import PurePath
from weakref import WeakKeyDictionary

from mom_core import Block, Document, foreign_language
from mom_prompts import data_files, python_source
from mom_prompts.formats import JAVASCRIPT_SUFFIXES
from mom_prompts.gathering import gather
from mom_prompts.model import Agent, Text
from mom_prompts.recognition import is_prompt_file, is_test
from mom_prompts.request import current_request
from mom_prompts.wording import MOST_CHARACTERS_SEARCHED

_INCLUDES_INSTRUCTIONS = re.compile(
    r"""
      # A Jinja tag that brings in another file.
      \{%-? [ ]* (?:include|extends)
      # A placeholder such as {{ house_rules }}, ${style.guidelines} or {PREFIX}.
    | \{\{? [ ]* [\w.]*
      (?:instruction|guidelines|guidance|rules|prompt|prefix|preamble) \w* [ ]* [}(]
      # A line that code, or a part of the script, fills whole.
    | ^ \$? \{\{? [ ]*
      (?: … | [\w.]+ \(.* | [\w.]* (?:flow|script|protocol|guide|block|section) ) [ ]* \}+ $
    """,
    re.IGNORECASE | re.VERBOSE,
)

# An agent must not refer to its document, or neither would ever be dropped from here.
_agents: WeakKeyDictionary[Document, Agent] = WeakKeyDictionary()


def agent_in(document: Document) -> Agent:
    """Every check asks for this, so a document is parsed only the first time."""
    if document not in _agents:
        _agents[document] = _read_agent(document)
    return _agents[document]


def _read_agent(document: Document) -> Agent:
    request = current_request()
    agent = Agent(document.path, document.blocks, document.data, request)
    found_as = request.found_as(document.path)
    if found_as and is_test(found_as):
        return agent
    try:
        _fill(agent, is_named=found_as is None)
    except RecursionError:
        agent.unread.append("part of it is nested too deeply")
    # An empty SKILL.md is still a skill, and a faulty one.
    if agent.file.name != "SKILL.md":
        agent.prompts = _without_parts(agent.prompts)
    if any(_INCLUDES_INSTRUCTIONS.search(block.text) for block in agent.prompt_blocks):
        agent.is_partial = True
    _note_what_cannot_be_checked(agent)
    return agent


def _fill(agent: Agent, *, is_named: bool) -> None:
    if agent.suffix == ".py":
        python_source.gather_from(agent)
    elif agent.suffix in JAVASCRIPT_SUFFIXES:
        from mom_prompts import javascript_source

        javascript_source.gather_from(agent)
    elif agent.suffix in data_files.SUFFIXES:
        for value in data_files.values(agent):
            gather(value, "", agent)
    elif is_prompt_file(PurePath(agent.path), agent.source, is_named=is_named):
        blocks = [block for block in agent.blocks if block.role != "comment"]
        agent.prompts.append(Text.held_by("\n".join(block.text for block in blocks), blocks))


def _without_parts(prompts: list[Text]) -> list[Text]:
    """A constant is met again wherever it is used, so only the longest text with it is kept."""
    kept = set()
    blocks_seen: set[Block] = set()
    for prompt in sorted(prompts, key=lambda prompt: -len(prompt.blocks)):
        if not blocks_seen.issuperset(prompt.blocks):
            kept.add(id(prompt))
            blocks_seen.update(prompt.blocks)
    return list({id(prompt): prompt for prompt in prompts if id(prompt) in kept}.values())


def _note_what_cannot_be_checked(agent: Agent) -> None:
    for prompt in agent.prompts:
        if language := foreign_language(prompt):
            agent.unread.append(f"a prompt looks like {language}, and the checks are for English")
            break
    for block in agent.prompt_blocks:
        if len(block.text) > MOST_CHARACTERS_SEARCHED:
            agent.unread.append(
                f"line {block.location.label} has over {MOST_CHARACTERS_SEARCHED:,} characters"
            )
    if agent.unread:
        agent.is_partial = True
