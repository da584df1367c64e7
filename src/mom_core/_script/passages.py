"""The unit that the steps work on: a block that can be cut, joined, given a speaker and skipped."""

import re
from collections.abc import Sequence
from typing import Any, Final, Literal, NamedTuple

import attrs

from mom_core._model.blocks import MAY_BE_MEANT, Address, Block, Location, Role, place_of
from mom_core._model.keeps import Keep
from mom_core._model.language import Language
from mom_core._model.text import MappedText, joined

PassageRole = Literal[Role, "question"]
ASKED: Final = "question"
"""The role of text whose column or key says that it is asked, whatever it looks like."""

# The reasons for skipping a passage that more than one step gives.
EXAMPLE = "an example of what not to ask"
NOTE = "a note to the moderator"
HEADING = "a heading"
ANSWER = "an answer"
ABOUT_THE_STUDY = "about the study, and not about one person"

_NO_WORDS = r"[\W_]*"
_PLACEHOLDER = r"[\[<{(][^\[\]<>?]{0,40}[\]>})]"
_BLANK = re.compile(f"{_NO_WORDS}|{_PLACEHOLDER}")
_ASIDE_OR_SYMBOL = re.compile(r"\([^()]*\)|[^\w'’ -]")


class Passage(NamedTuple):
    """The fields of a `Block`, and what the steps have learnt about it."""

    text: MappedText
    location: Location
    role: PassageRole
    speaker: str | None
    level: int
    follows: bool
    address: Address
    skip: str | None
    bold: bool
    italic: bool
    block_index: int
    """Which of the file's blocks it came from. For several that were joined, it is the first."""
    keeps: Sequence[Keep]
    """The directives that are about it."""
    sure: bool
    """It is skipped on plain evidence, and not on a guess."""
    session: Address
    """Which interview it belongs to, in a file of several."""

    def saying(self, text: MappedText, **changes: Any) -> "Passage":
        """A copy with other words of the same block, located where those words start."""
        return self._replace(text=text, location=place_of(text, self.location), **changes)

    def rest(self, start: int, **changes: Any) -> "Passage":
        """A copy without the characters before `start`."""
        return self.saying(self.text.slice(start), **changes)

    def spoken_by(self, speaker: str | None, time: str | None) -> "Passage":
        """A copy that is speech. A time that the reader already gave it is kept."""
        location = self.location
        if time and not location.time:
            location = attrs.evolve(location, time=time)
        return self._replace(role="speech", speaker=speaker, location=location)


def passage_of(block: Block, block_index: int, keeps: Sequence[Keep]) -> Passage:
    is_surely_skipped = block.skip is not None and block.skip not in MAY_BE_MEANT
    sure = is_surely_skipped or block.role == "comment"
    session = block.address if block.role == "speech" else ()
    return Passage(
        block.text,
        block.location,
        block.role,
        block.speaker,
        block.level,
        block.follows,
        block.address,
        block.skip,
        block.bold,
        block.italic,
        block_index,
        keeps,
        sure,
        session,
    )


def merged(lines: Sequence[Passage], **changes: Any) -> Passage:
    """Several lines as one passage, at the place of the first."""
    first = lines[0]
    if len(lines) == 1:
        return first._replace(**changes) if changes else first
    parts: list[str] = []
    keeps: list[Keep] = []
    for line in lines:
        parts += [line.text, gap_after(line.text)]
        keeps += line.keeps
    parts.pop()  # No gap follows the last line.
    distinct_keeps = tuple(dict.fromkeys(keeps))
    return first._replace(text=joined(parts), keeps=distinct_keeps, **changes)


def gap_after(line: str) -> str:
    """What joins a line to the next: a space, unless it broke at a hyphen inside a word."""
    broke_inside_word = line.endswith("-") and line[-2:-1].isalpha()
    return "" if broke_inside_word else " "


def is_blank(text: str) -> bool:
    """Whether it is only a place for an answer to go, such as "____" or "[answer]"."""
    return bool(_BLANK.fullmatch(text))


def bare_title(text: str, language: Language) -> str:
    """A heading or a label without its numbering, symbols and asides."""
    plain = _ASIDE_OR_SYMBOL.sub(" ", text.replace("_", " "))
    plain = " ".join(plain.split())
    return language.heading_number.sub("", plain).strip(" -")
