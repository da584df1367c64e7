"""Fits the weights by which mom guesses who speaks, and scores them on teams that were held out.

Each labelled call is used twice with its labels taken off: as one run of sentences, as a phone
gives it, and with a line for each turn. It prints the tables for mom_core/_script/voices.py.
"""

import argparse
import math
import random
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from corpus import REAL, blob, pointed_at, table

from mom_core._model.language import english
from mom_core._script import voices

ROUNDS = 60
FIRST_STEP = 0.01


class Call(NamedTuple):
    team: str
    lines_are_turns: bool
    evidence: voices.Evidence
    asks: list[bool]
    """For each sentence, whether the interviewer says it."""
    lengths: list[int]


class Weights(NamedTuple):
    of_sentences: dict[str, float]
    of_gaps: dict[str, tuple[float, float]]


def labelled_calls(left_out: str) -> list[Call]:
    rows_of_call = defaultdict(list)
    for row in table(REAL / "study/sentences.tsv"):
        rows_of_call[row["id"]].append(row)
    calls = []
    for source in table(REAL / "study/calls.tsv"):
        team = source["id"][0]
        if source["kind"] != "transcript" or team in left_out:
            continue
        rows = rows_of_call[source["id"]]
        text = blob(source["repo"], source["blob"]).decode("utf-8", "replace")
        sentences = [pointed_at(source | row) for row in rows]
        asks = [row["role"] == "asks" for row in rows]
        lengths = [len(sentence.split()) for sentence in sentences]
        by_lines: list[voices.Gap] = [
            "new turn" if "\n" in text[int(one["end"]) : int(other["start"])] else "same turn"
            for one, other in pairwise(rows)
        ]
        run_on: list[voices.Gap] = ["unknown" for _ in by_lines]
        for gaps in (run_on, by_lines):
            evidence = voices.evidence_in(sentences, gaps, english())
            calls.append(Call(team, gaps is by_lines, evidence, asks, lengths))
    return calls


def expectations(call: Call, weights: Weights) -> tuple[list[float], list[tuple[float, float]]]:
    """The chance that the interviewer says each sentence, and of each change at each gap."""
    scores = voices.scores_of(call.evidence, *weights)
    before = voices.forward(scores)
    after = voices.backward(scores)
    asking = [
        voices.as_shares(one[0] * other[0], one[1] * other[1])[1]
        for one, other in zip(before, after, strict=True)
    ]
    changing = []
    for number, (to_answerer, to_asker) in enumerate(scores.taking_over):
        answered, asked = before[number]
        answers_next = after[number + 1][0]
        asks_next = after[number + 1][1] * math.exp(scores.speaking[number + 1][1])
        hands_over = asked * math.exp(to_answerer) * answers_next
        takes_back = answered * math.exp(to_asker) * asks_next
        total = hands_over + takes_back + answered * answers_next + asked * asks_next
        changing.append((hands_over / total, takes_back / total))
    return asking, changing


def learn_from(call: Call, weights: Weights, step: float) -> None:
    """Move each weight by how much more often its cue holds in truth than the weights expect."""
    asking, changing = expectations(call, weights)
    for cues, asks, chance in zip(call.evidence.of_sentences, call.asks, asking, strict=True):
        for name, strength in cues.items():
            weights.of_sentences[name] += step * strength * (asks - chance)
    gaps = zip(call.evidence.of_gaps, pairwise(call.asks), changing, strict=True)
    for cues, (asked, asks), (hands_over, takes_back) in gaps:
        for name in cues:
            to_answerer, to_asker = weights.of_gaps[name]
            to_answerer += step * ((asked and not asks) - hands_over)
            to_asker += step * ((asks and not asked) - takes_back)
            weights.of_gaps[name] = (to_answerer, to_asker)


def fitted(calls: list[Call]) -> Weights:
    weights = Weights(defaultdict(float), defaultdict(lambda: (0.0, 0.0)))
    chance = random.Random(1)
    for number in range(ROUNDS):
        step = FIRST_STEP * (1 - number / ROUNDS) ** 2
        for call in chance.sample(calls, len(calls)):
            learn_from(call, weights, step)
    return weights


def share_of_words_right(calls: list[Call], weights: Weights) -> float:
    right = total = 0
    for call in calls:
        asking, _ = expectations(call, weights)
        for chance, asks, length in zip(asking, call.asks, call.lengths, strict=True):
            total += length
            right += length if (chance > 0.5) == asks else 0
    return right / total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without", default="", metavar="TEAMS", help="leave out teams, such as e")
    calls = labelled_calls(parser.parse_args().without)
    print("Words on the right side, for a team that was held out of the fitting:")
    for team in sorted({call.team for call in calls}):
        weights = fitted([call for call in calls if call.team != team])
        its_own = [call for call in calls if call.team == team]
        run_on = share_of_words_right([one for one in its_own if not one.lines_are_turns], weights)
        by_lines = share_of_words_right([one for one in its_own if one.lines_are_turns], weights)
        print(f"  {team}: {run_on:.1%} run on, {by_lines:.1%} with a line for each turn")
    weights = fitted(calls)
    print("OF_THE_INTERVIEWER = {")
    for name, weight in sorted(weights.of_sentences.items(), key=lambda pair: -pair[1]):
        print(f'    "{name}": {weight:.2f},')
    print("}\nOF_A_CHANGE = {")
    for name, (to_answerer, to_asker) in sorted(weights.of_gaps.items()):
        print(f'    "{name}": ({to_answerer:.2f}, {to_asker:.2f}),')
    print("}")


if __name__ == "__main__":
    main()
