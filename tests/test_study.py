"""What a person decides about a study: it is applied, it is kept, and it is never lost."""

import csv
import json
import shutil
import subprocess
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mom_core import Marking, MomError, Run, Shared, StudyFolder
from support import ROOT

FERRY = """
    Interviewer: When did you last run out?
    Ines Varga: Last week I dumped forty rolls. It is a mess, honestly.
    Interviewer: We're building an app that orders for you. Would you use it?
    Ines Varga: No.
    Interviewer: Do you own a van?
    Ines Varga: No.
"""
KIOSK = """
    Interviewer: When did you last run out?
    Tomas Reyl: On Monday we binned a crate of milk. I would pay $30 a month for that.
    Interviewer: Would you use it?
    Tomas Reyl: No.
"""
ROLLS = "Last week I dumped forty rolls."
MESS = "It is a mess, honestly."
MILK = "On Monday we binned a crate of milk."


@pytest.fixture
def study(folder, monkeypatch):
    folder.write("ferry.txt", FERRY)
    folder.write("kiosk.txt", KIOSK)
    monkeypatch.chdir(folder.path)
    return StudyFolder()


def ids(study, text, name="ferry.txt"):
    reviews = [review for review in study.summary().reviews if review.path.endswith(name)]
    return [said.id for review in reviews for said in review.sentences if said.text == text]


def mark(study, text, name="ferry.txt", nth=0, by="you", **what):
    study.mark(Marking(ids(study, text, name)[nth], **what), by=by)


def confirmed(summary):
    return [
        (review.path, signal.location.line, signal.kind)
        for review in summary.reviews
        for signal in review.signals
        if signal.by == "you"
    ]


def edit(folder, name, old, new):
    file = folder.path / name
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))


def test_the_commands_of_the_contract(folder):
    folder.write("calls/ferry.txt", FERRY)
    folder.write("calls/kiosk.txt", KIOSK)
    before = json.loads(folder.mom("review", "calls", "--format", "json").stdout)
    [found, *_] = json.loads(folder.mom("study", "find", "roll", "--format", "json").stdout)[
        "quotes"
    ]
    assert (found["text"], found["path"], found["location"]["line"]) == (
        ROLLS,
        "calls/ferry.txt",
        2,
    )
    assert found["id"].isalnum() and found["id"] == before["interviews"][0]["signals"][0]["id"]

    folder.mom("study", "mark", found["id"], "--kind", "problem", "--theme", "Waste", cwd="calls")
    after = json.loads(folder.mom("review", "calls", "--format", "json").stdout)
    signal = after["interviews"][0]["signals"][0]
    assert (signal["kind"], signal["problem"], signal["by"]) == ("problem", True, "you")
    assert [(theme["people"], theme["quotes"]) for theme in after["themes"]] == [(1, [found["id"]])]

    folder.mom("study", "mark", found["id"], "--undo")
    undone = json.loads(folder.mom("review", "calls", "--format", "json").stdout)
    assert undone["interviews"] == before["interviews"]


def test_ids_are_unique_and_stay_when_other_things_change(folder, study):
    folder.write("tue/ferry.txt", FERRY)
    everything = [said.id for review in study.summary().reviews for said in review.sentences]
    assert len(set(everything)) == len(everything)
    before = ids(study, ROLLS)
    edit(folder, "ferry.txt", "Last week", "Let me think. Last week")
    (folder.path / "kiosk.txt").unlink()
    assert ids(study, ROLLS) == before


