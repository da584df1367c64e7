"""Takes the moderator's notes, labels and bad examples out of one block."""

import re
from collections.abc import Iterator

from mom_core._model.language import Language
from mom_core._model.text import MappedText
from mom_core._script.passages import EXAMPLE, Passage

_NOTE = "a note to the moderator"
_MARKED = re.compile(r"[:\[(\"“–—→\u2600-\u27bf\U0001f300-\U0001f6ff-]")
_BRACKETS = re.compile(r"\[[^\[\]]+\]|\([^()]+\)")
_COMMENT_MARK = re.compile(r"(?<=\S)\[[a-z]{1,2}\]")  # Where Google Docs anchors a comment.
_AFTER_SENTENCE = re.compile(r"(?<=[?.])[\"”]?(\s+(?:[-–—→]+\s+)?)")
_QUOTED = re.compile(r"[\"“][^\"“”]*[\"”]")


def resolve(blocks: list[Passage], words: Language) -> Iterator[Passage]:
    for block, below in zip(blocks, [*blocks[1:], None], strict=False):
        text = block.text
        if below and below.text[-1] == "." and not block.skip and words.verdict.match(below.text) and words.asks(text):
            yield block._replace(skip=EXAMPLE)
        elif block.skip or (text[-1] == "?" and not (_MARKED.search(text) or words.avoid_sentence.match(text))):
            yield block
        elif "?" in text and (quotes := _judged_quotes(block, words)):
            yield from quotes
        elif _is_example(text, words):
            better = words.good_label.search(text, text.find("?") + 1 or len(text))
            yield from _split(block, better.start() if better else len(text), EXAMPLE, words)
        elif label := words.note_label.match(text):
            yield from _split(block, _question_after(label, words), _NOTE, words)
        elif words.instruction.match(text):
            yield block._replace(skip=_NOTE)
        else:
            yield from _trimmed(block, 0, words) if _MARKED.search(text) else [block]


def _split(block: Passage, at: int, why: str, words: Language) -> Iterator[Passage]:
    """What comes before `at` is skipped, and the rest is read."""
    yield block.saying(block.text.slice(0, at).stripped(" ,→"), skip=why)
    yield from _trimmed(block, at, words)


def _judged_quotes(block: Passage, words: Language) -> list[Passage]:
    """Advice that quotes questions: 'Instead of "…?", ask "…?"'. The words before each quote say which kind it is."""
    quotes, outside = list(_QUOTED.finditer(block.text)), _QUOTED.sub("", block.text)
    warns = words.disapproval.search(outside) and (
        words.avoid_sentence.search(outside) or words.question_word.search(outside)
    )
    if "?" in outside or not (warns or words.instruction.match(block.text)):
        return []
    found = [block._replace(skip=EXAMPLE if warns else _NOTE)]
    for before, quote in zip([0, *(each.end() for each in quotes)], quotes, strict=False):
        if words.approval.search(block.text, before, quote.start()):
            found += _trimmed(block.saying(block.text.slice(0, quote.end())), quote.start(), words)
    return found


def _is_example(text: str, words: Language) -> bool:
    if words.bad_mark.match(text) or words.bad_mark.match(text.rstrip("\ufe0f")[-1:]) or words.bad_label.match(text):
        return True
    after = text.partition("?")[2].lstrip('"” ')
    if words.verdict.match(after or "?") and not words.says_you.search(after):
        return True
    # "Avoid the queue, would you pay for that?" is a question, and "Never ask: would you pay?" is not.
    opening = words.avoid_sentence.match(text)
    return bool(
        opening
        and ("?" not in text or words.speaking.search(opening[0]) or words.about_wording.match(text, opening.end()))
    )


def _question_after(label: re.Match[str], words: Language) -> int:
    """Where a note gives way to a question. In "Goals: What are you aiming for?", the label is only a topic."""
    rest = label.string[label.end() :]
    spans = words.sentences(rest)[0 if words.topic_label.match(label[0]) else 1 :]
    return label.end() + next((start for start, end in spans if words.asks_you(rest[start:end].strip())), len(rest))


def _trimmed(block: Passage, start: int, words: Language) -> Iterator[Passage]:
    """The block from `start` on, without its label and its quotation marks, and with the notes in it given apart."""
    rest, role = block.text.slice(start).stripped(), block.role
    if (label := words.good_label.match(rest) or words.spoken_label.match(rest)) and label.end() < len(rest):
        rest = rest.slice(label.end())
    text, notes = _without_notes(rest, words)
    if _QUOTED.fullmatch(text):
        text, role = text.slice(1, len(text) - 1).stripped(), "quote" if role == "paragraph" else role
    if text.strip("*_ "):
        yield block.saying(text, role=role)
    yield from (block.saying(note, skip=_NOTE) for note in notes)


def _without_notes(whole: MappedText, words: Language) -> tuple[MappedText, list[MappedText]]:
    whole, notes = whole.substitute(_COMMENT_MARK, ""), []

    def take(brackets: re.Match[str]) -> str:
        if not _is_note(brackets, words):
            return brackets[0]
        notes.append(whole.slice(*brackets.span()))
        return ""

    text = whole.substitute(_BRACKETS, take).stripped()
    for gap in _AFTER_SENTENCE.finditer(text):
        rest = text[gap.end() : gap.end() + 300]
        if words.note_label.match(rest) or (
            gap[1].strip() and text[gap.start() - 1] == "?" and not words.asks(rest) and not words.says_you.search(rest)
        ):
            return text.slice(0, gap.start(1)), [*notes, text.slice(gap.end())]
    return text, notes


def _is_note(brackets: re.Match[str], words: Language) -> bool:
    """A note is labelled, or stands between sentences. A placeholder such as [product] is neither."""
    inner = brackets[0][1:-1].strip("*_ ")
    if words.note_label.match(inner) or words.instruction.match(inner) or words.staff_aside.match(inner):
        return True
    between = brackets.string[max(brackets.start() - 3, 0) : brackets.start()].rstrip(' "”')[-1:] in "?.!"
    about_them = words.they.search(inner) and not words.opens_question(inner)
    spoken = (inner.endswith("?") and not about_them) or (words.asks(inner) and words.says_you.search(inner))
    return between and not spoken and (inner.count(" ") > 1 or brackets[0] == brackets.string)
