"""The one pipeline: read, check, override, keep. The command and the library both run this."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import attrs

from mom_core._base.limits import QUESTION_CHARACTERS, too_long
from mom_core._checks.check import Checker, Progress, no_progress
from mom_core._checks.judge.check import is_wanted as judge_is_wanted
from mom_core._engine import pack_hints, skipped_passages
from mom_core._engine.keeping import Keeper
from mom_core._engine.plugins import load_plugins
from mom_core._engine.reporting import file_report, result_of
from mom_core._engine.rule_set import RuleSet
from mom_core._engine.selection import Selectors
from mom_core._engine.suggesting import without_repeats
from mom_core._model.blocks import Location
from mom_core._model.document import LOOSE_QUESTIONS, Document, Reading
from mom_core._model.findings import Finding, Unchecked
from mom_core._model.keeps import StoredKeeps
from mom_core._model.options import Options
from mom_core._model.report import FileReport
from mom_core._model.results import LintResult
from mom_core._model.script import Question, Script
from mom_core._readers.model import Reader, Source
from mom_core._readers.reading import read_blocks
from mom_core._script.reading import read_document

_NO_PLACE = Location("")


@attrs.define(eq=False)
class Pipeline:
    """What holds for the files of one project."""

    rules: RuleSet
    stored: StoredKeeps | None = None
    fail_on: str = "warning"

    def read(
        self,
        source: Source,
        readers: Sequence[Reader],
        options: Options,
        *,
        is_interview: bool = False,
    ) -> Reading:
        blocks = read_blocks(source, readers, options.as_format)
        return read_document(
            source, blocks, options, self.rules.language, is_interview=is_interview
        )

    def lint_questions(
        self, texts: Iterable[str], *, certain: bool = False
    ) -> tuple[LintResult, ...]:
        questions = [_loose_question(text) for text in texts]
        if self.stored or (not certain and judge_is_wanted()):
            document = Document(LOOSE_QUESTIONS, (), Script("", tuple(questions)))
            return lint([Job(self, Reading(document))], certain=certain).files[0].results
        # With no keeps and no judge, only the rules have anything to say of a lone question.
        findings_in = self.rules.rule_checker.findings_in
        return tuple([result_of(question.text, findings_in(question)) for question in questions])

    def every_selector(self) -> Selectors:
        """A keep may name any rule that is installed, because a teammate may have it on."""
        plugins = load_plugins()
        choice = self.rules.choice
        return Selectors([*plugins.packs, *choice.known_packs], [*plugins.checks, *choice.checks])


def _loose_question(text: str) -> Question:
    if not isinstance(text, str):
        raise TypeError(f"a question must be a str, not {type(text).__name__}")
    if len(text) > QUESTION_CHARACTERS:
        raise too_long("the text")
    return Question(text, _NO_PLACE)


class Job(NamedTuple):
    pipeline: Pipeline
    reading: Reading


class Outcome(NamedTuple):
    files: list[FileReport]
    notices: list[str]
    """What the checks that fail open left undone."""
    keepers: dict[Pipeline, Keeper]


class _Checked:
    """What the checkers said of one document, after the overrides."""

    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.unchecked: list[Unchecked] = []
        self.rules_of_questions: set[str] = set()
        """The rules whose findings are violations of single questions."""


def lint(
    jobs: Sequence[Job], *, certain: bool = False, progress: Progress = no_progress
) -> Outcome:
    """Check what was read. With `certain`, the checks that fail open are left out."""
    checked_documents = _check(jobs, certain, progress)
    keepers: dict[Pipeline, Keeper] = {}
    files = []
    notices: dict[str, None] = {}
    for job in jobs:
        checked = checked_documents.pop(job.reading.document)
        files.append(_report(job, checked, keepers))
        notices |= dict.fromkeys(omission.message for omission in checked.unchecked)
    return Outcome(files, list(notices), keepers)


def _check(jobs: Sequence[Job], certain: bool, progress: Progress) -> dict[Document, _Checked]:
    rules_of = {job.reading.document: job.pipeline.rules for job in jobs}
    # Projects may share a checker, as they all share the judge. It then gets all their documents.
    documents_of: dict[Checker, list[Document]] = {}
    for document, rules in rules_of.items():
        for checker in rules.checkers:
            if document.kind in checker.kinds and not (certain and checker.fails_open):
                documents_of.setdefault(checker, []).append(document)

    checked = {document: _Checked() for document in rules_of}
    for checker, documents in documents_of.items():
        findings_of: dict[Document, list[Finding]] = {}
        for document, outcome in checker.findings(documents, progress):
            if isinstance(outcome, Unchecked):
                checked[document].unchecked.append(outcome)
            else:
                findings_of.setdefault(document, []).append(outcome)
        for document, findings in findings_of.items():
            if not checker.applies_overrides:
                findings = rules_of[document].overrides.applied_to(findings)
            checked[document].findings += findings
            if checker.of_questions:
                checked[document].rules_of_questions.update(checker.names)
    return checked


def _report(job: Job, checked: _Checked, keepers: dict[Pipeline, Keeper]) -> FileReport:
    """Apply the keeps, and add what there is to say of the whole file."""
    pipeline, reading = job
    document = reading.document
    script = document.script
    findings = checked.findings + skipped_passages.errors_in(reading, pipeline.rules)
    if pipeline.stored or reading.directives:
        if pipeline not in keepers:
            keepers[pipeline] = Keeper(pipeline.stored, pipeline.every_selector)
        rules_that_ran = pipeline.rules.certain_names(document.kind)
        script, findings = keepers[pipeline].apply(reading, findings, rules_that_ran)
    if reading.guesses:
        script, findings = skipped_passages.set_apart(script, findings, reading)
    if hints := pack_hints.hints(document, findings, pipeline.rules):
        script = attrs.evolve(script, notices=(*script.notices, *hints))
    report = file_report(
        script, findings, checked.unchecked, checked.rules_of_questions, pipeline.fail_on
    )
    report = _with_suggestions(report, document.kind, pipeline.rules)
    is_of_a_plugins_kind = document.kind not in Checker.kinds
    return attrs.evolve(report, document=document) if is_of_a_plugins_kind else report


def _with_suggestions(report: FileReport, kind: str, rules: RuleSet) -> FileReport:
    if rules.choice.about:
        findings = [
            attrs.evolve(finding, suggestion=rules.stock[finding.rule][0])
            if finding.rule in rules.stock
            else finding
            for finding in report.findings
        ]
        report = attrs.evolve(report, findings=tuple(findings), about=rules.choice.about)
    # What was asked in a call cannot be cut any more.
    if rules.choice.reword and kind in ("guide", "survey"):
        return without_repeats(report, rules.stock)
    return report
