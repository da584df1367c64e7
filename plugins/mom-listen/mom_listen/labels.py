"""Turns the model's scores into labels."""

from collections.abc import Iterator, Sequence

from mom_core import Call, Label
from mom_listen.outputs import KINDS, PITCH, PROBLEM, Scores

# The lowest score at which each counts. They were chosen on a team that was held out of training.
SURE = {
    "fact": 0.5,
    "practice": 0.4,
    "fluff": 0.3,
    "compliment": 0.4,
    "objection": 0.4,
    "request": 0.5,
    "commitment": 0.8,
}
SURE_PROBLEM = 0.4
SURE_PITCH = 0.4

_WEAK_KINDS = ("objection", "commitment")
"""A miss costs most with these, so their likeliest candidates are put to a person."""
_LOWEST_CANDIDATE = 0.1
_MOST_CANDIDATES_IN_A_CALL = 3


def labels_of(call: Call, scores: Scores) -> list[Label]:
    offers = {label.sentence for label in call.by_phrases if label.kind == "commitment"}
    labels = {}
    for index, (sentence, row) in enumerate(zip(call.sentences, scores, strict=True)):
        may_answer = sentence.role != "interviewer"
        kind = _sure_kind(row, is_an_offer=index in offers) if may_answer else None
        problem = may_answer and row[PROBLEM] >= SURE_PROBLEM
        pitch = sentence.role != "interviewee" and row[PITCH] >= SURE_PITCH
        if kind or problem or pitch:
            column = KINDS.index(kind) if kind else PROBLEM if problem else PITCH
            labels[index] = Label(index, kind, problem=problem, pitch=pitch, score=row[column])
    for score, index, kind in _candidates(call, scores, labels)[:_MOST_CANDIDATES_IN_A_CALL]:
        problem = index in labels and labels[index].problem
        labels[index] = Label(index, kind, problem=problem, score=score, is_doubtful=True)
    return list(labels.values())


def _sure_kind(row: Sequence[float], *, is_an_offer: bool) -> str | None:
    """The model has met few real commitments, so one counts only if the phrases find it too."""
    kind = max(SURE, key=lambda kind: row[KINDS.index(kind)])
    if kind == "commitment" and not is_an_offer:
        return None
    return kind if row[KINDS.index(kind)] >= SURE[kind] else None


def _candidates(
    call: Call, scores: Scores, labels: dict[int, Label]
) -> list[tuple[float, int, str]]:
    """The likeliest first. An answer that has a kind already is none."""

    def unsorted() -> Iterator[tuple[float, int, str]]:
        for index, (sentence, row) in enumerate(zip(call.sentences, scores, strict=True)):
            if sentence.role == "interviewer" or (index in labels and labels[index].kind):
                continue
            score, kind = max((row[KINDS.index(kind)], kind) for kind in _WEAK_KINDS)
            if score >= _LOWEST_CANDIDATE:
                yield score, index, kind

    return sorted(unsorted(), reverse=True)
