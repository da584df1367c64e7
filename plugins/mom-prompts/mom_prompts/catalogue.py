"""The checks, as checks.toml describes them.

An entry names a module, which holds a function with the entry's name: `[dead-path]` with
`in = "instructions"` runs `instructions.dead_path`. That takes an `Agent` and yields findings.
"""

import tomllib
from collections.abc import Iterable
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from mom_core import Check, Document, Finding, Severity


class Entry(NamedTuple):
    name: str
    module: str
    codes: list[str]
    """What `--patterns` knows it by, such as H1.2. The first is shown in the JSON."""
    severity: Severity
    explanation: str
    suggestion: str
    bad: str
    good: str

    @property
    def category(self) -> str:
        return f"prompt-{self.module}"

    def has_code(self, wanted: str) -> bool:
        """A code such as H1 also stands for those under it, such as H1.2."""
        return any(code == wanted or code.startswith(f"{wanted}.") for code in self.codes)


@cache
def entries() -> dict[str, Entry]:
    text = Path(__file__).with_name("checks.toml").read_text(encoding="utf-8")
    return {
        name: Entry(
            name=name,
            module=table["in"],
            codes=table.get("codes", []),
            severity=table["severity"],
            explanation=table["explanation"],
            suggestion=table["suggestion"],
            bad=table["bad"],
            good=table["good"],
        )
        for name, table in tomllib.loads(text).items()
    }


def checks() -> list[Check]:
    return [
        Check(
            entry.name,
            partial(_run, entry),
            category=entry.category,
            severity=entry.severity,
            explanation=entry.explanation,
            suggestion=entry.suggestion,
            kinds=["prompt"],
            bad=[entry.bad],
            good=[entry.good],
        )
        for entry in entries().values()
    ]


def _run(entry: Entry, document: Document) -> Iterable[Finding]:
    # These imports are late, so that other commands never load YAML or JSON Schema.
    from mom_prompts.inputs import agent_in

    module = import_module(f"mom_prompts.{entry.module}")
    check = getattr(module, entry.name.replace("-", "_"))
    findings: Iterable[Finding] = check(agent_in(document))
    # A constant that is used twice would otherwise give the same finding twice.
    return list(dict.fromkeys(findings))
