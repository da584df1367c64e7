"""The check that matches the packs' rules against each question."""

from collections.abc import Callable, Iterable, Sequence

from mom_core._checks.check import Checker, Found, Progress
from mom_core._model.document import Document
from mom_core._model.findings import Finding
from mom_core._rules.matcher import Matcher
from mom_core._rules.tailoring import Tailor


class PatternChecker(Checker):
    def __init__(
        self, matcher: Matcher, names: Iterable[str], tailor: Callable[[], Tailor]
    ) -> None:
        self._matcher, self._tailor = matcher, tailor
        self.names = frozenset(names)

    def findings(self, documents: Sequence[Document], progress: Progress) -> Found:
        for done, document in enumerate(documents):
            progress("Checking", done, len(documents))
            for question in document.script.questions:
                for rule, span, severity in self._matcher.find(question.text):
                    tailored = self._tailor().suggestion(
                        rule.name, span, self._matcher.scan(question.text, ())
                    )
                    finding = Finding(
                        question,
                        span,
                        rule=rule.name,
                        category=rule.category,
                        severity=severity,
                        explanation=rule.explanation,
                        suggestion=tailored or rule.suggestion,
                    )
                    yield document, finding
