"""The rule packs that come with mom, registered as any other plugin's would be."""

from pathlib import Path

from mom_core import Check, Pack, hookimpl
from mom_rules_builtin.advice import CHECKS

_PACKS = [
    "spec.toml",
    "extended",
    "answers",
    "medical.toml",
    "usability.toml",
    "screener.toml",
    "strict.toml",
]


@hookimpl
def mom_packs() -> list[Pack]:
    return [Pack.from_toml(Path(__file__).parent / "packs" / name) for name in _PACKS]


@hookimpl
def mom_checks() -> list[Check]:
    return CHECKS
