import pytest

from mom_core import MomError, PhraseMatch, PhraseSearch

SEARCH = PhraseSearch(
    {"money": ["{spend} #", "price*"], "when": "last [week, month]"},
    lists={"spend": ["paid", "spent"]},
    settings=["logistics"],
)


def test_matches_come_in_order_with_spans_in_the_text_as_written():
    text = "Last  **week** we, um, paid 40."
    found = SEARCH.find(text)
    assert [(match.topic, text[slice(*match.span)]) for match in found] == [
        ("when", "Last  **week"),
        ("money", "paid 40"),
    ]


def test_a_setting_is_a_topic_that_covers_its_sentence():
    assert SEARCH.find("Hello. Do you mind if I record this?") == [
        PhraseMatch("logistics", (7, 36))
    ]


def test_topics_can_be_narrowed():
    text = "Prices rose last month."
    assert SEARCH.topics_in(text) == {"money", "when"}
    assert SEARCH.topics_in(text, ["when", "logistics"]) == {"when"}
    with pytest.raises(MomError, match="topic 'mony'"):
        SEARCH.topics_in(text, ["mony"])


def test_a_file_can_use_the_installed_lists_and_its_faults_are_named(folder):
    good = folder.write("t.toml", '[topics]\nthing = ["our {product}"]')
    assert PhraseSearch.from_toml(good).topics_in("Try our app.") == {"thing"}
    with pytest.raises(MomError, match=r"bad\.toml.*list 'nothing'"):
        PhraseSearch.from_toml(folder.write("bad.toml", '[topics]\nthing = ["{nothing}"]'))


@pytest.mark.parametrize(
    ("phrase", "text", "words"),
    [
        ("a _^3 z", "a b c d z", "a b c d z"),
        ("a _^3 z", "a b c z", None),
        ("a _^1-2 z", "a b z", "a b z"),
        ("a [big, red]^0-2 van", "a van", "a van"),
        ("a [big, red]^0-2 van", "a big red van", "a big red van"),
        ("a [big, red]^0-2 van", "a big old van", None),
        ("a [big, red]^2 van", "a big van", None),
        ("i don't^2 know", "I don't, well don't know", None),
    ],
)
def test_a_part_can_be_repeated(phrase, text, words):
    found = PhraseSearch({"topic": phrase}).find(text)
    assert [text[slice(*match.span)] for match in found] == ([words] if words else [])


@pytest.mark.parametrize(
    ("phrase", "cause"),
    [
        ("^2 a", "must follow a word"),
        ("START^2 a", "must follow a word"),
        ("a^2^2", "must follow a word"),
        ("a^31", "from 1 to 30"),
        ("a^3-2", "smaller number first"),
        ("a ...^2", "a gap cannot be repeated"),
        ("[a^30, b]^30", "cannot hold another"),
    ],
)
def test_a_faulty_repeat_is_refused(phrase, cause):
    with pytest.raises(MomError, match=cause):
        PhraseSearch({"topic": phrase})
