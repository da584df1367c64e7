"""Scores labelled questions: python benchmarks/accuracy.py FILE.tsv... [--misses]

A file has the columns `label` (bad, good or borderline) and `question`, and optionally `kind`.
With MAS_LLM_LINTER=1, the configured model is scored too.
"""

import argparse
import csv
import os
from collections import Counter, defaultdict
from pathlib import Path

from mom_core import Linter, LintResult

Row = dict[str, str]


def rows_of(paths: list[Path], column: str = "question") -> list[Row]:
    rows: list[Row] = []
    for path in paths:
        with path.open(encoding="utf-8-sig", newline="") as file:
            table = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            if not {"label", column} <= set(table.fieldnames or ()):
                raise SystemExit(f"{path}: the header needs the columns 'label' and '{column}'")
            rows += table
    return rows


def shares(results: list[LintResult]) -> str:
    flagged = sum(not result.is_clean for result in results)
    errors = sum(any(each.severity == "error" for each in result.violations) for result in results)
    return f"{len(results):5} {flagged / len(results):8.1%} {errors / len(results):8.1%}"


def show(title: str, rows: list[Row], results: list[LintResult]) -> None:
    groups, by_rule = defaultdict(list), defaultdict[str, Counter[str]](Counter)
    for row, result in zip(rows, results, strict=True):
        for kind in {"", row.get("kind") or ""}:
            groups[row["label"], kind].append(result)
        for rule in {each.rule for each in result.violations}:
            by_rule[rule][row["label"]] += 1
    print(f"\n{title:32}     n  flagged   errors")
    for (label, kind), group in sorted(groups.items()):
        print(f"{f'  {kind}' if kind else label:32} {shares(group)}")
    print(f"\n{'rule':32}   bad     good  borderline")
    for rule, counts in sorted(by_rule.items()):
        print(f"{rule:32} {counts['bad']:5} {counts['good']:8} {counts['borderline']:11}")


def show_misses(rows: list[Row], results: list[LintResult]) -> None:
    for row, result in zip(rows, results, strict=True):
        found = [each for each in result.violations if row["label"] != "borderline" or each.severity == "error"]
        if bool(found) != (row["label"] == "bad"):
            matches = [f"{each.rule}: {result.question[slice(*each.span)]}" for each in found]
            print(f"{row['label']}/{row.get('kind', '')}: {result.question} {matches or ''}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true", help="also list what the default packs get wrong")
    arguments = parser.parse_args()
    rows = rows_of(arguments.files)
    questions = [row["question"] for row in rows]
    for packs in (["spec"], ["spec", "extended"]):
        results = Linter(packs, ignore=["llm-judge"]).lint_script(questions)
        show(" + ".join(packs), rows, results)
    if os.environ.get("MAS_LLM_LINTER") == "1":
        results = Linter(["spec", "extended"]).lint_script(questions)
        show("with the judge", rows, results)
        for notice in {notice for result in results for notice in result.notices}:
            print(f"\nnotice: {notice}")
    if arguments.misses:
        show_misses(rows, results)


if __name__ == "__main__":
    main()
