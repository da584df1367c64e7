"""The readers that `mom prompts` has beside those of the core. No other command uses them."""

from collections.abc import Iterable
from functools import partial
from importlib import import_module

from mom_core import Block, Reader, Source

JAVASCRIPT_SUFFIXES = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts")
YAML_SUFFIXES = (".yaml", ".yml")


def readers() -> list[Reader]:
    return [
        Reader("javascript", JAVASCRIPT_SUFFIXES, partial(_read, "javascript_tree"), kind="prompt"),
        Reader("templated-yaml", YAML_SUFFIXES, partial(_read, "yaml_templates"), kind="prompt"),
    ]


def _read(module_name: str, source: Source) -> Iterable[Block]:
    """The import is late, so that a parser is loaded only for a file that needs it."""
    blocks: Iterable[Block] = import_module(f"mom_prompts.{module_name}").read(source)
    return blocks
