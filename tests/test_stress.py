"""What goes wrong under Ctrl-C, a full disk, an odd locale and files that are made to be slow."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from mom_core import Linter, MomError, Pack, Rule
from support import BAD, GOOD, LINTER, texts

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def test_the_lock_follows_the_file_and_leaves_nothing_behind(folder):
    folder.write("g.txt", GOOD)
    command = ["mom", "interview", "run", "g.txt"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=folder.path, env=folder.env, **pipes) as first:
        first.stdout.readline()
        elsewhere = {"TMPDIR": str(folder.site), "HOME": str(folder.site)}
        second = folder.run(*command, stdin="Mine.\n", env=elsewhere)
        first.communicate(b"We paid five.\n")
    assert "in use by another run" in second.stderr
    assert sorted(os.listdir(folder.path)) == ["g.interview.json", "g.txt"]


def test_many_quick_writers_lose_nothing(folder):
    counter = folder.write("count", "0")
    code = """
        import multiprocessing, pathlib
        from mom_core import locked, save_text
        def add(_):
            with locked("count"):
                save_text("count", str(int(pathlib.Path("count").read_text()) + 1))
        multiprocessing.get_context("fork").Pool(4).map(add, range(200), 1)
    """
    folder.python(code)
    assert counter.read_text() == "200"


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="one core starts no workers")
@pytest.mark.parametrize("seconds_later", [0, 0.005, 0.05])
def test_ctrl_c_as_the_workers_start_is_quiet_and_leaves_no_process(folder, seconds_later):
    for number in range(60):
        folder.write(f"{number}.txt", f"Will you take van {number}?\n" * 2000)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    options = {"cwd": folder.path, "env": folder.env, "start_new_session": True, **quiet}
    with subprocess.Popen(["mom", "lint", "."], **options) as run:
        children = Path(f"/proc/{run.pid}/task/{run.pid}/children")
        while run.poll() is None and not children.read_text():
            time.sleep(0.001)
        time.sleep(seconds_later)
        os.killpg(run.pid, signal.SIGINT)
        # The pipe ends only once every process that holds it has.
        assert (run.communicate(timeout=60)[1], run.returncode) == (b"", 130)


def test_an_answer_whose_output_cannot_be_written_is_safe_to_try_again(folder):
    folder.write("g.txt", f"{GOOD}\nWho paid?\n")
    folder.mom("interview", "start", "g.txt", "--state", "s.json")
    before = (folder.path / "s.json").read_bytes()
    assert (
        folder.run("sh", "-c", "mom interview answer --state s.json Ten >/dev/full").returncode == 2
    )
    assert (folder.path / "s.json").read_bytes() == before


def test_under_an_ascii_locale_text_is_stored_whole_or_refused(folder):
    folder.write("g.txt", f"{BAD}\n{GOOD}\n")
    folder.mom("keep", "g.txt", "--all", "--reason", "café £5", env=ASCII)
    folder.mom("interview", "start", "g.txt", "--state", "s.json")
    folder.mom("interview", "answer", "--state", "s.json", "café £5", env=ASCII)
    folder.mom("new", "--about", "visit a café", "--assume", "The café £5 deal sells", env=ASCII)
    state = json.loads((folder.path / "s.json").read_text())
    assert state["answers"][0]["text"] == "café £5"
    for name in ("mom-keep.toml", "interview-guide.md"):
        assert "café £5" in (folder.path / name).read_text()
    refused = folder.mom("interview", "answer", "--state", "s.json", os.fsdecode(b"caf\xe9"))
    assert (refused.returncode, "is not valid text" in refused.stderr) == (2, True)


def test_lists_that_double_at_each_step_are_refused():
    lists = {"l0": ["a", "you"]} | {f"l{n + 1}": [f"({{l{n}}}) ({{l{n}}})"] for n in range(24)}
    rule = Rule("acme", category="acme", explanation="No.", match="{l24} zork")
    with pytest.raises(MomError, match="limit of 10,000 lists"):
        Linter([Pack("acme", [rule], lists=lists)])


def test_cells_that_reach_down_for_ever_are_refused():
    with pytest.raises(MomError, match="limit of 1,000 columns"):
        LINTER.lint_text("<table>" + "<tr><td rowspan=999 colspan=20>Who?" * 99, path="a.html")


def test_tags_that_never_close_stay_text():
    script = LINTER.lint_text(f"<p>Who paid?</p><p>Is 1 <a 2? {BAD}", path="a.html").script
    assert texts(script) == ["Who paid?", f"Is 1 <a 2? {BAD}"]


def test_the_checks_for_prompts_are_listed_only_on_request(folder):
    assert "told-to-praise" not in folder.mom("rules").stdout
    assert "told-to-praise" in folder.mom("rules", "*").stdout
