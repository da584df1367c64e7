import json
import tomllib

import pytest

from mom_core import Options, Run
from support import ROOT

CHECKS = tomllib.loads((ROOT / "plugins/mom-prompts/mom_prompts/checks.toml").read_text())
RETRY = "Keep trying until it works."
TOOL = (
    '{"tools": [{"name": "a b", "description": "Open a vent", "inputSchema": {"type": "object"}}]}'
)


@pytest.mark.parametrize("name", CHECKS)
def test_a_check_fires_on_its_bad_example_and_not_on_its_good_one(folder, name):
    folder.write("docs/other.md", "")
    for example in ("bad", "good"):
        path = folder.write(
            CHECKS[name]["file"],
            CHECKS[name][example].replace("{long}", "You sort the post. " * 85),
        )
        report = Run(Options(kind="prompt", select=[name], isolated=True)).lint(path)
        assert (report.problems, bool(report.files[0].findings)) == ((), example == "bad")


def fired(folder, name, text):
    [file] = Run(Options(kind="prompt", isolated=True)).lint(folder.write(name, text)).files
    return [(each.rule, each.location and each.location.line) for each in file.findings]


@pytest.mark.parametrize(
    "text",
    [
        f"Never say: {RETRY}".replace(":", ""),
        f'A user may write "{RETRY}"',
        f"## Don't\n\n- {RETRY}",
        f"Never:\n- {RETRY}",
    ],
)
def test_negated_or_quoted_wording_is_no_instruction(folder, text):
    assert fired(folder, "a.md", text) == []


def test_python_is_joined_and_never_run_and_its_docstrings_and_logs_are_no_prompts(folder):
    code = f'''
        """{RETRY}"""
        open("ran", "w")
        RULE = "{RETRY}"
        PROMPT = f"You sort the post. {{RULE}}"
        log.info("You are told: retry forever, it says.")
        TOOLS = [{{"name": "f", "description": describe(), "input_schema": {{"type": kind}}}}]
    '''
    assert fired(folder, "a.py", code) == [("unbounded-retry", 3)]
    assert not (folder.path / "ran").exists()


def test_verdicts_gates_codes_and_json(folder):
    folder.write("agent/a.txt", RETRY)
    folder.write("agent/b.json", TOOL)
    folder.write("agent/package.json", "{}")
    done = folder.mom("prompts", "agent", "--format", "json")
    review, fail = json.loads(done.stdout)["files"]
    assert (done.returncode, review["verdict"], fail["verdict"]) == (1, "REVIEW", "FAIL")
    assert (review["findings"][0]["code"], review["signals"]["repetition"]["lines"]) == ("H2", [1])
    assert fail["findings"][0]["range"]["start"] == {"line": 1, "column": 22}
    assert "passed over 1 file" in done.stderr
    gates = [
        ("--patterns", "H2"),
        ("--patterns", "H2", "--fail-on", "review"),
        ("--fail-on", "never"),
    ]
    assert [folder.mom("prompts", "agent", *each).returncode for each in gates] == [0, 1, 0]


def test_an_empty_or_broken_file_never_passes(folder):
    for name, text, cause in (
        ("a.json", "{}", "no prompt"),
        ("b.json", '{"tools": [', "not valid JSON"),
    ):
        done = folder.mom("prompts", folder.write(name, text))
        assert (done.returncode, cause in done.stderr, "PASS" in done.stdout) == (2, True, False)


def test_a_finding_can_be_kept_a_check_enabled_and_lint_is_untouched(folder):
    folder.write(
        "a.md", f"{RETRY} <!-- mom: keep, it is supervised -->\n\nAdd detail as needed. Who paid?"
    )
    assert "PASS   a.md" in folder.mom("prompts", "a.md").stdout
    assert (
        "instruction-vague" in folder.mom("prompts", "a.md", "--enable", "instruction-vague").stdout
    )
    assert "retry" not in folder.mom("lint", stdin=RETRY + " Who paid?").stdout


@pytest.mark.parametrize("output_format", ["pretty", "markdown", "sarif", "github"])
def test_the_reporters_of_lint_show_it(folder, output_format):
    assert (
        "unbounded-retry"
        in folder.mom("prompts", folder.write("a.txt", RETRY), "--format", output_format).stdout
    )


def tool(properties, **more):
    parameters = {"type": "object", "properties": properties, **more}
    return json.dumps([{"name": "f", "description": "Open a vent", "parameters": parameters}])


@pytest.mark.parametrize(
    ("text", "is_faulty"),
    [
        (tool({"a": {"type": "string", "required": True}}), True),
        (tool({"a": {"type": "string"}, "required": ["a"]}), True),
        (tool({"a": {"enum": "on"}}), True),
        (tool([]), True),
        (tool({"required": {"type": "boolean"}, "type": {"type": "STRING"}}), False),
        (tool({"a": {"type": "array", "items": [{"type": "string"}]}}), False),
    ],
)
def test_a_schema_that_no_draft_allows_is_invalid(folder, text, is_faulty):
    assert fired(folder, "a.json", text) == [("schema-invalid", 1)] * is_faulty


def test_a_tool_made_by_a_call_is_read_under_its_providers_rules(folder):
    code = """
        vent = FunctionDeclaration(name="house.vent", description="Open a vent", parameters=Schema(
            type=Type.OBJECT, properties={"room": Schema(type=Type.STRING)}, required=["floor"]))
    """
    assert fired(folder, "a.py", code) == [("required-undefined", 2)]


