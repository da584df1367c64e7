"""`mom fix`, `mom new` and suggestions that name their subject."""

import json

import pexpect
import pytest
from fpdf import FPDF

from mom_core import Linter, MomError, Subject
from support import LINTER

GUIDE = """\
# Rotas

1. Who plans the rota?
2. Would you use this? Why or why not?
3. How much would you pay? [wait]
4. What features should we add?
5. Would you be willing to try a rough build next month?
"""


@pytest.mark.parametrize(
    ("typed", "topic", "do"),
    [
        ("plan the rota", "planning the rota", "plan the rota"),
        ("Planning their rota.", "planning your rota", "plan your rota"),
        ("how to buy and bake bread", "buying and baking bread", None),
        ("how nurses swap shifts", "swapping shifts", "swap shifts"),
        ("how a nurse swaps shifts", "swapping shifts", "swap shifts"),
        ("descale the kettle", "descaling the kettle", "descale the kettle"),
        ("spot-check invoices", "spot-checking invoices", "spot-check invoices"),
        ("suss out new shops", "sussing out new shops", "suss out new shops"),
        ("see a dentist", "seeing a dentist", "see a dentist"),
        ("find a sitter", "finding a sitter", "try to find a sitter"),
        ("run a bakery", "running a bakery", None),
        ("Rotas", "rotas", None),
        ("travel planning", "travel planning", None),
        ("booking systems", "booking systems", None),
        ("in-store pickups", "in-store pickups", None),
        ("CRM data", "CRM data", None),
    ],
)
def test_a_subject_is_taken_as_people_type_it(typed, topic, do):
    assert Subject.of(typed) == Subject(topic, do)


@pytest.mark.parametrize("typed", [" ", "?", "Would you pay?", "why it is bad", "word " * 20])
def test_another_subject_is_refused_with_the_form_that_is_wanted(typed):
    with pytest.raises(MomError, match='such as "plan the rota"'):
        Linter(about=typed)


def test_every_stock_suggestion_names_the_subject_and_is_clean():
    linter = Linter(about="plan the rota")
    templates = [
        text for pack in linter.packs for group in pack.suggestions.values() for text in group
    ]
    filled = map(Subject.of("plan the rota").fill, templates)
    assert [text for text in filled if not linter.lint_question(text).is_clean] == []
    examples = [example for pack in linter.packs for rule in pack.rules for example in rule.bad]
    stock = {rule.suggestion for rule in linter.rules()} - {None}
    assert stock.isdisjoint(result.suggestion for result in linter.lint_script(examples))


def test_a_suggestion_fits_the_fault_and_a_real_ask_gets_none():
    _, use, price, wish, ask = Linter(about="plan the rota").lint_text(GUIDE, path="g.md").results
    assert use.reworded == "When did you last plan the rota? What happened?"
    assert "pay for today" in price.suggestion
    assert "when did you last need" in wish.suggestion
    assert (ask.is_clean, ask.suggestion) == (False, None)


@pytest.mark.parametrize(
    ("before", "faulty", "after"),
    [
        ('Warm-up: "', "Will you buy it?", '"'),
        ("Who paid? ", "Imagine an app. Would you buy it? If not, why?", " Who signed?"),
        ("", 'Would you buy "Rotamatic"?', " Why did you leave your last supplier in March?"),
    ],
)
def test_a_rewording_leaves_labels_quotation_marks_and_other_sentences(before, faulty, after):
    result = LINTER.lint_question(before + faulty + after)
    assert result.reworded == before + result.suggestion + after


def test_no_guide_gets_a_suggestion_twice_or_one_that_it_asks(folder):
    asks = "Tell me about the last time you planned the rota."
    folder.write(
        "g.txt", "\n".join([asks, *(f"Would you buy it in {2030 + n}?" for n in range(5))])
    )
    folder.write("mom.toml", 'about = "planning the rota"')
    [file] = json.loads(folder.mom("lint", "g.txt", "--format", "json").stdout)["files"]
    suggestions = [question["violations"][0]["suggestion"] for question in file["questions"][1:]]
    assert len(set(suggestions[:3])) == 3 and suggestions[3:] == [None, None]
    assert file["questions"][4]["covered_by"]["location"]["line"] == 1
    shown = folder.mom("lint", "g.txt", "--format", "pretty")
    assert f"Cut it: “{asks}” at line 1 covers it." in " ".join(shown.stdout.split())
    assert "--about" not in shown.stderr
    without = folder.mom("lint", "g.txt", "--format", "pretty", "--isolated")
    assert without.stderr.count("--about") == 1


@pytest.mark.parametrize(
    "asked",
    [
        "Would you use an app to find one?",
        "So, um, would you, would you use an app to book a court?",
    ],
)
def test_words_that_have_lost_their_subject_or_ramble_are_not_reused(asked):
    stock = {rule.suggestion for rule in LINTER.rules()}
    assert LINTER.lint_question(asked).suggestion in stock


