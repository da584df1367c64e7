"""Runs a set of rules over one text."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from mom_core._base.errors import MomError
from mom_core._model.severity import Severity
from mom_core._model.text import Span
from mom_core._rules.failure import Failure
from mom_core._rules.finder import Finder
from mom_core._rules.pack import Pack, is_timed
from mom_core._rules.rule import Override, Phrase, Rule, regexes_of
from mom_core._rules.scan import Scan
from mom_core._rules.scanner import Scanner
from mom_core._rules.spans import earlier_then_longer, outside, tidied


class Hit(NamedTuple):
    rule: Rule
    span: Span
    severity: Severity


class _Scope:
    """Where a match counts: in one setting of `where`, if there are any, and none of `not_in`."""

    def __init__(
        self, where: tuple[str, ...], not_in: tuple[str, ...], pack: Pack, scanner: Scanner
    ) -> None:
        self._where = scanner.add_settings(where, pack)
        self._not_in = scanner.add_settings(not_in, pack)

    def holds(self, span: Span, scan: Scan) -> bool:
        if self._where and not scan.is_in(span, self._where):
            return False
        return not (self._not_in and scan.is_in(span, self._not_in))


class _LinkedPhrase:
    """One phrase of a rule, with what it changes of the rule's severity and settings."""

    def __init__(self, phrase: Phrase, rule: Rule, pack: Pack, scanner: Scanner) -> None:
        self.finder = scanner.linker.finder(phrase, pack)
        self.severity = phrase.severity or rule.severity
        self.scope = _Scope(phrase.where or rule.where, rule.not_in + phrase.not_in, pack, scanner)


_PhraseMatch = tuple[_LinkedPhrase, Span]


class _LinkedRule:
    """A rule with its lists and settings filled in."""

    def __init__(self, rule: Rule, pack: Pack, scanner: Scanner) -> None:
        self.rule = rule
        self.pack = pack
        self.patterns = scanner.patterns.add(regexes_of(rule).patterns)
        self.phrases = [_LinkedPhrase(phrase, rule, pack, scanner) for phrase in rule.match]
        self._scope = _Scope(rule.where, rule.not_in, pack, scanner)
        self._spared_patterns = scanner.patterns.add(regexes_of(rule).exceptions)
        self._spared_phrases = scanner.add_phrases(rule.spare, pack)
        self._is_timed = is_timed(pack)

    @property
    def is_only_a_function(self) -> bool:
        return not (self.patterns or self.phrases)

    def hits(self, scan: Scan, matches: Sequence[_PhraseMatch], earlier: list[Hit]) -> list[Hit]:
        """What is left of its matches after its settings, the earlier rules and its exceptions."""
        severities = self._candidates(scan, matches)
        if not severities:
            return []
        rule = self.rule
        spans = list(severities)
        if self.pack.defer and earlier:
            taken = [hit.span for hit in earlier if hit.rule.category == rule.category]
            spans = outside(spans, taken)
        if spans and (self._spared_patterns or self._spared_phrases):
            spared = scan.spans_of(
                self._spared_patterns, self._spared_phrases, timed=self._is_timed
            )
            spans = outside(spans, spared)
        if len(spans) > 1 and matches:
            spans = self._strongest(spans, severities, scan.text)
        else:
            spans = tidied(spans, scan.text)
        return [Hit(rule, span, severities.get(span) or rule.severity) for span in spans]

    def _candidates(
        self, scan: Scan, matches: Sequence[_PhraseMatch]
    ) -> dict[Span, Severity | None]:
        """Its matches in the right settings. That of a phrase has the phrase's severity."""
        by_phrase: dict[Span, Severity | None] = {}
        for phrase, span in matches:
            if by_phrase.get(span) != "error" and phrase.scope.holds(span, scan):
                by_phrase[span] = phrase.severity
        spans = scan.pattern_spans(self.patterns, timed=self._is_timed) if self.patterns else []
        if self.rule.find and (spans or by_phrase or self.is_only_a_function):
            # The rule's wording only says when to run its function, which gives the spans.
            spans = _checked_spans(self.rule.find(scan.text), scan.text)
            by_phrase = {}
        for span in spans:
            if self._scope.holds(span, scan):
                by_phrase.setdefault(span, None)
        return by_phrase

    @staticmethod
    def _strongest(
        spans: list[Span], severities: dict[Span, Severity | None], text: str
    ) -> list[Span]:
        """A phrase that only warns gives way to any other match of its rule that overlaps it."""
        strong = tidied([span for span in spans if severities[span] != "warning"], text)
        weak = [span for span in spans if severities[span] == "warning"]
        return sorted(strong + tidied(outside(weak, strong), text))


