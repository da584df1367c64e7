"""What speech adds to a sentence: contractions, fillers and restarts."""

from functools import cache
from itertools import pairwise
from operator import eq
from typing import NamedTuple

from mom_core._model.language import language_data
from mom_core._model.text import Span

_LONGEST_RESTART = 4


class SpeechData(NamedTuple):
    contractions: dict[str, list[str]]
    endings: dict[str, str]
    noises: frozenset[str]
    asides: frozenset[tuple[str, ...]]
    aside_ends: frozenset[str]
    lead_ins: frozenset[str]
    passed_over: frozenset[str]
    joiners: frozenset[str]
    may_end_a_clause: frozenset[str]
    auxiliaries: frozenset[str]


@cache
def speech_data() -> SpeechData:
    data = language_data("en")["speech"]
    plain = ("noises", "lead_ins", "passed_over", "joiners", "may_end_a_clause", "auxiliaries")
    sets = {name: frozenset(data[name].split()) for name in plain}
    return SpeechData(
        contractions={short: full.split() for short, full in data["contractions"].items()},
        endings=data["endings"],
        asides=frozenset(tuple(each.split()) for each in data["asides"]),
        aside_ends=frozenset(each.split()[-1] for each in data["asides"]),
        **sets,
    )


@cache
def common_words() -> frozenset[str]:
    return frozenset(language_data("en")["speech"]["common"].split())


def plain_words(word: str) -> list[str]:
    """One written word in lower case, as the words that it stands for: "don't" is "do not"."""
    speech = speech_data()
    if word in speech.contractions:
        return speech.contractions[word]
    if "'" in word:
        for ending, meaning in speech.endings.items():
            if word.endswith(ending):
                return (
                    [*plain_words(word.removesuffix(ending)), meaning]
                    if word != ending
                    else [meaning]
                )
    return [word]


class Word(NamedTuple):
    text: str
    token: int
    after_break: bool


def may_stumble(words: list[str], at: dict[str, int], breaks: int, speech: SpeechData) -> bool:
    """Most sentences have no filler, and no word or pair of words that comes twice, as in a restart."""
    return (
        not speech.noises.isdisjoint(at)
        or bool(
            breaks and any(at[each] << 1 & breaks for each in speech.aside_ends.intersection(at))
        )
        or (
            len(at) < len(words)
            and (any(map(eq, words, words[1:])) or len(set(pairwise(words))) < len(words) - 1)
        )
    )


def without_fillers(written: list[Word], speech: SpeechData) -> tuple[list[Word], list[Span]]:
    """The words that carry the sense, and the first and last token of each filler. Its commas go with it."""
    kept, fillers, index = list[Word](), list[Span](), 0
    while index < len(written):
        word = written[index]
        if length := _filler_length(written, index, speech):
            fillers.append((word.token, written[index + length - 1].token))
            index += length
            if index < len(written) and (word.after_break or written[index].after_break):
                # "Would you, like, use it" runs on, but "It is slow, um, is that so" has two clauses.
                runs_on = not word.after_break or (kept and kept[-1].text in speech.joiners)
                written[index] = written[index]._replace(after_break=not runs_on)
            continue
        kept.append(word)
        index += 1
        for size in range(1, min(_LONGEST_RESTART, len(kept) // 2) + 1):
            if kept[-1 - size].text == word.text and all(
                kept[-n].text == kept[-n - size].text for n in range(2, size + 1)
            ):
                # "Thank you, you must…" is two clauses that happen to meet in one word.
                if (
                    size > 1
                    or not word.after_break
                    or len(kept) < 3
                    or _may_restart(kept[-2], kept[-3], speech)
                ):
                    kept[-size] = kept[-size]._replace(after_break=kept[-2 * size].after_break)
                    del kept[-2 * size : -size]
                break
    return kept, fillers


def _may_restart(word: Word, before: Word, speech: SpeechData) -> bool:
    """Whether a clause cannot have ended on this word."""
    return (
        word.after_break
        or word.text not in speech.may_end_a_clause
        or before.text in speech.auxiliaries
    )


def _filler_length(written: list[Word], index: int, speech: SpeechData) -> int:
    """An aside such as "like" or "you know" is a filler only with a comma after it, and more to come."""
    word = written[index].text
    if word in speech.noises:
        return 1
    for size in (1, 2):
        if index + size < len(written) and (following := written[index + size]).after_break:
            is_aside = tuple(each.text for each in written[index : index + size]) in speech.asides
            if is_aside and (
                written[index].after_break or not index or following.text not in speech.lead_ins
            ):
                return size
    return 0