def test_a_rejected_signal_is_gone_before_anything_is_counted(study):
    assert [reaction.verdict for reaction in study.summary().reactions] == ["no", "no"]
    mark(study, "No.", kind="none")
    mark(study, ROLLS, kind="none")
    summary = study.summary()
    assert [reaction.verdict for reaction in summary.reactions] == ["no", "polite"]
    assert summary.reviews[0].signals == ()


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("Interviewer: When", "Interviewer: Hello?\nInes Varga: No.\nInterviewer: When", 8),
        ("Do you own a van?", "Have you got a lorry?", 6),
        ("use it?\nInes Varga: No.", "use it?\nInes Varga: Never.", 6),
    ],
    ids=["a twin before it", "its question reworded", "its twin gone"],
)
def test_a_mark_on_a_repeated_sentence_stays_on_its_own(folder, study, old, new, line):
    mark(study, "No.", nth=1, kind="fact")
    edit(folder, "ferry.txt", old, new)
    assert confirmed(study.summary()) == [("ferry.txt", line, "fact")]


def test_a_mark_never_moves_to_a_twin(folder, study):
    mark(study, "No.", nth=1, kind="fact")
    edit(folder, "ferry.txt", "van?\nInes Varga: No.", "van?\nInes Varga: Two.")
    summary = study.summary()
    assert (confirmed(summary), len(summary.warnings)) == ([], 1)


@pytest.mark.parametrize("new", ["last week, I dumped FORTY rolls!", f"Well {ROLLS[:-1]} and"])
def test_a_mark_survives_new_punctuation_and_new_ends_of_its_sentence(folder, study, new):
    mark(study, ROLLS, kind="request")
    edit(folder, "ferry.txt", ROLLS, new)
    assert confirmed(study.summary()) == [("ferry.txt", 2, "request")]


def test_marks_follow_a_renamed_file_and_two_that_swap_names(folder, study):
    mark(study, "No.", kind="fluff")
    mark(study, "No.", "kiosk.txt", kind="fact")
    study.mark_call("ferry.txt", person="Ferry cafe")
    (folder.path / "ferry.txt").rename("other.txt")
    (folder.path / "kiosk.txt").rename("ferry.txt")
    summary = study.summary()
    assert confirmed(summary) == [("ferry.txt", 4, "fact"), ("other.txt", 4, "fluff")]
    assert (summary.people, summary.warnings) == (("ferry.txt", "Ferry cafe"), ())


def test_marks_do_not_move_to_another_call_that_shares_one_sentence(folder, study):
    for sentence in (ROLLS, MESS):
        mark(study, sentence, kind="request")
    (folder.path / "ferry.txt").unlink()
    folder.write("stall.txt", f"Interviewer: How is the stall?\nP3: {MESS}\n")
    summary = study.summary()
    assert (confirmed(summary), len(summary.warnings)) == ([], 2)


def test_a_short_quote_is_not_found_inside_another_sentence(folder, study):
    folder.write(
        "mom-study.toml", 'marks = [{ file = "ferry.txt", quote = "Forty.", kind = "fact" }]'
    )
    summary = study.summary()
    assert (confirmed(summary), len(summary.warnings)) == ([], 1)


def test_a_mark_whose_words_are_gone_is_named_and_kept(folder, study):
    mark(study, ROLLS, themes="Waste")
    edit(folder, "ferry.txt", ROLLS, "We cope.")
    assert ROLLS in folder.mom("review", ".").stderr
    mark(study, "We cope.", kind="fluff")
    edit(folder, "ferry.txt", "We cope.", ROLLS)
    assert study.summary().themes[0].evidence.confirmed == 1


def test_reviewing_one_call_says_nothing_of_the_others_marks(study):
    mark(study, ROLLS, themes="Waste")
    assert Run().summary("kiosk.txt").warnings == ()


def test_two_calls_with_one_person_count_once(study):
    mark(study, ROLLS, themes="Waste")
    mark(study, MILK, "kiosk.txt", themes="waste!")
    assert [(theme.name, theme.evidence.confirmed) for theme in study.summary().themes] == [
        ("Waste", 2)
    ]
    study.mark_call("ferry.txt", person="Ines")
    study.mark_call("kiosk.txt", person="ines")
    summary = study.summary()
    assert (summary.people, summary.themes[0].evidence.confirmed) == (("Ines",), 1)


