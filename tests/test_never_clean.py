"""A bad question is flagged, or the run says where it was skipped, unless it was marked as
an example.
"""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mom_core import Linter
from support import GOOD, read, texts

BAD = "Would you pay for an app that does this?"
FILLERS = st.lists(
    st.sampled_from([GOOD, "Who signed it off?", "Tell me about your week.", "Budget"]), max_size=3
)
COVERS = st.sampled_from(
    [
        "",
        "Interviewer: [name]\nParticipant: ____\n",
        "Moderator: Host One\nDate: 3 May\n",
        "Q: Who paid?\nA: I did.\n",
    ]
)
TITLES = st.sampled_from(
    [
        *(
            "Goals",
            "Research questions",
            "Notes",
            "Tips",
            "Answers",
            "Things to watch for",
            "Ask yourself",
            "Summary",
        ),
        *(
            "Follow-up if no",
            "Don't ask until the end",
            "Don't use a tool",
            "❌ If they said no",
            "Participant",
        ),
        *(
            "Why",
            "Type",
            "Speaker",
            "Time",
            "Question #2",
            "Description",
            "Interviewer",
            "Role",
            "Avoiding waste",
        ),
    ]
)
LEAD_INS = st.sampled_from(
    ["", "", "Note: wait. ", "Tips: ", "If they agree, ask: ", "A: ", "Answer: ", "[pause] "]
)


@st.composite
def guides(draw):
    lines = [*draw(FILLERS), draw(LEAD_INS) + BAD, *draw(FILLERS)]
    title, other = draw(TITLES), draw(TITLES)
    name = draw(st.sampled_from(["g.txt", "g.md", "g.csv", "g.json"]))
    if name == "g.json":
        return name, json.dumps({other: GOOD, "part": {title: lines}})
    if name == "g.csv":
        return name, f"{other},{title}\n" + "".join(
            f'{draw(st.sampled_from([GOOD, "Intro"]))},"{x}"\n' for x in lines
        )
    heading = draw(st.sampled_from(["## {}", "{}:", "**{}**", "{}"])).format
    marker, gap = draw(st.sampled_from(["", "- ", "1. "])), draw(st.sampled_from(["\n", "\n\n"]))
    before = draw(
        st.sampled_from(
            ["", f"{heading('Things to avoid')}\n- Do not pitch.\n- Do not interrupt.\n"]
        )
    )
    return name, f"{draw(COVERS)}\n{before}\n{heading(title)}\n" + gap.join(
        marker + line for line in lines
    )


@settings(max_examples=1500)
@given(guides())
def test_a_bad_question_is_flagged_or_named(guide):
    file = SPEC.lint_text(guide[1], path=guide[0])
    assert (
        any(BAD in result.question and result.violations for result in file.results)
        or file.script.doubts
    )


SPEC = Linter(["spec"])


def test_the_net_names_the_places_and_a_keep_silences_it(folder):
    rows = f"Question,Notes\n{GOOD},{BAD}\n" + f"{GOOD},Wait.\n" * 5 + f"{GOOD},{BAD}"
    done = folder.mom("lint", folder.write("g.csv", rows))
    assert (
        done.returncode,
        "2 skipped passages would be flagged: lines 2 and 8" in done.stderr,
    ) == (0, True)
    assert "✓" not in done.stderr
    done = folder.mom(
        "lint", folder.write("g.csv", rows.replace(BAD, f'"{BAD} [mom: keep, ours]"'))
    )
    assert (done.stderr[0], "notice" in done.stderr) == ("✓", False)


@pytest.mark.parametrize(
    "text", [f"## Questions to avoid\n- {BAD}", f"❌ {BAD}", f"Bad: {BAD}", f"~~{BAD}~~"]
)
def test_a_marked_example_raises_no_doubt(text):
    script = SPEC.lint_text(f"{GOOD}\n\n{text}", path="g.md").script
    assert (texts(script), script.doubts) == ([GOOD], ())


ASKED = ["What broke last week?", "Would you use a spare?", "Who fixed it?"]
ANSWERS = [
    "Our oven did. My boss said, will you ring somebody, and I did.",
    "I suppose so.",
    "We did, in the end.",
]
UNLABELLED = {
    "bold": "**{}**\n\n{}\n\n",
    "alternating": "{}\n\n{}\n\n",
    "notes": "- {}\n  - {}\n",
    "headings": "## {}\n{}\n",
}


@pytest.mark.parametrize("case", UNLABELLED)
def test_a_call_with_no_labels_is_linted_on_its_questions_and_can_be_reviewed(case):
    text = "".join(UNLABELLED[case].format(*pair) for pair in zip(ASKED, ANSWERS, strict=True))
    script = SPEC.lint_text(text, path="t.md", interviewers=["Host"]).script
    assert (texts(script), script.doubts) == (ASKED, ())
    assert "--interviewer has no effect" in script.notices[0]
    assert Linter().review_text(text, path="t.md").talk_share == (
        None if case == "notes" else round(12 / 33, 4)
    )


def test_a_guide_with_a_script_between_its_questions_is_no_call(folder):
    said = [
        "I will show you a page now.",
        "We want to learn how you work.",
        "[Wait for them to look.]",
    ]
    text = "".join(f"{question}\n\n{line}\n\n" for question, line in zip(ASKED, said, strict=True))
    assert read(folder, "g.md", text).transcript is None


