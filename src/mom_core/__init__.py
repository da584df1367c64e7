"""Find hypothetical, leading, opinion and pricing questions in interview scripts."""

from importlib import import_module
from typing import TYPE_CHECKING

from mom_core._defaults import lint_question, lint_script
from mom_core._errors import MomError
from mom_core._hooks import Command, hookimpl
from mom_core._linter import Linter
from mom_core._options import Options
from mom_core._packs.model import Override, Pack, Rule
from mom_core._plugins import Plugins, load_plugins
from mom_core._readers.model import Block, Location, Reader, Source
from mom_core._report import FileReport, Message, Report
from mom_core._results import LintResult, LintViolation
from mom_core._run import Run
from mom_core._save import save_text
from mom_core._script.model import Question, Script, Skipped, Transcript, Turn

if TYPE_CHECKING:
    from mom_core._preflight.gate import Preflight, preflight
    from mom_core._review.review import Exchange, Review
    from mom_core._review.signals import Signal

__all__ = [
    "Block",
    "Command",
    "Exchange",
    "FileReport",
    "LintResult",
    "LintViolation",
    "Linter",
    "Location",
    "Message",
    "MomError",
    "Options",
    "Override",
    "Pack",
    "Plugins",
    "Preflight",
    "Question",
    "Reader",
    "Report",
    "Review",
    "Rule",
    "Run",
    "Script",
    "Signal",
    "Skipped",
    "Source",
    "Transcript",
    "Turn",
    "hookimpl",
    "lint_question",
    "lint_script",
    "load_plugins",
    "preflight",
    "save_text",
]

# Linting needs none of these, so they are imported when first named.
_LATER = {
    "Exchange": "_review.review",
    "Review": "_review.review",
    "Signal": "_review.signals",
    "Preflight": "_preflight.gate",
    "preflight": "_preflight.gate",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module 'mom_core' has no attribute {name!r}")
        return getattr(import_module(f"mom_core.{_LATER[name]}"), name)
