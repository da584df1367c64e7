"""Scores a listener on the labelled calls of some teams: python benchmarks/answers.py TEAMS

A call's team is the first letter of its id. The model that ships was trained on every team, so
train one without these teams first, and name its folder in MOM_LISTEN_MODEL.

A label such as `fact|none` allows either, and does not count towards recall.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from corpus import Row, labelled_calls, text_of

from mom_core import Options, Review, Run, Signal

KINDS = ("problem", "fact", "practice", "fluff", "compliment", "objection", "request", "commitment")
_FEWEST_LETTERS_OF_A_PART = 15
_RIGHT_TALK_SHARE_WITHIN = 0.1


class Heard(NamedTuple):
    source: Row
    rows: list[Row]
    reviews: list[Review]


class Tally:
    def __init__(self) -> None:
        self.claims: dict[str, Counter[bool]] = defaultdict(Counter)
        """For each name, how many of the listener's claims were right and wrong."""
        self.labels: dict[str, Counter[bool]] = defaultdict(Counter)
        """For each name, how many of the labels it found and missed."""

    def add(self, name: str, *, claimed: bool, is_fair: bool, is_due: bool) -> None:
        if claimed:
            self.claims[name][is_fair] += 1
        if is_due:
            self.labels[name][claimed] += 1


def heard_calls(teams: str, listener: str) -> Iterator[Heard]:
    """Only as much of each file is reviewed as was labelled."""
    with tempfile.TemporaryDirectory() as scratch:
        for source, rows in labelled_calls(teams):
            text = text_of(source)
            rest_of_line = text[int(rows[-1]["end"]) :].partition("\n")[0]
            path = Path(scratch, source["id"] + source["suffix"])
            path.write_bytes((text[: int(rows[-1]["end"])] + rest_of_line).encode())
            reviews = Run(Options(listener=listener, isolated=True)).review(path)
            if any(review.listener != listener for review in reviews):
                raise SystemExit(f"not measured: '{listener}' did not hear {source['id']}")
            yield Heard(source, rows, reviews)


def is_same(one: str, other: str) -> bool:
    """mom parts sentences in its own way, so one may be only a part of the other."""
    letters = ["".join(filter(str.isalnum, text.lower())) for text in (one, other)]
    short, long = sorted(letters, key=len)
    return short == long or (len(short) >= _FEWEST_LETTERS_OF_A_PART and short in long)


def kinds_of(signal: Signal) -> set[str]:
    return {signal.kind, "problem"} if signal.problem else {signal.kind}


def fair_kinds(row: Row) -> set[str]:
    return {*row["label"].split("|"), *(["problem"] if row["problem"] != "no" else [])}


def due_kinds(row: Row) -> set[str]:
    kinds = {row["label"]} if row["role"] == "answers" else set()
    return kinds | {"problem"} if row["problem"] == "yes" else kinds


def score_sentences(call: Heard, tally: Tally) -> None:
    signals = [signal for review in call.reviews for signal in review.signals]
    asked = [signal for review in call.reviews for signal in review.to_confirm]
    for signal in signals:
        rows = [row for row in call.rows if is_same(signal.text, row["text"])]
        for kind in kinds_of(signal):
            tally.claims[kind][any(kind in fair_kinds(row) for row in rows)] += 1
    for row in call.rows:
        for kind in due_kinds(row) & set(KINDS):
            tally.labels[kind][_has(signals, kind, row)] += 1
        if "objection" in due_kinds(row):
            is_shown = _has([*signals, *asked], "objection", row)
            tally.labels["objection, or to confirm"][is_shown] += 1


def _has(signals: Sequence[Signal], kind: str, row: Row) -> bool:
    return any(kind in kinds_of(signal) and is_same(signal.text, row["text"]) for signal in signals)


def score_call(call: Heard, tally: Tally) -> None:
    kinds = {signal.kind for review in call.reviews for signal in review.signals}
    fair = {kind for row in call.rows for kind in fair_kinds(row)}
    due = {row["label"] for row in call.rows}
    has_pitch = any(review.pitches for review in call.reviews)
    for name, label, claimed in (
        ("call with a pitch", "pitch", has_pitch),
        ("call with an objection", "objection", "objection" in kinds),
    ):
        tally.add(name, claimed=claimed, is_fair=label in fair, is_due=label in due)
    tally.labels["call reviewed"][bool(call.reviews)] += 1
    shares = [review.talk_share for review in call.reviews if review.talk_share is not None]
    if shares and call.source["talk_share"]:
        error = abs(sum(shares) / len(shares) - float(call.source["talk_share"]))
        tally.claims["talk share"][error <= _RIGHT_TALK_SHARE_WITHIN] += 1


def share(outcomes: Counter[bool]) -> str:
    total = outcomes.total()
    return f"{outcomes[True] / total:.0%} of {total}" if total else "-"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teams", help="such as ce")
    parser.add_argument("--listener", default="model")
    arguments = parser.parse_args()
    tally = Tally()
    for call in heard_calls(arguments.teams, arguments.listener):
        score_sentences(call, tally)
        score_call(call, tally)
    print(f"{'':26}{'Right':>14}{'Found':>14}")
    for name in dict.fromkeys([*KINDS, *tally.labels, *tally.claims]):
        print(f"{name:26}{share(tally.claims[name]):>14}{share(tally.labels[name]):>14}")


if __name__ == "__main__":
    main()
