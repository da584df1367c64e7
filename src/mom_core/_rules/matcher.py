"""Runs a set of rules over one text."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from mom_core._base.errors import MomError
from mom_core._model.language import Language
from mom_core._model.text import Span
from mom_core._rules.failure import Failure
from mom_core._rules.index import Index
from mom_core._rules.linker import LinkedSetting, Linker
from mom_core._rules.pack import Pack, is_timed
from mom_core._rules.phrase_matching import Finder
from mom_core._rules.rule import Override, Rule, wording_of
from mom_core._rules.scan import Scan
from mom_core._rules.spans import outside, tidied


class Hit(NamedTuple):
    rule: Rule
    span: Span
    severity: str


class _Scope(NamedTuple):
    where: list[LinkedSetting | str]
    not_in: list[LinkedSetting | str]

    def holds(self, span: Span, scan: Scan) -> bool:
        return (not self.where or scan.is_in(span, self.where)) and not scan.is_in(
            span, self.not_in
        )


class _Terms(NamedTuple):
    """What one phrase changes of its rule's."""

    severity: str | None
    scope: _Scope


class _Linked:
    """A rule or an override, with its lists and settings filled in."""

    def __init__(self, owner: Rule | Override, pack: Pack, linker: Linker) -> None:
        self.pack, self.timed, self.wording = pack, is_timed(pack), wording_of(owner)
        self.scope = _Scope(linker.settings(owner.where, pack), linker.settings(owner.not_in, pack))
        self.phrases = [linker.finder(each, pack) for each in owner.match]
        self.terms = [
            _Terms(
                each.severity,
                _Scope(
                    linker.settings(each.where, pack) or self.scope.where,
                    [*self.scope.not_in, *linker.settings(each.not_in, pack)],
                ),
            )
            for each in owner.match
        ]
        self.spared = [
            linker.finder(each, pack) for each in (owner.spare if isinstance(owner, Rule) else ())
        ]
        self.triggers = self.exceptions = 0

    def finders(self) -> Iterable[Finder]:
        yield from (*self.phrases, *self.spared)
        scopes = (self.scope, *(scope for _, scope in self.terms))
        for setting in {
            id(each): each for scope in scopes for each in (*scope.where, *scope.not_in)
        }.values():
            if not isinstance(setting, str):
                yield from (*(finder for finder, _ in setting.matches), *setting.exceptions)


