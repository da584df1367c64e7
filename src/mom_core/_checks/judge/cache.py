"""Keeps the model's answers on disk, so that an unchanged request is not paid for twice."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

import attrs
import platformdirs

from mom_core._base.errors import MomError
from mom_core._base.saving import save_text
from mom_core._checks.judge.endpoint import Endpoint
from mom_core._checks.judge.replies import Unanswered
from mom_core._checks.judge.tasks import Answer, Task

_FOR_THE_OWNER_ONLY = 0o700


@attrs.frozen
class Cache:
    """One endpoint's answers to one task, with a file for each request."""

    endpoint: Endpoint
    task: Task

    def read(self, request: str) -> Answer | None:
        """A damaged file counts as a missing one, so the request is simply asked again."""
        file = self._file(request)
        try:
            stored = json.loads(file.read_bytes())
            return self.task.checked(stored)
        except (OSError, ValueError, RecursionError, Unanswered):
            return None

    def write(self, request: str, answer: Answer) -> None:
        """An answer is still of use if it cannot be saved, so a failure here is ignored."""
        file = self._file(request)
        with suppress(OSError, MomError):
            file.parent.mkdir(parents=True, exist_ok=True, mode=_FOR_THE_OWNER_ONLY)
            save_text(file, json.dumps(answer))

    def _file(self, request: str) -> Path:
        """The name depends on the whole request, so a new model or prompt gets new answers."""
        whole = [self.endpoint.url, self.endpoint.model, self.task.messages(request)]
        digest = hashlib.sha256(json.dumps(whole).encode()).hexdigest()
        return platformdirs.user_cache_path("mom") / "judge" / f"{digest}.json"
