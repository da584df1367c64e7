"""Describes the public surface as lines, which the tests hold against what was released."""

import dataclasses
import inspect
import json
import re

import attrs
import typer

import mom_core
import mom_core.testing
from mom_cli.app import build
from mom_cli.dispatch import BUILT_IN
from support import BAD, ROOT

MADE_BY_USERS = {
    *(
        "Block",
        "Check",
        "Command",
        "Finding",
        "Linter",
        "LintResult",
        "LintViolation",
        "Location",
        "Options",
    ),
    *("Override", "Pack", "Reader", "Rule", "Run", "Source"),
}
NAMES = {
    name: getattr(module, name)
    for module in (mom_core, mom_core.testing)
    for name in sorted(module.__all__)
}
PRINTING_JSON = {
    "lint": "lint a.txt call.vtt gone.txt --format json",
    "review": "review call.vtt gone.txt --format json",
    "preflight": "preflight 'Will you {a} b?' --context c.json --snippets --preview",
    "interview": "interview start project --task python --state s.json",
    "export": (
        "interview run project --state t.json >/dev/null; "
        "mom interview export --state t.json --as json"
    ),
}


def signature(function):
    """Names, order and defaults. How annotations print depends on the Python."""
    parameters = [
        each.replace(
            annotation=each.empty, default=... if each.default is attrs.NOTHING else each.default
        )
        for each in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(parameters))


def described(name, value):
    if name in ("hookimpl", "MomError"):
        return [name]
    if not inspect.isclass(value):
        return [name + signature(value)]
    fields = attrs.fields(value) if attrs.has(value) else ()
    fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else fields
    members = {each.name: "" for each in fields} | {
        key: signature(member) if inspect.isroutine(member) else ""
        for key, member in inspect.getmembers(value)
        if key[0] != "_"
    }
    return [
        name + signature(value) * (name in MADE_BY_USERS),
        *(f"{name}.{key}{members[key]}" for key in sorted(members) if key[0] != "_"),
    ]


def flags(path, command):
    yield path
    yield from (
        f"{path} {flag}" for each in command.params for flag in each.opts if flag.startswith("-")
    )
    for name, child in getattr(command, "commands", {}).items():
        yield from flags(f"{path} {name}", child)


def keys(value, path=""):
    if isinstance(value, list):
        return {key for item in value for key in keys(item, f"{path}[]")} or {path}
    if value and isinstance(value, dict):
        return {key for name, item in value.items() for key in keys(item, f"{path}.{name}")}
    return {path}


def surface(folder):
    lines = [f"name {line}" for pair in NAMES.items() for line in described(*pair)]
    packs = [pack for pack in mom_core.load_plugins().packs if pack.source == "mom-rules-builtin"]
    lines += [
        f"rule {pack.name} {rule.category} {rule.name}" for pack in packs for rule in pack.rules
    ]
    lines += [f"flag {line}" for line in flags("mom", typer.main.get_command(build(BUILT_IN)))]
    for name in ("run", "start", "answer", "add", "check", "override", "export"):
        found = set(re.findall(r" --[a-z]+", folder.mom("interview", name, "--help").stdout)) - {
            " --help"
        }
        lines += [f"flag mom interview {name}{flag}" for flag in ("", *found)]
    folder.write("a.txt", f"{BAD} [mom: keep, ours]")
    folder.write("call.vtt", (ROOT / "examples/call.vtt").read_bytes())
    folder.write("c.json", '{"bindings": {"a": 1}, "forbidden": ["b"]}')
    for name, command in PRINTING_JSON.items():
        printed = json.loads(folder.run("sh", "-c", f"mom {command}", stdin="1\n").stdout)
        lines += [f"json {name} {key}" for key in keys(printed)]
    return sorted(lines)