class Matcher:
    """`overrides` share the indexes, so that a text's words are looked up once."""

    def __init__(
        self,
        rules: Sequence[tuple[Rule, Pack]],
        on: Collection[str],
        linker: Linker,
        words: Language,
        overrides: Iterable[tuple[Override, Pack]] = (),
    ) -> None:
        # A rule that is off still runs if a later one defers to it, or ignoring it would only rename its findings.
        last_to_defer = {
            rule.category: at
            for at, (rule, pack) in enumerate(rules)
            if pack.defer and rule.name in on
        }
        self._rules = [
            (rule, _Linked(rule, pack, linker))
            for at, (rule, pack) in enumerate(rules)
            if rule.name in on or at < last_to_defer.get(rule.category, 0)
        ]
        self._on = on
        self._overrides = {
            override: _Linked(override, pack, linker) for override, pack in overrides
        }
        linked = [*(each for _, each in self._rules), *self._overrides.values()]
        patterns = Index(pattern for each in linked for group in each.wording for pattern in group)
        phrases = Index(finder for each in linked for finder in each.finders())
        for each in linked:
            each.triggers, each.exceptions = map(patterns.group, each.wording)
        self._users: dict[Finder, list[int]] = {}
        for at, (_, each) in enumerate(self._rules):
            for finder in each.phrases:
                self._users.setdefault(finder, []).append(at)
        self._phrases, self._triggers = phrases, phrases.group(self._users)
        self._patterned = [
            (at, each.triggers) for at, (_, each) in enumerate(self._rules) if each.triggers
        ]
        self._unguarded = [
            at for at, (_, each) in enumerate(self._rules) if not (each.triggers or each.phrases)
        ]
        # The overrides come straight after the rules, and look at the same text.
        self.scan = lru_cache(maxsize=4)(
            lambda text, of_call=(): Scan(text, of_call, patterns, phrases, words)
        )

    def find(self, text: str, of_call: tuple[str, ...] = ()) -> list[Hit]:
        """Every match, rule by rule, with its span in the text as it was written."""
        scan = self.scan(text, of_call)
        due, present = set(self._unguarded), set()
        if scan.open_patterns:
            due.update([at for at, triggers in self._patterned if triggers & scan.open_patterns])
        for sentence, allowed in zip(scan.sentences, scan.open_phrases, strict=True):
            for finder in self._phrases.members(allowed & self._triggers):
                if finder.occurs(sentence):
                    present.add(finder)
                    due.update(self._users[finder])
        if not due:
            return []
        found: list[Hit] = []
        rivals: list[Hit] = []
        for at in sorted(due):
            rule, linked = self._rules[at]
            try:
                hits = self._hits(rule, linked, scan, present, found)
            except (Exception, SystemExit) as error:
                raise Failure.of(rule, linked.pack, error) from error
            found += hits
            rivals += hits if linked.pack.exclusive and rule.name in self._on else ()
        beaten = _beaten(rivals) if len(rivals) > 1 else ()
        standing = [hit for hit in found if hit.rule.name in self._on and hit not in beaten]
        return (
            standing
            if scan.text == text
            else [hit._replace(span=scan.as_written(hit.span)) for hit in standing]
        )

    def _hits(
        self, rule: Rule, linked: _Linked, scan: Scan, present: set[Finder], earlier: list[Hit]
    ) -> list[Hit]:
        """What is left of a rule's matches after its function, its settings, its exceptions and the earlier rules."""
        spans = scan.pattern_spans(linked.triggers, timed=linked.timed)
        phrases: dict[Span, str] = {}
        for finder, (severity, scope) in zip(linked.phrases, linked.terms, strict=True):
            if finder in present:
                for span in scan.phrase_spans([finder]):
                    if scope.holds(span, scan) and phrases.get(span) != "error":
                        phrases[span] = severity or rule.severity
        if rule.find and (spans or phrases or not (linked.triggers or linked.phrases)):
            spans, phrases = _checked(rule.find(scan.text), scan.text), {}
        if not (spans := [*(span for span in spans if linked.scope.holds(span, scan)), *phrases]):
            return []
        if linked.pack.defer:
            spans = outside(
                spans, [hit.span for hit in earlier if hit.rule.category == rule.category]
            )
        exceptions = scan.pattern_spans(linked.exceptions, timed=linked.timed) + scan.phrase_spans(
            linked.spared, longest=True
        )
        spans = outside(spans, exceptions)
        weak = {span for span in spans if phrases.get(span) == "warning"}
        strong = tidied([span for span in spans if span not in weak], scan.text)
        spans = sorted([*strong, *tidied(outside(list(weak), strong), scan.text)])
        return [Hit(rule, span, phrases.get(span, rule.severity)) for span in spans]

    def covers(self, override: Override, text: str, span: Span) -> bool:
        """Whether the override applies to this span of the text as it was written."""
        linked, scan = self._overrides[override], self.scan(text, ())
        span = scan.as_normalised(span)

        def matches() -> list[Span]:
            return scan.pattern_spans(linked.triggers, timed=linked.timed) + scan.phrase_spans(
                linked.phrases, longest=True
            )

        try:
            is_worded = linked.triggers or linked.phrases
            return (not is_worded or scan.overlaps(span, override, matches)) and linked.scope.holds(
                span, scan
            )
        except Exception as error:
            raise Failure.of(override, linked.pack, error) from error


def _beaten(rivals: list[Hit]) -> set[Hit]:
    """Of those that overlap, an error stays before a warning, and then the first to start."""
    beaten, taken = set(), list[Span]()
    for is_error in (True, False):
        group = [hit for hit in rivals if (hit.severity == "error") == is_error]
        free, end = set(outside([hit.span for hit in group], taken)), 0
        for hit in sorted(group, key=lambda hit: (hit.span[0], -hit.span[1])):
            if hit.span in free and hit.span[0] >= end:
                taken.append(hit.span)
                end = hit.span[1]
            else:
                beaten.add(hit)
    return beaten


def _checked(returned: Iterable[Span], text: str) -> list[Span]:
    spans = [(start, end) for start, end in returned]
    for start, end in spans:
        if not (isinstance(start, int) and isinstance(end, int) and 0 <= start <= end <= len(text)):
            raise MomError(
                f"it returned the span {(start, end)!r}, which is not within the question"
            )
    return spans


def probe(setting: str, pack: Pack, linker: Linker, words: Language) -> Matcher:
    """A matcher that finds the sentences in one setting."""
    rule = Rule(
        "probe", category="probe", explanation="In the setting.", match="START _", where=setting
    )
    return Matcher([(rule, pack)], {rule.name}, linker, words)
