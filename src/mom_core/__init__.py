"""Find hypothetical, leading, opinion and pricing questions in interview scripts."""

from importlib import import_module
from typing import TYPE_CHECKING

from mom_core._api.defaults import lint_question, lint_script, preflight
from mom_core._api.linter import Linter
from mom_core._api.run import Run
from mom_core._api.search import PhraseSearch
from mom_core._base.errors import MomError
from mom_core._base.saving import locked, save_text
from mom_core._checks.check import Check
from mom_core._engine.hooks import Command, Output, hookimpl
from mom_core._engine.plugins import Plugins, load_plugins
from mom_core._model.blocks import Block, Location
from mom_core._model.document import Document
from mom_core._model.findings import Finding
from mom_core._model.language import sentence_spans
from mom_core._model.options import Options
from mom_core._model.report import FileReport, Message, Report
from mom_core._model.results import LintResult, LintViolation
from mom_core._model.script import Question, Script, Skipped, Transcript, Turn
from mom_core._model.severity import Severity
from mom_core._model.text import Position, Range
from mom_core._readers.model import Reader, Source
from mom_core._rules.pack import Pack
from mom_core._rules.rule import Override, Phrase, Rule, Setting
from mom_core._rules.topics import PhraseMatch

if TYPE_CHECKING:
    from mom_core._preflight.gate import Preflight
    from mom_core._review.model import Advice, Exchange, Review
    from mom_core._review.signals import Signal
    from mom_core._study.grid import Asked, Study

__all__ = [
    "Advice",
    "Asked",
    "Block",
    "Check",
    "Command",
    "Document",
    "Exchange",
    "FileReport",
    "Finding",
    "LintResult",
    "LintViolation",
    "Linter",
    "Location",
    "Message",
    "MomError",
    "Options",
    "Output",
    "Override",
    "Pack",
    "Phrase",
    "PhraseMatch",
    "PhraseSearch",
    "Plugins",
    "Position",
    "Preflight",
    "Question",
    "Range",
    "Reader",
    "Report",
    "Review",
    "Rule",
    "Run",
    "Script",
    "Setting",
    "Severity",
    "Signal",
    "Skipped",
    "Source",
    "Study",
    "Transcript",
    "Turn",
    "hookimpl",
    "lint_question",
    "lint_script",
    "load_plugins",
    "locked",
    "preflight",
    "save_text",
    "sentence_spans",
]

# Linting needs none of these, so they are imported when first named.
_LATER = {
    "Advice": "_review.model",
    "Asked": "_study.grid",
    "Study": "_study.grid",
    "Exchange": "_review.model",
    "Review": "_review.model",
    "Signal": "_review.signals",
    "Preflight": "_preflight.gate",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module 'mom_core' has no attribute {name!r}")
        return getattr(import_module(f"mom_core.{_LATER[name]}"), name)
