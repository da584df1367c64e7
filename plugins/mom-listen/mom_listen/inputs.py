"""Turns a call into the numbers that the model reads. Training uses the same code.

The model reads a few sentences at a time, so that it sees an answer beside its question. Such a
run of sentences is a window.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer, Tokenizer

from mom_core import Call
from mom_listen import base

_START = 101
_END_OF_SENTENCE = 102
_TOKENS_IN_A_WINDOW = 128
_TOKENS_IN_A_SENTENCE = 100
_EARLIEST_BREAK = 64
"""Once a window has this many tokens, a new question starts a new window."""


class Voice(IntEnum):
    """Who says a sentence, as far as mom could tell when it read the file."""

    INTERVIEWER = 0
    INTERVIEWEE = 1
    UNKNOWN = 2
    NOTED = 3


class Spoken(NamedTuple):
    """One sentence. Its last token marks its end."""

    tokens: list[int]
    voice: Voice
    starts_turn: bool


class Window(NamedTuple):
    tokens: NDArray[np.int64]
    voices: NDArray[np.int64]
    """For each token."""
    pooling: NDArray[np.float32]
    """A row for each sentence, which averages its tokens."""


@cache
def _tokenizer() -> CompiledTokenizer:
    tokenizer = Tokenizer.from_file(str(base.folder() / base.TOKENIZER.name))
    tokenizer.padding = None
    tokenizer.truncation = None
    return tokenizer.compile()


def spoken_in(call: Call) -> list[Spoken]:
    spoken = []
    last_turn = None
    for sentence in call.sentences:
        # The tokenizer refuses the lone surrogates that stand for undecodable bytes.
        text = sentence.text.encode(errors="replace").decode()
        tokens = _tokenizer().encode(text, add_special_tokens=False, encode_special_tokens=True).ids
        voice = _voice(sentence.role, call.is_notes)
        starts_turn = sentence.turn != last_turn
        spoken.append(Spoken([*_shortened(tokens), _END_OF_SENTENCE], voice, starts_turn))
        last_turn = sentence.turn
    return spoken


def _voice(role: str, is_notes: bool) -> Voice:
    if role == "interviewer":
        return Voice.INTERVIEWER
    if is_notes:
        return Voice.NOTED
    return Voice.INTERVIEWEE if role == "interviewee" else Voice.UNKNOWN


def _shortened(tokens: list[int]) -> list[int]:
    """A sentence that rambles mostly comes to its point at its start or at its end."""
    if len(tokens) <= _TOKENS_IN_A_SENTENCE:
        return tokens
    half = _TOKENS_IN_A_SENTENCE // 2
    return tokens[:half] + tokens[-half:]


def windows_of(spoken: Sequence[Spoken]) -> Iterator[Window]:
    gathered: list[Spoken] = []
    length = 0
    for sentence in spoken:
        is_new_question = sentence.starts_turn and sentence.voice == Voice.INTERVIEWER
        is_full = length + len(sentence.tokens) >= _TOKENS_IN_A_WINDOW
        if is_full or (is_new_question and length >= _EARLIEST_BREAK):
            yield _window(gathered)
            gathered = []
            length = 0
        gathered.append(sentence)
        length += len(sentence.tokens)
    if gathered:
        yield _window(gathered)


def _window(sentences: Sequence[Spoken]) -> Window:
    tokens = [_START]
    voices = [sentences[0].voice]
    length = 1 + sum(len(sentence.tokens) for sentence in sentences)
    pooling = np.zeros((len(sentences), length), np.float32)
    for row, sentence in enumerate(sentences):
        pooling[row, len(tokens) : len(tokens) + len(sentence.tokens)] = 1 / len(sentence.tokens)
        tokens += sentence.tokens
        voices += [sentence.voice] * len(sentence.tokens)
    return Window(np.array(tokens, np.int64), np.array(voices, np.int64), pooling)


def features_of(spoken: Sequence[Spoken]) -> NDArray[np.float32]:
    """A row for each sentence: a column for each voice, and one for the start of a turn."""
    features = np.zeros((len(spoken), len(Voice) + 1), np.float32)
    for row, sentence in enumerate(spoken):
        features[row, sentence.voice] = 1
        features[row, -1] = sentence.starts_turn
    return features
