import re

import pytest

from mom_core import Linter, MomError, Override, Pack, Rule
from support import matched, names

RULE = "[[rule]]\nname = 'x-rule'\ncategory = 'x'\nexplanation = 'No.'\n"
MIXED = "How much would you pay? What would it be worth? Do you like it?"


def overridden(*overrides):
    return Linter(["spec", Pack("own", overrides=overrides)])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("defualt = false", "unknown key 'defualt'; did you mean 'default'?"),
        ("default = 'no'", "'default' must be true or false"),
        ("name = ", "not valid TOML"),
        ("[rule]\nname = 'a'", "written as [[rule]]"),
        (RULE, "[[rule]] x-rule: 'pattern' is missing"),
        (RULE + "pattern = '('", "x-rule: the pattern is not a valid regular expression"),
        (RULE + "pattern = 'a'\nseverity = 'warn'", "did you mean 'warning'?"),
        (RULE + r'pattern = "\bhub"', "single quotes"),
        (RULE + "pattern = '{verbs}'", "unknown word list 'verbs'"),
        ("[words]\na = ['{a}']\n" + RULE + "pattern = '{a}'", "holds itself"),
        (RULE.replace("x-rule", "X Rule") + "pattern = 'a'", "joined by hyphens"),
        ("[[override]]\nrules = ['a']\nseverity = 'off'\npattern = 'a'", "use 'kept'"),
        ("[[override]]\nrules = ['a']\nseverity = 'kept'", "needs a reason"),
    ],
)
def test_a_bad_pack_fails_as_it_loads_and_names_the_place(folder, text, cause):
    with pytest.raises(MomError, match=r"bad\.toml: .*" + re.escape(cause)):
        Pack.from_toml(folder.write("bad.toml", text))


def test_a_pack_takes_its_name_from_the_file_and_shares_word_lists(folder):
    words = "[words]\nfiller = ['so', 'um']\nverb = ['love', 'adore']\n"
    pack = Pack.from_toml(
        folder.write("mine.toml", words + RULE + r"pattern = '{start}you {verb}\b'")
    )
    assert (pack.name, pack.default) == ("mine", True)
    assert pack.rules[0].pattern.search("YOU ADORE")
    assert matched(
        Linter([pack]).lint_question("So um you love it? I hear you love it. You adore it.")
    ) == [
        "you love",
        "You adore",
    ]


def test_a_rule_can_be_a_function():
    rule = Rule(
        "first-word", category="x", explanation="No.", find=lambda text: [(0, text.index(" "))]
    )
    assert matched(Linter([Pack("p", [rule])]).lint_question("  *Ｈi* there")) == ["Ｈi"]


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("pricing-speculation", ["pricing-speculation"]),
        ("category:pricing-speculation", ["pricing-speculation", "pricing-future"]),
        ("opinion", ["opinion-do-you-like"]),
        ("hyp*", ["hypothetical-would-you"]),
    ],
)
def test_a_selector_is_a_name_then_a_category_or_a_glob(selector, expected):
    everything = names(Linter(["spec"]).lint_question(MIXED))
    assert names(Linter(["spec"], select=selector).lint_question(MIXED)) == expected
    assert names(Linter(["spec"], ignore=[selector]).lint_question(MIXED)) == [
        n for n in everything if n not in expected
    ]


def test_an_override_with_a_pattern_touches_only_what_it_overlaps():
    linter = overridden(
        Override(rules=["hyp*"], pattern="will you marry", severity="kept", reason="A proposal.")
    )
    result = linter.lint_question("Will you marry me? Will you renew?")
    assert [each.span for each in result.violations] == [(19, 27)]
    assert [(each.span, each.reason) for each in result.kept] == [((0, 8), "A proposal.")]


def test_the_later_override_wins_and_from_narrows_it():
    linter = overridden(
        Override(rules=["opinion"], severity="warning"),
        Override(rules=["pricing-future"], severity="off"),
        Override(rules=["*"], from_="warning", severity="kept", reason="Ours."),
    )
    result = linter.lint_question(MIXED)
    assert names(result) == ["pricing-speculation", "hypothetical-would-you"]
    assert [each.rule for each in result.kept] == ["opinion-do-you-like"]


def test_a_match_of_a_rule_that_is_on_is_never_dropped():
    linter = overridden(
        Override(rules=["*"], pattern="will you", severity="warning"),
        Override(rules=["*"], from_="warning", severity="off"),
    )
    assert [each.rule for each in linter.lint_question("Will you?").kept] == [
        "hypothetical-future-tense"
    ]
