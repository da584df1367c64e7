"""Gives speakers to speech that has no labels or formatting: a paragraph, lines, or captions."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from mom_core._model.language import Language
from mom_core._script import voices
from mom_core._script.layouts import Candidate
from mom_core._script.passages import Passage
from mom_core._script.sections import looks_like_title
from mom_core._script.unlabelled import ANSWERER, ASKER, is_no_speech, share

_MOST_WORDS_IN_A_SENTENCE = 30
"""Captions without punctuation would otherwise be one endless sentence."""
_QUESTIONS_THAT_END_A_LINE = 0.8
_ONE_SENTENCE_A_LINE = 0.95
_FEWEST_LINES_TO_TELL = 30
_MOST_DOUBT = 0.12
"""Lines count as turns only if the guess expects at most this share of the words to be wrong."""


class _Piece(NamedTuple):
    """The part of one sentence that is in one passage."""

    line: int
    start: int
    end: int


def guessed(passages: list[Passage], language: Language) -> Candidate:
    """Its layout is `turns` if each line is plainly one person's, and otherwise `guessed`."""
    spoken = _spoken_lines(passages, language)
    sentences = _sentences(passages, spoken, language)
    texts = [_text_of(sentence, passages) for sentence in sentences]
    lines_are_turns = _lines_are_turns(passages, sentences, texts, language)
    gaps: list[voices.Gap] = []
    for before, after in pairwise(sentences):
        is_same_line = before[-1].line == after[0].line
        if lines_are_turns:
            gaps.append("same turn" if is_same_line else "new turn")
        else:
            gaps.append("unknown")
    chances = voices.chances(texts, gaps, language)

    pieces_of_line: dict[int, list[tuple[_Piece, str]]] = {}
    for sentence, chance in zip(sentences, chances, strict=True):
        for piece in sentence:
            speaker = ASKER if chance > 0.5 else ANSWERER
            pieces_of_line.setdefault(piece.line, []).append((piece, speaker))
    result = []
    for line, passage in enumerate(passages):
        result += _cut(passage, pieces_of_line[line]) if line in pieces_of_line else [passage]
    is_plain = lines_are_turns and _expected_error(texts, chances) <= _MOST_DOUBT
    return Candidate("turns" if is_plain else "guessed", result)


def _spoken_lines(passages: Sequence[Passage], language: Language) -> list[int]:
    """If the reader found speech, only that. Otherwise all but the titles and the cover lines."""
    speech = [line for line, passage in enumerate(passages) if passage.role == "speech"]
    if speech:
        return [line for line in speech if not passages[line].skip]
    spoken = []
    for line, passage in enumerate(passages):
        text = passage.text
        is_set_apart = passage.role == "heading" or text.endswith(":")
        is_title = is_set_apart and looks_like_title(passage, language) and not language.asks(text)
        if not (is_title or is_no_speech(passage) or language.cover_field.match(text)):
            spoken.append(line)
    return spoken


def _sentences(
    passages: Sequence[Passage], spoken: Sequence[int], language: Language
) -> list[list[_Piece]]:
    """A sentence may run on over several captions."""
    sentences: list[list[_Piece]] = []
    unfinished_words = 0
    for line in spoken:
        passage = passages[line]
        for start, end in language.sentences(passage.text):
            text = passage.text[start:end]
            starts_afresh = text.startswith((">>", "- ")) or (
                language.opens_question(text) and not text[0].islower()
            )
            if 0 < unfinished_words < _MOST_WORDS_IN_A_SENTENCE and not starts_afresh:
                sentences[-1].append(_Piece(line, start, end))
            else:
                sentences.append([_Piece(line, start, end)])
                unfinished_words = 0
            runs_on = passage.role == "speech" and not language.is_finished(text)
            unfinished_words = unfinished_words + len(text.split()) if runs_on else 0
    return sentences


def _text_of(sentence: Sequence[_Piece], passages: Sequence[Passage]) -> str:
    return " ".join(passages[line].text[start:end] for line, start, end in sentence)


def _lines_are_turns(
    passages: Sequence[Passage],
    sentences: Sequence[Sequence[_Piece]],
    texts: Sequence[str],
    language: Language,
) -> bool:
    """They are if an answer starts a new line, unless every sentence does, or they are captions."""
    if not sentences or passages[sentences[0][0].line].role == "speech":
        return False
    lines = len({sentence[0].line for sentence in sentences})
    if lines >= max(_FEWEST_LINES_TO_TELL, _ONE_SENTENCE_A_LINE * len(sentences)):
        return False
    starts_a_line = []
    for number, (question, following) in enumerate(pairwise(texts)):
        if language.asks_you(question) and not language.asks(following):
            starts_a_line.append(sentences[number][0].line != sentences[number + 1][0].line)
    return share(starts_a_line) >= _QUESTIONS_THAT_END_A_LINE


def _expected_error(texts: Sequence[str], chances: Sequence[float]) -> float:
    """The share of the words that the guess itself expects to be on the wrong side."""
    lengths = [len(text.split()) for text in texts]
    doubts = [min(chance, 1 - chance) for chance in chances]
    wrong = sum(doubt * length for doubt, length in zip(doubts, lengths, strict=True))
    return wrong / sum(lengths)


def _cut(passage: Passage, pieces: Sequence[tuple[_Piece, str]]) -> list[Passage]:
    """One passage for each run of its sentences that have the same speaker."""
    parts = []
    for speaker, run in groupby(pieces, lambda pair: pair[1]):
        its_pieces = [piece for piece, _ in run]
        text = passage.text.slice(its_pieces[0].start, its_pieces[-1].end)
        parts.append(passage.saying(text, role="speech", speaker=speaker, address=()))
    return parts
