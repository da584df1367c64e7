"""The hook for listeners, and what mom-listen does before it has a model."""

import json
import signal
import socket
import subprocess

import pytest

from mom_core import Call, Label, Location, Sentence
from mom_listen import base
from mom_listen.labels import labels_of
from mom_listen.outputs import COLUMNS, KINDS, PITCH, PROBLEM

CALL = """\
Interviewer: What happened last week?
Ines: Last week we binned a crate of rolls. The rota is a shambles.
"""
OWN_SIGNAL = """
[[signal]]
name = "our-shambles"
category = "problem"
pattern = "shambles"
explanation = "Their word for a mess."
"""


def with_listener(folder, body):
    folder.write("call.txt", CALL)
    code = f"@hookimpl\ndef mom_listeners():\n    return [Listener('ear', lambda call: {body})]"
    folder.plugin("mom-ear", code)
    done = folder.mom("review", "call.txt", "--listener", "ear", "--format", "json")
    [interview] = json.loads(done.stdout)["interviews"]
    return [(found["kind"], found["by"]) for found in interview["signals"]], done


def test_a_plugins_listener_labels_by_number_and_the_users_own_signals_still_apply(folder):
    folder.write("mom.toml", OWN_SIGNAL)
    labels = "[Label(0, 'fact'), Label(1, 'fluff', score=0.5), Label(-1, 'fact'), Label(9, 'fact')]"
    assert with_listener(folder, labels)[0] == [("fluff", "ear"), ("problem", "phrases")]


@pytest.mark.parametrize("body", ["1 / 0", "['fact']", "[Label(1, 'rumour')]"])
def test_a_listener_that_fails_gives_way(folder, body):
    signals, done = with_listener(folder, body)
    assert (signals, done.returncode) == ([("fact", "phrases")], 0)
    assert "the listener 'ear' failed" in done.stderr


def test_without_the_model_a_review_says_so_first(folder):
    done = folder.mom("review", "--listener", "model", stdin=CALL)
    assert "miss most objections" in " ".join(done.stdout.split()[:30])
    assert (done.returncode, "run `mom listen setup`" in done.stderr) == (0, True)
    assert folder.mom("listen", "status").returncode == 1


def test_lint_loads_no_listener(folder):
    code = """
        import sys
        from mom_cli import main
        sys.argv = ["mom", "lint"]
        try: main()
        finally: print([name for name in sys.modules if name.startswith(("mom_listen.", "numpy"))])
    """
    assert folder.python(code, stdin=CALL).stdout.endswith("[]\n")


def test_setup_with_no_network_or_a_wrong_file_says_why_and_leaves_nothing(folder):
    folder.env["XDG_DATA_HOME"] = str(folder.path / "data")
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        done = folder.mom("listen", "setup", env={"HF_ENDPOINT": address, "NO_PROXY": "127.0.0.1"})
    assert f"Downloading 91 MB of {base.REPOSITORY}" in done.stdout
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert "cannot download tokenizer.json" in done.stderr

    assert "has no tokenizer.json" in folder.mom("listen", "setup", "--from", ".").stderr
    folder.write("tokenizer.json", "{}")
    assert "tokenizer.json is damaged" in folder.mom("listen", "setup", "--from", ".").stderr
    assert [path for path in (folder.path / "data").rglob("*") if path.is_file()] == []


def test_ctrl_c_during_a_download_is_quiet_and_leaves_nothing(folder):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(120)
        environment = folder.env | {
            "XDG_DATA_HOME": str(folder.path),
            "HF_ENDPOINT": f"http://127.0.0.1:{silent.getsockname()[1]}",
            "NO_PROXY": "127.0.0.1",
        }
        command = ["mom", "listen", "setup"]
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE) as setup:
            connection, _ = silent.accept()
            with connection:
                setup.send_signal(signal.SIGINT)
                assert (setup.stderr.read().strip(), setup.wait()) == (b"", 130)
    assert [path for path in folder.path.rglob("*") if path.is_file()] == []


def heard(*rows, role="interviewee", by_phrases=()):
    columns = {**{kind: index for index, kind in enumerate(KINDS)}, "problem": PROBLEM}
    columns["pitch"] = PITCH
    scores = [[0.0] * COLUMNS for _ in rows]
    for row, named in zip(scores, rows, strict=True):
        for name, score in named.items():
            row[columns[name]] = score
    sentences = tuple(Sentence("", "", None, role, Location(""), 0, (0, 0)) for _ in rows)
    labels = labels_of(Call(sentences, by_phrases=by_phrases), scores)
    return sorted((label.sentence, label.kind, label.is_doubtful) for label in labels)


def test_only_the_three_likeliest_weak_objections_are_put_to_a_person():
    rows = [{"objection": score} for score in (0.95, 0.26, 0.29, 0.01, 0.28, 0.27)]
    doubtful = [(index, "objection", True) for index in (2, 4, 5)]
    assert heard(*rows) == [(0, "objection", False), *doubtful]


def test_a_commitment_counts_only_if_the_phrases_agree():
    sure = {"commitment": 0.99}
    labels = heard(sure, sure, by_phrases=(Label(1, "commitment"),))
    assert labels == [(0, "commitment", True), (1, "commitment", False)]


def test_a_kind_is_never_the_interviewers_nor_a_pitch_the_interviewees():
    assert heard({"objection": 0.99, "problem": 0.99}, role="interviewer") == []
    assert heard({"pitch": 0.99}) == []
