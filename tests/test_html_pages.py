"""Web pages: forms, declared charsets, and text that is easy to miss."""

import json

import pytest

from support import BAD, GOOD, LINTER, read, texts

SECOND_LOOK = ("1 skipped passage would be flagged: line 1",)


def test_each_label_legend_and_placeholder_of_a_form_is_a_question(folder):
    page = f"""<form><label for=a>Tell me about your van</label> <input id=a>
    <label>{BAD} <input placeholder="Yes or no"></label> <label>Who drove?</label> *
    <fieldset><legend>Who paid?</legend><input PLACEHOLDER = 'When&#39;s it due?'></fieldset>
    <p>How much did you pay <input> a month?</p></form>"""
    script = read(folder, "g.html", page)
    assert texts(script) == [
        "Tell me about your van",
        BAD,
        "Who drove?",
        "Who paid?",
        "When's it due?",
        "How much did you pay a month?",
    ]
    assert script.questions[4].location.line == 3


@pytest.mark.parametrize(
    "choices",
    [
        "<label><input type=radio> Daily</label> <label>Never <input type=RADIO></label>",
        "<label for=a>Daily</label><input type=radio id=a><input type=radio id=b>"
        "<label for=b>Never</label>",
        "<select><option>Daily<option>Never</select>",
    ],
)
def test_the_choices_of_a_form_are_no_questions(folder, choices):
    script = read(folder, "g.html", f"<form>How often? {choices} Tell me why.</form>")
    assert texts(script) == ["How often?", "Tell me why."]
    assert [passage.text for passage in script.skipped] == ["Daily", "Never"]


def test_a_checklist_and_a_choice_that_asks_are_linted(folder):
    page = f"<label><input type=checkbox> Tell me why.</label><select><option>{BAD}</select>"
    assert texts(read(folder, "g.html", page)) == ["Tell me why.", BAD]


@pytest.mark.parametrize(
    ("head", "encoding", "word"),
    [
        ('<meta http-equiv=Content-Type content="text/html; charset=macintosh">', "mac-roman", "é"),
        ("<META CHARSET='Windows-1250'>", "cp1250", "Łódź"),
        ('<?xml version="1.0" encoding="Shift_JIS"?>', "cp932", "東京"),
        ('<meta charset="iso-8859-1">', "cp1252", "€5"),
        ('<meta charset="macintosh">', "utf-8", "café"),
        ('<meta charset="windows-1252">', "utf-16", "café"),
    ],
)
def test_a_declared_charset_counts_unless_the_page_is_unicode(folder, head, encoding, word):
    question = f"Don’t you think that {word} is what you want?"
    script = read(folder, "g.html", f"{head}<p>{question}".encode(encoding))
    assert (texts(script), script.notices) == ([question], ())


@pytest.mark.parametrize("label", ["utf-8", "utf-16", "no-such-charset", "hex", "euc-jp"])
def test_a_charset_that_cannot_be_right_leaves_the_guess_and_its_notice(folder, label):
    script = read(folder, "g.html", f"<meta charset={label}><p>Who’s paid?".encode("cp1252"))
    assert texts(script) == ["Who’s paid?"]
    assert "Windows-1252" in script.notices[0]


@pytest.mark.parametrize(
    "markup",
    [
        f"<p><![CDATA[{BAD}]]></p>",
        f"<template><p>{BAD}</p></template>",
        f"<style>a.done {{text-decoration: line-through}}</style><p class=done>{BAD}</p>",
    ],
)
def test_text_that_is_easy_to_miss_is_linted(folder, markup):
    page = f"<p>{GOOD}</p>{markup}"
    script = read(folder, "g.html", page)
    assert texts(script) == [GOOD, BAD]
    assert script.questions[1].location.column == page.index(BAD) + 1


def test_a_rule_for_a_tag_and_a_class_beats_one_for_the_class(folder):
    sheet = "P.done {text-decoration: line-through} .done {text-decoration: none}"
    page = f"<style>{sheet}</style><p class=done>{BAD}</p><div class=done>{GOOD}</div>"
    assert texts(read(folder, "g.html", page)) == [GOOD]


@pytest.mark.parametrize(
    "markup",
    [f"<noscript><p>{BAD}</noscript>", f"<form><fieldset hidden><label>{BAD}</fieldset></form>"],
)
def test_an_error_in_text_that_may_be_shown_gets_a_notice(folder, markup):
    script = read(folder, "g.html", f"{markup}<p>{GOOD}</p>")
    assert (texts(script), script.doubts) == ([GOOD], SECOND_LOOK)


def test_a_plea_to_turn_scripts_on_is_not_the_page(folder):
    page = "<noscript>Please turn scripts on.</noscript><script src=app.js></script>"
    report = LINTER.lint_file(folder.write("g.html", page))
    assert texts(report.script) == []
    assert "scripts and no text" in report.script.doubts[0]


def test_a_survey_question_that_is_all_hidden_gets_a_notice(folder):
    elements = [
        {"Element": "SQ", "Payload": {"QuestionText": text}}
        for text in (GOOD, f"<span style='display:none'>{BAD}</span>")
    ]
    script = read(folder, "g.qsf", json.dumps({"SurveyElements": elements}))
    assert (texts(script), script.doubts) == ([GOOD], SECOND_LOOK)
