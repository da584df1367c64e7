"""Reviews many calls: finds them, reads them, listens, and lays each study's marks over that."""

import os
from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

import attrs

from mom_core._api.batch import check_interviewers, without_what_breaks
from mom_core._api.call_files import CallFiles, ReadFile
from mom_core._api.listening import Ears
from mom_core._base.errors import MomError, located
from mom_core._base.files import check_within
from mom_core._checks.check import Progress
from mom_core._engine.plugins import load_plugins
from mom_core._model.options import Options
from mom_core._model.report import Messages
from mom_core._readers.model import STDIN, shown_path
from mom_core._review.guesses import notices_of_guesses
from mom_core._review.hearing import Hearing
from mom_core._review.interview import Interview
from mom_core._review.listeners import Listeners
from mom_core._review.model import Review
from mom_core._review.review import Decisions, review_of
from mom_core._study.applying import Marked, absent_interviewers, decisions_of, marked_interviews
from mom_core._study.copies import copies
from mom_core._study.marks import Mark, Marks
from mom_core._study.placing import CallFile, Placing, place
from mom_core._study.study_file import NAME, nearest, read_marks
from mom_core._workspace.files import FileFinder
from mom_core._workspace.own_reports import is_own_report
from mom_core._workspace.project import Projects

_CHARACTERS_QUOTED = 80
_MOST_LOST_MARKS_NAMED = 20


@attrs.define
class OpenStudy:
    """One study's part in a review. Calls with no mom-study.toml above them have an empty one."""

    folder: Path
    marks: Marks
    files: list[CallFile] = attrs.field(factory=list)


@attrs.define
class Reviewed:
    reviews: list[Review]
    studies: list[OpenStudy]
    copies: list[tuple[Review, Review]] = attrs.field(factory=list)
    set_aside: list[tuple[str, int | None]] = attrs.field(factory=list)


