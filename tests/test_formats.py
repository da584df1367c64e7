"""What each reader makes of its format: office files part by part, HTML, RTF, MDX, captions
and JSON exports.
"""

import html
import io
import json
import random
import re
import warnings
import zipfile

import openpyxl
import pytest

from mom_core import Linter, MomError
from mom_core._readers import builtin, choice
from mom_core._readers.model import Source
from support import BAD, ROOT, read, texts

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="urn:r"'
ODF = " ".join(
    f'xmlns:{each}="urn:{each}"'
    for each in ("office", "text", "table", "style", "fo", "draw", "dc")
)


def blocks_of(name, content):
    source = Source(name, content if isinstance(content, bytes) else content.encode())
    return list(choice.for_source(source, builtin.READERS, None).read(source)), source.unread


def shown(name, content, *fields):
    blocks = [each for each in blocks_of(name, content)[0] if not each.skip and each.text]
    return [
        (each.text, *(getattr(each, field) for field in fields)) if fields else each.text
        for each in blocks
    ]


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def word_parts(body, styles="", chunk=None):
    parts = {
        "word/document.xml": f"<w:document {W}><w:body>{body}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {W}>{styles}</w:styles>",
        "word/_rels/document.xml.rels": (
            '<Relationships><Relationship Id="c" Target="/chunk"/></Relationships>'
        ),
    }
    return parts | ({"chunk": chunk} if chunk else {})


def word(*arguments, **options):
    return zipped(word_parts(*arguments, **options))


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(text, style=""):
    return (
        f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{text if "<" in text else run(text)}</w:p>'
    )


def odt(body, styles=""):
    content = (
        f"<office:document-content {ODF}>{styles}<office:text>{body}</office:text>"
        "</office:document-content>"
    )
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


BOLD = {
    "g.md": "1\\. **Who** **paid**?\n\n**Why?** I had to.\n\n**Q:** When?",
    "g.html": "<style>.c1{font-weight:700}</style><p>1. <b>Who</b> <span class=c1>paid</span>?"
    "<p><strong>Why?</strong> I had to.<b><p>Q:</b> When?",
    "g.rtf": (
        r"{\rtf1 1. {\b Who} \b paid\b0 ?\par\par{\b Why?} I had to.\par\par"
        r"\b Q:\plain  When?\par}"
    ),
    "g.docx": word(
        paragraph(run("1. ", '<w:b w:val="0"/>') + run("Who paid?"), "Ask")
        + "<w:p/>"
        + paragraph(run("Why?", "<w:b/>") + run(" I had to."))
        + "<w:p/>"
        + paragraph(run("Q:", "<w:b/>") + run(" When?")),
        '<w:style w:styleId="Loud"><w:basedOn w:val="Ask"/><w:rPr><w:b/></w:rPr></w:style>'
        '<w:style w:styleId="Ask"><w:basedOn w:val="Loud"/></w:style>',
    ),
    "g.odt": odt(
        '<text:p>1. <text:span text:style-name="B">Who paid</text:span>?</text:p><text:p/>'
        '<text:p><text:span text:style-name="B">Why?</text:span> I had to.</text:p><text:p/>'
        '<text:p><text:span text:style-name="B">Q:</text:span> When?</text:p>',
        '<style:style style:name="B" style:family="text">'
        '<style:text-properties fo:font-weight="bold"/></style:style>',
    ),
}


@pytest.mark.parametrize("name", BOLD)
def test_bold_lines(name):
    expected = [("1. Who paid?", True), ("Why?", True), ("I had to.", False), ("Q: When?", False)]
    assert shown(name, BOLD[name], "bold", "follows") == [(*each, False) for each in expected]


def test_bold_runs_over_lines_in_markdown():
    assert shown("g.md", "**Who paid\nfor it?**\nI did.", "bold") == [
        ("Who paid", True),
        ("for it?", True),
        ("I did.", False),
    ]


