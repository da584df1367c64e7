import random

import pytest

from mom_core import Linter
from support import LINTER, read, texts

ASKED = ["What broke last week?", "Would you use a spare?"]
ANSWERS = [
    "The oven did, and it took us all day to find somebody.",
    "If we had the room I suppose so, you know?",
]
LAYOUTS = {
    "colon": ("t.txt", "{who}: {text}\n", "Interviewer", "P1"),
    "names": ("t.txt", "{who}: {text}\n\n", "Studio North", "Guest Two"),
    "bold": ("t.md", "**{who}:** {text}\n\n", "Host (I)", "Guest (R)"),
    "handles": ("t.md", "**{who}** *[00:1{n}]*\n\n{text}\n\n", "@host", "@guest"),
    "headings": ("t.md", "### {who} (2031-02-11T14:00:1{n}.111Z)\n\n{text}\n\n", "You", "Guest"),
    "bold in text": ("t.txt", "**{who}**: {text}\n", "Host", "Guest"),
    "dash": ("t.txt", "{who} – {text}\n", "I", "R"),
    "q and a": ("t.md", "{who}: {text}\n", "Q", "A"),
    "otter": ("t.txt", "{who}  0:1{n}  \n{text}\n\n", "Speaker 2", "Speaker 1"),
    "time first": ("t.txt", "[00:00:1{n}] {who}: {text}\n", "Host", "Guest"),
    "time in brackets": ("t.txt", "{who} (00:1{n}):\n{text}\n\n", "Host", "Guest"),
    "saved captions": ("t.txt", "[{who}] 10:00:1{n}\n{text}\n\n", "Host", "Guest"),
    "name on its own line": ("t.txt", "{who}\n{text}\n\n", "Interviewer", "Participant"),
    "whisper": (
        "t.txt",
        "[00:1{n}.000 --> 00:1{n}.900] [{who}]: {text}\n",
        "SPEAKER_00",
        "SPEAKER_01",
    ),
    "seconds": ("t.txt", "[1{n}.00s -> 1{n}.90s] {who}: {text}\n", "SPEAKER_00", "SPEAKER_01"),
    "linked time": (
        "t.txt",
        "{who} ([00:1{n}](https://example.org/t?s=1)):\n{text}\n\n",
        "Speaker 1",
        "Speaker 2",
    ),
    "time under the name": ("t.txt", "{who}\n00:1{n}\n{text}\n\n", "Studio North", "Guest Two"),
    "unpadded times": (
        "t.txt",
        "0:0:{n}.0 --> 0:0:{n}.900\n{who}\n{text}\n\n",
        "Speaker 1",
        "Speaker 2",
    ),
    "frames": (
        "t.txt",
        "00:00:0{n}:00 - 00:00:0{n}:20\n{who}\n{text}\n\n",
        "Speaker 1",
        "Speaker 2",
    ),
    "f4": ("t.txt", "{who}: {text} #00:00:10-3#\n\n", "I", "R"),
    "coloured": ("t.txt", "\x1b[32m{who}: {text}" + " " * 150 + "\n", "Host", "Guest"),
    "a device": ("t.txt", "{who}: {text}\n", "Host", "guest’s iPad"),
    "initials with full stops": ("t.txt", "{who}. {text}\n", "Q", "A"),
    "r for researcher": ("t.txt", "{who}: {text}\n", "R", "I1"),
    "chat export": ("t.txt", "03/05/2024, 10:1{n} - {who}: {text}\n", "Host", "Guest"),
    "one line": ("t.txt", "{who}: {text} ", "Me", "Them"),
    "srt": (
        "t.srt",
        "{n}\n00:00:1{n},000 --> 00:00:1{n},900\n{who}: {text}\n\n",
        "host's iPad",
        "Guest",
    ),
    "timing line": (
        "t.srt",
        "{n}\n00:00:1{n},000 --> 00:00:1{n},900 [{who}]\n{text}\n\n",
        "speaker_0",
        "speaker_1",
    ),
    "voices": (
        "t.vtt",
        "00:1{n}.000 --> 00:1{n}.900 align:start\n<v {who}>{text}</v>\n\n",
        "Desk, North",
        "Guest",
    ),
    "time and a long dash": ("t.md", "00:00:1{n} — {who}: {text}\n\n", "Team A", "Customer 1"),
    "whisper.cpp": ("t.txt", "({who}) {text}\n", "speaker 0", "speaker 1"),
    "chevrons": (
        "t.srt",
        "{n}\n00:00:1{n},000 --> 00:00:1{n},900\n>> {who}: {text}\n\n",
        "Ada",
        "Bo",
    ),
    "voice, label and time": (
        "t.vtt",
        "00:1{n}.000 --> 00:1{n}.900\n<v {who}>{who}: [00:00:1{n}] {text}\n\n",
        "S00",
        "S01",
    ),
    "csv": ("t.csv", '{who},"{text}"\n', "Interviewer", "Guest"),
    "chat log": (
        "t.jsonl",
        '{{"role": "{who}", "content": [{{"type": "text", "text": "{text}"}}]}}\n',
        "assistant",
        "user",
    ),
    "typed messages": (
        "t.jsonl",
        '{{"type": "{who}", "data": {{"content": "{text}"}}}}\n',
        "ai",
        "human",
    ),
    "yaml": ("t.yaml", "- speaker: {who}\n  text: {text}\n", "Host", "Guest"),
}


