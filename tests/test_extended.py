import json
import sys

import pytest

from mom_core import Linter, lint_question, load_plugins
from mom_core.testing import pack_failures
from support import ROOT, names

TWELVE = {rule.name for rule in Linter(["spec"]).rules()}
SOFTENED = {
    "Would you have a moment to talk?": "logistics",
    "Would you mind if I record this?": "logistics",
    "If you would like to skip a question, just say.": "logistics",
    "How would you sum up your job?": "description",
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
        each.rule in TWELVE and each.severity == "warning" and SOFTENED[question] in each.reason
        for each in violations
    )
    assert {
        each.severity for each in Linter(disable=["extended"]).lint_question(question).violations
    } == {"error"}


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
    assert (
        names(Linter(ignore=["hypothetical-would-you"]).lint_question("Would you recommend it?"))
        == []
    )
    assert names(Linter(["extended"]).lint_question("Would you recommend it?")) == [
        "hypothetical-would"
    ]


def test_pretty_puts_errors_before_warnings(folder):
    shown = folder.mom(
        "lint", "--format", "pretty", stdin="Do you usually cook?\nWill you renew?"
    ).stdout
    assert shown.index("error <stdin>:2") < shown.index("warning <stdin>:1")


def test_the_model_written_questions_do_not_regress(folder):
    files = sorted(ROOT.glob("benchmarks/questions/*.tsv"))
    printed = folder.run(sys.executable, ROOT / "benchmarks/accuracy.py", *files).stdout
    rows = [line.replace("%", "").split() for line in printed.splitlines()[1:4]]
    flagged, errors = ({row[0]: float(row[column]) for row in rows} for column in (2, 3))
    assert flagged["bad"] >= 86 and errors["bad"] >= 53
    assert flagged["good"] <= 1 and errors["good"] == 0 and errors["borderline"] <= 5


@pytest.mark.parametrize(
    "pack",
    [each for each in load_plugins().packs if each.source == "mom-rules-builtin"],
    ids=lambda each: each.name,
)
def test_every_phrase_has_an_example_that_needs_it(pack):
    assert pack_failures(pack) == []
    assert all(
        phrase.example
        for rule in (*pack.rules, *pack.signals)
        for phrase in (*rule.match, *rule.spare)
    )


@pytest.mark.parametrize(
    "question",
    [
        "How would you export this table?",
        "What do you think this page is for?",
        "Would it be possible to see the sheet?",
        "We run a pilot in March. Would you like to join?",
        "I would never have guessed that.",
        "Do you like, keep the receipts?",
        "What do you like to do for fun?",
        "You're in Denver, right?",
        "How much time would you say you spend on it?",
        "How do you handle [task this would address]?",
        "Are you going to mosque?",
    ],
)
def test_a_good_line_is_no_error_and_only_the_twelve_warn(question):
    assert all(
        each.severity == "warning" and each.rule in TWELVE
        for each in lint_question(question).violations
    )


@pytest.mark.parametrize(
    "question",
    [
        "How should invoices be shown?",
        "What do you think of the app?",
        "So, um, we're, we're building a tool for that.",
    ],
)
def test_designing_judging_and_pitching_are_errors(question):
    assert "error" in {each.severity for each in lint_question(question).violations}


def test_one_stretch_of_words_gets_one_finding():
    assert names(Linter(["extended"]).lint_question("Would you pay $20 for it?")) == [
        "pricing-willingness"
    ]


def test_a_usability_test_is_told_of_its_pack_and_is_clean_under_it(folder):
    folder.write(
        "tasks.txt",
        "How would you export this?\nWhere would you click?\nWhat do you think this page is for?",
    )
    assert "--pack usability" in folder.mom("lint", "tasks.txt").stderr
    done = folder.mom("lint", "tasks.txt", "--pack", "usability", "--format", "json")
    assert json.loads(done.stdout)["summary"]["warnings"] == 0 and "--pack" not in done.stderr


def test_a_plain_file_of_varied_questions_gets_a_verdict_for_each_line(folder):
    lines = [
        line.split("\t")[2]
        for line in (ROOT / "benchmarks/questions/base.tsv").read_text().splitlines()[1:]
    ]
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


@pytest.mark.parametrize(
    "question", ["Was that easy or hard?", "What do you love and hate about it?"]
)
def test_offering_both_sides_does_not_lead(question):
    assert lint_question(question).is_clean


def test_a_telltale_word_in_another_sense_is_clean():
    lines = (ROOT / "tests/innocent.txt").read_text().splitlines()
    assert len(lines) > 400
    assert {line: found for line in lines if (found := names(lint_question(line)))} == {}
