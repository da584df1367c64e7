"""Text that is easy to misread in Word, OpenDocument, Rich Text and Qualtrics files."""

import json

import pytest

from support import BAD, read, texts
from test_formats import blocks_of, odt, paragraph, qsf, run, shown, word


def losing_its_mark(content, change="del"):
    return f"<w:p><w:pPr><w:rPr><w:{change}/></w:rPr></w:pPr>{content}</w:p>"


@pytest.mark.parametrize("change", ["del", "moveFrom"])
def test_a_deleted_paragraph_mark_joins_two_paragraphs(change):
    body = (
        losing_its_mark(run("Wi"), change)
        + losing_its_mark("<w:del><w:r><w:delText>Gone</w:delText></w:r></w:del>")
        + "<w:bookmarkEnd/>"
        + paragraph("ll you renew?")
        + paragraph("Why?")
    )
    found = [(text, place.label) for text, place in shown("g.docx", word(body), "location")]
    assert found == [(BAD, "¶1"), ("Why?", "¶4")]


def test_a_deleted_paragraph_mark_joins_nothing_across_a_cell_or_the_end():
    cells = f"<w:tc>{losing_its_mark(run('Who?'))}</w:tc><w:tc>{paragraph('When?')}</w:tc>"
    body = f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>{losing_its_mark(run('Why?'))}"
    assert shown("g.docx", word(body), "address") == [
        ("Who?", (1, 0, 0)),
        ("When?", (1, 0, 1)),
        ("Why?", ()),
    ]


def test_italics_in_word_and_opendocument():
    body = paragraph(run("Who?", "<w:i/>")) + paragraph(run("My ", "<w:i/>") + run("aunt."))
    expected = [("Who?", True), ("My aunt.", False)]
    assert shown("g.docx", word(body), "italic") == expected
    style = (
        '<style:style style:name="i" style:family="paragraph">'
        '<style:text-properties fo:font-style="italic"/></style:style>'
    )
    body = '<text:p text:style-name="i">Who?</text:p><text:p>My aunt.</text:p>'
    assert shown("g.odt", odt(body, style), "italic") == expected


def test_fields_that_hide_text_in_opendocument():
    body = (
        '<text:p>Gone?<text:hidden-paragraph text:is-hidden="true"/></text:p>'
        '<text:p><text:hidden-paragraph text:is-hidden="false"/>Who paid?</text:p>'
        '<text:p>Why<text:hidden-text text:is-hidden="true"> not</text:hidden-text>?</text:p>'
    )
    assert shown("g.odt", odt(body)) == ["Who paid?", "Why?"]


@pytest.mark.parametrize("shape", ["caption", "circle", "custom-shape", "connector"])
def test_the_text_of_any_shape_is_a_paragraph_of_its_own(shape):
    body = f"<text:p>Who <draw:{shape}><text:p>{BAD}</text:p></draw:{shape}>paid?</text:p>"
    assert shown("g.odt", odt(body)) == ["Who paid?", BAD]


@pytest.mark.parametrize(("copy", "doubts"), [("", 1), ("Who paid?", 0)])
def test_a_linked_section_is_unread_unless_the_file_holds_a_copy(copy, doubts):
    body = f"<text:section><text:section-source/><text:p>{copy}</text:p></text:section>"
    _, unread = blocks_of("g.odt", odt(body))
    assert len(unread) == doubts


