"""What a prompt tells the model to do."""

import re
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from mom_core import Finding
from mom_prompts.model import Agent
from mom_prompts.wording import Line, about, every_line, lines_of, told

_LONG, _MOST_BANS, _MOST_UNRANKED, _NEARBY = 1500, 3, 10, 2
_AGENT_FILES = ("AGENTS.md", "CLAUDE.md", "GEMINI.md")
_PATH = re.compile(r"(?<![\w/.:~$<{*-])(?:[\w-]+/)+[\w-]+\.[a-z]{1,4}\b(?![/*>}])")


def _each(agent: Agent) -> Iterator[list[Line]]:
    return (lines_of(agent, prompt.blocks) for prompt in agent.prompts)


def _long(agent: Agent) -> Iterator[list[Line]]:
    return (lines_of(agent, prompt.blocks) for prompt in agent.prompts if len(prompt) > _LONG)


def unbounded_retry(agent: Agent) -> Iterator[Finding]:
    for lines in () if agent.has_cap else _each(agent):
        for at, line in enumerate(lines):
            if not about(lines[max(at - _NEARBY, 0) : at + _NEARBY + 1], "cap"):
                yield from (each.finding() for each in told([line], "retry"))


def tool_budget_missing(agent: Agent) -> Iterator[Finding]:
    if agent.prompts and agent.tools and not agent.has_cap and not about(every_line(agent), "cap"):
        yield Finding()


def memory_unscoped(agent: Agent) -> Iterator[Finding]:
    return (each.finding() for each in told(every_line(agent), "memory"))


def boundary_missing(agent: Agent) -> Iterator[Finding]:
    for lines in _long(agent):
        if about(lines, "state") and not about(lines, "boundary", "interviewing"):
            yield about(lines, "state")[0].finding()


def dead_path(agent: Agent) -> Iterator[Finding]:
    """Only in a folder that is there, since any other path may be an example."""
    file = Path(agent.document.path)
    for line in every_line(agent) if file.name in _AGENT_FILES else ():
        for found in (
            ()
            if line.block.role == "code" or about([line], "making")
            else _PATH.finditer(line.block.text)
        ):
            if (file.parent / found[0].split("/")[0]).is_dir() and not (
                file.parent / found[0]
            ).exists():
                yield Finding(line.block, found.span())


def instructions_contradict(agent: Agent) -> Iterator[Finding]:
    for lines in _each(agent):
        first: dict[tuple[str, bool], int | None] = {}
        for each in about(lines, "demand", "negation"):
            action = " ".join(re.findall(r"\w+", each.rest.lower()))
            if " " in action and not (each.negated or each.quoted or each.conditional):
                is_ban = each.topic == "negation"
                first.setdefault((action, is_ban), each.block.location.line)
                if (action, not is_ban) in first:
                    yield each.finding(f"Line {first[action, not is_ban]} says the opposite.")


def instruction_vague(agent: Agent) -> Iterator[Finding]:
    return (
        each.finding()
        for line in every_line(agent)
        if not about([line], "cap")
        for each in told([line], "hedge")
    )


def prohibition_pileup(agent: Agent) -> Iterator[Finding]:
    for lines in _each(agent):
        bans = about([each for each in lines if not about([each], "safety")], "negation")
        if len(bans) > _MOST_BANS and not about(lines, "interviewing"):
            yield bans[_MOST_BANS].finding()


def priority_missing(agent: Agent) -> Iterator[Finding]:
    for lines in _each(agent):
        if len(about(lines, "demand", "negation")) > _MOST_UNRANKED and not about(
            lines, "priority"
        ):
            yield Finding(lines[0].block)


def format_conflict(agent: Agent) -> Iterator[Finding]:
    for lines in _each(agent):
        demands = [
            (line.section, each)
            for line in lines
            for each in told([line], "format")
            if not each.conditional
        ]
        for (section, one), (other_section, other) in combinations(demands[:50], 2):
            formats = {each.words.lower().split()[-1] for each in (one, other)}
            if (
                section == other_section
                and len(formats) > 1
                and not (one.rest.strip() or other.rest.strip())
            ):
                yield other.finding(
                    f"Line {one.block.location.line} demands another format for the same reply."
                )
                break


def format_missing(agent: Agent) -> Iterator[Finding]:
    if agent.prompts and not about(
        every_line(agent), "format", "shape", "interviewing", "conversation"
    ):
        yield Finding()


def version_missing(agent: Agent) -> Iterator[Finding]:
    for lines in () if agent.document.path.endswith(".py") else _long(agent):
        if not any(
            re.search(r"(?i)\b(?:version|v\d)", each.text + str(each.address))
            for each in agent.document.blocks
        ):
            yield Finding(lines[0].block)


def threshold_unexplained(agent: Agent) -> Iterator[Finding]:
    return map(Finding, () if agent.is_empty else agent.thresholds)


def prompt_buried(agent: Agent) -> Iterator[Finding]:
    return (Finding(each.blocks[0]) for each in agent.buried if len(each) > _LONG and each.blocks)
