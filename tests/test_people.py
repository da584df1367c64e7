"""How many people a file holds, and whose each note is."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mom_core import Marking, MomError, Run, StudyFolder
from support import LINTER

NOTES = [
    "Last week she threw out forty rolls.",
    "He rings the mill every Monday.",
    "Pays for a van.",
]
FORM = "How do you order?\n\n{}\n\nWhat goes wrong?\n\nLittle.\n\nWho helps?\n\nNobody does."
TEAM = "Everybody has some way around the shortage, and each of those ways costs them time. " * 2


def file_of(titles, body="- {}"):
    return "".join(
        f"{title}\n\n{body.format(note)}\n\n" for title, note in zip(titles, NOTES, strict=False)
    )


def people_in(text, path="a.md"):
    """Each review's title, and all that its interviewee said."""
    reviews = LINTER.reviews_in_text(textwrap.dedent(text), path=path)
    return [
        (review.title, " ".join(turn.text for turn in review.turns if turn.role == "interviewee"))
        for review in reviews
    ]


def assert_one_note_each(people):
    assert [[note for note in NOTES if note in said] for _, said in people] == [[n] for n in NOTES]


def warnings_of(folder, text):
    return [warning.message for warning in Run().summary([folder.write("a.md", text)]).warnings]


@pytest.mark.parametrize("style", ["## {}", "**{}**", "{}"])
@pytest.mark.parametrize(
    "titles",
    [
        ["Interview I", "Interview II", "Interview IV"],
        ["First interview", "Second interview (phone)", "3rd interview"],
        ["Nurse A", "Nurse B", "Nurse C"],
        ["Recording 1", "Recording 2", "Recording 3"],
        ["Call with Ines", "Coffee w/ Oriel", "Phone call with Tomas"],
    ],
)
def test_titles_that_count_people(titles, style):
    people = people_in(file_of(map(style.format, titles)))
    assert [title for title, _ in people] == titles
    assert_one_note_each(people)


@pytest.mark.parametrize("style", ["## {}", "**{}**", "{}", "### 🥖 {}", "5/14 - {} (baker)"])
def test_names_part_a_file_though_the_list_of_names_lacks_one(style):
    names = ["Inês Moss", "Oriel", "Mrs. Quill"]
    people = people_in(file_of(map(style.format, names)))
    assert all(name in title for name, (title, _) in zip(names, people, strict=True))
    assert_one_note_each(people)


@pytest.mark.parametrize(
    "titles",
    [
        ["**Oriel**", "**Tavish**", "**Wren**"],
        ["Oriel", "Tavish", "Wren"],
        ["Name: Oriel", "Name: Tavish", "Name: Wren"],
        ["Market interviews", "---", "---"],
    ],
)
def test_the_same_questions_start_again_for_each_person(titles):
    assert_one_note_each(people_in(file_of(titles, FORM)))


@pytest.mark.parametrize(
    ("titles", "body"),
    [
        (["## Oriel", "## Tavish", "## Wren"], "- 34, baker\n- {}"),
        (["## Ines", "## Tomas", "## Call with Wren"], "- {}"),
        (["Shop: bread\n\nP1: Ines, 34", "P2: Tomas, 40", "P3: Wren, 21"], "{}"),
        (["Ines (34) - Bakes.", "Tomas (40) - Drives.", "Wren (21) - Sells."], "{}"),
    ],
)
def test_other_signs_of_a_person(titles, body):
    assert_one_note_each(people_in(file_of(titles, body)))


def test_numbers_may_start_again_for_each_member_of_the_team():
    titles = ["## Ines\n\n### Interview 1", "### Interview 2", "## Tomas\n\n### Interview 1"]
    assert_one_note_each(people_in(file_of(titles)))


def test_a_write_up_brings_in_each_person_with_a_paragraph():
    people = people_in(
        f"The first person I spoke to was Oriel. {NOTES[0]}\n\nNext, I interviewed Tavish. "
        f"{NOTES[1]}\n\nInes is a grocer. {NOTES[2]}\n\nOverall, all of them run short."
    )
    assert [title for title, _ in people] == ["Oriel", "Tavish", "Ines"]
    assert_one_note_each(people)
    assert "Overall" not in people[-1][1]


