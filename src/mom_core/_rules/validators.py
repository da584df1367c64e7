"""Checks on the fields of rules, packs and checks, as attrs calls them."""

import re
from collections.abc import Callable
from typing import Any

import attrs

from mom_core._base.errors import MomError, unknown
from mom_core._model.severity import Severity

_KEBAB_CASE = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")


def kebab_case(_: object, field: "attrs.Attribute[str]", value: object) -> None:
    if not (isinstance(value, str) and _KEBAB_CASE.fullmatch(value)):
        raise MomError(f"the {field.name} {value!r} must be lower-case words joined by hyphens")


def one_line(_: object, field: "attrs.Attribute[Any]", value: object) -> None:
    if not (isinstance(value, str) and value.strip()) and not _is_left_out(field, value):
        raise MomError(f"the {field.name} must be a line of text, not {value!r}")


def severity_among(*choices: Severity) -> Callable[[object, "attrs.Attribute[Any]", Any], None]:
    def check(_: object, field: "attrs.Attribute[Any]", value: Any) -> None:
        if value not in choices and not _is_left_out(field, value):
            raise unknown("severity", str(value), choices)

    return check


def _is_left_out(field: "attrs.Attribute[Any]", value: object) -> bool:
    """Only a field whose default is None is optional."""
    return value is None and field.default is None