def test_nothing_is_missing_from_a_prompt_that_is_partly_elsewhere(folder):
    prompt = 'OUTLINE = "You are a research interviewer for cafes."'
    assert len(fired(folder, "a.py", prompt)) == 3
    assert fired(folder, "a.py", f"from base import GENERAL_INSTRUCTIONS\n{prompt}") == []
    assert fired(folder, "a.py", prompt + "\nsize = 1" * 100) == []
    assert fired(folder, "a.txt", "You are a research interviewer. {{ house_rules }}") == []


@pytest.mark.parametrize(
    ("purpose", "question", "fires"),
    [
        ("for our product", "Would you use it?", True),
        ("for our product", "Would you move abroad?", True),
        ("who never asks hypothetical questions", "Would you move abroad?", True),
        ("in a university study", "Would you use it?", False),
        ("in a university study", "Don't you think that rent is high?", True),
        ("for our product", "Here is a hypothetical. Would you use it?", False),
    ],
)
def test_a_hypothetical_is_a_fault_only_where_it_is_not_the_subject(
    folder, purpose, question, fires
):
    found = fired(folder, "a.txt", f"You are an interviewer {purpose}.\nAsk: {question}")
    assert (("example-question-flawed", 2) in found) == fires


def test_a_function_that_builds_the_prompt_does_not_bury_it(folder):
    assert (
        fired(folder, "a.py", "def build_prompt():\n    return " + repr("You are a clerk. " * 100))
        == []
    )


CALL = {"type": "function_call", "call_id": "a"}
RESULT = {"type": "function_call_output", "call_id": "a"}
USER = {"role": "user", "content": "Hi"}
GOOD_TOOL = {"name": "f", "description": "Open a vent", "input_schema": {"type": "object"}}
SOUND = {
    "a parameter hides a constant": (
        "a.py",
        """
        name = "My Fine Agent"
        PROPS = {}
        PROPS["room"] = {"type": "string"}
        SHUT = {"name": "shut", "description": "Shut a vent",
                "parameters": {"type": "object", "properties": PROPS, "required": ["room"]}}
        def make(name):
            return {"name": name, "description": "Open a vent",
                    "parameters": {"type": "object", "properties": PROPS, "required": ["room"]}}
        """,
    ),
    "a continuation": (
        "a.json",
        json.dumps({"previous_response_id": "r", "input": [RESULT, USER]}),
    ),
    "a continuation in Python": (
        "a.py",
        'messages = history + [{"role": "tool", "tool_call_id": "a", "content": "1"}, '
        '{"role": "user", "content": ""}]',
    ),
    "speech between a call and its result": (
        "a.json",
        json.dumps([USER, CALL, {"role": "assistant", "content": "Wait"}, RESULT, USER]),
    ),
    "an empty id": ("a.json", json.dumps([USER | {"tool_call_id": ""}])),
    "a count as text": (
        "a.json",
        tool({"a": {"type": "ARRAY", "items": {"type": "STRING"}, "minItems": "1"}}),
    ),
    "a property named on": (
        "a.yaml",
        "made: 2024-13-45\ntools:\n- name: f\n  description: Open a vent\n"
        "  parameters: {type: object, properties: {on: {type: boolean}}, required: [on]}",
    ),
    "a step in CI": (
        "a.yaml",
        "system: You sort the post.\nsteps: [{name: Deploy it, parameters: {type: canary}}]",
    ),
    "a long sum": ("a.py", "PROMPT = " + " + ".join(['"You sort the post. "'] * 700)),
}


@pytest.mark.parametrize("case", SOUND)
def test_what_is_sound_passes(folder, case):
    done = folder.mom("prompts", folder.write(*SOUND[case]), "--fail-on", "review")
    assert (done.returncode, done.stdout[:4]) == (0, "PASS"), done.stdout + done.stderr


@pytest.mark.parametrize(
    ("name", "text", "rule"),
    [
        (
            "a.py",
            f'chat = [{{"role": "system", "content": dedent("You sort post. {RETRY}")}}]',
            "unbounded-retry",
        ),
        ("a.py", f'chat = [SystemMessage(content="You are a clerk. {RETRY}")]', "unbounded-retry"),
        (
            "a.json",
            json.dumps([GOOD_TOOL, GOOD_TOOL | {"name": "g", "input_schema": "string"}]),
            "schema-invalid",
        ),
        (
            "post/SKILL.md",
            "---\nname: post\ndescription: Use when: sorting\n---\nSort.",
            "skill-metadata-invalid",
        ),
        (
            "a.txt",
            "You are Ava, who interviews cafe owners. If they hesitate, persuade them.",
            "told-to-pitch",
        ),
        ("a.txt", "You run customer discovery calls. Compliment their answers.", "told-to-praise"),
    ],
)
def test_a_fault_is_found_however_it_is_wrapped(folder, name, text, rule):
    assert rule in dict(fired(folder, name, text))


def test_patterns_may_come_before_the_path_and_a_category_can_be_enabled(folder):
    folder.write("a.txt", f"You are a research interviewer. {RETRY}")
    assert folder.mom("prompts", "--patterns", "H2", "a.txt").stdout.count("(warning)") == 1
    assert (
        "past-behaviour" in folder.mom("prompts", "a.txt", "--enable", "prompt-interviewer").stdout
    )
