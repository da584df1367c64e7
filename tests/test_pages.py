"""The HTML reports in headless Chromium. With SCREENSHOTS=FOLDER, what it saw is saved there."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect

from support import ROOT

pytestmark = pytest.mark.browser

SHOTS = os.environ.get("SCREENSHOTS")
EVIL = "<script>alert(1)</script>"
PAGES = {"review": "examples/study", "lint": "examples/script.txt"}
SCREEN = 900
HEIGHT = "document.documentElement.scrollHeight"
OPEN_EVERYTHING = "document.querySelectorAll('details').forEach(fold => { fold.open = true; })"
CONTRAST = """() => {
    const light = colour => {
        const [r, g, b] = colour.match(/[\\d.]+/g).map(v => ((v / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const paper = light(getComputedStyle(document.querySelector(".card")).backgroundColor);
    const inks = [...document.querySelectorAll("main *")]
        .map(each => light(getComputedStyle(each).color));
    return [paper, Math.min(...inks.map(ink => Math.max(ink / paper, paper / ink)))];
}"""


@pytest.fixture
def show(folder, browser):
    shutil.copytree(ROOT / "examples", folder.path / "examples")

    def opened(*arguments, width=1100, scheme="light"):
        folder.mom(*arguments, "--format", "html", "--output", "page.html")
        page = browser.new_page(viewport={"width": width, "height": SCREEN}, color_scheme=scheme)
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address := (folder.path / "page.html").as_uri())
        assert requests == [address]
        return page

    return opened


@pytest.mark.parametrize("command", PAGES)
@pytest.mark.parametrize(("width", "scheme"), [(1100, "light"), (1100, "dark"), (340, "light")])
def test_a_page_is_legible_and_fits(show, command, width, scheme):
    page = show(
        command,
        PAGES[command],
        *["examples/call.vtt", ROOT / "tests/samples/09_otter.txt"] * (width < 500),
        width=width,
        scheme=scheme,
    )
    page.evaluate(OPEN_EVERYTHING)
    paper, contrast = page.evaluate(CONTRAST)
    assert (paper > 0.5, contrast >= 4.5) == (scheme == "light", True)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    if SHOTS:
        page.screenshot(path=f"{SHOTS}/{command}-{width}-{scheme}.png", full_page=True)


@pytest.mark.parametrize("command", PAGES)
def test_print_is_dark_on_light_even_from_a_dark_screen(show, command):
    page = show(command, PAGES[command], scheme="dark")
    page.emulate_media(media="print")
    assert min(page.evaluate(CONTRAST)) > 1
    if SHOTS:
        page.pdf(path=f"{SHOTS}/{command}.pdf")


def tab_to(page, words):
    """Presses Tab until the focus is on something with these words."""
    focused = page.locator(":focus").filter(has_text=words)
    for _ in range(30):
        page.keyboard.press("Tab")
        if focused.count():
            return
    pytest.fail(f"the keyboard does not reach '{words}'")


def test_the_keyboard_leads_from_a_theme_to_its_quote_in_the_call(show):
    page = show("review", "examples/study")
    sentence = page.locator(".turns mark", has_text="I think it was sixty loaves")
    assert not sentence.is_visible()
    tab_to(page, "Throws bread away")
    page.keyboard.press("Enter")
    tab_to(page, "Harbour bakery")
    page.keyboard.press("Enter")
    expect(sentence).to_be_in_viewport()
    expect(sentence).to_be_focused()


def test_a_word_backs_up_each_colour_of_a_transcript(show):
    page = show("review", "examples/study")
    marks = page.locator(".turns mark:not(.flagged)")
    kinds = marks.evaluate_all("marks => marks.map(mark => mark.className)")
    assert {"fact", "fluff", "objection", "commitment"} <= set(kinds)
    assert page.locator(".turns mark + .tag:not(.flagged)").all_text_contents() == kinds


def long_call(number):
    """Its answers are its own, so that it is no copy of another."""
    turns = []
    for loaves in range(number * 100, number * 100 + 20):
        turns += [
            "Interviewer: What happened on the day after that one?",
            f"Baker: Last week we binned {loaves} loaves, and it took all evening to clear them.",
            f"Baker: We pay ${loaves} a month for a van that takes the leftovers to the farm.",
        ]
    turns += [
        "Interviewer: We're building an app that tells you what to bake. Would you use it?",
        "Baker: I don't think I'd ever use that. I'll introduce you to our buyer tomorrow.",
    ]
    return "\n".join(turns)


def test_ten_calls_fit_in_five_screens_until_something_is_opened(folder, show):
    # The example has five people, with a takeaway, themes, assumptions and a guide.
    for number in range(1, 6):
        folder.write(f"examples/study/baker-{number}.txt", long_call(number))
    page = show("review", "examples/study")
    assert page.locator("details.call").count() == 10
    if SHOTS:
        page.screenshot(path=f"{SHOTS}/ten-calls.png", full_page=True)
    assert page.evaluate(HEIGHT) <= 5 * SCREEN
    page.evaluate(OPEN_EVERYTHING)
    assert page.evaluate(HEIGHT) > 20 * SCREEN


@pytest.mark.parametrize("command", PAGES)
def test_a_script_in_a_question_a_name_or_a_path_stays_text(folder, show, command):
    turns = [
        {
            "speaker": f'"><img src=x>{n % 2}',
            "text": [f"Will you {EVIL}?", f"I usually {EVIL}."][n % 2],
        }
        for n in range(4)
    ]
    folder.write("<img src=y>.json", json.dumps(turns))
    page = show(command, "<img src=y>.json", "<img src=z>.txt")
    page.evaluate(OPEN_EVERYTHING)
    assert page.locator("script, img").count() == 0
    assert all(
        text in page.inner_text("main")
        for text in (EVIL, '"><img src=x>0', "<img src=y>.json", "<img src=z>.txt")
    )
