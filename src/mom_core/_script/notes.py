"""Takes the moderator's notes, labels and bad examples out of each passage of a guide."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from mom_core._model.language import Language
from mom_core._model.text import MappedText, joined
from mom_core._script.passages import EXAMPLE, NOTE, Passage

_EMOJI = r"\u2600-\u27bf\U0001f300-\U0001f6ff"
_EMOJI_SELECTOR = "\ufe0f"
"""An invisible character that follows some symbols, to have them drawn as emoji."""
# A passage with none of these characters has no label, aside or quotation to take out.
_MAY_SET_APART = re.compile(rf"[:\[(\"“–—→{_EMOJI}-]")

_BRACKETS = re.compile(r"\[[^\[\]]+\]|\([^()]+\)")
_QUOTED = re.compile(r"[\"“][^\"“”]*[\"”]")
# Google Docs exports "[a]" or "[b]" where a comment was anchored.
_COMMENT_ANCHOR = re.compile(r"(?<=\S)\[[a-z]{1,2}\]")
_AFTER_SENTENCE = re.compile(r"(?<=[?.])[\"”]?(?P<gap>\s+(?P<dash>[-–—→]+\s+)?)")

_SEARCHED_FOR_NOTE = 300
"""How many characters after each sentence are read to tell whether a note starts there."""
_LONGEST_SENTENCE_END = 3
"""A stop, a quotation mark and a space."""
_FEWEST_WORDS_IN_NOTE = 3


def resolve(passages: list[Passage], language: Language) -> Iterator[Passage]:
    for passage, below in zip_longest(passages, passages[1:]):
        if passage.skip:
            yield passage
        elif below is not None and _is_verdict_on_line_above(below, language):
            yield passage._replace(skip=EXAMPLE)
        elif _is_bare_question(passage.text, language):
            yield passage
        else:
            yield from _parts_of(passage, language)


def _is_verdict_on_line_above(passage: Passage, language: Language) -> bool:
    """Whether it is a line such as "Bad question. It invites a guess."."""
    if passage.text[-1] != "." or passage.role == "item":
        return False
    return bool(language.verdict_line.match(passage.text))


def _is_bare_question(text: str, language: Language) -> bool:
    """Most lines of a guide are, and this spares them the slower tests."""
    if text[-1] != "?" or _MAY_SET_APART.search(text):
        return False
    return not language.avoid_sentence.match(text)


def _parts_of(passage: Passage, language: Language) -> list[Passage]:
    """What is said of a passage, and what is skipped of it."""
    text = passage.text
    if _is_advice_with_quotes(text, language):
        return _parts_of_advice(passage, language)
    if _is_bad_example(text, language):
        end = _end_of_bad_example(text, language)
        return _skip_start(passage, end, EXAMPLE, language, sure=True)
    if label := language.note_label.match(text):
        end = _end_of_note(text, label.end(), language)
        return _skip_start(passage, end, NOTE, language, sure=False)
    if language.instruction.match(text):
        end = _end_of_note(text, 0, language)
        return _skip_start(passage, end, NOTE, language, sure=False)
    if _MAY_SET_APART.search(text):
        return _said_and_notes(passage, 0, language)
    return [passage]


def _skip_start(
    passage: Passage, end: int, why: str, language: Language, *, sure: bool
) -> list[Passage]:
    """Skips the text before `end`, and reads the rest."""
    rest = _said_and_notes(passage, end, language)
    if end == 0:
        return rest
    start = passage.text.slice(0, end).stripped(" ,→")
    return [passage.saying(start, skip=why, sure=sure), *rest]


def _is_advice_with_quotes(text: str, language: Language) -> bool:
    """Whether it only quotes its questions, as in: Instead of "Would you?", ask "Did you?"."""
    if "?" not in text or "?" in _QUOTED.sub("", text):
        return False
    return _warns_against_quote(text, language) or bool(language.instruction.match(text))


def _warns_against_quote(text: str, language: Language) -> bool:
    with_empty_quotes = _QUOTED.sub('""', text)
    return bool(language.warning_before_quote.search(with_empty_quotes))


def _parts_of_advice(passage: Passage, language: Language) -> list[Passage]:
    """A quotation is said if the words before it recommend it. All the rest is skipped."""
    text = passage.text
    warns = _warns_against_quote(text, language)

    def advice(start: int, end: int) -> Passage:
        why = EXAMPLE if warns else NOTE
        return passage.saying(text.slice(start, end).stripped(), skip=why)

    parts = []
    advice_start = 0
    last_quote_end = 0
    for quote in _QUOTED.finditer(text):
        if language.approval.search(text, last_quote_end, quote.start()):
            parts.append(advice(advice_start, quote.start()))
            recommended = passage.saying(text.slice(*quote.span()))
            parts += _said_and_notes(recommended, 0, language)
            advice_start = quote.end()
        last_quote_end = quote.end()
    parts.append(advice(advice_start, len(text)))
    parts = [part for part in parts if part.text]
    return [part._replace(sure=warns) if part.skip else part for part in parts]


def _is_bad_example(text: str, language: Language) -> bool:
    if language.bad_label.match(text):
        return True
    # A cross at the start may instead mark the branch for those who said no.
    if language.bad_mark.match(text) and not language.branch.search(text):
        return True
    if _ends_with_bad_verdict(text, language):
        return True
    if not language.avoid_sentence.match(text):
        return False
    # "Never ask: would you pay?" is an example. "Don't say yes to be nice, but would you?" is not.
    return "?" not in text or bool(language.avoid_then_wording.match(text))


def _ends_with_bad_verdict(text: str, language: Language) -> bool:
    """Whether a cross or a word such as "bad" follows it, other than as one answer to choose."""
    _, _, after_question = text.partition("?")
    after_question = after_question.lstrip('"” ')
    last_character = text.rstrip(_EMOJI_SELECTOR)[-1:]
    if language.bad_mark.match(last_character) and not language.good_mark.search(after_question):
        return True
    if not after_question or not language.verdict.match(after_question):
        return False
    return not (language.says_you.search(after_question) or language.scale.search(after_question))


def _end_of_bad_example(text: str, language: Language) -> int:
    """A better question may follow on the same line: "Bad: Would you? Better: Did you?"."""
    if "?" not in text:
        return len(text)
    better = language.good_label.search(text, text.index("?") + 1)
    return better.start() if better else len(text)


def _end_of_note(text: str, note_start: int, language: Language) -> int:
    """Where a note gives way to a question to the interviewee, or else the end of the text.

    In "Goals: What are you after?", it gives way at once.
    """
    note = text[note_start:]
    for start, end in language.sentences(note):
        if language.asks_you(note[start:end].strip(' "”')):
            return note_start + start
    return len(text)


def _said_and_notes(passage: Passage, start: int, language: Language) -> list[Passage]:
    """The text from `start` on, without its label and quotation marks, and then each note in it."""
    said = _without_label(passage.text.slice(start).stripped(), language)
    said = said.substitute(_COMMENT_ANCHOR, "")
    said, bracketed_notes = _without_bracketed_notes(said, language)
    said, trailing_notes = _without_note_after_sentence(said, language)
    role = passage.role
    if _QUOTED.fullmatch(said):
        said = said.slice(1, len(said) - 1).stripped()
        if role == "paragraph":
            role = "quote"
    parts = []
    if said.strip("*_ "):
        parts.append(passage.saying(said, role=role))
    for note in [*bracketed_notes, *trailing_notes]:
        parts.append(passage.saying(note, skip=NOTE))
    return parts


def _without_label(text: MappedText, language: Language) -> MappedText:
    """Takes off a label such as "Probe:" or "Better:", unless that is all there is."""
    label = language.good_label.match(text) or language.spoken_label.match(text)
    if label and label.end() < len(text):
        return text.slice(label.end())
    return text


def _without_bracketed_notes(
    text: MappedText, language: Language
) -> tuple[MappedText, list[MappedText]]:
    notes = []

    def take_out_if_note(brackets: re.Match[str]) -> str:
        if not _is_note(brackets, language):
            return brackets[0]
        notes.append(text.slice(*brackets.span()))
        return ""

    said = text.substitute(_BRACKETS, take_out_if_note).stripped()
    return said, notes


def _is_note(brackets: re.Match[str], language: Language) -> bool:
    """A note is labelled, or stands between sentences. A placeholder like [product] is neither."""
    inside = brackets[0][1:-1].strip("*_ ")
    labels = (language.note_label, language.instruction, language.staff_aside)
    if any(label.match(inside) for label in labels):
        return True
    if not _stands_between_sentences(brackets) or _is_a_probe(inside, language):
        return False
    is_whole_passage = brackets[0] == brackets.string
    word_count = inside.count(" ") + 1
    return is_whole_passage or word_count >= _FEWEST_WORDS_IN_NOTE


def _stands_between_sentences(brackets: re.Match[str]) -> bool:
    start = max(brackets.start() - _LONGEST_SENTENCE_END, 0)
    before = brackets.string[start : brackets.start()].rstrip(' "”')
    return not before or before.endswith(("?", ".", "!"))


def _is_a_probe(aside: str, language: Language) -> bool:
    """Whether an aside is put to the interviewee, as "Why?" is and "Signs they mind?" is not."""
    is_about_them = language.they.search(aside) and not language.opens_question(aside)
    if aside.endswith("?") and not is_about_them:
        return True
    return language.asks(aside) and bool(language.says_you.search(aside))


def _without_note_after_sentence(
    text: MappedText, language: Language
) -> tuple[MappedText, list[MappedText]]:
    """Takes out the first note that has a label, or that follows a question after a dash."""
    for boundary in _AFTER_SENTENCE.finditer(text):
        note_start = boundary.end()
        following = text[note_start : note_start + _SEARCHED_FOR_NOTE]
        if label := language.note_label.match(following):
            note_end = _end_of_note(text, note_start + label.end(), language)
        elif _is_dash_after_question(boundary) and not _is_to_interviewee(following, language):
            note_end = _end_of_note(text, note_start, language)
        else:
            continue
        before = text.slice(0, boundary.start("gap"))
        said = joined([before, text.slice(note_end)], " ").stripped()
        return said, [text.slice(note_start, note_end).stripped()]
    return text, []


def _is_dash_after_question(boundary: re.Match[str]) -> bool:
    return bool(boundary["dash"]) and boundary.string[boundary.start() - 1] == "?"


def _is_to_interviewee(text: str, language: Language) -> bool:
    return language.asks(text) or bool(language.says_you.search(text))
