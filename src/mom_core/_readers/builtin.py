"""The built-in readers. A reader's module is imported only when a file needs it."""

from collections.abc import Iterable
from functools import partial
from importlib import import_module

from mom_core._base.errors import MomError
from mom_core._model.blocks import Block
from mom_core._readers.model import Reader, Source


def _read(module_name: str, source: Source) -> Iterable[Block]:
    try:
        module = import_module(f"mom_core._readers.{module_name}")
    except ImportError as error:
        raise MomError(
            f"reading this needs the module {error.name}; install mom-core's 'documents' extra"
        ) from None
    blocks: Iterable[Block] = module.read(source)
    return blocks


def _reader(name: str, suffixes: list[str], module_name: str, *, in_folders: bool = True) -> Reader:
    return Reader(name, suffixes, partial(_read, module_name), in_folders)


READERS = [
    _reader("text", [".txt", ".text", ".prompt"], "markup.text"),
    _reader("lines", [], "markup.text"),
    _reader("markdown", [".md", ".markdown", ".mdx"], "markup.markdown"),
    _reader("docx", [".docx", ".docm", ".dotx", ".dotm"], "office.word"),
    _reader("odt", [".odt", ".ott"], "office.opendocument"),
    _reader("rtf", [".rtf"], "office.rtf"),
    _reader("html", [".html", ".htm", ".xhtml"], "markup.html", in_folders=False),
    _reader("pdf", [".pdf"], "pdf.pages"),
    _reader("csv", [".csv", ".tsv"], "data.delimited"),
    _reader("xlsx", [".xlsx", ".xlsm"], "office.excel"),
    _reader("vtt", [".vtt", ".srt"], "speech.subtitles"),
    _reader("qsf", [".qsf"], "data.json"),
    _reader("json", [".json", ".jsonl", ".ndjson"], "data.json", in_folders=False),
    _reader("yaml", [".yaml", ".yml"], "data.yaml", in_folders=False),
    _reader("python", [".py"], "data.python", in_folders=False),
]
