"""Who the interviewer is: from `--interviewer`, from the labels, or from who asks."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

import attrs

from mom_core._model.language import Language
from mom_core._model.script import Turn

UNKNOWN = "Unknown Speaker"


def is_interviewer_label(name: str, words: Language, among: Collection[str] = ()) -> bool:
    """Among speakers that include `R`, an `I` may be the interviewee of a researcher, so it settles nothing."""
    return bool(words.interviewer_label.fullmatch(name)) and not ("R" in among and re.fullmatch(r"I ?\d?", name))


def is_participant_label(name: str, words: Language) -> bool:
    return bool(words.participant_label.fullmatch(name))


def is_unknown(name: str | None, words: Language) -> bool:
    return name is None or bool(words.unknown_label.fullmatch(name))


def questions_in(text: str, words: Language) -> list[str]:
    """The sentences that really ask. "It was slow, you know?" does not."""
    every = [text[start:end] for start, end in words.sentences(text)]
    return [each for each in every if words.asks(each) and (words.opens_question(each) or not _is_filler(each, words))]


def _is_filler(sentence: str, words: Language) -> bool:
    """A tag seeks real agreement when what it follows is about the listener: "So you put up with it, right?"."""
    tag = words.tag_question.search(sentence)
    return bool(tag and not words.says_you.search(words.you_know.sub("", sentence[: tag.start()])))


def answers_to(label: str, name: str) -> bool:
    """Whether `--interviewer NAME` means this label: all of it, or whole words of it."""
    return bool(re.search(rf"(?<!\w){re.escape(name.strip())}(?!\w)", label, re.IGNORECASE))


@attrs.frozen
class Casting:
    interviewers: tuple[str, ...]
    why: str
    doubtful: frozenset[str] = frozenset()


def cast(turns: Sequence[Turn], wanted: Sequence[str], words: Language) -> Casting:
    names = [name for name in dict.fromkeys(turn.speaker for turn in turns) if name and not is_unknown(name, words)]
    chosen = set()
    for each in wanted:
        exact = [name for name in names if name.casefold() == each.strip().casefold()]
        chosen |= set(exact or [name for name in names if answers_to(name, each)])
    if chosen:
        return Casting(tuple(name for name in names if name in chosen), "you said so")
    closing = [(turn.speaker, found[-1]) for turn in turns if (found := questions_in(turn.text[-400:], words))]
    asking = Counter(speaker for speaker, _ in closing)
    rivals = names if asking["R"] * 3 > 2 * asking.total() else ()
    if labelled := [name for name in names if is_interviewer_label(name, words, rivals)]:
        silent = asking and not any(asking[name] for name in labelled)
        # Beside a labelled interviewer and somebody who answers, a third who mostly asks may be a colleague.
        spoke, rest = Counter(turn.speaker for turn in turns), set(names) - set(labelled)
        colleagues = {
            name for name in rest if asking[name] * 2 >= spoke[name] and not is_participant_label(name, words)
        }
        why = "the label says so" + (", though they ask nothing" if silent else "")
        return Casting(tuple(labelled), why, frozenset(colleagues if rest - colleagues else ()))
    # "A" and "P" may be initials, so a participant's label counts only if the questions bear it out.
    others = [name for name in names if not is_participant_label(name, words)]
    if len(others) == 1 < len(names) and asking[others[0]] * 2 > asking.total():
        return Casting(tuple(others), "the others are labelled as participants")
    return _by_asking(
        turns, names, asking, Counter(speaker for speaker, text in closing if words.says_you.search(text))
    )


def _by_asking(
    turns: Sequence[Turn], names: list[str], asked: Counter[str | None], addressed: Counter[str | None]
) -> Casting:
    """`asked` counts each speaker's turns that ask, and `addressed` those that end on a question with "you" in it."""
    said, spoke = Counter[str | None](), Counter(turn.speaker for turn in turns)
    for turn in turns:
        said[turn.speaker] += len(turn.text.split())
    # An interviewer asks often and says little. The constant keeps one short question from looking like a habit.
    rate = {name: asked[name] / (said[name] + 30) for name in names}
    top = max(rate.values(), default=0)
    askers = [name for name in names if top and rate[name] >= (0.66 if len(names) == 2 else 0.45) * top]
    # A founder who pitches says a lot, but opens the call, asks as often, and is the one who asks about "you".
    if askers and (lead := names[0]) not in askers:
        asks_as_often = asked[lead] >= sum(asked[name] for name in askers)
        if asks_as_often and addressed[lead] > max(1, 2 * sum(addressed[name] for name in askers)):
            return Casting((lead,), f"put {addressed[lead]} of the {addressed.total()} questions that say “you”")
    if len(names) == 1 and said[names[0]] * 2 > said.total() and asked[names[0]] * 3 < asked.total():
        return Casting((), f"only {names[0]} is named, and mostly answers")
    if not askers or (len(askers) == len(names) and (len(names) > 1 or not _others_answer(asked, said, askers[0]))):
        return Casting((), "nobody asks clearly more than the others", frozenset(names))
    most, as_many = max(said.values()), max(3, *(addressed[name] for name in askers))
    doubtful = frozenset(
        name
        for name in set(names) - set(askers)
        if addressed[name] >= as_many
        or (said[name] < most and (rate[name] >= 0.25 * top or addressed[name] * 3 >= spoke[name]))
    )
    why = f"asked {sum(asked[name] for name in askers)} of the {asked.total()} questions"
    return Casting(tuple(askers), why, doubtful)


def _others_answer(asked: Counter[str | None], said: Counter[str | None], name: str) -> bool:
    """With one name and the rest unknown, the name is the interviewer if the unknown turns talk more and ask less."""
    return said[name] * 2 < said.total() and asked[name] * 2 > asked.total()
