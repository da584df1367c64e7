"""A large run uses the cores, and nothing else about it differs."""

import os
import signal
import subprocess
import time

import pytest

from mom_core import Options, Run
from support import BAD, GOOD

NOTES_ITS_PROCESS = """
    import os, pathlib, time

    def note(document):
        pathlib.Path("..", f"pid-{os.getpid()}").touch()
        time.sleep(float(os.environ.get("PAUSE", 0)))
        if os.environ.get("BREAK") and document.path.endswith("150.txt"):
            raise ValueError("no good")

    @hookimpl
    def mom_checks():
        return [Check("acme-note", note, category="acme", explanation="No.")]
"""
LINT = """
    import multiprocessing, sys
    from mom_core import Run

    if __name__ == "__main__":
        multiprocessing.set_start_method(sys.argv[1])
        report = Run(**({"processes": 2} if sys.argv[2:] else {})).lint(".")
        print(report.summary, report.problems, [file.path for file in report.files])
"""


@pytest.fixture
def many(folder):
    for number in range(220):
        folder.write(f"{number:03}.txt", f"{GOOD}\nWould you buy {number}?\n")
    return folder


def processes_seen(folder):
    seen = [*folder.path.parent.glob("pid-*")]
    for each in seen:
        each.unlink()
    return [int(each.name.removeprefix("pid-")) for each in seen]


def test_the_report_is_the_same_with_its_keeps_problems_and_notices(many):
    many.write("mom.toml", "")
    many.write("100.txt", b"\x00\x01\x02")
    many.write("101.txt", f"{GOOD} [mom: keep, stale]\n{BAD}")
    many.write("102.txt", "Ana: Would you pay?\nBo: I might.\nAna: Who did?\nBo: I did.")
    keeps = [
        ("Would you buy 3?", "003.txt"),
        ("Would you buy 219?", "219.txt"),
        ("Would you sell?", "050.txt"),
    ]
    entries = (
        f'[[keep]]\nquestion = "{text}"\npath = "{path}"\nreason = "r"\n' for text, path in keeps
    )
    many.write("mom-keep.toml", "\n".join(entries))
    told = []
    alone = Run(Options(interviewers=["Cy"])).lint(many.path)
    shared = Run(
        Options(interviewers=["Cy"]), processes=2, progress=lambda *each: told.append(each)
    ).lint(many.path)
    assert shared == alone
    assert [each.range for _, result in shared.files[-2] for each in result.violations] != [None]
    assert (
        alone.summary["kept"],
        len(alone.problems),
        str(alone.notices).count("no longer matches"),
    ) == (4, 2, 2)
    assert {what for what, _, _ in told} == {
        "Checking"
    }  # In one process, it would have told of its reading too.


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_the_library_starts_processes_only_when_asked(many, method):
    many.plugin("acme", NOTES_ITS_PROCESS)
    script = many.write("../lint.py", LINT)
    alone = many.run("python", script, method).stdout
    assert len(processes_seen(many)) == 1
    assert many.run("python", script, method, "2", env={"PAUSE": "0.01"}).stdout == alone
    assert len(processes_seen(many)) == 2


def test_a_check_that_breaks_in_another_process_is_handled_as_in_one(many):
    many.plugin("acme", NOTES_ITS_PROCESS)
    script = many.write("../lint.py", LINT)
    alone, shared = (
        many.run("python", script, "fork", *more, env={"BREAK": "1"}).stdout for more in ([], ["2"])
    )
    assert (shared, alone.count("no good")) == (alone, 1)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_run_that_is_stopped_is_quiet_and_leaves_no_process(many, ending):
    many.plugin("acme", NOTES_ITS_PROCESS)
    run = subprocess.Popen(
        ["mom", "lint", "."],
        cwd=many.path,
        env=many.env | {"PAUSE": "600"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )
    while run.poll() is None and not any(many.path.parent.glob("pid-*")):
        time.sleep(0.05)
    (os.killpg if ending == signal.SIGINT else os.kill)(run.pid, ending)
    # The pipe closes only once every process that holds it has ended.
    printed = run.communicate(timeout=120)[0]
    assert (
        (run.returncode, printed) == (130, b"")
        if ending == signal.SIGINT
        else run.returncode == -ending
    )


def test_a_small_run_starts_no_process(folder):
    folder.plugin("acme", NOTES_ITS_PROCESS)
    for number in range(20):
        folder.write(f"{number}.txt", GOOD)
    code = (
        "import os, sys, mom_cli; print(os.getpid(), flush=True); sys.argv[1:] = ['lint', '.']; "
        "mom_cli.main()"
    )
    assert [int(folder.python(code).stdout.split()[0])] == processes_seen(folder)


def test_a_keep_is_judged_by_what_all_the_processes_ran(folder):
    for number in range(110):
        folder.write(f"a{number}.txt", "Who paid for it, and how much did it cost?\n" * 5)
        folder.write(f"b{number}.txt", "Interviewer: Who paid?\nParticipant: I did.\n" * 2)
    folder.write("mom.toml", "")
    folder.write(
        "mom-keep.toml",
        '[[keep]]\nquestion = ""\npath = "a1.txt"\nrules = ["guide-no-cost"]\nreason = "r"',
    )
    alone, shared = (Run(processes=count).lint(folder.path).notices for count in (1, 2))
    assert (shared, len(alone)) == (alone, 1)


def test_an_error_in_the_callers_progress_is_the_callers(many):
    with pytest.raises(ZeroDivisionError):
        Run(processes=2, progress=lambda *_: 1 / 0).lint(many.path)