@pytest.mark.parametrize("names", [["Ines", "Tomas", "Oriel"], ["A", "B", "C"], ["P1", "P2", "P3"]])
def test_answers_that_are_collated_by_question(names):
    first = "".join(f"- {name}: {note}\n" for name, note in zip(names, NOTES, strict=True))
    second = "".join(f"- {name}: I did.\n" for name in names)
    text = f"## What happened last week?\n\n{first}\n## Did you complain?\n\n{second}"
    assert_one_note_each(people_in(text))
    for review in LINTER.reviews_in_text(text, path="a.md"):
        assert (review.is_notes, review.questions) == (True, 2)


def test_two_uncommon_names_under_each_question_are_people_if_they_say_i():
    answers = "- Oriel: I ring the mill.\n- Tavish: I drive there.\n"
    people = people_in(f"## How do you order?\n\n{answers}\n## And last week?\n\n{answers}")
    assert [title for title, _ in people] == ["Oriel", "Tavish"]


def test_a_table_with_a_row_or_a_column_for_each_person():
    more = "Has run the same stall for years."
    rows = [["Name", "Trouble", "History"]]
    rows += [
        [name, note, more] for name, note in zip(["Ines", "Tomas", "Oriel"], NOTES, strict=False)
    ]
    titled = [["Our calls"], ["Exported", "on Friday"], *rows, ["That is all"]]
    for lines in (rows, zip(*rows, strict=True), titled, [row[::-1] for row in rows]):
        people = people_in("\n".join(map(",".join, lines)), "a.csv")
        assert [title for title, _ in people] == ["Ines", "Tomas", "Oriel"]
        assert_one_note_each(people)


def test_a_cell_of_such_a_table_keeps_its_label_and_its_place():
    table = (
        f"| Interviewee | Why did you stop? | Would pay |\n|-|-|-|\n| Ines | {TEAM} | $5 |\n"
        f"| Interviewee B | {TEAM} | $9 |\n"
    )
    first = LINTER.reviews_in_text(table, path="a.md")[1].sentences[0]
    assert (first.text, first.location.line) == ("Would pay: $9", 4)


def test_a_list_of_contacts_and_a_survey_are_no_interviews(folder):
    folder.write("contacts.csv", "Name,Shop,Status\nInes,Harbour,Booked\nTomas,Station,Asked\n")
    answers = f"{NOTES[0]},{NOTES[1]}\n"
    header = "Name,How do you order?,What went wrong for you?\n"
    folder.write("form.csv", f"{header}Ines,{answers}Tomas,{answers}")
    folder.write("call.md", "- hates waste\n- pays 60\n")
    summary = Run().summary([folder.path])
    assert (len(summary.reviews), len(summary.left_out)) == (1, 2)


@pytest.mark.parametrize("header", ["Answer", "Notes"])
def test_a_guides_table_that_was_filled_in_is_one_persons_notes(header):
    table = (
        f"| Question | {header} |\n|-|-|\n| What went wrong? | {NOTES[0]} |\n"
        f"| How do you order? | {NOTES[1]} |\n"
    )
    assert people_in(table) == [(None, " ".join(NOTES[:2]))]
    assert len(LINTER.lint_text(table, path="a.md").results) == 2


