"""The checks as checks.toml describes them. Each names the module that holds a function of its own name."""

import tomllib
from collections.abc import Iterable
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

from mom_core import Check, Document, Finding


@cache
def entries() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_name("checks.toml").read_text(encoding="utf-8"))


def _run(name: str, module: str, document: Document) -> Iterable[Finding]:
    function = getattr(import_module(f"mom_prompts.{module}"), name.replace("-", "_"))
    found: Iterable[Finding] = function(import_module("mom_prompts.inputs").parsed(document))
    return dict.fromkeys(found)


def checks() -> list[Check]:
    return [
        Check(
            name,
            partial(_run, name, entry["in"]),
            category=f"prompt-{entry['in']}",
            kinds=["prompt"],
            bad=[entry["bad"]],
            good=[entry["good"]],
            **{key: entry[key] for key in ("severity", "explanation", "suggestion")},
        )
        for name, entry in entries().items()
    ]
