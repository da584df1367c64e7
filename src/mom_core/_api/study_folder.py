"""A folder of calls with its mom-study.toml: what the command, the page and assistants work on."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import attrs

from mom_core._api.reviewer import Reviewer
from mom_core._api.summarising import read_guide, summary_of
from mom_core._base.arguments import storable, texts
from mom_core._base.errors import MomError, located, unknown
from mom_core._checks.check import Progress, no_progress
from mom_core._engine.plugins import load_plugins
from mom_core._model.blocks import Location
from mom_core._model.options import Options
from mom_core._model.report import Message, Messages
from mom_core._readers.reading import open_source, read_blocks
from mom_core._review.ids import words_of
from mom_core._review.model import YOU
from mom_core._study import changes
from mom_core._study.evidence import Quote, Talk, talks_of
from mom_core._study.marks import Mark, Marks
from mom_core._study.naming import as_name, call_at, sentences_with, speakers_called
from mom_core._study.placing import CallFile, Placing, place
from mom_core._study.quotations.finder import QuotationFinder
from mom_core._study.quotations.write_up import quotations_in
from mom_core._study.search import SearchIndex
from mom_core._study.study_file import NAME, change_marks, check_choice, nearest, read_marks
from mom_core._study.summary import Summary
from mom_core._workspace.project import Projects

_Path = str | os.PathLike[str]
_Names = str | Iterable[str]


@attrs.frozen
class Marking:
    """What to say of a sentence. Whatever is left out stays as it is."""

    sentence: str
    """Its id."""
    kind: str | None = attrs.field(default=None, kw_only=True)
    """A kind, or `none` to reject the signal."""
    problem: bool | None = attrs.field(default=None, kw_only=True)
    speaker: str | None = attrs.field(default=None, kw_only=True)
    """`interviewer` or `interviewee`."""
    themes: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=texts)
    supports: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=texts)
    contradicts: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=texts)
    rejects: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=texts)
    """Themes and assumptions that it is no evidence for, though they were suggested."""


@attrs.frozen
class CheckedQuotation:
    text: str
    status: str
    """`found`, `altered` or `absent`."""
    written_at: Location
    source: Quote | None
    """The sentence at which it starts."""
    original: str | None
    """The words as they were said."""
    is_interviewers: bool


class StudyFolder:
    """The nearest study at or above `path`, or a new one there.

    Every change is saved at once. A call is read again only when its file changes.
    """

    def __init__(
        self, path: _Path = ".", options: Options | None = None, *, progress: Progress | None = None
    ) -> None:
        if not os.path.isdir(path):
            raise MomError(f"{os.fspath(path)}: no such folder")
        options = options or Options()
        self.folder = nearest(path, options.within) or Path(os.path.abspath(path))
        self.unread: tuple[Message, ...] = ()
        """What the latest search or check could not look in."""
        self._options = options
        self._paths = [os.path.relpath(self.folder)]
        self._projects = Projects(options, load_plugins(), None)
        self._reviewer = Reviewer(self._projects, options, progress or no_progress, self._paths[0])

    @property
    def is_started(self) -> bool:
        return (self.folder / NAME).exists()

    def start(self) -> None:
        """Write an empty mom-study.toml, if there is none."""
        change_marks(self.folder, lambda marks: marks)

    def summary(self) -> Summary:
        return summary_of(self._reviewer, self._paths, None, Messages())

    def read_gradually(self) -> Iterator[tuple[int, int]]:
        """Reads one new or changed file at each step, and yields how many of how many are read.

        Between the steps the study can be used, and is without the files that are still to come.
        """
        reviewer = self._reviewer
        found = reviewer.find(self._paths, Messages())
        guide = self.folder / read_marks(self.folder).guide
        calls = [path for path in found if Path(os.path.abspath(path)) != guide]
        unread = [path for path in calls if not reviewer.has_heard(path)]
        try:
            for done, path in enumerate(unread):
                reviewer.held_back = set(unread[done:])
                yield done, len(unread)
                reviewer.held_back = set(found) - {path}
                reviewer.review(self._paths, Messages())
        finally:
            reviewer.held_back = set()

    # Looking for words

    def find(self, words: str) -> list[Quote]:
        """The interviewees' sentences that fit, the best first."""
        answers = _answers(self._talks())
        index = SearchIndex([talk.sentences[sentence].text for talk, sentence in answers])
        return [answers[number][0].quote(answers[number][1]) for number in index.find(words)]

    def find_like(self, theme: str) -> list[Quote]:
        """More sentences like those that the theme has."""
        talks = self._talks()
        ties = [tie for talk in talks for tie in talk.review.ties if tie.relation == "theme"]
        tied = {tie.sentence for tie in ties if words_of(tie.name) == words_of(theme)}
        known = read_marks(self.folder).every_theme()
        if not tied and words_of(theme) not in map(words_of, known):
            raise unknown("theme", theme, known)
        answers = _answers(talks)
        sentences = [talk.sentences[sentence] for talk, sentence in answers]
        examples = [sentence.text for sentence in sentences if sentence.id in tied]
        index = SearchIndex([sentence.text for sentence in sentences])
        fitting = [answers[number] for number in index.like([theme, *examples])]
        return [talk.quote(sentence) for talk, sentence in fitting if sentence not in tied]

    def check(self, write_up: _Path) -> list[CheckedQuotation]:
        """Look for each quotation of a write-up in the calls."""
        path = os.fspath(write_up)
        readers = load_plugins().readers
        with located(path):
            source = open_source(path, readers, None)
            quotations = quotations_in(read_blocks(source, readers, None))
            if source.unread:
                raise MomError(source.unread[0])
        talks = self._talks(but=[path])
        finder = QuotationFinder([talk.review.sentences for talk in talks])
        checked = []
        for quotation in quotations:
            match = finder.find(quotation.text)
            quote = None
            if match.call is not None and match.sentence:
                quote = talks[match.call].quote(match.sentence.id)
            checked.append(
                CheckedQuotation(
                    quotation.text,
                    match.status,
                    quotation.location,
                    quote,
                    match.original,
                    match.is_interviewers,
                )
            )
        return checked

    def _talks(self, but: Sequence[str] = ()) -> list[Talk]:
        messages = Messages()
        reviews = self._reviewer.review(self._paths, messages, but).reviews
        if not reviews:
            raise MomError(str(next(iter(messages.problems))))
        self.unread = (*messages.problems, *messages.doubts)
        return talks_of(reviews)

    # Deciding

    def mark(self, *markings: Marking, by: str = YOU) -> list[str]:
        """Save all of them or none, and return their sentences' words.

        What is `by` `assistant` or `llm` is a suggestion, and never changes what a person decided.
        """
        check_choice("by", by)
        for marking in markings:
            if _as_mark(marking).is_empty:
                raise MomError(
                    "say what to mark it as: a kind, a theme, an assumption or a speaker"
                )
        self._refuse_questions(markings)
        if by != YOU:
            self._refuse_dismissed(markings)
        return self._change_sentences(markings, changes.combined, by)

    def unmark(self, *markings: Marking, by: str = YOU) -> list[str]:
        """Take back what each names, or all that is marked on its sentence if it names nothing."""
        return self._change_sentences(markings, changes.taken_back, by)

    def mark_call(
        self,
        path: _Path,
        part: int | None = None,
        *,
        person: str | None = None,
        interviewers: _Names | None = None,
        verdict: str | None = None,
        left_out: bool | None = None,
    ) -> None:
        """Whatever is None stays as it is. An empty name, list or verdict takes that mark back."""
        check_choice("verdict", verdict or None)
        files = self._files(named=[os.fspath(path)])
        file, number = call_at(os.fspath(path), part, files)
        fields: dict[str, object] = {}
        if person is not None:
            fields["person"] = as_name(person) if person else None
        if interviewers is not None:
            fields["interviewers"] = speakers_called(texts(interviewers), file, number)
        if verdict is not None:
            fields["verdict"] = verdict or None
        if left_out is not None:
            fields["left_out"] = left_out

        def change(marks: Marks, placing: Placing) -> Marks:
            marks = changes.with_call_changed(marks, placing, file, number, fields)
            return changes.with_copies_known(marks, files) if left_out else marks

        self._change_placed(files, change)

    def set_takeaway(self, text: str) -> None:
        takeaway = storable(text).replace("\r\n", "\n").strip()
        change_marks(self.folder, lambda marks: attrs.evolve(marks, takeaway=takeaway))

    def set_guide(self, path: _Path | None) -> None:
        """The guide whose questions and assumptions every summary uses."""
        guide = ""
        if path:
            read_guide(os.fspath(path), self._projects, Messages(), self._options.within)
            guide = storable(Path(os.path.relpath(path, self.folder)).as_posix())
        change_marks(self.folder, lambda marks: attrs.evolve(marks, guide=guide))

    def add(self, topic: changes.Topic, name: str) -> None:
        """Start a `theme` or an `assumption`."""
        names = [as_name(name)]
        change_marks(self.folder, lambda marks: changes.with_names(marks, topic, names))

    def rename(self, topic: changes.Topic, name: str, new_name: str) -> None:
        """If the new name is another's, the two become one."""
        new_name = as_name(new_name)
        change_marks(self.folder, lambda marks: changes.renamed(marks, topic, name, new_name))

    def remove(self, topic: changes.Topic, name: str) -> None:
        change_marks(self.folder, lambda marks: changes.renamed(marks, topic, name, None))

    def _refuse_questions(self, markings: Sequence[Marking]) -> None:
        """Only an answer has a kind, or is evidence."""
        asked = {
            sentence.id: sentence.text
            for talk in self._talks()
            for sentence in talk.review.sentences
            if sentence.role == "interviewer"
        }
        for marking in markings:
            if marking.sentence in asked and not marking.speaker:
                raise MomError(
                    f"the interviewer says “{asked[marking.sentence]}”; "
                    "if that is wrong, also mark its speaker as the interviewee"
                )

    def _refuse_dismissed(self, markings: Sequence[Marking]) -> None:
        marks = read_marks(self.folder)
        for marking in markings:
            for name in filter(marks.has_dismissed, _as_mark(marking).names):
                raise MomError(f"a person has removed or renamed “{name}”, so leave it out")

    def _files(self, named: Sequence[str] = ()) -> list[CallFile]:
        """The calls of this study, without those of another that lies inside its folder."""
        messages = Messages()
        wanted = [os.path.relpath(path) for path in named]
        studies, _ = self._reviewer.read([*self._paths, *wanted], messages)
        for problem in messages.problems:
            if problem.path in wanted:
                raise MomError(str(problem))
        return [file for study in studies if study.folder == self.folder for file in study.files]

    def _change_sentences(
        self, markings: Sequence[Marking], change: Callable[[Mark, Mark], Mark], by: str
    ) -> list[str]:
        files = self._files()
        places = sentences_with([marking.sentence for marking in markings], files)
        marks = [_as_mark(marking) for marking in markings]
        each_change = [
            (file, spot, partial(change, mark))
            for (file, spot), mark in zip(places, marks, strict=True)
        ]

        def change_all(old: Marks, placing: Placing) -> Marks:
            new = changes.with_sentences_changed(old, placing, each_change, by)
            return changes.with_every_name(new)

        self._change_placed(files, change_all)
        return [file.sentence_at(spot).text for file, spot in places]

    def _change_placed(
        self, files: Sequence[CallFile], change: Callable[[Marks, Placing], Marks]
    ) -> None:
        def under_the_lock(marks: Marks) -> Marks:
            placing = place(marks, files, self.folder)
            return change(changes.rehomed(marks, placing), placing)

        change_marks(self.folder, under_the_lock)


def _as_mark(marking: Marking) -> Mark:
    """What it says, as a mark that is on no sentence yet."""
    check_choice("kind", marking.kind)
    check_choice("speaker", marking.speaker)
    return Mark(
        file="",
        quote="",
        kind=marking.kind,
        problem=marking.problem,
        speaker=marking.speaker,
        themes=tuple(map(as_name, marking.themes)),
        supports=tuple(map(as_name, marking.supports)),
        contradicts=tuple(map(as_name, marking.contradicts)),
        rejects=tuple(map(as_name, marking.rejects)),
    )


def _answers(talks: Sequence[Talk]) -> list[tuple[Talk, str]]:
    """Each sentence of the interviewees, as its call and its id."""
    return [
        (talk, sentence.id)
        for talk in talks
        for sentence in talk.review.sentences
        if sentence.role != "interviewer"
    ]
