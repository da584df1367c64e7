"""What `mom web` was started with: the study's folder, and files to open."""

import os
from base64 import b64encode
from pathlib import Path
from typing import Any

import platformdirs

from mom_core import MomError, Options, Run, Source, StudyFolder

Json = dict[str, Any]


class Start:
    """The first folder is the study. Files, and the contents of any other folder, are opened."""

    def __init__(self, paths: list[str]) -> None:
        self._paths = paths
        folders = [path for path in paths if os.path.isdir(path)]
        self._has_folder = bool(folders)
        nearest = StudyFolder(folders[0] if folders else ".")
        self.study: Path = nearest.folder
        if not (folders or nearest.is_started):
            self.study = platformdirs.user_documents_path() / "mom study"
        others = _files_in([path for path in paths if path not in folders[:1]])
        for path in others:
            _loaded(path)  # This raises for a file that cannot be read, before the page opens.
        self._to_open = others

    def for_the_page(self) -> Json:
        """The files are read afresh, so a guide that was changed since is seen as it is now."""
        files = [_loaded(path) | {"is_in_study": self._holds(path)} for path in self._readable()]
        return {"files": files, "has_folder": self._has_folder}

    def every_file(self) -> list[Json]:
        """As the first page took them, with the study's own files too."""
        return [_loaded(path) for path in _files_in(self._paths) if os.access(path, os.R_OK)]

    def _readable(self) -> list[str]:
        return [path for path in self._to_open if os.access(path, os.R_OK)]

    def _holds(self, path: str) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.study))


def _files_in(paths: list[str]) -> list[str]:
    run = Run(Options(isolated=True))
    files = []
    for path in paths:
        files += [script.path for script in run.read(path)] if os.path.isdir(path) else [path]
    return files


def _loaded(path: str) -> Json:
    try:
        data = Source.of(path).data
    except MomError as error:
        raise MomError(f"{path}: {error}") from None
    return {"name": os.path.basename(path), "data": b64encode(data).decode()}
