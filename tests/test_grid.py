"""Which question of a guide a turn is filed under."""

import pytest

from mom_core import Run, Study

COST = "What did that cost you?"
APPS = "Do you use delivery apps?"
# Each of its seven stems is in no other question, so they weigh the same.
LONG = "Did the plumber repair the boiler, radiator, tap and drain on Monday?"
LONGER = "Did the baker sell bread, cake, pie, tart, jam, honey and milk?"


def study_of(folder, guide, turns):
    folder.write("guide.md", "\n".join(f"- {question}" for question in guide))
    folder.write("call.txt", "".join(f"Interviewer: {turn}\nP1: I paid.\n" for turn in turns))
    run = Run()
    return Study.of(run.guide(folder.path / "guide.md"), run.review(folder.path / "call.txt"))


def filed_under(folder, guide, turn):
    study = study_of(folder, guide, [turn])
    return [question.text for question, asked in study.guide if asked]


@pytest.mark.parametrize(
    ("question", "turn"),
    [
        (COST, COST),
        (COST, "Oh no. So, um, what did that actually cost you?"),
        (COST, "thanks for that and what did that cost you in the end?"),
        ("What do you do?", "What do you do?"),
        ("Why?", "Okay, why?"),
        ("What's that like?", "What’s that like?"),
        ("What did you do then? Who was there?", "What did you do then?"),
        ("What (if anything) did you do?", "What did you do?"),
        (APPS, "Do you use delivery apps, and why?"),
        (APPS, "Are you using a delivery app?"),
        ("Who pays?", "And who is paying?"),
        (LONG, "Were the plumbers repairing boilers and radiators?"),
        (LONGER, "Did the baker sell any bread, cake or pie?"),
        (f"{LONGER} {LONG}", "Was the baker selling bread, cake or pie?"),
    ],
)
def test_a_question_is_found(folder, question, turn):
    assert filed_under(folder, [question], turn) == [question]


@pytest.mark.parametrize(
    ("question", "turn"),
    [
        (APPS, "Why did you delete the delivery apps?"),
        (APPS, "Did you delete the delivery apps?"),
        (APPS, "Why do you use delivery apps?"),
        ("Do you use food delivery apps?", "Did you delete the food delivery apps?"),
        ("Are delivery apps expensive?", "Are delivery apps slow?"),
        ("Why?", "Why did you move?"),
        (COST, "Is the cost on the label?"),
        ("Who pays?", "Who cooks, cleans, shops, drives, irons, sweeps, mends or pays?"),
        (LONG, "Did the plumber repair the boiler?"),
        (LONGER.replace(", honey", ""), "Did the baker sell any bread or cake?"),
    ],
)
def test_another_question_is_improvised(folder, question, turn):
    study = study_of(folder, [question], [turn])
    assert study.guide[0][1] == ()
    assert [asked.exchange.result.question for asked in study.improvised] == [turn]


def test_one_turn_may_ask_several_questions(folder):
    assert filed_under(folder, [COST, LONG, APPS], f"{APPS} {COST}") == [COST, APPS]


def test_a_question_is_not_also_filed_under_one_that_it_holds(folder):
    in_time = "What did that cost you in time?"
    assert filed_under(folder, [COST, in_time], in_time) == [in_time]


def test_a_question_that_the_guide_repeats_is_found_in_both_rows(folder):
    assert filed_under(folder, [COST, APPS, COST], COST) == [COST, COST]


def test_rare_words_outweigh_those_that_many_questions_have(folder):
    guide = [
        "Did the weekly team meeting cover budgets and hiring?",
        "Is the weekly team meeting long?",
        "Who chairs the weekly team meeting?",
    ]
    assert filed_under(folder, guide, "Does it cover hiring or budgets?") == guide[:1]


def test_greetings_and_thanks_get_no_row(folder):
    courtesies = [
        "Hi Ana, how are you today?",
        "Hello! Can you hear me okay?",
        "Thanks for joining. I'm Sam, and I work on deliveries with you.",
        "Thank you so much for your time. Have a great day!",
    ]
    questions = [
        "Thanks. Who paid?",
        "How are you paying for it?",
        "Hi, tell me about your job.",
        "Thank you. I'd love to hear about your last order.",
    ]
    study = study_of(folder, courtesies + questions, courtesies)
    assert [question.text for question, _ in study.guide] == questions
    assert study.improvised == ()
    assert len(study_of(folder, [COST], questions[:3]).improvised) == 3