def transcript(layout, asker, answerer):
    turns = [(asker, ASKED[0]), (answerer, ANSWERS[0]), (asker, ASKED[1]), (answerer, ANSWERS[1])]
    return "".join(layout.format(who=who, text=text, n=n) for n, (who, text) in enumerate(turns))


@pytest.mark.parametrize("case", LAYOUTS)
def test_only_the_interviewer_is_linted(folder, case):
    name, layout, asker, answerer = LAYOUTS[case]
    script = read(folder, name, transcript(layout, asker, answerer))
    assert [(question.speaker, question.text) for question in script.questions] == [
        (asker, text) for text in ASKED
    ]
    settled = script.transcript.why == "the label says so"
    expected = [] if settled else [f"took {asker}"]
    assert [notice.partition(" as ")[0] for notice in script.notices] == expected
    assert script.transcript.is_guess == (not settled)
    assert all(question.location.time for question in script.questions) == ("{n}" in layout)


def test_interviewer_corrects_the_guess_and_a_typo_is_a_problem(folder):
    text = transcript("{who}: {text}\n", "Studio North", "Guest Two")
    assert texts(read(folder, "t.txt", text, interviewers=["guest"])) == ANSWERS
    assert len(read(folder, "t.txt", text, interviewers=["Guest Two", "North"]).questions) == 4
    done = folder.mom("lint", "t.txt", "--interviewer", "Studio Nort")
    assert (done.returncode, "did you mean 'Studio North'?" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("name", "layout", "who"),
    [
        ("t.txt", "{who}  0:1{n}\n{text}\n\n", "Unknown Speaker"),
        ("t.txt", "{who}  0:1{n}\n{text}\n\n", "Speaker 1"),
        ("t.txt", "0:1{n}\n{text}\n\n", ""),
        ("t.srt", "{n}\n00:00:1{n},000 --> 00:00:1{n},900\n{text}\n\n", ""),
    ],
)
def test_when_it_cannot_tell_it_lints_the_questions_and_says_so(folder, name, layout, who):
    script = read(folder, name, transcript(layout, who, who))
    assert " ".join(texts(script)) == " ".join(ASKED)
    assert "could not tell" in script.notices[0]


def test_two_interviewers_are_both_found(folder):
    text = transcript("{who}: {text}\n", "Host One", "Guest") + transcript(
        "{who}: {text}\n", "Host Two", "Guest"
    )
    assert read(folder, "t.txt", text).transcript.interviewers == ("Host One", "Host Two")