CHUNKS = {
    "html": f"<html><p>{BAD}</p></html>",
    "rtf": rf"{{\rtf1 {BAD}}}",
    "text": BAD,
    "docx": word(paragraph(BAD)),
    "mht": "MIME-Version: 1.0\nContent-Type: text/html\n"
    "Content-Transfer-Encoding: quoted-printable\n\n"
    "<p>Will you=\n renew?</p>",
}


@pytest.mark.parametrize("kind", CHUNKS)
def test_a_file_embedded_in_word_is_read_in_its_place(kind):
    blocks, unread = blocks_of(
        "g.docm", word(paragraph("Who?") + '<w:altChunk r:id="c"/>', chunk=CHUNKS[kind])
    )
    assert ([(each.text, each.location.label) for each in blocks], unread) == (
        [("Who?", "¶1"), (BAD, "¶2")],
        [],
    )


def test_what_word_holds_and_cannot_be_read_is_named():
    body = paragraph("<w:r><w:object><w:OLEObject/></w:object></w:r>") + '<w:altChunk r:id="c"/>'
    assert blocks_of("g.dotx", word(body))[1] == [
        "the embedded object at ¶1 could not be read",
        "the embedded file at ¶2 could not be read",
    ]


def test_word_symbols_text_boxes_and_odd_values():
    box = f"<w:txbxContent>{paragraph('Why?')}</w:txbxContent>"
    body = paragraph('<w:r><w:sym w:font="Wingdings" w:char="F0FB"/></w:r>' + run(" Who?"))
    body += (
        '<w:p><w:pPr><w:outlineLvl w:val="x"/></w:pPr><w:r><w:AlternateContent>'
        f"<w:Choice>{box}</w:Choice>"
    )
    body += f"<w:Fallback>{box}</w:Fallback></w:AlternateContent></w:r></w:p>" + paragraph(
        "When?", "TOC1"
    )
    assert shown("g.docx", word(body)) == ["✗ Who?", "Why?", "When?"]


def test_a_qualtrics_matrix_in_word():
    rows = [["", "Agree (1)"], ["I would pay for it (1)", "o"]]
    table = "".join(
        f"<w:tr>{''.join(f'<w:tc>{paragraph(cell)}</w:tc>' for cell in row)}</w:tr>" for row in rows
    )
    body = paragraph("Start of Block: A", "BlockStartLabel") + paragraph(
        f"If {BAD} = Yes", "QDisplayLogic"
    )
    assert shown(
        "g.docx", word(f"{body}{paragraph('Q2 Rate these.')}<w:tbl>{table}</w:tbl>"), "role"
    ) == [
        ("Rate these.", "field"),
        ("I would pay for it", "field"),
    ]


def test_pictures_do_not_count_towards_the_limit(folder):
    data = zipped(
        word_parts(paragraph(BAD)) | {"word/media/a.png": bytes(60_000_000)}, zipfile.ZIP_STORED
    )
    assert texts(read(folder, "g.docx", data)) == [BAD]
    with pytest.raises(MomError, match="limit of 50 MB"):
        read(folder, "g.docx", data, as_format="text")


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ('<!DOCTYPE a [<!ENTITY b "c">]><document/>', "not valid XML"),
        ("<document>" * 200, "100 levels"),
        ("", "XML"),
    ],
)
def test_hostile_xml_is_refused(xml, cause):
    with pytest.raises(MomError, match=cause):
        blocks_of("g.docx", zipped({"word/document.xml": xml}))


def test_excel_times_and_formulas_and_the_warning_filters():
    book = openpyxl.Workbook()
    book.active.append([0.5, BAD, '=B1&""'])
    book.active["A1"].number_format = "hh:mm:ss"
    book.save(file := io.BytesIO())
    filters = warnings.filters, warnings.filters[:]
    blocks, [unread] = blocks_of("g.xlsx", file.getvalue())
    assert [each.text for each in blocks] == ["12:00:00", BAD]
    assert "formula in Sheet!C1" in unread
    assert warnings.filters is filters[0] and warnings.filters == filters[1]


