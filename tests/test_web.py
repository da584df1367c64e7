"""`mom web`: the real server, and the page in real Chromium.

With SCREENSHOTS=FOLDER, what it saw is saved there.
"""

import json
import os
import subprocess
from base64 import b64decode, b64encode

import httpx
import pytest
from playwright.sync_api import expect

from mom_cli.web import functions
from support import ROOT

in_browser = pytest.mark.browser
CALLS = sorted(ROOT.glob("examples/calls/*"))


@pytest.fixture
def serve(folder):
    running = []

    def start(*paths):
        command = ["mom", "web", "--port", "0", "--no-open", *paths]
        running.append(
            subprocess.Popen(
                command, cwd=folder.path, env=folder.env, stdout=subprocess.PIPE, text=True
            )
        )
        return running[-1].stdout.readline().strip()

    yield start
    for each in running:
        each.terminate()
        each.communicate()


@pytest.fixture
def visit(serve, browser):
    faults = []

    def opened(*paths, width=1100, scheme="light"):
        address = serve(*paths)
        page = browser.new_page(viewport={"width": width, "height": 860}, color_scheme=scheme)
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request", lambda sent: address.split("/")[2] in sent.url or faults.append(sent.url)
        )
        page.goto(address)
        expect(page.locator("section:visible")).to_have_count(1)
        return page

    yield opened
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name).locator("visible=true").first.click()


def shoot(page, name):
    if shots := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{shots}/{name}.png")


def test_it_serves_only_this_machine_and_given_files_only_by_their_key(folder, serve):
    folder.write("g.txt", "Who paid?")
    address, key = serve("g.txt").split("#")
    with httpx.Client(base_url=address, trust_env=False) as client:
        assert "default-src 'none'" in client.get("/").headers["Content-Security-Policy"]
        assert client.get("/", headers={"Host": "example.test"}).status_code == 403
        assert (
            client.post(
                "/api/options", json={}, headers={"Origin": "http://example.test"}
            ).status_code
            == 403
        )
        assert client.get("/%2e%2e/server.py").status_code == 404
        assert [
            len(client.post("/api/given", json={"key": each}).json()["files"]) for each in (key, "")
        ] == [1, 0]
        assert (
            "not understood"
            in client.post("/api/check", json={"items": [3], "packs": []}).json()["error"]
        )
    assert [each.name for each in folder.path.iterdir()] == ["g.txt"]
    assert (
        "choose another with --port"
        in folder.mom("web", "--port", address.split(":")[2].strip("/")).stderr
    )


@in_browser
def test_a_script_goes_from_flagged_to_clean_and_the_download_agrees(folder, visit):
    page = visit()
    tally = page.locator("#tally")
    shoot(page, "web-empty")
    press(page, "Try an example")
    expect(tally).to_have_text("4 of 5 questions to look at")
    shoot(page, "web")
    press(page, "Try: When did you last plan the rota?")
    expect(tally).to_have_text("3 of 5 questions to look at")
    page.get_by_label("question", exact=True).nth(1).fill(
        "<img src=x onerror=alert(1)> Who swapped last?"
    )
    expect(tally).to_have_text("2 of 5 questions to look at")
    press(page, "Keep as it is")
    page.keyboard.type("our advisor wants it")
    page.keyboard.press("Enter")
    expect(tally).to_have_text("1 of 5 questions to look at")
    page.get_by_label("Remove").last.click()
    expect(tally).to_have_text("✓ 4 questions, none flagged")
    page.reload()
    press(page, "Undo")
    press(page, "Add: Who else should I talk to?")
    page.get_by_label("Move up").last.click()
    expect(page.get_by_label("question", exact=True).nth(4)).to_have_value(
        "Who else should I talk to?"
    )
    expect(tally).to_have_text("1 of 6 questions to look at")
    for name in ("Download Word", "Download Markdown"):
        with page.expect_download() as arrival:
            press(page, name)
        arrival.value.save_as(path := folder.path / arrival.value.suggested_filename)
        [file] = json.loads(folder.mom("lint", path, "--format", "json").stdout)["files"]
        assert [(bool(each["violations"]), bool(each["kept"])) for each in file["questions"]] == [
            (at == 5, at == 2) for at in range(6)
        ]
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Clear everything")
    expect(page.locator("#welcome")).to_be_visible()


