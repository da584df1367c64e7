"""The real server, driven by the SDK's own client over standard input and output."""

import json
import os
import shutil

import pytest
from mcp import Client, StdioServerParameters, stdio_client

from support import BAD, GOOD, ROOT

pytestmark = pytest.mark.asyncio


def connected(folder, *flags):
    return Client(
        stdio_client(
            StdioServerParameters(
                command="mom", args=["mcp", *flags], cwd=folder.path, env=folder.env
            )
        )
    )


async def test_the_tools_are_read_only_structured_and_pass_mom_prompts(folder):
    shutil.copytree(ROOT / "examples/calls", folder.path / "calls")
    folder.write("guide.txt", f"{BAD}\n" * 60)
    async with connected(folder) as client:

        async def call(tool, **arguments):
            return (await client.call_tool(tool, arguments)).structured_content

        listed = await client.list_tools()
        assert [
            (each.annotations.read_only_hint, bool(each.output_schema)) for each in listed.tools
        ] == [(True, True)] * 8
        linted = await call("lint_questions", questions=[BAD, GOOD])
        assert [len(each["violations"]) for each in linted["questions"]] == [1, 0]
        foreign = [
            "¿Usarías una aplicación que te ayudara con las facturas de la tienda "
            "y con los pedidos?"
        ]
        assert (
            linted["notices"],
            "Spanish" in str(await call("lint_questions", questions=foreign)),
        ) == ([], True)
        first = await call("lint_file", path="guide.txt")
        rest = await call("lint_file", path="guide.txt", offset=first["next_offset"])
        assert (
            "1 to 50 of 60" in first["summary"],
            len(rest["questions"]),
            rest["next_offset"],
        ) == (True, 10, None)
        assert (await call("review_transcripts", paths=["calls"]))["findings"][0].endswith(
            "2 of 3 suggested"
        )
        assert (await call("preflight", text="Who uses {tool}?"))["state"] == "HOLD"
        assert (await call("explain_rule", name="hypothetical-if"))["category"] == "hypothetical"
        assert (
            "bakers"
            in (await client.get_prompt("draft_guide", {"topic": "bakers"}))
            .messages[0]
            .content.text
        )
    folder.write(
        "tools.json", json.dumps(listed.model_dump(mode="json", by_alias=True, exclude_none=True))
    )
    assert folder.mom("prompts", "tools.json", "--fail-on", "review").returncode == 0


async def test_it_reads_only_under_its_roots_and_outlives_bad_input(folder):
    (outside := folder.path.parent / "secret.txt").write_text(BAD)
    (folder.path / "calls").mkdir()
    (folder.path / "calls/link.txt").symlink_to(outside)
    folder.write("torn.docx", b"PK\x03\x04torn")
    async with connected(folder) as client:
        for tool, arguments, cause in [
            ("lint_file", {"path": "../secret.txt"}, "outside"),
            ("lint_file", {"path": "calls/link.txt"}, "outside"),
            ("review_transcripts", {"paths": ["calls"]}, "outside"),
            ("lint_file", {"path": "torn.docx"}, "damaged"),
            ("explain_rule", {"name": "hypothetical-iff"}, "did you mean"),
        ]:
            result = await client.call_tool(tool, arguments)
            assert (result.is_error, cause in result.content[0].text) == (True, True)
        assert not (await client.call_tool("lint_questions", {"questions": [GOOD]})).is_error
        folder.write("guide.txt", f"{BAD} [mom: keep]\n")
        linted = (await client.call_tool("lint_file", {"path": "guide.txt"})).structured_content
        assert (len(linted["questions"]), "needs a reason" in linted["notices"][0]) == (1, True)


async def test_an_assistant_reads_a_study_and_may_only_suggest(folder):
    shutil.copytree(ROOT / "examples/calls", folder.path / "calls")
    async with connected(folder) as client:
        assert "suggest_marks" not in [tool.name for tool in (await client.list_tools()).tools]
        await client.call_tool("search_study", {"words": "slots", "folder": "calls"})
    assert not list(folder.path.rglob("mom-study.toml"))

    async with connected(folder, "--write") as client:

        async def call(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            return result.content[0].text if result.is_error else result.structured_content

        async def suggest(**mark):
            return await call("suggest_marks", marks=[mark], folder="calls")

        [*_, vet] = (await call("read_study", folder="calls"))["calls"]
        sentences = (await call("read_call", path=vet["path"]))["sentences"]
        [no] = [sentence for sentence in sentences if "never been a problem" in sentence["text"]]
        found = await call("search_study", words="empty slots problem", folder="calls")
        assert found["sentences"][0]["id"] == no["id"]
        assert "no part 2" in await call("read_call", path=vet["path"], part=2)

        folder.mom("study", "mark", no["id"], "--kind", "objection", cwd="calls")
        await suggest(id=no["id"], kind="compliment", themes=["Empty slots"])
        assert 'by = "assistant"' in (folder.path / "calls/mom-study.toml").read_text()
        after = (await call("read_call", path=vet["path"]))["sentences"][no["n"] - 1]
        assert (after["kind"], after["by"]) == ("objection", "you")
        findings = (await call("read_study", folder="calls"))["findings"]
        assert "Problems, Empty slots: 1 of 3 suggested" in findings

        folder.mom("study", "theme", "Empty slots", "--remove", cwd="calls")
        assert "a person has removed" in await suggest(id=no["id"], themes=["empty slots"])
        assert "no sentence" in await suggest(id="madeupid00", kind="fact")
        assert "not permitted" in await suggest(id=no["id"], kind="fact", by="you")
        assert "outside" in await call("suggest_marks", marks=[{"id": "x"}], folder="..")
        prompt = await client.get_prompt("work_through_study", {"folder": "calls"})
        assert "suggest_marks" in prompt.messages[0].content.text


async def test_a_file_name_that_is_no_utf8_is_spelt_out(folder):
    folder.write(os.fsdecode(b"calls/caf\xe9.txt"), "Interviewer: Who paid?\nInes: I paid today.\n")
    async with connected(folder) as client:
        for tool, arguments in (("review_transcripts", {"paths": ["calls"]}), ("read_study", {})):
            result = await client.call_tool(tool, arguments)
            assert not result.is_error and "caf" in str(result.structured_content)
