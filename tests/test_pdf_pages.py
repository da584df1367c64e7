"""PDF pages that are turned, or scanned."""

import io

import pypdfium2
import pytest
from fpdf import FPDF
from PIL import Image

from mom_core import MomError
from support import BAD, GOOD, read, texts

TURNS = [0, 90, 180, 270]
SIDE = 200
"""The pages are square, so that their text fits whichever way it runs."""
WHOLE_PAGE = [(0, 0, SIDE, SIDE)]
STRIPS = [(0, top, SIDE, 20) for top in range(0, SIDE, 20)]
LOGO = [(10, 10, 30, 30)]
TYPED = ([], [(20, 40, GOOD)])


def pdf(*pages, text_turn=0):
    """Each page is a pair: the boxes of its pictures, and its lines with their places."""
    document = FPDF(format=(SIDE, SIDE))
    document.set_font("helvetica")
    for pictures, lines in pages:
        document.add_page()
        for box in pictures:
            document.image(Image.new("L", (8, 8), 200), *box)
        with document.rotation(text_turn, SIDE / 2, SIDE / 2):
            for line in lines:
                document.text(*line)
    return bytes(document.output())


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


@pytest.mark.parametrize("page_turn", TURNS)
@pytest.mark.parametrize("text_turn", TURNS)
def test_a_turned_page_reads_as_an_upright_one(folder, text_turn, page_turn):
    lines = [
        (20, 40, "Tell me about the last time"),
        (20, 45, "you hired a van."),
        (20, 55, "Would you"),
        (42, 55, "book a driver"),
        (20, 60, "for the whole day?"),
        (20, 80, "Who drove?"),
        (120, 80, "Who paid?"),
        (20, 195, "Removals study"),
    ]
    document = pypdfium2.PdfDocument(pdf(([], lines), ([], lines), text_turn=text_turn))
    for page in document:
        page.set_rotation(page_turn)
    script = read(folder, "g.pdf", saved(document))
    assert texts(script) == 2 * [
        "Tell me about the last time you hired a van.",
        "Would you book a driver for the whole day?",
        "Who drove?",
        "Who paid?",
    ]
    assert [passage.reason for passage in script.skipped] == 2 * ["a page header or footer"]


@pytest.mark.parametrize("pictures", [WHOLE_PAGE, STRIPS])
@pytest.mark.parametrize(
    "stamp",
    [
        (120, 195, "Scanned with a phone."),
        (60, 100, "RECEIVED 3 MARCH"),
        (20, 8, "example.org/view?id=4"),
    ],
)
def test_a_scan_whose_only_text_is_a_stamp_is_a_scan(folder, pictures, stamp):
    scan = (pictures, [stamp])
    with pytest.raises(MomError, match="probably a scan"):
        read(folder, "scan.pdf", pdf(scan))
    script = read(folder, "mixed.pdf", pdf(TYPED, scan, TYPED))
    assert texts(script) == [GOOD, GOOD]
    assert script.doubts == ("no text on page 2; if that is a scan, it was not checked",)


@pytest.mark.parametrize(("scale", "is_scan"), [(1, True), (0.2, False)])
def test_a_picture_in_a_group_counts_at_the_size_that_it_is_shown(folder, scale, is_scan):
    document = pypdfium2.PdfDocument(pdf(TYPED, ([], [(20, 100, "Appendix")])))
    scan = pypdfium2.PdfDocument(pdf((WHOLE_PAGE, [])))
    group = scan.page_as_xobject(0, document).as_pageobject()
    group.transform(pypdfium2.PdfMatrix().scale(scale, scale))
    page = document[1]
    page.insert_obj(group)
    page.gen_content()
    assert bool(read(folder, "g.pdf", saved(document)).doubts) == is_scan


def test_a_sentence_on_a_picture_is_read_and_its_page_is_named(folder):
    script = read(folder, "g.pdf", pdf((WHOLE_PAGE, [(20, 40, "Tell me about your van.")])))
    assert texts(script) == ["Tell me about your van."]
    assert script.doubts == ("little text on page 1; if that is a scan, it was not checked",)


@pytest.mark.parametrize(
    "page",
    [
        (WHOLE_PAGE, [(20, 40, BAD)]),
        (WHOLE_PAGE, [(20, top, "Tell me about your van.") for top in range(40, 140, 10)]),
        (LOGO, [(20, 60, "Tell me about your van")]),
    ],
    ids=["a slide", "recognised text", "a logo"],
)
def test_other_pages_with_pictures_are_no_scans(folder, page):
    script = read(folder, "g.pdf", pdf(page))
    assert texts(script) == [text for _, _, text in page[1]]
    assert script.doubts == ()
