"""The page with nothing to install, built for real and served from a sub-path."""

import io
import shutil
import subprocess
import sys
import threading
import zipfile
from base64 import b64decode
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from page_support import button, downloaded, drop, dropping, look_at, paste
from support import BAD, ROOT

# One worker runs them all, so that the site is built once.
pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("site")]

SUFFIXES = (".docx", ".md", ".txt", ".csv", ".xlsx", ".yaml", ".json", ".html", ".rtf", ".odt")
SAMPLES = sorted(file for file in ROOT.glob("tests/samples/*") if file.suffix in SUFFIXES)
ASK = """async ([script, name, values]) =>
    (await import(new URL(script, document.querySelector("script").src))).callPython(name, values)
"""
SLOW = {"timeout": 120_000}


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, ROOT / "plugins/mom-site/build.py", site], check=True)
    return site


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append(f"{self.requestline} {self.headers}")
        if self.path.endswith("packages.zip"):
            self.server.may_send.wait(120)
        super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def host(built, tmp_path):
    site = shutil.copytree(built, tmp_path / "www/some/path")
    handler = partial(Handler, directory=tmp_path / "www")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.seen = []
        server.site = site
        server.may_send = threading.Event()
        server.may_send.set()
        server.address = f"http://127.0.0.1:{server.server_port}/some/path/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def started(page):
    page.evaluate(ASK, ["python.js", "options", {}])
    return page


def test_it_is_whole_small_and_names_nothing_of_the_machine_that_built_it(built):
    files = [file for file in built.rglob("*") if file.is_file()]
    assert sum(file.stat().st_size for file in files) < 25_000_000
    [licences] = built.glob("*/licences.txt")
    assert all(name in licences.read_text() for name in ("Pyodide", "Python", "chardet", "attrs"))
    [packages] = built.glob("*/packages.zip")
    with zipfile.ZipFile(packages) as archive:
        assert not any(bytes(ROOT) in archive.read(name) for name in archive.namelist())


def test_its_verdicts_and_downloads_are_those_of_mom_web(host, server, visit):
    pages = [started(visit(host.address)), visit(server.start())]

    def both(name, **values):
        in_browser, served = (page.evaluate(ASK, ["python.js", name, values]) for page in pages)
        served.pop("needsKey")
        assert comparable(in_browser) == comparable(served), name
        return served

    flagged = 0
    for sample in SAMPLES:
        [(name, data)] = dropping([(sample.name, sample.read_bytes())])
        opened = both("open_guide", file={"name": name, "data": data})
        if "error" in opened:
            continue
        rows = opened["rows"]
        file = None if opened["is_draft"] else {"name": name, "data": data}
        checked = both("check_guide", rows=rows, file=file, packs=["extended"], about="plan trips")
        for row in rows:
            reworded = checked["verdicts"].get(row["id"], {}).get("reworded")
            flagged += bool(reworded)
            row["text"] = reworded or row["text"]
        both("save_guide", rows=rows, file=file, suffix=".docx")
    assert flagged > 20


def comparable(result):
    """Two builds of zlib may pack the same parts in different bytes."""
    data = b64decode(result.get("data", ""))
    if not data.startswith(b"PK"):
        return result
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return result | {"data": {name: archive.read(name) for name in archive.namelist()}}


def test_text_typed_while_it_starts_is_checked_and_never_sent(host, visit):
    host.may_send.clear()
    page = visit(host.address)
    sent = []
    page.context.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    page.get_by_label("Your questions").fill("Would you buy a zebrafinch?")
    expect(page.get_by_role("alert")).to_contain_text("step 1 of 3")
    look_at(page, "site-starting")
    host.may_send.set()
    expect(page.locator("#preview mark")).to_have_text("Would you buy", **SLOW)
    button(page, "Check my questions").click()
    assert b"zebrafinch" in downloaded(page, "Download Markdown")
    drop(page, [("g.pdf", b"%PDF-1.4")])
    expect(page.get_by_role("alert")).to_contain_text("paste that in the box")
    page.get_by_role("link", name="After the calls").click()
    expect(page.get_by_text("needs the installed program")).to_be_visible()
    assert all(line.startswith("GET /some/path/") for line in host.seen)
    assert "zebrafinch" not in " ".join([*host.seen, *sent])


def test_neither_the_page_nor_its_worker_may_reach_another_origin(host, server, visit):
    other = visit(server.start()).url
    page = started(visit(host.address))
    attempt = "url => fetch(url, {mode: 'no-cors'}).then(() => 'reached', () => 'refused')"
    assert [place.evaluate(attempt, other) for place in (page, *page.workers)] == ["refused"] * 2


def test_it_works_offline_and_takes_a_new_release_without_losing_work(host, visit):
    page = started(visit(host.address))
    paste(page, BAD)
    page.evaluate("navigator.serviceWorker.ready")
    [old] = [path for path in host.site.iterdir() if path.is_dir()]
    new = old.rename(host.site / "next")
    for file in (host.site / "index.html", host.site / "offline.js"):
        file.write_text(file.read_text().replace(old.name, new.name))
    page.reload()
    expect(page.locator("#tally")).to_have_text("1 of 1 question to look at", **SLOW)
    assert "next/main.js" in page.content()
    while [name.split()[-1] for name in page.evaluate("caches.keys()")] != ["next"]:
        page.wait_for_timeout(200)

    host.shutdown()
    host.server_close()
    page.reload()
    page.locator("textarea").fill("Who paid?")
    expect(page.locator("#tally")).to_have_text("✓ 1 question, none flagged", **SLOW)


def test_a_failed_download_and_an_old_browser_get_a_plain_message(host, visit):
    [python] = host.site.glob("*/pyodide/pyodide.asm.wasm")
    python.rename(python.with_name("aside"))
    page = visit(host.address)
    expect(page.get_by_role("alert")).to_contain_text("mom could not be loaded")
    python.with_name("aside").rename(python)
    expect(page.get_by_role("alert")).to_be_empty(**SLOW)
    page.add_init_script("delete window.WebAssembly")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("This browser is too old")
