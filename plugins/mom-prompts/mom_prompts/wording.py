"""Finds the topics of wording.toml in a prompt, and tells an instruction from a mere mention.

"Keep trying until it works" is an instruction. The same words are not one after "Never", in
quotes, or under a heading such as "What not to do".
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, cast

from mom_core import Block, Finding, PhraseMatch, PhraseSearch, sentence_spans

Topic = Literal[
    "negation",
    "counter-example",
    "condition",
    "demand",
    "illustration",
    "their-words",
    "own-words",
    "retry",
    "cap",
    "memory",
    "state",
    "boundary",
    "making",
    "hedge",
    "safety",
    "priority",
    "format",
    "language",
    "longest-reply",
    "shortest-reply",
    "shape",
    "conversation",
    "cancellation",
    "pressure",
    "untrusted",
    "interviewing",
    "other-role",
    "any-role",
    "gathering-views",
    "questioning",
    "probing",
    "interviewee",
    "analyst",
    "processing",
    "replies-with-data",
    "authoring",
    "job-interview",
    "discovery",
    "no-hypotheticals",
    "scholarship",
    "survey",
    "on-purpose",
    "one-question",
    "next-question",
    "neutrality",
    "ending",
    "real-events",
    "praise",
    "pitch",
    "suggest",
    "speculate",
]
"""The topics of wording.toml, so that a type checker catches a misspelt one."""

MOST_CHARACTERS_SEARCHED = 20_000
# A longer heading with "never" or "without" in it is a rule of its own, and bans nothing below.
_SHORT_HEADING_CHARACTERS = 60
# The search takes square brackets for a placeholder, but in a prompt they hold directions.
_SQUARE_TO_ROUND = str.maketrans("[]", "()")
_NEGATING_TOPICS = ("negation", "counter-example")

# A prompt in a string keeps its markup, so its blocks have no role to show these.
_HEADING_OR_TAG = re.compile(r"#+ |</?\w+>$")
_LIST_MARKER = re.compile(r'[-*•"“❌]|\d+[.)]')
_ENDS_A_SENTENCE = re.compile(r"""[.!?:]["”')*]*$""")
_QUOTE_MARK = re.compile('["“”`]')
_CLAUSE_BREAK = re.compile(r"; | but | instead,? ")


@dataclass(frozen=True)
class Mention:
    """A place where a phrase of some topic stands."""

    topic: Topic
    block: Block
    span: tuple[int, int]
    is_negated: bool
    is_quoted: bool
    is_conditional: bool

    @property
    def is_instruction(self) -> bool:
        return not (self.is_negated or self.is_quoted)

    @property
    def line_number(self) -> int | None:
        return self.block.location.line

    @property
    def text(self) -> str:
        start, end = self.span
        return self.block.text[start:end]

    @property
    def rest_of_sentence(self) -> str:
        """What follows the phrase in its sentence, without the closing stop."""
        phrase_end = self.span[1]
        for _, sentence_end in sentence_spans(self.block.text):
            if sentence_end >= phrase_end:
                return self.block.text[phrase_end:sentence_end].rstrip(".!?")
        return ""

    def finding(self, explanation: str = "") -> Finding:
        return Finding(self.block, self.span, explanation=explanation)


@dataclass(frozen=True)
class Line:
    block: Block
    section: int
    """How many headings and lead-ins there have been, up to this line."""
    is_banned: bool
    """It stands under a heading or a lead-in such as "Never:"."""
    mentions: list[Mention]

    def clause_start(self, position: int) -> int:
        starts = _clause_starts(self.block.text)
        return starts[bisect_right(starts, position) - 1]

    def is_quoted_at(self, position: int) -> bool:
        return _is_quoted(self.block, position)


def mentions_of(lines: Sequence[Line], *topics: Topic) -> list[Mention]:
    return [mention for line in lines for mention in line.mentions if mention.topic in topics]


def instructions_on(lines: Sequence[Line], topic: Topic) -> list[Mention]:
    """The mentions that tell the model to do this: at most one for each line, its first."""
    first_by_block: dict[Block, Mention] = {}
    for mention in mentions_of(lines, topic):
        if mention.is_instruction:
            first_by_block.setdefault(mention.block, mention)
    return list(first_by_block.values())


