"""Tables and lists whose layout could pass for another: a transcript, a form or a guide."""

import docx
import openpyxl
import pytest

from support import BAD, read, texts
from test_documents import saved
from test_formats import odt

QUESTIONS = ["How is the week planned?", BAD, "Tell me about the last order.", "Who decides?"]
TURNS = [
    ["Speaker", "Text"],
    ["Ana", "Thanks for coming."],
    ["", "Who paid?"],
    ["Bo", "I did, last May."],
    ["", "I asked my aunt, would you lend me the rest?"],
    ["Ana", BAD],
    ["Bo", "I might."],
]
MERGED_FROM = (1, 3)


def word_table(rows):
    document = docx.Document()
    table = document.add_table(0, max(map(len, rows)))
    for row in rows:
        for cell, text in zip(table.add_row().cells, row, strict=False):
            cell.text = text
    return document


def merged_in_word():
    document = word_table(TURNS)
    for row in MERGED_FROM:
        document.tables[0].cell(row, 0).merge(document.tables[0].cell(row + 1, 0))
    return saved(document)


def merged_in_excel():
    book = openpyxl.Workbook()
    for turn in TURNS:
        book.active.append(turn)
    for row in MERGED_FROM:
        book.active.merge_cells(f"A{row + 1}:A{row + 2}")
    return saved(book)


def merged_in_opendocument():
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>"
    rows = ""
    for speaker, text in TURNS:
        first = cell.format(speaker) if speaker else "<table:covered-table-cell/>"
        rows += f"<table:table-row>{first}{cell.format(text)}</table:table-row>"
    return odt(f"<table:table>{rows}</table:table>")


@pytest.mark.parametrize(
    ("name", "make"),
    [("c.docx", merged_in_word), ("c.xlsx", merged_in_excel), ("c.odt", merged_in_opendocument)],
)
def test_a_speakers_cell_that_is_merged_down(folder, name, make):
    script = read(folder, name, make())
    assert {turn.speaker for turn in script.transcript.turns} == {"Ana", "Bo"}
    assert " ".join(texts(script)) == f"Thanks for coming. Who paid? {BAD}"


DETAILS = {
    "labels and values": [["Name", "Ana"], ["Role", "Owner"], ["Date", "3 May"]],
    "blanks": [["Name:"], ["Role:"], ["Date:"]],
    "two to a row": [["Name", "Ana", "Date", "3 May"], ["Role", "Owner", "Recorded?", "Yes"]],
    "across": [["Name", "Role", "Date"], ["Ana", "Owner", "3 May"]],
    "beside notes": [["Respondent ID", "Notes"], ["R1", "Keen"]],
    "under notes": [["Comments", "Participant"], ["Keen", "Ana"]],
    "with questions": [
        ["Shop", "Mill Road", "Was it recorded today?", "Was consent given today?"],
        ["Town", "Leeds", "Yes", "Yes"],
    ],
    "both sides": [["Interviewer", "Bo"], ["Participant", "Ana"]],
}
ROWS = {
    "alone": lambda number, question: [question],
    "numbered": lambda number, question: [str(number), question],
    "by topic": lambda number, question: ["Planning" if number < 2 else "Orders", question],
    "with notes": lambda number, question: [question, "Listen for tools"],
}


@pytest.mark.parametrize("details", DETAILS)
@pytest.mark.parametrize("layout", ROWS)
def test_questions_below_a_respondents_details(folder, details, layout):
    rows = [ROWS[layout](number, question) for number, question in enumerate(QUESTIONS)]
    script = read(folder, "g.docx", saved(word_table(DETAILS[details] + rows)))
    assert texts(script)[-len(QUESTIONS) :] == QUESTIONS
    assert script.transcript is None


RESPONSES = [
    "Owner,I lose an hour a day on the rota.,Paper",
    "Researcher,We ran out of flour. Can you believe it?,Excel",
    "Owner,I cannot find staff.,None",
    "Researcher,My oven is old.,Paper",
    "Owner,I forget orders.,Excel",
]


@pytest.mark.parametrize(
    "header", ["Role,Biggest problem,Tools", "Your job,What went wrong for you?,What do you use?"]
)
def test_a_sheet_of_responses_is_no_transcript(folder, header):
    assert read(folder, "s.csv", "\n".join([header, *RESPONSES])).transcript is None


def test_a_form_with_a_space_after_each_comma(folder):
    sheet = "\n".join([f"Role,{BAD},Who paid for your tools?", *RESPONSES]).replace(",", ", ")
    assert texts(read(folder, "s.csv", sheet)) == [BAD, "Who paid for your tools?"]


def test_a_short_form_whose_respondents_are_researchers(folder):
    rows = [f"2 May,{response}" for response in RESPONSES[1:4]]
    header = f"Timestamp,Your job,{BAD},Tools"
    assert texts(read(folder, "s.csv", "\n".join([header, *rows]))) == [BAD]


@pytest.mark.parametrize("is_heading", [True, False])
@pytest.mark.parametrize("style", [None, "List Bullet"])
@pytest.mark.parametrize("title", ["Their week", "Now for the part that is about their week."])
def test_a_bold_line_ends_a_list_of_questions_to_avoid(folder, is_heading, style, title):
    document = docx.Document()
    document.add_paragraph("Questions to avoid", "Heading 2" if is_heading else None)
    for example in ("Would you buy it?", "Do you like it?"):
        document.add_paragraph(example, style)
    document.add_paragraph().add_run(title).bold = True
    for question in QUESTIONS:
        document.add_paragraph(question, style)
    found = texts(read(folder, "g.docx", saved(document)))
    assert [text for text in found if text != title] == QUESTIONS


def test_bold_lines_may_instead_part_the_questions_to_avoid(folder):
    guide = f"""
        ## Questions to avoid
        **Guesses**
        - Would you buy it?

        **Compliments**
        - Do you like it?

        ## Money
        - {BAD}
    """
    assert texts(read(folder, "g.md", guide)) == [BAD]
