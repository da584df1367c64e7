"""Which reader a file gets: by `--as`, by its suffix, or by its first bytes."""

from collections.abc import Sequence
from pathlib import PurePath

from mom_core._base.errors import MomError, unknown
from mom_core._readers.model import Reader, Source
from mom_core._readers.sniffing import sniff

_AS_TEXT = "or use --as text to read it as it is"
_FOR_MARKUP = f"export the questions as .docx, PDF or plain text, {_AS_TEXT}"
_DOCUMENT_ADVICE: dict[tuple[str, ...], str] = {
    (
        ".doc",
        ".dot",
        ".pages",
        ".gdoc",
        ".wpd",
        ".fodt",
        ".epub",
        ".mht",
        ".mhtml",
    ): "export it as .docx or plain text",
    (".xls", ".xlsb", ".ods", ".numbers", ".gsheet"): "export it as .xlsx or .csv",
    (".ppt", ".pptx", ".odp", ".gslides"): "export it as PDF or plain text",
    (".tex", ".ltx", ".lss", ".lsg", ".lsq"): _FOR_MARKUP,
}
DOCUMENTS = tuple(suffix for suffixes in _DOCUMENT_ADVICE for suffix in suffixes)
"""Files with no reader that are worth a word when they are met in a folder."""
_SOURCE_CODE = (
    *(
        ".c",
        ".cjs",
        ".cpp",
        ".cs",
        ".css",
        ".dart",
        ".go",
        ".h",
        ".java",
        ".js",
        ".jsx",
        ".kt",
        ".lua",
        ".mjs",
    ),
    *(
        ".mts",
        ".php",
        ".r",
        ".rb",
        ".rs",
        ".scala",
        ".sh",
        ".sql",
        ".svelte",
        ".swift",
        ".ts",
        ".tsx",
        ".vue",
    ),
)
_ADVICE: dict[tuple[str, ...], str] = {
    **_DOCUMENT_ADVICE,
    (".key",): "export it as PDF or plain text",
    (".xml", ".svg", ".xlf", ".xliff", ".ttml", ".opml"): _FOR_MARKUP,
    _SOURCE_CODE: f"move the questions to a text, JSON or YAML file, {_AS_TEXT}",
    (
        ".mp3",
        ".m4a",
        ".wav",
        ".aac",
        ".flac",
        ".ogg",
        ".opus",
        ".wma",
        ".mp4",
        ".mov",
        ".mkv",
        ".webm",
    ): ("export a transcript of the recording as .vtt, .srt or .txt"),
    (
        ".png",
        ".jpg",
        ".jpeg",
        ".heic",
        ".tif",
        ".tiff",
    ): "run text recognition (OCR) on it and export the text",
}
_BINARY = {
    "pdf": "a PDF",
    "docx": "a Word file",
    "xlsx": "an Excel file",
    "odt": "an OpenDocument file",
    "rtf": "a Rich Text file",
}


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
    return next(
        (
            f"{suffix} files cannot be read; {text}"
            for known, text in _ADVICE.items()
            if suffix in known
        ),
        None,
    )


def for_source(source: Source, readers: Sequence[Reader], as_format: str | None) -> Reader:
    if as_format:
        # A Word file has lines too, but only its own reader can get at them.
        own = as_format == "lines" and (seen := sniff(source.data)) in (*_BINARY, "html") and seen
        return named(own or as_format, readers)
    reader = by_suffix(source.path, readers)
    if reader and reader.source != "mom-core":
        return reader
    seen = sniff(source.data)
    if reader is None:
        if seen in ("XML", "LaTeX"):
            raise MomError(f"this is {seen}, which cannot be read; {_FOR_MARKUP}")
        return named(seen or "text", readers)
    if reader.name == "text" and seen in ("vtt", "rtf"):
        return named(seen, readers)
    if seen in _BINARY and seen != reader.name:
        raise MomError(f"this is {_BINARY[seen]} under another name; rename it, or use --as {seen}")
    return reader
