"""Each way to change what a study has decided. All are functions from marks to marks."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

import attrs

from mom_core._base.errors import unknown
from mom_core._review.ids import words_of
from mom_core._review.model import YOU
from mom_core._study.marks import CallMark, Mark, Marks, distinct, without
from mom_core._study.placing import CallFile, Placing, Spot

Topic = Literal["theme", "assumption"]


def rehomed(marks: Marks, placing: Placing) -> Marks:
    """With the name that each file has now."""
    sentences = list(marks.marks)
    for index, (file, _) in placing.sentences.items():
        sentences[index] = attrs.evolve(sentences[index], file=file.file)
    calls = list(marks.calls)
    for index, (file, number) in placing.calls.items():
        calls[index] = attrs.evolve(calls[index], file=file.file, part=file.interviews[number].part)
    return attrs.evolve(marks, marks=tuple(sentences), calls=tuple(calls))


def with_sentences_changed(
    marks: Marks,
    placing: Placing,
    changes: Sequence[tuple[CallFile, Spot, Callable[[Mark], Mark]]],
    by: str,
) -> Marks:
    """Each change is given the mark that `by` has on that sentence, or an empty one."""
    entries: list[Mark | None] = list(marks.marks)
    indexes: dict[tuple[CallFile, Spot], list[int]] = {}
    for index, place in placing.sentences.items():
        if marks.marks[index].by == by:
            indexes.setdefault(place, []).append(index)
    updated: dict[tuple[CallFile, Spot], Mark] = {}
    for file, spot, change in changes:
        mark = Mark(file=file.file, quote="", by=by)
        # A merge in git may have left two marks on one sentence.
        for index in indexes.get((file, spot), ()):
            mark = combined(marks.marks[index], mark)
            entries[index] = None
        updated[file, spot] = file.anchored(change(updated.get((file, spot), mark)), spot)
    added = []
    for (file, spot), mark in updated.items():
        if mark.is_empty:
            continue
        if (file, spot) in indexes:
            entries[indexes[file, spot][0]] = mark
        else:
            added.append((file, spot, mark))
    result = attrs.evolve(marks, marks=_in_place(entries, placing, added))
    return _with_an_entry_for(result, placing, [(file, spot.interview) for file, spot, _ in added])


def _in_place(
    entries: list[Mark | None], placing: Placing, added: list[tuple[CallFile, Spot, Mark]]
) -> tuple[Mark, ...]:
    """New marks go in the order of the calls. At the end, any two people's would conflict."""
    waiting = sorted(added, key=lambda new: (new[0].file, new[1]), reverse=True)
    marks = []
    for index, mark in enumerate(entries):
        if mark is None:
            continue
        _, its_spot = placing.sentences.get(index, (None, Spot(0, 0)))
        while waiting and (waiting[-1][0].file, waiting[-1][1]) < (mark.file, its_spot):
            marks.append(waiting.pop()[2])
        marks.append(mark)
    return (*marks, *(mark for _, _, mark in reversed(waiting)))


def _with_an_entry_for(
    marks: Marks, placing: Placing, calls: Sequence[tuple[CallFile, int]]
) -> Marks:
    """A call's entry lets its marks follow a renamed file, even if they are all on a bare "No"."""
    entries = list(marks.calls)
    known = set(placing.calls.values())
    for file, number in dict.fromkeys(calls):
        if (file, number) not in known:
            _insert_call(entries, file.anchored_call(CallMark(file=file.file), number))
    return attrs.evolve(marks, calls=tuple(entries))


def _insert_call(entries: list[CallMark], call: CallMark) -> None:
    later = (index for index, entry in enumerate(entries) if entry.file > call.file)
    entries.insert(next(later, len(entries)), call)


def combined(new: Mark, old: Mark) -> Mark:
    """What `new` says is added to `old`, and replaces what it contradicts."""
    # Rejecting a signal rejects its problem too.
    old_problem = None if new.kind in ("none", "problem") else old.problem
    old_kind = None if old.kind == "problem" and new.problem is False else old.kind
    return attrs.evolve(
        old,
        kind=new.kind or old_kind,
        problem=old_problem if new.problem is None else new.problem,
        speaker=new.speaker or old.speaker,
        themes=distinct(*without(old.themes, *new.rejects), *new.themes),
        supports=distinct(*without(old.supports, *new.contradicts, *new.rejects), *new.supports),
        contradicts=distinct(
            *without(old.contradicts, *new.supports, *new.rejects), *new.contradicts
        ),
        rejects=distinct(*without(old.rejects, *new.names), *new.rejects),
    )