def test_a_person_with_a_confirmed_quote_is_not_also_counted_as_suggested(study):
    mark(study, ROLLS, themes="Waste", by="assistant")
    mark(study, MESS, themes="Waste")
    mark(study, MILK, "kiosk.txt", themes="Waste", by="assistant")
    mark(study, "No.", "kiosk.txt", themes="Waste", by="assistant")
    evidence = study.summary().themes[0].evidence
    assert (evidence.confirmed, evidence.suggested) == (1, 1)
    assert [quote.text for quote in evidence.quotes] == [MESS, MILK, ROLLS, "No."]


def test_a_copy_is_pointed_out_and_deleting_it_later_leaves_the_original_in(folder, study):
    shutil.copy("ferry.txt", "ferry_copy.txt")
    assert "same text as ferry.txt" in study.summary().warnings[0].message
    study.mark_call("ferry_copy.txt", left_out=True)
    assert (len(study.summary().left_out), study.summary().warnings) == (1, ())
    (folder.path / "ferry_copy.txt").unlink()
    assert study.summary().people == ("ferry.txt", "kiosk.txt")


def test_a_corrected_copy_is_pointed_out_too(folder, study):
    call = "".join(f"Interviewer: And then?\nP1: We sold {n} rolls that day.\n" for n in range(6))
    folder.write("a.txt", call)
    folder.write("b.txt", call.replace("sold 3", "sold 30"))
    assert [warning.path for warning in study.summary().warnings] == ["b.txt"]


def test_only_what_people_did_supports_an_assumption(study):
    belief = "They waste stock"
    mark(study, ROLLS, supports=belief)
    mark(study, MESS, kind="fluff", supports=belief)
    mark(study, "I would pay $30 a month for that.", "kiosk.txt", supports=belief)
    mark(study, "No.", "kiosk.txt", supports=belief)
    mark(study, "No.", "kiosk.txt", contradicts=belief)
    [assumption] = study.summary().assumptions
    sides = (assumption.supported_by, assumption.only_talk, assumption.contradicted_by)
    assert [side.confirmed for side in sides] == [1, 1, 1]
    assert [len(side.quotes) for side in sides] == [1, 2, 1]


@pytest.mark.parametrize(
    ("kind", "is_support"),
    [
        ("fact", True),
        ("practice", True),
        ("fluff", False),
        ("compliment", False),
        ("request", False),
    ],
)
def test_the_kind_of_a_quote_decides_whether_it_is_only_talk(study, kind, is_support):
    mark(study, MESS, kind=kind, supports="They waste stock")
    [assumption] = study.summary().assumptions
    counts = (assumption.supported_by.confirmed, assumption.only_talk.confirmed)
    assert counts == ((1, 0) if is_support else (0, 1))


def test_suggested_support_does_not_cancel_confirmed_talk(study):
    mark(study, MESS, kind="fluff", supports="They waste stock")
    mark(study, ROLLS, supports="They waste stock", by="assistant")
    [assumption] = study.summary().assumptions
    assert (assumption.only_talk.confirmed, assumption.supported_by.suggested) == (1, 1)


def test_somebody_who_contradicts_an_assumption_has_given_evidence(study):
    mark(study, ROLLS, contradicts="All is well")
    mark(study, MESS, contradicts="All is well")
    assert study.summary().assumptions[0].no_evidence == 1


def test_a_suggestion_is_counted_apart_and_never_overrules_a_person(folder, study):
    mark(study, ROLLS, kind="problem", themes="Waste")
    mark(study, ROLLS, kind="fluff", by="assistant")
    mark(study, MILK, "kiosk.txt", themes="Waste", by="assistant")
    assert confirmed(study.summary()) == [("ferry.txt", 2, "problem")]
    assert "Waste: 1 confirmed, 1 more suggested" in folder.mom("review", ".").stdout
    mark(study, MILK, "kiosk.txt", rejects="Waste")
    mark(study, MILK, "kiosk.txt", themes="Waste", by="llm")
    assert study.summary().themes[0].evidence.suggested == 0


