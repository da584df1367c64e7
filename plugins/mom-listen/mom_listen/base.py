"""The base model: which files it has, where they are kept, and how they get there."""

import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import platformdirs

from mom_core import MomError, locked

REPOSITORY = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"


class File(NamedTuple):
    name: str
    size: int
    sha256: str


TOKENIZER = File(
    "tokenizer.json", 466_247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"
)
WEIGHTS = File(
    "model.safetensors",
    90_868_376,
    "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
)
FILES = (TOKENIZER, WEIGHTS)


def folder() -> Path:
    """It is with the user's data, because a cache may be emptied at any time."""
    return platformdirs.user_data_path("mom") / "listen" / REVISION[:12]


def change_folder() -> Path:
    """Our change to the base comes with the package. A retrained one can take its place."""
    return Path(os.environ.get("MOM_LISTEN_MODEL") or Path(__file__).with_name("model"))


def why_not_ready() -> str | None:
    """A quick look, which every review takes. Whether the files are whole is checked on loading."""
    if all((folder() / file.name).is_file() for file in FILES):
        return None
    return "the model is not set up; run `mom listen setup`"


def is_whole(file: File, at: Path) -> bool:
    try:
        with (at / file.name).open("rb") as opened:
            return hashlib.file_digest(opened, "sha256").hexdigest() == file.sha256
    except OSError:
        return False


def missing_or_damaged() -> list[File]:
    return [file for file in FILES if not is_whole(file, folder())]


def install(file: File, fetch: Callable[[File, Path], None]) -> None:
    """`fetch` puts it in a scratch folder. It takes its place only once its hash is right."""
    scratch = folder() / "incoming"
    try:
        with locked(folder()):
            try:
                scratch.mkdir(parents=True, exist_ok=True)
                fetch(file, scratch)
                if not is_whole(file, scratch):
                    raise MomError(
                        f"{file.name} is damaged, or is not that of {REPOSITORY} at {REVISION[:7]}"
                    )
                (scratch / file.name).replace(folder() / file.name)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise MomError(f"cannot set up {file.name}: {error.strerror}: {error.filename}") from None
