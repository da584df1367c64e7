"""The folders that the server may read, and the files and settings in them."""

import os
from pathlib import Path

from mom_core import Linter, MomError, Options, Run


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

    def existing(self, path: str) -> Path:
        real = self.resolve(path)
        if not real.exists():
            raise MomError(f"{path}: no such file or directory")
        return real

    def run(self, interviewer: str | None = None) -> Run:
        """A run with the settings of the first root. To look further up would leave the roots."""
        config = self._first / "mom.toml"
        has_config = config.is_file()
        options = Options(
            config=str(self.resolve(config)) if has_config else None,
            isolated=not has_config,
            ignore=["llm-judge"],
            within=map(str, self._folders),
            interviewers=[interviewer] if interviewer else [],
        )
        return Run(options)

    def linter(self) -> Linter:
        return self.run().linter(self._first)
