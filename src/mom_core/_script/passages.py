"""The unit that the steps work on: a block that can be cut, joined, given a speaker and skipped."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import attrs

from mom_core._model.blocks import MAY_BE_MEANT, Block, Location, place_of
from mom_core._model.keeps import Keep
from mom_core._model.language import Language
from mom_core._model.text import MappedText, joined

ASKED = "question"
"""The role of text whose column or key says that it is asked, whatever it looks like."""
EXAMPLE = "an example of what not to ask"
_BLANK = re.compile(r"[\W_]*|[\[<{(][^\[\]<>?]{0,40}[\]>})]")


class Passage(NamedTuple):
    """The fields of a `Block`, and the directives that are about it."""

    text: MappedText
    location: Location
    role: str
    speaker: str | None
    level: int
    follows: bool
    address: tuple[str | int, ...]
    skip: str | None
    bold: bool
    keeps: Sequence[Keep]
    sure: bool = False
    """It is skipped on plain evidence, and not on a guess."""
    session: tuple[str | int, ...] = ()
    """Which interview it belongs to, in a file of several."""

    @classmethod
    def of(cls, it: Block, keeps: Sequence[Keep]) -> "Passage":
        sure = it.role == "comment" or it.skip not in (None, *MAY_BE_MEANT)
        made = cls(
            it.text,
            it.location,
            it.role,
            it.speaker,
            it.level,
            it.follows,
            it.address,
            it.skip,
            it.bold,
            keeps,
            sure,
        )
        return made._replace(session=it.address) if it.role == "speech" else made

    def saying(self, text: MappedText, **changes: Any) -> "Passage":
        """Other words of the same block, in their own place."""
        return self._replace(text=text, location=place_of(text, self.location), **changes)

    def spoken_by(self, speaker: str | None, time: str | None) -> "Passage":
        place = (
            attrs.evolve(self.location, time=time)
            if time and not self.location.time
            else self.location
        )
        return self._replace(role="speech", speaker=speaker, location=place)

    def rest(self, start: int, **changes: Any) -> "Passage":
        return self.saying(self.text.slice(start), **changes)


def merged(lines: Sequence[Passage], **changes: Any) -> Passage:
    """Several lines as one, at the place of the first."""
    if len(lines) == 1:
        return lines[0]._replace(**changes)
    keeps = tuple(dict.fromkeys(keep for line in lines for keep in line.keeps))
    parts = [part for line in lines for part in (line.text, gap_after(line.text))]
    return lines[0]._replace(text=joined(parts[:-1]), keeps=keeps, **changes)


def is_blank(text: str) -> bool:
    """A place for an answer to go: underscores, or a placeholder."""
    return bool(_BLANK.fullmatch(text))


def gap_after(line: str) -> str:
    """A line that ends in a hyphen broke inside a word."""
    return "" if line.endswith("-") and line[-2:-1].isalpha() else " "


def bare_title(text: str, words: Language) -> str:
    """A heading or a label without its numbering, symbols and asides."""
    plain = re.sub(r"\([^()]*\)|[^\w'’ -]", " ", text.replace("_", " "))
    return words.heading_number.sub("", " ".join(plain.split())).strip(" -")
