"""What the command was asked. A check is given only a document, so this is how it finds out."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal

Role = Literal["interviewer", "other"]


@dataclass(frozen=True)
class Request:
    paths: tuple[str, ...] = ()
    role: Role | None = None
    """What the prompts are for. With None, that is guessed."""
    chosen: tuple[str, ...] = ()
    """The checks and the categories that a flag has named."""

    def found_as(self, path: str) -> PurePath | None:
        """The file's path from the folder in which it was found, or None if it was named."""
        file = PurePath(os.path.abspath(path))
        named = [PurePath(os.path.abspath(each)) for each in self.paths]
        if file in named or path == "<stdin>":
            return None
        folders = [folder for folder in named if file.is_relative_to(folder)]
        if not folders:
            return None
        return file.relative_to(max(folders, key=lambda folder: len(folder.parts)))


_current: ContextVar[Request] = ContextVar("request")


def current_request() -> Request:
    """Outside the command, every file counts as named."""
    return _current.get(Request())


@contextmanager
def serving(request: Request) -> Iterator[None]:
    token = _current.set(request)
    try:
        yield
    finally:
        _current.reset(token)
