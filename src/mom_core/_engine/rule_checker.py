"""The checker that matches the packs' rules against each question."""

from collections.abc import Callable, Mapping, Sequence

import attrs

from mom_core._checks.check import Checker, Found, Progress
from mom_core._engine.overrides import Overrides
from mom_core._model.document import Document
from mom_core._model.findings import Finding
from mom_core._model.results import most_specific
from mom_core._model.script import Question
from mom_core._rules.matcher import Hit, Matcher
from mom_core._rules.pack import BUILT_IN, Pack
from mom_core._rules.rule import Rule
from mom_core._rules.scan import Scan
from mom_core._rules.scanner import Scanner
from mom_core._rules.tailoring import Tailor


class RuleChecker(Checker):
    """A question is scanned once, for its rules, its overrides and its rewording.

    `tailor` is called when a finding first needs rewording. Without it, none is reworded.
    """

    applies_overrides = True

    def __init__(
        self,
        rules: Sequence[tuple[Rule, Pack]],
        scanner: Scanner,
        matcher: Matcher,
        overrides: Overrides,
        tailor: Callable[[], Tailor] | None,
        stock: Mapping[str, Sequence[str]],
    ) -> None:
        self.names = frozenset(rule.name for rule, _ in rules)
        self._built_in = {rule.name for rule, pack in rules if pack.source == BUILT_IN}
        self._scanner = scanner
        self._matcher = matcher
        self._overrides = overrides
        self._tailor = tailor
        self._stock = stock

    def findings(self, documents: Sequence[Document], progress: Progress) -> Found:
        for done, document in enumerate(documents):
            progress("Checking", done, len(documents))
            for question in document.script.questions:
                for finding in self.findings_in(question):
                    yield document, finding

    def findings_in(self, question: Question, *, reword: bool = True) -> list[Finding]:
        scan = Scan(question.text, self._scanner)
        hits = self._matcher.hits(scan)
        if not hits:
            return []
        rewordings = _rewordings(hits, scan, self._tailor()) if reword and self._tailor else {}
        findings = []
        for hit in hits:
            rule = hit.rule
            severity, reason = self._overrides.verdict(rule.name, hit.severity, hit.span, scan)
            # An override that gives a reason has found it mostly harmless, as a real ask is.
            is_softened = severity == "warning" and reason
            suggestion = None if is_softened else rewordings.get(hit) or self._stock_for(rule)
            finding = Finding(
                question,
                scan.as_written(hit.span),
                rule=rule.name,
                category=rule.category,
                severity=severity,
                reason=reason,
                explanation=rule.explanation,
                suggestion=suggestion,
            )
            findings.append(finding)
        return self._with_one_suggestion(findings) if len(findings) > 1 else findings

    def _with_one_suggestion(self, findings: list[Finding]) -> list[Finding]:
        """mom's own rules all give that of the most specific fault. Any other keeps its own."""
        best = most_specific(finding for finding in findings if finding.severity != "kept")
        if best is None:
            return findings
        return [
            attrs.evolve(finding, suggestion=best.suggestion)
            if finding.suggestion not in (None, best.suggestion) and finding.rule in self._built_in
            else finding
            for finding in findings
        ]

    def _stock_for(self, rule: Rule) -> str | None:
        about_the_subject = self._stock.get(rule.name)
        return about_the_subject[0] if about_the_subject else rule.suggestion


def _rewordings(hits: list[Hit], scan: Scan, tailor: Tailor) -> dict[Hit, str | None]:
    """Hits in one sentence mostly have the same frames, and so share one rewording."""
    by_sentence_and_frames: dict[tuple[int, int], str | None] = {}
    rewordings = {}
    for hit in hits:
        frames = tailor.frames_for(hit.rule.name)
        if not (frames and scan.sentences):
            continue
        number = scan.sentence_number(hit.span)
        key = (number, frames)
        if key not in by_sentence_and_frames:
            sentence = scan.sentences[number]
            by_sentence_and_frames[key] = tailor.rewording(sentence, scan.text, frames)
        rewordings[hit] = by_sentence_and_frames[key]
    return rewordings
