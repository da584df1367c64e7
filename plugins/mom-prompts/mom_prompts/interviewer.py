"""The checks on a prompt that has a model question a person."""

from collections.abc import Iterator

from mom_core import Block, Finding
from mom_prompts.model import Agent
from mom_prompts.roles import interviewer_lines
from mom_prompts.scripts import Saying, flaw_in, praise_in, sayings_in
from mom_prompts.wording import Topic, instructions_on, mentions_of

# A file with more prompts is a library of parts, which other code puts together.
_MOST_PROMPTS_OF_ONE_AGENT = 8
# A stub is a prompt that is both under this many words and under this share of its file.
_STUB_WORDS = 40
_STUB_SHARE = 0.1


def one_question_rule_missing(agent: Agent) -> Iterator[Finding]:
    if not _may_judge_absence(agent, "one-question-rule-missing"):
        return
    if _is_silent_on(agent, "one-question", "next-question"):
        yield Finding()


def leading_ban_missing(agent: Agent) -> Iterator[Finding]:
    if not _may_judge_absence(agent, "leading-ban-missing"):
        return
    # A model that only reads out a survey words no questions of its own.
    if _is_silent_on(agent, "probing") and not _is_silent_on(agent, "survey"):
        return
    if _is_silent_on(agent, "neutrality", "next-question"):
        yield Finding()


def stop_condition_missing(agent: Agent) -> Iterator[Finding]:
    if agent.has_cap or not _may_judge_absence(agent, "stop-condition-missing"):
        return
    if _is_silent_on(agent, "ending", "next-question"):
        yield Finding()


def past_behaviour_missing(agent: Agent) -> Iterator[Finding]:
    if _is_silent_on(agent, "real-events"):
        yield Finding()


def _may_judge_absence(agent: Agent, check: str) -> bool:
    """In a whole project, what one file lacks is mostly in another, or is done by code."""
    request = agent.request
    is_named = request.found_as(agent.path) is None
    is_chosen = check in request.chosen or "prompt-interviewer" in request.chosen
    return is_named or is_chosen or request.role == "interviewer"


def _is_silent_on(agent: Agent, *topics: Topic) -> bool:
    """Whether this is an interviewer's whole prompt, and it mentions none of these topics."""
    if agent.is_partial or len(agent.prompts) > _MOST_PROMPTS_OF_ONE_AGENT:
        return False
    lines = interviewer_lines(agent)
    if not lines or _is_a_stub(agent):
        return False
    return not mentions_of(lines, *topics)


def _is_a_stub(agent: Agent) -> bool:
    """Whether the prompt is a line or two in a larger program, whose code runs the interview."""
    longest = max(agent.prompts, key=len)
    is_short = longest.count(" ") < _STUB_WORDS
    return is_short and len(longest) < _STUB_SHARE * len(agent.data)


def told_to_praise(agent: Agent) -> Iterator[Finding]:
    # A line is reported once. An instruction to praise wins over an example of praise.
    by_block: dict[Block, Finding] = {}
    for instruction in instructions_on(interviewer_lines(agent), "praise"):
        by_block[instruction.block] = instruction.finding()
    for saying in _sayings(agent):
        if saying.block not in by_block and (finding := praise_in(saying)):
            by_block[saying.block] = finding
    yield from by_block.values()


def told_to_pitch(agent: Agent) -> Iterator[Finding]:
    return _findings_where_told(agent, "pitch")


def told_to_suggest_answers(agent: Agent) -> Iterator[Finding]:
    return _findings_where_told(agent, "suggest")


def told_to_speculate(agent: Agent) -> Iterator[Finding]:
    return _findings_where_told(agent, "speculate")


def _findings_where_told(agent: Agent, topic: Topic) -> Iterator[Finding]:
    for instruction in instructions_on(interviewer_lines(agent), topic):
        yield instruction.finding()


def example_question_flawed(agent: Agent) -> Iterator[Finding]:
    lines = interviewer_lines(agent)
    is_for_a_product = mentions_of(lines, "discovery", "no-hypotheticals")
    is_academic = bool(mentions_of(lines, "scholarship")) and not is_for_a_product
    for saying in _sayings(agent):
        if finding := flaw_in(saying, is_academic=is_academic):
            yield finding


def _sayings(agent: Agent) -> list[Saying]:
    lines = interviewer_lines(agent)
    if not lines:
        return []
    # Words that several examples repeat are reported only where they first stand.
    first_by_text: dict[str, Saying] = {}
    for line in (*lines, *agent.example_lines):
        for saying in sayings_in(line):
            first_by_text.setdefault(saying.text, saying)
    return list(first_by_text.values())