RICH_TEXT = {
    "raw bytes": (b"{\\pict\\bin4 }\0{\\}Who\\\\bin1 paid?", ["Who\\bin1 paid?"]),
    "a font with no charset": (
        rb"{\fonttbl{\f0 Arial;}{\f1\fcharset204 Arial;}}\f0 Who\'92s {\f1 \'df}?",
        ["Who’s Я?"],
    ),
    "a Macintosh file": (rb"\mac Who\'d5s paid?", ["Who’s paid?"]),
    "two copies": (rb"{\upr{Who's}{\*\ud{\uc0 Who\u8217 s}}} paid?", ["Who’s paid?"]),
    "an old text box": (
        rb"Who {\*\do\dptxbx{\dptxbxtext\pard Why?\par When?}\dpx0}paid?",
        ["Why?", "When?", "Who paid?"],
    ),
    "a text box with a copy for old programs": (
        rb"{\shp{\*\shpinst{\sp{\sn fLine}{\sv 0}}{\shptxt Why?\par}}"
        rb"{\shprslt{\*\do{\dptxbxtext Why?\par}}}}",
        ["Why?"],
    ),
    "a text box in a header": (rb"{\header{\shp{\*\shpinst{\shptxt Draft}}}}Why?", ["Why?"]),
    "a deleted paragraph mark": (rb"Who {\deleted\par}paid?\par Why?", ["Who paid?", "Why?"]),
}


@pytest.mark.parametrize("case", RICH_TEXT)
def test_old_rich_text(case):
    body, expected = RICH_TEXT[case]
    source = b"{\\rtf1" + (body if body.startswith(b"\\") else b" " + body) + b"}"
    assert shown("g.rtf", source) == expected
    assert blocks_of("g.rtf", source)[1] == []


def test_text_after_a_stray_brace_is_named(folder):
    script = read(folder, "g.rtf", rb"{\rtf1 Who paid?\par}Will you renew?\par}")
    assert texts(script) == ["Who paid?"]
    assert "stray }" in script.doubts[0]


def looping(question, *others, **options):
    group = {"ID": "B", "BlockElements": [{"QuestionID": "Q0"}], "Options": options}
    return qsf(question, *others, blocks=[group])


def test_a_loop_asks_its_question_once_for_each_different_row():
    rows = {"1": {"1": "buy", "2": "tea"}, "2": {"1": "<b>brew</b>", "2": "ale"}}
    rows["3"] = rows["1"]
    survey = looping(
        {"QuestionText": "Would you ${lm://Field/1} ${lm://Field/2}?"},
        Looping="Static",
        LoopingOptions={"Static": rows},
    )
    assert shown("g.qsf", survey) == ["Would you buy tea?", "Would you brew ale?"]


def test_a_loop_over_the_choices_of_another_question():
    survey = looping(
        {"QuestionText": "Who sells ${lm://Field/1}?"},
        {"QuestionText": "Which?", "Choices": {"1": {"Display": "tea"}, "4": {"Display": "ale"}}},
        Looping="Question",
        LoopingOptions={"QID": "Q1", "Static": {"1": [], "4": []}},
    )
    assert shown("g.qsf", survey) == ["Who sells tea?", "Who sells ale?", "Which?"]


def test_a_question_in_a_loops_table_is_placed_there(folder):
    survey = looping(
        {"QuestionText": "${lm://Field/1}"},
        Looping="Static",
        LoopingOptions={"Static": [{"1": BAD}]},
    )
    written = json.dumps(json.loads(survey), indent=1)
    [question] = read(folder, "g.qsf", written).questions
    assert BAD in written.splitlines()[question.location.line - 1]


def test_a_loop_that_multiplies_too_far_is_named():
    survey = looping(
        {"QuestionText": "${lm://Field/1}" * 2000},
        Looping="Static",
        LoopingOptions={"Static": [{"1": "tea " * 2000}]},
    )
    assert "too long" in " ".join(blocks_of("g.qsf", survey)[1])


@pytest.mark.parametrize(
    "text", [f"<s>{BAD}</s>", f"<p style='display:none'>{BAD}</p>", "${e://Field/question}"]
)
def test_a_survey_with_a_question_that_was_not_checked_is_not_clean(folder, text):
    folder.write("g.qsf", qsf({"QuestionText": "Who paid?"}, {"QuestionText": text}))
    assert "notice: g.qsf" in folder.mom("lint", "g.qsf").stderr
