"""Edits to text files: only the edit's own words change."""

import csv
import io
import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from mom_core import Edit, Location, MomError
from support import BAD, LINTER

NEW = "When did you last renew?"
ODD = """Who's "it": a\\b, <i>x</i> & *y* | [z] #1, café?"""
GUIDES = {
    "g.txt": "Intro\n\n1. Who paid?\n2. {}  [Note: wait]\n3. Who signed?\n",
    "g.md": "# A\n\n1. Who paid?\n2. **{}** <!-- ours -->\n3. Who signed?\n",
    "table.md": "| # | Question |\n|---|---|\n| 1 | Who paid? |\n| 2 | {} |\n| 3 | Who signed? |\n",
    "g.csv": "id,question,note\n1,Who paid?,a\n2,{},b\n3,Who signed?,c\n",
    "g.tsv": "id\tquestion\n1\tWho paid?\n2\t{}\n3\tWho signed?\n",
    "plain.yaml": "questions:\n  - Who paid?\n  - {}  # ours\n  - Who signed?\n",
    "records.yaml": "- id: a\n  text: Who paid?\n- id: b\n  text: '{}'\n- text: Who signed?\n",
    "folded.yaml": "a: Who paid?\nb: >\n  {}\nc: Who signed?\n",
    "prompt.yaml": "questions: |\n  - Who paid?\n  - {}\n  - Who signed?\n",
    "flow.yaml": 'questions: ["Who paid?", "{}", "Who signed?"]\n',
    "list.json": '[\n  "Who paid?",\n  "{}",\n  "Who signed?"\n]\n',
    "records.json": '[{"text": "Who paid?"}, {"id": 2, "text": "{}"}, {"text": "Who signed?"}]',
    "g.jsonl": '{"text": "Who paid?"}\n{"text": "{}"}\n{"text": "Who signed?"}\n',
    "g.html": "<ol>\n <li>Who paid?\n <li id=b><b>{}</b></li>\n <li>Who signed?</li>\n</ol>\n",
    "terms.html": "<dl><dt>Who paid?<dd>Note: wait<dt>{}<dd>Note: wait<dt>Who signed?</dl>",
    "table.html": "<table><tr><th>#<th>Question<tr><td>1<td>Who paid?<tr><td>2<td>{}"
    "<tr><td>3<td>Who signed?</table>",
}


def guide(name, question=BAD):
    return GUIDES[name].replace("{}", question).encode()


def edited(name, data, *changes):
    """Each change is the old words, the new ones and any options."""
    report = LINTER.lint_text(data, path=name)
    places = {question.text: question.location for question in report.script.questions}
    edits = [Edit(places[old], old, new, **dict(*options)) for old, new, *options in changes]
    result = LINTER.edit(data, edits, path=name)
    assert result.unplaced == ()
    return result.data


def asked(name, data):
    return [result.question for result in LINTER.lint_text(data, path=name).results]


@pytest.mark.parametrize("name", GUIDES)
def test_a_rewording_changes_no_other_byte(name):
    assert edited(name, guide(name), (BAD, NEW)) == guide(name, NEW)


@pytest.mark.parametrize("name", GUIDES)
def test_new_words_are_escaped(name):
    data = edited(name, guide(name), (BAD, ODD), ("Who paid?", ODD[1:], {"insert": "before"}))
    script = LINTER.lint_text(data, path=name).script
    texts = " ".join(passage.text for passage in (*script.questions, *script.skipped))
    assert texts.count("""'s "it": a\\b,""") == 2
    assert asked(name, data)[-1] == "Who signed?"


@pytest.mark.parametrize("name", GUIDES)
def test_a_question_is_added_and_another_removed(name):
    data = edited(
        name,
        guide(name),
        ("Who paid?", "Who came first?", {"insert": "before"}),
        (BAD, "Who came second?", {"insert": "after"}),
        (BAD, "Who came third?", {"insert": "after"}),
        (BAD, ""),
        ("Who signed?", "Who came last?", {"insert": "after"}),
    )
    middle = ["Who came second?", "Who came third?"]
    assert asked(name, data) == [
        "Who came first?",
        "Who paid?",
        *middle,
        "Who signed?",
        "Who came last?",
    ]


