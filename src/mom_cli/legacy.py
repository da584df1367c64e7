"""The specification's original entry point: exactly the twelve rules, one question a line."""

import sys
from collections.abc import Iterable

from mom_cli.console.guard import guarded
from mom_cli.console.terminal import EXIT_ERROR, say, write
from mom_cli.linting import lint_and_report
from mom_core import Linter, LintResult, MomError, Options, load_plugins

_USAGE = "usage: python -m helpers.interview_validator [FILE]"
# Only this one pack is taken, so that no other plugin, working or broken, has any effect here.
_SPEC_PACKS = [pack for pack in load_plugins().packs if pack.name == "spec"]

RULES = [rule for pack in _SPEC_PACKS for rule in pack.rules]
_LINTER = Linter(_SPEC_PACKS) if _SPEC_PACKS else None


def _linter() -> Linter:
    if _LINTER is None:
        raise MomError(
            "the twelve rules are missing: mom-rules-builtin is not installed, or is switched off"
        )
    return _LINTER


def lint_question(question: str) -> LintResult:
    return _linter().lint_question(question)


def lint_script(questions: Iterable[str]) -> list[LintResult]:
    return _linter().lint_script(questions)


def main() -> None:
    sys.exit(guarded(_run, sys.argv[1:]))


def _run(paths: list[str]) -> int:
    if paths in (["-h"], ["--help"]):
        write(_USAGE + "\n")
        return 0
    if any(path.startswith("-") and path != "-" for path in paths):
        say(_USAGE)
        return EXIT_ERROR
    return lint_and_report(paths, Options(as_format="lines"), "text", linter=_linter())
