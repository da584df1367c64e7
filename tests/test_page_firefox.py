"""One whole job in Firefox: fix a guide, add a call, mark it and share the findings."""

import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

from page_support import DROP, dropping
from support import BAD, ROOT

pytestmark = pytest.mark.browser


@pytest.fixture
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(folder.path))
    program = shutil.which("geckodriver") or pytest.fail("geckodriver is not on PATH")
    with webdriver.Firefox(options, webdriver.FirefoxService(program)) as driver:
        yield driver


def test_from_a_guide_to_a_page_to_share(folder, server, firefox):
    def until(condition):
        waiting = WebDriverWait(firefox, 60, ignored_exceptions=[StaleElementReferenceException])
        return waiting.until(lambda _: condition())

    def find(tag, text):
        return until(lambda: firefox.find_element("xpath", f"//{tag}[contains(., '{text}')]"))

    def saved(name):
        file = folder.path / name
        return until(lambda: file.exists() and file.read_text())

    folder.write("g.md", f"1. Who paid?\n2. {BAD}\n")
    firefox.get(server.start("g.md"))
    find("button", "Try: ").click()
    find("h2", "none flagged")
    find("button", "Download").click()
    assert saved("g (checked).md").startswith("1. Who paid?\n2. What did you")

    find("a", "After the calls").click()
    find("p", "Drop your transcripts")
    call = (ROOT / "examples/calls/dentist.txt").read_bytes()
    firefox.execute_script(f"({DROP})(arguments[0])", ["main", dropping([("a.txt", call)])])
    find("a", "We pay £45").click()
    until(lambda: firefox.find_element("id", "theme for a sentence")).send_keys("Pays today\ue007")
    find("button", "Pays today")
    find("a", "Share").click()
    find("button", "Download the page to share").click()
    assert "Pays today" in saved("findings.html")
