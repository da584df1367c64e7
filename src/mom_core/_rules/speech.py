"""What speech adds to a sentence: contractions, fillers and restarts."""

from functools import cache
from typing import NamedTuple

from mom_core._model.language import language_data

_LONGEST_RESTART = 4
_LONGEST_ASIDE = 2


class SpeechData(NamedTuple):
    """The `speech` table of the language's data, which says what each of these is."""

    contractions: dict[str, list[str]]
    endings: dict[str, str]
    noises: frozenset[str]
    asides: frozenset[tuple[str, ...]]
    last_words_of_asides: frozenset[str]
    lead_ins: frozenset[str]
    passed_over: frozenset[str]
    joiners: frozenset[str]
    may_end_a_clause: frozenset[str]
    auxiliaries: frozenset[str]


@cache
def speech_words(name: str) -> frozenset[str]:
    return frozenset(language_data("en")["speech"][name].split())


def common_words() -> frozenset[str]:
    """The words that say nothing of a question's subject."""
    return speech_words("common")


@cache
def speech_data() -> SpeechData:
    data = language_data("en")["speech"]
    asides = frozenset(tuple(aside.split()) for aside in data["asides"])
    return SpeechData(
        contractions={short: full.split() for short, full in data["contractions"].items()},
        endings=data["endings"],
        noises=speech_words("noises"),
        asides=asides,
        last_words_of_asides=frozenset(aside[-1] for aside in asides),
        lead_ins=speech_words("lead_ins"),
        passed_over=speech_words("passed_over"),
        joiners=speech_words("joiners"),
        may_end_a_clause=speech_words("may_end_a_clause"),
        auxiliaries=speech_words("auxiliaries"),
    )


def plain_words(word: str) -> list[str]:
    """One written word in lower case, as the words that it stands for: "don't" is "do not"."""
    speech = speech_data()
    if word in speech.contractions:
        return speech.contractions[word]
    if "'" in word:
        for ending, meaning in speech.endings.items():
            if word == ending:
                return [meaning]
            if word.endswith(ending):
                return [*plain_words(word.removesuffix(ending)), meaning]
    return [word]


class SpokenWord(NamedTuple):
    text: str
    token: int
    """The number of the written word that it came from."""
    after_break: bool
    """A comma or the like stands before it."""


class Filler(NamedTuple):
    first_token: int
    last_token: int


def without_fillers(
    spoken: list[SpokenWord], speech: SpeechData
) -> tuple[list[SpokenWord], list[Filler]]:
    """The words that carry the sense, and the fillers that were left out. Restarts go too."""
    kept: list[SpokenWord] = []
    fillers: list[Filler] = []
    index = 0
    while index < len(spoken):
        word = spoken[index]
        length = _filler_length(spoken, index, speech)
        if not length:
            kept.append(word)
            _drop_restart(kept, speech)
            index += 1
            continue
        fillers.append(Filler(word.token, spoken[index + length - 1].token))
        index += length
        if index < len(spoken):
            # A filler's commas go with it where the clause runs on, as in "Would you, like, use
            # it". They leave a break in "It is slow, um, is that so".
            is_mid_clause = bool(kept) and kept[-1].text in speech.joiners
            leaves_break = word.after_break and not is_mid_clause
            spoken[index] = spoken[index]._replace(after_break=leaves_break)
    return kept, fillers


def _filler_length(spoken: list[SpokenWord], index: int, speech: SpeechData) -> int:
    """How many words from here on are a filler.

    An aside such as "like" or "you know" is one only with a comma after it, and more to come.
    """
    if spoken[index].text in speech.noises:
        return 1
    for length in range(1, _LONGEST_ASIDE + 1):
        end = index + length
        if end >= len(spoken) or not spoken[end].after_break:
            continue
        if tuple(word.text for word in spoken[index:end]) not in speech.asides:
            continue
        is_set_off = index == 0 or spoken[index].after_break
        # In "what do you like, and why", the word ends a clause of its own.
        if is_set_off or spoken[end].text not in speech.lead_ins:
            return length
    return 0


def _drop_restart(kept: list[SpokenWord], speech: SpeechData) -> None:
    """If the last words repeat those before them, as in "do you, do you", keep only the later."""
    length = _repeated_length(kept)
    if not length or (length == 1 and _clauses_meet(kept, speech)):
        return
    kept[-length] = kept[-length]._replace(after_break=kept[-2 * length].after_break)
    del kept[-2 * length : -length]


def _repeated_length(kept: list[SpokenWord]) -> int:
    for length in range(1, min(_LONGEST_RESTART, len(kept) // 2) + 1):
        if kept[-1 - length].text != kept[-1].text:
            continue
        earlier = [word.text for word in kept[-2 * length : -length]]
        if earlier == [word.text for word in kept[-length:]]:
            return length
    return 0


def _clauses_meet(kept: list[SpokenWord], speech: SpeechData) -> bool:
    """Whether a doubled word ends one clause and starts the next: "Thank you, you must…"."""
    if len(kept) < 3:
        return False
    before, first, second = kept[-3:]
    return (
        second.after_break
        and not first.after_break
        and first.text in speech.may_end_a_clause
        and before.text not in speech.auxiliaries
    )