def taken_back(unwanted: Mark, old: Mark) -> Mark:
    """Without what `unwanted` names, or without anything if it names nothing."""
    if unwanted.is_empty:
        return Mark(file=old.file, quote=old.quote, by=old.by)
    return attrs.evolve(
        old,
        kind=None if unwanted.kind else old.kind,
        problem=old.problem if unwanted.problem is None else None,
        speaker=None if unwanted.speaker else old.speaker,
        themes=without(old.themes, *unwanted.themes),
        supports=without(old.supports, *unwanted.supports),
        contradicts=without(old.contradicts, *unwanted.contradicts),
        rejects=without(old.rejects, *unwanted.rejects),
    )


def with_call_changed(
    marks: Marks, placing: Placing, file: CallFile, number: int, fields: dict[str, Any]
) -> Marks:
    entries = list(marks.calls)
    indexes = [index for index, place in placing.calls.items() if place == (file, number)]
    for index in indexes:
        entries[index] = file.anchored_call(attrs.evolve(entries[index], **fields), number)
    if not indexes:
        call = attrs.evolve(CallMark(file=file.file), **fields)
        _insert_call(entries, file.anchored_call(call, number))
    return attrs.evolve(marks, calls=tuple(entries))


def with_copies_known(marks: Marks, files: Sequence[CallFile]) -> Marks:
    """Gives an entry to each file that has the quote of a call that is left out.

    Once the copy that was left out is deleted, the other would be taken for it under a new name.
    """
    entries = list(marks.calls)
    known = {call.file for call in entries}
    quotes = [call.quote for call in entries if call.left_out and call.quote]
    for file in files:
        if file.file not in known and any(map(file.holds, quotes)):
            _insert_call(entries, file.anchored_call(CallMark(file=file.file), 0))
    return attrs.evolve(marks, calls=tuple(entries))


def with_every_name(marks: Marks) -> Marks:
    """Lists the themes and assumptions that a person's marks name.

    One that is only suggested is not listed, so it goes when its suggestions do.
    """
    decided = marks.decided()
    return attrs.evolve(marks, themes=decided.every_theme(), assumptions=decided.every_assumption())


def with_names(marks: Marks, topic: Topic, names: Sequence[str]) -> Marks:
    if topic == "theme":
        return attrs.evolve(marks, themes=distinct(*marks.themes, *names))
    return attrs.evolve(marks, assumptions=distinct(*marks.assumptions, *names))


def renamed(marks: Marks, topic: Topic, old: str, new: str | None) -> Marks:
    """A name that exists already merges the two. None removes it, with its ties."""
    known = marks.every_theme() if topic == "theme" else marks.every_assumption()
    if without(known, old) == known:
        raise unknown(topic, old, known)

    def replaced(names: tuple[str, ...]) -> tuple[str, ...]:
        swapped = [new if words_of(name) == words_of(old) else name for name in names]
        return distinct(*(name for name in swapped if name))

    suggested = [name for mark in marks.marks if mark.by != YOU for name in mark.names]
    if words_of(old) in map(words_of, suggested):
        marks = attrs.evolve(marks, dismissed=distinct(*marks.dismissed, old))
    sentences = []
    for mark in marks.marks:
        if topic == "theme":
            changed = attrs.evolve(mark, themes=replaced(mark.themes))
        else:
            changed = attrs.evolve(
                mark, supports=replaced(mark.supports), contradicts=replaced(mark.contradicts)
            )
        if new and mark.by == YOU:
            changed = attrs.evolve(changed, rejects=replaced(mark.rejects))
        if changed == mark or not changed.is_empty:
            sentences.append(changed)
    if topic == "theme":
        return attrs.evolve(marks, themes=replaced(marks.themes), marks=tuple(sentences))
    return attrs.evolve(marks, assumptions=replaced(marks.assumptions), marks=tuple(sentences))
