"""Reads the labelled calls as mom does, and lays their labels over mom's own sentences."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from corpus import Row, labelled_calls, table, text_of

from mom_core import Call, Location, Options, Run, Sentence
from mom_listen.inputs import Spoken, spoken_in
from mom_listen.outputs import KINDS

_WORD = re.compile(r"[^\W_]+")
_PLAIN = {"label": "none", "problem": "no"}


class Truth(NamedTuple):
    kinds: frozenset[str]
    """Any of these is fair."""
    problem: bool | None
    """None if either is fair, as with `pitch`."""
    pitch: bool | None


class Example(NamedTuple):
    id: str
    """Its first letter is its team."""
    genre: str
    is_guessed: bool
    """Its speakers' labels were taken off, so mom had to guess who speaks."""
    spoken: list[Spoken]
    truths: list[Truth]


def real_examples() -> Iterator[Example]:
    run = Run(Options(listener="phrases", isolated=True))
    with tempfile.TemporaryDirectory() as scratch:
        for source, rows in labelled_calls():
            for suffix, text, is_guessed in _versions(source, rows):
                path = Path(scratch, source["id"] + suffix)
                path.write_text(text, encoding="utf-8", newline="")
                for review in run.summary([str(path)]).reviews:
                    if is_guessed and review.is_notes:
                        continue
                    call = Call(review.sentences, review.is_notes)
                    spoken = spoken_in(call)
                    truths = _truths(call.sentences, rows)
                    yield Example(source["id"], source["kind"], is_guessed, spoken, truths)


def made_examples() -> Iterator[Example]:
    """Model-written exchanges. They have nearly the only commitments, and are never measured on."""
    for row in table(Path(__file__).with_name("made.tsv")):
        sentences = (
            Sentence("", row["question"], None, "interviewer", Location(""), 0, (0, 0)),
            Sentence("", row["answer"], None, "interviewee", Location(""), 1, (0, 0)),
        )
        spoken = spoken_in(Call(sentences))
        kinds = frozenset(row["label"].split("|")) & set(KINDS) or frozenset(["none"])
        truths = [Truth(frozenset(["none"]), False, None), Truth(kinds, None, False)]
        yield Example("made", "made", False, spoken, truths)


def _versions(source: Row, rows: Sequence[Row]) -> Iterator[tuple[str, str, bool]]:
    """The file as far as it is labelled. A transcript also comes twice with no speakers."""
    text = text_of(source)
    last_line_end = text.find("\n", int(rows[-1]["end"]))
    yield source["suffix"], text if last_line_end < 0 else text[:last_line_end], False
    if source["kind"] == "transcript":
        turns = [
            " ".join(row["text"] for row in turn)
            for _, turn in groupby(rows, lambda row: row["role"])
        ]
        yield "-lines.txt", "\n\n".join(turns), True
        yield "-run-on.txt", " ".join(turns), True


def _truths(sentences: Sequence[Sentence], rows: Sequence[Row]) -> list[Truth]:
    """mom parts sentences in its own way, so the two are lined up word by word."""
    heard, sentence_of_word = _words([sentence.text for sentence in sentences])
    labelled, row_of_word = _words([row["text"] for row in rows])
    shared: list[Counter[int]] = [Counter() for _ in sentences]
    for block in SequenceMatcher(None, heard, labelled, autojunk=False).get_matching_blocks():
        for step in range(block.size):
            shared[sentence_of_word[block.a + step]][row_of_word[block.b + step]] += 1
    lengths = Counter(row_of_word)
    truths = []
    for words_by_row in shared:
        numbers = [number for number, _ in words_by_row.most_common()]
        whole = [rows[number] for number in numbers if 2 * words_by_row[number] > lengths[number]]
        part = rows[numbers[0]] if numbers else _PLAIN
        truths.append(_truth(whole or [part], is_fragment=not whole))
    return truths


def _words(texts: Sequence[str]) -> tuple[list[str], list[int]]:
    """Every word, and the number of the text that each is in."""
    words: list[str] = []
    numbers: list[int] = []
    for number, text in enumerate(texts):
        its_words = _WORD.findall(text.lower())
        words += its_words
        numbers += [number] * len(its_words)
    return words, numbers


def _truth(rows: Sequence[Row], *, is_fragment: bool) -> Truth:
    """A fragment of a labelled sentence may not be the part that earned the label."""
    choices = [set(row["label"].split("|")) for row in rows]
    labels = set().union(*choices)
    if is_fragment:
        labels.add("none")
    elif any("none" not in choice for choice in choices):
        labels.discard("none")
    problems = {row["problem"] for row in rows}
    is_sure_problem = "yes" in problems and not is_fragment
    return Truth(
        kinds=frozenset(labels & set(KINDS) or ["none"]),
        problem=_three_way(is_sure_problem, problems == {"no"}),
        pitch=_three_way(labels == {"pitch"}, "pitch" not in labels),
    )


def _three_way(is_surely_true: bool, is_surely_false: bool) -> bool | None:
    if is_surely_true:
        return True
    return False if is_surely_false else None
