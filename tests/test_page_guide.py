"""Before the call, in Chromium."""

import io
import json

import docx
import pytest
from fpdf import FPDF
from playwright.sync_api import expect

from page_support import button, downloaded, drop, look_at, paste, questions
from support import BAD, LINTER, ROOT

pytestmark = pytest.mark.browser

GUIDE = (
    "# Rotas\r\n\r\n1. Who plans it?\r\n2. **Would you use this?** [Note: wait]\r\n3. Who paid?\r\n"
)
STORE = """async work => {
    const opening = indexedDB.open("mom");
    opening.onupgradeneeded = () => opening.result.createObjectStore("work");
    await new Promise(resolve => opening.onsuccess = resolve);
    const writing = opening.result.transaction("work", "readwrite");
    for (const key in work) writing.objectStore("work").put(work[key], key);
    await new Promise(resolve => writing.oncomplete = resolve);
}"""


def tally(page):
    return expect(page.locator("#tally"))


def test_the_download_is_the_users_own_file_and_edits_outlast_a_restart(folder, server, visit):
    folder.write("g.md", GUIDE.encode())
    page = visit(server.start("g.md"))
    tally(page).to_have_text("1 of 3 questions to look at")
    page.locator("#about").fill("planning the rota")
    page.keyboard.press("Enter")
    look_at(page, "guide")
    button(page, "Try: When did you last plan the rota?").click()
    page.keyboard.press("Enter")
    page.keyboard.type("Who helped?")
    tally(page).to_have_text("✓ 4 questions, none flagged")
    fixed = GUIDE.replace("Would you use this?", "When did you last plan the rota? What happened?")
    fixed = fixed.replace("3. Who paid", "2. Who helped?\r\n3. Who paid")
    assert downloaded(page, "Download") == fixed.encode()

    server.stop()
    again = visit(server.start("g.md"))
    tally(again).to_have_text("✓ 4 questions, none flagged")
    expect(again.locator("#about")).to_have_count(0)
    assert (folder.path / "g.md").read_bytes() == GUIDE.encode()


def test_a_flagged_note_in_a_word_table_is_shown_and_never_counted(server, visit):
    document = docx.Document()
    rows = [("Question", "Notes"), ("Who paid?", "Would you buy it?"), (BAD, "")]
    for row, texts in zip(document.add_table(3, 2).rows, rows, strict=True):
        row.cells[0].text, row.cells[1].text = texts
    file = io.BytesIO()
    document.save(file)
    page = visit(server.start())
    expect(page.locator("#welcome")).to_be_visible()
    look_at(page, "welcome")
    drop(page, [("g.docx", file.getvalue())])
    tally(page).to_have_text("1 of 2 questions to look at")
    note = page.locator(".skipped", has_text="Would you buy it?")
    expect(note).to_contain_text("Not counted as a question")
    expect(note.locator(".try")).to_have_count(0)
    page.locator(".question textarea").last.fill("Who renewed?")
    page.keyboard.press("Enter")
    page.keyboard.type("Who left?")
    button(page, "Move up").click()
    tally(page).to_contain_text("Something that is not counted would be")
    assert "¶" not in page.inner_text("main")
    results = LINTER.lint_text(downloaded(page, "Download"), path="g.docx").results
    assert (
        [result.question for result in results]
        == questions(page)
        == ["Who paid?", "Who left?", "Who renewed?"]
    )


def test_a_double_click_removes_one_question_and_two_tabs_keep_each_others_edits(server, visit):
    first = visit(server.start())
    paste(first, "Who paid?\nWho signed?\nWho left?\nWho came?")
    first.get_by_role("button", name="Remove", exact=True).nth(1).dblclick()
    assert questions(first) == ["Who paid?", "Who left?", "Who came?"]
    button(first, "Undo").click()
    first.get_by_role("button", name="Remove", exact=True).nth(1).click()
    expect(first.locator("textarea:focus")).to_have_value("Who left?")

    second = visit(first.url)
    first.locator("textarea").nth(0).fill("Who paid first?")
    second.locator("textarea").nth(2).fill("Who came last?")
    expect(first.locator("textarea").nth(2)).to_have_value("Who came last?")
    first.reload()
    tally(first).to_contain_text("3 questions")
    assert (
        questions(first) == questions(second) == ["Who paid first?", "Who left?", "Who came last?"]
    )
    for _ in range(3):
        button(first, "Undo").click()
    assert len(questions(first)) == 4


def test_a_keep_outlasts_typing_and_its_reason_stays_as_it_was_typed(server, visit):
    page = visit(server.start())
    paste(page, BAD)
    button(page, "Keep as it is").click()
    page.keyboard.type("over > $500 -- twice\n")
    page.keyboard.type(" ")
    expect(page.locator(".kept")).to_contain_text("over > $500 -- twice")
    for label, name in (("Download Markdown", "g.md"), ("Download Word", "g.docx")):
        [result] = LINTER.lint_text(downloaded(page, label), path=name).results
        assert result.kept[0].reason == "over > $500 -- twice"


