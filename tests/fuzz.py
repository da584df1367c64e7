"""Coverage-guided fuzzing of the parsers that this project wrote: nox -s fuzz -- TARGET [SECONDS]

Any input must give a result or a MomError. Turn a crash into a test.
"""

import io
import pkgutil
import sys
import tempfile
import tomllib
import zipfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import atheris
import attrs

with atheris.instrument_imports(include=["mom_core", "mom_interview", "mom_prompts"]):
    from mom_core import Edit, Linter, MomError, Options, Pack, Rule, Run, StudyFolder, Subject
    from mom_core._study.study_file import read_marks

    # These are otherwise imported on first use, when it is too late to watch them.
    for package in (
        "mom_core._readers",
        "mom_core._script",
        "mom_core._review",
        "mom_core._study",
        "mom_core._editing",
        "mom_prompts",
    ):
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            import_module(module.name)
    from mom_interview import engine, exports, loading, surroundings, views
    from mom_interview.state import State

import test_data_files
import test_edits
import test_guides
import test_keeps
import test_transcripts
import test_word_edits
from mom_cli.guides.word import word_file
from support import ROOT

FOLDER = Path(tempfile.mkdtemp())
LINTER = Linter()
SUFFIXES = [
    ".txt",
    ".md",
    ".csv",
    ".yaml",
    ".json",
    ".py",
    ".vtt",
    ".html",
    ".rtf",
    ".qsf",
    ".mdx",
    ".jsonl",
]


def saved(data, suffix):
    (path := FOLDER / f"input{suffix}").write_bytes(data)
    return path


def script(data, read=LINTER.lint_file):
    """The first byte chooses the format."""
    try:
        read(saved(data[1:], SUFFIXES[data[0] % len(SUFFIXES)] if data else ".txt"))
    except MomError as error:
        assert "the reader '" not in str(error)


def with_main_part(file, part, content):
    with zipfile.ZipFile(file) as real, zipfile.ZipFile(changed := io.BytesIO(), "w") as copy:
        for name in real.namelist():
            copy.writestr(name, content if name == part else real.read(name))
    return changed.getvalue()


def office(data):
    """The first byte chooses a real file, and the rest takes the place of its main part."""
    path, part = OFFICE[data[0] % len(OFFICE) if data else 0]
    try:
        LINTER.lint_text(with_main_part(path, part, data[1:]), path=path.name)
    except MomError as error:
        assert "the reader '" not in str(error)


def study(data):
    """Whatever opens must still open after a change, with all that it held."""
    (FOLDER / "mom-study.toml").write_bytes(data)
    before = read_marks(FOLDER)
    StudyFolder(FOLDER).set_takeaway("Ours")
    assert read_marks(FOLDER) == attrs.evolve(before, takeaway="Ours")


def edit_each_question(data, name):
    questions = LINTER.lint_text(data, path=name).script.questions[:8]
    changes = [{"new": ODD}, {"new": ""}, {"new": ODD, "keep": "Ours"}]
    edits = [Edit(q.location, q.text, **changes[n % 3]) for n, q in enumerate(questions)]
    sides = ("after", "before")
    edits += [Edit(q.location, q.text, ODD, insert=sides[n % 2]) for n, q in enumerate(questions)]
    LINTER.edit(data, [attrs.evolve(edit, why="Why.") for edit in edits], path=name)


def text_edits(data):
    edit_each_question(data[1:], "input" + SUFFIXES[data[0] % len(SUFFIXES) if data else 0])


def word_edits(data):
    edit_each_question(with_main_part(SMALL_WORD_FILE, "word/document.xml", data), "input.docx")


def subject(data):
    found = Subject.of(data.decode(errors="replace"))
    assert found.topic.strip()


def write_up(data):
    (FOLDER / "calls").mkdir(exist_ok=True)
    (FOLDER / "calls/call.vtt").write_bytes((ROOT / "examples/call.vtt").read_bytes())
    StudyFolder(FOLDER / "calls").check(saved(data, ".md"))


def phrase(data):
    written, _, question = data.decode(errors="replace").partition("\n")
    rule = Rule("fuzzed", category="fuzzed", explanation="No.", match=written or "a")
    for each in Linter([Pack("fuzzed", [rule])]).lint_question(question).violations:
        assert 0 <= each.span[0] < each.span[1] <= len(question)


def prompt(data):
    suffix = SUFFIXES[data[0] % len(SUFFIXES)] if data else ".txt"
    problems = str(
        Run(Options(kind="prompt"), linter=LINTER).lint(saved(data[1:], suffix)).problems
    )
    assert "the check '" not in problems and "the reader '" not in problems, problems


