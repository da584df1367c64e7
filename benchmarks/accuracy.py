"""Scores the default packs on labelled lines.

A file has the column `label` (bad, borderline or good), and either `question` or a pointer into a clone.
With MAS_LLM_LINTER=1, the configured model is scored with them.
"""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path

from corpus import REAL, Row, pointed_at, table

from mom_core import Linter, LintResult

LABELS = ("bad", "borderline", "good")
RANKS = ("clean", "warning", "error")


def rows_of(paths: list[Path]) -> list[Row]:
    rows = [row for path in paths for row in table(path) if row.get("label") in LABELS]
    return [row if "question" in row else row | {"question": pointed_at(row)} for row in rows]


def verdict(result: LintResult) -> str:
    return max(("clean", *(each.severity for each in result.violations)), key=RANKS.index)


def show_figures(rows: list[Row], results: list[LintResult]) -> None:
    seen = Counter(
        (row["label"], verdict(result)) for row, result in zip(rows, results, strict=True)
    )
    print(f"{'':12}    n  flagged   errors")
    for label in LABELS:
        if total := sum(seen[label, each] for each in RANKS):
            print(
                f"{label:12} {total:4} {1 - seen[label, 'clean'] / total:8.1%} {seen[label, 'error'] / total:8.1%}"
            )
    errors = sum(seen[label, "error"] for label in LABELS)
    print(f"{seen['good', 'error'] / max(errors, 1):.1%} of the {errors} errors are on good lines")


def show_rules(rows: list[Row], results: list[LintResult]) -> None:
    by_rule = defaultdict[tuple[str, str], Counter[str]](Counter)
    for row, result in zip(rows, results, strict=True):
        for pair in {(each.rule, each.severity) for each in result.violations}:
            by_rule[pair][row["label"]] += 1
    print(f"\n{'':38} bad  borderline  good")
    for (rule, severity), counts in sorted(by_rule.items()):
        print(
            f"{rule:28} {severity:8} {counts['bad']:4} {counts['borderline']:11} {counts['good']:5}"
        )


def described(row: Row, result: LintResult) -> str:
    found = [
        f"{each.rule}/{each.severity[0]}: {result.question[slice(*each.span)]}"
        for each in result.violations
    ]
    return f"{row['label']}/{row.get('kind', '')}: {result.question} {found or ''}"


def is_right(label: str, found: str) -> bool:
    return found != "error" if label == "borderline" else (found == "clean") == (label == "good")


def show_changes(rows: list[Row], results: list[LintResult], before: list[str]) -> None:
    for row, result, old in zip(rows, results, before, strict=True):
        if (new := verdict(result)) != old:
            louder = RANKS.index(new) > RANKS.index(old)
            print(
                f"{'gain' if louder == (row['label'] == 'bad') else 'loss'} {old} → {new}  {described(row, result)}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=[REAL / "fit.tsv"])
    parser.add_argument("--rules", action="store_true", help="count each rule's findings by label")
    parser.add_argument("--misses", action="store_true", help="list what the packs get wrong")
    parser.add_argument(
        "--save", type=Path, metavar="FILE", help="store each line's verdict, before a change"
    )
    parser.add_argument(
        "--against",
        type=Path,
        metavar="FILE",
        help="list what has been gained and lost since --save",
    )
    arguments = parser.parse_args()
    rows = rows_of(arguments.files)
    results = Linter().lint_script(row["question"] for row in rows)
    show_figures(rows, results)
    for notice in {notice for result in results for notice in result.notices}:
        print(f"notice: {notice}")
    if arguments.rules:
        show_rules(rows, results)
    for row, result in zip(rows, results, strict=True) if arguments.misses else ():
        if not is_right(row["label"], verdict(result)):
            print(described(row, result))
    if arguments.against:
        show_changes(rows, results, json.loads(arguments.against.read_text()))
    if arguments.save:
        arguments.save.write_text(json.dumps([*map(verdict, results)]))


if __name__ == "__main__":
    main()
