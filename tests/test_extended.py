import json
import re
import sys

import pytest

from mom_core import Linter, lint_question, load_plugins
from mom_core.testing import pack_failures
from support import ROOT, names

TWELVE = {rule.name for rule in Linter(["spec"]).rules()}
BUILT_IN = [pack for pack in load_plugins().packs if pack.source == "mom-rules-builtin"]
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
        violation.rule in TWELVE
        and violation.severity == "warning"
        and SOFTENED[question] in violation.reason
        for violation in violations
    )
    assert {
        violation.severity
        for violation in Linter(disable=["extended"]).lint_question(question).violations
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
    assert "error" in {violation.severity for violation in lint_question(question).violations}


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
    flagged = {label: float(share) for label, _, share, _ in rows}
    errors = {label: float(share) for label, _, _, share in rows}
    assert flagged["bad"] >= 86 and errors["bad"] >= 53
    assert flagged["good"] <= 1 and errors["good"] == 0 and errors["borderline"] <= 5


@pytest.mark.parametrize(
    "pack",
    BUILT_IN,
    ids=lambda pack: pack.name,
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
        violation.severity == "warning" and violation.rule in TWELVE
        for violation in lint_question(question).violations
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
    assert "error" in {violation.severity for violation in lint_question(question).violations}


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
    assert [line for line in lines if not lint_question(line).is_clean] == []


def verdict(question):
    severities = [violation.severity for violation in lint_question(question).violations]
    return max(severities, key=["warning", "error"].index, default="clean")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Our plugin cuts deploy times in half.", "error"),
        ("Our dashboard shows every late order.", "error"),
        ("Our smart kettle saves a pound a week.", "error"),
        ("My little script automates the whole rota.", "error"),
        ("Our bracelet can help you sleep.", "error"),
        ("Brightdesk cuts the paperwork by 40%.", "error"),
        ("We are thinking of designing an app for florists.", "error"),
        ("My colleague helps you with the form.", "clean"),
        ("Our study helps people who plan shifts.", "clean"),
        ("Our city offers a lot of parks.", "clean"),
        ("You said the new oven cuts the baking time in half.", "clean"),
    ],
)
def test_a_pitch_is_an_error_whatever_the_product_is_called(question, expected):
    assert verdict(question) == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Would this help you scroll less?", "error"),
        ("Would a summary save you having to click through?", "error"),
        ("Would you swipe less with this?", "error"),
        ("Would it be easier to tap once?", "error"),
        ("Could this help you on this page?", "error"),
        ("Where would you click to pay?", "warning"),
        ("What would happen if you scroll down?", "clean"),
    ],
)
def test_a_word_about_screens_does_not_excuse_a_hypothetical(question, expected):
    assert verdict(question) == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What other feature could be added?", "error"),
        ("Which features should be included?", "error"),
        ("Are there any functions to add?", "error"),
        ("What other features might be useful?", "error"),
        ("What could a booking app do to fill the gaps?", "error"),
        ("What else could be added?", "warning"),
        ("What do you wish the app could do?", "warning"),
        ("Any suggestions for improving it?", "warning"),
        ("Which features were added last year?", "clean"),
    ],
)
def test_asking_for_features_is_flagged(question, expected):
    assert verdict(question) == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Which part of your current gym appeals to you most?", "warning"),
        ("What appeals to you about night work?", "warning"),
        ("Does your present bank seem good?", "warning"),
        ("Is the current system easy to use?", "warning"),
        ("How do you feel about the app you use?", "warning"),
        ("What do you think of the current system?", "warning"),
        ("Does this appeal to you more than your current gym?", "error"),
        ("Which part of our plan appeals to you most?", "error"),
        ("Does a flat fee appeal to you?", "error"),
        ("Does that sound useful for your current job?", "error"),
        ("Do you believe our service is faster than the post?", "error"),
    ],
)
def test_a_verdict_is_an_error_only_on_our_product(question, expected):
    assert verdict(question) == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Would you be willing to try a rough build next month?", "warning"),
        ("Would you be open to testing an early version?", "warning"),
        ("Would you be happy to try it for a week?", "warning"),
        ("Would you be up for trying it and sending us feedback?", "warning"),
        ("Will you test the beta on Friday?", "warning"),
        ("Would you try an app like this?", "error"),
        ("Would you be willing to try a new supplier?", "error"),
        ("Would you be willing to pay for the beta?", "error"),
        ("Would you be willing to try a tool that could build your rota?", "error"),
    ],
)
def test_asking_them_to_try_an_early_version_is_a_real_ask(question, expected):
    assert verdict(question) == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("How easy would it be for you to name your suppliers?", "warning"),
        (
            "Imagine you had a time machine. What would you change about that first harvest?",
            "warning",
        ),
        ("So you want a stall nearer the gate?", "warning"),
        ("So you are planning to sell the van?", "warning"),
        ("Would you, well, do you ring them first?", "warning"),
        ("What would you rate that task, from one to five?", "warning"),
        ("Do you agree to have this call recorded?", "clean"),
        ("Did you like phone them first?", "clean"),
    ],
)
def test_a_mild_fault_is_at_most_a_warning(question, expected):
    assert verdict(question) == expected


@pytest.mark.parametrize("pack", BUILT_IN, ids=lambda pack: pack.name)
def test_phrases_are_short_and_do_not_nest_brackets(pack):
    phrases = [frame.phrase for frame in pack.frames]
    for owner in (*pack.rules, *pack.signals, *pack.settings):
        phrases += [phrase.phrase for phrase in (*owner.match, *owner.spare)]
    for entries in pack.lists.values():
        phrases += entries
    two_openings = re.compile(r"[\[(][^\])]*[\[(]")
    assert [phrase for phrase in phrases if len(phrase) > 100 or two_openings.search(phrase)] == []


def test_the_benchmark_counts_the_hits_of_a_phrase_by_label(folder):
    rows = [
        "label\tquestion",
        "bad\tHow should we sort them?",
        "good\tHow should we split the hour?",
    ]
    path = folder.write("lines.tsv", "\n".join(rows))
    printed = folder.run(sys.executable, ROOT / "benchmarks/accuracy.py", path, "--hits").stdout
    assert re.search(r"error +1 +0 +1  how should we\n    bad: How should we sort them", printed)
