"""`mom web` as a real process, and its page in a real browser.

With SCREENSHOTS=FOLDER, what the tests saw is saved there.
"""

import os
import subprocess
from base64 import b64encode

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=30_000)

DROP = """([selector, files]) => {
    const dataTransfer = new DataTransfer();
    for (const [name, data] of files) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(data), c => c.charCodeAt(0))], name));
    }
    const drop = new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true});
    return document.querySelector(selector).dispatchEvent(drop);
}"""


class Server:
    def __init__(self, folder):
        self._folder = folder
        self._process = None
        self.port = "0"
        folder.env["XDG_DOCUMENTS_DIR"] = str(folder.path / "Documents")

    def start(self, *paths):
        """A second start is on the same port, as it would be for a user."""
        self._process = subprocess.Popen(
            ["mom", "web", "--port", self.port, "--no-open", *paths],
            cwd=self._folder.path,
            env=self._folder.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.address = self._process.stdout.readline().strip()
        self.port = self.address.split(":")[2].partition("/")[0]
        return self.address

    def stop(self):
        if self._process:
            self._process.terminate()
            assert "Traceback" not in self._process.communicate()[1]
        self._process = None


@pytest.fixture
def server(folder):
    running = Server(folder)
    yield running
    running.stop()


@pytest.fixture
def visit(browser):
    """Opens an address in a new tab. A script's error, or a request elsewhere, fails the test."""
    faults = []
    contexts = []
    hosts = set()

    def check_host(request):
        if not any(host in request.url for host in hosts):
            faults.append(request.url)

    def opened(address, **options):
        if not contexts:
            viewport = {"width": options.pop("width", 1100), "height": 800}
            contexts.append(browser.new_context(viewport=viewport, **options))
            contexts[0].on("request", check_host)
        hosts.add(address.split("/")[2])
        page = contexts[0].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


def button(within, name):
    return within.get_by_role("button", name=name).first


def dropping(files):
    """`files` are pairs of a name and its content."""
    return [
        (name, b64encode(content if isinstance(content, bytes) else content.encode()).decode())
        for name, content in files
    ]


def drop(page, files, on="main"):
    would_leave_the_page = page.evaluate(DROP, [on, dropping(files)])
    assert not would_leave_the_page


def downloaded(page, name):
    with page.expect_download() as waiting:
        button(page, name).click()
    return waiting.value.path().read_bytes()


def paste(page, text):
    page.get_by_label("Your questions").fill(text)
    button(page, "Check my questions").click()
    expect(page.locator("#tally")).to_contain_text("question")


def questions(page):
    return page.locator(".question textarea").evaluate_all("boxes => boxes.map(box => box.value)")


def look_at(page, name):
    """Nothing may stick out at the side, and no message may need a terminal."""
    if shots := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{shots}/{name}.png")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert " --" not in page.inner_text("main")
