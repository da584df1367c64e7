"""The rows that the page makes of a file."""

from base64 import b64encode

from fpdf import FPDF

from mom_cli.web import first_routes as functions


def rows(name, data):
    draft = functions.read({"name": name, "data": b64encode(data).decode()})
    return [(item["kind"], item["text"]) for item in draft["items"]]


def test_the_headings_and_notes_of_a_pdf_come_in_their_places():
    expected = [
        ("heading", "WARM-UP"),
        ("question", "Who drove?"),
        ("skipped", "Note: let them finish."),
        ("heading", "MONEY"),
        ("question", "Who paid?"),
    ]
    document = FPDF()
    document.set_font("helvetica")
    document.add_page()
    for index, (_, text) in enumerate(expected):
        document.text(20, 40 + 12 * index, text)
    assert rows("g.pdf", bytes(document.output())) == expected


def test_the_parts_of_one_line_keep_their_order():
    guide = b"# Money\n\n- [Wait for them to finish.] Who paid?\n- Why? [Do not prompt them.]\n"
    kinds = [kind for kind, _ in rows("g.md", guide)]
    assert kinds == ["heading", "skipped", "question", "question", "skipped"]