def pack(data):
    Linter([Pack.from_toml(saved(data, ".toml"))]).lint_question(
        "So, would you take your pills at 10?"
    )


def plan(data):
    loaded, questions, _ = loading.load(str(saved(data, ".yaml")))
    blank = engine.add(
        State(version=1, source="", plan=loaded, intent=loaded.default_intent, task="a cli"),
        questions,
        [],
        "",
    )
    state = engine.start(blank, surroundings.detected(blank.plan, "en"))
    for line in ["", "1", "probably", "2", "/skip", "nothing else", "done", "2", "1"]:
        if not state.finished:
            views.for_person(state, styled=False)
            state = engine.answer(state, line, lambda _: ["fluff"])
    exports.summary(state)


def seeds(named):
    return [
        bytes([SUFFIXES.index(s) if (s := Path(name).suffix) in SUFFIXES else 6]) + body.encode()
        for name, body in named
    ]


def files(glob):
    return [
        path.read_bytes()[:3000].rpartition(b"\n\n" if path.suffix == ".toml" else b"\n  - ")[0]
        for path in ROOT.glob(glob)
    ]


GUIDES = [
    (name, case[0])
    for name, cases in (("a.txt", test_guides.TEXT), ("a.md", test_guides.MARKDOWN))
    for case in cases.values()
]
TALKS = [
    (name, test_transcripts.transcript(*rest)) for name, *rest in test_transcripts.LAYOUTS.values()
]
SAMPLES = sorted(ROOT.glob("tests/samples/**/*.*"))
PARTS = {".docx": "word/document.xml", ".odt": "content.xml", ".xlsx": "xl/worksheets/sheet1.xml"}
OFFICE = [(path, PARTS[path.suffix]) for path in SAMPLES if path.suffix in PARTS]
MARKUP = [
    (path.name, path.read_text(errors="replace"))
    for path in SAMPLES
    if path.suffix in [".json", *SUFFIXES[7:]]
]
CHECKS = tomllib.loads((ROOT / "plugins/mom-prompts/mom_prompts/checks.toml").read_text()).values()
PHRASES = [each for pack in LINTER.packs for rule in pack.rules for each in rule.match]
ODD = test_edits.ODD
SMALL_WORD_FILE = io.BytesIO(word_file([]))
WORD_BODIES = [
    f"<w:document {test_word_edits.DECLARED}><w:body>{body}</w:body></w:document>".encode()
    for content in test_word_edits.BY_HAND
    for body in (
        f"<w:p>{content}</w:p>" * 3,
        "<w:tbl>" + f"<w:tr><w:tc><w:p>{content}</w:p></w:tc></w:tr>" * 3 + "</w:tbl>",
    )
]
TARGETS = {
    "study": (study, [(ROOT / "examples/study/mom-study.toml").read_bytes()]),
    "text-edits": (
        text_edits,
        seeds((name, test_edits.guide(name).decode()) for name in test_edits.GUIDES),
    ),
    "word-edits": (word_edits, WORD_BODIES),
    "subjects": (subject, [b"plan the rota", b"how nurses swap and fact-check shifts"]),
    "write-ups": (write_up, [(ROOT / "examples/study/brief.md").read_bytes()]),
    "markup": (script, seeds(MARKUP)),
    "office": (
        office,
        [bytes([at]) + zipfile.ZipFile(path).read(part) for at, (path, part) in enumerate(OFFICE)],
    ),
    "phrases": (phrase, [f"{each.phrase}\n{each.example}".encode() for each in PHRASES]),
    "prompts": (prompt, seeds((each["file"], each["bad"]) for each in CHECKS)),
    "text": (
        script,
        seeds([*GUIDES, *((name, case[0]) for name, case in test_data_files.CASES.items())]),
    ),
    "transcripts": (lambda data: script(data, LINTER.review_file), seeds(TALKS)),
    "directives": (script, seeds(test_keeps.INLINE.items())),
    "packs": (pack, files("src/mom_rules_builtin/packs/[msu]*.toml")),
    "plans": (plan, files("plugins/*/*/plans/*.yaml")),
}

if __name__ == "__main__":
    target, examples = TARGETS[sys.argv[1]]
    (corpus := FOLDER / "corpus").mkdir()
    for number, example in enumerate(examples):
        (corpus / str(number)).write_bytes(example)

    def attempt(data):
        with suppress(MomError):
            target(data)

    seconds = sys.argv[2] if len(sys.argv) > 2 else 180
    atheris.Setup(
        [
            sys.argv[0],
            str(corpus),
            f"-max_total_time={seconds}",
            "-timeout=10",
            f"-artifact_prefix={FOLDER}/",
        ],
        attempt,
    )
    atheris.Fuzz()
