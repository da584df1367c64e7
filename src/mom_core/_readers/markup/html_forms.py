"""Which text of an HTML form is only an answer to choose."""

from collections.abc import Iterable

from mom_core._readers.markup.html_tokens import Token


class Choices:
    """Follows the tags, to tell when the text is an option or the label of a radio button.

    A checkbox does not count, because a guide is often a checklist of questions.
    """

    def __init__(self, page: Iterable[Token]) -> None:
        # A label may come before its button, so the buttons are found first.
        self._button_ids = {token.attributes.get("id") for token in page if _is_radio(token)}
        self._is_in_label = False
        self.is_open = False

    def open(self, token: Token) -> None:
        if token.tag == "label":
            self._is_in_label = True
            self.is_open = token.attributes.get("for", "") in self._button_ids
        elif token.tag == "option" or (self._is_in_label and _is_radio(token)):
            self.is_open = True

    def close(self, token: Token) -> None:
        if token.tag == "label":
            self._is_in_label = False
        if token.tag in ("label", "option", "select", "datalist"):
            self.is_open = False


def _is_radio(token: Token) -> bool:
    return token.tag == "input" and token.attributes.get("type", "").lower() == "radio"
