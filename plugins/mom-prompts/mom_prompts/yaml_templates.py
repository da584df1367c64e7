"""Reads YAML as a provider does, even with a template's placeholders in it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import yaml

from mom_core import Block, MomError, Source, load_plugins
from mom_prompts.model import UNKNOWN

_OPENS_A_VALUE = re.compile(r"(^[ \t]*|[:-][ \t]+)\{\{(?=.*\}\})", re.MULTILINE)
_IN_A_FLOW_LIST = re.compile(r"(?<=[\[, ])\{\{[^{}\n]*\}\}(?=[ ]*[,\]}])")
_CONTROL_LINE = re.compile(
    r"^([ \t]*)\{(?=[%#].*[%#]\}[ \t]*$|\{-? ?(?:if|else|end|range)\b)", re.M
)
_ONLY_A_PLACEHOLDER = re.compile(r"\s*(?:\$?\{\{[^{}]*\}\}|\$\{[^{}]*\}\}?|\$_+)\s*")


def read(source: Source) -> Iterable[Block]:
    text, _ = load(source.text())
    core_reader = next(reader for reader in load_plugins().readers if reader.name == "yaml")
    return core_reader.read(Source(source.path, text.encode()))


def load(text: str) -> tuple[str, list[Any]]:
    """The text that could be parsed, and the value of each of its documents."""
    with suppress(MomError):
        return text, _values(text)
    masked = _masked(text)
    return masked, _values(masked)


def is_placeholder(value: str) -> bool:
    return bool(_ONLY_A_PLACEHOLDER.fullmatch(value))


def _masked(text: str) -> str:
    """YAML takes a brace for the start of a mapping. Every other character keeps its place."""
    text = _CONTROL_LINE.sub(r"\1#", text)
    text = _IN_A_FLOW_LIST.sub(lambda found: "$".ljust(len(found[0]), "_"), text)
    return _OPENS_A_VALUE.sub(r"\1${", text)


def _values(text: str) -> list[Any]:
    try:
        return list(yaml.load_all(text, _Loader))
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line = mark.line + 1 if mark else 1
        raise MomError(f"not valid YAML at line {line}: {error.problem}") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise MomError(f"not valid YAML at line {line}: {error.reason}") from None
    except RecursionError:
        raise MomError("nested too deeply to read") from None


class _Loader(yaml.SafeLoader):
    """As in YAML 1.2, `on`, `no` and a date are text."""

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except (ValueError, LookupError, AttributeError):
            # PyYAML lets these through, with no line, for such a value as `!!int ""`.
            problem = f"this is no {node.tag.rpartition(':')[2]}"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark) from None


def _construct_text(loader: _Loader, node: yaml.Node) -> Any:
    return node.value


def _construct_boolean(loader: _Loader, node: yaml.Node) -> Any:
    booleans = {"true": True, "false": False}
    return booleans.get(node.value.lower(), node.value)


def _construct_tagged(loader: _Loader, tag: str, node: yaml.Node) -> Any:
    """A tag such as !include stands for something that cannot be seen from here."""
    return UNKNOWN


_Loader.add_constructor("tag:yaml.org,2002:timestamp", _construct_text)
_Loader.add_constructor("tag:yaml.org,2002:value", _construct_text)
_Loader.add_constructor("tag:yaml.org,2002:bool", _construct_boolean)
_Loader.add_multi_constructor("", _construct_tagged)
