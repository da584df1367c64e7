"""Which reader a file gets: by `--as`, by its suffix, or by its first bytes."""

from collections.abc import Sequence
from pathlib import PurePath

from mom_core._base.errors import MomError, unknown
from mom_core._readers.model import BUILT_IN, Reader, Source
from mom_core._readers.sniffing import sniff, sniff_signature

_AS_TEXT = "or use --as text to read it as it is"
_FOR_DOCUMENTS = "export it as .docx or plain text"
_FOR_SHEETS = "export it as .xlsx or .csv"
_FOR_SLIDES = "export it as PDF or plain text"
_FOR_MARKUP = f"export the questions as .docx, PDF or plain text, {_AS_TEXT}"
_FOR_CODE = f"move the questions to a text, JSON or YAML file, {_AS_TEXT}"
_FOR_RECORDINGS = (
    "export a transcript as .vtt, .srt or .txt, "
    "or make one with `whisper FILE --output_format vtt` (pip install openai-whisper)"
)
_FOR_PICTURES = "run text recognition (OCR) on it and export the text"


def _for_suffixes(suffixes: str, what_to_do: str) -> dict[str, str]:
    return dict.fromkeys(suffixes.split(), what_to_do)


_DOCUMENT_ADVICE = {
    **_for_suffixes(".doc .dot .pages .gdoc .wpd .fodt .epub .mht .mhtml", _FOR_DOCUMENTS),
    **_for_suffixes(".xls .xlsb .ods .numbers .gsheet", _FOR_SHEETS),
    **_for_suffixes(".ppt .pptx .odp .gslides", _FOR_SLIDES),
    **_for_suffixes(".tex .ltx .lss .lsg .lsq", _FOR_MARKUP),
}
DOCUMENTS = tuple(_DOCUMENT_ADVICE)
"""Suffixes with no reader whose files may well hold questions, so a walk says that it met them."""

_RECORDING_ADVICE = {
    **_for_suffixes(".mp3 .m4a .wav .aac .flac .ogg .oga .opus .wma", _FOR_RECORDINGS),
    **_for_suffixes(".aif .aiff .amr .caf .weba", _FOR_RECORDINGS),
    **_for_suffixes(".mp4 .m4v .mov .mkv .webm .avi .wmv .mpg .mpeg .3gp", _FOR_RECORDINGS),
}
RECORDINGS = tuple(_RECORDING_ADVICE)

_CODE_ADVICE = {
    **_for_suffixes(".c .cjs .cpp .cs .css .dart .go .h .java .js .jsx .kt .lua .mjs", _FOR_CODE),
    **_for_suffixes(".mts .php .r .rb .rs .scala .sh .sql .svelte .swift .ts .tsx .vue", _FOR_CODE),
}
CODE = tuple(_CODE_ADVICE)

_ADVICE = {
    **_DOCUMENT_ADVICE,
    **_RECORDING_ADVICE,
    **_CODE_ADVICE,
    **_for_suffixes(".key", _FOR_SLIDES),
    **_for_suffixes(".xml .svg .xlf .xliff .ttml .opml", _FOR_MARKUP),
    **_for_suffixes(".png .jpg .jpeg .heic .heif .tif .tiff .gif .webp .bmp .avif", _FOR_PICTURES),
}

# The formats that make no sense as plain text, and what a message calls each.
_NOT_PLAIN_TEXT = {
    "pdf": "a PDF",
    "docx": "a Word file",
    "xlsx": "an Excel file",
    "odt": "an OpenDocument file",
    "rtf": "a Rich Text file",
}


def named(name: str, readers: Sequence[Reader]) -> Reader:
    """The reader with this name or this suffix, so that `md`, `tsv` and `srt` work too."""
    wanted = name.lower()
    for reader in reversed(readers):
        if wanted == reader.name or f".{wanted}" in reader.suffixes:
            return reader
    raise unknown("format", name, [reader.name for reader in readers])


def by_suffix(path: str, readers: Sequence[Reader]) -> Reader | None:
    """The last reader that claims the path's suffix, so that a plugin can take one over."""
    suffix = _suffix(path)
    for reader in reversed(readers):
        if suffix in reader.suffixes:
            return reader
    return None


def advice(path: str) -> str | None:
    """What to tell the user, if the suffix is that of a format that mom cannot read."""
    suffix = _suffix(path)
    if suffix not in _ADVICE:
        return None
    return f"{suffix} files cannot be read; {_ADVICE[suffix]}"


def _suffix(path: str) -> str:
    return PurePath(path).suffix.lower()


def for_source(source: Source, readers: Sequence[Reader], as_format: str | None) -> Reader:
    if as_format == "lines":
        return _for_lines(source, readers)
    if as_format:
        return named(as_format, readers)
    reader = by_suffix(source.path, readers)
    if reader is None:
        return _by_content(source, readers)
    if reader.source != BUILT_IN:
        return reader
    return _checked_against_content(reader, source, readers)


def _for_lines(source: Source, readers: Sequence[Reader]) -> Reader:
    """A Word file or a web page has lines too, but only its own reader can get at them."""
    content = sniff(source.data)
    if content == "html" or content in _NOT_PLAIN_TEXT:
        return named(content, readers)
    return named("lines", readers)


def _by_content(source: Source, readers: Sequence[Reader]) -> Reader:
    content = sniff(source.data)
    if content in ("XML", "LaTeX"):
        raise MomError(f"this is {content}, which cannot be read; {_FOR_MARKUP}")
    return named(content or "text", readers)


def _checked_against_content(reader: Reader, source: Source, readers: Sequence[Reader]) -> Reader:
    """A suffix can be wrong. Captions and Rich Text, for example, are often saved as `.txt`."""
    content = sniff_signature(source.data)
    if content is None or content == reader.name:
        return reader
    if reader.name == "text" and content in ("vtt", "rtf"):
        return named(content, readers)
    if content in _NOT_PLAIN_TEXT:
        what = _NOT_PLAIN_TEXT[content]
        raise MomError(f"this is {what} under another name; rename it, or use --as {content}")
    return reader
