"""Who the interviewer is: whom `--interviewer` names, or else who scores best on asking and on their label."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mom_core._model.language import Language
from mom_core._model.script import Turn

UNKNOWN = "Unknown Speaker"
BY_LABEL = "the label says so"

# A speaker scores their share of the questions, less part of their share of the words: a founder who pitches says a
# lot too. A role that is spelt out settles it. An initial such as I or A may be anybody's, so it only tips the scale.
_TALK, _ROLE, _INITIAL = 0.5, 2.0, 0.2
_OPENS = 0.08  # Whoever speaks first is a little more likely to be running the call.
_CLEAR_LEAD = 0.1
_COLLEAGUE = 1.5  # A second interviewer's share of the questions is this many times their share of the words.
_STILL_ANSWERING = (
    0.4  # With more of the questions than this, "Unknown Speaker" stands for both sides.
)
_OFTEN = 1 / 3  # Somebody else who asks "you" something in this share of their turns is in doubt.


def is_unknown(name: str | None, words: Language) -> bool:
    return name is None or bool(words.unknown_label.fullmatch(name))


def questions_in(text: str, words: Language) -> list[str]:
    """The sentences that really ask. "It was slow, you know?" does not, but "So you put up with it, right?" does."""

    def is_filler(sentence: str) -> bool:
        tag = words.tag_question.search(sentence[-20:]) and words.tag_question.search(sentence)
        return bool(
            tag and not words.says_you.search(words.you_know.sub("", sentence[: tag.start()]))
        )

    every = [text[start:end] for start, end in words.sentences(text)]
    return [
        each
        for each in every
        if words.asks(each) and (words.opens_question(each) or not is_filler(each))
    ]


def answers_to(label: str, name: str) -> bool:
    """Whether `--interviewer NAME` means this label: all of it, or whole words of it."""
    return bool(re.search(rf"(?<!\w){re.escape(name.strip())}(?!\w)", label, re.IGNORECASE))


class Roles(NamedTuple):
    interviewers: tuple[str, ...]
    why: str
    doubtful: frozenset[str | None] = frozenset()


def _label_weight(name: str, words: Language) -> float:
    weight = _ROLE if words.sure_label.fullmatch(name) else _INITIAL
    return weight * (
        bool(words.interviewer_label.fullmatch(name))
        - bool(words.participant_label.fullmatch(name))
    )


def roles(turns: Sequence[Turn], wanted: Sequence[str], words: Language) -> Roles:
    spoke, said, asked, to_you = (Counter[str | None]() for _ in range(4))
    for turn in turns:
        closing = questions_in(turn.text[-400:], words)[-1:]
        spoke[turn.speaker] += 1
        said[turn.speaker] += len(turn.text.split())
        asked[turn.speaker] += len(closing)
        to_you[turn.speaker] += any(map(words.says_you.search, closing))
    names = [name for name in spoke if name and not is_unknown(name, words)]
    label = {name: _label_weight(name or "", words) for name in spoke}
    # One line under such a label is a stray, if somebody else keeps asking.
    label |= {
        name: 0 for name in spoke if label[name] > 0 and spoke[name] == 1 < max(to_you.values())
    }
    asking = {
        name: (asked[name] + to_you[name]) / (asked.total() + to_you.total() or 1) for name in spoke
    }
    talking = {name: said[name] / (said.total() or 1) for name in spoke}
    score = {name: asking[name] - _TALK * talking[name] + label[name] for name in spoke}
    score[turns[0].speaker] += _OPENS
    ranked = sorted(spoke, key=score.__getitem__, reverse=True)
    if chosen := _named(names, wanted):
        why = "you said so"
    elif chosen := [name for name in names if label[name] == _ROLE]:
        why = BY_LABEL + ", though they ask nothing" * (
            asked.total() > 0 and not any(map(asked.get, chosen))
        )
    elif (
        len(ranked) > 1
        and ranked[0] in names
        and score[ranked[0]] - score[ranked[-1]] > _CLEAR_LEAD
    ):
        eager = [
            name for name in names if asked[name] > 1 and asking[name] >= _COLLEAGUE * talking[name]
        ]
        # Across from a labelled participant, whoever else keeps speaking is on our side.
        ours = [
            name
            for name in names
            if spoke[name] > 1 and label[name] >= 0 and -_ROLE in label.values()
        ]
        ours += [name for name in eager if name != ranked[-1] and score[name] > 0]
        # A study codes its people by side: A1 and A5 ask, and P8 answers.
        side, other_side = (
            _code(name) for name in (ranked[0], max(ranked[1:], key=said.__getitem__))
        )
        ours += [
            name for name in names if side and other_side and _code(name) == side != other_side
        ]
        chosen = [name for name in names if name == ranked[0] or name in ours]
        counted = f"asked {sum(asked[name] for name in chosen)} of the {asked.total()} questions"
        why = BY_LABEL if all(label[name] > 0 for name in chosen) else counted
    else:
        answering = {ranked[-1]} if len(ranked) > 1 and ranked[0] not in names else set()
        return Roles(
            (),
            "nobody who is named asks clearly more than the others",
            frozenset(spoke.keys() - answering),
        )
    others = sorted(spoke.keys() - chosen, key=lambda name: (name in names, said[name], name or ""))
    # Whoever else says most is the other side. Beside them, an unknown speaker could be anybody.
    sure: set[str | None] = {
        name for name in others if name in names and (label[name] == -_ROLE or wanted)
    }
    sure |= {name for name in others[-1:] if name in names or asking[name] < _STILL_ANSWERING}
    unsure = {
        name
        for name in others
        if to_you[name] >= _OFTEN * spoke[name] or name not in (*names, others[-1])
    }
    return Roles(tuple(chosen), why, frozenset(unsure - sure))


def _code(name: str | None) -> str | None:
    found = re.fullmatch(r"([A-Z]{1,3})-?\d+", name or "")
    return found[1] if found else None


def _named(names: list[str], wanted: Sequence[str]) -> list[str]:
    chosen = set()
    for each in wanted:
        exact = [name for name in names if name.casefold() == each.strip().casefold()]
        chosen |= set(exact or [name for name in names if answers_to(name, each)])
    return [name for name in names if name in chosen]
