"""What a study's reports and commands say, where a reader could take it the wrong way."""

import csv
import io

import pytest

from mom_cli.render import study as study_output
from mom_cli.render.review import csv as csv_report
from mom_cli.render.review import findings
from mom_core import Marking, Run, Shared, StudyFolder

CALL = """
    Interviewer: Did you rent a ladder in May?
    Roofer: Twice over.
    Interviewer: Would you use a ladder that comes by courier?
    Roofer: Oh yes. Last week I drove to the depot for one.
"""
ASSUMPTION = "Roofers rent ladders"


@pytest.fixture
def study(folder, monkeypatch):
    folder.write("roofer.txt", CALL)
    monkeypatch.chdir(folder.path)
    return StudyFolder()


def id_of(study, start):
    [review] = study.summary().reviews
    return next(said.id for said in review.sentences if said.text.startswith(start))


def section(summary, title):
    return next((found for found in findings.sections(summary) if found.title == title), None)


@pytest.mark.parametrize(
    ("start", "kind", "is_support"),
    [
        ("Oh yes", None, False),
        ("Oh yes", "commitment", True),
        ("Last week", None, True),
        ("Twice", "none", True),
    ],
)
def test_a_yes_to_a_flagged_question_is_only_talk(study, start, kind, is_support):
    study.mark(Marking(id_of(study, start), kind=kind, supports=ASSUMPTION))
    summary = study.summary()
    [assumption] = summary.assumptions
    assert assumption.supported_by.confirmed == is_support
    assert assumption.only_talk.confirmed == (not is_support)
    rows = csv.DictReader(io.StringIO(csv_report.render(summary)))
    [row] = [row for row in rows if row["quote"].startswith(start)]
    assert (row["supports"], row["only_talk"]) == (
        (ASSUMPTION, "") if is_support else ("", ASSUMPTION)
    )


def test_an_assumption_opens_to_one_side_after_another(study):
    study.mark(
        Marking(id_of(study, "Twice"), kind="fact", supports=ASSUMPTION),
        Marking(id_of(study, "Oh yes"), contradicts=ASSUMPTION),
        Marking(id_of(study, "Last week"), supports=ASSUMPTION),
    )
    [line] = section(study.summary(), "Assumptions").lines
    assert [quote.text for quote in line.inside] == ["Supports", "Supports", "Contradicts"]
    assert [quote.text for quote in line.preview] == ["Supports", "Contradicts"]


def test_a_shared_report_has_no_advice_for_the_next_call(study):
    study.add("assumption", ASSUMPTION)
    summary = study.summary()
    assert section(summary, "The next call")
    assert not section(Shared.of(summary).summary, "The next call")


def test_marking_says_when_a_name_is_new(study, folder):
    study.add("theme", "Fetches ladders")
    sentence = id_of(study, "Last week")
    done = folder.mom("study", "mark", sentence, "--theme", "fetches ladders", "--theme", "Drives")
    assert done.stderr.splitlines()[1:] == ["Started a new theme: Drives"]


def test_the_total_of_a_check_counts_the_interviewers_words(study, folder):
    folder.write("brief.md", 'They want "a ladder that comes by courier".')
    printed = study_output.checked(study.check("brief.md"), "pretty")
    assert printed.endswith("The interviewer said 1 quotation, not the customer.\n")


def test_a_review_does_not_speak_of_linting(study, folder):
    folder.write("roofer.txt", CALL + "    Unknown Speaker: Is it heavy?\n")
    [linted] = [told.message for told in Run().lint(["."]).notices if "not tell" in told.message]
    [reviewed] = [told.message for told in study.summary().notices if "not tell" in told.message]
    assert "linted" in linted
    assert "linted" not in reviewed
