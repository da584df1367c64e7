"""The assumptions that a team wrote in its guide."""

import docx
import pytest

from mom_core import Run

WASTE = "Cooks waste food every week."
PAY = "They already pay for a planner."
QUESTION = "When did you last throw food away?"


def assumptions_of(path):
    summary = Run().summary([], guide=path)
    return [assumption.name for assumption in summary.assumptions]


def rows_of(path):
    return [question.text for question in Run().guide(path)]


@pytest.mark.parametrize("name", ["guide.md", "guide.txt"])
@pytest.mark.parametrize(
    "opening",
    [
        f"## Hypotheses\n\n- {WASTE}\n- {PAY}\n\n## Logistics\n\n- Book a quiet room.",
        f"## 2. Key assumptions\n\nWe wrote these down first.\n\n1. {WASTE}\n2. {PAY}",
        f"## What we assume\n\n{WASTE} {PAY}",
        f"**Hypotheses to test**\n\n- {WASTE}\n  - They buy too much.\n- {PAY}",
        f"Assumptions:\n- {WASTE}\n- {PAY}\n\nLogistics:\n- Book a quiet room.",
        f"HYPOTHESES\n\nWe believe that:\n\n1) Cooks waste food\n   every week.\n2) {PAY}",
        f"H1: {WASTE}\nH2: {PAY}",
        f"Hypothesis: {WASTE}\n\nAssumption 2 - {PAY}",
        f"# Hypotheses\n\n- **H1 (risky):** {WASTE}\n- {PAY}",
        f"# Hypotheses\n\n## H1: {WASTE}\n\n- They buy too much.\n\n## H2\n\n{PAY}",
        f"# Assumptions\n\n## Problem\n\n- A1. {WASTE}\n\n## Price\n\n- A2. {PAY}",
        f"# Assumptions\n\n- Problem:\n  - {WASTE}\n- Price:\n  - {PAY}",
        f"1. Assumptions\n   - {WASTE}\n   - {PAY}\n2. Book a quiet room.",
        f"H1: {WASTE}\nH2: {PAY}\n\n# H1: Food is wasted",
    ],
)
def test_assumptions_are_read_and_are_no_rows(folder, name, opening):
    path = folder.write(name, f"{opening}\n\nQuestions\n\n- {QUESTION}\n- Who paid the bill?\n")
    assert assumptions_of(path) == [WASTE, PAY]
    assert rows_of(path) == [QUESTION, "Who paid the bill?"]


@pytest.mark.parametrize("title", ["# Assumptions", "# Plan"])
def test_only_one_column_of_a_table_is_assumed(folder, title):
    lines = [
        f"{title}\n",
        "| # | Risk | Assumption | Question |",
        "| - | - | - | - |",
        f"| A1 | No need (who cares?) at all. | {WASTE} | {QUESTION} |",
        f"| A2 | Nobody will buy it. | {PAY} | |",
    ]
    path = folder.write("guide.md", "\n".join(lines))
    assert assumptions_of(path) == [WASTE, PAY]
    assert rows_of(path) == [QUESTION]


def test_a_question_under_a_hypothesis_is_still_a_row(folder):
    path = folder.write("guide.md", f"- H1: Do cooks waste food?\n  - {QUESTION}\n")
    assert assumptions_of(path) == ["Do cooks waste food?"]
    assert rows_of(path) == [QUESTION]


def test_a_word_file(folder):
    document = docx.Document()
    document.add_paragraph().add_run("Our assumptions").bold = True
    document.add_paragraph(WASTE, style="List Number")
    document.add_paragraph("They buy too much.", style="List Bullet 2")
    document.add_paragraph(PAY, style="List Number")
    document.add_paragraph().add_run("Who we want to talk to").bold = True
    document.add_paragraph("Parents who cook daily.", style="List Bullet")
    document.add_paragraph(QUESTION)
    document.save(folder.path / "guide.docx")
    assert assumptions_of(folder.path / "guide.docx") == [WASTE, PAY]


@pytest.mark.parametrize(
    "text",
    [
        f"# Assumptions\n\n# Questions\n\n- {QUESTION}",
        f"# Assumptions\n\n- {QUESTION}",
        f"Assumptions are risky things.\n\n- {WASTE}",
        f"Q1: {QUESTION}\nA1: {WASTE}",
        f"H1. {QUESTION}",
    ],
)
def test_nothing_else_is_taken_for_an_assumption(folder, text):
    assert assumptions_of(folder.write("guide.md", f"{text}\n\nWho does the shopping?")) == []
