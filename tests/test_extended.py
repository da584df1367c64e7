import sys

import pytest

from mom_core import Linter, lint_question
from support import ROOT, names

TWELVE = {rule.name for rule in Linter(["spec"]).rules()}
SOFTENED = {
    "Would you have a moment to talk?": "logistics",
    "Would you mind if I record this?": "logistics",
    "If you would like to skip a question, just say.": "logistics",
    "How would you describe your job?": "description",
    "Would you say that was a typical week?": "description",
    "Would you introduce me to your head of finance?": "real ask",
    "Will you put down a £200 deposit today?": "real ask",
    "How many hours do you think you lost?": "the past",
    "Back when you ran the café, how would you close up?": "the past",
    "Tell me if you had to redo any of it.": "the past",
    "If you had that report, what would it help you decide?": "probe",
    "If you had a magic wand, what would you change?": "magic-wand",
    "Where would you click to change your password?": "usability",
    "What do you think this icon means?": "usability",
    'When they asked "would you buy it for less?", what did you say?': "quotes",
}


@pytest.mark.parametrize("question", SOFTENED)
def test_a_harmless_match_of_the_twelve_is_a_warning_with_a_reason(question):
    violations = lint_question(question).violations
    assert violations
    assert all(
        each.rule in TWELVE and each.severity == "warning" and SOFTENED[question] in each.reason for each in violations
    )
    assert {each.severity for each in Linter(disable=["extended"]).lint_question(question).violations} == {"error"}


@pytest.mark.parametrize(
    "question",
    [
        "Would you mind paying extra for it?",
        "Would you mind if I record? And would you buy it?",
        "Would you introduce this tool to your team?",
        "How many hours do you think it would save?",
        '"Would you use it?"',
        "How would you navigate a budget cut?",
        "What would you expect to happen to revenue?",
    ],
)
def test_softening_does_not_reach_a_real_hypothetical(question):
    assert "error" in {each.severity for each in lint_question(question).violations}


def test_nothing_is_said_twice_even_when_the_first_rule_is_ignored():
    assert names(lint_question("Would you recommend it?")) == ["hypothetical-would-you"]
    assert names(Linter(ignore=["hypothetical-would-you"]).lint_question("Would you recommend it?")) == []
    assert names(Linter(["extended"]).lint_question("Would you recommend it?")) == ["hypothetical-would"]


def test_pretty_puts_errors_before_warnings(folder):
    shown = folder.mom("lint", "--format", "pretty", stdin="Do you usually cook?\nWill you renew?").stdout
    assert shown.index("error <stdin>:2") < shown.index("warning <stdin>:1")


def test_the_labelled_questions_stay_right(folder):
    files = sorted(ROOT.glob("benchmarks/questions/*.tsv"))
    printed = folder.run(sys.executable, ROOT / "benchmarks/accuracy.py", *files).stdout.split("spec + extended")[1]
    rows = [
        line.replace("%", "").split() for line in printed.splitlines() if line.startswith(("bad", "good", "border"))
    ]
    flagged, errors = ({row[0]: float(row[column]) for row in rows} for column in (2, 3))
    assert flagged["bad"] >= 92 and errors["bad"] >= 60
    assert flagged["good"] <= 3 and errors["good"] <= 1 and errors["borderline"] <= 15


def test_a_plain_file_of_varied_questions_gets_a_verdict_for_each_line(folder):
    lines = [line.split("\t")[2] for line in (ROOT / "benchmarks/questions/base.tsv").read_text().splitlines()[1:]]
    assert len(Linter().lint_file(folder.write("all.txt", "\n".join(lines))).results) == len(lines)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Why did you have trouble with the menu?", ["leading-problem"]),
        ("How did the new feature improve your week?", ["leading-judgement"]),
        ("Could you use something like this?", ["hypothetical-would"]),
        ("Who would be the best person to talk to?", []),
        ("Don't you think it is slow?", ["leading-dont-you-think"]),
    ],
)
def test_presupposing_is_caught_once_and_a_referral_is_not(question, expected):
    assert names(lint_question(question)) == expected


@pytest.mark.parametrize("name", ["payroll", "[task]", "{task}", "<task>"])
def test_a_placeholder_counts_as_a_word(name):
    assert names(lint_question(f"Is managing {name} difficult for you?")) == ["leading-judgement"]
    assert names(lint_question(f"Isn't {name} a drain?")) == ["leading-negative"]


@pytest.mark.parametrize("question", ["Was that easy or hard?", "What do you love and hate about it?"])
def test_offering_both_sides_does_not_lead(question):
    assert lint_question(question).is_clean


def test_a_telltale_word_in_another_sense_is_clean():
    lines = (ROOT / "tests/innocent.txt").read_text().splitlines()
    assert len(lines) > 400
    assert {line: found for line in lines if (found := names(lint_question(line)))} == {}