def test_a_confirmed_objection_is_not_outvoted_by_suggestions(folder, study):
    folder.write("ferry.txt", FERRY.replace("No.", "I'll introduce you to my boss.", 1))
    assert study.summary().reactions[-1].verdict == "committed"
    mark(study, MESS, kind="objection")
    reaction = study.summary().reactions[0]
    assert (reaction.person, reaction.verdict, reaction.is_confirmed) == ("ferry.txt", "no", True)


def test_a_reaction_has_the_pitch_that_it_answered_and_can_be_decided(study):
    assert study.summary().reactions[0].pitch == "We're building an app that orders for you."
    study.mark_call("ferry.txt", verdict="polite")
    reaction = study.summary().reactions[-1]
    assert (reaction.person, reaction.verdict, reaction.is_confirmed) == (
        "ferry.txt",
        "polite",
        True,
    )


def test_a_price_that_was_not_paid_is_not_what_they_pay(folder, study):
    folder.write(
        "ferry.txt",
        """
        Interviewer: What do you spend now?
        P1: We pay $40 a month for a courier.
        Interviewer: How much would you pay for it?
        P1: $15 a month.
        """,
    )
    mark(study, "$15 a month.", kind="practice", by="assistant")
    mark(study, "I would pay $30 a month for that.", "kiosk.txt", kind="practice", by="assistant")
    assert [quote.text for quote in study.summary().today.quotes] == [
        "We pay $40 a month for a courier."
    ]


def test_the_best_quote_leads_and_each_person_is_heard_before_anybody_twice(folder, study):
    answers = "Yes, so, well, it, um, varies. I pay $40 a month for a courier who brings the flour."
    folder.write("ferry.txt", f"Interviewer: How?\nP1: {answers}\nInterviewer: And?\nP1: Fine.")
    for said in study.summary().reviews[0].sentences[1:3]:
        study.mark(Marking(said.id, kind="practice"))
    mark(study, "No.", "kiosk.txt", kind="practice")
    assert [quote.text[:5] for quote in study.summary().today.quotes] == ["I pay", "No.", "Yes, "]


def test_a_quote_with_a_sum_leads_and_one_that_rambles_comes_last(folder, study):
    with_sum = "We pay $40 for the flour."
    plain = "We fetch the flour from the mill by the river."
    rambling = "We, well, we, sort of, fetch the flour, from the mill."
    folder.write("ferry.txt", f"Interviewer: How?\nP1: {rambling} {plain} {with_sum}\n")
    for sentence in (rambling, plain, with_sum):
        mark(study, sentence, kind="practice")
    assert [quote.text for quote in study.summary().today.quotes] == [with_sum, plain, rambling]


def test_several_interviewers_can_be_chosen_and_taken_back(folder, study):
    folder.write(
        "ferry.txt",
        "Ann: Who else could help?\nBo: I'll introduce you to our buyer.\nAnn Lee: We cope.\n" * 2,
    )
    guessed = study.summary().reviews[0].interviewers
    study.mark_call("ferry.txt", interviewers=["Ann", "Bo"])
    summary = study.summary()
    assert (summary.reviews[0].interviewers, summary.commitments.quotes) == (("Ann", "Bo"), ())
    study.mark_call("ferry.txt", interviewers=[])
    assert study.summary().reviews[0].interviewers == guessed


def test_a_sentence_can_be_given_to_the_other_speaker(folder, study):
    edit(folder, "ferry.txt", MESS, "Will you renew?")
    before = study.summary().reviews[0]
    mark(study, "Will you renew?", speaker="interviewer")
    after = study.summary().reviews[0]
    assert after.flagged[0].result.question == "Will you renew?"
    assert (after.turns[2].speaker, after.turns[1].text) == ("Interviewer", ROLLS)
    assert after.talk_share > before.talk_share


