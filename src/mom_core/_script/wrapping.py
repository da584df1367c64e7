"""Joins the lines that were broken only because they were long, and leaves a file of one question a line alone."""

from collections.abc import Iterator
from itertools import pairwise

from mom_core._model.language import Language
from mom_core._script.passages import Passage, merged

_WIDEST = 140


def resolve(passages: list[Passage], words: Language) -> Iterator[Passage]:
    width = _wrap_width(passages, words)
    lines: list[Passage] = []
    for passage in passages:
        if lines and not (passage.follows and _continues(lines, passage, width, words)):
            yield lines[0] if len(lines) == 1 else merged(lines)
            lines = []
        lines.append(passage)
    if lines:
        yield merged(lines)


def _wrap_width(passages: list[Passage], words: Language) -> int | None:
    """The width that the text was wrapped to, or None if it shows no sign of wrapping."""
    sample = passages[:2000]
    broken = [
        len(above.text)
        for above, below in pairwise(sample)
        if below.follows and _broke_mid_sentence(above, above, below, words)
    ]
    return max(broken) if len(broken) * 25 >= len(sample) > 0 and max(broken) <= _WIDEST else None


def _broke_mid_sentence(first: Passage, above: Passage, below: Passage, words: Language) -> bool:
    """The signs that hold in any file, whatever its width."""
    if (
        words.is_finished(above.text)
        or below.role not in ("paragraph", "quote")
        or above.role in ("heading", "speech")
    ):
        return False
    lower = below.text[0].islower()
    afresh = words.opens_question(below.text)
    if above.text.endswith((",", "-", ";", ".")) or words.dangling.fullmatch(
        above.text.rsplit(None, 1)[-1]
    ):
        return lower or not afresh
    if not lower:
        return False
    if afresh:
        # "…so how much / would you pay?", or a lead-in that has not asked anything yet.
        lead_in = (
            first.text[0].isupper() and above.text.count(" ") > 2 and not words.asks(above.text)
        )
        lead_in = lead_in and not words.note_label.match(first.text)
        hangs = bool(words.half_a_question.search(above.text[-12:]))
        return hangs or (lead_in and below.text.endswith("?"))
    return (
        not first.text[0].islower()
        or first.role == "item"
        or (below.text.endswith(("?", ".")) and " " in below.text and " " in above.text)
    )


def _continues(lines: list[Passage], below: Passage, width: int | None, words: Language) -> bool:
    first, above = lines[0], lines[-1]
    if above.bold and not below.bold and words.is_finished(above.text):
        return False
    hanging = first.role == "item" and below.level >= max(first.level, 2)
    if above.text[-1] == "?" and not (hanging or width):
        return False
    if (
        below.role not in ("paragraph", "quote")
        or first.role in ("heading", "speech")
        or first.skip
        or below.skip
    ):
        return False
    if first.text[0] == "[" and len(lines) < 10 and not any("]" in line.text for line in lines):
        return True
    if _starts_afresh(below.text, words) and (
        words.is_finished(above.text) or below.text[0] != "["
    ):
        return False
    if _broke_mid_sentence(first, above, below, words):
        return True
    full = (
        width is not None
        and (first.role == "item" or not first.text[0].islower())
        and len(above.text) + 1 + len(below.text.split(None, 1)[0]) >= 0.8 * width
    )
    if not words.is_finished(above.text):
        if words.opens_question(below.text) and not below.text[0].islower():
            return hanging
        # A name can start the second half of a question: "Would you use / Slack for this?"
        return (
            hanging
            or full
            or (
                below.text.endswith("?")
                and words.opens_question(above.text)
                and _is_fragment(below.text, words)
            )
        )
    if above.text.endswith(":"):
        return below.text[0].islower() and full
    if hanging:
        return full or not above.text.endswith("?") or words.asks(below.text)
    return (
        full
        and not above.text.endswith(("?", "]"))
        and (len(lines) > 1 or not words.is_finished(below.text))
    )


def _starts_afresh(text: str, words: Language) -> bool:
    if text[0] == "[" or words.bad_mark.match(text) or words.good_mark.match(text):
        return True
    return text[0].isupper() and any(
        label.match(text) for label in (words.note_label, words.spoken_label, words.bad_label)
    )


def _is_fragment(text: str, words: Language) -> bool:
    return (
        text[0].isupper()
        and " " in text
        and not words.asks(text[:-1])
        and not words.says_you.search(text)
        and "," not in text
    )
