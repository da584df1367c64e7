"""Finds a question's characters in the XML of a Word file."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple
from xml.dom.minidom import Element

from mom_core._editing.edit import UnplacedError
from mom_core._editing.word import elements as xml
from mom_core._model.script import Question

_NOT_SHOWN_INSIDE = ("pPr", "del", "moveFrom", "Fallback")
_HIDING = ("vanish", "strike", "dstrike")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_MOST_PARAGRAPHS_IN_A_QUESTION = 12


class Character(NamedTuple):
    letter: str
    piece: Element
    """The part of a run that has it."""
    offset: int
    paragraph: Element


def numbered(parent: Element) -> list[Element]:
    """The paragraphs in the order in which the reader counts them, as far as that is known."""
    paragraphs = []
    for element in _paragraphs_and_files(parent):
        if element.localName == "altChunk":
            break
        paragraphs.append(element)
    return paragraphs


def _paragraphs_and_files(parent: Element) -> Iterator[Element]:
    for element in xml.children(parent):
        if element.localName in ("p", "altChunk"):
            yield element
        if element.localName not in _NOT_SHOWN_INSIDE:
            yield from _paragraphs_and_files(element)


def runs_of(parent: Element) -> Iterator[Element]:
    """A paragraph's runs that are not deleted, even those inside a link or an insertion."""
    for element in xml.children(parent):
        if element.localName == "r":
            yield element
        elif element.localName not in _NOT_SHOWN_INSIDE:
            yield from runs_of(element)


def characters_of(paragraph: Element) -> list[Character]:
    characters = []
    for run in runs_of(paragraph):
        if _is_hidden(run):
            continue
        for piece in xml.children(run):
            name = piece.localName or ""
            text = xml.text_of(piece) if name == "t" else _CHARACTERS.get(name, "")
            characters += [
                Character(letter, piece, at, paragraph) for at, letter in enumerate(text)
            ]
    return characters


def shown_text(paragraph: Element) -> str:
    return "".join(character.letter for character in characters_of(paragraph))


def _is_hidden(run: Element) -> bool:
    properties = xml.child(run, "rPr")
    switches = xml.children(properties, *_HIDING) if properties else []
    return any(xml.value_of(switch, "val") not in ("0", "false", "off") for switch in switches)


def number_of(question: Question) -> int:
    """The index of the paragraph in which it starts."""
    return int(question.location.label.removeprefix("¶")) - 1


class Found(NamedTuple):
    characters: list[Character]
    """All those of its paragraphs."""
    indexes: dict[int, int]
    """For the offset of each character of the question but its spaces, which of those it is."""

    def between(self, start: int, end: int) -> list[Character]:
        """Those of a span of the question, with the spaces among them and without any notes."""
        wanted = [self.indexes[offset] for offset in range(start, end) if offset in self.indexes]
        chosen = [self.characters[wanted[0]]]
        for previous, index in pairwise(wanted):
            gap = self.characters[previous + 1 : index]
            if all(character.letter.isspace() for character in gap):
                chosen += gap
            chosen.append(self.characters[index])
        return chosen


def find(question: str, paragraphs: Sequence[Element], earlier: Sequence[str]) -> Found:
    """It must start in the first of the paragraphs, after the `earlier` questions of that one."""
    characters: list[Character] = []
    for paragraph in paragraphs[:_MOST_PARAGRAPHS_IN_A_QUESTION]:
        characters += characters_of(paragraph)
        indexes = _aligned(question, characters, earlier)
        if indexes and characters[min(indexes.values())].paragraph is paragraphs[0]:
            return Found(characters, indexes)
    raise UnplacedError("its words were not found in the XML; save the file again in Word")


def _aligned(
    question: str, characters: Sequence[Character], earlier: Sequence[str]
) -> dict[int, int] | None:
    """Spaces are passed over, because mom tidies those."""
    printed = [
        index for index, character in enumerate(characters) if not character.letter.isspace()
    ]
    text = "".join(characters[index].letter for index in printed)
    done = 0
    for other in (*earlier, question):
        positions = _positions(other, text, done)
        if not positions:
            return None
        done = positions[-1] + 1
    offsets = [offset for offset, letter in enumerate(question) if not letter.isspace()]
    return {offset: printed[position] for offset, position in zip(offsets, positions, strict=True)}


def _positions(question: str, text: str, start: int) -> list[int]:
    """Its words are looked for all together, and failing that one by one, with notes between."""
    words = question.split()
    if "".join(words) in text[start:]:
        words = ["".join(words)]
    positions: list[int] = []
    for word in words:
        start = text.find(word, start)
        if start < 0:
            return []
        positions += range(start, start + len(word))
        start += len(word)
    return positions
