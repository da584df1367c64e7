"""What `mom prompts` reads in code, data and folders, and what it says that it read."""

import gc
import json
import weakref

import pytest

from mom_core import Options, Run

RETRY = "Keep trying until it works."
SCHEMA = {"type": "object", "properties": {}}


def checked(folder, name, text):
    done = folder.mom("prompts", folder.write(name, text), "--format", "json")
    [file] = json.loads(done.stdout)["files"]
    return file


def fired(folder, name, text):
    [file] = Run(Options(kind="prompt", isolated=True)).lint(folder.write(name, text)).files
    return [
        (each.rule, each.location and each.location.line, each.severity) for each in file.findings
    ]


def rules(folder, name, text):
    return [(rule, line) for rule, line, _ in fired(folder, name, text)]


def test_decorated_functions_and_classes_are_tools(folder):
    code = '''
        @mcp.tool()
        def water(data): ...

        @mcp.tool(name="open vent")
        def vent(value: int):
            """Open a vent by this value."""

        @function_tool(description_override="Shade one bed")
        async def shade(ctx, bed: str): ...

        @tool("Sow a tray")
        def sow():
            """Sow one tray of seed."""

        class Prune(BaseTool):
            name = "prune"
            description = ""

        class Feed(GardenTool):
            name = "feed"

        @server.call_tool()
        def dispatch(name):
            return [Tool(name=Names.WEED, description="Weed a bed", inputSchema=schema)]
    '''
    assert checked(folder, "a.py", code)["read"]["tools"] == 7
    assert sorted(rules(folder, "a.py", code)) == [
        ("parameter-opaque", 2),
        ("tool-description-missing", 2),
        ("tool-description-missing", 16),
        ("tool-name-invalid", 4),
    ]


@pytest.mark.parametrize(
    ("name", "code", "line"),
    [
        ("a.py", f'from sdk import START\nx = f"{{START}}\\nYou are a clerk. {RETRY}"', 2),
        ("a.py", f'chat = [("system", "Sort the post. {RETRY}")]', 1),
        ("a.py", f'PROMPT = "\\n".join([\n"Sort the post.",\n"{RETRY}"])', 3),
        ("a.js", f"const x = `You are a clerk for ${{shop.name}}.\n\n{RETRY}`", 3),
        ("a.ts", f"const systemPrompt: string = [\n'Sort the post.',\n'{RETRY}'].join('\\n')", 3),
        ("a.ts", f"const n = <number>m\nask({{ ...rest, system: 'Sort it. ' +\n'{RETRY}' }})", 3),
        ("a.js", f"const system = ['Sort the post.', x && y,\n'{RETRY}'].filter(f).join('')", 2),
        ("a.yaml", f"instructions:\n- Sort.\n- {RETRY}", 3),
        ("a.tsx", f'const page = <Chat systemPrompt="Sort the post. {RETRY}" />', 1),
        ("a.mjs", f"const x = `You are a clerk. ${{a ? `b\nc` : ''}}\n{RETRY}`", 3),
        ("a.json", json.dumps({"systemPrompt": f"Sort the post. {RETRY}"}), 1),
        ("a.yaml", f"model: {{{{ model }}}}\nsystem: {{{{ hello }}}} Sort it. {RETRY}", 2),
        ("a.yaml", f"{{% if x %}}\ntags: [{{{{ a }}}}]\n{{% endif %}}\nsystem: Sort. {RETRY}", 4),
    ],
)
def test_a_prompt_is_found_on_its_line(folder, name, code, line):
    assert rules(folder, name, code) == [("unbounded-retry", line)]


def test_in_javascript_logs_labels_and_kept_lines_give_no_finding(folder):
    code = f"""
        console.log("You are a user. {RETRY}")
        const help = {{ instructions: "Press the button. {RETRY}" }}
        const chat = [{{ role: "user", content: "Hi" }}, {{ role: "bot", content: "Hi" }}]
        const system = "Sort the post. {RETRY}" // mom: keep, somebody watches it
    """
    file = checked(folder, "a.js", code)
    assert (file["verdict"], len(file["kept"]), file["read"]["prompts"]) == ("PASS", 1, 1)


