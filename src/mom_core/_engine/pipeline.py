"""The one pipeline: read, check, override, keep. The command and the library both run this."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import attrs

from mom_core._base.limits import QUESTION_CHARACTERS, too_long
from mom_core._checks.check import Checker, Progress, no_progress
from mom_core._engine import skipped_passages, suggesting
from mom_core._engine.keeping import Keeper
from mom_core._engine.plugins import load_plugins
from mom_core._engine.reporting import file_report
from mom_core._engine.rule_set import RuleSet
from mom_core._engine.selection import Selectors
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

    def read(self, source: Source, readers: Sequence[Reader], options: Options) -> Reading:
        blocks = read_blocks(source, readers, options.as_format)
        return read_document(source, blocks, options, self.rules.language)

    def lint_questions(
        self, texts: Iterable[str], *, certain: bool = False
    ) -> tuple[LintResult, ...]:
        script = Script("", tuple([Question(_fit_to_lint(text), _NO_PLACE) for text in texts]))
        return (
            lint([Job(self, Reading(Document(LOOSE_QUESTIONS, (), script)))], certain=certain)
            .files[0]
            .results
        )

    def every_selector(self) -> Selectors:
        """A keep may name any rule that is installed, because a teammate may have it on."""
        plugins, choice = load_plugins(), self.rules.choice
        return Selectors([*plugins.packs, *choice.known_packs], [*plugins.checks, *choice.checks])


def _fit_to_lint(question: str) -> str:
    if not isinstance(question, str):
        raise TypeError(f"a question must be a str, not {type(question).__name__}")
    if len(question) > QUESTION_CHARACTERS:
        raise too_long("the text")
    return question


class Job(NamedTuple):
    pipeline: Pipeline
    reading: Reading


class Outcome(NamedTuple):
    files: list[FileReport]
    notices: list[str]
    """What the checks that fail open left undone."""
    keepers: dict[Pipeline, Keeper]


def lint(
    jobs: Sequence[Job], *, certain: bool = False, progress: Progress = no_progress
) -> Outcome:
    """Check what was read. With `certain`, the checks that fail open are left out."""
    findings, gaps, of_questions = _check(jobs, certain, progress)
    files, keepers = [], {}
    for pipeline, reading in jobs:
        document = reading.document
        script, found = (
            document.script,
            [*findings.pop(document, ()), *skipped_passages.findings(pipeline.rules, reading)],
        )
        if pipeline.stored or reading.directives:
            if pipeline not in keepers:
                keepers[pipeline] = Keeper(pipeline.stored, pipeline.every_selector)
            script, found = keepers[pipeline].apply(
                reading, found, pipeline.rules.certain_names(document.kind)
            )
        script, found = skipped_passages.set_apart(script, found, reading)
        if found and (hints := tuple(suggesting.notices(document, found, pipeline.rules))):
            script = attrs.evolve(script, notices=(*script.notices, *hints))
        file = file_report(script, found, gaps.get(document, ()), of_questions, pipeline.fail_on)
        files.append(
            file if document.kind in Checker.kinds else attrs.evolve(file, document=document)
        )
    return Outcome(
        files, list(dict.fromkeys(gap.message for each in gaps.values() for gap in each)), keepers
    )


def _check(
    jobs: Sequence[Job], certain: bool, progress: Progress
) -> tuple[dict[Document, list[Finding]], dict[Document, list[Unchecked]], set[str]]:
    """Each document's findings after the overrides, its gaps, and the rules whose findings are violations."""
    work = defaultdict[Checker, dict[Document, RuleSet]](dict)
    for pipeline, reading in jobs:
        for checker in pipeline.rules.checkers:
            if reading.document.kind in checker.kinds and not (certain and checker.fails_open):
                work[checker][reading.document] = pipeline.rules
    findings, gaps = (
        defaultdict[Document, list[Finding]](list),
        defaultdict[Document, list[Unchecked]](list),
    )
    of_questions = set()
    for checker, rule_sets in work.items():
        for document, each in checker.findings(list(rule_sets), progress):
            if isinstance(each, Unchecked):
                gaps[document].append(each)
                continue
            rules = rule_sets[document]
            findings[document].append(rules.overrides.apply(each, rules.matcher))
            if checker.of_questions:
                of_questions.add(each.rule)
    return findings, gaps, of_questions
