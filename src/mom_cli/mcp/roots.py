"""The folders that the server may read, and the files and settings in them."""

import os
from pathlib import Path

from mom_core import Linter, MomError, Options, Run, StudyFolder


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
        self._studies: dict[Path, tuple[bytes, StudyFolder]] = {}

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
        return Run(self._options(interviewer))

    def study(self, folder: Path) -> StudyFolder:
        """It is kept until the settings change, so that unchanged calls are not read again."""
        options = self._options()
        settings = Path(options.config).read_bytes() if options.config else b""
        fresh = StudyFolder(folder, options)
        kept_settings, kept = self._studies.get(fresh.folder, (settings, fresh))
        study = kept if kept_settings == settings else fresh
        self._studies[fresh.folder] = (settings, study)
        return study

    def _options(self, interviewer: str | None = None) -> Options:
        """The settings of the first root. To look further up would leave the roots."""
        config = self._first / "mom.toml"
        has_config = config.is_file()
        return Options(
            config=str(self.resolve(config)) if has_config else None,
            isolated=not has_config,
            ignore=["llm-judge"],
            within=map(str, self._folders),
            interviewers=[interviewer] if interviewer else [],
        )

    def linter(self) -> Linter:
        return self.run().linter(self._first)
