import csv
import json

import pytest

from mom_core import Linter, MomError, Pack, Rule, Run, Study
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
        ("I don't think it's a great idea.", ["objection"]),
        ("That's a good question.", []),
        ("I can't introduce you.", []),
        ("I'll share my screen.", []),
        ("I lost my train of thought there.", []),
        ("I'd never seen anything like it.", []),
        ("Sounds good.", []),
        ("She said I can put you in touch with a solicitor.", []),
        ("Tuesday at two works for me.", []),
        ("I love it, I would definitely use it.", ["compliment"]),
        ("We pay $400 a month for it.", ["practice"]),
        ("I don't think I'd ever use that.", ["objection"]),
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
    assert (review.interviewers, review.questions, review.talk_share) == (
        ("Host",),
        3,
        round(14 / 38, 4),
    )
    assert (review.longest_monologue, review.monologue_turn, review.commitment_ask) == (6, 4, None)
    assert [(each.turn, each.answers, each.discounted) for each in review.flagged] == [
        (0, (1, 3), True)
    ]
    assert [
        (each.kind, each.location.line, each.discounted, each.details) for each in review.signals
    ] == [
        ("fluff", 2, True, ()),
        ("compliment", 2, True, ()),
        ("fluff", 4, True, ()),
        ("fact", 6, False, ("money",)),
        ("fluff", 6, False, ()),
    ]
    assert [each.text for each in review.missed_follow_ups] == ["I always forget."]


def test_a_sentence_has_the_time_of_its_own_cue(folder):
    cues = ["Host: Who paid?", "Guest: Well now.", "Guest: I paid it", "Guest: last week."]
    text = "WEBVTT\n\n" + "".join(
        f"00:0{n}.000 --> 00:0{n}.900\n{cue}\n\n" for n, cue in enumerate(cues)
    )
    [signal] = Linter().review_file(folder.write("t.vtt", text)).signals
    assert (signal.text, signal.location.time) == ("I paid it last week.", "00:02")


def test_the_share_is_withheld_when_labels_are_unreliable(folder):
    review = Linter().review_file(
        folder.write("t.txt", TALK.replace("Guest: Last", "Unknown Speaker: Last"))
    )
    assert (review.talk_share, review.longest_monologue, review.withheld) == (
        None,
        None,
        "29% of the words have no sure speaker",
    )


def test_a_pack_can_add_a_signal():
    def pack(kind):
        return Pack(
            "own",
            signals=[Rule("own-grand", category=kind, pattern="bonzer", explanation="Praise.")],
        )

    assert [signal.kind for signal in Linter(enable=[pack("compliment")]).signals("Bonzer.")] == [
        "compliment"
    ]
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
    assert (
        corrected.returncode,
        round(json.loads(corrected.stdout)["interviews"][0]["talk_share"], 2),
    ) == (0, 0.59)


@pytest.mark.parametrize("output_format", ["pretty", "markdown"])
def test_the_look_of_a_review_of_a_folder(folder, snapshot, output_format):
    folder.write("a.txt", TALK)
    folder.write("b.txt", "Interviewer: Who paid?\nP1: I paid [/b] | <i>them</i> @last week.")
    folder.write("guide.txt", "Who paid?")
    done = folder.mom("review", ".", "--format", output_format)
    assert (done.returncode, done.stdout) == (0, snapshot)


def heard(*turns):
    text = "".join(
        f"{('Interviewer', 'Participant')[at % 2]}: {turn}\n" for at, turn in enumerate(turns)
    )
    return Linter().review_text(text, path="call.txt")


@pytest.mark.parametrize(
    ("question", "answer", "kinds"),
    [
        ("Where do you store them?", "A bigger shed, that would be great.", []),
        ("Imagine an app that stores them.", "That would be great.", ["compliment"]),
        ("Do you own a van?", "No.", []),
        ("Would you use it?", "No.", ["objection"]),
        ("Is the shop yours?", "Yes, of course.", []),
        ("Can I follow up with you?", "Yes, of course.", ["commitment"]),
        ("Can I follow up with you?", "I'll share my screen first.", []),
    ],
)
def test_a_sentence_is_read_in_its_call(question, answer, kinds):
    assert [each.kind for each in heard(question, answer).signals] == kinds


