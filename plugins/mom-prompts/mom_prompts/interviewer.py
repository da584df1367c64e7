"""Prompts that have a model question a person."""

import re
from collections.abc import Iterator
from functools import cache

from mom_core import Block, Finding, Linter
from mom_prompts.model import Agent, Text
from mom_prompts.wording import Line, about, every_line, lines_of, told

_QUESTION = re.compile(r'[^.?!:"“”]+\?')
_OTHER_SIDE = re.compile(
    r"(?i)\W*(?:respondent|participant|interviewee|user|customer|candidate|a)\W{0,3}:"
)
# Authors defend a milder question as deliberate, unless their own prompt bans its kind.
_NEVER_MEANT = (
    "leading-dont-you-think",
    "leading-wouldnt-it",
    "leading-negative",
    "leading-tag",
    "leading-judgement",
)
_NOT_FOR_PRODUCTS = (
    "commitment-fishing",
    "opinion-would-it-be-useful",
    "hypothetical-condition",
    "validation-idea",
)
_STUB_WORDS, _STUB_SHARE = 40, 0.1


def _is_interviewer(lines: list[Line]) -> bool:
    """The first role that it is given decides."""
    roles = [each for each in about(lines, "interviewing", "other-role") if each.is_instruction]
    return bool(roles) and roles[0].topic == "interviewing" and not about(lines, "hiring")


def _own(agent: Agent) -> list[Line]:
    """The interviewer's lines, without those of any prompt for another role in the same file."""
    prompts = [lines_of(agent, each.blocks) for each in agent.prompts]
    if not any(map(_is_interviewer, prompts)):
        return []
    others = {
        line.block
        for lines in prompts
        if told(lines, "other-role") and not _is_interviewer(lines)
        for line in lines
    }
    return [line for line in every_line(agent) if line.block not in others]


def _is_a_stub(agent: Agent) -> bool:
    """A line or two in a larger program, whose code runs the interview."""
    text = max(agent.prompts, key=len)
    return text.count(" ") < _STUB_WORDS and len(text) < _STUB_SHARE * len(agent.document.data)


def _lacks(agent: Agent, *topics: str) -> Iterator[Finding]:
    if (
        not agent.is_partial
        and (lines := _own(agent))
        and not (_is_a_stub(agent) or about(lines, *topics))
    ):
        yield Finding()


def one_question_rule_missing(agent: Agent) -> Iterator[Finding]:
    return _lacks(agent, "one-question", "next-question")


def leading_ban_missing(agent: Agent) -> Iterator[Finding]:
    return _lacks(agent, "neutrality")


def stop_condition_missing(agent: Agent) -> Iterator[Finding]:
    return iter(()) if agent.has_cap else _lacks(agent, "ending", "next-question")


def past_behaviour_missing(agent: Agent) -> Iterator[Finding]:
    return _lacks(agent, "real-events")


@cache
def _linter() -> Linter:
    return Linter(ignore=["llm-judge"])


def _shown(agent: Agent) -> list[Block]:
    """The model's own turns in a few-shot history."""
    turns = [
        each.get("content")
        for history in agent.histories
        for each in history
        if each.get("role") == "assistant"
    ]
    return (
        [block for each in turns if isinstance(each, Text) for block in each.blocks]
        if _own(agent)
        else []
    )


def _own_and_shown(agent: Agent) -> list[Line]:
    return [*_own(agent), *lines_of(agent, agent.memo.setdefault("shown", _shown(agent)))]


def example_question_flawed(agent: Agent) -> Iterator[Finding]:
    """Outside research on a product, a hypothetical or an opinion may be the very thing that is studied."""
    lines = _own_and_shown(agent)
    rules, categories = {*_NEVER_MEANT}, {"pitch"}
    if about(lines, "discovery") or not about(lines, "scholarship"):
        rules, categories = rules.union(_NOT_FOR_PRODUCTS), categories | {"pricing-speculation"}
    if about(lines, "no-hypotheticals"):
        categories |= {"hypothetical", "future-tense"}
    for line in (each for each in lines if not (each.banned or _OTHER_SIDE.match(each.block.text))):
        excuses = [
            each.span[0] for each in about([line], "negation", "counter-example") if not each.quoted
        ]
        excuses += [each.span[0] for each in about([line], "on-purpose")]
        for found in _QUESTION.finditer(line.block.text[:5000]):
            errors = [
                each
                for each in _linter().lint_question(found[0]).violations
                if each.severity == "error"
            ]
            errors = [each for each in errors if each.rule in rules or each.category in categories]
            # A question with no "you" in it is one that the model is to ask itself.
            if (
                errors
                and re.search(r"(?i)\byou", found[0])
                and not any(at < found.start() for at in excuses)
            ):
                start, end = (found.start() + each for each in errors[0].span)
                says = f"The model will copy this question, which breaks {errors[0].rule}. {errors[0].explanation}"
                yield Finding(
                    line.block, (start, end), explanation=says, suggestion=errors[0].suggestion
                )
                break


def told_to_praise(agent: Agent) -> Iterator[Finding]:
    lines = _own_and_shown(agent)
    shown = [each for each in about(lines, "praise-shown") if not each.negated]
    return (
        each.finding()
        for each in {each.block: each for each in [*shown, *told(lines, "praise")]}.values()
    )


def told_to_pitch(agent: Agent) -> Iterator[Finding]:
    return (each.finding() for each in told(_own(agent), "pitch"))


def told_to_suggest_answers(agent: Agent) -> Iterator[Finding]:
    return (each.finding() for each in told(_own(agent), "suggest"))


def told_to_speculate(agent: Agent) -> Iterator[Finding]:
    return (each.finding() for each in told(_own(agent), "speculate"))