class Reviewer:
    """A second review reads, and listens to, only what has changed."""

    def __init__(
        self, projects: Projects, options: Options, progress: Progress, home: str = "."
    ) -> None:
        self.projects = projects
        self.options = options
        self.progress = progress
        self._home = Path(os.path.abspath(home))
        self._files = CallFiles(projects, options)
        self._ears = Ears()
        self._reviews: WeakKeyDictionary[Hearing, tuple[Decisions, Review]] = WeakKeyDictionary()
        self.held_back: set[str] = set()
        """Files that a review passes over for now, so that it does not wait for them."""

    def find(self, paths: Sequence[str], messages: Messages) -> list[str]:
        readers = load_plugins().readers
        finder = FileFinder(self.projects, self.options, readers, messages, is_review=True)
        return finder.files(paths)

    def has_heard(self, path: str) -> bool:
        """Whether a review of this file would be quick, because nothing about it has changed."""
        if not self._files.is_read(path):
            return False
        listener = Listeners(self.options.listener, tell=lambda _: None).name
        return self._ears.has_heard(self._files.interviews_in(path), listener)

    def read(
        self, paths: Sequence[str], messages: Messages, others: Collection[str] = ()
    ) -> tuple[list[OpenStudy], list[ReadFile]]:
        """`others` are files that are no calls, such as the guide, unless they are in `paths`."""
        found = self.find(paths, messages)
        named = set(map(os.path.abspath, paths))
        not_calls = set(map(os.path.realpath, others))
        studies: dict[Path, OpenStudy] = {}
        files = []
        for done, path in enumerate(found):
            self.progress("Reading", done, len(found))
            if path in self.held_back and os.path.abspath(path) not in named:
                continue
            try:
                check_within(path, self.options.within)
            except MomError as error:
                messages.problem(path, error)
                continue
            study = self._study_of(path, studies)
            name = Path(os.path.relpath(path, study.folder)).as_posix()
            is_named = os.path.abspath(path) in named
            if not is_named and (os.path.realpath(path) in not_calls or name == study.marks.guide):
                continue
            if not is_named and is_own_report(path):
                # With no path of its own, the notice does not stop --output from replacing it.
                messages.notice(None, f"{path}: left out: it is an earlier report")
                continue
            is_in_study = any(call.file == name for call in study.marks.calls)
            file = self._files.read(path, name, messages, is_named=is_named or is_in_study)
            if file:
                study.files.append(file.calls)
                files.append(file)
        speakers = {speaker for file in files for speaker in file.speakers}
        check_interviewers(self.options.interviewers, speakers, messages)
        return list(studies.values()), files

    def _study_of(self, path: str, studies: dict[Path, OpenStudy]) -> OpenStudy:
        """Without a study, a call is named as it will be once one is started here."""
        its_folder = Path(os.path.abspath(path)).parent
        folder = nearest(its_folder, self.options.within) if path != STDIN else None
        if folder is None:
            is_at_home = path != STDIN and its_folder.is_relative_to(self._home)
            folder = self._home if is_at_home else its_folder
        if folder not in studies:
            with located(NAME):
                check_within(folder / NAME, self.options.within)
            studies[folder] = OpenStudy(folder, read_marks(folder))
        return studies[folder]

    def review(
        self, paths: Sequence[str], messages: Messages, others: Collection[str] = ()
    ) -> Reviewed:
        try:
            # It is chosen afresh, because it may have been set up since the last review.
            listeners = Listeners(self.options.listener, partial(messages.notice, None))
            studies, files = self.read(paths, messages, others)
        except MomError as error:
            # Without the study's marks, every count would be wrong.
            messages.problem(None, error)
            return Reviewed([], [])
        marked: dict[Interview, Marked] = {}
        for study in studies:
            placing = place(study.marks, study.files, study.folder)
            marked |= marked_interviews(study.marks, placing)
            _name_lost_marks(placing, study.folder, messages)
        reviews = []
        for done, file in enumerate(files):
            self.progress("Listening", done, len(files))
            work = partial(self._reviews_in, file, marked, listeners, messages)
            try:
                reviews += without_what_breaks(work, self.projects, messages)
            except MomError as error:
                messages.problem(None, error)
        guesses = [file.guess for file in files if file.guess and not _is_settled(file, marked)]
        for notice in notices_of_guesses(guesses):
            messages.notice(notice.path, notice.message)
        repeats = _pointed_out_copies(reviews, messages)
        if not reviews and not messages.problems:
            messages.problem(None, "no transcripts or notes were found")
        left_out = [interview for interview, marks in marked.items() if marks.is_left_out]
        set_aside = [(interview.path, interview.part) for interview in left_out]
        return Reviewed(reviews, studies, repeats, set_aside)

    def _reviews_in(
        self,
        file: ReadFile,
        marked: dict[Interview, Marked],
        listeners: Listeners,
        messages: Messages,
    ) -> list[Review]:
        reviews = []
        for interview in file.calls.interviews:
            its_marks = marked.get(interview) or Marked()
            if its_marks.is_left_out:
                which = f" (part {interview.part})" if interview.part else ""
                messages.leave_out(interview.path, f"the study says so{which}")
                continue
            refusal = interview.languages.refusal
            # A call that a person or an LLM has marked has something to show in any language.
            if refusal and not (listeners.reads_any_language or its_marks.sentences):
                messages.problem(interview.path, f"{refusal}; the listener 'llm' knows others")
                continue
            for name in absent_interviewers(interview, its_marks):
                messages.warn(interview.path, f"the study's interviewer {name} does not speak here")
            hearing = self._ears.hear(interview, its_marks, file.pipeline, listeners)
            review = self._review_of(hearing, decisions_of(hearing.interview, its_marks))
            for doubt in review.unread:
                messages.doubt(review.path, doubt)
            reviews.append(review)
        return reviews

    def _review_of(self, hearing: Hearing, decisions: Decisions) -> Review:
        """A mark changes one call, so the reviews of the others are used again."""
        earlier = self._reviews.get(hearing)
        if not earlier or earlier[0] != decisions:
            earlier = self._reviews[hearing] = (decisions, review_of(hearing, decisions))
        return earlier[1]


def _is_settled(file: ReadFile, marked: dict[Interview, Marked]) -> bool:
    decided = [marked.get(interview) or Marked() for interview in file.calls.interviews]
    return all(marks.interviewers or marks.is_left_out for marks in decided)


def _name_lost_marks(placing: Placing, folder: Path, messages: Messages) -> None:
    study_file = shown_path(os.path.relpath(folder / NAME))
    for mark in placing.lost[:_MOST_LOST_MARKS_NAMED]:
        what = f"“{mark.quote[:_CHARACTERS_QUOTED]}”" if isinstance(mark, Mark) else "the call"
        messages.warn(study_file, f"{what} is no longer in {mark.file}; its mark is kept")
    for mark in placing.ambiguous:
        quote = mark.quote[:_CHARACTERS_QUOTED]
        whose = f"more than one person in {mark.file} now says “{quote}”"
        messages.warn(study_file, f"{whose}; mark it again, and delete the old mark's line")
    more = len(placing.lost) - _MOST_LOST_MARKS_NAMED
    if more > 0:
        messages.warn(study_file, f"the words of {more} more marks are gone; they are kept too")


def _pointed_out_copies(
    reviews: Sequence[Review], messages: Messages
) -> list[tuple[Review, Review]]:
    pairs = [
        (original, copy)
        for original, copy in copies(reviews)
        if not (copy.person and copy.person == original.person)
    ]
    for original, copy in pairs:
        messages.warn(
            copy.path, f"it has the same text as {original.path}, so one person counts twice"
        )
    return pairs
