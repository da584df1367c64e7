"""The patterns by which text is read, the files that define them, and the sentence splitter."""

import re
import tomllib

import pytest

from mom_core import sentence_spans
from mom_core._model.definitions import list_names
from mom_core._model.language import Language, LazyPattern
from mom_core._model.phrase_regex import phrase_regex
from support import ROOT

FILES = sorted((ROOT / "src/mom_core/_model/languages/en").glob("*.toml"))
TABLES = ("lists", "phrases", "regexes")
DECLARED = {name for name, value in vars(Language).items() if isinstance(value, LazyPattern)}


def defined_names():
    names = []
    for path in FILES:
        tables = tomllib.loads(path.read_text(encoding="utf-8"))
        for table in TABLES:
            names += tables.get(table, {})
    return names


def test_no_name_is_defined_twice():
    names = defined_names()
    assert sorted(names) == sorted(set(names))


def test_what_is_defined_is_what_is_declared_or_used_as_a_part():
    definitions = str([tomllib.loads(path.read_text(encoding="utf-8")) for path in FILES])
    parts = set(re.findall(r"\{([a-z_]+)\}", definitions))
    assert set(defined_names()) == DECLARED | parts


def test_the_code_uses_every_declared_pattern():
    sources = [path.read_text(encoding="utf-8") for path in (ROOT / "src/mom_core").rglob("*.py")]
    attributes = set(re.findall(r"\.(\w+)", "\n".join(sources)))
    assert DECLARED - attributes == set()


@pytest.mark.parametrize("name", sorted(DECLARED))
def test_a_pattern_is_compiled_on_first_use_and_kept(name):
    language = Language()
    assert name not in vars(language)
    pattern = getattr(language, name)
    assert isinstance(pattern, re.Pattern)
    assert vars(language)[name] is pattern


def test_the_lists_that_packs_add_to_are_the_documented_ones():
    page = (ROOT / "docs/packs.md").read_text(encoding="utf-8")
    table = page.split("| List | Its words |")[1].split("\n\n")[0]
    assert set(re.findall(r"`(\w+)`", table)) == set(list_names())


def test_a_packs_words_are_plain_and_change_only_its_own_language():
    language = Language([{"note_labels": ["obs. (1)", "¿por qué?"]}])
    assert language.note_label.match("Obs. (1): espera")
    assert language.note_labels.fullmatch("¿Por qué?")
    assert not language.note_label.match("Obs, 1: espera")
    assert not Language().note_label.match("Obs. (1): espera")


def test_a_phrase_matches_whole_words_in_any_case_and_with_any_apostrophe():
    language = Language()
    for text in ("I'd like to ask", "i’d like to ask", "ID LIKE TO ASK"):
        assert language.of_the_session.search(text)
    assert not language.of_the_session.search("I'd like to asking")
    assert not language.of_the_session.search("nonparticipants")


@pytest.mark.parametrize(
    ("phrase", "matches", "misses"),
    [
        ("tell me", ["tell me"], ["tellme", "tell"]),
        ("[buy, pay for] it", ["buy it", "pay for it"], ["it", "buy"]),
        ("(so, and) why (not)", ["why", "so why", "and why not"], [" why", "why ", "so and why"]),
        ("[what, (the) aim] is", ["what is", "aim is", "the aim is"], ["the what is"]),
        ("red [flag, flags]", ["red flag", "red flags"], ["red flagss", "red fla"]),
        ("a _ day", ["a long day"], ["a day", "a very long day"]),
        ("a ...2 day", ["a day", "a very long day"], ["a very very long day"]),
        ("a ... day", ["a " + "long " * 8 + "day"], ["a " + "long " * 9 + "day"]),
        ("listen* *ed #", ["listen asked 1", "listening asked 12"], ["listen ed 1", "listen red"]),
        ("we ['ll, will] ask", ["we'll ask", "we will ask"], ["we 'll ask", "wewill ask"]),
        ("did (n't) you", ["did you", "didn't you"], ["did n't you"]),
        ("e.g", ["e.g"], ["egg"]),
    ],
)
def test_the_notation(phrase, matches, misses):
    pattern = re.compile(phrase_regex(phrase))
    assert [text for text in matches + misses if pattern.fullmatch(text)] == matches


@pytest.mark.parametrize("phrase", ["[a, b", "a] b", "[a, b)", "(a)", "[a, ] b"])
def test_a_faulty_phrase_is_named(phrase):
    with pytest.raises(ValueError, match=re.escape(phrase)):
        phrase_regex(phrase)


@pytest.mark.parametrize(
    "sentences",
    [
        [],
        ["No full stop"],
        ["Would you recommend Dr. Lee to a friend?", "Why?"],
        ["Which tools, e.g. a diary, did you try?", "Tell me about one."],
        ["Was it Mr. Cho vs. Mrs. Diaz?"],
        ["It cost 3.50 at example.com.", "Really!", "Well…", "Go on."],
        ['She said "never."', "(Then what?)", "Who paid?"],
    ],
)
@pytest.mark.parametrize("gap", [" ", "  ", "\n"])
def test_sentence_spans(sentences, gap):
    text = gap.join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text)] == sentences


def test_the_space_after_the_last_sentence_is_not_a_sentence():
    assert sentence_spans("Who paid? ") == [(0, 9)]
