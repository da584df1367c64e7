"""A turn as sentences of plain words, with fillers and restarts left out. It is worked out once, for all phrases.

A set of positions is an int: bit n stands for the place just before word n.
"""

import re
from functools import cache, cached_property
from typing import NamedTuple

from mom_core._model.language import Language, language_data
from mom_core._model.text import Span

QUESTION, REQUEST, STATEMENT = MOODS = "question", "request", "statement"
PLACEHOLDER = re.compile(r"\[[^\[\]]{1,80}\]|\{[^{}]{1,80}\}|<[^<>]{1,80}>")
_TOKEN = re.compile(
    rf"(?P<word>{PLACEHOLDER.pattern}|\d+(?:[.,:]\d+)*|[^\W\d_]\w*(?:'[^\W\d_]+)*|[$£€₹¥%])"
    r"|[,;:()—–…\"]|(?<= )-|-(?= )|\.\."
)
_MOST_WORDS = 150  # Captions without punctuation have no sentences, so a longer one is cut.
_LONGEST_RESTART = 4


class _Speech(NamedTuple):
    contractions: dict[str, list[str]]
    endings: dict[str, str]
    noises: frozenset[str]
    asides: frozenset[tuple[str, ...]]
    aside_ends: frozenset[str]
    lead_ins: frozenset[str]
    passed_over: frozenset[str]
    joiners: frozenset[str]


@cache
def _speech() -> _Speech:
    data = language_data("en")["speech"]
    sets = {name: frozenset(data[name].split()) for name in ("noises", "lead_ins", "passed_over", "joiners")}
    return _Speech(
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
    speech = _speech()
    if word in speech.contractions:
        return speech.contractions[word]
    if "'" in word:
        for ending, meaning in speech.endings.items():
            if word.endswith(ending):
                return [*plain_words(word.removesuffix(ending)), meaning] if word != ending else [meaning]
    return [word]


class _Word(NamedTuple):
    text: str
    span: Span
    after_break: bool


class Sentence:
    """`breaks` holds the positions that follow a comma or the like."""

    def __init__(
        self, text: str, span: Span, words: list[str], spans: list[Span], breaks: int, language: Language
    ) -> None:
        self.span, self._text, self._language = span, text[span[0] : span[1]], language
        speech, self.fillers = _speech(), list[Span]()
        at = _positions(words)
        if _may_stumble(at, breaks, speech):
            written = [
                _Word(*pair, bool(breaks >> index & 1)) for index, pair in enumerate(zip(words, spans, strict=True))
            ]
            kept, self.fillers = _without_fillers(written, speech)
            words, spans = [word.text for word in kept], [word.span for word in kept]
            at, breaks = _positions(words), sum(word.after_break << index for index, word in enumerate(kept))
        self.words, self.spans, self.at = words, spans, at
        self.passed_over = sum(map(at.__getitem__, speech.passed_over.intersection(at)))
        lead_ins = sum(map(at.__getitem__, speech.lead_ins.intersection(at)))
        self.last = 1 << len(words)
        self.everywhere = 2 * self.last - 1
        breaks &= self.last - 1
        self.ends = breaks | self.last
        self.starts = _past(breaks | 1, lead_ins | self.passed_over)
        self.has_question_mark = "?" in self._text[-3:]

    def past_adverbs(self, positions: int) -> int:
        return _past(positions, self.passed_over) if positions & self.passed_over else positions

    @cached_property
    def names(self) -> int:
        """The positions of the words with a capital, other than "I" and the first."""
        offset = self.span[0]
        return sum(
            1 << index
            for index, (start, _) in enumerate(self.spans)
            if start > offset
            and self._text[start - offset].isupper()
            and self._text[start - offset :][:2].rstrip(" ',.") != "I"
        )

    @cached_property
    def mood(self) -> str:
        """Speech is often typed with no question mark, so its words count too."""
        language = self._language
        if self.has_question_mark:
            return QUESTION
        clauses = [" ".join(self.words[at : at + 9]) for at in range(len(self.words)) if self.starts >> at & 1]
        if any(map(language.request_start.match, [self._text, *clauses])):
            return REQUEST
        return QUESTION if language.asks(self._text) or any(map(language.inversion.match, clauses)) else STATEMENT


def _past(positions: int, words: int) -> int:
    """The positions, and those reached from them over any run of these words."""
    while (further := positions | (positions & words) << 1) != positions:
        positions = further
    return positions


def _positions(words: list[str]) -> dict[str, int]:
    at: dict[str, int] = {}
    for index, word in enumerate(words):
        at[word] = at.get(word, 0) | 1 << index
    return at


def _may_stumble(at: dict[str, int], breaks: int, speech: _Speech) -> bool:
    """Most sentences have no filler, and no word that comes again soon enough to be a restart."""
    return (
        not speech.noises.isdisjoint(at)
        or bool(breaks and any(at[each] << 1 & breaks for each in speech.aside_ends.intersection(at)))
        or any(
            each & (each << 1 | each << 2 | each << 3 | each << _LONGEST_RESTART)
            for each in at.values()
            if each & each - 1
        )
    )


def sentences_of(text: str, language: Language) -> list[Sentence]:
    """`text` is normalised, and so keeps its length in lower case."""
    words: list[str]
    spans: list[Span]
    lower, found, contractions = text.lower(), [], _speech().contractions
    for start, end in language.sentences(text):
        words, spans, breaks = [], [], 0
        for token in _TOKEN.finditer(lower, start, end):
            if not (word := token[1]):
                breaks |= 1 << len(words)
                continue
            if "'" in word or word in contractions:
                words += (plain := plain_words(word))
                spans += [token.span()] * len(plain)
            else:
                words.append(word)
                spans.append(token.span())
            if len(words) >= _MOST_WORDS:
                found.append(Sentence(text, (start, token.end()), words, spans, breaks, language))
                start, words, spans, breaks = token.end(), [], [], 0
        found.append(Sentence(text, (start, end), words, spans, breaks, language))
    return found


def _without_fillers(written: list[_Word], speech: _Speech) -> tuple[list[_Word], list[Span]]:
    """The words that carry the sense, and the spans of the fillers. The commas around a filler go with it."""
    kept, fillers, index = list[_Word](), list[Span](), 0
    while index < len(written):
        word = written[index]
        if length := _filler_length(written, index, speech):
            fillers.append((word.span[0], written[index + length - 1].span[1]))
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
                kept[-size] = kept[-size]._replace(after_break=kept[-2 * size].after_break)
                del kept[-2 * size : -size]
                break
    return kept, fillers


def _filler_length(written: list[_Word], index: int, speech: _Speech) -> int:
    """An aside such as "like" or "you know" is a filler only with a comma after it, and more to come."""
    word = written[index].text
    if word in speech.noises:
        return 1
    for size in (1, 2):
        if index + size < len(written) and (following := written[index + size]).after_break:
            is_aside = tuple(each.text for each in written[index : index + size]) in speech.asides
            if is_aside and (written[index].after_break or not index or following.text not in speech.lead_ins):
                return size
    return 0
