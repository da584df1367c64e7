"""Small steps on Word's XML. minidom is used because it keeps the file's own prefixes."""

from collections.abc import Iterator
from xml.dom.minidom import Element, Node, Text


def children(parent: Element, *names: str) -> list[Element]:
    """Those of these names, or all. Namespaces are not compared, as Strict files have others."""
    elements = [child for child in parent.childNodes if isinstance(child, Element)]
    return [child for child in elements if not names or child.localName in names]


def child(parent: Element | None, name: str) -> Element | None:
    return next(iter(children(parent, name)), None) if parent else None


def descendants(parent: Element, *names: str) -> Iterator[Element]:
    for element in children(parent):
        if element.localName in names:
            yield element
        yield from descendants(element, *names)


def parent_of(element: Element) -> Element:
    assert isinstance(element.parentNode, Element)
    return element.parentNode


def ancestor(element: Element, name: str) -> Element | None:
    above = element.parentNode
    while isinstance(above, Element) and above.localName != name:
        above = above.parentNode
    return above if isinstance(above, Element) else None


def new(like: Element, name: str, text: str = "", **attributes: object) -> Element:
    """An element in the namespace of another."""
    document = like.ownerDocument
    assert document
    prefix = f"{like.prefix}:" if like.prefix else ""
    element = document.createElementNS(like.namespaceURI, prefix + name)
    for attribute, value in attributes.items():
        element.setAttributeNS(like.namespaceURI, prefix + attribute, str(value))
    if text:
        element.setAttribute("xml:space", "preserve")
        element.appendChild(document.createTextNode(text))
    return element


def copy_of(element: Element, *, deep: bool = True) -> Element:
    copy = element.cloneNode(deep)
    assert isinstance(copy, Element)
    return copy


def text_of(element: Element) -> str:
    return "".join(node.data for node in element.childNodes if isinstance(node, Text))


def value_of(element: Element, attribute: str) -> str:
    return element.getAttributeNS(element.namespaceURI, attribute)


def put_before(element: Element, anchor: Element) -> None:
    parent_of(anchor).insertBefore(element, anchor)


def put_after(element: Element, anchor: Element) -> None:
    following: Node | None = anchor.nextSibling
    parent_of(anchor).insertBefore(element, following)  # type: ignore[arg-type]


def put_first(element: Element, parent: Element) -> None:
    parent.insertBefore(element, parent.firstChild)


def take_out(element: Element) -> None:
    parent_of(element).removeChild(element)
