"""The steps from a path to a script, in order."""

import os
import sys

from mom_core._decode import read_bytes
from mom_core._errors import MomError
from mom_core._limits import QUESTION_CHARACTERS
from mom_core._readers import text
from mom_core._readers.model import Source
from mom_core._script.model import Question, Script

STDIN = "-"


def shown_path(path: str | os.PathLike[str]) -> str:
    return "<stdin>" if path == STDIN else os.fspath(path)


def read_script(path: str | os.PathLike[str]) -> Script:
    if path == STDIN and sys.stdin is None:
        raise MomError("standard input is closed")
    source = Source(shown_path(path), read_bytes(sys.stdin.buffer if path == STDIN else path))
    questions = tuple(Question(block.text, block.location) for block in text.read(source))
    for question in questions:
        if len(question.text) > QUESTION_CHARACTERS:
            raise MomError(
                f"the text at {question.location.label} is longer than the limit of "
                f"{QUESTION_CHARACTERS:,} characters for one question"
            )
    return Script(source.path, questions, notices=tuple(source.notices))
