"""Edits to Word files are tracked changes, and rejecting them gives the original."""

import io
import zipfile
from xml.etree import ElementTree

import docx
import pytest
from docx.oxml import parse_xml

from mom_core import Edit
from support import BAD, LINTER

NEW = "When did you last sign <b> & go?"
NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
W = f"{{{NAMESPACE}}}"
DECLARED = (
    f'xmlns:w="{NAMESPACE}" xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
BOX = "<w:pict><v:shape><v:textbox><w:txbxContent><w:p><w:r><w:t>Will you box it?</w:t></w:r>"
BOX += "</w:p></w:txbxContent></v:textbox></v:shape></w:pict>"
BY_HAND = [
    '<w:r><w:t>Will </w:t></w:r><w:ins w:id="7" w:author="Reviewer"><w:r><w:t>you stay? '
    '[Note: wait]</w:t></w:r></w:ins><w:del w:id="8" w:author="Reviewer">'
    "<w:r><w:delText>go</w:delText></w:r></w:del>",
    '<w:bookmarkStart w:id="9" w:name="six"/><w:r><w:t>Will you open </w:t></w:r>'
    '<w:hyperlink w:anchor="six"><w:r><w:t>the link?</w:t></w:r></w:hyperlink>'
    '<w:bookmarkEnd w:id="9"/>',
    f'<w:r><mc:AlternateContent><mc:Choice Requires="v">{BOX}</mc:Choice>'
    f"<mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent></w:r>",
    "<w:r><w:t>7.</w:t><w:tab/><w:t>Will you break?</w:t><w:br/><w:t>Who broke it?</w:t></w:r>",
]
FLAGGED = [
    BAD,
    "Will you sit?",
    "Will you stay?",
    "Will you open the link?",
    "Will you box it?",
    "Will you break?",
    "Will you end?",
]


@pytest.fixture(scope="module")
def original():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Ours"
    document.add_heading("Guide")
    document.add_paragraph("Who paid?", "List Number")
    paragraph = document.add_paragraph("Will ", "List Number")
    paragraph.add_run("you").bold = True
    paragraph.add_run(" renew?")
    table = document.add_table(3, 3)
    rows = [("#", "Question", "Notes"), ("5", "Will you sit?", "Slow"), ("6", "Who sat?", "")]
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    for content in BY_HAND:
        document.element.body.insert(-1, parse_xml(f"<w:p {DECLARED}>{content}</w:p>"))
    document.add_paragraph("Will you end?")
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def asked(data):
    return [result.question for result in LINTER.lint_text(data, path="g.docx").results]


def edited(data, changes, **options):
    questions = LINTER.lint_text(data, path="g.docx").script.questions
    places = {question.text: question.location for question in questions}
    edits = [Edit(places[old], old, new, why="Because.", **more) for old, new, more in changes]
    result = LINTER.edit(data, edits, path="g.docx", **options)
    assert result.unplaced == ()
    return result.data


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def is_moms(element, path):
    return element.find(f"{path}[@{W}author='mom']") is not None


def rejected(data):
    """Each character and mark with its formatting, once mom's changes are rejected."""

    def walk(element, look, author):
        if element.tag == f"{W}ins" and element.get(f"{W}author") == "mom":
            return
        if element.tag == f"{W}tr" and is_moms(element, f"{W}trPr/{W}ins"):
            return
        if element.tag in (f"{W}ins", f"{W}del") and element.get(f"{W}author") != "mom":
            author = (element.tag, element.get(f"{W}author"))
        if element.tag == f"{W}r":
            look = [switch.tag for switch in element.iterfind(f"{W}rPr/*")]
        if element.tag in (f"{W}t", f"{W}delText"):
            yield from ((letter, look, author) for letter in element.text)
        if element.tag in (f"{W}tab", f"{W}br", f"{W}tc", f"{W}hyperlink", f"{W}bookmarkStart"):
            yield element.tag
        for child in element:
            yield from walk(child, look, author)
        if element.tag == f"{W}p" and not is_moms(element, f"{W}pPr/{W}rPr/{W}ins"):
            yield [style.attrib for style in element.iterfind(f"{W}pPr/{W}pStyle")]

    return list(walk(ElementTree.fromstring(parts(data)["word/document.xml"]), [], None))


def each_kind_of_change(original):
    before = asked(original)
    return {
        "reword": (
            [(old, NEW, {}) for old in FLAGGED],
            [NEW if old in FLAGGED else old for old in before],
        ),
        "remove": (
            [(old, "", {}) for old in FLAGGED],
            [old for old in before if old not in FLAGGED],
        ),
        "insert": (
            [(old, NEW, {"insert": side}) for old in FLAGGED for side in ("before", "after")],
            before + [NEW] * 2 * len(FLAGGED),
        ),
        "keep": ([(old, old, {"keep": "over > $500"}) for old in FLAGGED], before),
    }


@pytest.mark.parametrize("kind", ["reword", "remove", "insert", "keep"])
def test_each_change_is_tracked_and_rejecting_them_gives_the_original(original, kind):
    changes, expected = each_kind_of_change(original)[kind]
    tracked = edited(original, changes)
    accepted = edited(original, changes, accept=True)
    assert sorted(asked(tracked)) == sorted(asked(accepted)) == sorted(expected)
    assert not LINTER.lint_text(tracked, path="g.docx").failed or kind == "insert"
    assert rejected(tracked) == rejected(original)
    assert b'author="mom"' not in parts(accepted)["word/document.xml"]
    assert b'author="Reviewer"' in parts(accepted)["word/document.xml"]

    changed = {name for name, part in parts(tracked).items() if parts(original).get(name) != part}
    for_comments = {"word/comments.xml", "word/_rels/document.xml.rels", "[Content_Types].xml"}
    assert changed <= {"word/document.xml", *for_comments}
    root = ElementTree.fromstring(parts(tracked)["word/document.xml"])
    ids = [change.get(f"{W}id") for tag in ("ins", "del") for change in root.iter(W + tag)]
    assert len(set(ids)) == len(ids)


def test_a_change_has_its_reason_as_a_comment_and_a_second_round_adds_to_them(original):
    once = edited(original, [(BAD, "Will you go on?", {})])
    twice = edited(once, [("Will you go on?", NEW, {})])
    comments = docx.Document(io.BytesIO(twice)).comments
    assert [(comment.author, comment.text) for comment in comments] == [("mom", "Because.")] * 2
    assert rejected(twice) == rejected(original)


def test_a_new_question_takes_its_neighbours_style_or_gets_a_row(original):
    changes = [(BAD, "Who left?", {"insert": "after"}), ("Who sat?", NEW, {"insert": "after"})]
    document = docx.Document(io.BytesIO(edited(original, changes, accept=True)))
    added = document.paragraphs[3]
    assert (added.text, added.style.name) == ("Who left?", "List Number")
    assert [cell.text for cell in document.tables[0].rows[3].cells] == ["", NEW, ""]


def test_both_copies_of_a_text_box_change(original):
    data = edited(original, [("Will you box it?", "Who boxed?", {})], accept=True)
    assert parts(data)["word/document.xml"].count(b"Who boxed?") == 2


def test_words_that_a_paragraph_has_twice_are_changed_in_their_own_question():
    document = docx.Document()
    document.add_paragraph(f"1. {BAD} Who paid?\n2. {BAD}")
    file = io.BytesIO()
    document.save(file)
    assert asked(edited(file.getvalue(), [(BAD, NEW, {})])) == [f"{BAD} Who paid?", NEW]
