"""What programs rely on. A change here that is not an addition breaks them."""

import dataclasses
import inspect
import json
import re

import attrs
import pytest
import typer

import mom_core
import mom_core.testing
from mom_cli.app import build
from support import BAD, ROOT

MADE_BY_USERS = {
    "Block",
    "Command",
    "Linter",
    "LintResult",
    "LintViolation",
    "Location",
    "Options",
    "Override",
    "Pack",
    "Reader",
    "Rule",
    "Run",
    "Source",
}


def signature(function):
    """Names, order and defaults. How annotations print depends on the Python."""
    parameters = [
        each.replace(annotation=each.empty, default=... if each.default is attrs.NOTHING else each.default)
        for each in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(parameters))


def described(name, value):
    if name in ("hookimpl", "MomError"):
        return [name]
    if not inspect.isclass(value):
        return [name + signature(value)]
    fields = (
        attrs.fields(value)
        if attrs.has(value)
        else dataclasses.fields(value)
        if dataclasses.is_dataclass(value)
        else ()
    )
    members = {each.name: "" for each in fields} | {
        key: signature(member) if inspect.isroutine(member) else ""
        for key, member in inspect.getmembers(value)
        if key[0] != "_"
    }
    return [
        name + signature(value) * (name in MADE_BY_USERS),
        *(f"{name}.{key}{members[key]}" for key in sorted(members) if key[0] != "_"),
    ]


def test_the_library(snapshot):
    names = [
        (name, getattr(module, name)) for module in (mom_core, mom_core.testing) for name in sorted(module.__all__)
    ]
    assert "\n".join(line for pair in names for line in described(*pair)) == snapshot
    manual = " ".join(page.read_text() for page in ROOT.glob("docs/*.md"))
    assert [name for name, _ in names if not re.search(rf"`[@\w.]*\b{name}\b", manual)] == []


def test_the_rule_names(snapshot):
    packs = [pack for pack in mom_core.load_plugins().packs if pack.source == "mom-rules-builtin"]
    assert "\n".join(f"{pack.name} {rule.category} {rule.name}" for pack in packs for rule in pack.rules) == snapshot


def flags(path, command):
    own = sorted(
        flag for each in command.params for flag in each.opts if flag.startswith("-") and flag not in ("-h", "--help")
    )
    yield " ".join([path, *own])
    for name, child in getattr(command, "commands", {}).items():
        yield from flags(f"{path} {name}", child)


def test_the_flags(folder, snapshot):
    lines = list(flags("mom", typer.main.get_command(build())))
    for name in ("run", "start", "answer", "add", "check", "override", "export"):
        found = set(re.findall(r"--[a-z]+", folder.mom("interview", name, "--help").stdout)) - {"--help"}
        lines.append(" ".join(["mom interview", name, *sorted(found)]))
    assert "\n".join(sorted(lines)) == snapshot


def keys(value, path=""):
    if isinstance(value, list):
        return {key for item in value for key in keys(item, f"{path}[]")} or {path}
    return (
        {key for name, item in value.items() for key in keys(item, f"{path}.{name}")}
        if value and isinstance(value, dict)
        else {path}
    )


@pytest.mark.parametrize(
    "command",
    [
        "lint a.txt call.vtt gone.txt --format json",
        "review call.vtt gone.txt --format json",
        "preflight 'Will you {a} b?' --context c.json --snippets --preview",
        "interview start project --task python --state s.json",
        "interview run project --state s.json >/dev/null; mom interview export --state s.json --as json",
    ],
    ids=["lint", "review", "preflight", "interview", "export"],
)
def test_the_json_keys(folder, snapshot, command):
    folder.write("a.txt", f"{BAD} [mom: keep, ours]")
    folder.write("call.vtt", (ROOT / "examples/call.vtt").read_bytes())
    folder.write("c.json", '{"bindings": {"a": 1}, "forbidden": ["b"]}')
    printed = json.loads(folder.run("sh", "-c", f"mom {command}", stdin="1\n").stdout)
    assert "\n".join(sorted(keys(printed))) == snapshot


def test_a_state_of_format_1_resumes(folder):
    folder.write("s.json", (ROOT / "tests/stored/interview-1.json").read_bytes())
    assert (
        json.loads(folder.mom("interview", "answer", "--state", "s.json", "Always").stdout)["question"]["id"]
        == "reason"
    )
    assert "Probably sync → Always" in folder.mom("interview", "export", "--state", "s.json", "--as", "answers").stdout
