"""mom-listen with its real model, which these tests download once."""

import json
import os
import shutil
import subprocess

import pytest

from mom_listen import base
from support import ROOT

pytestmark = pytest.mark.listen

CALL = """\
Interviewer: How do you plan the week's deliveries?
Ines: I update a spreadsheet every Monday. It's a real pain when a driver is off sick.
Interviewer: Tell me about the last time that happened.
Ines: Last Thursday I spent three hours on the phone, and we lost two orders.
Interviewer: So our idea is an app that plans the routes for you. Would you pay for that?
Ines: I'm not gonna pay for that. I can't see how that would be useful.
"""
WATCHING_SOCKETS = """
    import sys
    events = []
    sys.addaudithook(lambda event, _: event.startswith("socket.") and events.append(event))
    from mom_cli import main
    sys.argv = ["mom", "review", "call.txt", "--format", "json", "--output", "out.json"]
    try: main()
    finally: print(events, "onnxruntime" in sys.modules, "torch" in sys.modules)
"""


@pytest.fixture(scope="session")
def downloaded(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    environment = {**os.environ, "XDG_DATA_HOME": str(data)}
    done = subprocess.run(["mom", "listen", "setup"], env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr
    return data


@pytest.fixture
def ready(folder, downloaded):
    folder.env["XDG_DATA_HOME"] = str(downloaded)
    folder.write("call.txt", CALL)
    return folder


def interviews(folder, *paths, **options):
    return json.loads(folder.mom("review", *paths, "--format", "json", **options).stdout)[
        "interviews"
    ]


def test_once_set_up_it_is_the_default_and_hears_what_phrases_miss(ready):
    assert ready.mom("listen", "status").returncode == 0
    [interview] = interviews(ready, "call.txt")
    signals = {signal["text"]: signal for signal in interview["signals"]}
    assert (interview["listener"], bool(interview["pitch"])) == ("model", True)
    assert signals["I'm not gonna pay for that."]["kind"] == "objection"
    assert signals["I can't see how that would be useful."]["kind"] == "objection"
    assert signals["It's a real pain when a driver is off sick."]["problem"]
    assert all(signal["by"] == "model" and 0 < signal["score"] <= 1 for signal in signals.values())


def test_a_call_gets_the_same_labels_alone_and_among_others(ready):
    shutil.copytree(ROOT / "examples/calls", ready.path / "others")
    [alone] = interviews(ready, "call.txt")
    another_cache = {"XDG_CACHE_HOME": str(ready.path / "cache")}
    assert interviews(ready, "others", "call.txt", env=another_cache)[-1] == alone


def test_an_unchanged_call_is_not_run_again_and_only_numbers_are_kept(ready):
    cache = ready.path / "cache"
    ready.env |= {"XDG_CACHE_HOME": str(cache), "HOME": str(cache)}
    assert ready.python(WATCHING_SOCKETS).stdout == "[] True False\n"
    first = (ready.path / "out.json").read_text()
    assert ready.python(WATCHING_SOCKETS).stdout == "[] False False\n"
    [kept] = [path for path in cache.rglob("*") if path.is_file()]
    assert set(kept.read_text()) <= set("0123456789.,[] ")

    kept.write_text("[[0.5]]")
    assert ready.python(WATCHING_SOCKETS).stdout == "[] True False\n"
    assert (ready.path / "out.json").read_text() == first


def test_a_damaged_model_gives_way_and_is_mended_from_a_folder(ready, downloaded):
    [whole] = downloaded.glob("mom/listen/*/")
    shutil.copytree(downloaded, ready.path / "data")
    ready.env["XDG_DATA_HOME"] = str(ready.path / "data")
    [weights] = (ready.path / "data").rglob(base.WEIGHTS.name)
    os.truncate(weights, 1000)

    done = ready.mom("review", "call.txt", "--format", "json")
    assert json.loads(done.stdout)["interviews"][0]["listener"] == "phrases"
    assert "damaged; run `mom listen setup` again" in done.stderr
    assert ready.mom("listen", "status").returncode == 1

    assert ready.mom("listen", "setup", "--from", whole).returncode == 0
    assert interviews(ready, "call.txt")[0]["listener"] == "model"


def test_it_finds_the_answers_in_speech_with_no_speakers(ready):
    run_on = " ".join(line.partition(": ")[2] for line in CALL.splitlines())
    ready.write("phone.txt", " ".join([run_on] * 2))
    [interview] = interviews(ready, "phone.txt")
    said = [signal["text"] for signal in interview["signals"]]
    assert "I'm not gonna pay for that." in said
    assert not any(text.endswith("?") for text in said)
    assert interview["talk_share"] is None


@pytest.mark.parametrize(
    "answer", ["so " * 5000, "🙂 …", "No. " * 3000], ids=["long", "no words", "many"]
)
def test_an_odd_answer_does_not_stop_it(ready, answer):
    ready.write("call.txt", f"{CALL}Interviewer: Anything else?\nInes: {answer}\n")
    assert interviews(ready, "call.txt")[0]["listener"] == "model"
