"""Cuts a paragraph's runs, so that the words to change are whole runs."""

from collections.abc import Sequence
from xml.dom.minidom import Element

from mom_core._editing.word import elements as xml
from mom_core._editing.word.paragraphs import Character


def isolated(characters: Sequence[Character]) -> list[Element]:
    """Runs that hold these characters and nothing else, such as a picture that shared their run."""
    offsets_by_piece: dict[Element, list[int]] = {}
    for character in characters:
        offsets_by_piece.setdefault(character.piece, []).append(character.offset)
    runs = []
    for piece, offsets in offsets_by_piece.items():
        for part in _cut(piece, set(offsets)) if piece.localName == "t" else [piece]:
            runs.append(_in_its_own_run(part))
    return runs


def _cut(piece: Element, offsets: set[int]) -> list[Element]:
    """Parts a text where it changes from wanted to unwanted, and returns the wanted parts."""
    text = xml.text_of(piece)
    if len(offsets) == len(text):
        return [piece]
    starts = [at for at in range(len(text)) if at == 0 or (at in offsets) != (at - 1 in offsets)]
    wanted = []
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        part = xml.new(piece, "t", text[start:end])
        xml.put_before(part, piece)
        if start in offsets:
            wanted.append(part)
    xml.take_out(piece)
    return wanted


def _in_its_own_run(piece: Element) -> Element:
    run = xml.parent_of(piece)
    pieces = [element for element in xml.children(run) if element.localName != "rPr"]
    number = pieces.index(piece)
    if pieces[:number]:
        xml.put_before(_run_like(run, pieces[:number]), run)
    if pieces[number + 1 :]:
        xml.put_after(_run_like(run, pieces[number + 1 :]), run)
    return run


def _run_like(model: Element, pieces: Sequence[Element]) -> Element:
    run = xml.copy_of(model, deep=False)
    for element in (*map(xml.copy_of, xml.children(model, "rPr")), *pieces):
        run.appendChild(element)
    return run


def new_run(text: str, looks_like: Element) -> Element:
    """It has the other's formatting, without the history of how that came to be."""
    run = xml.new(looks_like, "r")
    properties = xml.child(looks_like, "rPr")
    if properties:
        run.appendChild(without_history(properties))
    for number, part in enumerate(text.split("\t")):
        if number:
            run.appendChild(xml.new(run, "tab"))
        if part:
            run.appendChild(xml.new(run, "t", part))
    return run


def without_history(properties: Element) -> Element:
    """A copy with none of anybody's tracked changes, and no section break."""
    copy = xml.copy_of(properties)
    changes = ("rPrChange", "pPrChange", "trPrChange", "tcPrChange", "numberingChange")
    marks = ("ins", "del", "moveFrom", "moveTo", "cellIns", "cellDel")
    for element in list(xml.descendants(copy, *changes, *marks, "sectPr")):
        xml.take_out(element)
    return copy


def main_run(characters: Sequence[Character]) -> Element:
    """The run whose look new words take: the longest, and no link if there is another."""
    runs = [xml.parent_of(character.piece) for character in characters]
    return max(
        dict.fromkeys(runs), key=lambda run: (not xml.ancestor(run, "hyperlink"), runs.count(run))
    )
