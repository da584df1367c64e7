"""The corrections that can be made with no judgement: a placeholder is filled with its value."""

import hashlib
from collections.abc import Iterable
from typing import Any

import attrs

from mom_core._base.errors import MomError
from mom_core._model.text import Span
from mom_core._preflight.context import Context
from mom_core._preflight.placeholders import placeholders_in

_HASH_DIGITS_IN_AN_ID = 16


@attrs.frozen
class Correction:
    id: str
    """It starts with the text's hash, so it fits no other text."""
    span: Span
    replacement: str

    def as_json(self, *, preview: bool) -> dict[str, Any]:
        """The replacement may be private, so it is shown only in a preview."""
        shown: dict[str, Any] = {"id": self.id, "span": self.span}
        if preview:
            shown["replacement"] = self.replacement
        return shown


def hash_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def corrections_for(text: str, context: Context) -> list[Correction]:
    """They are in the order of the text."""
    prefix = hash_of(text)[:_HASH_DIGITS_IN_AN_ID]
    corrections = []
    for number, placeholder in enumerate(placeholders_in(text), start=1):
        if value := context.value_for(placeholder):
            corrections.append(Correction(f"{prefix}-fill-{number}", placeholder.span, value))
    return corrections


def apply_corrections(text: str, context: Context, ids: Iterable[str]) -> str:
    chosen_ids = set(ids)
    offered = corrections_for(text, context)
    if not chosen_ids.issubset(correction.id for correction in offered):
        raise MomError(
            "that correction was not offered for this text; "
            "an id fits only the text with the same hash"
        )
    # Working from the end keeps the spans of the earlier corrections true.
    for correction in reversed(offered):
        if correction.id in chosen_ids:
            start, end = correction.span
            text = text[:start] + correction.replacement + text[end:]
    return text
