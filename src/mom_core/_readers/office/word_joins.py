"""Joins the paragraphs of a Word file where a tracked change has deleted the mark between them."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from mom_core._readers.office.word_runs import REMOVED
from mom_core._readers.xml_stream import Event

_NEVER_JOINED_ACROSS = ("tbl", "/tc", "altChunk")


def with_paragraphs_joined(events: Iterable[Event]) -> Iterator[Event]:
    unfinished: list[Element] = []
    for tag, element in events:
        if tag != "p":
            if tag in _NEVER_JOINED_ACROSS:
                yield from _as_one(unfinished)
                unfinished = []
            yield tag, element
        elif _has_lost_its_mark(element) and (unfinished or _has_text(element)):
            unfinished.append(element)
        elif unfinished:
            yield from _as_one([*unfinished, element])
            unfinished = []
        else:
            yield tag, element
    yield from _as_one(unfinished)


def _has_lost_its_mark(paragraph: Element) -> bool:
    properties = paragraph.find("pPr")
    mark = None if properties is None else properties.find("rPr")
    return mark is not None and any(change.tag in REMOVED for change in mark)


def _has_text(paragraph: Element) -> bool:
    """Deleted text is stored under another tag, so it does not count."""
    return any(text.text for text in paragraph.iter("t"))


def _as_one(paragraphs: list[Element]) -> Iterator[Event]:
    """One paragraph, and then empty ones, so that those further down keep their numbers."""
    if not paragraphs:
        return
    whole = Element("p")
    # Word keeps a paragraph's style in its mark, and only the last mark is left.
    whole.extend(paragraphs[-1].findall("pPr"))
    for paragraph in paragraphs:
        whole.extend([child for child in paragraph if child.tag != "pPr"])
    yield "p", whole
    for _ in paragraphs[1:]:
        yield "p", Element("p")