def test_a_cut_leaves_the_sentences_that_are_not_at_fault():
    guide = "Would you buy it?\nWould you buy it? What are those? Can I follow up with you?\n"
    first, second = LINTER.lint_text(guide, path="g.txt").results
    assert (second.covered_by.text, second.reworded) == (
        first.suggestion,
        "Can I follow up with you?",
    )


def test_all_writes_a_copy_and_never_the_original(folder):
    original = folder.write("g.md", GUIDE)
    done = folder.mom("fix", "g.md", "--all", "--about", "plan the rota")
    lines = (folder.path / "g-fixed.md").read_text().splitlines()
    assert (
        lines[4]
        == "3. What, if anything, do you pay for today to help with planning the rota? [wait]"
    )
    assert (done.returncode, "1 of its 5 questions still flagged" in done.stderr) == (1, True)
    folder.mom("fix", "g.md", "--all")
    assert (folder.path / "g-fixed-2.md").exists()
    assert folder.mom("fix", "g.md", "--all", "--output", "./g.md").returncode == 2
    assert "needs a terminal" in folder.mom("fix", "g.md").stderr
    assert original.read_text() == GUIDE


def test_in_a_terminal_ctrl_c_keeps_what_was_decided(folder):
    folder.write("g.md", GUIDE + "6. Will you renew?\n7. Will you leave?\n")
    child = pexpect.spawn("mom fix g.md -o c.md", cwd=folder.path, env=folder.env, timeout=120)
    steps = [("1/6", "r"), ("Ask instead", "Who paid?"), ("2/6", "d"), ("3/6", "s"), ("4/6", "k")]
    for prompt, answer in [*steps, ("Why keep", "A real ask"), ("5/6", "t")]:
        child.expect_exact(prompt)
        child.sendline(answer)
    child.expect_exact("6/6")
    child.sendintr()
    assert b"Wrote c.md with 4 changes" in child.read()
    assert child.wait() == 130
    results = LINTER.lint_file(folder.path / "c.md").results
    assert [result.is_clean for result in results] == [True, True, False, True, True, False]
    assert (results[1].question, results[3].kept[0].reason) == ("Who paid?", "A real ask")


def test_a_pdf_says_that_it_cannot_be_edited_and_becomes_a_new_guide(folder):
    document = FPDF()
    document.set_font("helvetica")
    document.add_page()
    lines = ["WARM-UP", "Who drove?", "MONEY", "Will you renew?", 'Never ask: "Would you pay?"']
    for index, text in enumerate(lines):
        document.text(20, 40 + 12 * index, text)
    folder.write("g.pdf", bytes(document.output()))
    assert "cannot be edited" in folder.mom("fix", "g.pdf", "--all").stderr
    for name in ("g.md", "g.docx"):
        assert folder.mom("fix", "g.pdf", "--all", "--output", name).returncode == 0
        script = LINTER.lint_file(folder.path / name).script
        passages = [*script.questions, *(skip for skip in script.skipped if skip.is_heading)]
        in_order = [passage.text for passage in sorted(passages, key=lambda passage: passage.order)]
        assert (in_order[:3], len(in_order)) == (lines[:3], 4)


@pytest.mark.parametrize("name", ["g.md", "g.docx"])
def test_a_new_guide_is_clean_gets_no_advice_and_its_assumptions_are_reviewed(folder, name):
    claims = ["Nurses swap shifts by text every week", "They would pay $5 *a month*"]
    flags = [part for claim in claims for part in ("--assume", claim)]
    assert folder.mom("new", "--about", "rotas", "--output", name, *flags).returncode == 0
    report = LINTER.lint_file(folder.path / name)
    assert (report.failed, report.findings, report.script.doubts) == (False, (), ())
    assert "When did you last swap shifts by text, if ever? What happened?" in [
        result.question for result in report.results
    ]
    call = "Interviewer: Who paid?\nInes: I paid on Monday.\n"
    review = json.loads(
        folder.mom("review", "--guide", name, "--format", "json", stdin=call).stdout
    )
    assert [assumption["name"] for assumption in review["assumptions"]] == claims
    assert "exists already" in folder.mom("new", "--about", "rotas", "--output", name).stderr


def test_new_asks_in_a_terminal_and_lint_points_to_it(folder):
    assert "`mom new`" in folder.mom("lint", folder.write("empty.md", "# Guide\n")).stderr
    child = pexpect.spawn("mom new", cwd=folder.path, env=folder.env, timeout=120)
    steps = [("Who", "bakers"), ("What do they", "why?"), ("What do they", "ordering flour")]
    for prompt, answer in [*steps, ("- ", "They order by phone"), ("- ", "")]:
        child.expect_exact(prompt)
        child.sendline(answer)
    child.expect_exact("Wrote interview-guide.md")
    assert "- H1: They order by phone" in (folder.path / "interview-guide.md").read_text()
