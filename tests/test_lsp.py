"""The real server, driven by pytest-lsp's client."""

import asyncio
import json
import re
from contextlib import asynccontextmanager

import pytest
import yaml
from lsprotocol import types
from pygls.workspace import PositionCodec
from pytest_lsp import client_capabilities, make_test_lsp_client

from mom_cli.lsp.analysis import SCRIPT_NAME, Analysis, fresh_run
from support import BAD, ROOT

pytestmark = pytest.mark.asyncio


class Editor:
    def __init__(self, folder, client):
        self.folder, self.client = folder, client

    async def published(self):
        waiting = self.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        return list((await asyncio.wait_for(waiting, 60)).diagnostics)

    async def open(self, name, text):
        self.name = types.TextDocumentIdentifier((self.folder.path / name).as_uri())
        self.client.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(self.name.uri, "text", 1, text))
        )
        return await self.published()

    async def type(self, text):
        name, change = (
            types.VersionedTextDocumentIdentifier(2, self.name.uri),
            types.TextDocumentContentChangeWholeDocument(text),
        )
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(name, [change]))
        return await self.published()

    async def fixed(self, text, within):
        """The text after each action. It must be ASCII."""
        actions = await self.client.text_document_code_action_async(
            types.CodeActionParams(self.name, within, types.CodeActionContext([]))
        )
        lines = text.splitlines(keepends=True)
        edits = [each.edit.changes[self.name.uri][0] for each in actions]
        offsets = [
            [len("".join(lines[: at.line])) + at.character for at in (e.range.start, e.range.end)]
            for e in edits
        ]
        return [
            text[:start] + edit.new_text + text[end:]
            for edit, (start, end) in zip(edits, offsets, strict=True)
        ]


@asynccontextmanager
async def editing(folder):
    client = make_test_lsp_client()
    await client.start_io("mom", "lsp", cwd=folder.path, env=folder.env)
    await client.initialize_session(
        types.InitializeParams(client_capabilities("visual-studio-code"))
    )
    try:
        yield Editor(folder, client)
    finally:
        await client.shutdown_session()
        await client.stop()


async def test_ranges_are_in_utf_16_across_lines_and_hover_gives_the_reason(folder):
    async with editing(folder) as editor:
        [found] = await editor.open("guide.md", "😀 So will\nyou renew?")
        assert (found.range, found.severity) == (
            types.Range(types.Position(0, 6), types.Position(1, 3)),
            1,
        )
        hover = await editor.client.text_document_hover_async(
            types.HoverParams(editor.name, types.Position(1, 1))
        )
        assert found.message in hover.contents.value
        assert await editor.type("Who renewed?") == []
        assert await editor.open("README.md", BAD) == []


async def test_a_rewording_or_a_keep_with_its_reason_is_clean_in_each_format(folder):
    folder.write("mom.toml", "include = ['*.yaml', '*.json', '*.py']")
    files = {
        "guide.md": f"- {BAD}\n",
        "script.txt": BAD,
        "a.yaml": f"- {BAD}\n",
        "a.json": f'{{"q": "{BAD}"}}',
        "a.py": f'Q = "{BAD}"\n',
    }
    async with editing(folder) as editor:
        for name, text in files.items():
            [found] = await editor.open(name, text)
            reworded, kept = await editor.fixed(text, found.range)
            assert (BAD in reworded, BAD in kept, await editor.type(reworded)) == (False, True, [])
            assert ["needs its reason" in each.message for each in await editor.type(kept)] == [
                True
            ]
            assert await editor.type(kept.replace("say why here", "asked on purpose")) == []


async def test_it_follows_the_configuration_and_outlives_what_is_broken(folder):
    folder.write("mom.toml", "include = ['*.json']")
    async with editing(folder) as editor:
        [half] = await editor.open("a.json", '["Will you')
        assert "not valid JSON" in half.message
        await editor.open("guide.md", BAD)
        editor.client.text_document_did_close(
            types.DidCloseTextDocumentParams(
                types.TextDocumentIdentifier((folder.path / "a.json").as_uri())
            )
        )
        await editor.published()
        folder.write("mom.toml", "ignore = [")
        [broken] = await editor.published()
        assert "not valid TOML" in broken.message
        folder.write("mom.toml", "ignore = ['future-tense']")
        assert await editor.published() == []


async def test_a_broken_plugin_is_one_message(folder):
    folder.plugin("torn", "raise ValueError('no')")
    async with editing(folder) as editor:
        [broken] = await editor.open("guide.md", BAD)
        assert "the plugin torn is broken" in broken.message


async def test_it_chooses_the_files_that_the_hook_does():
    assert (
        yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())[0]["files"]
        == SCRIPT_NAME.pattern
    )


