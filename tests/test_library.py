import dataclasses
import json
import pickle
import re
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

from mom_core import Linter, MomError, Options, Pack, Rule, Run, lint_question, lint_script
from support import BAD, GOOD, ROOT, matched, names

SCRIPT = (ROOT / "examples/script.txt").read_text().splitlines()


def test_violations_are_sorted_by_span_and_then_name():
    result = Linter(["spec"]).lint_question("Will you come, and would you buy it? Will you?")
    assert matched(result) == ["Will you", "would you", "would you buy", "Will you"]
    assert not result.is_clean
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.violations[0].rule = "other"


def test_a_script_gives_one_result_for_each_input():
    assert [result.is_clean for result in lint_script(iter([BAD, "", GOOD]))] == [False, True, True]
    assert lint_script([]) == []


@pytest.mark.parametrize(
    "call", [lambda: lint_script(BAD), lambda: lint_question(None), lambda: lint_script([b"x"])]
)
def test_the_wrong_type_is_a_type_error(call):
    with pytest.raises(TypeError):
        call()


def test_an_over_long_question_names_the_limit():
    assert lint_question("a" * 100_000).question
    with pytest.raises(MomError, match="100,000 characters"):
        lint_question("a" * 100_001)


def test_a_linter_works_in_threads_and_in_fresh_processes():
    own = Pack("own", [Rule("own-slot", category="own", pattern=r"\bslots?\b", explanation="No.")])
    linter = Linter(enable=[own], ignore=["opinion"])
    expected = linter.lint_script(SCRIPT)
    assert any("own-slot" in names(result) for result in expected)
    assert pickle.loads(pickle.dumps(linter)).lint_script(SCRIPT) == expected
    for pool in (ThreadPoolExecutor(4), ProcessPoolExecutor(1, mp_context=get_context("spawn"))):
        with pool:
            assert list(pool.map(linter.lint_question, SCRIPT)) == expected


@pytest.fixture
def restless_threads():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


@pytest.mark.parametrize(
    ("method", "name"), [("review_file", "calls/vet.txt"), ("lint_file", "script.txt")]
)
def test_threads_that_share_a_new_linter_and_one_text_agree(restless_threads, method, name):
    path = ROOT / "examples" / name
    expected = getattr(Linter(), method)(path)
    for _ in range(3):
        with ThreadPoolExecutor(6) as pool:
            assert list(pool.map(getattr(Linter(), method), [path] * 6)) == [expected] * 6


def test_the_library_and_the_command_agree(folder):
    listed = json.loads(
        folder.mom("lint", ROOT / "examples/script.txt", "--format", "json").stdout
    )["files"][0]
    expected = [
        [dataclasses.asdict(each) for each in result.violations] for result in lint_script(SCRIPT)
    ]
    printed = [
        [each | {"range": None} for each in question["violations"]]
        for question in listed["questions"]
    ]
    assert printed == json.loads(json.dumps(expected))


def test_no_rules_is_an_error_and_never_clean(folder):
    code = (
        "import mom_core\ntry: mom_core.lint_question('Hi')\n"
        "except mom_core.MomError as error: print(error)"
    )
    off = {"MOM_DISABLE_PLUGINS": "Mom_Rules.builtin"}
    assert "no rules are installed" in folder.python(code, env=off).stdout
    assert folder.mom("lint", stdin=GOOD, env=off).returncode == 2
    assert folder.mom("packs", env=off).returncode == 0


def test_nothing_touches_the_network(folder):
    code = """
        import sys
        events = []
        sys.addaudithook(lambda event, _: event.startswith("socket.") and events.append(event))
        from mom_cli import main
        sys.argv = ["mom", "lint", "--format", "json"]
        try: main()
        finally: print(events, "httpx" in sys.modules)
    """
    runs = [
        folder.python(code, stdin="\n".join(SCRIPT), env={"PYTHONHASHSEED": seed}).stdout
        for seed in "12"
    ]
    assert runs[0] == runs[1]
    assert runs[0].endswith("}\n[] False\n")


def test_the_legacy_entry_point_means_exactly_the_twelve(folder):
    from helpers import interview_validator as legacy

    assert len(legacy.RULES) == 12
    assert all(
        isinstance(rule.pattern, re.Pattern) and rule.pattern.flags & re.IGNORECASE
        for rule in legacy.RULES
    )
    assert legacy.lint_script(["Do you usually pay?"])[0].is_clean
    assert legacy.lint_question("Would you have a moment?").violations[0].severity == "error"
    folder.plugin("broken", "raise RuntimeError")
    folder.write("s.md", f"# Title\n\n{BAD}\n")
    done = folder.run(sys.executable, "-m", "helpers.interview_validator", "s.md")
    assert done.returncode == 1
    assert done.stdout.startswith("s.md:1: ✓\ns.md:3: hypothetical-future-tense — ")


def test_one_path_or_one_name_is_never_taken_letter_by_letter(folder):
    report = Run(Options(select="future-tense")).lint(str(folder.write("a.txt", BAD)))
    assert (len(report.files), report.problems, report.exit_code) == (1, (), 1)
    with pytest.raises(MomError, match="did you mean 'error'"):
        Options(fail_on="errors")
