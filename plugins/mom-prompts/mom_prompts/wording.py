"""What each line of a prompt says, by the phrases of wording.toml, and whether it says it as an instruction."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mom_core import Block, Finding, Linter, Pack
from mom_prompts.model import Agent

_LONGEST_LINE = 20_000
_OPENED = str.maketrans(
    "[]", "()"
)  # In a prompt, square brackets hold directions, which are no placeholders.


class Said(NamedTuple):
    topic: str
    block: Block
    span: tuple[int, int]
    negated: bool
    quoted: bool
    conditional: bool

    @property
    def is_instruction(self) -> bool:
        return not (self.negated or self.quoted)

    @property
    def words(self) -> str:
        return self.block.text[slice(*self.span)]

    @property
    def rest(self) -> str:
        """What follows, to the end of the sentence."""
        return re.split(r"[.!?](?: |$)", self.block.text[self.span[1] :], maxsplit=1)[0]

    def finding(self, says: str = "") -> Finding:
        return Finding(self.block, self.span, explanation=says)


class Line(NamedTuple):
    block: Block
    banned: bool
    """It stands under a heading or a lead-in such as "Never:"."""
    section: int
    said: list[Said]


@cache
def _linter() -> Linter:
    return Linter([Pack.from_toml(Path(__file__).with_name("wording.toml"))], ignore=["llm-judge"])


def lines_of(agent: Agent, blocks: Sequence[Block]) -> list[Line]:
    if (key := f"lines {id(blocks)}") not in agent.memo:
        agent.memo[key] = list(_lines(blocks))
    lines: list[Line] = agent.memo[key]
    return lines


def _lines(blocks: Sequence[Block]) -> Iterator[Line]:
    banned, by_lead_in, section, dangling = False, False, 0, False
    results = _linter().lint_script(each.text[:_LONGEST_LINE].translate(_OPENED) for each in blocks)
    for block, result in zip(blocks, results, strict=True):
        text, hits = block.text, result.violations
        is_heading = block.role == "heading" or bool(re.match(r"#+ |</?\w+>$", text))
        is_listed = block.role in ("item", "quote") or bool(
            re.match(r"""[-*•"“❌]|\d+[.)]""", text)
        )
        if is_heading or text.rstrip("*").endswith(":"):
            banned = any(
                each.rule == "counter-example" or (each.rule == "negation" and len(text) < 60)
                for each in hits
            )
            by_lead_in, section = not is_heading, section + 1
        elif by_lead_in and not is_listed:
            banned = False
        said = []
        for hit in hits:
            start = max(
                (
                    found.end()
                    for found in re.finditer(r"[.!?;] | but | instead,? ", text[: hit.span[0]])
                ),
                default=0,
            )
            before = {each.rule for each in hits if start <= each.span[0] < hit.span[0]}
            negated = (
                banned
                or bool(before & {"negation", "counter-example"})
                or (dangling and not start and not is_listed)
            )
            quoted = block.role == "code" or len(re.findall('["“”`]', text[: hit.span[0]])) % 2 == 1
            said.append(Said(hit.rule, block, hit.span, negated, quoted, "condition" in before))
        # A ban that is wrapped goes on in the next line.
        dangling = (
            not is_heading
            and text[-1:] not in ".!?:"
            and any(e.topic == "negation" and len(e.rest) + e.span[1] == len(text) for e in said)
        )
        yield Line(block, banned, section, said)


def every_line(agent: Agent) -> list[Line]:
    """Of all the file's prompts, each line once."""
    return list(
        {
            line.block: line for prompt in agent.prompts for line in lines_of(agent, prompt.blocks)
        }.values()
    )


def about(lines: Sequence[Line], *topics: str) -> list[Said]:
    return [said for line in lines for said in line.said if said.topic in topics]


def told(lines: Sequence[Line], topic: str) -> list[Said]:
    """Where it is an instruction: at most once a line."""
    return list(
        {each.block: each for each in reversed(about(lines, topic)) if each.is_instruction}.values()
    )[::-1]
