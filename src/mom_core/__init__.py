"""Find hypothetical, leading, opinion and pricing questions in interview scripts."""

from importlib import import_module
from typing import TYPE_CHECKING

from mom_core._api.defaults import lint_question, lint_script, preflight
from mom_core._api.linter import Linter
from mom_core._api.run import Run
from mom_core._api.search import PhraseSearch
from mom_core._base.errors import MomError
from mom_core._base.saving import locked, save_bytes, save_text
from mom_core._checks.check import Check
from mom_core._engine.hooks import Command, Output, hookimpl
from mom_core._engine.plugins import Plugins, load_plugins
from mom_core._model.blocks import Block, Location
from mom_core._model.document import Document
from mom_core._model.findings import Finding
from mom_core._model.foreign import foreign_language
from mom_core._model.language import sentence_spans
from mom_core._model.listening import Call, Label, Listener
from mom_core._model.options import Options
from mom_core._model.report import FileReport, Message, Report
from mom_core._model.results import LintResult, LintViolation
from mom_core._model.script import Question, Script, Skipped, Transcript, Turn
from mom_core._model.sentence import Sentence
from mom_core._model.severity import Severity
from mom_core._model.text import Position, Range
from mom_core._readers.model import Reader, Source
from mom_core._rules.pack import Pack
from mom_core._rules.rule import Override, Phrase, Rule, Setting
from mom_core._rules.subject import Subject
from mom_core._rules.topics import PhraseMatch

if TYPE_CHECKING:
    from mom_core._api.study_folder import CheckedQuotation, Marking, StudyFolder
    from mom_core._editing.edit import Edit, Edited
    from mom_core._preflight.gate import Preflight
    from mom_core._review.model import Advice, Exchange, Review, Signal, Tie
    from mom_core._study.evidence import Evidence, Quote
    from mom_core._study.grid import Asked, Study
    from mom_core._study.reactions import Reaction
    from mom_core._study.sharing import Shared
    from mom_core._study.summary import Assumption, Summary, Technique, Theme

__all__ = [
    "Advice",
    "Asked",
    "Assumption",
    "Block",
    "Call",
    "Check",
    "CheckedQuotation",
    "Command",
    "Document",
    "Edit",
    "Edited",
    "Evidence",
    "Exchange",
    "FileReport",
    "Finding",
    "Label",
    "LintResult",
    "LintViolation",
    "Linter",
    "Listener",
    "Location",
    "Marking",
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
    "Quote",
    "Range",
    "Reaction",
    "Reader",
    "Report",
    "Review",
    "Rule",
    "Run",
    "Script",
    "Sentence",
    "Setting",
    "Severity",
    "Shared",
    "Signal",
    "Skipped",
    "Source",
    "Study",
    "StudyFolder",
    "Subject",
    "Summary",
    "Technique",
    "Theme",
    "Tie",
    "Transcript",
    "Turn",
    "foreign_language",
    "hookimpl",
    "lint_question",
    "lint_script",
    "load_plugins",
    "locked",
    "preflight",
    "save_bytes",
    "save_text",
    "sentence_spans",
]

# Linting needs none of these, so they are imported when first named.
_LATER = {
    "Advice": "_review.model",
    "Asked": "_study.grid",
    "Assumption": "_study.summary",
    "CheckedQuotation": "_api.study_folder",
    "Edit": "_editing.edit",
    "Edited": "_editing.edit",
    "Evidence": "_study.evidence",
    "Exchange": "_review.model",
    "Marking": "_api.study_folder",
    "Preflight": "_preflight.gate",
    "Quote": "_study.evidence",
    "Reaction": "_study.reactions",
    "Review": "_review.model",
    "Shared": "_study.sharing",
    "Signal": "_review.model",
    "Study": "_study.grid",
    "StudyFolder": "_api.study_folder",
    "Summary": "_study.summary",
    "Technique": "_study.summary",
    "Theme": "_study.summary",
    "Tie": "_review.model",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module 'mom_core' has no attribute {name!r}")
        return getattr(import_module(f"mom_core.{_LATER[name]}"), name)
