"""Word, Excel and PDF files, made by real libraries."""

import io
import json
import zipfile

import docx
import openpyxl
import pytest
from fpdf import FPDF
from hypothesis import given, settings
from hypothesis import strategies as st

from mom_core import Linter, MomError
from support import BAD, LINTER, ROOT, read, texts

SAMPLES = ROOT / "tests/samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def pdf(*pages, password=None):
    document = FPDF()
    document.set_font("helvetica")
    if password:
        document.set_encryption(owner_password=password, user_password=password)
    for number, lines in enumerate(pages, 1):
        document.add_page()
        for index, line in enumerate(lines):
            document.text(20, 40 + 8 * index, line)
        if lines:
            document.text(20, 290, f"Bakery study, sheet {number}")
    return bytes(document.output())


def bomb(*, honest):
    with zipfile.ZipFile(
        file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        with archive.open("word/document.xml", "w") as member:
            for _ in range(190):
                member.write(bytes(1_000_000))
        if not honest:
            archive.infolist()[0].file_size = 10
    return file.getvalue()


@pytest.mark.parametrize("name", EXPECTED)
def test_the_samples(name):
    flagged = "\n".join(
        each.text
        for each, result in Linter(["spec"]).lint_file(SAMPLES / name)
        if result.violations
    )
    assert [words for words in EXPECTED[name]["flagged"] if words not in flagged] == []
    assert [words for words in EXPECTED[name]["not_flagged"] if words in flagged] == []


def test_word_line_breaks_struck_text_and_layout_tables(folder):
    document = docx.Document()
    document.add_heading("Money", 1)
    document.add_paragraph("How much would\nyou pay?\nWho paid?")
    document.add_paragraph().add_run("Will you go?").font.strike = True
    cell = document.add_table(1, 2).rows[0].cells[1]
    cell.text = "Who came?"
    cell.add_paragraph("Check if they were late.")
    document.add_heading("Questions to avoid", 1)
    document.add_paragraph(BAD, "List Bullet")
    script = read(folder, "g.docx", saved(document))
    assert texts(script) == ["How much would you pay?", "Who paid?", "Who came?"]
    assert (script.questions[0].location.label, script.questions[0].location.heading) == (
        "¶2",
        "Money",
    )


def test_a_transcript_in_word(folder):
    document = docx.Document()
    for paragraph in [
        "Host   0:03\nWill you renew?",
        "Guest   0:09\nIf we had the money.",
        "Host   0:12\nWhy?",
    ]:
        document.add_paragraph(paragraph)
    assert texts(read(folder, "call.docx", saved(document))) == [BAD, "Why?"]


def test_excel_answers_below_questions_and_hidden_sheets(folder):
    book = openpyxl.Workbook()
    for row in [["Name", BAD, "Who paid?"], ["P1", "If we could", 3]]:
        book.active.append(row)
    book.create_sheet("Old").append(["Do you like it?"])
    book["Old"].sheet_state = "hidden"
    assert [each.location.label for each in read(folder, "g.xlsx", saved(book)).questions] == [
        "Sheet!B1",
        "Sheet!C1",
    ]


def test_what_is_skipped_is_listed_in_the_order_of_the_sheets(folder):
    book = openpyxl.Workbook()
    for sheet in (book.create_sheet("Warm-up"), book.create_sheet("Close")):
        sheet.append(["Question", "Notes"])
        sheet.append(["Who paid?", "Let them talk."])
    script = read(folder, "g.xlsx", saved(book))
    labels = [skipped.location.label for skipped in script.skipped]
    assert labels == ["Warm-up!A1", "Warm-up!B1", "Warm-up!B2", "Close!A1", "Close!B1", "Close!B2"]


def test_a_pdf_question_runs_across_pages_and_past_the_footer(folder):
    script = read(
        folder,
        "g.pdf",
        pdf(["1. Who paid?", "2. All in all, how much would"], ["you pay?", "3. Why?"], []),
    )
    found = [(each.location.label, each.text) for each in script.questions]
    assert found == [
        ("p1", "Who paid?"),
        ("p1", "All in all, how much would you pay?"),
        ("p2", "Why?"),
    ]
    assert "no text on page 3" in script.doubts[0]


def placed(*lines):
    document = FPDF()
    document.set_font("helvetica", size=10)
    document.add_page()
    for line in lines:
        document.text(*line)
    return bytes(document.output())


def test_the_cells_of_a_table_in_a_pdf_stay_apart(folder):
    rows = [
        (20, 40, "- Skills"),
        (70, 40, "Is there anything that you would like to"),
        (70, 45, "tell us?"),
    ]
    rows += [(150, 40, "Training, leaflets"), (20, 55, "Price"), (70, 55, BAD)]
    script = read(folder, "g.pdf", placed(*rows))
    assert [each.text for each in script.questions if "?" in each.text] == [
        f"{rows[1][2]} tell us?",
        BAD,
    ]


def test_a_gap_in_a_pdf_ends_a_paragraph(folder):
    lines = [
        (40, "This guide is for the people who run the visits, and it says what"),
        (45, "they should ask of each family when they come to the house"),
    ]
    lines += [(57, "Questions to avoid"), (64, f"- {BAD}"), (76, "Costs"), (83, "- Who paid?")]
    assert [
        each.text
        for each in read(folder, "g.pdf", placed(*((20, *line) for line in lines))).questions
    ] == ["Who paid?"]


@pytest.mark.parametrize(
    ("head", "tail", "word"),
    [
        ("subscrip-", "tion", "subscription"),
        ("inter-", "esting", "interesting"),
        ("follow-", "up", "follow-up"),
        ("follow-", "ing", "following"),
        ("nice-to-", "have", "nice-to-have"),
        ("oat-", "milk", "oat-milk"),
        ("app-", "would", "app-would"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line_in_a_pdf(folder, head, tail, word):
    lines = [
        "1. Who buys the oat-milk?",
        f"2. What about the {head}",
        f"{tail} that came up on the",
        "last call?",
    ]
    data = placed(*((20, 40 + 5 * index, line) for index, line in enumerate(lines)))
    assert texts(read(folder, "g.pdf", data))[1:] == [
        f"What about the {word} that came up on the last call?"
    ]


def test_columns_in_a_pdf_are_read_one_at_a_time(folder):
    rows = [
        ("Questions to ask", "Questions to avoid"),
        ("When did you last go?", "Do you like the idea?"),
    ]
    cells = [
        (20 + 90 * column, 40 + 7 * row, text)
        for row, pair in enumerate(rows)
        for column, text in enumerate(pair)
    ]
    assert texts(read(folder, "g.pdf", placed(*cells, (20, 54, BAD)))) == [
        "When did you last go?",
        BAD,
    ]


REFUSED = {
    "cut.rtf": (lambda: r"{\rtf1 Who", "cut short"),
    "text.rtf": (lambda: BAD, "not a real Rich Text file"),
    "text.odt": (lambda: BAD, "not a real OpenDocument file"),
    "g.ts": (lambda: BAD, "--as text"),
    "g.lss": (lambda: BAD, "--as text"),
    "xml.unknown": (lambda: f'<?xml version="1.0"?><q>{BAD}</q>', "this is XML"),
    "latex.unknown": (lambda: "% Guide\n\\documentclass{article}", "this is LaTeX"),
    "failed.json": (
        lambda: '{"audio_url": "a", "status": "error", "text": null}',
        "has no transcript",
    ),
    "scan.pdf": (lambda: pdf([]), "probably a scan"),
    "locked.pdf": (lambda: pdf([BAD], password="x"), "needs a password"),
    "cut.pdf": (lambda: pdf([BAD])[:400], "damaged or cut short"),
    "cut.docx": (
        lambda: (SAMPLES / "04_tracked_changes.docx").read_bytes()[:9000],
        "damaged or cut short",
    ),
    "text.docx": (lambda: BAD, "not a real Word file"),
    "locked.xlsx": (lambda: b"\xd0\xcf\x11\xe0" + bytes(99), "password"),
    "pdf.txt": (lambda: pdf([BAD]), "--as pdf"),
    "bomb.docx": (lambda: bomb(honest=True), "limit of 50 MB"),
    "liar.docx": (lambda: bomb(honest=False), "damaged"),
    "old.doc": (lambda: "x", "export it as .docx"),
    "call.m4a": (lambda: "x", "export a transcript"),
    "cut.json": (lambda: '["Who?",\n"Why', "not valid JSON at line 2"),
    "cut.csv": (lambda: 'a,b\n1,"Who', "opens on line 2"),
    "bad.yaml": (lambda: "a: [", "not valid YAML"),
    "bad.py": (lambda: "def", "not valid Python at line 1"),
    "text.vtt": (lambda: BAD, "no timed cues"),
    "deep.json": (lambda: "[" * 101 + "]" * 101, "100 levels"),
    "deeper.json": (lambda: "[" * 100_000, "100 levels"),
    "deep.yaml": (lambda: "[" * 100_000, "100 levels"),
    "deep.md": (lambda: ">" * 200 + BAD, "100 levels"),
    "long.txt": (lambda: "a " * 50_001, "100,000 characters"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(folder, name):
    make, cause = REFUSED[name]
    with pytest.raises(MomError, match=f"^[^\n]*{name}: [^\n]*{cause}[^\n]*$"):
        read(folder, name, make())


@settings(max_examples=300)
@given(
    st.sampled_from(sorted(EXPECTED)),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.binary(max_size=3)), max_size=4),
)
def test_mutated_bytes_give_a_result_or_a_mom_error(tmp_path_factory, name, edits):
    data = bytearray((SAMPLES / name).read_bytes())
    for share, removed, added in edits:
        data[int(share * len(data)) : int(share * len(data)) + removed] = added
    (path := tmp_path_factory.getbasetemp() / name).write_bytes(data)
    try:
        assert all(question.text for question, _ in LINTER.lint_file(path))
    except MomError as error:
        assert "the reader '" not in str(error)
