"""Remembers the model's scores for each call, so that an unchanged call is not run again.

A file holds numbers and no text, and its name is a hash of the call and of the model.
"""

import hashlib
import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from mom_core import Call, MomError, save_text
from mom_listen.base import REVISION, change_folder
from mom_listen.outputs import COLUMNS, Scores

if TYPE_CHECKING:
    from mom_listen.runtime import Model

_FOR_THE_OWNER_ONLY = 0o700


def folder() -> Path:
    return platformdirs.user_cache_path("mom") / "listen"


def scores_of(call: Call) -> Scores:
    if not call.sentences:
        return []
    file = folder() / f"{_hash_of(call)}.json"
    scores = _remembered(file, len(call.sentences))
    if scores is None:
        scores = _model().scores(call)
        # The scores are still of use if they cannot be saved.
        with suppress(OSError, MomError):
            file.parent.mkdir(parents=True, exist_ok=True, mode=_FOR_THE_OWNER_ONLY)
            save_text(file, json.dumps(scores))
    return scores


def _remembered(file: Path, sentences: int) -> Scores | None:
    """A damaged file counts as a missing one."""
    try:
        scores = [[float(score) for score in row] for row in json.loads(file.read_bytes())]
    except (OSError, ValueError, TypeError, RecursionError):
        return None
    has_its_shape = [len(row) for row in scores] == [COLUMNS] * sentences
    is_in_range = all(0 <= score <= 1 for row in scores for score in row)
    return scores if has_its_shape and is_in_range else None


def _hash_of(call: Call) -> str:
    said = [(sentence.text, sentence.role, sentence.turn) for sentence in call.sentences]
    everything = [_hash_of_the_model(), call.is_notes, said]
    return hashlib.sha256(json.dumps(everything).encode()).hexdigest()


@cache
def _hash_of_the_model() -> str:
    digest = hashlib.sha256(REVISION.encode())
    for file in sorted(change_folder().iterdir()):
        if file.suffix in (".onnx", ".safetensors"):
            digest.update(file.read_bytes())
    return digest.hexdigest()


@cache
def _model() -> "Model":
    """Loading takes a second, which a review of unchanged calls does without."""
    from mom_listen.runtime import Model

    return Model(change_folder())
