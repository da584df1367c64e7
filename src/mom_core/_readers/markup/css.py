"""The little of CSS that decides whether text is bold, italic, struck out or hidden."""

import re

Style = dict[str, str]
"""The value of each property, in lower case."""

_DECLARATION = re.compile(r"(?<![\w-])(?P<property>[\w-]++)\s*:\s*(?P<value>[^;!]*)")
_CLASS_SELECTOR = re.compile(r"\s*(?P<tag>\w*)\.(?P<name>[\w-]+)\s*")
_NOT_A_PLAIN_RULE = re.compile(
    r"""
      /\* .*? (?: \*/ | \Z )                                        # a comment
    | <!--                                                          # Word opens a sheet with this
    | @ [^{};]*+ (?: ; | \{ (?: [^{}]++ | \{[^{}]*+\} )*+ \} )      # @import, @media and the like
    """,
    re.DOTALL | re.VERBOSE,
)


class Styles:
    """The rules whose selector is one class, which is how exports make text bold or struck out."""

    def __init__(self) -> None:
        self._by_selector: dict[tuple[str, str], Style] = {}
        """By tag and class. The tag is empty in a rule for any element."""

    def add_sheet(self, sheet: str) -> None:
        for rule in _NOT_A_PLAIN_RULE.sub("", sheet).split("}"):
            selectors, _, declarations = rule.partition("{")
            style = _parsed(declarations)
            # A script may well show what a class hides, so such text is still read.
            style.pop("display", None)
            style.pop("visibility", None)
            for selector in selectors.split(","):
                if match := _CLASS_SELECTOR.fullmatch(selector):
                    key = (match["tag"].lower(), match["name"])
                    self._by_selector.setdefault(key, {}).update(style)

    def of(self, tag: str, attributes: dict[str, str]) -> Style:
        """The style of an element. Its own `style` beats its classes."""
        style: Style = {}
        for selected_tag in ("", tag):
            for name in attributes.get("class", "").split():
                style.update(self._by_selector.get((selected_tag, name), {}))
        if "style" in attributes:
            style.update(_parsed(attributes["style"]))
        return style


def _parsed(declarations: str) -> Style:
    return {name: value.strip() for name, value in _DECLARATION.findall(declarations.lower())}
