"""Searching the sentences of a study."""

import pytest

from mom_core._study.search import SearchIndex

TEXTS = [
    "The van broke down twice in March.",
    "We were chasing invoices all weekend.",
    "Late again, and the payment was short.",
    "Honestly the thing that hurts us most in a slow month is one late payment.",
    "That is what we do.",
    "The café keeps a paper rota.",
    "I don't trust the spreadsheet.",
    "It cost 1500 to mend.",
    "配送が遅いです",
    "",
]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("chased invoice", [1]),
        ("invioces", [1]),
        ("rtoa", [5]),
        ("spreadsheeet", [6]),
        ("sheet spread", [6]),
        ("CAFE", [5]),
        ("do not trust", [6]),
        ("the van", [0]),
        ("遅い", [8]),
        ("1500", [7]),
        ("15000", []),
        ("the giraffe", []),
        ("", []),
        ("?!", []),
    ],
)
def test_only_what_fits_is_found(query, expected):
    assert SearchIndex(TEXTS).find(query) == expected


def test_a_query_of_common_words_finds_its_sentence():
    assert SearchIndex(TEXTS).find("what we do")[0] == 4


def test_word_for_word_comes_first_however_long_the_text_is():
    index = SearchIndex(TEXTS)
    assert index.find("late payment") == [3, 2]
    assert index.find("payment late") == [2, 3]


def test_a_rare_word_outweighs_a_frequent_one_and_ties_keep_their_order():
    index = SearchIndex(["slow van", "slow till", "slow oven", "cold soup"])
    assert index.find("slow cold") == [3, 0, 1, 2]


def test_a_shared_stem_outweighs_shared_letters():
    assert SearchIndex(["our printer", "our printing"]).find("prints") == [1, 0]


def test_like_favours_what_the_examples_have_in_common():
    index = SearchIndex(["The oven is new.", "The bread is stale.", "It is raining."])
    assert index.like(["We bin bread by the oven.", "Bread goes to waste."]) == [1, 0]


def test_nothing_to_search_or_to_search_by():
    assert SearchIndex([]).find("van") == []
    assert SearchIndex(TEXTS).like([]) == []
