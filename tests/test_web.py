"""The server of `mom web`, and the routes of the first page."""

from base64 import b64decode, b64encode

import httpx
import pytest

from mom_cli.web import first_routes as functions
from mom_cli.web import guides
from mom_cli.web.wording import for_the_page


def client_of(address):
    base, _, key = address.partition("#")
    return httpx.Client(base_url=base, headers={"Mom-Key": key}, trust_env=False, timeout=60), key


def test_it_serves_only_this_machine_and_given_files_only_by_their_key(folder, server):
    folder.write("g.txt", "Who paid?")
    client, key = client_of(server.start("g.txt"))
    assert "default-src 'none'" in client.get("/").headers["Content-Security-Policy"]
    assert client.get("/", headers={"Host": "example.test"}).status_code == 403
    from_elsewhere = client.post("/api/options", json={}, headers={"Origin": "http://example.test"})
    assert from_elsewhere.status_code == 403
    assert client.get("/%2e%2e/server.py").status_code == 404
    given = [client.post("/api/given", json={"key": tried}).json()["files"] for tried in (key, "")]
    assert list(map(len, given)) == [1, 0]
    malformed = client.post("/api/check", json={"items": [3], "packs": []})
    assert "not understood" in malformed.json()["error"]
    assert [path.name for path in folder.path.iterdir()] == ["g.txt"]
    assert "choose another with --port" in folder.mom("web", "--port", server.port).stderr


def test_scripts_have_their_type_whatever_the_system_says(folder, server):
    wrong = "import mimetypes; mimetypes.add_type('text/plain', '.js')"
    (folder.site / "sitecustomize.py").write_text(wrong)
    client, _ = client_of(server.start())
    assert client.get("/guide/row.js").headers["Content-Type"].startswith("text/javascript")


def test_the_study_needs_the_key_and_no_name_leaves_its_folder(folder, server):
    secret = folder.write("secret.txt", "Interviewer: Who paid?\nGuest: I paid in secret.\n")
    folder.write("calls/a.txt", "Interviewer: Who paid?\nGuest: I paid on Monday.\n")
    (folder.path / "calls/link.txt").symlink_to(secret)
    (folder.path / "calls/out").symlink_to(folder.path)
    client, _ = client_of(server.start("calls"))

    def post(route, **values):
        return client.post(f"/api/study/{route}", json=values).json()

    for name in ("view", "start", "find", "add_file", "mark", "share"):
        assert client.post(f"/api/study/{name}", headers={"Mom-Key": "x"}).status_code == 403
        assert "no such function" in client.post(f"/api/{name}", json={}).json()["error"]
    assert post("add_file", name="../../b.txt", data="aGk=")["name"] == "b.txt"
    assert "outside" in post("add_file", name="out/c.txt", data="aGk=")["error"]
    assert "settings" in post("add_file", name="mom-study.toml", data="aGk=")["error"]
    assert "outside" in post("set_guide", name="../secret.txt")["error"]
    assert "outside" in post("mark_call", name="link.txt", person="X")["error"]
    assert "before" in post("remove_file", name="a.txt")["error"]
    assert [quote["said"] for quote in post("find", words="paid")["quotes"]] == [
        "“I paid on Monday.”"
    ]
    assert sorted(path.name for path in folder.path.iterdir()) == ["calls", "secret.txt"]


def test_a_new_question_stays_under_its_heading_when_the_only_one_there_is_removed():
    text = b"# One\n\n- Who paid?\n\n# Two\n\n- Who left?\n"
    file = {"name": "g.md", "data": b64encode(text)}
    rows = [
        *guides.open_guide(file)["rows"][:-1],
        {"id": "n", "kind": "question", "text": "Who came?"},
    ]
    assert (
        b64decode(guides.save_guide(rows, file)["data"]).strip()
        == text.replace(b"left", b"came").strip()
    )


def test_the_first_pages_review_still_answers(server):
    client, _ = client_of(server.start())
    call = {"name": "a.txt", "data": b64encode(b"Interviewer: Who paid?\nInes: I did.").decode()}
    review = client.post("/api/review", json={"calls": [call], "guide": None}).json()
    assert review["calls"] == [
        {"speakers": ["Interviewer", "Ines"], "interviewers": ["Interviewer"]}
    ]
    assert "I did." in review["page"]


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("this is XML; export it as text, or use --as text", "this is XML; export it as text"),
        ("the frame at ¶10 could not be read", "the frame could not be read"),
        ("no questions (--allow-empty accepts that); `mom new` helps", "no questions"),
    ],
)
def test_a_message_loses_what_needs_a_terminal(message, shown):
    assert for_the_page(message) == shown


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