def test_opendocument():
    body = (
        '<text:tracked-changes><text:changed-region text:id="d"><text:deletion>'
        "<text:p>Gone?</text:p>\n"
        "    </text:deletion></text:changed-region></text:tracked-changes>"
        '<text:h text:outline-level="2">Money</text:h>\n'
        '    <text:list><text:list-item><text:p>Who<text:change text:change-id="d"/>'
        "<office:annotation><dc:creator>A</dc:creator>\n"
        "    <text:p>Reword</text:p></office:annotation><text:s/>paid?</text:p><text:list>"
        "<text:list-item><text:p>Why?</text:p>\n"
        "    </text:list-item></text:list></text:list-item></text:list><table:table>"
        "<table:table-row>\n"
        '    <table:table-cell table:number-columns-repeated="2"/><table:table-cell>'
        "<text:p>When?</text:p></table:table-cell>\n"
        '    </table:table-row></table:table><text:section text:display="none">'
        "<text:p>Hidden?</text:p></text:section>"
    )
    assert shown("g.odt", odt(body), "role", "level", "address") == [
        ("Money", "heading", 2, ()),
        ("Who paid?", "item", 0, ()),
        ("Reword", "comment", 0, ()),
        ("Why?", "item", 4, ()),
        ("When?", "cell", 0, (1, 0, 2)),
    ]
    assert [each.text for each in blocks_of("g.odt", odt(body))[0] if each.skip] == [
        "Gone?",
        "Hidden?",
    ]


def test_rich_text():
    source = (
        r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}Caf\'e9 \u-10179?\u-8638? {\strike Gone? }{\v Hid? }"
        r'{\field{\*\fldinst{HYPERLINK "http://x"}}{\fldrslt here}}\par'
        r"{\shp{\*\shpinst{\shptxt Box?\par}}}\par"
        r"\trowd\pard\intbl A\cell B|b\par C\cell\row\pard End\par}" + "\r\n\0"
    )
    assert shown("g.rtf", source, "address") == [
        ("Café 🙂 here", ()),
        ("Box?", ()),
        ("A", (1, 0, 0)),
        ("B|b", (1, 0, 1)),
        ("C", (1, 0, 1)),
        ("End", ()),
    ]


def test_html():
    page = (
        '<title>No?</title><script>ask("<p>No?")</script><h2>Money</h2><!-- Reword -->'
        "<p hidden>No?<p>Who\n"
        '    <i> paid</i>?<br>When?<span style="display: none">No?</span><ul><li>How?<ol><li>'
        "<p>Why?</ol><li><s>No?</s></ul>\n"
        "    <table><tr><td rowspan=2>A<td>B<tr><td>C</table><pre>One\nTwo</pre><iframe src=x>"
        "</iframe>"
    )
    assert shown("g.html", page, "role", "level", "address") == [
        ("Money", "heading", 2, ()),
        ("Reword", "comment", 0, ()),
        ("Who paid?", "paragraph", 0, ()),
        ("When?", "paragraph", 0, ()),
        ("How?", "item", 0, ()),
        ("Why?", "item", 4, ()),
        ("A", "cell", 0, (1, 0, 0)),
        ("B", "cell", 0, (1, 0, 1)),
        ("C", "cell", 0, (1, 1, 1)),
        ("One", "paragraph", 0, ()),
        ("Two", "paragraph", 0, ()),
    ]
    assert blocks_of("g.html", page)[1] == ["the frame on line 4 was not read"]


def test_mdx(folder):
    source = f"""import {{ Tip }} from './tip'
export const meta = {{\n  title: "Do you like it?",\n}}\n
{{/* Do you like it?\n\nWould you buy it? */}}\n\n<Tip kind="a">\nWho paid?\n</Tip>\n
import duties went up, so who paid them?\n\n{{/* mom: keep, a test */}}\n{BAD}\n"""
    file = Linter().lint_file(folder.write("g.mdx", source))
    assert texts(file.script) == ["Who paid?", "import duties went up, so who paid them?", BAD]
    assert file.results[-1].kept and file.script.questions[-1].location.line == 17


