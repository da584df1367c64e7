"""XML as a stream of events, so that a long document takes little memory.

Namespaces are dropped. Office's Strict files use other namespaces for the same tags, and so they
need no special case.
"""

from collections.abc import Collection, Iterable, Iterator
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from mom_core._base.errors import MomError
from mom_core._base.limits import NESTING, XML_ELEMENTS

Event = tuple[str, Element]
"""A tag and its element.

An element that the caller wants whole is one event, and comes with all that is inside it. Any other
is two: `tag`, with only the attributes, where it opens, and `/tag` where it closes.
"""

_CLOSED = Element("end")
"""Stands in for the element in a `/tag` event."""
_MOST_DIGITS = 9


def events(chunks: Iterable[bytes], whole: Collection[str]) -> Iterator[Event]:
    """The elements that are named in `whole` come complete, and nothing inside them is an event."""
    collector = _EventCollector(whole)
    parser = XMLParser(target=collector)
    for chunk in chunks:
        parser.feed(chunk)
        yield from collector.take_events()
    parser.close()
    yield from collector.take_events()


def replayed(parent: Element, whole: Collection[str]) -> Iterator[Event]:
    """The events inside an element that came whole."""
    for child in parent:
        yield child.tag, child
        if child.tag not in whole:
            yield from replayed(child, whole)
            yield f"/{child.tag}", _CLOSED


def number(text: str | None, default: int = 0) -> int:
    """The value of an attribute that should be a count. Other programs may write anything there."""
    if text and text.isdecimal() and len(text) <= _MOST_DIGITS:
        return int(text)
    return default


def is_on(switch: Element | None) -> bool:
    """An element such as Word's `<b/>` switches something on, unless its value says otherwise."""
    return switch is not None and switch.get("val") not in ("0", "false", "off")


class _EventCollector:
    """The target of an `XMLParser`, which calls `start`, `end`, `data` and `doctype`.

    The parser writes a name as `{namespace}name`, so each is cut at the brace.
    """

    def __init__(self, whole: Collection[str]) -> None:
        self._whole = whole
        self._events: list[Event] = []
        self._elements_seen = 0
        self._depth = 0
        self._builder: TreeBuilder | None = None
        """Builds the element that is wanted whole, while the parser is inside one."""
        self._builder_depth = 0

    def take_events(self) -> list[Event]:
        taken = self._events
        self._events = []
        return taken

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        self._elements_seen += 1
        if self._depth > NESTING:
            raise MomError(f"nested deeper than the limit of {NESTING} levels")
        if self._elements_seen > XML_ELEMENTS:
            raise MomError(
                f"has more than the limit of {XML_ELEMENTS:,} XML elements in one part; split it"
            )
        tag = tag.rpartition("}")[2]
        if attributes:
            attributes = {name.rpartition("}")[2]: value for name, value in attributes.items()}
        if not self._builder and tag in self._whole:
            self._builder = TreeBuilder()
            self._builder_depth = self._depth
        if self._builder:
            self._builder.start(tag, attributes)
        else:
            self._events.append((tag, Element(tag, attributes)))

    def end(self, tag: str) -> None:
        tag = tag.rpartition("}")[2]
        if self._builder:
            element = self._builder.end(tag)
            if self._depth == self._builder_depth:
                self._events.append((tag, element))
                self._builder = None
        else:
            self._events.append((f"/{tag}", _CLOSED))
        self._depth -= 1

    def data(self, text: str) -> None:
        if self._builder:
            self._builder.data(text)

    def doctype(self, *_: str | None) -> None:
        """Refuses any document type declaration."""
        raise ParseError("no office format has one, and its entities could expand without limit")