def test_a_cover_line_and_initials_do_not_decide_who_asks(folder):
    assert (
        texts(
            read(folder, "t.txt", "Interviewer: DW\n\n" + transcript("{who}: {text}\n", "DW", "MO"))
        )
        == ASKED
    )
    assert texts(read(folder, "t.txt", transcript("{who}: {text}\n", "A", "B"))) == ASKED


def test_an_unlabelled_colleague_is_linted_too(folder):
    script = read(
        folder,
        "t.txt",
        transcript("{who}: {text}\n", "Interviewer", "P1") + "Host Two: Will you pay?\nP1: No.",
    )
    assert texts(script) == [*ASKED, "Will you pay?"]


def test_a_founder_who_does_all_the_talking_is_still_the_interviewer(folder):
    pitch = (
        "It reads the bills and files them, and it learns from every change that gets made. " * 3
    )
    turns = [("Host", f"{pitch}Will you pay?"), ("Guest", "Maybe. Does it export?")] * 2
    turns += [turns[0], ("Guest", "No.")]
    script = read(folder, "t.txt", "".join(f"{who}: {text}\n" for who, text in turns))
    assert {question.speaker for question in script.questions} == {"Host"}


def test_a_colleague_who_speaks_little_is_linted(folder):
    aside = (
        "Host Two: We have been sketching an app that shows the van on a map all day long. "
        "Will you pay?\nGuest: No."
    )
    script = read(folder, "t.txt", transcript("{who}: {text}\n", "Host", "Guest") * 4 + aside)
    assert texts(script)[-1] == "Will you pay?"


def test_numbers_in_the_margin_are_no_part_of_a_transcript(folder):
    lines = [
        "Q. Who paid?",
        "A. I did. Would you",
        "not have?",
        "Q. If it opened, would you",
        "go back?",
        "A. No.",
    ]
    script = read(folder, "t.txt", "".join(f"{n} {line}\n" for n, line in enumerate(lines, 8)))
    assert texts(script) == ["Who paid?", "If it opened, would you go back?"]


def test_a_speaker_may_be_a_number(folder):
    script = read(
        folder,
        "t.jsonl",
        transcript('{{"speaker": {who}, "start": {n}, "text": "{text}"}}\n', 0, 1),
    )
    assert [(question.speaker, question.text) for question in script.questions] == [
        ("Speaker 0", text) for text in ASKED
    ]


@pytest.mark.parametrize(
    "turns",
    [
        [
            "I: It saves hours.",
            "P: How?",
            "I: It files bills.",
            "P: Is it free?",
            "I: No. Will you pay?",
            "P: No.",
        ],
        ["Host: Who paid?", f"Guest: {ANSWERS[0]} Can you hear me?"] * 2
        + ["Host: Why?", "Guest: No idea."],
    ],
)
def test_an_interviewee_who_asks_back_is_not_taken_for_the_interviewer(folder, turns):
    assert read(folder, "t.txt", "\n".join(turns)).transcript.interviewers == (
        turns[0].partition(":")[0],
    )


def test_a_transcript_survives_its_title_and_a_line_of_marks(folder):
    text = "# Bad interview example\n\n#00:00:10-3#  #00:00:11-3#\n\n" + transcript(
        "{who}: {text}\n\n", "I", "R"
    )
    assert texts(read(folder, "t.md", text)) == ASKED


def test_a_name_outranks_a_number(folder):
    layout = '{{"role": "{who}", "speaker_id": {n}, "content": "{text}"}}\n'
    assert read(
        folder, "t.jsonl", transcript(layout, "assistant", "user")
    ).transcript.interviewers == ("assistant",)


def test_when_only_the_interviewee_is_named_the_unknown_turns_are_linted(folder):
    turns = [("Unknown Speaker", "So you put up with it, right?"), ("Guest", ANSWERS[0])] * 4 + [
        ("Guest", "Why?")
    ]
    script = read(
        folder,
        "t.txt",
        "".join(f"{who}  0:1{n}\n{text}\n\n" for n, (who, text) in enumerate(turns)),
    )
    assert texts(script) == [turns[0][1]] * 4


TEAM = [
    "Team A: How do you water?",
    "Customer: By hand.",
    "Team A: When do you?",
    "Customer: At dawn.",
]


