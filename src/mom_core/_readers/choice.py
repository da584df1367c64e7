"""Which reader a file gets: by `--as`, by its suffix, or by its first bytes."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from mom_core._base.errors import MomError, unknown
from mom_core._readers.model import Reader, Source

DOCUMENTS = (".doc", ".pages", ".rtf", ".odt", ".gdoc")
_ADVICE = {
    DOCUMENTS: "export it as .docx or plain text",
    (".xls", ".ods", ".numbers", ".gsheet"): "export it as .xlsx or .csv",
    (".ppt", ".pptx", ".key", ".odp", ".html", ".htm"): "export it as PDF or plain text",
    (".mp3", ".m4a", ".wav", ".aac", ".flac", ".ogg", ".opus", ".wma", ".mp4", ".mov", ".mkv", ".webm"): (
        "export a transcript of the recording as .vtt, .srt or .txt"
    ),
    (".png", ".jpg", ".jpeg", ".heic", ".tif", ".tiff"): "run text recognition (OCR) on it and export the text",
}
_BINARY = {"pdf": "a PDF", "docx": "a Word file", "xlsx": "an Excel file"}
_SUBTITLES = re.compile(rb"\s*(?:WEBVTT\b|\d+\s*[\r\n]\d+:\d\d:\d\d[,.]\d+ *-->)")
_JSON = re.compile(rb'\s*(?:\{\s*"[^"\n]*"\s*:|\[\s*(?:\{\s*"|"[^\n]*"\s*[,\]]))')


def named(name: str, readers: Sequence[Reader]) -> Reader:
    """By its name or by one of its suffixes, so that `md`, `tsv` and `srt` work too."""
    for reader in reversed(readers):
        if name.lower() == reader.name or f".{name.lower()}" in reader.suffixes:
            return reader
    raise unknown("format", name, [reader.name for reader in readers])


def by_suffix(path: str, readers: Sequence[Reader]) -> Reader | None:
    """The later reader wins, so a plugin can take over a suffix."""
    suffix = PurePath(path).suffix.lower()
    return next((reader for reader in reversed(readers) if suffix in reader.suffixes), None)


def advice(path: str) -> str | None:
    suffix = PurePath(path).suffix.lower()
    return next((f"{suffix} files cannot be read; {text}" for known, text in _ADVICE.items() if suffix in known), None)


def for_source(source: Source, readers: Sequence[Reader], as_format: str | None) -> Reader:
    if as_format:
        # A Word file has lines too, but only its own reader can get at them.
        binary = as_format == "lines" and (seen := _sniff(source.data)) in _BINARY and seen
        return named(binary or as_format, readers)
    reader = by_suffix(source.path, readers)
    if reader and reader.source != "mom-core":
        return reader
    seen = _sniff(source.data)
    if reader is None:
        return named(seen or "text", readers)
    if seen in _BINARY and seen != reader.name:
        raise MomError(f"this is {_BINARY[seen]} under another name; rename it, or use --as {seen}")
    return named("vtt", readers) if (reader.name, seen) == ("text", "vtt") else reader


def _sniff(data: bytes) -> str | None:
    if data.startswith(b"{\\rtf"):
        raise MomError(f"this is a Rich Text file; {_ADVICE[DOCUMENTS]}")
    if data.startswith(b"%PDF-"):
        return "pdf"
    if data.startswith(b"PK\x03\x04"):
        return "docx" if b"word/document" in data else "xlsx" if b"xl/workbook" in data else None
    head = data[:4000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    return "vtt" if _SUBTITLES.match(head) else "json" if _JSON.match(head) else None