@pytest.mark.parametrize(
    "content",
    [
        odt(f"<text:p>{BAD}</text:p>"),
        f"import A from 'a'\n\n{{/* Why? */}}\n\n{BAD}",
        f"<p>{BAD}</p>",
    ]
    + [CHUNKS[kind] for kind in ("html", "rtf", "docx")],
    ids=["odt", "mdx", "fragment", "html", "rtf", "docx"],
)
def test_a_format_is_known_without_a_suffix(content):
    assert texts(Linter().lint_text(content).script) == [BAD]


def test_markup_can_be_read_as_text_and_a_prompt_is_text(folder):
    assert texts(read(folder, "g.ts", BAD, as_format="text")) == [BAD]
    for name in ("g.txt", "prompt"):
        assert texts(read(folder, name, f"<questions>\n{BAD}\n</questions>")) == [BAD]


def test_a_folder_names_what_it_passes_over(folder):
    for name in ("a.txt", "b.html", "c.html", "d.tex", "e.js"):
        folder.write(name, "Who paid?")
    said = folder.mom("lint", ".").stderr
    assert (
        "b.html: passed over, with 1 more" in said
        and "d.tex: passed over" in said
        and "e.js" not in said
    )
    assert "b.html: passed over" not in folder.mom("lint", ".", "--include", "*.html").stderr


def test_captions_that_grow_a_word_at_a_time():
    cues = ["Will", "Will you", "Will you renew?", "At\n9:30 --> 10:15 or so."]
    source = "".join(
        f"{at}\n00:00:0{at},000\t-->\t00:00:09,000\n{cue}\n\n" for at, cue in enumerate(cues, 1)
    )
    assert shown("g.srt", source) == [BAD, "At", "9:30 --> 10:15 or so."]


TALK = [(0, 1, "Who paid?"), (1, 10, "I did."), (0, 65, BAD)]


def words(make, only=None):
    return [
        make(who, start + index / 4, each)
        for who, start, text in TALK
        for index, each in enumerate(text.split())
        if only in (None, who)
    ]


def deepgram(*alternatives, **more):
    return {
        "results": {
            "channels": [
                {"alternatives": [{"transcript": "All.", **each}]} for each in alternatives
            ],
            **more,
        }
    }


def aws(**results):
    return {"results": {"transcripts": [{"transcript": "All."}], **results}}


def aws_items(only=None, labelled=False):
    def pair(who, at, each):
        label = {"speaker_label": f"spk_{who}"} if labelled else {}
        spoken = {
            "type": "pronunciation",
            "start_time": str(at),
            "alternatives": [{"content": each.strip(".?")}],
        }
        return [spoken | label] + [
            {"type": "punctuation", "alternatives": [{"content": each[-1]}]}
        ] * (each[-1] in ".?")

    return [item for each in words(pair, only) for item in each]


def turns(make):
    return [make(*each) for each in TALK]


def assembly(who, at, text):
    return {"speaker": "AB"[who], "start": at * 1000, "end": 0, "confidence": 1, "text": text}


def segment(who, at, text):
    return {"start": at, "end": at, "text": f" {text}", "speaker": f"SPEAKER_0{who}"}


