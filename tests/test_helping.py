"""Suggestions in the user's own words, and what a guide lacks."""

import pytest

from mom_core import Linter, MomError, Pack, Phrase, Rule, lint_question, load_plugins, preflight
from support import ROOT

FIVE = "".join(f"Who runs shop {number}?\n" for number in range(5))


@pytest.mark.parametrize(
    ("asked", "better"),
    [
        ("How do you usually plan the rota?", "When did you last plan the rota? What happened?"),
        (
            "How much would you pay for a booking tool?",
            "Have you ever paid for a booking tool? How much?",
        ),
        (
            "Would you switch suppliers for faster delivery?",
            "When did you last switch suppliers? What made you?",
        ),
        ("How do you usually do that?", None),
        ("How do you usually learn C#?", None),
    ],
)
def test_a_suggestion_uses_their_words_or_else_is_the_stock_one(asked, better):
    stock = [rule.suggestion for rule in Linter().rules()]
    for violation in lint_question(asked).violations:
        assert violation.suggestion in ([better] if better else stock)
    assert not lint_question(asked).is_clean


def test_every_suggestion_lints_clean():
    rows = [
        row.split("\t")[-1]
        for path in ROOT.glob("benchmarks/questions/*")
        for row in path.read_text().splitlines()
    ]
    made = {each.suggestion for result in Linter().lint_script(rows) for each in result.violations}
    made |= {each.suggestion for each in load_plugins().checks if each.suggestion}
    assert len(made) > 60
    assert [each for each in made if each and not lint_question(each).is_clean] == []


def test_a_rewording_that_would_itself_be_flagged_is_not_suggested():
    rule = Rule("acme", category="acme", explanation="No.", match="fancy a", suggestion="Who paid?")
    frame = Phrase("fancy a <thing> END", suggestion="Who sold you a <thing>?")
    jargon = Rule("jargon", category="acme", explanation="No.", match="sold you a gizmo")
    linter = Linter(enable=[Pack("acme", [rule, jargon], frames=[frame])])
    suggestions = [
        linter.lint_question(f"Fancy a {thing}?").violations[0].suggestion
        for thing in ("van", "gizmo")
    ]
    assert suggestions == ["Who sold you a van?", "Who paid?"]


def test_preflight_quotes_the_text_only_with_snippets():
    text = "How do you usually plan the rota?"
    assert ["rota" in repr(preflight(text, snippets=each)) for each in (False, True)] == [
        False,
        True,
    ]


def test_a_frame_can_use_only_what_it_captures():
    with pytest.raises(MomError, match="uses <thing>, which it does not capture"):
        Pack("p", frames=[Phrase("buy <item>", suggestion="Who sold you <thing>?")])


def advice(text, path="guide.txt"):
    report = Linter().lint_text(text, path=path)
    return [each.rule.removeprefix("guide-") for each in report.findings]


def test_each_offered_question_mends_what_the_guide_lacks_and_none_fails_the_run(folder):
    found = Linter().lint_text(FIVE).findings
    assert advice(FIVE) == ["no-past-event", "no-attempts", "no-cost", "no-next-step"]
    assert advice(FIVE + "\n".join(each.suggestion for each in found)) == []
    done = folder.mom("lint", "--format", "pretty", stdin=FIVE)
    assert (done.returncode, "Who else should I talk to?" in done.stdout) == (0, True)


def test_a_pitch_counts_only_before_their_life_is_asked_about():
    pitch = "Would you use an app for that?\n"
    assert "pitches-first" in advice(pitch + FIVE)
    assert "pitches-first" not in advice("How do you handle this today?\n" + pitch + FIVE)


def test_no_advice_on_a_short_guide_a_transcript_or_a_usability_test():
    assert advice("Who runs it?") == []
    assert advice("".join(f"Interviewer: {line}\nP1: I do.\n" for line in FIVE.splitlines())) == []
    assert (
        advice(FIVE + "Where would you click?\nHow would you export it?\nWhat is on this page?")
        == []
    )
