"""What `mom review` takes for an interview: notes, speech with no labels, and not the guide."""

import json

import pytest

from mom_core import MomError, Run, foreign_language
from support import LINTER, ROOT

SAMPLES = ROOT / "tests/samples/calls"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())
NOTES = """
    # The ferry cafe

    - Last week she threw out forty rolls.
    - Would not pay for ours.
"""
GUIDE = """
    # Before the ferry

    Thank you for your time. We would like to hear how you work.

    - When did you last run out?
    - What did that cost you?
    - Who else was involved?
"""


@pytest.mark.parametrize("name", EXPECTED)
def test_each_layout_of_a_call_is_reviewed(name):
    expected = EXPECTED[name]
    reviews = LINTER.reviews_in_file(SAMPLES / name)
    answers = [turn.text for turn in reviews[0].turns if turn.role == "interviewee"]
    assert len(reviews) == expected["interviews"]
    for words in expected["heard"]:
        assert any(words in answer for answer in answers)
    if expected.get("talk_share"):
        assert reviews[0].talk_share == pytest.approx(expected["talk_share"], abs=0.1)
    elif "talk_share" in expected:
        assert reviews[0].talk_share is None


def test_notes_have_no_talk_share_and_no_advice_on_technique(folder):
    review = LINTER.review_file(folder.write("cafe.md", NOTES))
    assert review.is_notes
    assert (review.talk_share, review.advice, review.questions) == (None, (), 0)
    assert [turn.role for turn in review.turns] == ["interviewee", "interviewee"]


def test_a_file_of_several_people_is_parted_only_by_the_new_calls():
    path = SAMPLES / "notes_three_people.md"
    titles = [review.title for review in LINTER.reviews_in_text(path.read_text(), path="a.md")]
    assert titles == ["Interview 1: a florist", "Interview 2: a baker", "Interview 3: a grocer"]
    assert [review.title for review in Run().review(path)] == titles
    assert LINTER.review_file(path).part is None


def test_an_answer_on_the_line_of_its_question_is_an_answer(folder):
    text = """
        - When did you last run out? Last Friday I ran out of milk.
        - What did you do? I borrowed two pints from next door.
    """
    review = LINTER.review_file(folder.write("a.md", text))
    assert [turn.text for turn in review.turns if turn.role == "interviewee"] == [
        "Last Friday I ran out of milk.",
        "I borrowed two pints from next door.",
    ]


def test_a_folder_says_which_files_are_no_interviews(folder):
    folder.write("cafe.md", NOTES)
    folder.write("ferry.md", GUIDE)
    folder.write("README.md", "These are our calls from March.")
    folder.write("findings.md", "Most of the customers run out. We interviewed six.")
    summary = Run().summary([folder.path])
    assert [review.path.endswith("cafe.md") for review in summary.reviews] == [True]
    reasons = {message.path.split("/")[-1]: message.message for message in summary.left_out}
    assert "about the folder" in reasons["README.md"]
    assert "guide" in reasons["ferry.md"]
    assert "own summary" in reasons["findings.md"]


def test_notes_in_html_that_a_folder_passes_over_are_named_as_not_read(folder):
    folder.write("cafe.md", NOTES)
    folder.write("kiosk.html", "<p>Last week he ran out of milk.</p>")
    [unread] = Run().summary([folder.path]).unread
    assert unread.path.endswith("kiosk.html")
    assert "--include '*.html'" in unread.message


def test_a_named_guide_is_refused():
    with pytest.raises(MomError, match="reads as a guide"):
        LINTER.review_text("When did you last run out?\nWhat did that cost?\n")


def test_a_guess_at_the_speakers_is_said_once_for_a_folder(folder):
    call = "Ines: When did you last run out?\nTomas: I ran out on Friday.\n" * 2
    speech = (SAMPLES / "one_paragraph_no_speakers.txt").read_text()
    for number in (1, 2):
        folder.write(f"named{number}.txt", call)
        folder.write(f"phone{number}.txt", speech)
    interviewers, sentences, *copies = folder.mom("review", ".").stderr.splitlines()
    assert "guessed the interviewers of 2 calls: Ines" in interviewers
    assert "who says each sentence is a guess, in phone1.txt, phone2.txt" in sentences
    assert all("the same text" in notice for notice in copies)


