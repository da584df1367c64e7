"""Measures how many real agents `mom prompts` reads, and which it takes for interviewers.

benchmarks/real/prompts.tsv points to the files, and corpus.py says where their clones must be.
"""

import json
import subprocess
import tempfile
from pathlib import Path

from corpus import REAL, Row, blob, table


def what_was_read(rows: list[Row]) -> dict[str, dict[str, int]]:
    """The `read` of each file in which something was found, by its blob."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, row["blob"] + row["suffix"]) for row in rows]
        for row, path in zip(rows, paths, strict=True):
            path.write_bytes(blob(row["repo"], row["blob"]))
        command = ["mom", "prompts", "--isolated", "--format", "json", *map(str, paths)]
        printed = subprocess.run(command, capture_output=True, text=True).stdout
    return {Path(file["path"]).stem: file["read"] for file in json.loads(printed)["files"]}


def main() -> None:
    rows = table(REAL / "prompts.tsv")
    read = what_was_read(rows)
    with_content = [counts for counts in read.values() if counts["prompts"] or counts["tools"]]
    print(f"a prompt or a tool was read in {len(with_content)} of {len(rows)} files")
    for kind in ("interviewer", "other"):
        blobs = [row["blob"] for row in rows if row["kind"] == kind]
        taken = [each for each in blobs if each in read and read[each]["interviewer"]]
        print(f"{kind}: {len(taken)} of {len(blobs)} were taken for an interviewer")


if __name__ == "__main__":
    main()
