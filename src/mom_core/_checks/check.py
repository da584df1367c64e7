"""A check: a function from a document to findings, with a name by which users choose it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence, Set

import attrs

from mom_core._base.arguments import texts
from mom_core._base.errors import MomError, describe, switch_off, unknown
from mom_core._model.blocks import Block
from mom_core._model.document import INTERVIEW_KINDS, LOOSE_QUESTIONS, Document
from mom_core._model.findings import Finding, Unchecked
from mom_core._model.script import Question
from mom_core._model.severity import Severity
from mom_core._rules.failure import Failure
from mom_core._rules.validators import kebab_case, one_line, severity_among

Progress = Callable[[str, int, int], None]
"""It is told what is being done, how many are done, and how many there are."""
Found = Iterator[tuple[Document, Finding | Unchecked]]
_SEVERITIES_OF_FINDINGS: tuple[Severity, ...] = ("error", "warning", "advice")


@attrs.frozen(eq=False)
class Check:
    """Checks a whole document of one of its `kinds`. `run` gets it, and yields each `Finding`."""

    name: str = attrs.field(validator=kebab_case)
    run: Callable[[Document], Iterable[Finding] | None] = attrs.field(
        validator=attrs.validators.is_callable()
    )
    category: str = attrs.field(validator=kebab_case, kw_only=True)
    explanation: str = attrs.field(validator=one_line, kw_only=True)
    suggestion: str | None = attrs.field(default=None, validator=one_line, kw_only=True)
    severity: Severity = attrs.field(
        default="warning", validator=severity_among(*_SEVERITIES_OF_FINDINGS, "off"), kw_only=True
    )
    kinds: tuple[str, ...] = attrs.field(default=INTERVIEW_KINDS, converter=texts, kw_only=True)
    bad: tuple[str, ...] = attrs.field(default=(), converter=texts, repr=False, kw_only=True)
    good: tuple[str, ...] = attrs.field(default=(), converter=texts, repr=False, kw_only=True)
    source: str = attrs.field(default="", kw_only=True)
    """The distribution that it came from. The loader fills this in."""


class Checker(ABC):
    """What the pipeline runs. It gets all the documents of a run at once, to share work."""

    kinds: Sequence[str] = (*INTERVIEW_KINDS, LOOSE_QUESTIONS)
    names: Set[str]
    """The rules under which it reports."""
    of_questions = True
    """Its findings are violations of single questions, which would be the same in any file."""
    fails_open = False
    """It may give no answer, so it is left out where results must be certain."""
    applies_overrides = False
    """Its findings have been through the overrides already."""

    @abstractmethod
    def findings(self, documents: Sequence[Document], progress: Progress) -> Found: ...

    def __call__(self, document: Document) -> list[Finding]:
        """This lets a checker be the `run` of a `Check`."""
        outcomes = self.findings([document], no_progress)
        return [outcome for _, outcome in outcomes if isinstance(outcome, Finding)]


def no_progress(what: str, done: int, total: int) -> None:
    pass


def checker_of(check: Check) -> Checker:
    return check.run if isinstance(check.run, Checker) else _PluginChecker(check)


class _PluginChecker(Checker):
    """Runs a plugin's function on one document at a time. The function may fail in any way."""

    of_questions = False

    def __init__(self, check: Check) -> None:
        self._check = check
        self.kinds = check.kinds
        self.names = {check.name}

    def findings(self, documents: Sequence[Document], progress: Progress) -> Found:
        for document in documents:
            for finding in self._run(document):
                yield document, finding

    def _run(self, document: Document) -> list[Finding]:
        check = self._check
        try:
            return [self._completed(finding) for finding in check.run(document) or ()]
        except (Exception, SystemExit) as error:
            failed = f"the check '{check.name}' from {check.source} failed ({describe(error)})"
            raise Failure(f"{failed} and was stopped; {switch_off(check.source)}", check) from error

    def _completed(self, finding: Finding) -> Finding:
        """The finding, with what it left empty filled in from the check."""
        _refuse_if_malformed(finding)
        check = self._check
        # A check that is off by default was selected by name, and then warns.
        usual_severity = "warning" if check.severity == "off" else check.severity
        return attrs.evolve(
            finding,
            rule=check.name,
            category=check.category,
            severity=finding.severity or usual_severity,
            explanation=str(finding.explanation or check.explanation),
            suggestion=finding.suggestion or check.suggestion,
        )


def _refuse_if_malformed(finding: Finding) -> None:
    if not (isinstance(finding, Finding) and isinstance(finding.at, Block | Question | None)):
        raise MomError(f"it gave {finding!r:.80}, not a Finding at a block or a question")
    if finding.span and not 0 <= finding.span[0] < finding.span[1] <= len(finding.text):
        raise MomError(f"it gave the span {finding.span!r}, which is not within the text")
    if finding.severity and finding.severity not in _SEVERITIES_OF_FINDINGS:
        raise unknown("severity", finding.severity, _SEVERITIES_OF_FINDINGS)
