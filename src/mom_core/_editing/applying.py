"""Places edits, makes them, and reads the result to be sure that they came out right."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NamedTuple, Protocol

from mom_core._base.errors import MomError
from mom_core._editing.edit import Edit, Edited, Placed, UnplacedError
from mom_core._editing.syntax import Syntax
from mom_core._editing.text_file import TextFile
from mom_core._model.document import Reading
from mom_core._model.script import Question
from mom_core._readers.markup.html_charset import declared_encoding

# The module and the class that know each text format, by the name of its reader.
_SYNTAXES = {
    "text": ("prose", "PlainText"),
    "lines": ("prose", "PlainText"),
    "markdown": ("prose", "Markdown"),
    "html": ("html", "Html"),
    "csv": ("delimited", "Delimited"),
    "json": ("json", "Json"),
    "yaml": ("yaml", "Yaml"),
    "python": ("python", "Python"),
}
EDITABLE = (*_SYNTAXES, "docx")
_WORD = re.compile(r"[^\W_]+")


class _Make(Protocol):
    def __call__(self, edits: Sequence[Placed], /) -> bytes:
        """The file with these edits. It raises `UnplacedError` if one cannot be made."""


def edited(
    data: bytes,
    reader: str,
    edits: Sequence[Edit],
    read: Callable[[bytes], Reading],
    *,
    accept: bool,
) -> Edited:
    """`reader` names the file's format, and `read` reads a file of that format."""
    original = read(data)
    questions = original.document.script.questions
    placed, unplaced = _placed(edits, questions)

    def make(chosen: Sequence[Placed]) -> bytes:
        removed = {id(change.question) for change in chosen if change.is_removal}
        staying = [question for question in questions if id(question) not in removed]
        if reader == "docx":
            from mom_core._editing.word.editor import with_edits

            result = with_edits(data, chosen, questions, staying, accept=accept)
        else:
            result = _text_with_edits(data, reader, chosen, staying)
        try:
            _require_as_meant(read(result), original, chosen)
        except MomError as error:
            raise UnplacedError(f"the file could not be read after it ({error})") from None
        return result

    attempt = _tried_by_halves(_Attempt(data, (), tuple(unplaced)), placed, make)
    return Edited(attempt.data, attempt.unplaced)


def _placed(
    edits: Sequence[Edit], questions: Sequence[Question]
) -> tuple[list[Placed], list[tuple[Edit, str]]]:
    at_place: dict[tuple[object, ...], list[Question]] = {}
    for question in questions:
        place = question.location
        at_place.setdefault((place.label, place.column, question.text), []).append(question)
    placed = []
    unplaced = []
    changed = set()
    for edit in edits:
        key = (edit.place.label, edit.place.column, edit.old)
        found = at_place.get(key, [])
        if not found:
            unplaced.append((edit, "that place does not have those words"))
        elif len(found) > 1:
            unplaced.append((edit, "that place has those words twice"))
        elif not edit.insert and key in changed:
            unplaced.append((edit, "an earlier edit changes that question"))
        elif edit.insert and not edit.new:
            unplaced.append((edit, "the new question has no words"))
        else:
            placed.append(Placed(edit, found[0]))
            if not edit.insert:
                changed.add(key)
    return placed, unplaced


class _Attempt(NamedTuple):
    data: bytes
    made: tuple[Placed, ...]
    unplaced: tuple[tuple[Edit, str], ...]


def _tried_by_halves(so_far: _Attempt, untried: Sequence[Placed], make: _Make) -> _Attempt:
    """Edits that fail together are tried again in two halves, to find those that are at fault."""
    if not untried:
        return so_far
    together = (*so_far.made, *untried)
    try:
        return so_far._replace(data=make(together), made=together)
    except UnplacedError as error:
        if len(untried) == 1:
            return so_far._replace(unplaced=(*so_far.unplaced, (untried[0].edit, str(error))))
    half = len(untried) // 2
    after_first_half = _tried_by_halves(so_far, untried[:half], make)
    return _tried_by_halves(after_first_half, untried[half:], make)


def _text_with_edits(
    data: bytes, reader: str, edits: Sequence[Placed], staying: Sequence[Question]
) -> bytes:
    file = TextFile(data, declared_encoding(data) if reader == "html" else None)
    module, name = _SYNTAXES[reader]
    syntax_class: type[Syntax] = getattr(import_module(f"mom_core._editing.{module}"), name)
    syntax = syntax_class(file.text, staying)
    # An insertion must know what has been removed, and comes after its neighbour's keep.
    in_order = sorted(edits, key=lambda placed: bool(placed.edit.insert))
    splices = [splice for placed in in_order for splice in syntax.splices(placed)]
    file.require_writable(splices)
    return file.spliced(splices)


def _require_as_meant(copy: Reading, original: Reading, edits: Sequence[Placed]) -> None:
    """Each new question and keep must read back, and no word of another question may be lost."""
    script = copy.document.script
    if len(script.problems) > len(original.document.script.problems):
        raise UnplacedError(script.problems[-1])
    shown = [block.text for block in copy.document.blocks if not block.skip]
    passages = [question.text for question in script.questions]
    passages += [skipped.text for skipped in script.skipped]
    by_line = "".join(f"{_squeezed(text)}\n" for text in (*shown, *passages))
    everything = _squeezed(by_line)
    changed = {id(placed.question) for placed in edits if not placed.edit.insert}
    questions = original.document.script.questions
    expected = [question.text for question in questions if id(question) not in changed]
    reasons = {keep.reason for keep in copy.directives}
    for edit, _ in edits:
        expected.append(edit.new)
        # A question that is added has a line to itself, so nothing may follow it there.
        new = _squeezed(edit.new)
        reads_back = f"{new}\n" in by_line if edit.insert else new in everything
        if not reads_back:
            raise UnplacedError("the new words would not read back as they were typed")
        if edit.keep and edit.new and edit.keep not in reasons:
            raise UnplacedError(
                "the keep would not read back; reword its reason, or use `mom keep`"
            )
    if _words_in(expected) - _words_in([*shown, *passages]):
        raise UnplacedError("it would take another question with it")


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _words_in(texts: Sequence[str]) -> Counter[str]:
    return Counter(_WORD.findall(" ".join(texts)))
