"""Turns the phrases in languages/en into regexes. The README there explains the notation.

The rules have a matcher of their own, which works on a sentence's words. These phrases must match
text as it is written, and be parts of regexes, so they become regexes themselves.
"""

import re
from collections.abc import Iterable, Iterator

# Brackets that hold only plain words are one token. Most do, and they can simply be split at their
# commas, which keeps start-up quick.
_PLAIN_BRACKETS = r"\[[a-z, ]+\]|\([a-z, ]+\)"
_PUNCTUATION = r"[\[\](),]"
_WORD = r"[^\[\](),\s]+"
_TOKEN = re.compile(f"{_PLAIN_BRACKETS}|{_PUNCTUATION}|{_WORD}")
_CLOSING = {"[": "]", "(": ")"}
_ENDINGS = ("'", "n't")
_ANY_WORD = r"\w+"
_GAP = "..."
_WORDS_IN_A_GAP = 8

_ONCE = ""
_OPTIONAL = "?"


class _Part:
    """A word, a gap or a pair of brackets: the regexes that it may be, and how many times."""

    def __init__(self, choices: list[str], times: str = _ONCE) -> None:
        self.choices = choices
        self.times = times

    def as_first_word(self) -> str:
        """The regex for a part that has no required word before it."""
        if self.times == _ONCE:
            return _one_of(self.choices)
        return f"(?:{_one_of(self.choices)} ){self.times}"

    def as_later_word(self) -> str:
        """The regex with a space in front, except that an ending joins the word before it."""
        spaced = " " + _one_of(self.choices)
        may_have_an_ending = "'" in spaced
        if may_have_an_ending:
            spaced = _one_of([_after_a_word(choice) for choice in self.choices])
        if self.times == _ONCE:
            return spaced
        return f"(?:{spaced}){self.times}"


def phrase_regex(phrase: str) -> str:
    """The regex for one phrase. A `{name}` is left in it, for the caller to fill in."""
    if phrase.isalpha():
        return phrase
    # A phrase is read as if it were the only choice in a pair of brackets.
    tokens = iter([*_TOKEN.findall(phrase), "]"])
    try:
        regex = _one_of(_read_choices(tokens, "]"))
        if next(tokens, None):
            raise ValueError("a bracket is never opened")
    except ValueError as error:
        raise ValueError(f"in the phrase '{phrase}', {error}") from None
    return regex


def _read_choices(tokens: Iterator[str], closing: str) -> list[str]:
    """Read up to the closing bracket, and give a regex for each choice between the commas."""
    choices = []
    parts: list[_Part] = []
    for token in tokens:
        if token in (",", closing):
            choices.append(_in_order(parts))
            parts = []
            if token == closing:
                return _with_plurals_merged(choices)
        elif token[0] in _CLOSING:
            parts.append(_read_brackets(token, tokens))
        elif token in _CLOSING.values():
            break
        elif token.startswith(_GAP):
            most = int(token.removeprefix(_GAP) or _WORDS_IN_A_GAP)
            parts.append(_Part([_ANY_WORD], f"{{0,{most}}}"))
        else:
            parts.append(_Part([_word_regex(token)]))
    raise ValueError("the brackets do not pair up")


def _read_brackets(opening: str, tokens: Iterator[str]) -> _Part:
    times = _OPTIONAL if opening.startswith("(") else _ONCE
    if opening in _CLOSING:
        return _Part(_read_choices(tokens, _CLOSING[opening]), times)
    choices = [choice.strip() for choice in opening[1:-1].split(",")]
    if "" in choices:
        raise ValueError("a choice is empty")
    return _Part(_with_plurals_merged(choices), times)


def _word_regex(word: str) -> str:
    if word.isalpha() or word.startswith("{"):
        return word
    if word == "_":
        return _ANY_WORD
    if word == "#":
        return r"\d+"
    if word.startswith("*"):
        return _ANY_WORD + re.escape(word[1:])
    if word.endswith("*"):
        return re.escape(word[:-1]) + r"\w*"
    return re.escape(word)


def _in_order(parts: Iterable[_Part]) -> str:
    regex = ""
    has_required_word = False
    for part in parts:
        regex += part.as_later_word() if has_required_word else part.as_first_word()
        if part.times == _ONCE:
            has_required_word = True
    if not has_required_word:
        raise ValueError("a choice has no word that is required")
    return regex


def _with_plurals_merged(choices: Iterable[str]) -> list[str]:
    """Turn `note, notes` into `notes?`, which takes half as long to compile."""
    merged: list[str] = []
    for choice in choices:
        if merged and choice == merged[-1] + "s":
            merged[-1] = choice + "?"
        else:
            merged.append(choice)
    return merged


def _after_a_word(choice: str) -> str:
    return choice if choice.startswith(_ENDINGS) else " " + choice


def _one_of(choices: list[str]) -> str:
    if len(choices) == 1:
        return choices[0]
    return f"(?:{'|'.join(choices)})"
