"""Reads the real text that benchmarks/real/ points to, from clones. None of it is kept here."""

import csv
import os
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

REAL = Path(__file__).with_name("real")
Row = dict[str, str]


def table(path: Path) -> list[Row]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@cache
def blob(repo: str, sha: str) -> bytes:
    clone = Path(os.environ.get("CLONES", "clones"), repo.replace("/", "+"), "repo")
    done = subprocess.run(["git", "-C", clone, "cat-file", "blob", sha], capture_output=True)
    if done.returncode:
        raise SystemExit(f"not measured: clone https://github.com/{repo} to {clone}, or set CLONES")
    return done.stdout


def text_of(row: Row) -> str:
    """A whole file. Offsets into it count characters, with line ends as they are."""
    data = blob(row["repo"], row["blob"])
    return data.decode("utf-16" if data.startswith(b"\xff\xfe") else "utf-8", "replace")


def pointed_at(row: Row) -> str:
    return " ".join(text_of(row)[int(row["start"]) : int(row["end"])].split())


def labelled_calls(teams: str = "") -> Iterator[tuple[Row, list[Row]]]:
    """Each call of these teams, or of all, with its labelled sentences. Each has its `text`."""
    for folder in (REAL / "study", REAL / "more"):
        rows_of_call = defaultdict(list)
        for row in table(folder / "sentences.tsv"):
            rows_of_call[row["id"]].append(row)
        for source in table(folder / "calls.tsv"):
            if teams and source["id"][0] not in teams:
                continue
            text = text_of(source)
            rows = rows_of_call[source["id"]]
            for row in rows:
                row["text"] = " ".join(text[int(row["start"]) : int(row["end"])].split())
            yield source, rows