NUMBERED, CHANNELS, SPK = ("Speaker 0", "Speaker 1"), ("Channel 0", "Channel 1"), ("spk_0", "spk_1")
PARAGRAPHS = turns(
    lambda who, at, text: {"speaker": who, "sentences": [{"text": text, "start": at}]}
)
UTTERANCES = turns(
    lambda who, at, text: {"speaker": who, "channel": 0, "start": at, "transcript": text}
)
TIMES = words(
    lambda who, at, _: {"speaker_label": f"spk_{who}", "items": [{"start_time": str(at)}]}
)
SEGMENTS = turns(
    lambda who, at, text: {"speaker_label": f"spk_{who}", "start_time": str(at), "transcript": text}
)
SPEECH = {
    "deepgram utterances": (NUMBERED, deepgram({}, utterances=UTTERANCES)),
    "deepgram paragraphs": (NUMBERED, deepgram({"paragraphs": {"paragraphs": PARAGRAPHS}})),
    "deepgram words": (
        NUMBERED,
        deepgram(
            {
                "words": words(
                    lambda who, at, each: {"speaker": who, "start": at, "punctuated_word": each}
                )
            }
        ),
    ),
    "deepgram channels": (
        CHANNELS,
        deepgram(
            *(
                {"words": words(lambda _, at, each: {"speaker": 0, "start": at, "word": each}, n)}
                for n in (0, 1)
            )
        ),
    ),
    "aws segments": (SPK, aws(audio_segments=SEGMENTS, items=aws_items())),
    "aws items": (SPK, aws(items=aws_items(labelled=True))),
    "aws times": (SPK, aws(items=aws_items(), speaker_labels={"segments": TIMES})),
    "aws channels": (
        CHANNELS,
        aws(
            channel_labels={
                "channels": [{"channel_label": f"ch_{n}", "items": aws_items(n)} for n in (0, 1)]
            }
        ),
    ),
    "aws undiarised": ((None, None), aws(items=aws_items())),
    "assemblyai": (
        ("Speaker A", "Speaker B"),
        {"text": "All.", "utterances": turns(assembly), "words": words(assembly)},
    ),
    "assemblyai words": (
        ("Speaker A", "Speaker B"),
        {"text": "All.", "utterances": None, "words": words(assembly)},
    ),
    "whisperx": (
        ("SPEAKER_00", "SPEAKER_01"),
        {"segments": turns(segment), "word_segments": words(segment)},
    ),
    "whisper": (
        (None, None),
        {"text": BAD, "segments": [each | {"speaker": None} for each in turns(segment)]},
    ),
}


@pytest.mark.parametrize("name", SPEECH)
def test_speech_to_text_is_read_once_and_by_speaker(name):
    (one, two), result = SPEECH[name]
    blocks = blocks_of("call.json", json.dumps(result))[0]
    assert [(each.role, each.speaker, each.location.time, each.text) for each in blocks] == [
        ("speech", one, "0:01", "Who paid?"),
        ("speech", two, "0:10", "I did."),
        ("speech", one, "1:05", BAD),
    ]


@pytest.mark.parametrize("more", [{"role": "user"}, {"questions": [BAD]}])
def test_other_timed_data_stays_data(more):
    assert {
        role
        for _, role in shown("g.json", json.dumps([{"start": 0, "text": "Hi", **more}]), "role")
    } == {"value"}


def qsf(*questions, blocks=None, flow=()):
    elements = [
        {"Element": "SQ", "Payload": {"QuestionID": f"Q{at}", **each}}
        for at, each in enumerate(questions)
    ]
    elements += [{"Element": "BL", "Payload": blocks}, {"Element": "FL", "Payload": {"Flow": flow}}]
    return json.dumps({"SurveyElements": elements})


def test_qualtrics():
    matrix = {
        "QuestionType": "Matrix",
        "Choices": {"1": {"Display": "I <b>would</b> pay"}},
        "Answers": [{"Display": "No"}],
    }
    survey = qsf(
        {"QuestionText": "<p>Rate&nbsp;these.</p><script>x</script>", **matrix},
        {"QuestionText": "Who paid?", "Choices": [{"Display": "Me"}]},
        {"QuestionText": "Unused?"},
        blocks={
            str(n): {"ID": f"B{n}", "BlockElements": [{"QuestionID": f"Q{n}"}]} for n in range(3)
        },
        flow=[
            {"Type": "Branch", "Flow": [{"Type": "Standard", "ID": "B1"}]},
            {"Type": "Block", "ID": "B0"},
        ],
    )
    assert shown("g.qsf", survey, "role") == [
        (each, "field") for each in ("Who paid?", "Rate these.", "I would pay")
    ]
    assert [each.text for each in blocks_of("g.qsf", survey)[0] if each.skip] == [
        "Me",
        "No",
        "Unused?",
    ]


