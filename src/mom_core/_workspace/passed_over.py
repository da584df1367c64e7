"""What the user is told of the files in one folder that a walk does not take."""

from collections.abc import Callable, Sequence
from pathlib import PurePath

from mom_core._model.report import Messages
from mom_core._readers.choice import CODE, DOCUMENTS, RECORDINGS, advice, by_suffix
from mom_core._readers.model import Reader
from mom_core._workspace.own_reports import is_own_report

_READABLE_AS_TEXT = (".rst", ".adoc", ".org")
_TRANSCRIPT_SUFFIXES = (".vtt", ".srt", ".json")
"""What only a transcriber writes. A text file beside a recording may be mere notes."""
_TOOL_SUFFIXES = (".toml", ".lock", ".ini", ".cfg", ".conf", ".pyc", ".ipynb", ".ico", *CODE)
_TOOL_NAMES = ("license", "licence", "readme", "makefile", "dockerfile", "thumbs.db")
_HTML = "HTML in a folder"
_OTHER_JSON = "JSON that is from no known speech-to-text service"


def mention_in_lint(paths: Sequence[str], readers: Sequence[Reader], messages: Messages) -> None:
    """Of the files that no reader takes, only a document is likely to hold questions."""
    for path in paths:
        is_document = path.lower().endswith((*DOCUMENTS, *_READABLE_AS_TEXT))
        if is_document and not by_suffix(path, readers):
            _mention_unread(path, messages)
    # Most HTML beside a guide is a program's, so a mere notice will do.
    _mention_together(_read_by("html", paths, readers), _HTML, messages.notice)


def mention_in_review(
    paths: Sequence[str], taken: Sequence[str], readers: Sequence[Reader], messages: Messages
) -> None:
    """A call may be in any form, such as a photo of notes, so nearly every file is named."""
    for path in paths:
        if by_suffix(path, readers) or _belongs_to_a_tool(path):
            continue
        transcript = _transcript_of(path, taken)
        if transcript:
            messages.doubt(
                path, f"passed over: a recording cannot be read; {transcript} may be its transcript"
            )
        else:
            _mention_unread(path, messages)
    for reader_name, what in (("html", _HTML), ("json", _OTHER_JSON)):
        files = _read_by(reader_name, paths, readers)
        _mention_together([path for path in files if not is_own_report(path)], what, messages.doubt)


def _transcript_of(path: str, taken: Sequence[str]) -> str | None:
    """For a recording such as `ana.wav`, the name of a file such as `ana.vtt` or `ana.en.srt`."""
    if not path.lower().endswith(RECORDINGS):
        return None
    opening = f"{PurePath(path).stem.lower()}."
    for other in taken:
        name = PurePath(other).name.lower()
        if name.startswith(opening) and name.endswith(_TRANSCRIPT_SUFFIXES):
            return PurePath(other).name
    return None


def _belongs_to_a_tool(path: str) -> bool:
    name = PurePath(path).name.lower()
    return name in _TOOL_NAMES or name.endswith(_TOOL_SUFFIXES)


def _mention_unread(path: str, messages: Messages) -> None:
    what_to_do = advice(path) or "name it to have it read as text"
    messages.doubt(path, f"passed over: {what_to_do}")


def _read_by(reader_name: str, paths: Sequence[str], readers: Sequence[Reader]) -> list[str]:
    found = []
    for path in paths:
        reader = by_suffix(path, readers)
        if reader and reader.name == reader_name:
            found.append(path)
    return found


def _mention_together(paths: Sequence[str], what: str, tell: Callable[[str, str], None]) -> None:
    """One line covers them all, since a folder may have hundreds."""
    if not paths:
        return
    first, *others = paths
    beside_it = f", with {len(others)} more beside it" if others else ""
    pattern = f"*{PurePath(first).suffix}"
    tell(first, f"passed over{beside_it}: {what} needs --include '{pattern}'")
