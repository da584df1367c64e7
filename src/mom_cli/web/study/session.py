"""Keeps one study's summary up to date, while the page stays free to work on it."""

import os
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mom_cli.web.study import views
from mom_cli.web.study.folder import Folder
from mom_cli.web.study.history import History
from mom_core import MomError, Options, StudyFolder, Summary

Json = dict[str, Any]

_SECONDS_BETWEEN_SUMMARIES = 1.5


class Session:
    """Calls are read in the background, one at a time, so a mark waits for one call at most."""

    def __init__(self, path: Path) -> None:
        self.folder = Folder(path)
        self.history = History(self.folder)
        self.summary = Summary()
        self._study: StudyFolder | None = None
        self._turn = threading.Lock()
        """A study is for one thread at a time."""
        self._waiting = 0
        """How many requests want a turn. They go before the reading."""
        self._state_lock = threading.Lock()
        self._reader: threading.Thread | None = None
        self._progress: tuple[int, int] | None = None
        self._state_read: object = frozenset()
        self._compared: set[str] = set()
        self._view: Json = {}
        self.redraw()

    def view(self, since: str | None = None) -> Json:
        """All that the page draws, unless it has that version already."""
        with self._state_lock:
            is_reading = bool(self._reader and self._reader.is_alive())
            if not is_reading and self.folder.state() != self._state_read:
                self._progress = (0, 0)
                self._reader = threading.Thread(target=self._read, daemon=True)
                self._reader.start()
        progress = self._progress
        view = self._view
        return {"progress": progress, "study": None if view["version"] == since else view}

    @contextmanager
    def working(self) -> Iterator[StudyFolder]:
        with self._state_lock:
            self._waiting += 1
        with self._turn:
            with self._state_lock:
                self._waiting -= 1
            yield self._opened()

    def summarise(self) -> None:
        """The caller must have its turn."""
        self.summary = self._opened().summary()
        self.redraw()

    def redraw(self, problem: str | None = None) -> None:
        view = views.study_view(self.summary, self.folder)
        view |= {"version": secrets.token_hex(8), "undo": self.history.latest, "problem": problem}
        self._view = view

    def note_own_change(self, state_before: object) -> None:
        """A mark changes a file too, and that alone is no reason to go through the calls again."""
        if state_before == self._state_read:
            self._state_read = self.folder.state()

    def read_again(self) -> None:
        self._state_read = None

    def _opened(self) -> StudyFolder:
        if self._study is None:
            self.folder.create()
            within = [os.fspath(self.folder.path)]
            self._study = StudyFolder(self.folder.path, Options(within=within))
        return self._study

    def _read(self) -> None:
        try:
            while (state := self.folder.state()) != self._state_read:
                self._state_read = state
                self._read_what_is_new()
        except (MomError, OSError) as error:
            self.redraw(problem=views.message_for(str(error), self.folder))
        finally:
            self._progress = None

    def _read_what_is_new(self) -> None:
        with self._turn:
            steps = self._opened().read_gradually()
        latest_summary = time.monotonic()
        while True:
            while self._waiting:
                time.sleep(0.01)
            with self._turn:
                progress = next(steps, None)
                if progress is None:
                    self.summarise()
                    self._count_copies_once()
                    return
                if time.monotonic() > latest_summary + _SECONDS_BETWEEN_SUMMARIES:
                    self.summarise()
                    latest_summary = time.monotonic()
            self._progress = progress

    def _count_copies_once(self) -> None:
        """A corrected copy that was just added is taken for the same person as its original."""
        study = self._opened()
        fresh = set(self.folder.added) - self._compared
        self._compared.update(self.folder.name_of(review.path) for review in self.summary.reviews)
        pairs = [
            pair
            for pair in self.summary.copies
            if any(self.folder.name_of(review.path) in fresh for review in pair)
        ]
        if not pairs:
            return
        names = dict(zip(map(id, self.summary.reviews), self.summary.names, strict=True))
        with self.history.deciding("count a copy as the same person"):
            for pair in pairs:
                earlier = min(pair, key=lambda review: self.folder.name_of(review.path) in fresh)
                for review in pair:
                    study.mark_call(review.path, review.part, person=names[id(earlier)])
        self.summarise()
