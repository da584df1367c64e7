"""Takes the moderator's notes, labels and bad examples out of one passage."""

import re
from collections.abc import Iterator

from mom_core._model.language import Language
from mom_core._model.text import MappedText, joined
from mom_core._script.passages import EXAMPLE, Passage

_NOTE = "a note to the moderator"
_MARKED = re.compile(r"[:\[(\"“–—→\u2600-\u27bf\U0001f300-\U0001f6ff-]")
_BRACKETS = re.compile(r"\[[^\[\]]+\]|\([^()]+\)")
_COMMENT_MARK = re.compile(r"(?<=\S)\[[a-z]{1,2}\]")  # Where Google Docs anchors a comment.
_AFTER_SENTENCE = re.compile(r"(?<=[?.])[\"”]?(\s+(?:[-–—→]+\s+)?)")
_QUOTED = re.compile(r"[\"“][^\"“”]*[\"”]")


def resolve(passages: list[Passage], words: Language) -> Iterator[Passage]:
    for passage, below in zip(passages, [*passages[1:], None], strict=False):
        text = passage.text
        if passage.skip:
            yield passage
        elif (
            below
            and below.role != "item"
            and below.text[-1] == "."
            and words.verdict_line.match(below.text)
        ):
            yield passage._replace(skip=EXAMPLE)
        elif text[-1] == "?" and not (_MARKED.search(text) or words.avoid_sentence.match(text)):
            yield passage
        elif "?" in text and (quotes := _judged_quotes(passage, words)):
            yield from quotes
        elif _is_example(text, words):
            better = words.good_label.search(text, text.find("?") + 1 or len(text))
            yield from _split(
                passage._replace(sure=True), better.start() if better else len(text), EXAMPLE, words
            )
        elif label := words.note_label.match(text):
            yield from _split(passage, _question_after(text, label.end(), words), _NOTE, words)
        elif words.instruction.match(text):
            yield from _split(passage, _question_after(text, 0, words), _NOTE, words)
        else:
            yield from _trimmed(passage, 0, words) if _MARKED.search(text) else [passage]


def _split(passage: Passage, at: int, why: str, words: Language) -> Iterator[Passage]:
    """What comes before `at` is skipped, and the rest is read."""
    if at:
        yield passage.saying(passage.text.slice(0, at).stripped(" ,→"), skip=why)
    yield from _trimmed(passage._replace(sure=False), at, words)


def _judged_quotes(passage: Passage, words: Language) -> list[Passage]:
    """Advice that quotes questions: 'Instead of "…?", ask "…?"'. The words before each quote say which kind it is."""
    text = passage.text
    quotes, outside = list(_QUOTED.finditer(text)), _QUOTED.sub('""', text)
    warns = bool(words.warning_before_quote.search(outside))
    if "?" in outside or not (warns or words.instruction.match(text)):
        return []
    found, done = [], 0
    for before, quote in zip([0, *(each.end() for each in quotes)], quotes, strict=False):
        if words.approval.search(text, before, quote.start()):
            found.append(
                passage.saying(
                    text.slice(done, quote.start()).stripped(), skip=EXAMPLE if warns else _NOTE
                )
            )
            found += _trimmed(passage.saying(text.slice(*quote.span())), 0, words)
            done = quote.end()
    found.append(passage.saying(text.slice(done).stripped(), skip=EXAMPLE if warns else _NOTE))
    return [each._replace(sure=warns) if each.skip else each for each in found if each.text]


def _is_example(text: str, words: Language) -> bool:
    after = text.partition("?")[2].lstrip('"” ')
    is_crossed = words.bad_mark.match(text.rstrip("\ufe0f")[-1:]) and not words.good_mark.search(
        after
    )
    if (
        is_crossed
        or words.bad_label.match(text)
        or (words.bad_mark.match(text) and not words.branch.search(text))
    ):
        return True
    if words.verdict.match(after or "?") and not (
        words.says_you.search(after) or words.scale.search(after)
    ):
        return True
    # "Don't say yes to be nice, but would you pay?" is a question, and "Never ask: would you pay?" is not.
    return bool(
        words.avoid_sentence.match(text)
        and ("?" not in text or words.avoid_then_wording.match(text))
    )


def _question_after(text: str, start: int, words: Language) -> int:
    """Where a note gives way to a question to the interviewee. In "Goals: What are you after?", it does at once."""
    rest = text[start:]
    asking = (at for at, end in words.sentences(rest) if words.asks_you(rest[at:end].strip(' "”')))
    return start + next(asking, len(rest))


def _trimmed(passage: Passage, start: int, words: Language) -> Iterator[Passage]:
    """The passage from `start` on, without its label and its quotation marks, and with the notes in it given apart."""
    rest, role = passage.text.slice(start).stripped(), passage.role
    if (
        label := words.good_label.match(rest) or words.spoken_label.match(rest)
    ) and label.end() < len(rest):
        rest = rest.slice(label.end())
    text, notes = _without_notes(rest, words)
    if _QUOTED.fullmatch(text):
        text, role = (
            text.slice(1, len(text) - 1).stripped(),
            "quote" if role == "paragraph" else role,
        )
    if text.strip("*_ "):
        yield passage.saying(text, role=role)
    yield from (passage.saying(note, skip=_NOTE) for note in notes)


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
        label = words.note_label.match(rest)
        dashed = gap[1].strip() and text[gap.start() - 1] == "?"
        if label or (dashed and not words.asks(rest) and not words.says_you.search(rest)):
            resumes = _question_after(text, gap.end() + (label.end() if label else 0), words)
            said = joined([text.slice(0, gap.start(1)), text.slice(resumes)], " ").stripped()
            return said, [*notes, text.slice(gap.end(), resumes).stripped()]
    return text, notes


def _is_note(brackets: re.Match[str], words: Language) -> bool:
    """A note is labelled, or stands between sentences. A placeholder such as [product] is neither."""
    inner = brackets[0][1:-1].strip("*_ ")
    if (
        words.note_label.match(inner)
        or words.instruction.match(inner)
        or words.staff_aside.match(inner)
    ):
        return True
    between = (
        brackets.string[max(brackets.start() - 3, 0) : brackets.start()].rstrip(' "”')[-1:] in "?.!"
    )
    about_them = words.they.search(inner) and not words.opens_question(inner)
    spoken = (inner.endswith("?") and not about_them) or (
        words.asks(inner) and words.says_you.search(inner)
    )
    return between and not spoken and (inner.count(" ") > 1 or brackets[0] == brackets.string)