def test_answers_in_another_language_are_named():
    text = (
        "Interviewer: When did you last run out?\n"
        "Participant: La semana pasada nos quedamos sin pan y no sabía qué hacer con los pedidos.\n"
    )
    assert "Spanish" in LINTER.review_text(text).unread[0]


@pytest.mark.parametrize(
    ("answer", "name"),
    [
        ("Por causa do forno, esta semana o pão está atrasado e eu já desisti.", "Portuguese"),
        ("Por culpa del horno, esta semana el pan está siempre tarde y ya me rendí.", "Spanish"),
        ("Il forno è rotto, e per questo il pane arriva con un giorno di ritardo.", "Italian"),
        ("Le four est en panne, et le pain arrive avec un jour de retard.", "French"),
    ],
)
def test_languages_that_share_words_are_told_apart(answer, name):
    assert foreign_language(answer) == name


def test_another_language_gets_no_tick_as_lines(folder):
    folder.write("a.txt", "¿Pagarías 20 euros al mes por una aplicación para los pedidos?")
    assert "--as lines" not in folder.mom("lint", "a.txt").stderr
    assert "Spanish" in folder.mom("lint", "a.txt", "--as", "lines").stderr


def test_a_turn_that_is_all_in_bold_stays_one_speakers(folder):
    path = folder.write(
        "call.md",
        """
        **How did you order the rolls last week?**

        Um, I rang the bakery myself, and I was on hold for ages.

        **What did that cost you? I mean in hours. What is your guess?**

        Well, I lost about an hour, and I opened late.

        **Who else was there?** My sister was, and I asked her to take over.
        """,
    )
    [review] = LINTER.reviews_in_file(path)
    asked = [turn.text for turn in review.turns if turn.role == "interviewer"]
    assert asked[1:] == [
        "What did that cost you? I mean in hours. What is your guess?",
        "Who else was there?",
    ]


def test_a_summary_over_a_transcript_is_nobodys_speech(folder):
    bullets = "".join(f"- The cafe orders its rolls on day {day}.\n" for day in range(1, 8))
    talk = [
        "Okay, so how did you order the rolls last week?",
        "Um, I rang the bakery myself. Yeah, I was on hold. And you gave up? No, I waited.",
        "Right, thank you, that helps me to see what you deal with.",
        "Okay. What did that cost you?",
        "Well, I lost about an hour, and I opened late. Did you tell them? Yeah, I did.",
    ]
    path = folder.write("call.md", f"# Summary\n\n{bullets}\n" + "\n\n".join(talk))
    [review] = LINTER.reviews_in_file(path)
    said = {sentence.text: sentence.role for sentence in review.sentences}
    assert said["Did you tell them?"] == "interviewer"
    assert not any("The cafe orders" in text for text in said)
    assert review.talk_share is None


def test_short_captions_that_recur_are_no_speakers(folder):
    captions = [f"and then I sold {count} more of my rolls" for count in range(150)]
    captions[20::40] = ["music"] * 4
    captions[21::40] = ["so how did you get them?"] * 4
    lines = [f"00:{n // 60:02}:{n % 60:02}\n{caption}\n" for n, caption in enumerate(captions)]
    [review] = LINTER.reviews_in_file(folder.write("call.txt", "".join(lines)))
    said = " ".join(turn.text for turn in review.turns)
    assert said == " ".join(captions)
    assert not review.is_notes


def test_a_dialogue_in_dashes_is_speech_and_answers_in_bullets_are_notes(folder):
    talk = [
        "How did you order the rolls last week?",
        "Well, I rang the bakery myself.",
        "Okay. What did that cost you?",
        "Um, I lost about an hour.",
        "Got it. Who helped you?",
        "My sister did, and I thanked her.",
        "Right, and did you complain?",
        "No, I never do.",
    ]
    spoken = "".join(f"— {line}\n\n" for line in talk)
    assert not LINTER.review_text(spoken, path="call.md").is_notes
    typed = spoken.replace("Okay. ", "").replace("Got it. ", "").replace("Right, and d", "D")
    assert LINTER.review_text(typed, path="call.md").is_notes
