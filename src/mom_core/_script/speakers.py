"""Who the interviewer is: from `--interviewer`, from the labels, or from who asks."""

import re
from collections import Counter
from collections.abc import Sequence

import attrs

from mom_core._script.model import Turn
from mom_core._script.wording import Words, asks, opens_question, sentences

UNKNOWN = "Unknown Speaker"

_INTERVIEWER = Words(
    r"(?:.*[ (\[])?(?:interviewer|moderator|researcher|facilitator)(?:[ _-]?\d+| [A-Z])?(?:[)\]]| ?[(\[,–-].*)?"
    r"|.*\((?:i|int)\d?\)"
    r"|(?:(?-i:I|Q|IV|INT|Int|MOD|Mod|Me)|question|assistant|ai|bot|gpt|model|founder)(?: ?\d)?(?: \(.*\))?"
)
_PARTICIPANT = Words(
    r"(?:.*[ (\[])?(?:interviewee|participant|respondent|informant)(?:[ _#-]*\d+| [A-Z])?(?:[)\]]| ?[(\[,–-].*)?"
    r"|.*\([pr]\d*\)"
    r"|(?:(?-i:P|A|Them)|answer|user|human|customer|patient)(?: ?\d+)?(?: \(.*\))?"
)
_UNKNOWN = Words(r"(?:unknown|unidentified)(?:[ _]speaker)?|speaker(?: \?+)?")
_TAG = Words(r"\b(?:you know|right|yeah|okay|ok|know what i mean|make sense)\?$")


def is_interviewer_label(name: str) -> bool:
    return bool(_INTERVIEWER.re.fullmatch(name))


def is_participant_label(name: str) -> bool:
    return bool(_PARTICIPANT.re.fullmatch(name))


def is_unknown(name: str | None) -> bool:
    return name is None or bool(_UNKNOWN.re.fullmatch(name))


def questions_in(text: str) -> list[str]:
    """The sentences that really ask. "It was slow, you know?" does not."""
    every = [text[start:end] for start, end in sentences(text)]
    return [each for each in every if asks(each) and (opens_question(each) or not _TAG.re.search(each))]


def answers_to(label: str, name: str) -> bool:
    """Whether `--interviewer NAME` means this label: all of it, or whole words of it."""
    return bool(re.search(rf"(?<!\w){re.escape(name.strip())}(?!\w)", label, re.IGNORECASE))


@attrs.frozen
class Casting:
    interviewers: tuple[str, ...]
    why: str
    doubtful: frozenset[str] = frozenset()


def cast(turns: Sequence[Turn], wanted: Sequence[str]) -> Casting:
    names = [name for name in dict.fromkeys(turn.speaker for turn in turns) if name and not is_unknown(name)]
    chosen = set()
    for each in wanted:
        exact = [name for name in names if name.casefold() == each.strip().casefold()]
        chosen |= set(exact or [name for name in names if answers_to(name, each)])
    if chosen:
        return Casting(tuple(name for name in names if name in chosen), "you said so")
    if labelled := [name for name in names if is_interviewer_label(name)]:
        return Casting(tuple(labelled), "the label says so")
    candidates = [name for name in names if not is_participant_label(name)]
    if len(candidates) == 1 < len(names):
        return Casting(tuple(candidates), "the others are labelled as participants")
    return _by_asking(turns, names, candidates or names)


def _by_asking(turns: Sequence[Turn], names: list[str], candidates: list[str]) -> Casting:
    asked, words = Counter[str | None](), Counter[str | None]()
    for turn in turns:
        asked[turn.speaker] += bool(questions_in(turn.text[-400:]))
        words[turn.speaker] += len(turn.text.split())
    # An interviewer asks often and says little. The constant keeps one short question from looking like a habit.
    rate = {name: asked[name] / (words[name] + 30) for name in candidates}
    top = max(rate.values(), default=0)
    askers = [name for name in candidates if top and rate[name] >= (0.66 if len(names) == 2 else 0.45) * top]
    if not askers or (len(askers) == len(names) and (len(names) > 1 or not _others_answer(asked, words, askers[0]))):
        return Casting((), "nobody asks clearly more than the others", frozenset(names))
    doubtful = frozenset(
        name for name in candidates if name not in askers and len(names) > 2 and rate[name] >= 0.25 * top
    )
    why = f"asked {sum(asked[name] for name in askers)} of the {asked.total()} questions"
    return Casting(tuple(askers), why, doubtful)


def _others_answer(asked: Counter[str | None], words: Counter[str | None], name: str) -> bool:
    """With one name and the rest unknown, the name is the interviewer if the unknown turns talk more and ask less."""
    return words[name] * 2 < words.total() and asked[name] * 2 > asked.total()
