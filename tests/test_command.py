import json
import os
import signal
import subprocess
from pathlib import Path

import pexpect
import pytest

from support import BAD, GOOD

HOSTILE = "Will you try [product] [/pause] \x1b[31mnow\x1b]0;title\x07?"


def on_terminal(folder, arguments, columns=80, **env):
    env = {**folder.env, "TERM": "xterm", **env}
    child = pexpect.spawn(
        "mom", arguments, cwd=folder.path, env=env, dimensions=(40, columns), encoding="utf-8"
    )
    return child.read()


def test_text_has_a_line_for_each_verdict(folder):
    done = folder.mom("lint", stdin=f"{BAD}\n\n{GOOD}\u2028Really?\n")
    assert done.returncode == 1
    assert done.stdout.startswith("<stdin>:1: hypothetical-future-tense — ")
    assert done.stdout.endswith("\n<stdin>:3: ✓\n")
    assert done.stderr == "1 of 2 questions flagged: 1 error.\n"
    quiet = folder.mom("lint", "--quiet", stdin=GOOD)
    assert (quiet.returncode, quiet.stdout, quiet.stderr) == (0, "", "")


@pytest.mark.parametrize("output_format", ["json", "pretty"])
def test_the_look_of_a_report(folder, snapshot, output_format):
    script = f"{GOOD}\nWould you have a moment?\nSo 你好, how much would you pay? Do you like it?\n"
    assert folder.mom("lint", "--format", output_format, stdin=script).stdout == snapshot


def test_a_terminal_gets_pretty_output_that_fits_and_honours_no_color(folder):
    folder.write("s.txt", f"{GOOD}\n" * 9 + f"{HOSTILE}\n")
    assert "\x1b[1;31m" in on_terminal(folder, ["lint", "s.txt"])
    shown = on_terminal(folder, ["lint", "s.txt", "-q"], columns=34, NO_COLOR="1")
    assert "\x1b" not in shown
    assert "couriers" not in shown
    assert all(
        words in shown for words in ("[product]", "[/pause]", r"\x1b[31m", "━━━━━━━━", "Try: ")
    )
    assert max(map(len, shown.splitlines())) <= 34


@pytest.mark.parametrize(
    ("arguments", "stdin", "code"),
    [
        ([], "", 2),
        (["--allow-empty"], "", 0),
        (["--fail-on", "never"], BAD, 0),
        (["--ignore", "future-tense"], BAD, 0),
        (["--fail-on", "error"], "Do you usually cook?", 0),
        ([], "Do you usually cook?", 1),
    ],
)
def test_exit_codes(folder, arguments, stdin, code):
    assert folder.mom("lint", *arguments, stdin=stdin).returncode == code


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["lint", "--ignore", "opinion,comitment-fishing"], "did you mean 'commitment-fishing'?"),
        (["lint", "--select", "category:leadin"], "did you mean 'leading'?"),
        (["lint", "--pack", "spek"], "did you mean 'spec'?"),
        (["lint", "--no-pack", "spek"], "did you mean 'spec'?"),
        (["lint", "--ignore", "*"], "every rule is switched off"),
        (["."], "mom lint ."),
        (["lint", "Will you pay?"], "through a pipe"),
        (["rules", "validation-seking"], "did you mean 'validation-seeking'?"),
    ],
)
def test_a_mistyped_name_suggests_the_nearest(folder, arguments, hint):
    done = folder.mom(*arguments, stdin=BAD)
    assert (done.returncode, done.stdout) == (2, "")
    assert hint in done.stderr


def test_unreadable_files_are_named_and_the_rest_are_reported(folder):
    script = folder.write("s.txt", BAD)
    folder.write("binary.txt", bytes(range(256)))
    with folder.write("huge.txt", "").open("wb") as huge:
        huge.truncate(50_000_001)
    done = folder.mom("lint", "gone.txt", "binary.txt", "huge.txt", "s.txt", "--format", "json")
    report = json.loads(done.stdout)
    assert done.returncode == 2
    assert [file["path"] for file in report["files"]] == ["s.txt"]
    for problem, cause in zip(report["problems"], ["no such file", "binary", "50 MB"], strict=True):
        assert cause in problem["message"]
    assert script.read_text() == BAD


@pytest.mark.skipif(
    not Path("/proc/sys/vm/drop_caches").exists(), reason="needs a file that even root cannot read"
)
def test_a_permission_error_is_named(folder):
    done = folder.mom("lint", "/proc/sys/vm/drop_caches")
    assert (done.returncode, done.stderr) == (
        2,
        "error: /proc/sys/vm/drop_caches: permission denied\n",
    )


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_line(folder):
    done = folder.run("sh", "-c", "mom lint > /dev/full", stdin=BAD)
    assert (done.returncode, done.stderr) == (
        2,
        "error: cannot write the output: no space left on device\n",
    )


def test_a_closed_pipe_ends_quietly(folder):
    folder.write("big.txt", f"{BAD}\n" * 5000)
    done = folder.run("sh", "-c", "mom lint big.txt | head -1")
    assert (done.stdout.count("\n"), done.stderr) == (1, "")


def test_ctrl_c_ends_quietly(folder):
    os.mkfifo(folder.path / "slow.txt")
    with subprocess.Popen(
        ["mom", "lint", "slow.txt"], cwd=folder.path, stderr=subprocess.PIPE
    ) as process:
        with (folder.path / "slow.txt").open("w"):  # Opens once mom is reading.
            process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")


def test_an_ascii_console_gets_ascii(folder):
    done = folder.mom("lint", stdin=f"{BAD}\n{GOOD}", env={"PYTHONIOENCODING": "ascii"})
    assert "future-tense - " in done.stdout
    assert done.stdout.endswith("<stdin>:2: ok\n")


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["--version"], "mom 0."),
        (["--help"], "--install-completion"),
        (["rules"], "validation-seeking"),
        (["rules", "commitment-fishing"], "✗ Would you switch to it?"),
        (["packs"], "12 rules, from mom-rules-builtin"),
    ],
)
def test_the_commands_that_explain(folder, arguments, shown):
    done = folder.mom(*arguments)
    assert done.returncode == 0
    assert shown in done.stdout


def test_the_shell_completes_a_command(folder):
    done = folder.mom(
        env={"_MOM_COMPLETE": "complete_bash", "COMP_WORDS": "mom ru", "COMP_CWORD": "1"}
    )
    assert done.stdout.split() == ["rules"]
