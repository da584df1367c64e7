"""After the calls, in Chromium."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from page_support import button, downloaded, drop, look_at
from support import ROOT

pytestmark = pytest.mark.browser

TWO_INTERVIEWERS = """\
Ines: When did you last run out of flour?
Tomas: We ran out last Friday, and I drove to the mill.
Ines: What did that cost?
Tomas: It cost me two hours.
Mara: I'll send you our notes tomorrow.
Tomas: Thanks.
"""


def call(number):
    return f"Interviewer: Who paid?\nGuest: Last week I paid {number} dollars at shop {number}.\n"


def go(page, name):
    page.get_by_role("link", name=name).first.click()


def report(folder, path="calls"):
    return json.loads(folder.mom("review", path, "--format", "json").stdout)


@pytest.fixture
def page(folder, server, visit):
    shutil.copytree(ROOT / "examples/calls", folder.path / "calls")
    opened = visit(server.start("calls"))
    expect(opened.get_by_role("heading", name="What 3 people taught you")).to_be_visible()
    return opened


def test_a_quote_opens_its_call_where_a_click_marks_it_and_the_counts_follow(folder, page):
    go(page, "We pay £45 a month")
    expect(page.locator(".sentence:focus")).to_contain_text("We pay £45 a month")
    page.get_by_label("A new theme").fill("Pays for reminders")
    page.keyboard.press("Enter")
    expect(button(page.locator("#marking"), "Pays for reminders")).to_have_attribute(
        "aria-pressed", "true"
    )
    button(page.locator("#marking"), "fact").click()
    expect(page.locator("#marking button:focus")).to_have_attribute("aria-pressed", "true")
    look_at(page, "call")
    page.go_back()
    expect(page.get_by_text("Pays for reminders: 1 of 3")).to_be_visible()
    assert report(folder)["themes"][0]["people"] == 1
    button(page, "Undo").click()
    expect(button(page, "Undo")).to_be_enabled()
    button(page, "Undo").click()
    expect(page.get_by_text("Pays for reminders")).to_have_count(0)
    assert report(folder)["themes"] == []


def test_the_queue_takes_one_key_for_each_suggestion_with_objections_first(folder, page):
    go(page, "To confirm (3)")
    queue = page.locator("#queue")
    expect(queue).to_contain_text("Is this a no or a doubt?")
    expect(queue).to_contain_text("was asked:")
    look_at(page, "queue")
    for key in "yns":
        page.keyboard.press(key)
    expect(queue).to_contain_text("Nothing more to confirm")
    button(page, "Go back to 1 skipped").click()
    expect(page.get_by_role("link", name="To confirm (1)")).to_be_visible()
    expect(queue).to_contain_text("introduce you")
    go(page, "Summary")
    expect(page.get_by_text("no or doubt from 1 of 3", exact=True)).to_be_visible()
    assert 'kind = "none"' in (folder.path / "calls/mom-study.toml").read_text()


def test_themes_assumptions_and_the_takeaway_reach_the_page_to_share(folder, page):
    page.get_by_label("Your takeaway").fill("Only the dentist has the problem.")
    go(page, "Themes and assumptions")
    for theme, words in (("Empty chairs", "lost chair"), ("Ringing round", "ringing round")):
        page.get_by_label("Search the answers").fill(words)
        page.keyboard.press("Enter")
        expect(page.locator("#found li").first).to_contain_text(words.split()[0])
        page.get_by_label("Add to the theme").fill(theme)
        button(page.locator("#found"), "Add").click()
        expect(page.get_by_role("listitem", name=theme)).to_be_visible()
    look_at(page, "topics")
    button(page.get_by_role("listitem", name="Ringing round"), "Rename").click()
    page.get_by_label("Its new name").fill("Empty chairs")
    page.keyboard.press("Enter")
    expect(page.get_by_role("listitem", name="Ringing round")).to_have_count(0)
    page.get_by_label("A new assumption").fill("They lose money")
    page.keyboard.press("Enter")
    go(page, "I spent two hours")
    button(page.get_by_role("group", name="They lose money"), "Supports").click()
    go(page, "Share")
    expect(page.locator("#shared")).to_contain_text("They lose money: supported by 1")
    look_at(page, "share")
    shared = downloaded(page, "Download the page to share").decode()
    assert "has the problem" in shared and "dentist.txt" not in shared
    assert [len(theme["quotes"]) for theme in report(folder)["themes"]] == [2]


def test_a_double_click_removes_one_call_and_no_file_and_two_tabs_agree(folder, page, visit):
    other = visit(page.url)
    go(page, "Calls (3)")
    button(page.locator("#calls"), "Remove").dblclick()
    expect(page.locator("#others li")).to_have_count(1)
    go(other, "Calls (2")
    button(other.get_by_role("listitem", name="vet.txt"), "Name the person").click()
    other.keyboard.type("The vet\n")
    expect(other.get_by_role("link", name="The vet")).to_be_visible()
    page.reload()
    expect(page.get_by_role("link", name="The vet")).to_be_visible()
    expect(page.locator("#calls > li")).to_have_count(2)
    look_at(page, "calls")
    button(page, "Put it back").click()
    expect(page.locator("#calls > li")).to_have_count(3)
    assert len(list((folder.path / "calls").glob("*.txt"))) == 3


def test_the_folder_is_named_first_and_twenty_calls_outlast_a_reload(folder, server, visit):
    page = visit(server.start())
    go(page, "After the calls")
    study = folder.path / "Documents" / "mom study"
    expect(page.get_by_text(f"will be kept in {study}")).to_be_visible()
    assert not study.exists()
    server.stop()
    drop(page, [(f"{number}.txt", call(number)) for number in range(20)])
    expect(page.get_by_text("20 files waiting to be saved")).to_be_visible()
    page.goto("about:blank")
    page.goto(server.start())
    expect(page.get_by_role("heading", name="What 20 people taught you")).to_be_visible()
    assert len(list(study.glob("*.txt"))) == 20


def test_it_counts_the_calls_as_they_are_read_and_a_mark_does_not_wait(folder, server, visit):
    for number in range(4):
        folder.write(f"calls/{number}.txt", call(number))
    slow = """
        import os, time
        def listen(call):
            with open("heard", "a") as heard: heard.write("x")
            while os.path.getsize("heard") == 3 and not os.path.exists("go"): time.sleep(0.05)
            time.sleep(0.9)
            return call.by_phrases
        @hookimpl
        def mom_listeners(): return [Listener("model", listen)]
    """
    folder.plugin("mom-slow", slow)
    folder.env["MOM_DISABLE_PLUGINS"] = "mom-listen"
    page = visit(server.start("calls"))
    expect(page.get_by_role("status")).to_contain_text("Reading 3 of 4")
    go(page, "Calls (2)")
    button(page.locator("#calls"), "Remove").click()
    folder.write("go", "")
    expect(page.get_by_role("link", name="Calls (3, 1 not counted)")).to_be_visible()
    assert (folder.path / "heard").read_text() == "xxxx"


def test_no_dropped_file_replaces_the_guide_or_another_call(folder, page):
    go(page, "Calls (")
    with page.expect_file_chooser() as choosing:
        button(page, "Add the guide").click()
    choosing.value.set_files(ROOT / "examples/guide.md")
    expect(page.get_by_text("Your guide is guide.md")).to_be_visible()
    dentist = (ROOT / "examples/calls/dentist.txt").read_text()
    notes = "- She ran out of roses last week.\n- She pays a courier £20 a day.\n"
    files = [("notes.md", notes), ("empty.txt", ""), ("g.md", "Who paid?\nWho left?\nWho came?")]
    files += [("t.txt", call(1)), ("t.txt", call(2)), ("fixed.txt", dentist.replace("600", "700"))]
    drop(page, files, on="#calls li")
    expect(page.get_by_role("alert")).to_contain_text("empty.txt is empty")
    expect(page.get_by_role("heading", name="What 6 people, in 7 calls")).to_be_visible()
    expect(page.get_by_role("listitem", name="t (2).txt")).to_contain_text("2 dollars")
    expect(page.get_by_text("Your guide is guide.md")).to_be_visible()
    button(page.get_by_role("listitem", name="g.md"), "Remove").click()
    expect(page.locator("#others")).to_have_count(0)
    button(page, "Undo").click()
    expect(page.get_by_role("listitem", name="g.md")).to_be_visible()


def test_choosing_a_second_interviewer_keeps_the_first(folder, server, visit):
    folder.write(f"calls/{'long' * 30}.txt", TWO_INTERVIEWERS)
    page = visit(server.start("calls"), width=360, color_scheme="dark")
    expect(page.get_by_role("heading", name="Commitments")).to_be_visible()
    look_at(page, "phone-summary")
    go(page, "Calls (")
    page.get_by_label("Mara").click()
    expect(page.get_by_label("Mara")).to_be_checked()
    expect(page.get_by_label("Ines")).to_be_checked()
    look_at(page, "phone-calls")
    assert report(folder)["interviews"][0]["interviewers"] == ["Ines", "Mara"]
    button(page, "Back to mom's guess").click()
    expect(page.get_by_label("Mara")).not_to_be_checked()
    go(page, "longlong")
    page.get_by_text("I'll send you our notes").click()
    button(page, "The interviewer says this").click()
    expect(button(page, "The interviewee says this")).to_be_visible()
    look_at(page, "phone-call")
    go(page, "Summary")
    expect(page.get_by_role("heading", name="Commitments")).to_have_count(0)


def test_a_change_from_the_terminal_shows_and_is_never_undone_from_the_page(folder, page):
    page.get_by_label("Your takeaway").fill("From the page.")
    folder.mom("study", "takeaway", "From the terminal.", cwd="calls")
    button(page, "Save the takeaway").click()
    expect(page.get_by_label("Your takeaway")).to_have_value("From the terminal.\n\nFrom the page.")
    folder.mom("study", "theme", "Ours", cwd="calls")
    expect(page.get_by_text("Ours: no quotes yet")).to_be_visible()
    button(page, "Undo").click()
    expect(page.get_by_role("alert")).to_contain_text("changed elsewhere")


def test_the_example_study_fits_in_five_screens(server, visit, folder):
    shutil.copytree(ROOT / "examples/study", folder.path / "bread")
    page = visit(server.start("bread"))
    expect(page.get_by_text("Throws bread away: 3 of 5")).to_be_visible()
    look_at(page, "summary")
    assert page.evaluate("document.documentElement.scrollHeight <= 5 * innerHeight")
