"""The files of the study's folder. Every name from the page goes through here."""

import os
import re
from itertools import count
from pathlib import Path, PurePosixPath

from mom_core import MomError, locked, save_bytes

STUDY_FILE = "mom-study.toml"
_SET_ASIDE = ".removed"
_UNSAFE_IN_A_NAME = re.compile(r'[\x00-\x1f\x7f\ud800-\udfff<>:"|?*\\]')
_LONGEST_NAME = 60


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))
        self.added: list[str] = []
        """The files that the page has put here since mom started. Only these may be moved."""

    def file(self, name: str) -> Path:
        """It refuses a name that leads outside, even through a link."""
        path = self.path / name
        if not Path(os.path.realpath(path)).is_relative_to(self.path):
            raise MomError(f"{name} is outside the study's folder")
        return path

    def name_of(self, path: str) -> str:
        return Path(os.path.relpath(path, self.path)).as_posix()

    def without_its_path(self, message: str) -> str:
        relative = os.path.relpath(self.path)
        return message if relative == "." else message.replace(relative + os.sep, "")

    def create(self) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise MomError(f"cannot make the folder {self.path}: {error.strerror}") from None

    def add(self, wanted: str, data: bytes) -> tuple[str, bool]:
        """Its name, and whether it is new. No file is replaced, and none is saved twice."""
        if not data.strip():
            raise MomError(f"{wanted} is empty, so it was not added")
        name = _safe(wanted)
        if name.suffix.lower() == ".toml":
            raise MomError(f"{wanted} is a file of settings and no call, so it was not added")
        self.create()
        with locked(self.path / _SET_ASIDE):
            for number in count(1):
                free = name if number == 1 else name.with_stem(f"{name.stem} ({number})")
                path = self.file(str(free))
                if not os.path.lexists(path):
                    break
                if path.is_file() and path.read_bytes() == data:
                    return str(free), False
            path.parent.mkdir(parents=True, exist_ok=True)
            save_bytes(path, data)
        self.added.append(str(free))
        return str(free), True

    def set_aside(self, name: str) -> Path:
        """Moves a file into a hidden folder, from which it can be put back."""
        if name not in self.added:
            raise MomError(f"{name} was in the folder before, so only you can remove it")
        aside = self.file(_SET_ASIDE)
        aside.mkdir(exist_ok=True)
        places = (aside / f"{number} {PurePosixPath(name).name}" for number in count(1))
        place = next(place for place in places if not os.path.lexists(place))
        self.file(name).rename(place)
        self.added.remove(name)
        return place

    def put_back(self, name: str, place: Path) -> None:
        self.add(name, place.read_bytes())

    def decisions(self) -> bytes:
        path = self.file(STUDY_FILE)
        return path.read_bytes() if path.exists() else b""

    def state(self) -> frozenset[tuple[str, int, int]]:
        """It differs whenever a file does, so that changes from a terminal show too."""
        stamps = set()
        for folder, subfolders, files in os.walk(self.path):
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            for path in (os.path.join(folder, name) for name in files if name[0] != "."):
                try:
                    status = os.stat(path)
                except OSError:
                    continue
                stamps.add((path, status.st_mtime_ns, status.st_size))
        return frozenset(stamps)


def _safe(name: str) -> PurePosixPath:
    """A dropped folder keeps its own folders. No part is hidden, too long or a way upwards."""
    parts = []
    for part in _UNSAFE_IN_A_NAME.sub("_", name).split("/"):
        plain = PurePosixPath(part.strip(". "))
        if plain.name:
            parts.append(plain.stem[:_LONGEST_NAME] + plain.suffix[:_LONGEST_NAME])
    return PurePosixPath(*parts or ["call"])
