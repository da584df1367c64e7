"""Finds the demands on the length, the language or the format of a reply that cannot all hold."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from mom_core import Finding
from mom_prompts.wording import Line, Mention, Topic, mentions_of

_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_AMOUNT = re.compile(r"(\d[\d,]*|\w+) (word|sentence|character|paragraph)s?$")
_EVERY_REPLY = re.compile(r"\b(?:always|every|all|each)\b", re.IGNORECASE)
_IDLE_ENDING = re.compile(r"\W*(?:long|only|each|at all times)?\W*", re.IGNORECASE)


@dataclass(frozen=True)
class _Demand:
    mention: Mention
    section: int

    @property
    def subject(self) -> str:
        """The phrase ends with its format or its language, as in "Reply only in JSON"."""
        return self.mention.text.lower().split()[-1]

    @property
    def amount(self) -> tuple[int, str] | None:
        found = _AMOUNT.search(self.mention.text.lower())
        if not found:
            return None
        number = found[1].replace(",", "")
        if number in _NUMBER_WORDS:
            return _NUMBER_WORDS.index(number), found[2]
        return (int(number[:9]), found[2]) if number.isdecimal() else None

    def binds_the_same_reply_as(self, other: "_Demand") -> bool:
        """Two sections may be for two cases, unless both demands are for every reply."""
        both_are_general = all(
            _EVERY_REPLY.search(each.mention.block.text) for each in (self, other)
        )
        return self.section == other.section or both_are_general


def formats_in_conflict(lines: list[Line]) -> Iterator[Finding]:
    return _conflicts(lines, ["format"], _differ, "demands another format for the same reply")


def languages_in_conflict(lines: list[Line]) -> Iterator[Finding]:
    return _conflicts(lines, ["language"], _differ, "demands another language for the same reply")


def lengths_in_conflict(lines: list[Line]) -> Iterator[Finding]:
    topics: list[Topic] = ["longest-reply", "shortest-reply"]
    return _conflicts(lines, topics, _leave_no_length, "demands a length that rules this one out")


def _conflicts(
    lines: list[Line],
    topics: list[Topic],
    clash: Callable[[_Demand, _Demand], bool],
    what_the_other_does: str,
) -> Iterator[Finding]:
    # Only the latest of each wording is compared, so that a huge prompt is not slow.
    latest: dict[str, _Demand] = {}
    for demand in _demands(lines, topics):
        for earlier in latest.values():
            if clash(earlier, demand) and earlier.binds_the_same_reply_as(demand):
                line_number = earlier.mention.line_number
                yield demand.mention.finding(f"Line {line_number} {what_the_other_does}.")
                break
        latest[demand.mention.text.lower()] = demand


def _demands(lines: list[Line], topics: list[Topic]) -> Iterator[_Demand]:
    for line in lines:
        for mention in mentions_of([line], *topics):
            # More words may limit it to some replies, as in "Reply in JSON to other programs".
            is_limited = not _IDLE_ENDING.fullmatch(mention.rest_of_sentence)
            if mention.is_instruction and not (mention.is_conditional or is_limited):
                yield _Demand(mention, line.section)


def _differ(earlier: _Demand, later: _Demand) -> bool:
    return earlier.subject != later.subject


def _leave_no_length(earlier: _Demand, later: _Demand) -> bool:
    amounts = {demand.mention.topic: demand.amount for demand in (earlier, later)}
    longest = amounts.get("longest-reply")
    shortest = amounts.get("shortest-reply")
    if not (longest and shortest):
        return False
    return longest[1] == shortest[1] and longest[0] < shortest[0]