async def test_a_suggestion_replaces_only_its_sentence_and_never_splits_a_list(folder):
    folder.write("mom.toml", "include = ['*.yaml']")
    async with editing(folder) as editor:
        [found] = await editor.open("guide.md", text := f"- Who paid? {BAD} Who signed?\n")
        reworded = (await editor.fixed(text, found.range))[0]
        assert (
            reworded.startswith("- Who paid? "),
            reworded.endswith(" Who signed?\n"),
            BAD in reworded,
        ) == (
            True,
            True,
            False,
        )
        [found] = await editor.open("a.yaml", text := "questions: [Do you think so?, Who paid?]")
        assert [
            each.count("?,") for each in await editor.fixed(text, found.range) if "mom:" not in each
        ] == []


async def test_a_folder_above_the_repository_does_not_make_its_files_scripts(folder):
    folder.write("interview/repo/.git/HEAD", "")
    readme, guide = (
        str(folder.path / "interview/repo" / name) for name in ("README.md", "topic-guide.md")
    )
    found = [
        Analysis(fresh_run(), path, BAD, PositionCodec(), every_file=False)
        for path in (readme, guide)
    ]
    assert [len(each.diagnostics) for each in found] == [0, 1]


async def test_a_title_such_as_dr_does_not_end_the_sentence_that_is_replaced(folder):
    text = "- Who paid? Would you recommend Dr. Lee to a friend? Who signed?\n"
    async with editing(folder) as editor:
        found = (await editor.open("guide.md", text))[0]
        reworded = (await editor.fixed(text, found.range))[0]
        assert reworded == f"- Who paid? {found.data} Who signed?\n"


def exchange(folder, *messages, flags=()):
    """Sends them all at once, and returns the finished process and what it sent back."""
    start = {"id": 0, "method": "initialize", "params": {"capabilities": {}}}
    start["params"]["initializationOptions"] = {"everyFile": True}
    bodies = [
        message
        if isinstance(message, bytes)
        else json.dumps({"jsonrpc": "2.0", **message}).encode()
        for message in (start, *messages)
    ]
    framed = b"".join(b"Content-Length: %d\r\n\r\n%b" % (len(body), body) for body in bodies)
    done = folder.mom("lsp", *flags, stdin=framed)
    return done, [
        json.loads(body)
        for body in re.split(r"Content-Length.*?\r\n\r\n", done.stdout, flags=re.S)[1:]
    ]


def opening(text, uri="untitled:Untitled-1"):
    document = {"uri": uri, "languageId": "markdown", "version": 0, "text": text}
    return {"method": "textDocument/didOpen", "params": {"textDocument": document}}


def diagnostics_in(replies):
    published = [reply for reply in replies if reply.get("method", "").endswith("Diagnostics")]
    return [reply["params"] for reply in published]


async def test_exit_codes_a_malformed_message_and_the_editors_flags(folder):
    shutdown, exit_ = {"id": 1, "method": "shutdown"}, {"method": "exit"}
    done, _ = exchange(folder, b"{not json", shutdown, exit_, flags=["--clientProcessId=1"])
    assert (done.returncode, len(done.stderr.splitlines())) == (0, 1)
    assert exchange(folder, exit_)[0].returncode == 1


async def test_an_untitled_buffer_is_read_by_its_language_and_a_bom_is_counted(folder):
    _, replies = exchange(
        folder, opening(f"\ufeff- {BAD}\n\n```python\n# Who paid?\n```\n\n~~{BAD}~~\n")
    )
    [[found]] = [published["diagnostics"] for published in diagnostics_in(replies)]
    assert found["range"]["start"] == {"line": 0, "character": 3}


async def test_only_the_last_of_quick_edits_is_linted_and_a_selection_gets_a_short_menu(folder):
    document = {"uri": "untitled:Untitled-1"}
    text = "".join(f"- Will you take van {number}?\n" for number in range(400))
    edits = [
        {
            "method": "textDocument/didChange",
            "params": {
                "textDocument": document | {"version": n},
                "contentChanges": [{"text": text}],
            },
        }
        for n in range(1, 41)
    ]
    everything = {"start": {"line": 0, "character": 0}, "end": {"line": 400, "character": 0}}
    params = {"textDocument": document, "range": everything, "context": {"diagnostics": []}}
    actions = {"id": 1, "method": "textDocument/codeAction", "params": params}
    _, replies = exchange(folder, opening(""), *edits, actions)
    versions = [published["version"] for published in diagnostics_in(replies)]
    assert versions[-1] == 40 and len(versions) < 10
    assert 5 <= len(replies[-1]["result"]) <= 10
