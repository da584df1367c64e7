"""Cuts passages into lines of one speaker, each with the label that it may have."""

import re
from collections.abc import Iterator

import attrs

from mom_core._model.language import Language
from mom_core._model.text import MappedText
from mom_core._script.labels import Label, has_role, label_of
from mom_core._script.passages import Passage, is_blank

_LINKED_TIME = r"\[(?P<time>\d[\d:]+)\]\(https?://[^()\s]{1,500}\)"
_F4_TIME = r" ?#\d\d:\d\d:\d\d-\d#"
_TIME_MARKUP = re.compile(f"{_LINKED_TIME}|{_F4_TIME}")
# noScribe puts what somebody says over another's turn inside that turn: "//S00: Really?//".
_OVERLAP = re.compile(r"(?<![:/\w])//(?P<turn>[A-Z][\w ]{0,30}: .*?)(?:(?<!:)//|$)")
_MARKUP_SIGN = re.compile("//|#")
"""A line has one of these if it has an overlap, a linked time or a time from f4."""


@attrs.define
class Line:
    passage: Passage
    label: Label | None
    is_overlap: bool = False
    """It is said over somebody else's turn, which goes on after it."""
    is_timed: bool = False
    """Its label has a name, and there is a time on this line or beside it."""

    @property
    def name(self) -> str | None:
        return self.label.name if self.label else None

    @property
    def said(self) -> str:
        return self.passage.text[self.label.end :] if self.label else self.passage.text

    @property
    def is_only_a_time(self) -> bool:
        return self.label is not None and not self.label.name and not self.said


def lines_of(passages: list[Passage], language: Language) -> Iterator[Line]:
    """The passages with their labels, cut so that each has one speaker."""
    has_begun = False
    for passage in passages:
        text = passage.text
        if ":" not in text:
            has_begun = has_begun or language.asks(text)
            yield _line(passage, language)
            continue
        name, colon, said = text.partition(": ")
        has_begun = has_begun or language.asks(said or name)
        if colon and _is_no_speech(said, has_begun, language) and _is_role(name, language):
            yield Line(passage._replace(skip="a cover line or a blank"), None)
        elif _MARKUP_SIGN.search(text) or language.inline_label.match(text):
            yield from _one_speaker_each(passage, language)
        else:
            yield _line(passage, language)


def _is_role(name: str, language: Language) -> bool:
    return has_role(name, language) or bool(language.numbered_speaker.fullmatch(name))


def _line(passage: Passage, language: Language, *, is_overlap: bool = False) -> Line:
    if passage.speaker or passage.address or passage.skip:
        return Line(passage, None)
    return Line(passage, label_of(passage.text, language), is_overlap)


def _is_no_speech(said: str, has_begun: bool, language: Language) -> bool:
    """Whether a role's line is a blank to fill in, or a cover's "Interviewer: Dana Moss"."""
    if is_blank(said):
        return not language.asks(said[1:-1])
    if has_begun or language.murmur.fullmatch(said):
        return False
    return bool(language.cover_entry.fullmatch(said))


def _one_speaker_each(passage: Passage, language: Language) -> Iterator[Line]:
    """A line may hold a whole exchange, as in "Me: … Them: … Me: …", or an overlap."""
    text = passage.text.substitute(_TIME_MARKUP, lambda match: match["time"] or "")
    done = 0
    if "//" in text and not passage.speaker:
        for overlap in _OVERLAP.finditer(text):
            yield from _turns_in(passage, text.slice(done, overlap.start()), language)
            said_over = text.slice(*overlap.span("turn")).stripped()
            yield _line(passage.saying(said_over), language, is_overlap=True)
            done = overlap.end()
    yield from _turns_in(passage, text.slice(done), language)


def _turns_in(passage: Passage, text: MappedText, language: Language) -> Iterator[Line]:
    parts = [text]
    if language.inline_label.match(text):
        parts = list(text.pieces(language.before_inline_label))
    for part in parts:
        if part.strip():
            yield _line(passage.saying(part.stripped()), language)
