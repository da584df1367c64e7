"""Which prompts are taken for an interviewer's, and what is found in their scripts."""

import json

import pytest

from mom_core import Options, Run

ROLE = "You are a research interviewer."


def findings(folder, text, check, name="a.txt"):
    options = Options(kind="prompt", isolated=True, select=[check])
    [file] = Run(options).lint(folder.write(name, text)).files
    return file.findings


@pytest.mark.parametrize(
    ("prompt", "is_interviewer"),
    [
        ("You are Jo, who phones florists to gather feedback.", True),
        ("You are a friendly survey assistant.", True),
        ("# Role: INTERVIEWER", True),
        ("You interview shop owners.", True),
        ("Conduct a survey about bus fares.", True),
        (f"{ROLE} Find out what made them think of hiring.", True),
        (f"{ROLE} Afterwards, summarise the interview.", True),
        ("You are a coding agent. Interview recordings go in a private bucket.", False),
        ("You are a technical interviewer. Ask the candidate one question at a time.", False),
        ("You are the step that runs after our interviewer. Return JSON.", False),
        ("You are a survey assistant. Given a reply, decide whether it is a yes.", False),
        ("You are separate from the interviewer. Return JSON.", False),
        ("You are a survey agent. Respond with JSON.", False),
        ("You are an analyst. Collect feedback from these tickets.", False),
        ("You are a participant in a survey. Answer one question at a time.", False),
        ("You know all about conducting interviews. Write an interview guide.", False),
        ("You are a support agent. Ask follow-up questions, one question at a time.", False),
    ],
)
def test_the_role_is_weighed(folder, prompt, is_interviewer):
    found = findings(folder, f"{prompt}\nCompliment them.", "told-to-praise")
    assert bool(found) == is_interviewer


@pytest.mark.parametrize(
    ("prompt", "role"), [(ROLE, "other"), ("You sort the post.", "interviewer")]
)
def test_the_flag_overrides_the_guess(folder, prompt, role):
    done = folder.mom("prompts", folder.write("a.txt", prompt), "--role", role, "--format", "json")
    [file] = json.loads(done.stdout)["files"]
    assert file["read"]["interviewer"] == bool(file["findings"]) == (role == "interviewer")


@pytest.mark.parametrize(
    ("line", "flagged"),
    [
        ('Ask "Would you buy it?" and then "Do you like it?"', ["Would you", "Do you like"]),
        ("3. Who do you order from? How much did the last order cost?", ["Who do"]),
        ("Ask: What do you use, how often, and why?", ["What do"]),
        ("Never lecture. Instead ask: 'Would you buy it?'", ["Would you"]),
        ('No small talk\nAsk: "Would you buy it?"', ["Would you"]),
        ('Never ask "Would you buy it?" Ask "Who paid?"', []),
        ('If they ask "Would you buy it?", decline.', []),
        ('❌ "Would you buy it?"', []),
        ('Watch for "Would you..." in your drafts.', []),
        ("Ask: Who did you ring? Why?", []),
        ('Say "Would you like to skip this one?"', []),
        ("Participant: Would you buy it?", []),
    ],
)
def test_every_scripted_question_goes_through_the_rules(folder, line, flagged):
    found = findings(folder, f"{ROLE}\n{line}", "example-question-flawed")
    words = [each.text[each.span[0] :] for each in found]
    assert len(words) == len(flagged)
    assert all(map(str.startswith, words, flagged))


@pytest.mark.parametrize(("more", "fires"), [("", False), ("Probe for their reasons.", True)])
def test_a_survey_that_is_only_read_out_needs_no_ban_on_leading(folder, more, fires):
    prompt = f"You are a survey assistant. {more}"
    assert bool(findings(folder, prompt, "leading-ban-missing")) == fires


def test_in_a_folder_what_a_prompt_lacks_is_judged_only_on_request(folder):
    folder.write("agent/ask.txt", ROLE)
    folder.write("agent/CLAUDE.md", f"{ROLE} Compliment their answers.")
    runs = [(), ("--enable", "leading-ban-missing"), ("--role", "interviewer")]
    counts = [folder.mom("prompts", "agent", *flags).stdout.count("(warning)") for flags in runs]
    assert counts == [0, 1, 7]


def test_questions_beside_the_prompt_are_its_script(folder):
    text = f"system: {ROLE}\nquestions:\n- Who paid?\n- Would you buy it?\n"
    text += "banned_questions:\n- Do you like it?"
    found = findings(folder, text, "example-question-flawed", "a.yaml")
    assert [each.location.line for each in found] == [4]


@pytest.mark.parametrize(
    ("line", "fires"),
    [
        ("After each answer, say: That's wonderful!", True),
        ('Acknowledge it ("Great point!").', True),
        ('Never say "That\'s wonderful!"', False),
        ('If they say "That\'s wonderful!", ask why.', False),
        ('Say "Thanks, that helps."', False),
    ],
)
def test_scripted_praise_is_praise(folder, line, fires):
    assert bool(findings(folder, f"{ROLE}\n{line}", "told-to-praise")) == fires
