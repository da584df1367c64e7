"""The index only saves time: it must never hide a match."""

from hypothesis import given, settings
from hypothesis import strategies as st

from mom_core import Linter, Pack, Rule, load_plugins
from mom_core._model.language import english
from mom_core._model.normalise import normalise
from mom_core._rules.index import Index
from mom_core._rules.linker import Linker
from mom_core._rules.required_words import words_in
from mom_core._rules.rule import regexes_of
from mom_core._rules.sentences import sentences_of
from support import GOOD, ROOT, matched

LINES = [
    line.split("\t")[-1]
    for path in sorted(ROOT.glob("benchmarks/questions/*.tsv"))
    for line in path.read_text().splitlines()
]
PATTERNS = {
    pattern: None
    for pack in load_plugins().packs
    for owner in (*pack.rules, *pack.signals, *pack.overrides)
    for pattern in (*regexes_of(owner).patterns, *regexes_of(owner).exceptions)
}
INDEX = Index()
INDEX.add(PATTERNS)
LINKER = Linker(lambda: load_plugins().packs)
FINDERS = {
    finder
    for pack in load_plugins().packs
    for owner in (*pack.rules, *pack.signals, *pack.settings)
    for finder in LINKER.finders([*owner.match, *owner.spare], pack)
}
PHRASE_INDEX = Index()
PHRASE_INDEX.add(FINDERS)


def hidden(text):
    text = normalise(text)
    offered = INDEX.members(INDEX.allowed_by(words_in(text)))
    return [
        pattern.source for pattern in PATTERNS.keys() - offered if pattern.spans(text, timed=False)
    ]


def test_no_labelled_line_hides_a_match():
    assert [(line, sources) for line in LINES if (sources := hidden(line))] == []


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(LINES),
            st.integers(0, 40),
            st.integers(5, 80),
            st.sampled_from([" ", ", ", "", "é", "_", "İ", "—"]),
        ),
        max_size=4,
    )
)
def test_no_mixture_of_lines_hides_a_match(pieces):
    text = normalise(
        "".join(line[start : start + length] + gap for line, start, length, gap in pieces)
    )
    assert hidden(text) == []


@given(st.lists(st.tuples(st.sampled_from(LINES), st.integers(0, 6)), min_size=1, max_size=3))
def test_no_mixture_of_lines_hides_a_phrase(pieces):
    text = normalise(" ".join(" ".join(line.split()[start:]) for line, start in pieces))
    for sentence in sentences_of(text, english()):
        offered = PHRASE_INDEX.members(PHRASE_INDEX.allowed_by(sentence.word_set))
        assert not any(finder.occurs(sentence) for finder in FINDERS.difference(offered))


ATOMS = [
    "a",
    "b",
    "ab",
    " ",
    "a b",
    "B",
    ",",
    "'",
    "ı",
    r"\b",
    r"\B",
    r"\s",
    r"\w",
    r"\W",
    r"\,",
    "[ab]",
    "[ ,]",
    "[,;]",
    "[^a]",
    "[ -b]",
    ".",
    "^",
    "$",
]
REGEXES = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: (
        st.lists(inner, min_size=2, max_size=5).map("".join)
        | st.builds("(?:{}|{})".format, inner, inner)
        | st.builds("({}){}".format, inner, st.sampled_from(["?", "*", "+", "{2}", "{0,2}", "??"]))
        | st.builds("(?{}{})".format, st.sampled_from(["=", "!", "x:"]), inner)
        | st.sampled_from(["ab?", "a ?", "b+", "(?<=, )", "(?<!a)", r"(?<!\w)", r"(?!\w)"])
    ),
    max_leaves=8,
)


@settings(max_examples=600)
@given(REGEXES, st.lists(st.text("aabbi ,'", max_size=8), min_size=15, max_size=15))
def test_a_strangers_pattern_is_never_hidden(source, texts):
    for wrapped in (source, rf"\b(?:{source})\b"):
        [pattern] = regexes_of(Rule("r", category="c", pattern=wrapped, explanation="No.")).patterns
        index = Index()
        index.add([pattern])
        assert [
            text
            for text in map(normalise, texts)
            if pattern.spans(text, timed=True) and not index.allowed_by(words_in(text))
        ] == []


def test_the_index_spares_a_pattern_whose_words_are_absent():
    linter = Linter(
        [Pack("p", [Rule("r", category="c", pattern=r"\b(a|aa)+b zebra\b", explanation="No.")])]
    )
    assert matched(linter.lint_question("a" * 60)) == []
    assert INDEX.members(INDEX.allowed_by(words_in("Who signed?"))) == []


def test_plain_lint_imports_nothing_that_it_does_not_use(folder):
    code = """
        import sys
        from mom_cli import main
        sys.argv = ["mom", "lint"]
        try: main()
        finally: print(*sys.modules)
    """
    loaded = set(folder.python(code, stdin=GOOD).stdout.split())
    unused = (
        "typer pydantic rich regex httpx jinja2 yaml docx openpyxl pypdfium2 markdown_it "
        "wcmatch msgspec"
    )
    assert "mom_cli.render.lint.text" in loaded
    assert (
        loaded
        & {
            *unused.split(),
            "mom_cli.app",
            "mom_core._review",
            "mom_core._preflight",
            "mom_interview.command",
        }
        == set()
    )
