"""Makes each edit in a Word file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from xml.dom.minidom import Element

from mom_core._editing.edit import Placed, UnplacedError
from mom_core._editing.markers import Markers, is_only_a_marker
from mom_core._editing.syntax import with_inline_keep
from mom_core._editing.word import elements as xml
from mom_core._editing.word import paragraphs, runs
from mom_core._editing.word.package import WordFile
from mom_core._editing.word.paragraphs import Character, Found
from mom_core._editing.word.tracking import Tracker
from mom_core._model.script import Question

_MORE_THAN_TEXT = ("drawing", "pict", "object", "sectPr", "footnoteReference", "endnoteReference")
_OF_MERGED_OR_NESTED_CELLS = ("vMerge", "tbl")


def with_edits(
    data: bytes,
    edits: Sequence[Placed],
    questions: Sequence[Question],
    staying: Sequence[Question],
    *,
    accept: bool,
) -> bytes:
    file = WordFile(data)
    editor = _Editor(file, staying, Tracker(file.ids, accept=accept))
    # A question must still be there when another is put beside it.
    insertions = [placed for placed in edits if placed.edit.insert]
    # The rest go from last to first, so a question is found after others that are still unchanged.
    numbers = {id(question): number for number, question in enumerate(questions)}
    others = [placed for placed in edits if not placed.edit.insert]
    others.sort(key=lambda placed: -numbers[id(placed.question)])
    for placed in (*insertions, *others):
        above = questions[: numbers[id(placed.question)]]
        place = placed.question.location.label
        editor.make(placed, [other.text for other in above if other.location.label == place])
    return file.saved()


class _Editor:
    def __init__(self, file: WordFile, staying: Sequence[Question], tracker: Tracker) -> None:
        self._file = file
        self._tracker = tracker
        self._paragraphs = paragraphs.numbered(file.root)
        numbers = [paragraphs.number_of(question) for question in staying]
        known = [self._paragraphs[number] for number in numbers if number < len(self._paragraphs)]
        self._questions_in = Counter(known)
        self._markers = Markers(may_repeat=False)
        self._last_added_after: dict[Element, Element] = {}

    def make(self, placed: Placed, earlier: Sequence[str]) -> None:
        """`earlier` are the questions that come before it in its paragraph."""
        for candidates in list(self._places_of(placed.question)):
            found = paragraphs.find(placed.question.text, candidates, earlier)
            whole = found.between(0, len(placed.question.text))
            if placed.edit.insert:
                self._insert(placed, whole)
            elif placed.is_removal:
                self._remove(placed, found, whole)
            elif placed.is_rewording:
                self._reword(placed, found, whole[-1].paragraph)
            elif placed.directive:
                self._keep(placed, whole[-1].paragraph, after=whole[-1])

    def _places_of(self, question: Question) -> Iterator[list[Element]]:
        """Its paragraph with those after it. Word stores a text box again for older programs."""
        onward = self._paragraphs[paragraphs.number_of(question) :]
        if not onward:
            raise UnplacedError("it is in or after an embedded file; save the file again in Word")
        yield onward
        choice = xml.ancestor(onward[0], "Choice")
        fallback = choice and xml.child(xml.parent_of(choice), "Fallback")
        if choice and fallback:
            # Earlier edits changed both alike, so the paragraph has the same place in each.
            twins = paragraphs.numbered(fallback)[paragraphs.numbered(choice).index(onward[0]) :]
            if twins and paragraphs.shown_text(twins[0]) == paragraphs.shown_text(onward[0]):
                self._questions_in[twins[0]] = self._questions_in[onward[0]]
                yield twins

    # Rewording and keeping

    def _reword(self, placed: Placed, found: Found, last_paragraph: Element) -> None:
        span, new = placed.difference()
        old = found.between(*span)
        run = runs.new_run(new, runs.main_run(old))
        old_runs = runs.isolated(old)
        # The new words go in the paragraph that has the question's number or bullet.
        in_first = [run for run in old_runs if xml.ancestor(run, "p") is old[0].paragraph]
        inserted = self._tracker.insert_after(run, in_first[-1])
        for old_run in old_runs:
            self._tracker.delete_run(old_run)
        self._comment(placed, inserted)
        if placed.directive:
            self._keep(placed, last_paragraph, after=None)

    def _keep(self, placed: Placed, paragraph: Element, after: Character | None) -> None:
        """It ends the line that has `after`, or else the paragraph."""
        characters = paragraphs.characters_of(paragraph)
        if after:
            rest = characters[characters.index(after) :]
            breaks = [index for index, character in enumerate(rest) if character.letter == "\n"]
            characters = rest[: breaks[0]] if breaks else rest
        if not characters:
            raise UnplacedError("there is no place for its keep")
        run = runs.new_run(f" [mom: {placed.directive}]", runs.main_run(characters))
        self._tracker.insert_after(run, runs.isolated(characters[-1:])[0])

    def _comment(self, placed: Placed, on: Element) -> None:
        """Word allows no comment in a text box."""
        if placed.edit.why and not self._tracker.accept and not xml.ancestor(on, "txbxContent"):
            self._file.comment(placed.edit.why, on)

    # Removing

    def _remove(self, placed: Placed, found: Found, whole: list[Character]) -> None:
        its_paragraphs = list(dict.fromkeys(character.paragraph for character in whole))
        asked = set(whole)
        rest = "".join(other.letter for other in found.characters if other not in asked)
        is_all_there_is = is_only_a_marker(f"{rest} ") and not any(
            self._questions_in[paragraph] or _has_more_than_text(paragraph)
            for paragraph in its_paragraphs
        )
        row = self._row_for(its_paragraphs[0]) if is_all_there_is else None
        if row and not any(self._questions_in[inside] for inside in xml.descendants(row, "p")):
            for paragraph in list(xml.descendants(row, "p")):
                self._delete_whole(paragraph)
            self._tracker.mark_row(row, "del")
        elif is_all_there_is:
            for paragraph in its_paragraphs:
                self._delete_whole(paragraph, with_mark=_is_followed_by_paragraph(paragraph))
        else:
            for run in runs.isolated(whole):
                self._tracker.delete_run(run)
        deletions = xml.children(its_paragraphs[0], "del")
        if deletions:
            self._comment(placed, deletions[-1])

    def _delete_whole(self, paragraph: Element, *, with_mark: bool = True) -> None:
        for run in list(paragraphs.runs_of(paragraph)):
            # Somebody's comment would go with its anchor.
            if not xml.child(run, "commentReference"):
                self._tracker.delete_run(run)
        has_anchors = xml.children(paragraph, "r", "bookmarkStart", "bookmarkEnd", "del")
        if with_mark and not (self._tracker.accept and has_anchors):
            self._tracker.mark_paragraph(paragraph, "del")

    def _row_for(self, paragraph: Element) -> Element | None:
        """The row of a table of questions, in which this paragraph has a cell to itself."""
        cell = xml.parent_of(paragraph)
        if cell.localName != "tc" or len(xml.children(cell, "p")) > 1:
            return None
        row = xml.parent_of(cell)
        is_plain = not any(xml.descendants(row, *_OF_MERGED_OR_NESTED_CELLS, *_MORE_THAN_TEXT))
        has_other_rows = len(xml.children(xml.parent_of(row), "tr")) > 1
        return row if row.localName == "tr" and is_plain and has_other_rows else None

    # Inserting

    def _insert(self, placed: Placed, neighbour: list[Character]) -> None:
        is_after = placed.edit.insert == "after"
        model = neighbour[0].paragraph
        later = (
            self._paragraphs[self._paragraphs.index(model) + 1 :]
            if model in self._paragraphs
            else []
        )
        taken = "".join(f"\n{paragraphs.shown_text(paragraph)}" for paragraph in later[:50])
        marker = self._markers.beside(paragraphs.shown_text(model), taken, is_after=is_after)
        run = runs.new_run(marker + with_inline_keep(placed), runs.main_run(neighbour))
        paragraph = _empty_like(model, "pPr")
        content = paragraph.appendChild(self._tracker.inserted(run))
        row = self._row_for(model)
        if row:
            self._put_beside(self._row_with(paragraph, row, model), row, is_after=is_after)
        else:
            anchor = neighbour[-1].paragraph if is_after else model
            self._put_beside(paragraph, anchor, is_after=is_after)
            self._mark_the_new_break(paragraph)
        self._comment(placed, content)

    def _put_beside(self, element: Element, anchor: Element, *, is_after: bool) -> None:
        if is_after:
            xml.put_after(element, self._last_added_after.get(anchor, anchor))
            self._last_added_after[anchor] = element
        else:
            xml.put_before(element, anchor)

    def _mark_the_new_break(self, paragraph: Element) -> None:
        """Word cannot delete a cell's last paragraph mark, so there the one before is tracked."""
        if not _is_followed_by_paragraph(paragraph):
            siblings = xml.children(xml.parent_of(paragraph), "p")
            paragraph = siblings[siblings.index(paragraph) - 1]
        self._tracker.mark_paragraph(paragraph, "ins")

    def _row_with(self, paragraph: Element, model: Element, in_place_of: Element) -> Element:
        row = _empty_like(model, "trPr")
        for cell in xml.children(model, "tc"):
            its_own = xml.parent_of(in_place_of) is cell
            content = paragraph if its_own else _empty_like(xml.children(cell, "p")[0], "pPr")
            row.appendChild(_empty_like(cell, "tcPr")).appendChild(content)
            self._tracker.mark_paragraph(content, "ins")
        self._tracker.mark_row(row, "ins")
        return row


def _empty_like(model: Element, properties: str) -> Element:
    element = xml.new(model, model.localName or "")
    for found in xml.children(model, properties):
        element.appendChild(runs.without_history(found))
    return element


def _has_more_than_text(paragraph: Element) -> bool:
    return any(xml.descendants(paragraph, *_MORE_THAN_TEXT))


def _is_followed_by_paragraph(paragraph: Element) -> bool:
    blocks = xml.children(xml.parent_of(paragraph), "p", "tbl", "sdt")
    following = blocks[blocks.index(paragraph) + 1 :]
    return bool(following) and following[0].localName == "p"
