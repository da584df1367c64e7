"""What the rules find and what the readers read.

After a change that is meant, look at the diff and update them.
"""

from mom_core import Linter, MomError
from support import ROOT

SAMPLES = ROOT / "tests/samples"


def test_the_rule_hits(snapshot):
    linter = Linter()
    lines = []
    for path in sorted(ROOT.glob("benchmarks/questions/*.tsv")):
        for row in path.read_text(encoding="utf-8").splitlines()[1:]:
            label, _, question = row.split("\t")
            violations = linter.lint_question(question).violations
            if violations:
                lines.append(f"{label}: {question}")
            for violation in violations:
                start, end = violation.span
                words = question[start:end]
                lines.append(f"  {violation.severity} {violation.rule} at {start}: {words}")
    assert "\n".join(lines) == snapshot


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
                f"  {question.location.label} {question.speaker or '-'}: {question.text[:120]}"
                for question in questions[:40]
            ]
    assert "\n".join(lines) == snapshot