@pytest.mark.parametrize(
    "more",
    [
        ["Question: Seen the shed?", "Team A: Will you pay?", "Customer: No."],
        ["Team B: We made a timer.", "Customer: I see.", "Team B: Will you pay?", "Customer: No."],
    ],
)
def test_neither_a_stray_label_nor_a_quiet_colleague_hides_a_question(folder, more):
    assert {"How do you water?", "Will you pay?"} <= set(
        texts(read(folder, "t.txt", "\n".join([*TEAM, *more])))
    )


def test_a_short_caption_between_two_times_is_no_speaker(folder):
    cues = ["Is it on?", "Well then", "We made a timer.", "Will you pay?", "Perhaps."] * 2
    script = read(folder, "t.md", "".join(f"00:00:1{n}\n\n{cue}\n\n" for n, cue in enumerate(cues)))
    assert " ".join(texts(script)).count("Will you pay?") == 2


def test_where_the_interviewer_is_a_guess_the_other_sides_bad_question_is_named(folder):
    turns = [
        "One: Batteries?",
        "Two: It takes two of them.",
        "One: What did you make?",
        "Two: I made a rain sensor.",
    ]
    turns += [
        "One: When did you start?",
        "Two: In May. Will you buy it?",
        "One: Who helped you?",
        "Two: Nobody did.",
    ]
    assert read(folder, "t.txt", "\n".join(turns)).doubts == (
        "1 skipped passage would be flagged: line 6",
    )


def test_a_title_above_a_time_is_no_speaker():
    turns = "Team: Who paid?\nCustomer: I did.\n" * 3
    script = (
        Linter()
        .lint_text(f"Customer Review Call — Week 2\n\n[00:00]\n\n{turns}", path="a.txt")
        .script
    )
    assert {turn.speaker for turn in script.transcript.turns} == {"Team", "Customer"}


def test_a_name_with_a_job_in_brackets_is_the_same_speaker():
    turns = "Ada Obi: Who paid?\nBo: I did.\n" * 3
    script = (
        Linter().lint_text(f"Ada Obi (Designer): Hello?\nBo: Hi.\n{turns}", path="a.txt").script
    )
    assert script.transcript.interviewers == ("Ada Obi (Designer)",)


def test_notes_with_one_word_answers_are_a_conversation():
    pairs = {
        "Do you cycle?": "Yes.",
        "How often?": "Weekly",
        "Do you own a car?": "No.",
        "Who fixes it?": "A shop",
    }
    text = "\n\n".join(f"**{asked}**\n\n{answer}" for asked, answer in pairs.items())
    assert len(Linter().lint_text(text, path="a.md").script.transcript.turns) == 8


def test_four_timed_speakers_who_speak_once_are_no_timetable():
    said = ["Ana: Would you use it?", "Ben: I would.", "Cy: I might.", "Di: I will not."]
    text = "\n".join(f"[00:0{second}] {turn}" for second, turn in enumerate(said))
    assert texts(Linter().lint_text(text, path="a.txt").script) == ["Would you use it?"]


def test_captions_in_which_few_lines_have_a_label_are_still_a_transcript():
    cues = [
        "The oven broke.",
        "host's iPad: Would you use a spare?",
        "Guest: If we had the room, you know?",
    ]
    text = "Hello\n\n" + "\n\n".join(
        f"00:00:1{second},000 --> 00:00:1{second},900\n{cue}" for second, cue in enumerate(cues)
    )
    assert "Would you use a spare?" in " ".join(
        texts(Linter().lint_text(text, path="a.srt").script)
    )


def test_of_a_dialogue_in_one_cell_only_the_interviewer_is_read():
    cell = (
        '"Interviewer: Who paid?\nInterviewee: I did. Would you?\nInterviewer: When?\n'
        'Interviewee: In May."'
    )
    script = Linter().lint_text(f"Topic,Question\nRent,{cell}\n", path="a.csv").script
    assert (texts(script), script.doubts) == (["Who paid?", "When?"], ())


