"""The checks on a prompt that has a model question a person."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from mom_core import Block, Finding, Linter, LintViolation
from mom_prompts.model import Agent, Text
from mom_prompts.wording import Line, Topic, instructions_on, mentions_of

# An example is often only part of a sentence, so it also starts after a colon or a quote mark.
_QUESTION = re.compile(r'[^.?!:"“”]+\?')
_SAYS_YOU = re.compile(r"\byou", re.IGNORECASE)
_INTERVIEWEE_LABEL = re.compile(
    r"\W*(?:respondent|participant|interviewee|user|customer|candidate|a)\W{0,3}:", re.IGNORECASE
)
_MOST_CHARACTERS_SEARCHED = 5000

# These are faults in any interview. An author may well mean a milder question, so that is
# reported only where the prompt's own subject or rules tell against it.
_RULES_FOR_ANY_INTERVIEW = (
    "leading-dont-you-think",
    "leading-wouldnt-it",
    "leading-negative",
    "leading-tag",
    "leading-judgement",
)
_RULES_FOR_PRODUCT_RESEARCH = (
    "commitment-fishing",
    "opinion-would-it-be-useful",
    "hypothetical-condition",
    "validation-idea",
)

# A stub is a prompt that is both under this many words and under this share of its file.
_STUB_WORDS = 40
_STUB_SHARE = 0.1


def one_question_rule_missing(agent: Agent) -> Iterator[Finding]:
    if _is_silent_on(agent, "one-question", "next-question"):
        yield Finding()


def leading_ban_missing(agent: Agent) -> Iterator[Finding]:
    if _is_silent_on(agent, "neutrality"):
        yield Finding()


def stop_condition_missing(agent: Agent) -> Iterator[Finding]:
    if not agent.has_cap and _is_silent_on(agent, "ending", "next-question"):
        yield Finding()


def past_behaviour_missing(agent: Agent) -> Iterator[Finding]:
    if _is_silent_on(agent, "real-events"):
        yield Finding()


def _is_silent_on(agent: Agent, *topics: Topic) -> bool:
    """Whether this is an interviewer's whole prompt, and it mentions none of these topics."""
    if agent.is_partial:
        return False
    lines = _interviewer_lines(agent)
    if not lines or _is_a_stub(agent):
        return False
    return not mentions_of(lines, *topics)


def _is_a_stub(agent: Agent) -> bool:
    """Whether the prompt is a line or two in a larger program, whose code runs the interview."""
    longest = max(agent.prompts, key=len)
    is_short = longest.count(" ") < _STUB_WORDS
    return is_short and len(longest) < _STUB_SHARE * len(agent.document.data)


def told_to_praise(agent: Agent) -> Iterator[Finding]:
    lines = _interviewer_lines_and_examples(agent)
    # A line is reported once. An instruction to praise wins over an example of praise.
    by_block = {
        example.block: example
        for example in mentions_of(lines, "praise-shown")
        if not example.is_negated
    }
    for instruction in instructions_on(lines, "praise"):
        by_block[instruction.block] = instruction
    for mention in by_block.values():
        yield mention.finding()


def told_to_pitch(agent: Agent) -> Iterator[Finding]:
    return _findings_where_told(agent, "pitch")


def told_to_suggest_answers(agent: Agent) -> Iterator[Finding]:
    return _findings_where_told(agent, "suggest")


def told_to_speculate(agent: Agent) -> Iterator[Finding]:
    return _findings_where_told(agent, "speculate")


def _findings_where_told(agent: Agent, topic: Topic) -> Iterator[Finding]:
    for instruction in instructions_on(_interviewer_lines(agent), topic):
        yield instruction.finding()


@dataclass(frozen=True)
class _Standard:
    """The rules, and the whole categories of rules, that a prompt's examples must not break."""

    rules: set[str]
    categories: set[str]

    def first_breach(self, question: str) -> LintViolation | None:
        for violation in _linter().lint_question(question).violations:
            applies = violation.rule in self.rules or violation.category in self.categories
            if applies and violation.severity == "error":
                return violation
        return None


@cache
def _linter() -> Linter:
    return Linter(ignore=["llm-judge"])


def example_question_flawed(agent: Agent) -> Iterator[Finding]:
    lines = _interviewer_lines_and_examples(agent)
    standard = _standard_for(lines)
    for line in lines:
        for question in _questions_to_copy(line):
            violation = standard.first_breach(question[0])
            if violation:
                yield _flawed_example(line.block, question.start(), violation)
                break


def _standard_for(lines: list[Line]) -> _Standard:
    rules = set(_RULES_FOR_ANY_INTERVIEW)
    categories = {"pitch"}
    # In academic research, a hypothetical or an opinion may be the very thing that is studied.
    is_academic = mentions_of(lines, "scholarship") and not mentions_of(lines, "discovery")
    if not is_academic:
        rules.update(_RULES_FOR_PRODUCT_RESEARCH)
        categories.add("pricing-speculation")
    if mentions_of(lines, "no-hypotheticals"):
        categories.update(["hypothetical", "future-tense"])
    return _Standard(rules, categories)


def _questions_to_copy(line: Line) -> Iterator[re.Match[str]]:
    """The questions that a line holds up as ones to put to the person."""
    if line.is_banned or _INTERVIEWEE_LABEL.match(line.block.text):
        return
    # A question is excused if it follows words such as "Never ask" or "a hypothetical".
    warnings = mentions_of([line], "negation", "counter-example")
    excuses = [warning for warning in warnings if not warning.is_quoted]
    excuses.extend(mentions_of([line], "on-purpose"))
    for question in _QUESTION.finditer(line.block.text[:_MOST_CHARACTERS_SEARCHED]):
        is_excused = any(excuse.span[0] < question.start() for excuse in excuses)
        # A question with no "you" in it is one that the model is to ask itself.
        if not is_excused and _SAYS_YOU.search(question[0]):
            yield question


def _flawed_example(block: Block, question_start: int, violation: LintViolation) -> Finding:
    start, end = violation.span
    explanation = (
        f"The model will copy this question, which breaks {violation.rule}. {violation.explanation}"
    )
    return Finding(
        block,
        (question_start + start, question_start + end),
        explanation=explanation,
        suggestion=violation.suggestion,
    )


def _interviewer_lines_and_examples(agent: Agent) -> list[Line]:
    lines = _interviewer_lines(agent)
    return [*lines, *agent.example_lines] if lines else []


def _interviewer_lines(agent: Agent) -> list[Line]:
    """All lines but those of prompts for other roles, or none if the file has no interviewer."""
    if not any(_is_for_an_interviewer(prompt) for prompt in agent.prompts):
        return []
    blocks_of_other_roles: set[Block] = set()
    for prompt in agent.prompts:
        if instructions_on(prompt.lines, "other-role") and not _is_for_an_interviewer(prompt):
            blocks_of_other_roles.update(prompt.blocks)
    return [line for line in agent.lines if line.block not in blocks_of_other_roles]


def _is_for_an_interviewer(prompt: Text) -> bool:
    """The first role that the prompt gives decides. A job interview is not research."""
    for role in mentions_of(prompt.lines, "interviewing", "other-role"):
        if role.is_instruction:
            return role.topic == "interviewing" and not mentions_of(prompt.lines, "hiring")
    return False
