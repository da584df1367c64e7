"""Coverage-guided fuzzing of the parsers that this project wrote: nox -s fuzz -- TARGET [SECONDS]

Any input must give a result or a MomError. Turn a crash into a test.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["mom_core", "mom_interview"]):
    from mom_core import Linter, MomError, Pack
    from mom_core._readers import delimited, json, markdown, markdown_inline, python, subtitles, text, yaml  # noqa: F401
    from mom_core._review import review  # noqa: F401
    from mom_core._script import tables, values  # noqa: F401
    from mom_interview import engine, exports, loading, surroundings, views
    from mom_interview.state import State

import test_data_files
import test_guides
import test_keeps
import test_transcripts
from support import ROOT

FOLDER = Path(tempfile.mkdtemp())
LINTER = Linter()
SUFFIXES = [".txt", ".md", ".csv", ".yaml", ".json", ".py", ".vtt"]


def saved(data, suffix):
    (path := FOLDER / f"input{suffix}").write_bytes(data)
    return path


def script(data, read=LINTER.lint_file):
    """The first byte chooses the format."""
    try:
        read(saved(data[1:], SUFFIXES[data[0] % len(SUFFIXES)] if data else ".txt"))
    except MomError as error:
        assert "the reader '" not in str(error)


def pack(data):
    Linter([Pack.from_toml(saved(data, ".toml"))]).lint_question("So, would you take your pills at 10?")


def plan(data):
    loaded, questions, _ = loading.load(str(saved(data, ".yaml")))
    blank = engine.add(
        State(version=1, source="", plan=loaded, intent=loaded.default_intent, task="a cli"), questions, [], ""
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
TALKS = [(name, test_transcripts.transcript(*rest)) for name, *rest in test_transcripts.LAYOUTS.values()]
TARGETS = {
    "text": (script, seeds([*GUIDES, *((name, case[0]) for name, case in test_data_files.CASES.items())])),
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
        [sys.argv[0], str(corpus), f"-max_total_time={seconds}", "-timeout=10", f"-artifact_prefix={FOLDER}/"], attempt
    )
    atheris.Fuzz()
