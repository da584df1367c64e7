import pytest
from hypothesis import given
from hypothesis import strategies as st

from mom_core import Linter, Pack, Rule, lint_question, load_plugins
from support import matched, names

SPEC = Linter(["spec"])
RULES = [(pack, rule) for pack in load_plugins().packs for rule in pack.rules]


@pytest.mark.parametrize(("pack", "rule"), RULES, ids=[rule.name for _, rule in RULES])
def test_each_rule_holds_to_its_examples_and_suggests_a_clean_question(pack, rule):
    # A rule of `extended` gives way to the twelve, so its examples are tried without them.
    linter = Linter([pack.name])
    assert rule.bad
    assert rule.good
    assert [text for text in rule.bad if rule.name not in names(linter.lint_question(text))] == []
    assert [text for text in rule.good if rule.name in names(linter.lint_question(text))] == []
    assert names(lint_question(rule.suggestion or "")) == []


@pytest.mark.parametrize(
    "question",
    [
        "Walk me through the last time you ran into this.",
        "What do you currently do when an invoice is late?",
        "How did you handle the outage last week?",
        "Have you ever paid for help with this?",
        "What did you spend on couriers last quarter?",
        "Who else have you talked to about this?",
        "Tell me about the workaround you built.",
        "Would you have done it differently?",
        "Would you have bought it back then?",
        "Would you have continued using it?",
        "Would you  have ever used it?",
        "Would your co-founder have rewritten it?",
        "Would you have actually agreed to that?",
    ],
)
def test_questions_about_the_past_are_clean(question):
    assert names(lint_question(question)) == []


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("Would you?", "Would you"),
        ("Would you, as CFO, sign?", "Would you"),
        ("Would your co-founder sign off?", "Would your co-founder"),
        ("Would you have needs beyond that?", "Would you"),
        ("Would you have need of it?", "Would you"),
        ("Would you have limited time?", "Would you"),
        ("Would you have ten minutes?", "Would you"),
        ("Donʼt you think so?", "Donʼt you think"),
        ("Don´t you think so?", "Don´t you think"),
        ("dont you think so", "dont you think"),
        ("Ｗｉｌｌ　ｙｏｕ renew?", "Ｗｉｌｌ　ｙｏｕ"),
        ("So **will** _you_ renew?", "will** _you"),
        ("İﬁ… 🙂 Wi\u00adll\u200b \n you renew?", "Wi\u00adll\u200b \n you"),
    ],
)
def test_spans_index_the_question_as_it_was_written(question, words):
    assert matched(SPEC.lint_question(question)) == [words]


def test_a_pattern_sees_composed_accents_and_underscores_inside_words():
    linter = Linter(
        [Pack("p", [Rule("r", category="c", pattern=r"\b(café|user_id)\b", explanation="No.")])]
    )
    assert matched(linter.lint_question("A cafe\u0301 _user_id_?")) == ["cafe\u0301", "user_id"]


@st.composite
def disguised(draw, words):
    letters = []
    for letter in words:
        if letter == " ":
            forms = [" ", "  ", "\t", "\u00a0", " \n ", "** ", " _", " * ", "\u2003"]
        else:
            forms = (
                list("'’ʼ´`")
                if letter == "'"
                else [letter, letter.upper(), chr(ord(letter) + 0xFEE0)]
            )
        letters.append(
            draw(st.sampled_from(["", "", "\u200b", "\u00ad"])) * bool(letters)
            + draw(st.sampled_from(forms))
        )
    return "".join(letters)


@given(st.text(max_size=20), disguised("don't you think"), st.text(max_size=20))
def test_no_disguise_hides_a_match_or_shifts_its_span(before, words, after):
    result = SPEC.lint_question(f"{before} {words} {after}")
    assert (len(before) + 1, len(before) + 1 + len(words)) in [
        violation.span for violation in result.violations
    ]


@given(st.text())
def test_every_span_lies_in_the_question(text):
    everything = Linter([Pack("p", [Rule("r", category="c", pattern=r"\S+", explanation="No.")])])
    assert all(
        0 <= each.span[0] < each.span[1] <= len(text)
        for each in everything.lint_question(text).violations
    )
