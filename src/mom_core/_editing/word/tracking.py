"""Inserts and deletes runs, paragraphs and rows: as tracked changes, or for good."""

from collections.abc import Iterator
from xml.dom.minidom import Element

from mom_core._editing.word import elements as xml

AUTHOR = "mom"
_OTHERS_INSERTIONS = ("ins", "moveTo")


class Tracker:
    """With `accept`, each change is simply made. `ids` are numbers that the file does not use."""

    def __init__(self, ids: Iterator[int], *, accept: bool) -> None:
        self._ids = ids
        self.accept = accept

    def _change(self, like: Element, name: str) -> Element:
        """It has no date, so that the same edits always give the same bytes."""
        return xml.new(like, name, id=next(self._ids), author=AUTHOR)

    def inserted(self, run: Element) -> Element:
        """What to put in the paragraph for a new run."""
        if self.accept:
            return run
        insertion = self._change(run, "ins")
        insertion.appendChild(run)
        return insertion

    def insert_after(self, run: Element, anchor: Element) -> Element:
        """It goes outside a link that ends there, and outside somebody else's insertion."""
        parent = xml.parent_of(anchor)
        while parent.localName in (*_OTHERS_INSERTIONS, "hyperlink"):
            siblings = xml.children(parent)
            following = siblings[siblings.index(anchor) + 1 :]
            if following and parent.localName == "hyperlink":
                break
            if following:
                self._part(parent, following)
            anchor = parent
            parent = xml.parent_of(anchor)
        element = self.inserted(run)
        xml.put_after(element, anchor)
        return element

    def _part(self, insertion: Element, following: list[Element]) -> None:
        rest = xml.copy_of(insertion, deep=False)
        rest.setAttributeNS(rest.namespaceURI, f"{rest.prefix}:id", str(next(self._ids)))
        for element in following:
            rest.appendChild(element)
        xml.put_after(rest, insertion)

    def delete_run(self, run: Element) -> None:
        if self.accept:
            xml.take_out(run)
            return
        deletion = self._change(run, "del")
        xml.put_before(deletion, run)
        deletion.appendChild(run)
        for piece in xml.children(run, "t", "instrText"):
            name = "delText" if piece.localName == "t" else "delInstrText"
            run.replaceChild(xml.new(piece, name, xml.text_of(piece)), piece)

    def mark_paragraph(self, paragraph: Element, name: str) -> None:
        """Says that the mark which ends it was inserted (`ins`) or deleted (`del`)."""
        if self.accept:
            if name == "del":
                xml.take_out(paragraph)
            return
        properties = _first_child(paragraph, "pPr")
        mark = xml.child(properties, "rPr")
        if not mark:
            mark = xml.new(paragraph, "rPr")
            # The schema fixes the order of properties, and only these two may follow it.
            later = xml.children(properties, "sectPr", "pPrChange")
            properties.insertBefore(mark, later[0] if later else None)
        earlier = xml.child(mark, "ins")
        if earlier:
            xml.put_after(self._change(paragraph, name), earlier)
        else:
            xml.put_first(self._change(paragraph, name), mark)

    def mark_row(self, row: Element, name: str) -> None:
        if self.accept:
            if name == "del":
                xml.take_out(row)
            return
        properties = xml.child(row, "trPr")
        if not properties:
            properties = xml.new(row, "trPr")
            xml.put_before(properties, xml.children(row, "tc", "sdt", "customXml")[0])
        properties.insertBefore(self._change(row, name), xml.child(properties, "trPrChange"))


def _first_child(parent: Element, name: str) -> Element:
    element = xml.child(parent, name)
    if not element:
        element = xml.new(parent, name)
        xml.put_first(element, parent)
    return element