@pytest.mark.parametrize(
    ("opening", "rounds_between", "kinds"),
    [
        ("Have you seen something like this?", 1, ["compliment"]),
        ("Have you seen something like this?", 2, []),
        ("We're building an app that stores them.", 6, ["compliment"]),
    ],
)
def test_a_hint_at_the_idea_lasts_three_rounds_and_a_pitch_to_the_end(
    opening, rounds_between, kinds
):
    # It is too long to be a probe, which would stay on the subject of the idea.
    elsewhere = "Which of the sheds on the north side holds the ladders?"
    between = [elsewhere, "The red one."] * rounds_between
    review = heard(opening, "Hmm.", *between, elsewhere, "That would be great.")
    assert [signal.kind for signal in review.signals] == kinds


@pytest.mark.parametrize(
    ("rest", "kinds"),
    [
        (["Let me see. Yes, of course."], ["commitment"]),
        (["Let me see. The shop is mine. Yes, of course."], []),
        (["The shop is mine.", "Mm-hmm.", "Yes, of course."], []),
    ],
)
def test_a_bare_yes_grants_a_favour_only_as_the_answer_opens(rest, kinds):
    review = heard("Can I follow up with you?", *rest)
    assert [signal.kind for signal in review.signals] == kinds


def test_a_fact_stays_evidence_after_a_poor_question_and_names_its_sum():
    [fact, fluff] = heard(
        "Would you buy it?", "We paid $90 for one last week. I would buy two."
    ).signals
    assert (fact.discounted, fact.named, fluff.discounted) == (False, ("$90",), True)


def test_a_flagged_question_has_its_answer_even_if_another_came_between():
    text = (
        "Interviewer: Would you buy it?\nModerator: Who pays for these things?\n"
        "Participant: My boss does.\n"
    )
    assert [each.answers for each in Linter().review_text(text, path="call.txt").flagged] == [(2,)]


def test_advice_is_at_most_three_things_with_their_places():
    review = heard(
        "Who paid?",
        "I did.",
        "We're building an app for that. Would you buy it?",
        "I usually cope.",
    )
    assert [(each.topic, each.location.line) for each in review.advice] == [
        ("pitch", 3),
        ("talk", 3),
        ("next-step", 4),
    ]


STORY = "Last week I paid $40 for a spare key, because the old one snapped in the lock."
BID = "How much would you pay?"
ASK = ("Who else should I talk to?", "The man who runs the key shop by the old bridge.")


@pytest.mark.parametrize(
    ("turns", "advice"),
    [
        (["Who paid?", STORY, *ASK], []),
        (["Who paid?", STORY, "We're building an app for that.", STORY, *ASK], [("pitch", 3)]),
        (["Who paid?", STORY, f"Who has the {'very ' * 20}old key?", "Me.", *ASK], [("talk", 3)]),
        (["Who paid?", STORY, f"Who has the {'very ' * 7}old key?", "Me.", *ASK], []),
        (["Who paid?", STORY], [("next-step", 2)]),
        (["Who paid?", STORY, BID, STORY, *ASK], []),
        (
            ["Who paid?", STORY, BID, STORY, BID, STORY, *ASK],
            [("questions", 3)],
        ),
        (["Who paid?", STORY, "Who locks up?", "I usually do.", *ASK], [("follow-up", 4)]),
        (["Who locks up?", "I usually do.", "When did you last lock up?", STORY, *ASK], []),
        (["Who locks up?", "The tall man from the flat upstairs.", *ASK], [("specifics", 1)]),
    ],
)
def test_each_piece_of_advice_has_its_own_cause_and_place(turns, advice):
    assert [(piece.topic, piece.location.line) for piece in heard(*turns).advice] == advice


def test_the_guide_gathers_answers_under_its_questions(folder):
    run = Run()
    study = Study.of(run.guide(ROOT / "examples/guide.md"), run.review(ROOT / "examples/calls"))
    assert [(each.location.heading, len(asked)) for each, asked in study.guide] == [
        ("What happened", 2),
        ("What happened", 0),
        ("What they do now", 3),
    ]
    assert study.improvised[0].exchange.result.question == "Who else should I talk to?"
    done = folder.mom(
        "review", ROOT / "examples/calls", "--guide", ROOT / "examples/guide.md", "--format", "json"
    )
    first = json.loads(done.stdout)["study"]["guide"][0]["asked"][0]
    assert first["answer"].startswith("We lost") and [
        each["kind"] for each in first["signals"]
    ] == ["fact", "fact"]