def test_a_question_gets_no_kind_unless_it_is_given_to_the_interviewee(study):
    with pytest.raises(MomError, match="the interviewer says"):
        mark(study, "Do you own a van?", kind="fact")
    mark(study, "Do you own a van?", kind="fact", speaker="interviewee")
    assert confirmed(study.summary()) == [("ferry.txt", 5, "fact")]


def test_a_persons_mark_follows_them_when_another_is_put_first_in_their_file(folder, study):
    part = "## Interview {}\n\n- Last week she lost {} crates of stock.\n\n"
    folder.write("notes.md", part.format(1, "two") + part.format(2, "nine"))
    study.mark_call("notes.md", 2, person="Nine")
    folder.write("notes.md", part.format(0, "six") + (folder.path / "notes.md").read_text())
    assert study.summary().people[2:] == ("Interview 0", "Interview 1", "Nine")


def test_a_persons_mark_does_not_pass_to_whoever_takes_their_place_in_the_file(folder, study):
    part = "## Interview {}\n\n- Last week she lost {} crates of stock.\n\n"
    folder.write("notes.md", part.format(1, "two") + part.format(2, "nine") + part.format(3, "six"))
    study.mark_call("notes.md", 2, person="Nine")
    edit(folder, "notes.md", part.format(2, "nine"), "")
    summary = study.summary()
    assert (summary.people[2:], len(summary.warnings)) == (("Interview 1", "Interview 3"), 1)


def test_themes_can_be_renamed_merged_and_removed(study):
    mark(study, ROLLS, themes="Waste", kind="fact")
    mark(study, "No.", "kiosk.txt", themes="Bins")
    study.rename("theme", "bins", "Waste")
    assert [(theme.name, theme.evidence.confirmed) for theme in study.summary().themes] == [
        ("Waste", 2)
    ]
    study.remove("theme", "Waste")
    summary = study.summary()
    assert (summary.themes, confirmed(summary)) == ((), [("ferry.txt", 2, "fact")])


def test_undo_takes_back_only_what_it_names(study):
    mark(study, ROLLS, themes=["Waste", "Bread"], kind="request")
    study.unmark(Marking(ids(study, ROLLS)[0], themes="waste"))
    summary = study.summary()
    assert [theme.evidence.confirmed for theme in summary.themes] == [1, 0]
    assert confirmed(summary) == [("ferry.txt", 2, "request")]


def test_more_like_a_theme_leaves_out_what_it_has(folder, study):
    folder.write("stall.txt", "Interviewer: And then?\nP3: We dumped some rolls too.\n")
    mark(study, ROLLS, themes="Waste")
    assert study.find_like("Waste")[0].text == "We dumped some rolls too."


# The file


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_comments_and_line_ends_stay(folder, study, line_end):
    mark(study, ROLLS, themes="Waste")
    file = folder.path / "mom-study.toml"
    text = file.read_text().replace("marks = [", "# above\nmarks = [\n  # inside")
    text = text.replace('"Waste",', '"Waste", # beside') + "# below\n"
    file.write_bytes(text.replace("\n", line_end).encode())
    mark(study, ROLLS, kind="fact")
    mark(study, "No.", themes="Other")
    study.set_takeaway("Stop.\nNow.")
    data = file.read_bytes().decode()
    assert [
        word for word in ("above", "inside", "beside", "below") if f"# {word}" not in data
    ] == []
    assert data.count(line_end) == data.count("\n")


