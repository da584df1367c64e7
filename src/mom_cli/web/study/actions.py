"""What the page can do to a study. Each change is saved at once, and answers with the new view."""

import subprocess
import sys
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal

from mom_cli.render.review import html
from mom_cli.web import functions
from mom_cli.web.study import views
from mom_cli.web.study.session import Session
from mom_core import Marking, MomError, Shared, StudyFolder

Json = dict[str, Any]
_Topic = Literal["theme", "assumption"]

_MOST_FOUND = 40


class Actions:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._folder = session.folder
        offered: list[Callable[..., Json]] = [
            *(session.view, self.transcript, self.find, self.share, self.report),
            *(self.add_file, self.remove_file, self.set_guide, self.set_up_model),
            *(self.mark, self.unmark, self.mark_call, self.set_takeaway, self.undo),
            *(self.add_topic, self.rename_topic, self.remove_topic),
        ]
        self._by_name = {function.__name__: function for function in offered}

    def call(self, name: str, arguments: object) -> Json:
        reword = partial(views.message_for, folder=self._folder)
        try:
            return functions.call_one_of(self._by_name, name, arguments, reword)
        except OSError as error:
            return {"error": reword(f"{error.filename or 'the study'}: {error.strerror}")}

    # Reading

    def transcript(self, call: str) -> Json:
        return views.transcript_view(self._session.summary, self._folder, call)

    def find(self, words: str = "", like: str = "") -> Json:
        with self._session.working() as study:
            quotes = study.find_like(like) if like else study.find(words)
        shown = [views.quote_view(quote) for quote in quotes[:_MOST_FOUND]]
        return {"quotes": shown, "more": len(quotes) - len(shown)}

    def share(self) -> Json:
        shared = Shared.of(self._session.summary)
        return {
            "sections": views.sections_view(shared.summary, self._folder),
            "page": html.render(shared.summary),
            "people": shared.people,
            "replaced": shared.replaced,
        }

    def report(self) -> Json:
        return {"page": html.render(self._session.summary)}

    # Files

    def add_file(self, name: str, data: str) -> Json:
        """It does not wait for the calls that are being read."""
        saved_as, is_new = self._folder.add(name, b64decode(data))
        return {"name": saved_as, "is_new": is_new}

    def remove_file(self, name: str) -> Json:
        with self._session.working():
            place = self._folder.set_aside(name)
            self._session.history.add(f"remove {name}", partial(self._folder.put_back, name, place))
            self._session.summarise()
        return self._session.view()

    def set_guide(self, name: str | None) -> Json:
        with self._deciding("change the guide") as study:
            study.set_guide(self._folder.file(name) if name else None)
        return self._session.view()

    def set_up_model(self) -> Json:
        command = [sys.executable, "-m", "mom_cli", "listen", "setup"]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            last_line = done.stderr.strip().rpartition("\n")[2]
            raise MomError(last_line.removeprefix("error: "))
        self._session.read_again()
        return self._session.view()

    # Deciding

    def mark(self, sentence: str, **decisions: Any) -> Json:
        with self._deciding("mark a sentence") as study:
            study.mark(Marking(sentence, **decisions))
        return self._session.view()

    def unmark(self, sentence: str, **decisions: Any) -> Json:
        with self._deciding("take back a mark") as study:
            study.unmark(Marking(sentence, **decisions))
        return self._session.view()

    def mark_call(self, name: str, part: int | None = None, **decisions: Any) -> Json:
        label = f"leave out {name}" if decisions.get("left_out") else f"change {name}"
        with self._deciding(label) as study:
            study.mark_call(self._folder.file(name), part, **decisions)
        return self._session.view()

    def set_takeaway(self, text: str, was: str) -> Json:
        """If somebody else has changed it meanwhile, both versions are kept."""
        with self._deciding("change the takeaway") as study:
            latest = study.summary().takeaway
            is_clash = latest not in (was, text.strip(), "")
            study.set_takeaway(f"{latest}\n\n{text}" if is_clash else text)
        return self._session.view()

    def add_topic(self, topic: _Topic, name: str) -> Json:
        with self._deciding(f"add “{name}”") as study:
            study.add(topic, name)
        return self._session.view()

    def rename_topic(self, topic: _Topic, name: str, new_name: str) -> Json:
        with self._deciding(f"rename “{name}”") as study:
            study.rename(topic, name, new_name)
        return self._session.view()

    def remove_topic(self, topic: _Topic, name: str) -> Json:
        with self._deciding(f"remove “{name}”") as study:
            study.remove(topic, name)
        return self._session.view()

    def undo(self) -> Json:
        with self._session.working():
            try:
                self._session.history.undo()
            finally:
                self._session.summarise()
        return self._session.view()

    @contextmanager
    def _deciding(self, label: str) -> Iterator[StudyFolder]:
        session = self._session
        with session.working() as study:
            state = self._folder.state()
            with session.history.deciding(label):
                yield study
            session.note_own_change(state)
            session.summarise()