class LinkedOverride:
    """The words and the settings to which an override is narrowed."""

    def __init__(self, override: Override, pack: Pack, scanner: Scanner) -> None:
        self._override = override
        self._pack = pack
        self._patterns = scanner.patterns.add(regexes_of(override).patterns)
        self._phrases = scanner.add_phrases(override.match, pack)
        self._scope = _Scope(override.where, override.not_in, pack, scanner)

    def covers(self, span: Span, scan: Scan) -> bool:
        """Whether it applies to this span of the normalised text."""
        try:
            if (self._patterns or self._phrases) and not self._overlaps(span, scan):
                return False
            return self._scope.holds(span, scan)
        except Exception as error:
            raise Failure.of(self._override, self._pack, error) from error

    def _overlaps(self, span: Span, scan: Scan) -> bool:
        if not (self._patterns & scan.open_patterns or self._phrases & scan.open_phrases):
            return False

        def its_words() -> list[Span]:
            return scan.spans_of(self._patterns, self._phrases, timed=is_timed(self._pack))

        return scan.span_set(self, its_words).overlaps(span)


class Matcher:
    """`on` names those of the rules whose matches are reported."""

    def __init__(
        self, rules: Sequence[tuple[Rule, Pack]], on: Collection[str], scanner: Scanner
    ) -> None:
        self._on = on
        self._scanner = scanner
        self._rules = [_LinkedRule(rule, pack, scanner) for rule, pack in _to_run(rules, on)]
        self._uses: dict[Finder, list[tuple[int, _LinkedPhrase]]] = {}
        """For each phrase, the number of each rule that has it, and what it means there."""
        self._with_patterns: list[tuple[int, int]] = []
        self._always_run: list[int] = []
        for number, rule in enumerate(self._rules):
            for phrase in rule.phrases:
                self._uses.setdefault(phrase.finder, []).append((number, phrase))
            if rule.patterns:
                self._with_patterns.append((number, rule.patterns))
            if rule.is_only_a_function:
                self._always_run.append(number)
        self._phrases = scanner.phrases.add(self._uses)

    def find(self, text: str, of_call: Collection[str] = ()) -> list[Hit]:
        """Every match, rule by rule, with its span in the text as it was written."""
        scan = Scan(text, self._scanner, of_call)
        return [hit._replace(span=scan.as_written(hit.span)) for hit in self.hits(scan)]

    def hits(self, scan: Scan) -> list[Hit]:
        """Every match, rule by rule, with its span in the normalised text."""
        due = self._due_rules(scan)
        if not due:
            return []
        found: list[Hit] = []
        rivals: list[Hit] = []
        for number in sorted(due):
            linked = self._rules[number]
            try:
                hits = linked.hits(scan, due[number], found)
            except (Exception, SystemExit) as error:
                raise Failure.of(linked.rule, linked.pack, error) from error
            found += hits
            if linked.pack.exclusive and linked.rule.name in self._on:
                rivals += hits
        beaten = _beaten(rivals) if len(rivals) > 1 else ()
        return [hit for hit in found if hit.rule.name in self._on and hit not in beaten]

    def _due_rules(self, scan: Scan) -> dict[int, list[_PhraseMatch]]:
        """The numbers of the rules that may match, each with the matches of its phrases."""
        due: dict[int, list[_PhraseMatch]] = {}
        for number in self._always_run:
            due[number] = []
        if scan.open_patterns:
            for number, patterns in self._with_patterns:
                if patterns & scan.open_patterns:
                    due[number] = []
        if self._phrases & scan.open_phrases:
            for finder, span in scan.phrase_matches(self._phrases):
                for number, phrase in self._uses[finder]:
                    due.setdefault(number, []).append((phrase, span))
        return due


def _to_run(rules: Sequence[tuple[Rule, Pack]], on: Collection[str]) -> list[tuple[Rule, Pack]]:
    """A rule that is off still runs if a later one defers to it.

    Otherwise ignoring a rule would only hand its findings to the later one.
    """
    last_to_defer: dict[str, int] = {}
    for number, (rule, pack) in enumerate(rules):
        if pack.defer and rule.name in on:
            last_to_defer[rule.category] = number
    return [
        (rule, pack)
        for number, (rule, pack) in enumerate(rules)
        if rule.name in on or number < last_to_defer.get(rule.category, 0)
    ]


def _beaten(rivals: list[Hit]) -> set[Hit]:
    """Of hits that overlap, an error stays before a warning, and then the first to start."""
    errors = [hit for hit in rivals if hit.severity == "error"]
    milder = [hit for hit in rivals if hit.severity != "error"]
    beaten = set()
    taken: list[Span] = []
    for hits in (errors, milder):
        free = set(outside([hit.span for hit in hits], taken))
        done = 0
        for hit in sorted(hits, key=lambda hit: earlier_then_longer(hit.span)):
            if hit.span in free and hit.span[0] >= done:
                taken.append(hit.span)
                done = hit.span[1]
            else:
                beaten.add(hit)
    return beaten


def _checked_spans(returned: Iterable[Span], text: str) -> list[Span]:
    """What a plugin's function returned, which may be anything."""
    spans = [(start, end) for start, end in returned]
    for start, end in spans:
        are_numbers = isinstance(start, int) and isinstance(end, int)
        if not (are_numbers and 0 <= start <= end <= len(text)):
            raise MomError(
                f"it returned the span {(start, end)!r}, which is not within the question"
            )
    return spans