def test_marks_that_were_written_as_tables_can_be_added_to(folder, study):
    folder.write(
        "mom-study.toml", f'[[marks]]\nfile = "ferry.txt"\nquote = "{ROLLS}"\nkind = "fluff"\n'
    )
    mark(study, "No.", kind="fact", themes="Waste")
    assert confirmed(study.summary()) == [("ferry.txt", 2, "fluff"), ("ferry.txt", 4, "fact")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("version = 2", "upgrade mom"),
        ("marks = [", "not valid TOML"),
        ("marks = [{ file = 'a', quote = 'b', kind = 'fakt' }]", "did you mean 'fact'"),
        ("marks = [{ file = 'a' }]", "'quote' is missing"),
        ("version = 1\n<<<<<<< HEAD\n=======\n>>>>>>> b", "merge is unfinished"),
    ],
)
def test_a_damaged_or_newer_file_gets_one_line_and_is_never_overwritten(
    folder, study, content, cause
):
    [sentence] = ids(study, ROLLS)
    folder.write("mom-study.toml", content)
    for command in (["review", "."], ["study", "mark", sentence, "--kind", "fact"]):
        done = folder.mom(*command)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
        assert cause in done.stderr
    assert (folder.path / "mom-study.toml").read_text() == content


@pytest.mark.parametrize(
    "content", [b"version = 2", b"marks = [", b"colour = 'red'", b"themes = 3", b"\0\0\0\0"]
)
def test_no_change_to_a_study_writes_over_a_file_that_was_not_understood(folder, study, content):
    file = folder.write("mom-study.toml", content)
    # These read no call first, so nothing but the writer can refuse.
    changes = [study.start, lambda: study.set_takeaway("Stop."), lambda: study.add("theme", "A")]
    for change in changes:
        with pytest.raises(MomError, match=r"mom-study\.toml"):
            change()
        assert file.read_bytes() == content


def test_marks_made_at_the_same_time_are_all_kept(folder, study):
    [sentence] = ids(study, ROLLS)
    runs = [
        subprocess.Popen(["mom", "study", "mark", sentence, "--theme", f"T{n}"], env=folder.env)
        for n in range(4)
    ]
    assert [run.wait() for run in runs] == [0] * 4
    assert [theme.evidence.confirmed for theme in study.summary().themes] == [1] * 4


def test_both_sides_of_a_merge_can_be_kept(folder, study):
    study.start()
    file = folder.path / "mom-study.toml"
    base = folder.write("../base", file.read_text())
    mark(study, ROLLS, kind="problem", themes="Waste")
    theirs = folder.write("../theirs", file.read_text())
    shutil.copy(base, file)
    mark(study, ROLLS, themes="Bread")
    mark(study, "No.", "kiosk.txt", kind="problem")
    folder.run("git", "merge-file", "--union", file, base, theirs)
    mark(study, ROLLS, supports="They waste")
    summary = study.summary()
    assert confirmed(summary) == [("ferry.txt", 2, "problem"), ("kiosk.txt", 4, "problem")]
    assert [theme.evidence.confirmed for theme in summary.themes] == [1, 1]
    assert len(tomllib.loads(file.read_text())["marks"]) == 2


