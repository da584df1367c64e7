"""The folders that the server may read, and the files and settings in them."""

import os
from pathlib import Path

from mom_core import Linter, MomError, Options, Run, load_plugins


class Roots:
    """Every path from the assistant goes through here. A relative one starts at the first root."""

    def __init__(self, names: list[str]) -> None:
        self._folders: list[Path] = []
        for name in names:
            folder = Path(os.path.realpath(name))
            if not folder.is_dir():
                raise MomError(f"{name}: no such folder")
            self._folders.append(folder)
        self._first = self._folders[0]

    def resolve(self, path: str | Path) -> Path:
        """The path with its links followed. It raises if that is outside every root."""
        real = Path(os.path.realpath(self._first / path))
        if not any(real.is_relative_to(folder) for folder in self._folders):
            raise MomError(f"{path} is outside the folders that this server may read")
        return real

    def files(self, path: str) -> list[Path]:
        """The file at a path, or those in the folder there.

        A folder is walked here and not by `Run`, so that a link inside it cannot lead out.
        """
        real = self.resolve(path)
        if not real.exists():
            raise MomError(f"{path}: no such file or directory")
        if not real.is_dir():
            return [real]
        suffixes = _suffixes_read_in_folders()
        return [
            self.resolve(file)
            for file in _visible_files(real)
            if file.suffix.lower() in suffixes and file.is_file()
        ]

    def run(self, interviewer: str | None = None) -> Run:
        """A run with the settings of the first root. To look further up would leave the roots."""
        config = self._first / "mom.toml"
        has_config = config.is_file()
        options = Options(
            config=str(self.resolve(config)) if has_config else None,
            isolated=not has_config,
            ignore=["llm-judge"],
            interviewers=[interviewer] if interviewer else [],
        )
        return Run(options)

    def linter(self) -> Linter:
        return self.run().linter(self._first)


def _suffixes_read_in_folders() -> set[str]:
    suffixes: set[str] = set()
    for reader in load_plugins().readers:
        if reader.in_folders:
            suffixes.update(reader.suffixes)
    return suffixes


def _visible_files(top: Path) -> list[Path]:
    """The files under a folder, in order, but for those that are hidden or in a hidden folder."""
    files = []
    for folder, _, names in os.walk(top):
        for name in names:
            file = Path(folder, name)
            is_hidden = any(part.startswith(".") for part in file.relative_to(top).parts)
            if not is_hidden:
                files.append(file)
    return sorted(files)
