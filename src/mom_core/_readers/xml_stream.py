"""XML as a stream without namespaces, so that a long part takes little memory and Strict files need no special case."""

from collections.abc import Collection, Iterable, Iterator
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from mom_core._base.errors import MomError
from mom_core._base.limits import NESTING, XML_ELEMENTS

Event = tuple[str, Element]
"""`tag` with an element that is whole or has only its attributes, and later `/tag` for one of the latter."""

_END = Element("end")


def events(chunks: Iterable[bytes], whole: Collection[str]) -> Iterator[Event]:
    """The elements that are named in `whole` come complete, and nothing inside them is an event."""
    target = _Target(whole)
    parser = XMLParser(target=target)
    for chunk in chunks:
        parser.feed(chunk)
        yield from target.taken()
    parser.close()
    yield from target.taken()


def replayed(parent: Element, whole: Collection[str]) -> Iterator[Event]:
    """The events inside an element that came whole."""
    for child in parent:
        yield child.tag, child
        if child.tag not in whole:
            yield from replayed(child, whole)
            yield f"/{child.tag}", _END


def number(text: str | None, default: int = 0) -> int:
    """An attribute that should be a count, and in files from other programs may be anything."""
    return int(text) if text and text.isdecimal() and len(text) < 10 else default


def is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get("val") not in ("0", "false", "off")


class _Target:
    def __init__(self, whole: Collection[str]) -> None:
        self._whole = whole
        self._events: list[Event] = []
        self._builder: TreeBuilder | None = None
        self._depth = self._top = self._count = 0

    def taken(self) -> list[Event]:
        taken, self._events = self._events, []
        return taken

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        self._count += 1
        if self._depth > NESTING:
            raise MomError(f"nested deeper than the limit of {NESTING} levels")
        if self._count > XML_ELEMENTS:
            raise MomError(
                f"has more than the limit of {XML_ELEMENTS:,} XML elements in one part; split it"
            )
        tag = tag.rpartition("}")[2]
        attributes = attributes and {
            name.rpartition("}")[2]: value for name, value in attributes.items()
        }
        if not self._builder and tag in self._whole:
            self._builder, self._top = TreeBuilder(), self._depth
        if self._builder:
            self._builder.start(tag, attributes)
        else:
            self._events.append((tag, Element(tag, attributes)))

    def end(self, tag: str) -> None:
        tag = tag.rpartition("}")[2]
        if not self._builder:
            self._events.append((f"/{tag}", _END))
        elif (element := self._builder.end(tag)) is not None and self._depth == self._top:
            self._events.append((tag, element))
            self._builder = None
        self._depth -= 1

    def data(self, text: str) -> None:
        if self._builder:
            self._builder.data(text)

    def doctype(self, *_: str | None) -> None:
        raise ParseError("no office format has one, and its entities could expand without limit")
