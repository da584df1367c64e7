import json
import sys

import pytest

from mom_core import Linter, MomError, Pack, Rule
from support import ROOT

CALL = ROOT / "examples/call.vtt"
TALK = """
    Host: Would you use it?
    Guest: I usually cope. I love the idea.
    Host: Mm-hmm.
    Guest: I would buy two.
    Host: When did you last run out?
    Guest: Last week I paid $40 for a spare. I always forget.
    Host: Why is that?
    Guest: No idea.
"""


@pytest.mark.parametrize(
    ("answer", "kinds"),
    [
        ("I wouldn't say I love it.", []),
        ("I don't think it's a great idea.", []),
        ("That's a good question.", []),
        ("I can't introduce you.", []),
        ("I'll share my screen.", []),
        ("I lost my train of thought there.", []),
        ("I'd never seen anything like it.", []),
        ("Sounds good.", []),
        ("She said I can put you in touch with a solicitor.", []),
        ("Tuesday at two works for me.", ["commitment"]),
        ("I love it, I would definitely use it.", ["compliment", "fluff"]),
        ("I'll introduce you to our buyer tomorrow.", ["commitment"]),
        ("I'll probably sign up when you launch.", ["fluff"]),
        ("We usually cope. Last week we lost an order.", ["fluff", "fact"]),
    ],
)
def test_the_kinds_of_an_answer(answer, kinds):
    assert [signal.kind for signal in Linter().signals(answer)] == kinds
    assert not any(each.category in kinds for each in Linter().lint_question(answer).violations)


def test_an_answer_runs_past_a_murmur_and_a_follow_up_is_noticed(folder):
    review = Linter().review_file(folder.write("t.txt", TALK))
    assert (review.interviewers, review.questions, review.talk_share) == (("Host",), 3, round(14 / 38, 4))
    assert (review.longest_monologue, review.monologue_turn, review.commitment_ask) == (6, 4, None)
    assert [(each.turn, each.answers, each.discounted) for each in review.flagged] == [(0, (1, 3), True)]
    assert [(each.kind, each.location.line, each.discounted, each.details) for each in review.signals] == [
        ("fluff", 2, True, ()),
        ("compliment", 2, True, ()),
        ("fluff", 4, True, ()),
        ("fact", 6, False, ("money",)),
        ("fluff", 6, False, ()),
    ]
    assert [each.text for each in review.missed_follow_ups] == ["I always forget."]


def test_a_sentence_has_the_time_of_its_own_cue(folder):
    cues = ["Host: Who paid?", "Guest: Well now.", "Guest: I paid it", "Guest: last week."]
    text = "WEBVTT\n\n" + "".join(f"00:0{n}.000 --> 00:0{n}.900\n{cue}\n\n" for n, cue in enumerate(cues))
    [signal] = Linter().review_file(folder.write("t.vtt", text)).signals
    assert (signal.text, signal.location.time) == ("I paid it last week.", "00:02")


def test_the_share_is_withheld_when_labels_are_unreliable(folder):
    review = Linter().review_file(folder.write("t.txt", TALK.replace("Guest: Last", "Unknown Speaker: Last")))
    assert (review.talk_share, review.longest_monologue, review.withheld) == (
        None,
        None,
        "29% of the words have no sure speaker",
    )


def test_a_pack_can_add_a_signal():
    def pack(kind):
        return Pack("own", signals=[Rule("own-grand", category=kind, pattern="bonzer", explanation="Praise.")])

    assert [signal.kind for signal in Linter(enable=[pack("compliment")]).signals("Bonzer.")] == ["compliment"]
    with pytest.raises(MomError, match="did you mean 'compliment'"):
        pack("complement")


def test_json_and_a_file_without_speakers(folder):
    done = folder.mom("review", CALL, ROOT / "examples/script.txt", "--format", "json")
    printed = json.loads(done.stdout)
    [interview] = printed["interviews"]
    assert (done.returncode, "no speakers" in printed["problems"][0]["message"]) == (2, True)
    assert (interview["interviewers"], round(interview["talk_share"], 2)) == (["Founder"], 0.41)
    assert [each["discounted"] for each in interview["flagged"]] == [False, True, True, True]
    assert interview["commitment_ask"]["location"]["time"] == "00:02:28"
    corrected = folder.mom("review", CALL, "--interviewer", "Practice Manager", "--format", "json")
    assert (corrected.returncode, round(json.loads(corrected.stdout)["interviews"][0]["talk_share"], 2)) == (0, 0.59)


@pytest.mark.parametrize("output_format", ["pretty", "markdown"])
def test_the_look_of_a_review_of_a_folder(folder, snapshot, output_format):
    folder.write("a.txt", TALK)
    folder.write("b.txt", "Interviewer: Who paid?\nP1: I paid [/b] | <i>them</i> @last week.")
    folder.write("guide.txt", "Who paid?")
    done = folder.mom("review", ".", "--format", output_format)
    assert (done.returncode, done.stdout) == (0, snapshot)


def test_the_labelled_answers_stay_right(folder):
    printed = folder.run(sys.executable, ROOT / "benchmarks/signals.py", *ROOT.glob("benchmarks/answers/*.tsv")).stdout
    rows = [line.replace("%", "").split() for line in printed.splitlines()[1:]]
    assert [(float(row[3]) >= 85, float(row[4]) >= 70) for row in rows] == [(True, True)] * 4


def test_a_kept_finding_is_listed_with_its_reason(folder):
    folder.write("call.txt", TALK)
    folder.mom("keep", "call.txt", "--all", "--reason", "a warm-up")
    [review] = json.loads(folder.mom("review", "call.txt", "--format", "json").stdout)["interviews"]
    assert (review["flagged"], review["kept"][0]["kept"][0]["reason"]) == ([], "a warm-up")
    assert "“Would you use it?” at line 1 (a warm-up)" in folder.mom("review", "call.txt").stdout
