"""Nothing that a user stored is lost to a second run, a killed one, or --output."""

import json
import subprocess
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import BAD, GOOD


def together(folder, commands):
    with ThreadPoolExecutor(len(commands)) as pool:
        return [done.returncode for done in pool.map(lambda each: folder.mom(*each), commands)]


def test_keeps_made_at_once_are_all_stored(folder):
    for number in range(5):
        folder.write(
            f"{number}.txt",
            "".join(f"Will you take van {number} on day {day}?\n" for day in range(60)),
        )
    assert (
        together(folder, [("keep", f"{n}.txt", "--all", "--reason", "old") for n in range(5)])
        == [0] * 5
    )
    assert len(tomllib.loads((folder.path / "mom-keep.toml").read_text())["keep"]) == 300


def test_progress_exported_at_once_is_all_stored(folder):
    folder.write("g.txt", GOOD)
    folder.mom("interview", "run", "g.txt", "--state", "s.json", stdin="We paid £9.\n")
    phases = ["One", "Two", "Three", "Four"]
    together(
        folder,
        [
            ("interview", "export", "--state", "s.json", "--as", "progress", "--phase", e)
            for e in phases
        ],
    )
    assert (folder.path / ".progress.md").read_text().count("### ") == 4


def test_a_second_run_of_an_open_interview_is_refused(folder):
    folder.write("g.txt", GOOD)
    command, pipes = (
        ["mom", "interview", "run", "g.txt"],
        {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE},
    )
    with subprocess.Popen(command, cwd=folder.path, env=folder.env, **pipes) as first:
        first.stdout.readline()
        second = folder.run(*command, stdin="Mine.\n")
        first.communicate(b"We paid five.\n")
    assert (second.returncode, "in use by another run" in second.stderr) == (2, True)
    assert (
        json.loads((folder.path / "g.interview.json").read_text())["answers"][0]["text"]
        == "We paid five."
    )


def test_the_next_write_clears_up_after_a_killed_one(folder):
    killed = """
        import resource, signal, mom_core
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))
        mom_core.save_text("a.txt", "x" * 1_000_000)
    """
    folder.write("a.txt", "old")
    assert folder.python(killed).returncode < 0
    assert ((folder.path / "a.txt").read_text(), len(list(folder.path.iterdir()))) == ("old", 3)
    folder.python("import mom_core; mom_core.save_text('a.txt', 'new')")
    assert [each.name for each in folder.path.iterdir()] == ["a.txt"]


@pytest.mark.parametrize("name", ["team.cfg", ".sprint/linter-overrides/own.toml", "s.json"])
def test_output_never_replaces_stored_data(folder, name):
    folder.write("g.txt", BAD)
    folder.write("team.cfg", "fail-on = 'error'")
    folder.write(".sprint/linter-overrides/own.toml", "description = 'Ours.'")
    folder.mom("interview", "start", "g.txt", "--state", "s.json")
    before = (folder.path / name).read_bytes()
    done = folder.mom("lint", "g.txt", "--config", "team.cfg", "--output", name)
    assert (
        done.returncode,
        "would overwrite" in done.stderr,
        (folder.path / name).read_bytes(),
    ) == (2, True, before)