@pytest.mark.parametrize(
    "text",
    [
        file_of(["## Ordering", "## Waste", "## Tomas"]),
        file_of(["## Task 1", "## Task 2", "## Task 3"], FORM),
        file_of(["## Monday", "## Tuesday", "## Friday"], FORM),
        file_of(["# Ines on her suppliers\n\n## Millstone", "## Grainco", "## Sacks"], FORM),
        file_of(["Interviewee: Oriel\n\n## Ines", "## Tomas", "## Nadia"]),
        file_of(["Who orders?\n\nInes", "Who bakes?\n\nTomas", "Who drives?\n\nNadia"], "{}"),
        file_of(["Call with Tomas went badly.", "Call with Ines was fine.", "Then"], "{}"),
        file_of(
            ["## Start", "## Middle", "## End"], "Ines: And then?\n\nTomas: {}\n\nNadia: I see."
        ),
        file_of(["Ines: *And then?*\n\nTomas:"] * 3, "> {}") + "Ines: Thanks.",
        "# Notes of calls\n\n"
        + file_of(
            ["**Truly, go on.**", "**Understood, and then?**", "**In Leeds, you say.**"], "{}"
        ),
        file_of(["# Interview with Ines\n\n## Client A", "## Client B", "## Client C"]),
        file_of(["### Waste", "### Action items\n\n**Ines**", "**Tomas**"]),
        file_of(["Her staff:\n\n- Ines: bakes", "- Tomas: drives", "- Nadia: sells"], "{}"),
        file_of(["## How do you order?", "## Who helps?", "## Why?"], "Ines: {}\n\nNadia: Do you?"),
        file_of(["Recording 1", "Recording 2", "Recording 3"], "Nadia: And then?\n\nInes: {}"),
        "| Start | Speaker | Text |\n|-|-|-|\n"
        + file_of(["| 0:01 | Interviewer | And then? |"] * 3, "| 0:02 | Ines | {} |").replace(
            "\n\n", "\n"
        ),
        file_of(["Interviewer: Go on?\n\nInterviewee: Sorry, yes"] * 3, "Interviewee: {}"),
    ],
)
def test_topics_products_answers_and_speakers_are_no_people(text):
    [review] = LINTER.reviews_in_text(text, path="a.md")
    said = " ".join(turn.text for turn in review.turns)
    assert all(note in said for note in NOTES)


@pytest.mark.parametrize("closing", ["## Themes", "**Key insights:**", "## Where we stand"])
def test_the_teams_last_words_are_nobodys_and_the_review_says_so(folder, closing):
    text = file_of(["## Interview 1", "## Interview 2", "## Interview 3"]) + f"{closing}\n\n{TEAM}"
    assert people_in(text)[-1][1] == NOTES[-1]
    [warning] = warnings_of(folder, text)
    assert "were taken for nobody's, and not reviewed: see line 1" in warning


@pytest.mark.parametrize(
    "ending", ["### Next steps\n\n- Pays on Monday.", "Action items: he pays on Monday."]
)
def test_the_last_person_keeps_their_own_next_steps(ending):
    text = file_of(["## Interview 1", "## Interview 2"]) + ending
    assert people_in(text)[-1][1].endswith("ays on Monday.")


def test_a_note_with_no_subject_is_no_question():
    text = "## How do you count?\n\n- Ines: does a count every night\n- Tomas: has a till for it\n"
    assert "does a count every night" in people_in(f"{text}\n{text}")[0][1]


def test_a_shared_report_hides_every_name_in_a_title(folder):
    titles = ["## Ines Moss, Brightloaf", "## Tomas Quill - Oriel Tavish"]
    folder.write("a.md", file_of(titles, "- Oriel at Brightloaf agrees: {}"))
    study = StudyFolder(folder.path)
    for review in study.summary().reviews:
        study.mark(Marking(review.sentences[0].id, themes="Waste"))
    folder.mom("review", ".", "--share", "--output", "shared.md")
    shared = (folder.path / "shared.md").read_text()
    assert "agrees" in shared
    assert "Oriel" not in shared and "Brightloaf" not in shared


def test_a_mark_does_not_pass_to_somebody_who_says_the_same(folder):
    folder.write("a.md", f"## Interview 1\n\n{NOTES[1]}\n\n## Interview 2\n\n{NOTES[0]}\n")
    study = StudyFolder(folder.path)
    [sentence] = study.summary().reviews[1].sentences
    study.mark(Marking(sentence.id, kind="request"))
    folder.write("a.md", f"## Interview 1\n\n{NOTES[0]}\n\n## Interview 2\n\n{NOTES[0]}\n")
    summary = study.summary()
    assert not any(quote.is_confirmed for quote in summary.quotes)
    assert any("more than one person in a.md" in each.message for each in summary.warnings)


