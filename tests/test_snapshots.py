"""What the rules find and what the readers read.

After a change that is meant, look at the diff and update them.
"""

from mom_core import Linter, MomError
from support import ROOT

SAMPLES = ROOT / "tests/samples"


def test_the_rule_hits(snapshot):
    linter, hits = Linter(), []
    for path in sorted(ROOT.glob("benchmarks/questions/*.tsv")):
        for number, row in enumerate(path.read_text().splitlines()[1:], 2):
            found = linter.lint_question(row.split("\t")[-1]).violations
            shown = " ".join(
                f"{each.rule}:{each.severity[0]}:{each.span[0]}-{each.span[1]}" for each in found
            )
            hits += [f"{path.stem}:{number} {shown}"] if found else []
    assert "\n".join(hits) == snapshot


def test_what_is_read_from_each_sample(snapshot):
    lines = []
    for path in sorted(path for path in SAMPLES.rglob("*.*") if path.name != "expected.json"):
        lines.append(path.relative_to(SAMPLES).as_posix())
        try:
            questions = Linter(["spec"]).lint_file(path).script.questions
        except MomError as error:
            lines.append(f"  refused: {str(error).removeprefix(f'{path}: ')}")
        else:
            lines += [
                f"  {each.location.label} {each.speaker or '-'}: {each.text[:120]}"
                for each in questions[:40]
            ]
    assert "\n".join(lines) == snapshot