def test_a_colleague_with_the_interviewers_code_is_an_interviewer():
    turns = "R1: Who paid you?\nP8: I was paid by the shop, in cash, last May.\n" * 4
    text = f"{turns}R2: I was wondering about the rent.\nP8: It is high.\nR2: I see."
    assert Linter().lint_text(text, path="a.txt").script.transcript.interviewers == ("R1", "R2")


def test_a_tag_question_is_linted_when_nobody_is_named():
    cues = [
        "Who paid?",
        "The shop did.",
        "Reports are a nightmare, right?",
        "It was slow, you know?",
    ]
    text = "WEBVTT\n\n" + "\n\n".join(
        f"00:0{second}.000 --> 00:0{second}.900\n{cue}" for second, cue in enumerate(cues)
    )
    assert texts(Linter().lint_text(text, path="a.vtt").script) == [cues[0], cues[2]]


def test_a_time_with_a_dash_is_no_part_of_the_turn():
    text = "Interviewer:\n00:00:13 - Who paid?\nParticipant:\n00:00:15 - I paid the driver.\n" * 2
    assert texts(Linter().lint_text(text, path="a.txt").script) == ["Who paid?"] * 2


def test_starred_labels_and_their_blanks_are_no_questions():
    text = "*Q: Who paid?*\\\n*A:*\n\n*Q: Who signed?*\\\n*A:*"
    assert texts(Linter().lint_text(text, path="a.txt").script) == ["Who paid?", "Who signed?"]


def turns_of(script):
    return [(turn.speaker, turn.text) for turn in script.transcript.turns]


@pytest.mark.parametrize(
    ("first", "later"),
    [
        (("Host (K)", "Baker [DM]"), ("(K)", "[DM]")),
        (("Kit Lowe", "Dana Moss"), ("KL", "DM")),
        (("Speaker 1", "Speaker 2"), ("speaker 1", "Speaker2")),
    ],
)
def test_a_later_form_of_a_name_is_the_same_speaker(folder, first, later):
    speakers = [*first, *later]
    said = [ASKED[0], ANSWERS[0], ASKED[1], ANSWERS[1]]
    text = "".join(f"{who}: {words}\n" for who, words in zip(speakers, said, strict=True))
    assert turns_of(read(folder, "t.txt", text)) == list(zip(first * 2, said, strict=True))


def test_an_overlap_is_a_turn_and_the_first_speaker_goes_on_after_it(folder):
    text = "S00: Who paid?\n\nS01: I did. //S00: Will you pay again?// It was a lot.\n"
    assert turns_of(read(folder, "t.txt", text))[1:] == [
        ("S01", "I did."),
        ("S00", "Will you pay again?"),
        ("S01", "It was a lot."),
    ]


def test_a_numbered_speaker_owns_every_sentence_under_the_label(folder):
    turns = "Speaker 1\nWho paid?\n\nSpeaker 2\nI did.\nWould you have paid?\nI had to.\n\n"
    said = [("Speaker 1", "Who paid?"), ("Speaker 2", "I did. Would you have paid? I had to.")]
    assert turns_of(read(folder, "t.txt", turns * 2)) == said * 2


@pytest.mark.parametrize("heading", ["## Baker {n}\n\n", ""])
def test_fields_that_recur_for_several_people_are_no_speakers(folder, heading):
    fields = (
        "**Main Worry:** Why does the dough sink?\n\n"
        "**Rush Hour Handling:** She shuts the side door.\n\n"
        "**Spending:** Pays $9 a month for a timer.\n\n"
        "**Staffing:** Two at weekends.\n\n"
        "**Suppliers:** One mill.\n\n"
    )
    script = read(folder, "t.md", "".join(heading.format(n=n) + fields for n in range(4)))
    speakers = {turn.speaker for turn in script.transcript.turns} if script.transcript else set()
    assert speakers <= {"Interviewer", "Interviewee", "Unknown Speaker"}


