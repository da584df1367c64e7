"""The quotations of a write-up, and whether they were said."""

import pytest

from mom_core._model.blocks import at_line
from mom_core._model.language import sentence_spans
from mom_core._model.sentence import Sentence
from mom_core._readers.builtin import READERS
from mom_core._readers.model import Source
from mom_core._readers.reading import read_blocks
from mom_core._study.quotations.finder import QuotationFinder
from mom_core._study.quotations.voice import Match
from mom_core._study.quotations.write_up import quotations_in

SAID = "we bin the bread"


def quotations(content, name="brief.md"):
    return quotations_in(read_blocks(Source(name, content.encode()), READERS, None))


@pytest.mark.parametrize(
    "content",
    [
        'She said "we bin the bread".',
        "She said “we bin the bread” twice.",
        'She said “we bin the bread" twice.',
        "It's the bakers' view: 'we bin the bread', they'd say.",
        "In the '90s, ‘we bin the bread’ was the owners’ motto.",
        "Elle dit « we bin the bread », hélas.",
        "Sie sagt „we bin the bread“ oft.",
        "Sie sagt »we bin the bread« oft.",
        'A 12" tin, a "smart oven", and "we bin the bread".',
        'She said "we bin\nthe **bread**" twice.',
        '- One said "we bin\n  the bread"\n- A stray " mark',
        '| Who | Words |\n| - | - |\n| 9" tin | "we bin the bread" |',
        "> we bin the bread",
        "> we bin\n> the bread\n> — P3",
        "> we bin the bread\n>\n> -- Dana Moss, baker",
        "> we bin the bread — P3",
        "> we bin the bread (P3, baker)",
        "> **P3:** we bin the bread",
        '> "we bin the bread" — P3, who runs the largest of the bakeries that we saw',
    ],
)
def test_a_quotation_is_found_however_it_is_marked(content):
    assert [quotation.text for quotation in quotations(content)] == [SAID]


@pytest.mark.parametrize(
    "content",
    [
        "It's the bakers' and the drivers' problem, isn't it?",
        "Rock 'n' roll in the '80s and the millers' strike.",
        'The "smart oven" and the "app" are “too dear”.',
        '```python\nname = "we bin the bread"\n```',
        'Run `print("we bin the bread")` first.',
        '<!-- "we bin the bread" -->',
        "> [!NOTE]\n> These counts are rough.",
    ],
)
def test_what_is_no_quotation(content):
    assert quotations(content) == []


@pytest.mark.parametrize(
    "inside", ["the drivers' vans aren't ever clean", 'he said "bin it all now" and left']
)
def test_marks_inside_a_quotation_stay_in_it(inside):
    for content in (f"So: '{inside}'.", f"So: “{inside}”.", f"> {inside}"):
        assert [quotation.text for quotation in quotations(content)] == [inside]


@pytest.mark.parametrize("name", ["brief.md", "brief.txt"])
def test_a_quotation_is_placed_where_it_starts(name):
    found = quotations('Intro\nand "we bin\nthe bread".\n\n> It goes stale.\n> — P2\n', name)
    assert [(quotation.text, quotation.location.line) for quotation in found] == [
        (SAID, 2),
        ("It goes stale.", 5),
    ]


def call(*turns):
    sentences = []
    for number, (speaker, text) in enumerate(turns):
        role = "interviewer" if speaker == "Q" else "interviewee"
        for start, end in sentence_spans(text):
            place = at_line(number + 1)
            name = f"{number}.{start}"
            sentences.append(
                Sentence(name, text[start:end], speaker, role, place, number, (start, end))
            )
    return sentences


FINDER = QuotationFinder(
    [
        call(
            ("Q", "So the ovens are the bottleneck? Would a booking screen help your staff?"),
            ("Ana", "Um, we, we bin about, you know, forty loaves a week. It costs $1,200 a year."),
            ("Q", "Mm, okay."),
            ("Ana", "That really hurts. I would not pay for another subscription."),
            ("Q", "What else have you tried to do about it?"),
            ("Ana", "We s- sent an e-mail [laughs] to the café. I don't think it was worth it."),
            ("Ben", "The rota is like always wrong, and I don't sleep, so Mondays are grim."),
        ),
        call(
            ("Cy", "The ovens are the bottleneck. I hate the new till."),
            ("Cy", "No we print every order. I kind of trust the supplier."),
        ),
    ]
)


@pytest.mark.parametrize(
    "text",
    [
        "We bin about forty loaves a week",
        "um we, we bin about, you know, forty loaves",
        "We, uh, bin about, like, forty LOAVES!",
        "forty loaves a week; it costs $1200 a year",
        "It costs $1,200 a year. That really hurts.",
        "We bin … forty loaves [...] That really hurts",
        "forty loaves a week... We sent an email",
        "[The waste] costs $1,200 a year",
        "[W]e sent an email to the cafe",
        "I dont think it was worth it",
        "The rota is always wrong … Mondays are grim",
        "We print every order",
    ],
)
def test_found(text):
    match = FINDER.find(text)
    assert match.status == "found"
    assert not match.is_interviewers


@pytest.mark.parametrize(
    ("text", "original"),
    [
        ("We bin about fifty loaves a week", "forty loaves"),
        ("We bin forty loaves a week", "about"),
        ("We bin about forty fresh loaves a week", "forty loaves"),
        ("It costs £1,200 a year", "$1,200"),
        ("It costs $12.00 a year", "$1,200"),
        ("I would pay for another subscription", "would not pay"),
        ("I would … pay for another subscription", "would not pay"),
        ("I would [happily] pay for another subscription", "would not pay"),
        ("…pay for another subscription", "would not pay"),
        ("That really hurts. I would", "would not pay"),
        ("It was worth it", "don't think"),
        ("The ovens are [not] the bottleneck", "ovens are the"),
        ("I like the new till", "hate"),
        ("like the new till", "hate"),
        ("I trust the supplier", "kind of"),
        ("That really hurts … forty loaves a week", "a week."),
        ("pay for another subscription. We sent an email", "subscription. … We"),
    ],
)
def test_altered_shows_the_original(text, original):
    match = FINDER.find(text)
    assert match.status == "altered"
    assert original in match.original


@pytest.mark.parametrize(
    "text",
    [
        "I would switch to your product tomorrow",
        "The drivers are the problem",
        "That was also for a week",
        "forty loaves a week … Mondays are grim",
        "That really hurts … I hate the till",
        "…",
        "",
    ],
)
def test_absent(text):
    assert FINDER.find(text) == Match("absent")


def test_a_match_says_where_it_starts_and_what_was_said():
    match = FINDER.find("the new till. No, we print")
    assert match.call == 1
    assert match.sentence.text == "I hate the new till."
    assert match.original == "I hate the new till. No we print every order."


@pytest.mark.parametrize("text", ["the ovens are the bottleneck", "the ovens were the bottleneck"])
def test_the_interviewee_wins_if_both_said_it(text):
    match = FINDER.find(text)
    assert match.call == 1
    assert not match.is_interviewers


def test_the_interviewers_words_are_pointed_out():
    match = FINDER.find("a booking screen help your staff")
    assert match.status == "found"
    assert match.is_interviewers


def test_no_calls():
    assert QuotationFinder([[]]).find(SAID) == Match("absent")