def test_pasted_lines_become_questions_and_words_are_marked_after_a_label(server, visit):
    page = visit(server.start(), permissions=["clipboard-read", "clipboard-write"])
    paste(page, "Who paid?")
    page.evaluate("navigator.clipboard.writeText('1. Who signed?\\n2. Who left?')")
    button(page, "Add a question").click()
    page.keyboard.press("Control+V")
    tally(page).to_contain_text("3 questions")
    assert questions(page) == ["Who paid?", "Who signed?", "Who left?"]
    for start in ("7. ", "Q: ", "Pricing: “"):
        page.locator("textarea").first.fill(f"{start}Will you renew?")
        expect(page.locator(".field > div:has(mark)")).to_have_text(f"{start}Will you renew?")
        expect(page.locator("mark")).to_have_text("Will you")
    button(page, "Copy").click()
    expect(page.get_by_role("alert")).to_contain_text("It leaves out the formatting")


def test_no_dropped_file_replaces_a_guide_and_a_message_is_in_sight(server, visit):
    page = visit(server.start(), width=360, color_scheme="dark")
    paste(page, "\n".join(f"Who runs shop {'x' * 60} {number}?" for number in range(30)))
    page.locator("textarea").last.click()
    scrolled = page.evaluate("scrollY")
    call = (ROOT / "examples/calls/vet.txt").read_bytes()
    drop(page, [("empty.txt", ""), ("g.tex", "\\documentclass{x}"), ("vet.txt", call)])
    for message in ("empty.txt: there is no text", "g.tex:", "vet.txt is a call"):
        expect(page.get_by_role("alert").get_by_text(message)).to_be_in_viewport()
    assert (len(questions(page)), page.evaluate("scrollY")) == (30, scrolled)
    look_at(page, "phone")

    drop(page, [("other.txt", BAD)])
    tally(page).to_have_text("1 of 1 question to look at")
    page.get_by_label("Your guides").select_option(label="My questions")
    tally(page).to_contain_text("30 questions")
    page.go_back()
    tally(page).to_contain_text("1 question")


def test_a_pdf_keeps_its_order_and_its_example_to_avoid_is_no_question(folder, server, visit):
    document = FPDF()
    document.set_font("helvetica")
    document.add_page()
    lines = ["WARM-UP", "Who drove?", 'Never ask: "Would you pay?"', "MONEY", "Who paid?"]
    for index, text in enumerate(lines):
        document.text(20, 40 + 12 * index, text)
    folder.write("g.pdf", bytes(document.output()))
    page = visit(server.start("g.pdf"))
    tally(page).to_contain_text("2 questions, none flagged")
    expect(page.get_by_text("mom cannot edit g.pdf itself")).to_be_visible()
    saved = downloaded(page, "Download Markdown")
    assert saved.index(b"WARM-UP") < saved.index(b"drove") < saved.index(b"MONEY")
    assert not LINTER.lint_text(saved, path="g.md").failed


def test_with_the_server_stopped_nothing_is_green_and_it_recovers_by_itself(server, visit):
    page = visit(server.start())
    paste(page, "Who paid?")
    expect(page.locator(".question.clean")).to_have_count(1)
    server.stop()
    page.locator("textarea").fill(BAD)
    expect(page.get_by_role("alert")).to_contain_text("mom has stopped")
    expect(page.locator(".question.clean")).to_have_count(0)
    tally(page).to_have_text("Not checked")
    server.start()
    tally(page).to_have_text("1 of 1 question to look at")
    expect(page.get_by_role("alert")).to_be_empty()


def test_a_guide_from_nothing_is_clean(server, visit):
    page = visit(server.start())
    page.get_by_text("Start a guide from nothing").click()
    page.get_by_label("What do they do").fill("order flour")
    page.get_by_label("What do you assume").fill("Bakers order by phone\n")
    button(page, "Write my guide").click()
    tally(page).to_contain_text("✓")
    expect(page.get_by_role("img", name="Not yet")).to_have_count(0)
    assert b"H1: Bakers order by phone" in downloaded(page, "Download Markdown")


def test_what_the_released_page_stored_opens_whole(folder, server, visit):
    address = server.start()
    page = visit(address.partition("#")[0] + "web.css")
    page.evaluate(STORE, json.loads((ROOT / "tests/released/browser.json").read_text()))
    page.goto(address)
    expect(page.get_by_text("ward.txt, clinic.txt, guide.txt")).to_be_visible()
    assert not (folder.path / "Documents").exists()
    button(page, "Put them in this study").click()
    page.get_by_role("link", name="Calls (2)").click()
    expect(page.get_by_text("Your guide is guide.txt")).to_be_visible()
    expect(page.get_by_label("Tomas")).to_be_checked()
    expect(page.get_by_label("Ines")).not_to_be_checked()

    page.get_by_role("link", name="Before the call").click()
    tally(page).to_have_text("✓ 3 questions, none flagged")
    expect(page.locator(".kept")).to_contain_text("The board asks it")
    expect(page.get_by_label("Usability tests")).to_be_checked()
    assert b"Note: let them finish." in downloaded(page, "Download Markdown")
    button(page, "Undo").click()
    assert questions(page)[2] == "How much would you pay?"
    button(page, "Open another").click()
    expect(page.get_by_label("Your questions")).to_have_value("Who typed this?")
