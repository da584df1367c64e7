"""Scores the default packs on labelled lines.

A file has the column `label` (bad, borderline or good), and either `question` or a pointer into a
clone. With MAS_LLM_LINTER=1, the configured model is scored with the packs.
"""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import attrs
from corpus import REAL, pointed_at, table

from mom_core import Linter, LintResult, Pack, Phrase, Rule, load_plugins

LABELS = ("bad", "borderline", "good")
VERDICTS = ("clean", "warning", "error")


class Line(NamedTuple):
    """A labelled line, and what the default packs made of it."""

    label: str
    kind: str
    result: LintResult

    @property
    def verdict(self) -> str:
        severities = [violation.severity for violation in self.result.violations]
        return max(severities, key=VERDICTS.index, default="clean")

    @property
    def is_right(self) -> bool:
        if self.label == "bad":
            return self.verdict != "clean"
        if self.label == "good":
            return self.verdict == "clean"
        return self.verdict != "error"

    def __str__(self) -> str:
        question = self.result.question
        findings = [
            f"{violation.rule}/{violation.severity[0]}: {question[slice(*violation.span)]}"
            for violation in self.result.violations
        ]
        return f"{self.label}/{self.kind}: {question} {findings or ''}"


def read_lines(paths: list[Path]) -> list[Line]:
    rows = [row for path in paths for row in table(path) if row.get("label") in LABELS]
    questions = [row["question"] if "question" in row else pointed_at(row) for row in rows]
    results = Linter().lint_script(questions)
    return [
        Line(row["label"], row.get("kind", ""), result)
        for row, result in zip(rows, results, strict=True)
    ]


def show_figures(lines: list[Line]) -> None:
    print(f"{'':12}    n  flagged   errors")
    for label in LABELS:
        verdicts = Counter(line.verdict for line in lines if line.label == label)
        total = verdicts.total()
        if total:
            flagged = total - verdicts["clean"]
            print(f"{label:12} {total:4} {flagged / total:8.1%} {verdicts['error'] / total:8.1%}")
    errors = Counter(line.label for line in lines if line.verdict == "error")
    share = errors["good"] / max(errors.total(), 1)
    print(f"{share:.1%} of the {errors.total()} errors are on good lines")
    for notice in {notice for line in lines for notice in line.result.notices}:
        print(f"notice: {notice}")


def columns(labels: Counter[str]) -> str:
    return f"{labels['bad']:4} {labels['borderline']:11} {labels['good']:5}"


def show_rules(lines: list[Line]) -> None:
    labels: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for line in lines:
        findings = {(violation.rule, violation.severity) for violation in line.result.violations}
        for finding in findings:
            labels[finding][line.label] += 1
    print(f"\n{'':38} bad  borderline  good")
    for rule, severity in sorted(labels):
        print(f"{rule:28} {severity:8} {columns(labels[rule, severity])}")


def rule_of_one_phrase(rule: Rule, phrase: Phrase, number: int) -> Rule:
    """The phrase alone, with the exceptions and the settings that it has in its rule."""
    return Rule(
        f"{rule.name}-{number}",
        category=rule.category,
        explanation=rule.explanation,
        severity=phrase.severity or rule.severity,
        match=[phrase],
        spare=rule.spare,
        unless=rule.unless,
        where=rule.where,
        not_in=rule.not_in,
    )


def split_into_phrases(pack: Pack) -> Pack:
    """The pack with a rule for each phrase, none of which gives way to another."""
    rules = [
        rule_of_one_phrase(rule, phrase, number)
        for rule in pack.rules
        for number, phrase in enumerate(rule.match, 1)
    ]
    return attrs.evolve(pack, rules=rules, overrides=(), frames=(), defer=False, exclusive=False)


def show_phrases(lines: list[Line], pack: Pack, *, with_lines: bool) -> None:
    pack = split_into_phrases(pack)
    results = Linter([pack]).lint_script(line.result.question for line in lines)
    hits: dict[str, list[Line]] = defaultdict(list)
    for line, result in zip(lines, results, strict=True):
        for name in {violation.rule for violation in result.violations}:
            hits[name].append(line)
    print(f"\n{'':38} bad  borderline  good")
    for rule in pack.rules:
        labels = Counter(line.label for line in hits[rule.name])
        print(f"{rule.name:28} {rule.severity:8} {columns(labels)}  {rule.match[0].phrase}")
        if with_lines:
            for line in hits[rule.name]:
                print(f"    {line.label}: {line.result.question}")
    unmatched = sum(not hits[rule.name] for rule in pack.rules)
    print(f"{unmatched} of the {len(pack.rules)} phrases of {pack.name} match no line")


def show_misses(lines: list[Line]) -> None:
    for line in lines:
        if not line.is_right:
            print(line)


def show_changes(lines: list[Line], old_verdicts: list[str]) -> None:
    for line, old in zip(lines, old_verdicts, strict=True):
        if line.verdict == old:
            continue
        is_louder = VERDICTS.index(line.verdict) > VERDICTS.index(old)
        change = "gain" if is_louder == (line.label == "bad") else "loss"
        print(f"{change} {old} → {line.verdict}  {line}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("files", nargs="*", type=Path, default=[REAL / "fit.tsv", REAL / "study/questions.tsv"])
    add("--rules", action="store_true", help="count each rule's findings by label")
    add("--phrases", action="store_true", help="count each phrase's hits by label")
    add("--hits", action="store_true", help="as --phrases, with the lines that each one matches")
    add("--misses", action="store_true", help="list what the packs get wrong")
    add("--save", type=Path, metavar="FILE", help="store each line's verdict, before a change")
    add("--against", type=Path, metavar="FILE", help="list the gains and losses since --save")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    lines = read_lines(arguments.files)
    show_figures(lines)
    if arguments.rules:
        show_rules(lines)
    if arguments.phrases or arguments.hits:
        for pack in load_plugins().packs:
            if pack.default and any(rule.match for rule in pack.rules):
                show_phrases(lines, pack, with_lines=arguments.hits)
    if arguments.misses:
        show_misses(lines)
    if arguments.against:
        show_changes(lines, json.loads(arguments.against.read_text()))
    if arguments.save:
        arguments.save.write_text(json.dumps([line.verdict for line in lines]))


if __name__ == "__main__":
    main()