def as_html(parts, dice):
    looks = ["{}", "<i>{}</i>", "<a href='x?a&amp;b'>{}</a>", "{}<!-- note -->"]
    return "".join(
        dice.choice(looks).format(html.escape(each)) + dice.choice([" ", "\n  ", "&#32;"])
        for each in parts
    )


def as_words(parts, dice):
    said = [{"start": at / 4, "speaker": 0, "word": each} for at, each in enumerate(parts)]
    return json.dumps(
        deepgram({"words": said}), indent=dice.choice([None, 1]), ensure_ascii=dice.random() < 0.5
    )


WRITERS = {
    "g.html": lambda parts, dice: f"<h1>é</h1>\r\n<ul><li>{as_html(parts, dice)}</ul>",
    "g.qsf": lambda parts, dice: qsf({"QuestionText": as_html(parts, dice)}),
    "g.mdx": lambda parts, dice: (
        "import A from 'a'\n\n" + dice.choice([" ", " {/* é */} "]).join(parts)
    ),
    "words.json": as_words,
    "segments.json": lambda parts, dice: json.dumps(
        [segment(0, 0, " ".join(parts))], ensure_ascii=dice.random() < 0.5
    ),
}


@pytest.mark.parametrize("name", WRITERS)
def test_the_range_holds_the_matched_words(name):
    linter, odd = Linter(["spec"]), ["café", "🙂", "it's", '"so"', "a\\b", "R&D", "ﬁne", "a<3"]
    for seed in range(40):
        dice = random.Random(seed)
        source = WRITERS[name](
            ["After", *dice.choices(odd, k=dice.randrange(6)), "will", "you", "renew?"], dice
        )
        [found] = [
            each.range
            for result in linter.lint_text(source, path=name).results
            for each in result.violations
        ]
        lines = source.splitlines()
        assert lines[found.start.line - 1][found.start.column - 1 :].startswith("will"), seed
        assert lines[found.end.line - 1][: found.end.column - 1].endswith("you"), seed


DAMAGED = [
    *(
        "exports/labelled_notes.odt",
        "exports/labelled_transcript.htm",
        "exports/labelled_transcript.rtf",
    ),
    *(
        "exports/qualtrics_survey.qsf",
        "exports/qualtrics_word_export.docx",
        "layouts/excel_part_of_cell_struck.xlsx",
    ),
]


def mutated(data, dice):
    tokens = re.split(rb"(\W)", data)
    for _ in range(3):
        tokens[dice.randrange(len(tokens))] = dice.choice([*tokens[:200], b"-1", b"null", b""])
    return b"".join(tokens)


@pytest.mark.parametrize("name", DAMAGED)
def test_damage_gives_a_result_or_one_plain_line(name):
    data = (ROOT / "tests/samples" / name).read_bytes()
    for dice in map(random.Random, range(40)):
        if data.startswith(b"PK") and dice.random() < 0.7:
            archive = zipfile.ZipFile(io.BytesIO(data))
            parts = {
                each: archive.read(each)
                for each in archive.namelist()
                if not each.startswith("word/styles")
            }
            part = dice.choice(sorted(parts))
            broken = zipped(parts | {part: mutated(parts[part], dice)})
        else:
            broken = mutated(data, dice)
        try:
            blocks_of(name, broken)
        except MomError as error:
            assert not re.search(r"\n|[a-z]Error|BadZip", str(error))


def test_a_huge_cell_and_a_deep_list_are_read(folder):
    assert texts(read(folder, "a.csv", "question,notes\nWho paid?," + "x " * 75_000)) == [
        "Who paid?"
    ]
    assert (
        len(
            texts(
                read(folder, "a.md", "".join("  " * depth + "- Who paid?\n" for depth in range(49)))
            )
        )
        == 49
    )