@pytest.mark.parametrize("name", GUIDES)
@pytest.mark.parametrize("reason", ['over > $500, "they" said', "a --> b | c"])
def test_a_keep_reads_back_with_its_reason_and_keeps_only_its_question(name, reason):
    data = edited(name, guide(name), ("Who paid?", "Will you pay?"), (BAD, BAD, {"keep": reason}))
    first, second, _ = LINTER.lint_text(data, path=name).results
    assert (first.is_clean, [kept.reason for kept in second.kept]) == (False, [reason])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_the_encoding_and_the_line_ends_stay(encoding, line_end):
    def written(*lines):
        return line_end.join(["Who runs the café?", *lines, "Who paid the £5?"]).encode(encoding)

    changes = [(BAD, "Who ate the crêpe?"), (BAD, NEW, {"insert": "after"})]
    assert edited("g.txt", written(BAD), *changes) == written("Who ate the crêpe?", NEW)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("g.md", "- Will **you** [renew](https://a.example)?", "- Who left?"),
        ("g.md", "- **Will you** renew? *[Note: wait]*", "- **Who left?** *[Note: wait]*"),
        ("g.md", "- Will you _renew?_", "- _Who left?_"),
        ("g.md", "- **Will** you _renew?_", "- **Who** _left?_"),
        ("g.md", "> Will you\n> renew?\n", "> Who left?\n"),
        ("g.html", "<p><b>Will</b> you&nbsp;<i>renew</i>?</p>", "<p><b>Who left?</b></p>"),
    ],
)
def test_markup_among_the_old_words_is_left_in_pairs(name, before, after):
    [old] = asked(name, before.encode())
    assert edited(name, before.encode(), (old, old.replace(BAD, "Who left?"))).decode() == after


def test_numbers_that_are_there_never_change():
    changes = [(BAD, NEW, {"insert": "after"}), ("Who signed?", "Why?", {"insert": "after"})] * 2
    lines = edited("g.txt", guide("g.txt"), *changes).decode().splitlines()
    assert [line.split()[0] for line in lines[2:]] == ["1.", "2.", "2a.", "2b.", "3.", "4.", "5."]


def test_data_files_stay_valid_whichever_questions_go():
    questions = ["Who paid?", BAD, "Who signed?"]
    for gone in ([0], [2], [1, 2], [0, 1, 2], [0, 2]):
        changes = [(questions[index], "") for index in gone]
        left = [text for index, text in enumerate(questions) if index not in gone]
        assert json.loads(edited("list.json", guide("list.json"), *changes)) == left
        flow = yaml.safe_load(edited("flow.yaml", guide("flow.yaml"), *changes))
        assert flow == {"questions": left}
        rows = csv.DictReader(io.StringIO(edited("g.csv", guide("g.csv"), *changes).decode()))
        assert [row["question"] for row in rows] == left


def test_an_edit_that_cannot_be_placed_is_listed_and_the_others_are_made():
    data = f"Who runs the café?\n{BAD}\nWho paid the £5?\n".encode("cp1252")
    first, second, third = LINTER.lint_text(data, path="g.txt").script.questions
    edits = [
        Edit(first.location, BAD, NEW),
        Edit(Location("9", 9, 1), BAD, NEW),
        Edit(second.location, BAD, "Who said 你好?"),
        Edit(third.location, third.text, NEW),
    ]
    result = LINTER.edit(data, edits, path="g.txt")
    assert [edit for edit, _ in result.unplaced] == edits[:3]
    assert "save it as UTF-8" in result.unplaced[2][1]
    assert result.data.decode("cp1252") == f"Who runs the café?\n{BAD}\n{NEW}\n"


def test_a_format_that_cannot_be_edited_says_so():
    with pytest.raises(MomError, match="cannot be edited"):
        LINTER.edit(rb"{\rtf1 Who paid?}", [], path="g.rtf")


@given(
    st.sampled_from(sorted(GUIDES)),
    st.text(st.sampled_from("ab é'\"\\,;:|#*_`<>&[]{}-!%@\t"), min_size=1, max_size=12),
)
def test_an_edit_changes_nothing_but_its_own_words(name, typed):
    data = guide(name)
    [_, question, _] = LINTER.lint_text(data, path=name).script.questions
    result = LINTER.edit(data, [Edit(question.location, BAD, f"Did {typed} go?")], path=name)
    before, after = GUIDES[name].encode().split(b"{}")
    assert result.data.startswith(before) and result.data.endswith(after)
    assert (result.data == data) == bool(result.unplaced)
    assert {"Who paid?", "Who signed?"} <= set(asked(name, result.data))


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("g.yaml", "- a: Who paid?\n- b: {}\n  c: Who left?\n", "- a: Who paid?\n- c: Who left?\n"),
        ("g.yaml", "- model: x\n  opening: {}\n- Who paid?\n", "- model: x\n- Who paid?\n"),
        ("g.html", "<p>Who paid?<p>{}<img src=a>", "<p>Who paid?<p><img src=a>"),
        ("g.md", "- Who paid?\n- {}\n  - Who left?\n", "- Who paid?\n- \n  - Who left?\n"),
        (
            "g.py",
            'QUESTIONS = [\n    "{}",\n    "Who paid?",\n]\n',
            'QUESTIONS = [\n    "Who paid?",\n]\n',
        ),
    ],
)
def test_a_removal_takes_nothing_that_is_not_the_questions_own(name, before, after):
    assert edited(name, before.replace("{}", BAD).encode(), (BAD, "")).decode() == after
