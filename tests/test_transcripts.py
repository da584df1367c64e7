import pytest

from support import read, texts

ASKED = ["What broke last week?", "Would you use a spare?"]
ANSWERS = ["The oven did, and it took us all day to find somebody.", "If we had the room I suppose so, you know?"]
LAYOUTS = {
    "colon": ("t.txt", "{who}: {text}\n", "Interviewer", "P1"),
    "names": ("t.txt", "{who}: {text}\n\n", "Studio North", "Guest Two"),
    "bold": ("t.md", "**{who}:** {text}\n\n", "Host (I)", "Guest (R)"),
    "bold in text": ("t.txt", "**{who}**: {text}\n", "Host", "Guest"),
    "dash": ("t.txt", "{who} – {text}\n", "I", "R"),
    "q and a": ("t.md", "{who}: {text}\n", "Q", "A"),
    "otter": ("t.txt", "{who}  0:1{n}  \n{text}\n\n", "Speaker 2", "Speaker 1"),
    "time first": ("t.txt", "[00:00:1{n}] {who}: {text}\n", "Host", "Guest"),
    "time in brackets": ("t.txt", "{who} (00:1{n}):\n{text}\n\n", "Host", "Guest"),
    "saved captions": ("t.txt", "[{who}] 10:00:1{n}\n{text}\n\n", "Host", "Guest"),
    "name on its own line": ("t.txt", "{who}\n{text}\n\n", "Interviewer", "Participant"),
    "whisper": ("t.txt", "[00:1{n}.000 --> 00:1{n}.900] [{who}]: {text}\n", "SPEAKER_00", "SPEAKER_01"),
    "chat export": ("t.txt", "03/05/2024, 10:1{n} - {who}: {text}\n", "Host", "Guest"),
    "one line": ("t.txt", "{who}: {text} ", "Me", "Them"),
    "srt": ("t.srt", "{n}\n00:00:1{n},000 --> 00:00:1{n},900\n{who}: {text}\n\n", "host's iPad", "Guest"),
    "timing line": ("t.srt", "{n}\n00:00:1{n},000 --> 00:00:1{n},900 [{who}]\n{text}\n\n", "speaker_0", "speaker_1"),
    "voices": ("t.vtt", "00:1{n}.000 --> 00:1{n}.900 align:start\n<v {who}>{text}</v>\n\n", "Desk, North", "Guest"),
    "csv": ("t.csv", '{who},"{text}"\n', "Interviewer", "Guest"),
    "chat log": (
        "t.jsonl",
        '{{"role": "{who}", "content": [{{"type": "text", "text": "{text}"}}]}}\n',
        "assistant",
        "user",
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
    assert [(each.speaker, each.text) for each in script.questions] == [(asker, text) for text in ASKED]
    assert script.notices[0].startswith(f"took {asker} as the interviewer")
    assert all(each.location.time for each in script.questions) == ("{n}" in layout)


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
    text = transcript("{who}: {text}\n", "Host One", "Guest") + transcript("{who}: {text}\n", "Host Two", "Guest")
    assert read(folder, "t.txt", text).transcript.interviewers == ("Host One", "Host Two")


def test_a_cover_line_and_initials_do_not_decide_who_asks(folder):
    assert texts(read(folder, "t.txt", "Interviewer: DW\n\n" + transcript("{who}: {text}\n", "DW", "MO"))) == ASKED
    assert texts(read(folder, "t.txt", transcript("{who}: {text}\n", "A", "B"))) == ASKED


def test_an_unlabelled_colleague_is_linted_too(folder):
    script = read(
        folder, "t.txt", transcript("{who}: {text}\n", "Interviewer", "P1") + "Host Two: Will you pay?\nP1: No."
    )
    assert texts(script) == [*ASKED, "Will you pay?"]
