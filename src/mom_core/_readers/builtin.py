"""The built-in readers. A reader's module is imported when a file needs it."""

from collections.abc import Iterable
from functools import partial
from importlib import import_module

from mom_core._base.errors import MomError
from mom_core._model.blocks import Block
from mom_core._readers.model import Reader, Source


def _read(module: str, source: Source) -> Iterable[Block]:
    try:
        reader = import_module(f"mom_core._readers.{module}")
    except ImportError as error:
        raise MomError(
            f"reading this needs the module {error.name}; install mom-core's 'documents' extra"
        ) from None
    blocks: Iterable[Block] = reader.read(source)
    return blocks


READERS = [
    Reader("text", [".txt", ".text", ".prompt"], partial(_read, "markup.text")),
    Reader("lines", [], partial(_read, "markup.text")),
    Reader("markdown", [".md", ".markdown", ".mdx"], partial(_read, "markup.markdown")),
    Reader("docx", [".docx", ".docm", ".dotx", ".dotm"], partial(_read, "office.word")),
    Reader("odt", [".odt", ".ott"], partial(_read, "office.opendocument")),
    Reader("rtf", [".rtf"], partial(_read, "office.rtf")),
    Reader("html", [".html", ".htm", ".xhtml"], partial(_read, "markup.html"), in_folders=False),
    Reader("pdf", [".pdf"], partial(_read, "pdf.pages")),
    Reader("csv", [".csv", ".tsv"], partial(_read, "data.delimited")),
    Reader("xlsx", [".xlsx", ".xlsm"], partial(_read, "office.excel")),
    Reader("vtt", [".vtt", ".srt"], partial(_read, "speech.subtitles")),
    Reader("qsf", [".qsf"], partial(_read, "data.json")),
    Reader("json", [".json", ".jsonl", ".ndjson"], partial(_read, "data.json"), in_folders=False),
    Reader("yaml", [".yaml", ".yml"], partial(_read, "data.yaml"), in_folders=False),
    Reader("python", [".py"], partial(_read, "data.python"), in_folders=False),
]