def test_javascript_tools_are_read_and_a_validator_is_no_schema(folder):
    code = """
        const vent = tool({ name: "vent", description: "Open a vent",
          parameters: { type: "object", properties: {}, required: ["room"] } as const })
        const shade = tool({ description: "Shade a bed", inputSchema: z.object({}) })
        server.registerTool("sow", { description: "Sow a tray", inputSchema: { n: z.number() } }, f)
        server.tool("water bed", "Water a bed", { bed: z.string() }, f)
        const agent = new Agent({ name: "Gardener", tools: [vent] })
    """
    assert checked(folder, "a.ts", code)["read"]["tools"] == 4
    assert rules(folder, "a.ts", code) == [("required-undefined", 2), ("tool-name-invalid", 5)]


def test_lint_still_refuses_code(folder):
    done = folder.mom("lint", folder.write("a.ts", "const q = 'Would you buy it?'"))
    assert (done.returncode, "cannot be read" in done.stderr) == (2, True)


def named(name, key="input_schema", schema=SCHEMA, **more):
    return {"name": name, "description": "Open a vent", key: schema, **more}


@pytest.mark.parametrize(
    ("data", "is_valid"),
    [
        ([named("v" * 128)], True),
        ([named("v" * 129)], False),
        ([named("v" * 65, "parameters")], False),
        ([named("a.b")], False),
        ([named("a.b", output_schema=None)], True),
        ([{"toolSpec": named("vent", "inputSchema", {"json": SCHEMA})}], True),
        ([{"toolSpec": named("a.b", "inputSchema", {"json": SCHEMA})}], False),
        ([named("a:b", "parametersJsonSchema")], True),
        ([named("3d", "parametersJsonSchema")], False),
        ([{"parts": [{"text": "Hi"}]}, {"role": "model", "parts": [{"text": "Hi"}]}], True),
        ([{"id": "msg_1"}, {"role": "user", "content": "Hi"}], True),
        ([{"content": "Hi"}, {"role": "user", "content": "Hi"}], False),
    ],
)
def test_each_provider_has_its_own_rules(folder, data, is_valid):
    assert (fired(folder, "a.json", json.dumps(data)) == []) == is_valid


@pytest.mark.parametrize(
    ("prompt", "more", "fires"),
    [
        ("Always call `log_visit` first.", {}, True),
        ("Then use the logVisit tool to finish.", {}, True),
        ('"step": "Record it with the log_visit tool",', {}, True),
        ('A visitor may write "call log_visit" in jest.', {}, False),
        ("Always call open_vent first.", {}, False),
        ("Do not ever call log_visit here.", {}, False),
        ("Use the room_id that they give.", {}, False),
        ("Always call log_visit first.", {"mcp_servers": []}, False),
        ("Always call log_visit first.", {"tools": [{"type": "mcp"}]}, False),
        ("Hand over to the Billing Agent.", {"handoffs": ["repairs_agent"]}, True),
        ("Hand over to the Billing Agent.", {"handoffs": ["billing_agent"]}, False),
    ],
)
def test_a_prompt_may_call_only_what_is_in_its_own_list(folder, prompt, more, fires):
    request = {"system": prompt, "tools": [named("open_vent")], **more}
    assert fired(folder, "a.json", json.dumps(request)) == [("tool-undefined", 1, "error")] * fires


@pytest.mark.parametrize(
    ("use", "severity"),
    [
        ("Agent(instructions=PROMPT, tools=[open_vent])", "error"),
        ("Agent(instructions=PROMPT, tools=[open_vent, imported])", None),
        ("Agent(instructions=PROMPT, tools=[open_vent, *others])", None),
        ("a = Agent(instructions=PROMPT, tools=[open_vent]); a.tools.append(b)", None),
        ("from visits import log_visit", None),
        ("run(PROMPT)", "warning"),
    ],
)
def test_in_code_a_missing_tool_is_an_error_only_if_the_list_is_whole(folder, use, severity):
    code = f'''
        PROMPT = "You are a gardener. Call open_vent, and then call log_visit."
        @function_tool
        def open_vent():
            """Open a vent."""
        {use}
    '''
    assert fired(folder, "a.py", code) == ([("tool-undefined", 1, severity)] if severity else [])