def test_a_group_that_answers_in_a_fixed_order_is_no_list_of_fields(folder):
    text = "Ada: Who paid you?\nBo: My shop.\nCy: My aunt did.\n" * 3
    speakers = [speaker for speaker, _ in turns_of(read(folder, "t.txt", text))]
    assert speakers == ["Ada", "Bo", "Cy"] * 3


def test_a_numbered_customer_who_asks_most_is_no_interviewer(folder):
    text = (
        "Customer 1: Can you export it?\nAda: We can, and it keeps the dates.\n"
        "Customer 1: Can you print it?\nBo: We added that in May.\n"
    )
    assert read(folder, "t.txt", text * 2).transcript.interviewers == ("Ada", "Bo")


def test_a_close_call_withholds_the_talk_share():
    text = "Ada: I walk. How do you get there?\nBo: I cycle. How do you get back?\n" * 3
    review = Linter().review_text(text)
    assert (review.interviewers, review.talk_share) == ((), None)


def test_a_named_interviewer_is_no_guess(folder):
    text = transcript("{who}: {text}\n", "Ada", "Bo")
    assert not read(folder, "t.txt", text, interviewers=["Ada"]).transcript.is_guess


@pytest.mark.parametrize(
    "halves",
    [
        ["I cancelled-", "-my order."],
        ["I cancelled...", "...my order."],
        ["I cancelled", "my order."],
        ["I —", "cancelled my", "order."],
    ],
)
def test_a_murmur_does_not_end_a_sentence(folder, halves):
    answer = "\nInterviewer: Mm-hmm.\n".join(f"Guest: {half}" for half in halves)
    script = read(folder, "t.txt", f"Interviewer: What did you do?\n{answer}\n")
    murmurs = " ".join(["Mm-hmm."] * (len(halves) - 1))
    assert turns_of(script)[1:] == [("Guest", "I cancelled my order."), ("Interviewer", murmurs)]


def test_each_half_of_a_joined_question_keeps_its_place(folder):
    text = "Interviewer: Would you-\nP1: Yeah.\nInterviewer: -buy a spare?\nP1: I might.\n"
    (question,) = read(folder, "t.txt", text).questions
    start = question.range((len("Would you "), len(question.text))).start
    assert (question.text, question.location.line) == ("Would you buy a spare?", 1)
    assert (start.line, start.column) == (3, len("Interviewer: -b"))


def test_a_short_answer_between_two_questions_is_no_murmur(folder):
    text = "Q: do you drive\nA: yeah\nQ: what do you drive\nA: my van\n"
    assert texts(read(folder, "t.txt", text)) == ["do you drive", "what do you drive"]


STRAY_LINES = [
    "Interviewer: Dana Moss",
    "Interviewer: is the window open",
    "Customer: see the other file",
    "Question: Seen the shed?",
    "Waiter: Here is the bill.",
    "Speaker 9: Sorry, wrong room.",
    "Date: 3 May",
    "Recording paused",
    "Part two - after lunch",
    "12:30",
    "[laughs]",
    "https://example.org/call",
    "# Notes",
]
TYPED = [case for case, (name, *_) in LAYOUTS.items() if name.endswith((".txt", ".md"))]


@pytest.mark.parametrize("case", [case for case in TYPED if case != "one line"])
def test_one_stray_line_never_hides_who_asks(case):
    name, layout, asker, answerer = LAYOUTS[case]
    lines = (transcript(layout, asker, answerer) * 3).split("\n")
    chance = random.Random(case)
    for stray in STRAY_LINES:
        place = chance.randrange(len(lines))
        text = "\n".join([*lines[:place], stray, *lines[place:]])
        found = LINTER.lint_text(text, path=name).script.transcript
        assert found, text
        assert asker in found.interviewers, text
        assert answerer not in found.interviewers, text


