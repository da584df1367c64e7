"""Takes the moderator's notes, labels and bad examples out of one block."""

import re
from collections.abc import Iterator

import attrs

from mom_core._readers.model import Block
from mom_core._script.wording import (
    AVOID_SENTENCE,
    BAD_LABEL,
    BAD_MARKS,
    EXAMPLE,
    GOOD_LABEL,
    GOOD_MARKS,
    INSTRUCTION,
    NOTE_LABEL,
    SPOKEN_LABEL,
    YOU,
    Phrase,
    asks,
    asks_you,
    opens_question,
    sentences,
)

_NOTE = "a note to the moderator"
_MARKED = re.compile(rf"[:\[(\"“–—→{BAD_MARKS}{GOOD_MARKS}-]")
_BRACKETS = re.compile(r"\[[^\[\]]+\]|\([^()]+\)")
_COMMENT_MARK = re.compile(r"(?<=\S)\[[a-z]{1,2}\]")  # Where Google Docs anchors a comment.
_AFTER_SENTENCE = re.compile(r"(?<=[?.])[\"”]?(\s+(?:[-–—→]+\s+)?)")
_QUOTED = re.compile(r"[\"“][^\"“”]*[\"”]")
_DISAPPROVAL = Phrase(r"\b(?:avoid|never|don't|not|instead of|rather than|bad|leading|wrong)\b")
_LEAD = "(?:start|open|begin|respond|reply|follow up)"
_APPROVAL = Phrase(rf"(?<!n.t )(?<!not )(?<!never )\b(?:ask|try|better|good|instead(?! of)|{_LEAD} with)\b\W*$")
_VERDICT = Phrase(r"[\s(\-–—]*(?:an? |very )?(?:bad|wrong|terrible|awful|leading)(?: question)?(?:[.,:;!)]|$)")
_ABOUT_WORDING = Phrase(r" ?(?:[:\"“‘]|asking|saying|(?:\w+ )?questions?\b)")
_TOPIC = Phrase(r"(?:goals?|objectives?|purpose|aim|time|why)\b")
_STAFF = Phrase("(?:moderator|interviewer)(?!(?:'s)?(?: name)?$)")  # Alone, it stands for their name.


def resolve(blocks: list[Block]) -> Iterator[Block]:
    for block, below in zip(blocks, [*blocks[1:], None], strict=False):
        text = block.text
        if below and below.text[-1] == "." and not block.skip and _VERDICT.re.match(below.text) and asks(text):
            yield attrs.evolve(block, skip=EXAMPLE)
        elif block.skip or (text[-1] == "?" and not (_MARKED.search(text) or AVOID_SENTENCE.re.match(text))):
            yield block
        elif "?" in text and (quotes := _judged_quotes(block)):
            yield from quotes
        elif _is_example(text):
            better = GOOD_LABEL.re.search(text, text.find("?") + 1 or len(text))
            yield from _split(block, better.start() if better else len(text), EXAMPLE)
        elif label := NOTE_LABEL.re.match(text):
            yield from _split(block, _question_after(label), _NOTE)
        elif INSTRUCTION.re.match(text):
            yield attrs.evolve(block, skip=_NOTE)
        else:
            yield from _trimmed(block, 0) if _MARKED.search(text) else [block]


def _split(block: Block, at: int, why: str) -> Iterator[Block]:
    """What comes before `at` is skipped, and the rest is read."""
    yield attrs.evolve(block, text=block.text[:at].rstrip(" ,→"), skip=why)
    yield from _trimmed(block, at)


def _judged_quotes(block: Block) -> list[Block]:
    """Advice that quotes questions: 'Instead of "…?", ask "…?"'. The words before each quote say which kind it is."""
    quotes, outside = list(_QUOTED.finditer(block.text)), _QUOTED.sub("", block.text)
    warns = _DISAPPROVAL.re.search(outside) and (AVOID_SENTENCE.re.search(outside) or "question" in outside.lower())
    if "?" in outside or not (warns or INSTRUCTION.re.match(block.text)):
        return []
    found = [attrs.evolve(block, skip=EXAMPLE if warns else _NOTE)]
    for before, quote in zip([0, *(each.end() for each in quotes)], quotes, strict=False):
        if _APPROVAL.re.search(block.text, before, quote.start()):
            found += _trimmed(attrs.evolve(block, text=block.text[: quote.end()]), quote.start())
    return found


def _is_example(text: str) -> bool:
    if text[0] in BAD_MARKS or text.rstrip("\ufe0f")[-1:] in BAD_MARKS or BAD_LABEL.re.match(text):
        return True
    after = text.partition("?")[2].lstrip('"” ')
    if _VERDICT.re.match(after or "?") and not YOU.re.search(after):
        return True
    # "Avoid the queue, would you pay for that?" is a question, and "Never ask: would you pay?" is not.
    opening = AVOID_SENTENCE.re.match(text)
    return bool(
        opening
        and ("?" not in text or re.search("ask|say", opening[0]) or _ABOUT_WORDING.re.match(text, opening.end()))
    )


def _question_after(label: re.Match[str]) -> int:
    """Where a note gives way to a question. In "Goals: What are you aiming for?", the label is only a topic."""
    rest = label.string[label.end() :]
    spans = sentences(rest)[0 if _TOPIC.re.match(label[0]) else 1 :]
    return label.end() + next((start for start, end in spans if asks_you(rest[start:end].strip())), len(rest))


def _trimmed(block: Block, start: int) -> Iterator[Block]:
    """The block from `start` on, without its label and its quotation marks, and with the notes in it given apart."""
    rest = block.text[start:].lstrip()
    if (label := GOOD_LABEL.re.match(rest) or SPOKEN_LABEL.re.match(rest)) and label.end() < len(rest):
        rest = rest[label.end() :]
    start, role = len(block.text) - len(rest), block.role
    text, notes = _without_notes(rest)
    if _QUOTED.fullmatch(text):
        text, start, role = text[1:-1].strip(), start + 1, "quote" if role == "paragraph" else role
    if text.strip("*_ "):
        yield block._from(start, text=text, role=role)
    yield from (attrs.evolve(block, text=note, skip=_NOTE) for note in notes)


def _without_notes(text: str) -> tuple[str, list[str]]:
    notes: list[str] = []

    def take(brackets: re.Match[str]) -> str:
        if not _is_note(brackets):
            return brackets[0]
        notes.append(brackets[0])
        return ""

    text = _BRACKETS.sub(take, _COMMENT_MARK.sub("", text)).strip()
    for gap in _AFTER_SENTENCE.finditer(text):
        rest = text[gap.end() : gap.end() + 300]
        if NOTE_LABEL.re.match(rest) or (
            gap[1].strip() and text[gap.start() - 1] == "?" and not asks(rest) and not YOU.re.search(rest)
        ):
            return text[: gap.start(1)], [*notes, text[gap.end() :]]
    return text, notes


def _is_note(brackets: re.Match[str]) -> bool:
    """A note is labelled, or stands between sentences. A placeholder such as [product] is neither."""
    inner = brackets[0][1:-1].strip("*_ ")
    if NOTE_LABEL.re.match(inner) or INSTRUCTION.re.match(inner) or _STAFF.re.match(inner):
        return True
    between = brackets.string[max(brackets.start() - 3, 0) : brackets.start()].rstrip(' "”')[-1:] in "?.!"
    about_them = re.search(r"\bthey\b", inner) and not opens_question(inner)
    spoken = (inner.endswith("?") and not about_them) or (asks(inner) and YOU.re.search(inner))
    return between and not spoken and (inner.count(" ") > 1 or brackets[0] == brackets.string)