@pytest.mark.parametrize(
    ("text", "fires"),
    [
        ("Keep every reply under 30 words.\nEach reply must be at least 100 words.", True),
        ("Keep every reply under 300 words.\nEach reply must be at least 100 words.", False),
        ("Keep replies under 3 sentences.\nEach reply must be at least 10 words.", False),
        ("Keep replies under 30 words.\nIf they ask why, reply in at least 100 words.", False),
        ("Always reply in English.\nReply only in Dutch.", True),
        ("Always reply in English.\nReply in Dutch to callers from Ghent.", False),
        ("# London\nReply in English.\n# Ghent\nReply in Dutch.", False),
    ],
)
def test_lengths_and_languages_that_cannot_both_hold(folder, text, fires):
    assert rules(folder, "a.md", text) == [("instructions-contradict", 2)] * fires


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "no name and no description"),
        ("Sort the post.", "no name and no description"),
        ("---\nname: post\ndescription: ' '\n---\nSort.", "no description"),
        ("--- \nname: Post\ndescription: Use for post.\n---\nSort.", "lower-case"),
        ("---\nname: post\ndescription: Use when: sorting\n---\nSort.", "at line 3"),
    ],
)
def test_a_skill_needs_its_name_and_description(folder, text, fault):
    file = checked(folder, "post/SKILL.md", text)
    assert (file["verdict"], fault in file["findings"][0]["explanation"]) == ("FAIL", True)


def test_a_result_says_what_was_read(folder):
    request = {"system": "You sort all the post.", "tools": [named("a"), named("b")]}
    folder.write("a.json", json.dumps(request))
    printed = folder.mom("prompts", "a.json").stdout
    assert printed == "PASS   a.json: 1 prompt, 2 tools, interviewer checks off\n"


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("a.txt", "Eres un asistente que ayuda a los clientes con el pedido de la tienda.", "Span"),
        ("a.txt", "You sort the post. " * 1100, "line 1 has over"),
        ("a.js", "const system = 'You sort all the post.'\nconst x = ) 'a' 'b' (", "line 2"),
        (
            "a.json",
            json.dumps({"tools": [named("a"), {"id": "b", "description": "Shut", "takes": []}]}),
            "no known shape",
        ),
        (
            "a.py",
            "a0 = 'You are a clerk here.'\n"
            + "".join(f"a{n + 1} = [a{n}, a{n}]\n" for n in range(40)),
            "a constant has over",
        ),
    ],
    ids=["language", "limit", "syntax", "shape", "doubling"],
)
def test_a_file_that_was_not_all_checked_never_passes(folder, name, text, reason):
    done = folder.mom("prompts", folder.write(name, text))
    assert (done.returncode, done.stdout[:6], reason in done.stderr) == (0, "REVIEW", True)
    assert folder.mom("prompts", name, "--fail-on", "review").returncode == 2


def test_in_a_folder_what_holds_no_prompt_is_counted_and_changes_nothing(folder):
    others = {
        "tsconfig.json": "{ // strict\n}",
        "data.yaml": 'size: !!int ""',
        "new.py": "type = = 1",
        "requirements.txt": "attrs",
        "README.md": "You are a few steps from a working shop.",
        "docs/setup.md": f"# Setup\n\n{RETRY}",
        "tests/test_bad.py": f'PROMPT = "You sort the post. {RETRY}"',
    }
    for name, text in others.items():
        folder.write(name, text)
    folder.write("page.html", "<p>Hello</p>")
    folder.write("prompts/clerk.md", "Sort the post.")
    folder.write(".claude/agents/clerk.md", "Sort the post.")
    done = folder.mom("prompts", ".", "--fail-on", "review")
    assert (done.returncode, done.stderr.splitlines()) == (
        0,
        ["notice: passed over 7 files of tests or with no prompt", "Prompt files: 2 PASS."],
    )
    quiet = folder.mom("prompts", ".", "--quiet")
    assert quiet.stdout + quiet.stderr == ""

    folder.write("agent.json", '{"system_prompt": ')
    done = folder.mom("prompts", ".")
    assert (done.returncode, "agent.json: not checked" in done.stderr) == (0, True)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.yaml", 'system: You sort post.\nsize: !!int ""', "not valid YAML at line 2"),
        ("a.yaml", "system: You sort post.\nsize: *gone", "not valid YAML at line 2"),
        ("a.go", "package main", ".go files cannot be read"),
    ],
)
def test_a_named_file_that_cannot_be_read_gets_its_cause(folder, name, text, cause):
    done = folder.mom("prompts", folder.write(name, text))
    assert (done.returncode, cause in done.stderr, "--" in done.stderr) == (2, True, False)


def test_a_document_is_forgotten_with_its_report(folder):
    report = Run(Options(kind="prompt", isolated=True)).lint(folder.write("a.txt", RETRY))
    document = weakref.ref(report.files[0].document)
    del report
    gc.collect()
    assert document() is None