@pytest.mark.parametrize("dash", ["-", "--", "‒", "–", "—", "―", "−"])
def test_any_dash_may_stand_between_a_time_and_a_label(folder, dash):
    text = transcript("00:00:1{n} " + dash + " {who}: {text}\n\n", "Team", "Customer 1")
    assert texts(read(folder, "t.md", text)) == ASKED


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ("Speaker 1: The van.\nSpeaker 2: It broke twice.\n", ["Speaker 1", "Speaker 2"]),
        ("Speaker 1 Who paid?\n\nSpeaker 2 I did.\n", ["Speaker 1", "Speaker 2"]),
        ("Speaker 1: Who paid?\n\nSpeaker 1: I did, in May.\n\n" * 3, ["Speaker 1"]),
        (">> Ada: Who paid? >> Bo: I did. " * 2, ["Ada", "Bo"] * 2),
        ("Who paid?\n\nParticipant: I did.\n\n" * 2, ["Interviewer", "Participant"] * 2),
        (
            "Ada: Who paid?\nBo: I did.\n" * 2 + "Ada (laughing): Why?\n",
            ["Ada", "Bo"] * 2 + ["Ada"],
        ),
        (
            "Ada (Coach): Thanks for\ncoming in on\na wet day.\nBo: I like rain.\n"
            + "Ada: Who paid?\nBo: I did.\n" * 2,
            ["Ada (Coach)", "Bo"] * 3,
        ),
    ],
)
def test_who_speaks_each_turn(folder, text, speakers):
    assert [speaker for speaker, _ in turns_of(read(folder, "t.txt", text))] == speakers


def test_the_numbers_of_a_screener_are_no_speakers(folder):
    script = read(folder, "t.txt", "S01: How old is your van?\nS02: Who else drives it?\n")
    assert (script.transcript, len(script.questions)) == (None, 2)


@pytest.mark.parametrize("people", [1, 3])
def test_fields_in_the_first_person_are_no_speakers(folder, people):
    fields = (
        "## A baker\n\n**Rush Hour Handling:** I shut the side door.\n\n"
        "**Tools:** We use paper.\n\n**Worry:** Will my dough sink?\n\n**Spend:** I pay $9.\n\n"
    )
    script = read(folder, "t.md", fields * people)
    speakers = {turn.speaker for turn in script.transcript.turns} if script.transcript else set()
    assert speakers.isdisjoint({"Rush Hour Handling", "Tools", "Worry", "Spend"})


@pytest.mark.parametrize(
    ("lead", "guest", "colleague"), [("A1", "P4", "A5"), ("Ada", "Client", "Cy")]
)
def test_a_colleague_who_speaks_once_is_not_quoted_as_the_customer(folder, lead, guest, colleague):
    text = transcript("00:1{n} {who}: {text}\n", lead, guest) * 3
    text += f"00:20 {colleague}: I spent two days on the export.\n"
    assert read(folder, "t.txt", text).transcript.interviewers == (lead, colleague)


def test_a_time_in_an_aside_is_no_label(folder):
    text = transcript("{who}: {text}\n", "Interviewer", "Guest")
    script = read(folder, "t.txt", text + "Then (inaudible 12:30) we left.\n")
    assert {speaker for speaker, _ in turns_of(script)} == {"Interviewer", "Guest"}


@pytest.mark.parametrize("murmur", ["Uh huh", "Yes.", "Mm-hmm (affirmative).", "[laughs] Right."])
def test_any_sign_of_listening_leaves_a_sentence_whole(folder, murmur):
    text = f"Interviewer: What broke?\nP1: It was hot and\nInterviewer: {murmur}\nP1: we lost it.\n"
    assert turns_of(read(folder, "t.txt", text))[1] == ("P1", "It was hot and we lost it.")


def test_a_cover_line_that_names_a_speaker_is_no_turn(folder):
    text = "Interviewer: ada77\nNote taker: ada77\n" + transcript(
        "{who}: {text}\n", "ada77", "Client"
    )
    assert read(folder, "t.txt", text).transcript.interviewers == ("ada77",)


def test_a_list_of_a_panel_is_no_conversation(folder):
    text = "Speaker 1: Dana Moss\nSpeaker 2: Kit Lowe\nWho paid?\nWho signed?\n"
    script = read(folder, "t.txt", text)
    assert script.transcript is None
    assert texts(script)[-2:] == ["Who paid?", "Who signed?"]