def read_lines(blocks: Sequence[Block]) -> list[Line]:
    lines: list[Line] = []
    section = _Section()
    for block in blocks:
        searched = block.text[:MOST_CHARACTERS_SEARCHED].translate(_SQUARE_TO_ROUND)
        matches = _phrases().find(searched)
        section.move_to(block, matches)
        starts_afresh = _is_listed(block) or block.text[:1].isupper()
        continues_a_ban = bool(lines) and not starts_afresh and _ends_inside_a_ban(lines[-1])
        mentions = _mentions(
            block, matches, is_banned=section.is_banned, continues_a_ban=continues_a_ban
        )
        lines.append(Line(block, section.number, section.is_banned, mentions))
    return lines


@cache
def _phrases() -> PhraseSearch:
    return PhraseSearch.from_toml(Path(__file__).with_name("wording.toml"))


@dataclass
class _Section:
    """The part of a prompt that the latest heading, or lead-in such as "Never:", has opened."""

    number: int = 0
    is_banned: bool = False
    is_under_lead_in: bool = False

    def move_to(self, block: Block, matches: Sequence[PhraseMatch]) -> None:
        is_heading = _is_heading(block)
        ends_in_colon = block.text.rstrip("*").endswith(":")
        if is_heading or ends_in_colon:
            self.number += 1
            self.is_banned = _bans_what_follows(block, matches)
            self.is_under_lead_in = not is_heading
        elif self.is_under_lead_in and not _is_listed(block):
            # A heading's ban lasts until the next heading, but a lead-in's ends with its list.
            self.is_banned = False


def _is_heading(block: Block) -> bool:
    return block.role == "heading" or bool(_HEADING_OR_TAG.match(block.text))


def _is_listed(block: Block) -> bool:
    return block.role in ("item", "quote") or bool(_LIST_MARKER.match(block.text))


def _bans_what_follows(heading: Block, matches: Sequence[PhraseMatch]) -> bool:
    topics = {match.topic for match in matches}
    is_short = len(heading.text) < _SHORT_HEADING_CHARACTERS
    return "counter-example" in topics or ("negation" in topics and is_short)


def _ends_inside_a_ban(line: Line) -> bool:
    """Whether the line breaks off in a sentence with a negation, as hard-wrapped text may."""
    text = line.block.text
    negations = [each for each in mentions_of([line], "negation") if not each.is_quoted]
    if not negations or _is_heading(line.block) or _ENDS_A_SENTENCE.search(text):
        return False
    last_sentence_start, _ = sentence_spans(text)[-1]
    return any(negation.span[0] >= last_sentence_start for negation in negations)


def _mentions(
    block: Block, matches: Sequence[PhraseMatch], *, is_banned: bool, continues_a_ban: bool
) -> list[Mention]:
    """A negation or a condition bears on the phrases that follow it in its own clause."""
    if not matches:
        return []
    clause_starts = _clause_starts(block.text)
    mentions = []
    for match in matches:
        start = match.span[0]
        clause_start = clause_starts[bisect_right(clause_starts, start) - 1]
        topics_before = {other.topic for other in matches if clause_start <= other.span[0] < start}
        follows_a_negation = any(topic in topics_before for topic in _NEGATING_TOPICS)
        is_in_wrapped_ban = continues_a_ban and clause_start == 0
        mention = Mention(
            topic=cast(Topic, match.topic),
            block=block,
            span=match.span,
            is_negated=is_banned or follows_a_negation or is_in_wrapped_ban,
            is_quoted=_is_quoted(block, start),
            is_conditional="condition" in topics_before,
        )
        mentions.append(mention)
    return mentions


def _clause_starts(text: str) -> list[int]:
    sentence_starts = [start for start, _ in sentence_spans(text)]
    later_clause_starts = [clause_break.end() for clause_break in _CLAUSE_BREAK.finditer(text)]
    return sorted({0, *sentence_starts, *later_clause_starts})


def _is_quoted(block: Block, position: int) -> bool:
    """An odd number of quote marks before a position means that a quotation is still open."""
    marks_before = _QUOTE_MARK.findall(block.text, 0, position)
    return block.role == "code" or len(marks_before) % 2 == 1