@settings(max_examples=40)
@given(st.text(st.characters(codec="utf-8")))
def test_any_takeaway_is_stored_whole(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("study")
    StudyFolder(folder).set_takeaway(text)
    stored = tomllib.loads((folder / "mom-study.toml").read_bytes().decode())
    assert stored["takeaway"] == text.replace("\r\n", "\n").strip()


# Sending it on


@pytest.mark.parametrize("suffix", ["html", "md", "json", "csv", "txt"])
def test_a_shared_report_has_confirmed_quotes_and_no_names(folder, study, suffix):
    secret = "Ask Tomas Reyl on 020 7946 0958, or ines@ferry.example, about the rolls."
    edit(folder, "ferry.txt", MESS, secret)
    (folder.path / "ferry.txt").rename("odile-brandt.txt")
    folder.write("broken-kowalski.docx", "no")
    mark(study, secret, "brandt.txt", themes="What Varga wastes")
    study.set_takeaway("Ines was keen, as odile-brandt.txt shows.")
    [sentence] = ids(study, secret, "brandt.txt")
    done = folder.mom("review", ".", "--share", "--output", f"../out.{suffix}")
    shared = (folder.path / f"../out.{suffix}").read_text().lower()
    assert "about the rolls" in " ".join(shared.split()) and "p2" in shared
    private = ["ines", "varga", "tomas", "reyl", "brandt", "kowalski", "7946", "kiosk", sentence]
    unconfirmed = ["forty rolls", "own a van"]
    assert [word for word in private + unconfirmed if word in shared.replace("lines", "")] == []
    assert "Tomas Reyl → P1" in done.stderr and "Other names may remain" in done.stderr


def test_what_is_shared_keeps_the_counts_and_only_the_confirmed_words(folder, study):
    edit(folder, "ferry.txt", "last run out", "last see Odile")
    mark(study, ROLLS, themes="Waste", supports="Varga wastes stock")
    mark(study, MILK, "kiosk.txt", themes="Waste", by="assistant")
    shared = Shared.of(study.summary()).summary
    evidence = shared.themes[0].evidence
    assert (evidence.confirmed, evidence.suggested) == (1, 1)
    assert [(quote.person, quote.text) for quote in shared.quotes] == [("P1", ROLLS)]
    assert shared.assumptions[0].name == "P1 wastes stock"
    private = ["Odile", "ferry", "kiosk", "building an app", *ids(study, ROLLS)]
    assert [word for word in private if word in repr(shared)] == []
    assert shared.reviews == ()


def test_the_spreadsheet_carries_themes_and_assumptions(folder, study):
    mark(study, MESS, themes=["Waste", "=Mess"], contradicts="All is well")
    rows = list(csv.DictReader(folder.mom("review", ".", "--format", "csv").stdout.splitlines()))
    assert (rows[1]["themes"], rows[1]["contradicts"]) == ("Waste; =Mess", "All is well")


def test_a_write_up_is_checked_against_the_calls_and_not_against_itself(folder, study):
    folder.write(
        "what-she-said.md",
        '- She said "last week, I dumped… rolls".\n'
        '- She said "On Monday we binned a crate of eggs".\n'
        '- She said "We would all buy it tomorrow".\n- She said "do you own a van".\n',
    )
    done = folder.mom("study", "check", "what-she-said.md", "--format", "json")
    quotes = json.loads(done.stdout)["quotes"]
    assert [(quote["status"], quote["path"], quote["by_interviewer"]) for quote in quotes] == [
        ("found", "ferry.txt", False),
        ("altered", "kiosk.txt", False),
        ("absent", None, False),
        ("found", "ferry.txt", True),
    ]
    assert done.returncode == 1


@pytest.mark.parametrize("suffix", ["html", "md", "csv", "txt", "json"])
def test_an_earlier_report_in_the_folder_is_no_call(folder, study, suffix):
    for _ in range(2):
        assert folder.mom("review", ".", "--output", f"out.{suffix}").returncode == 0
    assert len(study.summary().people) == 2


@pytest.mark.parametrize("output_format", ["pretty", "markdown", "html", "json"])
def test_every_format_names_what_was_not_read(folder, study, output_format):
    for name in ("call_page2_scanned.pdf", "guide_page2_scanned.pdf"):
        shutil.copy(ROOT / "tests/samples/faults" / name, name)
    folder.write("talk.m4a", b"\0\0\0 ftypM4A ")
    folder.write("broken.docx", "no")
    arguments = ["--guide", "guide_page2_scanned.pdf", "--format", output_format]
    report = folder.mom("review", ".", *arguments).stdout.replace("\\", "")
    for name in ("call_page2_scanned.pdf", "guide_page2_scanned.pdf", "talk.m4a", "broken.docx"):
        assert name in report
    assert "none found" not in report and " 0 of " not in report


def test_the_look_of_the_example_study(folder, snapshot):
    shutil.copytree(ROOT / "examples/study", folder.path / "study")
    assert folder.mom("review", "study", env={"COLUMNS": "100"}).stdout == snapshot