def test_a_guide_with_no_questions_is_named_and_is_never_overwritten(folder):
    folder.write("empty.md", "# Notes")
    assert (
        "empty.md: no questions were found"
        in folder.mom("review", CALL, "--guide", "empty.md").stderr
    )
    folder.write("guide.md", "Who paid?")
    assert folder.mom("review", CALL, "--guide", "guide.md", "--output", "guide.md").returncode == 2


def test_a_cell_never_becomes_a_formula(folder):
    folder.write("=1.txt", "Interviewer: Who paid?\nP1: =cmd() and I paid £5 last week.")
    folder.mom("review", "=1.txt", "--output", "quotes.csv")
    with (folder.path / "quotes.csv").open(encoding="utf-8-sig") as file:
        [row] = csv.DictReader(file)
    assert (row["path"], row["quote"], row["named"]) == (
        "'=1.txt",
        "'=cmd() and I paid £5 last week.",
        "£5",
    )


@pytest.mark.parametrize("exclude", ["calls", "calls/*"])
def test_a_named_folder_is_reviewed_though_it_is_excluded_from_linting(folder, exclude):
    folder.write("mom.toml", f"exclude = ['{exclude}']")
    folder.write("calls/a.txt", TALK)
    assert (
        len(json.loads(folder.mom("review", "calls", "--format", "json").stdout)["interviews"]) == 1
    )


def test_the_summary_is_short_and_breaks_no_name(folder):
    names = [f"a-call-with-a-rather-long-and-telling-name-{number}.vtt" for number in range(10)]
    for name in names:
        folder.write(name, CALL.read_bytes())
    one, ten = (
        folder.mom("review", each, env={"COLUMNS": "80"}).stdout for each in (names[0], ".")
    )
    assert len(one.splitlines()) <= 45 and len(ten.splitlines()) <= 5 * 40
    assert all(name in ten for name in names)
    assert "Flagged questions" in folder.mom("review", names[0], "--full").stdout


def test_a_kept_finding_is_listed_with_its_reason(folder):
    folder.write("call.txt", TALK)
    folder.mom("keep", "call.txt", "--all", "--reason", "a warm-up")
    [review] = json.loads(folder.mom("review", "call.txt", "--format", "json").stdout)["interviews"]
    assert (review["flagged"], review["kept"][0]["kept"][0]["reason"]) == ([], "a warm-up")
    assert "“Would you use it?” at line 1 (a warm-up)" in folder.mom("review", "call.txt").stdout


def test_a_kept_pitch_is_still_a_pitch_and_a_short_ask_is_still_an_ask():
    review = heard(
        "Our product tracks orders for you. [mom: keep, meant]",
        "Fine.",
        "Introduce me to your boss.",
        "Sure.",
    )
    assert (review.pitch_turn, review.commitment_ask, [each.kind for each in review.signals]) == (
        0,
        2,
        ["commitment"],
    )


def test_a_review_that_finds_nothing_leaves_the_last_report(folder):
    folder.write("r.html", "the last one")
    assert folder.mom("review", "typo.txt", "--output", "r.html").returncode == 2
    assert (folder.path / "r.html").read_text() == "the last one"


def test_every_tool_of_a_sentence_is_named():
    [signal] = Linter().signals("I use Pinboard and Brightdesk.")
    assert signal.named == ("Pinboard", "Brightdesk")


def test_a_tool_counts_in_every_call_whose_answers_name_it(folder):
    for name, answer in (
        ("a.txt", "I use Pinboard."),
        ("b.txt", "My sister likes Pinboard."),
        ("c.txt", "We cope."),
    ):
        folder.write(name, f"Interviewer: How do you do it?\nParticipant: {answer}\n" * 2)
    assert "Pinboard (2 people)" in folder.mom("review", ".").stdout
