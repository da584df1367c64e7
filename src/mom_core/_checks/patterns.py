"""The check that matches the packs' rules against each question."""

from collections.abc import Iterable, Sequence

from mom_core._checks.check import Checker, Found, Progress
from mom_core._model.document import Document
from mom_core._model.findings import Finding
from mom_core._rules.matcher import Matcher


class PatternChecker(Checker):
    def __init__(self, matcher: Matcher, names: Iterable[str]) -> None:
        self._matcher = matcher
        self.names = frozenset(names)

    def findings(self, documents: Sequence[Document], progress: Progress) -> Found:
        for done, document in enumerate(documents):
            progress("Checking", done, len(documents))
            for question in document.script.questions:
                for rule, span, severity, _ in self._matcher.find(question.text):
                    finding = Finding(
                        question,
                        span,
                        rule=rule.name,
                        category=rule.category,
                        severity=severity,
                        explanation=rule.explanation,
                        suggestion=rule.suggestion,
                    )
                    yield document, finding
