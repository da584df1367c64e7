"""A review as one page: the summary, and for each call a timeline, the findings, and the transcript with highlights."""

import re
from collections import defaultdict
from itertools import accumulate, pairwise

import attrs

from mom_cli.render import marking
from mom_cli.render.pages import page
from mom_cli.render.review import wording
from mom_cli.render.review.summary import Summary
from mom_core import Review

_Piece = tuple[str, list[str]]


@attrs.frozen
class _Timeline:
    """Positions are percentages of the call: by the clock if every turn has a time, and otherwise by words."""

    scale: str
    speakers: dict[str, list[tuple[float, float]]]
    marks: dict[str, list[tuple[float, int]]]


def render(summary: Summary) -> str:
    return page(
        "review.html",
        summary=summary,
        problems=summary.problems,
        wording=wording,
        timeline=_timeline,
        highlighted=_highlighted,
    )


def _seconds(time: str | None) -> int | None:
    if not time or not re.fullmatch(r"\d{1,4}(:\d{1,2}){1,2}", time):
        return None
    return sum(int(part) * 60**power for power, part in enumerate(reversed(time.split(":"))))


def _timeline(review: Review) -> _Timeline:
    turns = review.turns
    words = [len(turn.text.split()) for turn in turns]
    clock = [seconds for turn in turns if (seconds := _seconds(turn.location.time)) is not None]
    if len(clock) == len(turns) and clock == sorted(clock) and clock[0] < clock[-1]:
        edges = [
            *clock,
            clock[-1] + words[-1] // 2 + 1,
        ]  # The last turn has no end, so allow two words a second.
        scale = f"From {turns[0].location.time} to {turns[-1].location.time}."
    else:
        edges, scale = (
            list(accumulate(words, initial=0)),
            f"By words spoken, {sum(words):,} in all.",
        )
    bars = [
        (
            100 * (start - edges[0]) / (edges[-1] - edges[0]),
            100 * (end - start) / (edges[-1] - edges[0]),
        )
        for start, end in pairwise(edges)
    ]
    speakers: dict[str, list[tuple[float, float]]] = {name: [] for name in review.interviewers}
    for turn, bar in zip(turns, bars, strict=True):
        speakers.setdefault(turn.speaker or "Unknown", []).append(bar)
    marks = {
        "flagged": [
            (bars[each.turn][0] + bars[each.turn][1] / 2, each.turn) for each in review.flagged
        ]
    }
    marks |= {kind: [] for kind in wording.KINDS}
    for signal in review.signals:
        at = signal.turn or 0
        marks[signal.kind].append(
            (bars[at][0] + bars[at][1] * sum(signal.span) / 2 / len(turns[at].text), at)
        )
    return _Timeline(scale, speakers, marks)


def _highlighted(review: Review) -> list[list[_Piece]]:
    """Each turn as (text, kinds) pieces."""
    kinds = defaultdict[int | None, dict[tuple[int, int], list[str]]](dict)
    for signal in review.signals:
        kinds[signal.turn].setdefault(signal.span, []).append(signal.kind)
    results = {each.turn: each.result for each in review.flagged}
    turns = []
    for index, turn in enumerate(review.turns):
        pieces: list[_Piece] = []
        if (result := results.get(index)) and result.question == turn.text:
            marked = marking.pieces(
                turn.text, (each.span for each in result.violations), shorten=False
            )
            pieces = [(text, ["flagged"] * matched) for text, matched in marked]
        else:
            done = 0
            for (start, end), names in kinds[index].items():
                pieces += [(turn.text[done:start], []), (turn.text[start:end], names)]
                done = end
            pieces.append((turn.text[done:], []))
        turns.append(pieces)
    return turns
