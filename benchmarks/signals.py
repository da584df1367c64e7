"""Scores the answer signals on labelled sentences: python benchmarks/signals.py FILE.tsv... [--misses]

A file has the columns `label` (compliment, fluff, fact, commitment or none) and `answer`.
"""

import argparse
from pathlib import Path

from accuracy import rows_of

from mom_core import Linter


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true", help="also list what it gets wrong")
    arguments = parser.parse_args()
    linter, rows = Linter(), rows_of(arguments.files, "answer")
    found = [{signal.kind for signal in linter.signals(row["answer"])} for row in rows]
    print("kind        labelled  found  precision  recall")
    for kind in ("compliment", "fluff", "fact", "commitment"):
        labelled = sum(row["label"] == kind for row in rows)
        hits = [row["label"] == kind for row, kinds in zip(rows, found, strict=True) if kind in kinds]
        print(
            f"{kind:11} {labelled:8} {len(hits):6} {sum(hits) / max(len(hits), 1):10.1%} "
            f"{sum(hits) / max(labelled, 1):7.1%}"
        )
    for row, kinds in zip(rows, found, strict=True):
        if arguments.misses and kinds != {row["label"]} - {"none"}:
            print(f"{row['label']} as {'+'.join(sorted(kinds)) or 'none'}: {row['answer']}")


if __name__ == "__main__":
    main()
