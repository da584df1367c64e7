import json

import pytest

from mom_core import preflight
from support import BAD, GOOD


@pytest.mark.parametrize(
    ("text", "context", "rule"),
    [
        (GOOD, {"required": ["name"], "bindings": {"name": " "}}, "required-missing"),
        ("When did you use {tool}?", {"bindings": {"tool": "it"}}, "placeholder-unfilled"),
        ("When did you use {{ tool }}?", {}, "placeholder-unfilled"),
        ("Who bought *ＡＣＭＥ*  Pro's add-on?", {"forbidden": ["acme pro"]}, "forbidden-term"),
        (f"Thanks. {GOOD.upper()}", {"asked": [GOOD.rstrip("?")]}, "already-asked"),
        (f"So, {GOOD}", {"asked": [GOOD]}, "already-asked"),
        ("Who paid? When?", {"max_questions": 1}, "too-many-questions"),
        (GOOD, {"max_words": 7}, "too-many-words"),
    ],
)
def test_a_breach_of_the_context_holds(text, context, rule):
    verdict = preflight(text, context)
    assert not verdict
    assert (verdict.state, verdict.exit_code, [each["rule"] for each in verdict.findings]) == (
        "HOLD",
        1,
        [rule],
    )


def test_a_turn_at_its_limits_is_allowed():
    context = {
        "required": ["n"],
        "bindings": {"n": 0},
        "forbidden": ["courier", ""],
        "max_words": 8,
        "max_questions": 1,
    }
    assert preflight(GOOD, context).state == "ALLOW"
    assert preflight("Who left? Why?", {"asked": ["Who paid? Why?"]}).state == "ALLOW"


@pytest.mark.parametrize(
    ("text", "context", "state", "code"),
    [
        (GOOD, "{}", "ALLOW", 0),
        (BAD, "{}", "NOTICE", 0),
        (" \n", "{}", "ERROR", 2),
        (GOOD, '{"forbiden": []}', "ERROR", 2),
        (GOOD, '{"forbidden": "acme"}', "ERROR", 2),
        (GOOD, '{"max_words": true}', "ERROR", 2),
        (GOOD, "[]", "ERROR", 2),
        (GOOD, "{", "ERROR", 2),
        ("¿Cuánto pagarías por la aplicación?", "{}", "UNAVAILABLE", 3),
    ],
)
def test_the_command_always_prints_a_state(folder, text, context, state, code):
    done = folder.mom("preflight", "-", "--context", folder.write("c.json", context), stdin=text)
    printed = json.loads(done.stdout)
    assert (printed["version"], printed["state"], done.returncode) == (1, state, code)
    assert bool(printed["feedback"]) == (state != "ALLOW")


def test_no_rules_or_a_broken_pack_is_unavailable(folder):
    assert (
        folder.mom("preflight", GOOD, env={"MOM_DISABLE_PLUGINS": "mom-rules-builtin"}).returncode
        == 3
    )
    folder.plugin("acme", "raise ValueError")
    assert folder.mom("preflight", GOOD).returncode == 3


def test_nothing_is_quoted_unless_snippets_are_asked_for():
    text = "Will you zap {zebra} with Zorblax?"
    context = {
        "required": ["zulu"],
        "bindings": {"zebra": "zinc"},
        "forbidden": ["Zorblax"],
        "asked": [text],
    }
    shown = repr(preflight(text, context))
    assert [
        word for word in ("Will you", "zap", "zebra", "Zorblax", "zulu", "zinc") if word in shown
    ] == []
    assert "'Zorblax'" in preflight(text, context, snippets=True).feedback


def test_a_correction_is_applied_only_when_chosen_and_only_to_the_same_text():
    text, context = "Did {a} call {b} or {c}?", {"bindings": {"a": "the bank", "b": "{a}"}}
    first, second = preflight(text, context, preview=True).corrections
    assert first["replacement"] == "the bank"
    assert preflight(text, context).text is None
    assert preflight(text, context, apply=[first["id"]]).text == "Did the bank call {b} or {c}?"
    assert (
        preflight(text, context, apply=[second["id"], first["id"]]).text
        == "Did the bank call {a} or {c}?"
    )
    assert preflight(text + " ", context, apply=[first["id"]]).state == "ERROR"


def test_a_turn_may_start_with_a_dash(folder):
    assert (
        json.loads(folder.mom("preflight", "- What happened?", "--snippets").stdout)["state"]
        == "ALLOW"
    )


def test_the_suggested_wording_passes_the_same_context():
    context = {"max_questions": 1}
    [suggestion] = {each["suggestion"] for each in preflight("Would you go?", context).findings}
    assert preflight(suggestion, context).state == "ALLOW"


@pytest.mark.parametrize("term", ["Ledgerly.", '"Ledgerly"', " ledgerly, "])
def test_the_punctuation_around_a_forbidden_term_is_no_part_of_it(term):
    assert preflight("When did Ledgerly last fail?", {"forbidden": [term]}).state == "HOLD"


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("[NAME]", "HOLD"),
        ("[First Name]", "HOLD"),
        ("[name]", "HOLD"),
        ("[sic]", "ALLOW"),
        ("[Docs](x)", "ALLOW"),
    ],
)
def test_a_placeholder_in_square_brackets(text, state):
    assert preflight(f"Who paid, {text}?").state == state


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("What do you use, how often do you use it, and who pays for it?", 3),
        ("What did you buy, where, and why?", 3),
        ("When did it break and who fixed it and did you pay?", 3),
        ("Tell me about the last order, and what did it cost?", 2),
        ("Who paid? When?", 2),
        ("Think back to the last delivery. What did you do?", 1),
        ("Take me back to Monday. Who rang?", 1),
        ("Tell me about the last delivery.", 1),
        ("When you last ordered, what did you do?", 1),
        ("Who did you ask, and why?", 1),
        ("Did you ring them, or did you write?", 1),
        ("Could you describe your job and what kinds of jobs you had before?", 1),
        ("Who rang, and what made you answer?", 2),
        ("Tell me who you are and what you do.", 1),
        ("How did you store the flour, sugar and eggs?", 1),
    ],
)
def test_a_turn_has_as_many_questions_as_things_it_asks_for(text, count):
    held = [preflight(text, {"max_questions": limit}).state == "HOLD" for limit in range(4)]
    assert held == [limit < count for limit in range(4)]


@pytest.mark.parametrize(
    ("opening", "praise"),
    [
        ("That’s a fantastic insight!", "That’s a fantastic insight"),
        ("Thanks, great point.", "great point"),
        ("What a thoughtful answer!", "What a thoughtful answer"),
        ("I love that.", "I love that"),
        ("Thanks, that's helpful.", None),
        ("Great, thanks.", None),
        ("That's a great question.", None),
        ("You said that was great.", None),
        ("Good ideas get lost, you said.", None),
    ],
)
def test_praise_of_the_answer_gets_a_notice(opening, praise):
    verdict = preflight(f"{opening} {GOOD}", snippets=True)
    found = [each["snippet"] for each in verdict.findings if each["rule"] == "praise-of-answer"]
    assert found == ([praise] if praise else [])
    assert verdict.state == ("NOTICE" if praise else "ALLOW")
