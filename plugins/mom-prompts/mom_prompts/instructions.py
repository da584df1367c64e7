"""The checks on what any prompt tells the model to do."""

import re
from collections.abc import Iterator
from pathlib import Path

from mom_core import Finding
from mom_prompts import conflicts
from mom_prompts.model import Agent, Text
from mom_prompts.recognition import CODING_AGENT_FILES
from mom_prompts.wording import Line, Mention, Topic, instructions_on, mentions_of

_LONG_PROMPT_CHARACTERS = 1500
_MOST_BANS = 3
_MOST_UNRANKED_RULES = 10
_LINES_FROM_RETRY_TO_CAP = 2

_RELATIVE_PATH = re.compile(
    r"""
    (?<! [\w/.:~$<{*-] )   # It is not the tail of a URL, a longer path, a placeholder or a glob.
    (?: [\w-]+ / )+        # One or more folders.
    [\w-]+ \. [a-z]{1,4}\b # A file with a suffix.
    (?<! \.db ) (?<! \.log ) # A running program makes these, so a checkout lacks them.
    (?! [/*>}] )           # Nor is it the start of one of those.
    """,
    re.VERBOSE,
)
_VERSION = re.compile(r"\b(?:version|v\d)", re.IGNORECASE)
_WORD = re.compile(r"\w+")


def unbounded_retry(agent: Agent) -> Iterator[Finding]:
    if agent.has_cap:
        return
    for prompt in agent.prompts:
        for index, line in enumerate(prompt.lines):
            for retry in instructions_on([line], "retry"):
                if not mentions_of(_lines_around(prompt.lines, index), "cap"):
                    yield retry.finding()


def _lines_around(lines: list[Line], index: int) -> list[Line]:
    first = max(index - _LINES_FROM_RETRY_TO_CAP, 0)
    last = index + _LINES_FROM_RETRY_TO_CAP
    return lines[first : last + 1]


def tool_budget_missing(agent: Agent) -> Iterator[Finding]:
    if agent.prompts and agent.tools and not (agent.has_cap or mentions_of(agent.lines, "cap")):
        yield Finding()


def memory_unscoped(agent: Agent) -> Iterator[Finding]:
    for instruction in instructions_on(agent.lines, "memory"):
        yield instruction.finding()


def boundary_missing(agent: Agent) -> Iterator[Finding]:
    for prompt in _long_prompts(agent):
        uses_of_state = mentions_of(prompt.lines, "state")
        # An interview is one task, so it needs no boundary between tasks.
        if uses_of_state and not mentions_of(prompt.lines, "boundary", "interviewing"):
            yield uses_of_state[0].finding()


def dead_path(agent: Agent) -> Iterator[Finding]:
    file = Path(agent.path)
    if file.name not in CODING_AGENT_FILES:
        return
    for line in agent.lines:
        # A file that is yet to be made, or that only an example names, need not exist.
        if line.block.role == "code" or mentions_of([line], "making"):
            continue
        for match in _RELATIVE_PATH.finditer(line.block.text):
            if _is_dead(match[0], project=file.parent):
                yield Finding(line.block, match.span())


def _is_dead(path: str, project: Path) -> bool:
    """Only a path into a folder that exists counts, since any other may be an example."""
    top_folder = path.split("/")[0]
    return (project / top_folder).is_dir() and not (project / path).exists()


def instructions_contradict(agent: Agent) -> Iterator[Finding]:
    for prompt in agent.prompts:
        yield from _contradictions(prompt.lines)
        yield from conflicts.lengths_in_conflict(prompt.lines)
        yield from conflicts.languages_in_conflict(prompt.lines)


def _contradictions(lines: list[Line]) -> Iterator[Finding]:
    """Finds "Always X" and "Never X", where X is the same two or more words."""
    first_demands: dict[str, Mention] = {}
    first_bans: dict[str, Mention] = {}
    for mention in mentions_of(lines, "demand", "negation"):
        words = _WORD.findall(mention.rest_of_sentence.lower())
        if len(words) < 2 or not mention.is_instruction or mention.is_conditional:
            continue
        action = " ".join(words)
        if mention.topic == "negation":
            first_bans.setdefault(action, mention)
            opposite = first_demands.get(action)
        else:
            first_demands.setdefault(action, mention)
            opposite = first_bans.get(action)
        if opposite:
            yield mention.finding(f"Line {opposite.line_number} says the opposite.")


def instruction_vague(agent: Agent) -> Iterator[Finding]:
    # A limit on the same line, such as "at most 50 words", makes a hedge exact.
    for hedge in instructions_on(_lines_without(agent.lines, "cap"), "hedge"):
        yield hedge.finding()


def prohibition_pileup(agent: Agent) -> Iterator[Finding]:
    """A ban for safety does not count, and an interviewer rightly has many bans."""
    for prompt in agent.prompts:
        bans = mentions_of(_lines_without(prompt.lines, "safety"), "negation")
        if len(bans) > _MOST_BANS and not mentions_of(prompt.lines, "interviewing"):
            yield bans[_MOST_BANS].finding()


def priority_missing(agent: Agent) -> Iterator[Finding]:
    for prompt in agent.prompts:
        rules = mentions_of(prompt.lines, "demand", "negation")
        if len(rules) > _MOST_UNRANKED_RULES and not mentions_of(prompt.lines, "priority"):
            yield Finding(prompt.blocks[0])


def format_conflict(agent: Agent) -> Iterator[Finding]:
    for prompt in agent.prompts:
        yield from conflicts.formats_in_conflict(prompt.lines)


def format_missing(agent: Agent) -> Iterator[Finding]:
    """A prompt for an interview or a chat needs no format, since its replies are plain talk."""
    if not agent.prompts:
        return
    if not mentions_of(agent.lines, "format", "shape", "interviewing", "conversation"):
        yield Finding()


def version_missing(agent: Agent) -> Iterator[Finding]:
    """A prompt in code is left alone, since it has the version of its code."""
    long_prompts = _long_prompts(agent)
    if not long_prompts or agent.is_code:
        return
    # A block's address holds its keys, one of which may be `version`.
    if any(_VERSION.search(block.text + str(block.address)) for block in agent.blocks):
        return
    for prompt in long_prompts:
        yield Finding(prompt.blocks[0])


def threshold_unexplained(agent: Agent) -> Iterator[Finding]:
    """A threshold in a file that holds nothing for a model is no concern of ours."""
    if not agent.is_empty:
        for threshold in agent.unexplained_thresholds:
            yield Finding(threshold)


def prompt_buried(agent: Agent) -> Iterator[Finding]:
    """In a file that is named for its prompts, they are easy to find wherever they stand."""
    if "prompt" in agent.file.name.lower():
        return
    for prompt in agent.buried_prompts:
        if len(prompt) > _LONG_PROMPT_CHARACTERS and prompt.blocks:
            yield Finding(prompt.blocks[0])


def _long_prompts(agent: Agent) -> list[Text]:
    return [prompt for prompt in agent.prompts if len(prompt) > _LONG_PROMPT_CHARACTERS]


def _lines_without(lines: list[Line], topic: Topic) -> list[Line]:
    return [line for line in lines if not mentions_of([line], topic)]
