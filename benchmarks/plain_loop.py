"""The peer that has no features: the twelve regexes over each line of a file."""

import json
import re
import sys


def compiled(path: str) -> list[tuple[str, re.Pattern[str]]]:
    with open(path, encoding="utf-8") as file:
        return [
            (name, re.compile(source, re.IGNORECASE)) for name, source in json.load(file).items()
        ]


def lint(rules: list[tuple[str, re.Pattern[str]]], line: str) -> list[tuple[str, tuple[int, int]]]:
    return [(name, match.span()) for name, pattern in rules for match in pattern.finditer(line)]


if __name__ == "__main__":
    twelve, script = compiled(sys.argv[1]), sys.argv[2]
    with open(script, encoding="utf-8") as lines:
        for number, line in enumerate(lines, 1):
            for name, _ in lint(twelve, line) or [("ok", (0, 0))]:
                print(f"{script}:{number}: {name}")
