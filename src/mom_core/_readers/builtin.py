"""Registers the built-in readers as any plugin would. A reader's module is imported when a file needs it."""

from collections.abc import Iterable
from functools import partial
from importlib import import_module

from mom_core._errors import MomError
from mom_core._hooks import hookimpl
from mom_core._readers.model import Block, Reader, Source


def _read(module: str, function: str, source: Source) -> Iterable[Block]:
    try:
        reader = import_module(f"mom_core._readers.{module}")
    except ImportError as error:
        raise MomError(f"reading this needs the module {error.name}; install mom-core's 'documents' extra") from None
    blocks: Iterable[Block] = getattr(reader, function)(source)
    return blocks


@hookimpl
def mom_readers() -> list[Reader]:
    return [
        Reader("text", [".txt", ".text", ".prompt"], partial(_read, "text", "read")),
    ]
