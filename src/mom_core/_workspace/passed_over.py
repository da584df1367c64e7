"""What the user is told of the files in one folder that a walk does not take."""

from collections.abc import Sequence
from pathlib import PurePath

from mom_core._model.report import Messages
from mom_core._readers.choice import CODE, DOCUMENTS, RECORDINGS, advice, by_suffix
from mom_core._readers.model import Reader

_READABLE_AS_TEXT = (".rst", ".adoc", ".org")
_TOOL_SUFFIXES = (".toml", ".lock", ".ini", ".cfg", ".conf", ".pyc", ".ipynb", ".ico", *CODE)
_TOOL_NAMES = ("license", "licence", "readme", "makefile", "dockerfile", "thumbs.db")


def mention_in_lint(paths: Sequence[str], readers: Sequence[Reader], messages: Messages) -> None:
    """Of the files that no reader takes, only a document is likely to hold questions."""
    for path in paths:
        is_document = path.lower().endswith((*DOCUMENTS, *_READABLE_AS_TEXT))
        if is_document and not by_suffix(path, readers):
            _mention_unread(path, messages)
    _mention_web_pages(paths, readers, messages)


def mention_in_review(
    paths: Sequence[str], taken: Sequence[str], readers: Sequence[Reader], messages: Messages
) -> None:
    """A call may be in any form, such as a photo of notes, so nearly every file is named."""
    transcribed = {stem for transcript in taken for stem in _recording_stems(transcript)}
    for path in paths:
        if by_suffix(path, readers) or _belongs_to_a_tool(path):
            continue
        is_recording = path.lower().endswith(RECORDINGS)
        if not (is_recording and _stem(path) in transcribed):
            _mention_unread(path, messages)
    _mention_web_pages(paths, readers, messages)
    _mention_namesakes(taken, messages)


def _stem(path: str) -> str:
    return PurePath(path).stem.lower()


def _recording_stems(transcript: str) -> list[str]:
    """Tools name the transcript of `ana.wav` as `ana.vtt`, `ana.wav.json` or `ana.en.srt`."""
    stem = _stem(transcript)
    shorter, _, last_part = stem.rpartition(".")
    is_tag = last_part[:1].isalpha()  # A number tells calls apart, as in `call.2.vtt`.
    return [stem, shorter] if is_tag else [stem]


def _belongs_to_a_tool(path: str) -> bool:
    name = PurePath(path).name.lower()
    return name in _TOOL_NAMES or name.endswith(_TOOL_SUFFIXES)


def _mention_unread(path: str, messages: Messages) -> None:
    what_to_do = advice(path) or "if it is text, name it to have it read"
    messages.doubt(path, f"passed over: {what_to_do}")


def _mention_web_pages(paths: Sequence[str], readers: Sequence[Reader], messages: Messages) -> None:
    """A folder gets one mere notice, as most pages are a web site's or mom's own reports."""
    pages = []
    for path in paths:
        reader = by_suffix(path, readers)
        if reader and reader.name == "html":
            pages.append(path)
    if not pages:
        return
    first, *others = pages
    beside_it = f", with {len(others)} more beside it" if others else ""
    pattern = f"*{PurePath(first).suffix}"
    messages.notice(first, f"passed over{beside_it}: HTML in a folder needs --include '{pattern}'")


def _mention_namesakes(taken: Sequence[str], messages: Messages) -> None:
    """Whisper saves a call in five formats at once, which would count one person five times."""
    by_stem: dict[str, list[str]] = {}
    for path in taken:
        by_stem.setdefault(_stem(path), []).append(path)
    for first, *others in by_stem.values():
        if others:
            names = ", ".join(PurePath(other).name for other in others)
            messages.notice(
                first, f"has the same name as {names}; if they are one call, --exclude all but one"
            )
