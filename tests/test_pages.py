"""The HTML reports in headless Chromium. With SCREENSHOTS=FOLDER, what it saw is saved there."""

import json
import os
import shutil

import pytest

from support import ROOT

pytestmark = pytest.mark.browser

SHOTS = os.environ.get("SCREENSHOTS")
EVIL = "<script>alert(1)</script>"
PAGES = {"review": "examples/call.vtt", "lint": "examples/script.txt"}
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
        page = browser.new_page(viewport={"width": width, "height": 900}, color_scheme=scheme)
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


def test_the_keyboard_leads_from_the_timeline_to_the_turn_and_words_back_up_colour(show):
    page = show("review", PAGES["review"])
    stops = []
    while "flagged at 00:00:02" not in stops and len(stops) < 30:
        page.keyboard.press("Tab")
        stops.append(page.evaluate("document.activeElement.ariaLabel"))
    assert stops[-1] == "flagged at 00:00:02"
    page.keyboard.press("Enter")
    assert "Would you mind if I record" in page.evaluate("document.activeElement.innerText")
    assert page.locator(".turns mark.fact").count() == page.locator(".turns .tag.fact").count() > 0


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
    assert page.locator("script, img").count() == 0
    assert all(
        text in page.inner_text("main")
        for text in (EVIL, '"><img src=x>0', "<img src=y>.json", "<img src=z>.txt")
    )