def test_a_stray_label_is_no_interviewer_and_costs_no_talk_share():
    text = "".join(f"Host: {q}\nGuest: {a}\n" for q, a in zip(ASKED, ANSWERS, strict=True))
    review = Linter().review_text(text + "Waiter: Here is the bill.\nTranscribed by a machine")
    assert (review.interviewers, review.turns[-1].text, review.withheld) == (
        ("Host",),
        "Here is the bill.",
        None,
    )


def messages(kinds=("assistant", "user"), key="role", **more):
    return [
        {key: kind, "content": text, **more}
        for pair in zip(ASKED, ANSWERS, strict=True)
        for kind, text in zip(kinds, pair, strict=True)
    ]


LOGS = {
    "a list a line": [{"messages": messages()}] * 2,
    "a message a line": [*messages(session_id="one"), *messages(session_id="two")],
    "types": [{"log": messages(("question", "answer"), "type")}] * 2,
    "pairs": [{"log": [{"question": q, "answer": a} for q, a in zip(ASKED, ANSWERS, strict=True)]}]
    * 2,
}


@pytest.mark.parametrize("case", LOGS)
def test_a_log_of_two_sessions_is_two_interviews(folder, case):
    path = folder.write("log.jsonl", "\n".join(map(json.dumps, LOGS[case])))
    assert texts(SPEC.lint_file(path).script) == ASKED * 2
    printed = json.loads(folder.mom("review", path, "--format", "json").stdout)
    assert [(each["part"], each["questions"]) for each in printed["interviews"]] == [(1, 3), (2, 3)]


def test_a_transcript_that_is_all_in_bold_is_still_a_transcript(folder):
    turns = [
        "What do you sell?",
        "I sell bikes, and we mend them.",
        "Would you buy it?",
        "I think we might.",
    ] * 2
    script = read(folder, "call.md", "\n\n".join(f"**{turn}**" for turn in turns))
    assert [turn.role for turn in script.transcript.turns] == ["interviewer", "interviewee"] * 4


def test_the_fields_of_a_form_are_no_speakers(folder):
    form = "Name: Owner\nProfession: Baker\nOther: none\nWould you buy it?\n" * 6
    assert read(folder, "forms.txt", form).transcript is None


def test_a_range_of_times_may_be_written_with_a_colon(folder):
    script = read(
        folder, "call.md", "[0:00: 0:04] Host: Would you buy it?\n\n[0:05: 0:09] Guest: I might.\n"
    )
    assert texts(script) == ["Would you buy it?"]


def test_a_few_lines_with_the_same_opening_do_not_swallow_a_long_list(folder):
    plain = "".join(f"Who runs shop {number}?\n" for number in range(150))
    text = f"Two things: who pays?\n{plain}My aim: I want to learn.\n{plain}" * 3
    assert read(folder, "list.txt", text).transcript is None


@pytest.mark.parametrize(
    "form", ["[{0}:00 - {1}:00] {2}", "{0}:00 {2}", "{2} ({0}:00)", "{0}:00 AM: {2}"]
)
def test_a_guide_with_a_timetable_is_no_transcript(form):
    parts = {
        "Welcome": "Who are you?",
        "History": "Who paid?",
        "Idea": "Would you buy it?",
        "Close": "Who else?",
    }
    text = "\n\n".join(
        f"{form.format(at, at + 1, name)}\n{asked}"
        for at, (name, asked) in enumerate(parts.items(), 1)
    )
    report = Linter().lint_text(text, path="guide.txt")
    assert report.script.transcript is None
    assert [result.question for result in report.results if not result.is_clean] == [
        "Would you buy it?"
    ]


def test_boxes_to_tick_are_no_answers():
    asked = ["Do you cycle?", "Do you drive?", "If it came daily, would you buy it?"]
    boxes = [
        "Yes, most days",
        "No, I walk",
        "Yes, I commute",
        "Never, I can't",
        "Yes, for me",
        "No, not for me",
    ]
    text = "".join(
        f'"{each}"\n- [ ] {boxes[2 * at]}\n- [ ] {boxes[2 * at + 1]}\n\n'
        for at, each in enumerate(asked)
    )
    script = Linter().lint_text(text, path="guide.md").script
    assert (script.transcript, [each.text for each in script.questions]) == (None, asked)


@pytest.mark.parametrize(
    "text",
    [
        "How did you start?\n<would you use this?>",
        "Who paid?\nPowered by AI, would you use this?",
        "Interviewer: One for our Participant: would you use this?\nParticipant: I might.\n" * 2,
        "Interviewer: Who paid?\nParticipant: I did.\nInterviewer: [would you use this]\n"
        "Participant: I might.",
    ],
)
def test_a_question_that_looks_like_markup_or_a_label_is_linted(text):
    results = Linter().lint_text(text, path="a.txt").results
    assert any(
        each.rule == "hypothetical-would-you" for result in results for each in result.violations
    )


def test_each_tagged_question_of_a_line_is_read_without_its_marks():
    script = Linter().lint_text("<q>1. **Who paid?**</q> <q>Who signed?</q>", path="a.txt").script
    assert texts(script) == ["Who paid?", "Who signed?"]


def test_a_goal_on_the_cover_is_not_asked_but_the_net_holds_it():
    text = (
        "| Author | Ada |\n| --- | --- |\n| Goal | Will owners pay for it? |\n\n- Who paid?\n"
        "- Who signed?"
    )
    script = Linter().lint_text(text, path="a.md").script
    assert (texts(script), len(script.doubts)) == (["Who paid?", "Who signed?"], 1)


def test_a_long_number_in_a_table_is_read_at_once():
    text = f"Who paid?\n1/1,{'9' * 60}If we could.,n"
    assert "Who paid?" in texts(Linter().lint_text(text, path="a.csv").script)
