"""A range holds the matched words, however the format escapes, wraps or marks up what is
around them.
"""

import csv
import io
import json
import pickle
import re
import textwrap

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from mom_core import Linter, MomError, Position, Range
from support import BAD, ROOT

SPEC = Linter(["spec"])
SAMPLES = ROOT / "tests/samples/ranges"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())
ODD = [
    "café",
    "🙂",
    "it's",
    '"so"',
    "a\\b",
    "R&D",
    "x,y",
    "ﬁne",
    "two  spaces",
    "**bold**",
    "[a link](http://x/will)",
]


def as_csv(text, delimiter):
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows(
        [["Topic", "Question"], ["é", text]]
    )
    return file.getvalue()


def as_captions(text, width):
    cues = [("Interviewer", line) for line in textwrap.wrap(text, width)] + [("Participant", "No.")]
    return "WEBVTT\n\n" + "".join(
        f"00:01.000 --> 00:02.000\n<v {who}><i>{said}</i>\n\n" for who, said in cues
    )


def hanging(text, width, first, rest):
    return textwrap.fill(
        text, width, initial_indent=first, subsequent_indent=rest, break_long_words=False
    )


FORMATS = {
    "g.txt": lambda text, width: hanging(text, width, "1.\t", "    "),
    "call.txt": lambda text, width: (
        hanging(text, width, "[00:12] Interviewer: ", "") + "\nParticipant: No."
    ),
    "g.md": lambda text, width: "# Guide\n\n" + hanging(text, width, "> - ", ">   "),
    "table.md": lambda text, _: f"| é | Question |\n|-|-|\n| a\\|b | {text} |",
    "fence.md": lambda text, width: f"```\n{hanging(text, width, '- ', '  ')}\n```",
    "g.csv": lambda text, _: as_csv(text, ","),
    "g.tsv": lambda text, _: as_csv(text, "\t"),
    "g.vtt": as_captions,
    "g.json": lambda text, width: json.dumps(
        {"é🙂": 1, "questions": [text]}, ensure_ascii=width % 2, indent=1
    ),
    "plain.yaml": lambda text, width: (
        "# é🙂\n" + yaml.dump([text], width=width, allow_unicode=True)
    ),
    "single.yaml": lambda text, width: yaml.dump(
        [text], width=width, default_style="'", allow_unicode=True
    ),
    "double.yaml": lambda text, _: yaml.dump([text], width=999, default_style='"'),
    "block.yaml": lambda text, width: "- >\n" + hanging(text, width, "  ", "  "),
    "g.py": lambda text, width: f"é = 1; ask({text[:width]!a}  # a 'comment'\n  f{text[width:]!r})",
}


def between(source, found):
    lines = re.split(r"\r\n|\n", source)[found.start.line - 1 : found.end.line]
    lines[-1] = lines[-1][: found.end.column - 1]
    return "\n".join(lines)[found.start.column - 1 :]


@pytest.mark.parametrize("name", FORMATS)
@given(
    st.lists(st.sampled_from(ODD), max_size=6), st.integers(30, 70), st.sampled_from(["\n", "\r\n"])
)
def test_the_range_holds_the_matched_words(name, before, width, end):
    source = FORMATS[name](f"After {' '.join(before)} ends, will you renew it?", width).replace(
        "\r\n", "\n"
    )
    file = SPEC.lint_text(source.replace("\n", end), path=name)
    [violation] = [each for result in file.results for each in result.violations]
    held = between(source, violation.range)
    assert (held[0], held[-1]) == ("w", "u")
    assert re.fullmatch(r"will\b.*\byou", held, re.DOTALL) or name == "g.py"


@pytest.mark.parametrize("name", EXPECTED)
def test_the_samples(name):
    found = [
        each.range
        for result in SPEC.lint_file(SAMPLES / name).results
        for each in result.violations
    ]
    assert found == [Range(Position(*EXPECTED[name]["start"]), Position(*EXPECTED[name]["end"]))]


def test_annotations_point_at_the_words(folder):
    folder.write("t.vtt", (SAMPLES / "vtt_turn_over_three_cues.vtt").read_bytes())
    assert (
        "line=10,col=19,endColumn=26," in folder.mom("lint", "t.vtt", "--format", "github").stdout
    )
    [result] = json.loads(folder.mom("lint", "t.vtt", "--format", "sarif").stdout)["runs"][0][
        "results"
    ]
    region = result["locations"][0]["physicalLocation"]["region"]
    assert region == {"startLine": 10, "startColumn": 19, "endLine": 10, "endColumn": 27}


def test_a_format_without_lines_has_no_range():
    file = SPEC.lint_text((ROOT / "tests/samples/04_tracked_changes.docx").read_bytes())
    assert {each.range for result in file.results for each in result.violations} == {None}


def test_a_plugins_plain_blocks_get_a_range_where_they_stand_in_their_line(folder):
    blocks = f"[Block({BAD!r}, Location('1', 1)), Block({BAD!r}, Location('2', 2))]"
    folder.plugin(
        "acme",
        f"@hookimpl\ndef mom_readers(): return [Reader('acme', ['.acme'], lambda _: {blocks})]",
    )
    folder.write("g.acme", f"ask({BAD})\nthe same again")
    questions = json.loads(folder.mom("lint", "g.acme", "--format", "json").stdout)["files"][0][
        "questions"
    ]
    assert [each["violations"][0]["range"] for each in questions] == [
        {"start": {"line": 1, "column": 5}, "end": {"line": 1, "column": 13}},
        None,
    ]


def test_text_in_memory_is_read_as_its_file_is(folder):
    path = ROOT / "examples/call.vtt"
    assert Linter().lint_text(path.read_text(), path=path) == Linter().lint_file(path)
    assert Linter().review_text(path.read_bytes(), path=path) == Linter().review_file(path)
    assert (
        Linter().lint_text(f"~~{BAD}~~ Who?", path=folder.path / "absent.md").results[0].question
        == "Who?"
    )
    with pytest.raises(MomError, match=r"^g\.json: not valid JSON"):
        Linter().lint_text("[", path="g.json")


def test_a_report_holds_plain_strings_and_can_be_pickled():
    file = Linter().lint_file(ROOT / "examples/call.vtt")
    script = file.script
    everything = [*script.questions, *script.skipped, *script.transcript.turns]
    assert {type(each.text) for each in everything} | {
        type(each.speaker) for each in script.questions
    } == {str}
    assert pickle.loads(pickle.dumps(file)) == file