def test_a_title_that_each_person_has_ends_no_part():
    assert_one_note_each(people_in(file_of(["## P1", "## P2", "## P3"], "## Insights\n\n{}")))


def test_a_file_that_may_hold_several_people_gets_a_warning(folder):
    notes = "\n\n".join(NOTES)
    assert warnings_of(folder, f"# The ferry cafe\n\n{notes}") == []
    [warning] = warnings_of(folder, f"# Market interviews\n\n{notes}")
    assert "counts as one person, but may hold several" in warning


def test_a_file_may_hold_a_transcript_and_notes():
    call = f"Interviewer: What went wrong?\n\nParticipant: {NOTES[0]}\n\n" * 2
    text = f"# Interview 1\n\n{call}# Interview 2\n\n- {NOTES[1]}\n"
    assert [review.is_notes for review in LINTER.reviews_in_text(text, path="a.md")] == [
        False,
        True,
    ]


def test_notes_that_quote_an_exchange_stay_notes():
    notes = "\n\n".join(NOTES * 2)
    [(_, said)] = people_in(f"{notes}\n\n## Lunch\n\nQ: Who paid?\n\nA: I did.")
    assert all(words in said for words in (*NOTES, "I did."))


@pytest.mark.parametrize(
    "note",
    [
        "Participant buys flour twice a week.",
        "In this interview I learned that the mill is slow.",
        "I think you should show the price first.",
        "I'll start with the rye.",
    ],
)
def test_a_note_is_not_taken_for_the_guides_own_words(note):
    text = f"- We will start with a few questions.\n- How do you order?\n  - {note}\n- {NOTES[0]}\n"
    assert people_in(text) == [(None, f"{note} {NOTES[0]}")]


def test_a_summary_with_a_line_on_each_person_is_left_out_of_a_folder(folder):
    folder.write("call.md", f"- {NOTES[0]}\n")
    folder.write("findings.md", f"{TEAM}\n\n" + file_of(["## P1", "## P2", "## P3"]))
    assert len(Run().summary([folder.path]).reviews) == 1


def test_sections_with_the_same_fields_are_people(folder):
    section = "## {}\n\n**Job:** Runs a stall.\n\n**Trouble:** Last week she lost {} crates.\n\n"
    path = folder.write("a.md", section.format("Harbour", 2) + section.format("Station", 5))
    assert [review.title for review in LINTER.reviews_in_file(path)] == ["Harbour", "Station"]


def test_people_whose_titles_come_back_under_each_task_are_two(folder):
    task = "User 1\n- Found the {0} at once.\n\nUser 2\n- She missed the {0} twice.\n\n"
    path = folder.write("a.txt", task.format("timetable") + task.format("map"))
    assert [len(review.turns) for review in LINTER.reviews_in_file(path)] == [2, 2]


LINES = [
    *["## Interview 1", "Interview II", "**Ines**", "Tomas, 34", "Name: Oriel", "## Themes", "---"],
    *["How do you order?", "**Who helps?**", "Q: Why?", "Ines:", "- Tomas: No.", "P1: Yes", "5/14"],
    *["| Name | Ines | Tomas |\n|-|-|-|\n| Why? | " + " | ".join([TEAM] * 2) + " |", "| Who | |"],
    *[
        "Next I spoke to Ines.",
        "I interviewed",
        "- Job: baker",
        "  - Tools: none",
        "> “No.”",
        *NOTES,
    ],
]


@given(st.lists(st.sampled_from(LINES), max_size=16), st.sampled_from(["\n", "\n\n"]))
def test_parting_gives_the_same_sentences_as_reviewing_the_file_whole(lines, gap):
    text = gap.join(lines)
    try:
        whole = LINTER.review_text(text, path="a.md")
    except MomError:
        return
    parts = LINTER.reviews_in_text(text, path="a.md")
    in_parts = [sentence for part in parts for sentence in part.sentences]
    assert sorted(each.text for each in in_parts) == sorted(each.text for each in whole.sentences)
    assert len({each.id for each in in_parts}) == len(in_parts)
