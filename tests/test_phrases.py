import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mom_core import Linter, MomError, Pack, Phrase, Rule, Setting
from mom_core.testing import pack_failures
from support import matched

RULE = "[[rule]]\nname = 'x-rule'\ncategory = 'x'\nexplanation = 'No.'\n"


def found(phrase, text, **fields):
    rule = Rule("x-rule", category="x", explanation="No.", match=phrase, **fields)
    return matched(
        Linter([Pack("p", [rule], lists={"drink": ["tea", "hot water"]})]).lint_question(text)
    )


@pytest.mark.parametrize(
    ("phrase", "text", "expected"),
    [
        ("how [keen, open] are", "So HOW keen are you?", ["HOW keen are"]),
        (
            "want (some) {drink}",
            "Want hot water? Want some tea?",
            ["Want hot water", "Want some tea"],
        ),
        ("buy _ van", "Buy a van, not buy van.", ["Buy a van"]),
        ("buy ...2 van", "Buy a red van? Buy a big red van?", ["Buy a red van"]),
        ("buy ... van", "You buy. The van stays.", []),
        ("stop *ing", "Stop paying, or stop it?", ["Stop paying"]),
        ("frustrat*", "Any frustration?", ["frustration"]),
        ("$ #", "Is $4.50 much?", ["$4.50"]),
        ("START say", "So, say it rains. They say so.", ["say"]),
        ("right ?", "It rains, right? Turn right.", ["right"]),
        ("like END", "What is it like, then? I like tea.", ["like"]),
        ("would NOT[have]", "Who would have? Who would go?", ["would"]),
        ("do not you", "Don’t you?", ["Don’t you"]),
        ("would you buy", "Would you, um, like, buy it?", ["Would you, um, like, buy"]),
        ("do you buy", "Do you, do you really buy it?", ["do you really buy"]),
        ("is _ hard", "Is [the task] hard?", ["Is [the task] hard"]),
        ("our {product}", "Try our app.", ["our app"]),
    ],
)
def test_the_notation(phrase, text, expected):
    assert found(phrase, text) == expected


def test_a_rule_names_where_it_applies_and_can_use_a_built_in_setting():
    assert found("tea", "I made tea. Any tea?", where="question") == ["tea"]
    assert found("mind", "Would you mind if I record?", not_in="logistics") == []
    assert found("tea", 'Who said "more tea for me" there?', not_in="quoted") == []
    assert found("tea", "Is tea time over?", spare="tea time") == []


def test_a_setting_can_last_for_the_rest_of_the_turn():
    rule = Rule("x-rule", category="x", explanation="No.", match="sugar", where="kitchen")
    for lasts, expected in ((False, []), (True, ["Sugar"])):
        pack = Pack("p", [rule], settings=[Setting("kitchen", [Phrase("kettle", lasts=lasts)])])
        assert matched(Linter([pack]).lint_question("The kettle is on. Sugar?")) == expected


@pytest.mark.parametrize(
    ("phrase", "cause"),
    [
        ("how [keen, open", "a ']' is missing"),
        ("yes, please", "a comma only separates"),
        ("a|b", "use `pattern`"),
        ("a ...99 b", "a gap is from 1 to 30 words"),
        ("a [b, ]", "words are missing"),
        ("our {prodcut}", "did you mean 'product'?"),
    ],
)
def test_a_mistake_names_the_file_the_phrase_and_the_cause(folder, phrase, cause):
    path = folder.write("bad.toml", f"{RULE}match = ['{phrase}']")
    with pytest.raises(
        MomError, match=rf"bad\.toml: .*'{re.escape(phrase)}': .*{re.escape(cause)}"
    ):
        Linter([Pack.from_toml(path)])


def test_a_phrase_that_no_example_needs_fails_the_packs_tests(folder):
    match = (
        "match = [{phrase = 'tea', bad = 'Any tea?'}, "
        "{phrase = 'green tea', bad = 'Any green tea?'}]"
    )
    [failure] = pack_failures(folder.write("p.toml", f"{RULE}good = ['Why?']\n{match}"))
    assert "green tea" in failure


WORDS = st.sampled_from(["p", "q", "r"])
# Each is a phrase, and a regular expression for the same words with a space after each.
PHRASES = st.recursive(
    WORDS.map(lambda word: (word, f"{word} ")),
    lambda inner: (
        st.builds(lambda a, b: (f"{a[0]} {b[0]}", a[1] + b[1]), inner, inner)
        | st.builds(lambda a, b: (f"[{a[0]}, {b[0]}]", f"(?:{a[1]}|{b[1]})"), inner, inner)
        | st.builds(lambda a, b: (f"{a[0]} ({b[0]})", f"{a[1]}(?:{b[1]})?"), inner, inner)
        | st.builds(
            lambda a, b: (f"{a[0]} ...2 {b[0]}", rf"{a[1]}(?:\w+ ){{0,2}}{b[1]}"), inner, inner
        )
        | st.builds(lambda a, b: (f"{a[0]} NOT[{b[0]}]", f"{a[1]}(?!{b[1]})"), inner, inner)
    ),
    max_leaves=6,
)


@given(PHRASES, st.lists(st.permutations(["p", "q", "r", "x", "y"]), min_size=10, max_size=10))
def test_a_phrase_matches_when_the_same_regular_expression_does(pair, texts):
    rule = Rule("x-rule", category="x", explanation="No.", match=pair[0])
    linter = Linter([Pack("p", [rule])])
    for text in map(" ".join, texts):
        assert bool(linter.lint_question(text).violations) == bool(re.search(pair[1], f"{text} "))


def violations(question, *phrases, **more):
    rule = Rule("acme", category="acme", explanation="No.", match=phrases)
    return Linter([Pack("acme", [rule], **more)]).lint_question(question).violations


def test_one_phrase_may_stand_twice_on_other_terms():
    twice = Phrase("acme", where="question"), Phrase("acme", where="statement", severity="warning")
    assert [
        violations(text, *twice)[0].severity for text in ("Is acme good?", "Acme is good.")
    ] == ["error", "warning"]


def test_a_word_that_ends_one_clause_and_starts_the_next_is_no_restart():
    assert violations("Thank you, you must hate that.", "START you must")
    assert violations("Would you, you pay for it?", "would you pay")


@pytest.mark.parametrize(
    ("text", "is_named"), [("Should I?", False), ('"Would it work?"', False), ("Is Ada?", True)]
)
def test_a_name_is_neither_i_nor_the_first_word(text, is_named):
    assert bool(violations(text, "NAME")) == is_named


def test_a_packs_own_frame_is_not_hidden_by_a_built_in_one():
    rule = Rule("acme", category="acme", explanation="No.", match="use a tool")
    pack = Pack(
        "acme", [rule], frames=[Phrase("use a <thing> END", suggestion="Who sold you a <thing>?")]
    )
    every = Linter(enable=[pack]).lint_question("Would you use a tool for payroll?").violations
    assert every[-1].suggestion == "Who sold you a tool for payroll?"