@in_browser
def test_the_old_wording_stays_in_view_after_a_stock_suggestion_until_it_is_edited(folder, visit):
    page = visit(folder.write("g.txt", "Is the rota so annoying?").name)
    press(page, "Try:")
    expect(reminder := page.get_by_text("It was: Is the rota so annoying?")).to_be_visible()
    shoot(page, "web-stock")
    page.get_by_label("question", exact=True).fill("How did the rota go last week?")
    expect(reminder).to_have_count(0)


@in_browser
def test_a_skipped_passage_comes_back_and_a_bad_file_costs_nothing_on_a_dark_phone(folder, visit):
    folder.write(
        "g.md",
        "# Guide\n\n- Where would you click?\n\n## Questions to avoid\n\n- Will you renew?\n",
    )
    page = visit("g.md", width=375, scheme="dark")
    expect(page.locator("#tally")).to_have_text("1 of 1 question to look at")
    page.get_by_label("Usability tests").check()
    expect(page.locator("#tally")).to_have_text("✓ 1 question, none flagged")
    press(page, "Show 1 skipped")
    press(page, "Bring back")
    page.set_input_files("#script-file", folder.write("torn.docx", b"PK\x03\x04torn"))
    expect(page.locator("#problems")).to_contain_text("torn.docx:")
    expect(page.locator("#tally")).to_have_text("1 of 2 questions to look at")
    page.evaluate("scrollTo(0, 0)")
    shoot(page, "web-phone")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


@in_browser
def test_calls_are_reviewed_corrected_and_downloaded(folder, visit):
    page = visit()
    press(page, "After the calls")
    page.set_input_files("#call-files", [*CALLS, folder.write("notes.txt", "Who paid?")])
    page.set_input_files("#guide-file", ROOT / "examples/guide.md")
    review = page.frame_locator("#review")
    review.locator("summary", has_text="The guide").click()
    expect(review.locator("summary:visible", has_text="3 of 3")).to_have_count(1)
    expect(page.locator("#call-list .error")).to_contain_text("notes.txt: not reviewed")
    shoot(page, "web-calls")
    objections = review.locator("li.objection:visible", has=review.locator("a"))
    expect(objections).to_have_count(2)
    page.get_by_label("Interviewer in vet.txt").select_option("Owner")
    expect(objections).to_have_count(1)
    page.reload()
    objections.get_by_role("link").click()
    expect(review.locator("mark:target")).to_contain_text("hardly ever miss")
    expect(review.locator("mark:target")).to_be_visible()
    with page.expect_download() as arrival:
        press(page, "Download this review")
    assert "hardly ever miss" in arrival.value.path().read_text()


def test_the_page_keeps_other_sentences_and_a_partial_keep_and_shows_all_that_lint_would_flag():
    text = "- Who paid? Would you use it? <!-- mom: keep hypothetical-would-you, meant -->"
    items = functions.read({"name": "a.md", "data": b64encode(text.encode())})["items"]
    items += [{"kind": "heading", "text": "Will you renew?\uffff"}]
    question, heading = functions.check(items, ["extended"])["verdicts"]
    assert (question["state"], question["reworded"][:10], heading["state"]) == (
        "error",
        "Who paid? ",
        "error",
    )
    assert b"mom: keep hypothetical-would-you, meant" in b64decode(
        functions.download(items, "md")["data"]
    )
    assert b64decode(functions.download(items, "docx")["data"]).startswith(b"PK")


def test_a_suggestion_keeps_the_note_and_says_if_it_is_stock_and_a_download_keeps_an_address():
    texts = [
        "Would you use it? [Note: show it first]",
        "Would you buy a van?",
        "At https://a.example/#b, a@b.co?",
    ]
    items = [{"kind": "question", "text": each} for each in texts]
    stock, tailored, _ = functions.check(items, ["extended"])["verdicts"]
    assert (stock["reworded"].endswith("? [Note: show it first]"), stock["is_stock"]) == (
        True,
        True,
    )
    assert not tailored["is_stock"]
    assert (
        functions.read({"name": "a.md"} | functions.download(items, "md"))["items"][-1]["text"]
        == texts[-1]
    )


@pytest.mark.parametrize(
    ("before", "flagged", "after"),
    [
        ("", "Would you recommend Dr. Lee to a friend?", ""),
        ("Who paid? ", "For Mrs. Ito, would you buy a van vs. a truck?", " Who signed?"),
        ('You said "it broke." ', "Would you use a tool, e.g. a rota app?", ""),
    ],
)
def test_a_suggestion_replaces_one_whole_sentence(before, flagged, after):
    items = [{"kind": "question", "text": before + flagged + after}]
    [verdict] = functions.check(items, ["extended"])["verdicts"]
    assert verdict["reworded"] == before + verdict["suggestion"] + after
